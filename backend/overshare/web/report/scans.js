// What was scanned and what was not. With nothing scanned, how to start.

import { byId, el } from "../dom.js";
import { mountImport } from "../import.js";
import { api } from "../session.js";
import { refresh } from "./state.js";
import { count, moment, nameOf } from "./words.js";

const RECENT_SCANS = 10;

/** @type {Record<string, string>} */
const KINDS = {
  import: "Import",
  timeline: "Timeline scan",
  daily: "Daily check",
  fetch: "New posts",
  rescore: "Recheck",
};
/** @type {Record<string, [string, string]>} */
const OUTCOMES = {
  running: ["Running", ""],
  complete: ["Complete", "good"],
  partial: ["Partial", "warn"],
  stopped: ["Stopped", "warn"],
  interrupted: ["Interrupted", "warn"],
  failed: ["Failed", "danger"],
};
/** @type {Record<string, string>} */
const REASONS = {
  waiting: "still waiting to be checked",
  language:
    "in another language. Only English is read, though phone numbers and the like are still found",
  too_long: "too long to check",
  bad_input: "that could not be read",
};

const scanNow = /** @type {HTMLButtonElement} */ (byId("scan-now"));
let startedEmpty = false;

/** @param {import("./state.js").Status} status */
export async function loadScans({ accounts, busy, next_rescan_at }) {
  const [coverage, { scans }] = await Promise.all([api("/report/coverage"), api("/scans")]);
  return () => {
    const isEmpty = !accounts.length;
    startedEmpty ||= isEmpty;
    byId("scans-title").textContent = isEmpty ? "See what your posts give away" : "Scans";
    byId("start").hidden = !isEmpty;
    byId("ready").hidden =
      !startedEmpty || isEmpty || busy || Boolean(coverage.not_checked.waiting);
    byId("coverage").hidden = isEmpty;
    scanNow.disabled = busy;
    const next = nextRescan(next_rescan_at);
    const manual = accounts.some(({ platform }) => platform === "x")
      ? " X is scanned from the Overshare button in your browser."
      : "";
    byId("next-rescan").textContent = busy ? "Scanning…" : next + manual;
    byId("scanned").replaceChildren(...accounts.map(accountRow));
    byId("not-checked").replaceChildren(...notChecked(coverage).map((text) => el("li", {}, text)));
    byId("log").hidden = !scans.length;
    byId("scan-log").replaceChildren(...scans.slice(0, RECENT_SCANS).map(scanRow));
  };
}

/** @param {number | null} seconds */
function nextRescan(seconds) {
  if (!seconds) return "No rescan is scheduled.";
  return seconds * 1000 < Date.now() ? "A rescan is due." : `Next rescan: ${moment(seconds)}.`;
}

/** @param {import("./state.js").Account} account */
function accountRow(account) {
  const scan = account.last_scan;
  const details = scan
    ? `Last scan ${moment(scan.started_at)}: ${scan.summary}`
    : "Only posts seen while you were browsing.";
  const name = el(
    "div",
    {},
    el("strong", {}, nameOf(account)),
    el("div", { class: "muted" }, details),
  );
  return el("div", { class: "line" }, name, el("span", {}, count(account.posts, "post")));
}

/** @param {{not_checked: Record<string, number>, with_media: number}} coverage */
function notChecked({ not_checked, with_media }) {
  return [
    ...Object.entries(not_checked).map(
      ([reason, posts]) => `${count(posts, "post")} ${REASONS[reason]}.`,
    ),
    `Pictures and videos${with_media ? `, in ${count(with_media, "post")}` : ""}. Only text is read.`,
    "Offensive content. Overshare looks for what a post reveals, not for whether it could upset someone.",
    "Direct messages, reposts and other people's posts. These are never stored.",
  ];
}

/** @param {import("./state.js").Scan} scan */
function scanRow({ kind, source, outcome, started_at, summary, problems }) {
  const [label, tone] = OUTCOMES[outcome] ?? [outcome, ""];
  const damaged = el("ul", {}, ...problems.map((problem) => el("li", {}, problem)));
  const description = el(
    "div",
    {},
    el("strong", {}, [KINDS[kind], source].filter(Boolean).join(": ")),
    el("div", { class: "muted" }, `${moment(started_at)}. ${summary}`),
    problems.length > 0 &&
      el("details", {}, el("summary", {}, "Rows that could not be read"), damaged),
  );
  return el("div", { class: "line" }, description, el("span", { class: `badge ${tone}` }, label));
}

scanNow.addEventListener("click", async () => {
  await api("/rescan", { method: "POST" });
  refresh();
});
addEventListener("hashchange", () => {
  startedEmpty = false;
});
mountImport(byId("import"), { onChange: refresh });
