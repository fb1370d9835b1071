// Shows one view at a time, and keeps it up to date while scans and deletions happen elsewhere.

import { byId, el } from "../dom.js";
import { api } from "../session.js";
import { loadData } from "./data.js";
import { loadOverview } from "./overview.js";
import { loadQueue } from "./queue.js";
import { loadScans } from "./scans.js";
import { state } from "./state.js";
import { loadTimeline } from "./timeline.js";
import { nameOf } from "./words.js";

const POLL_MS = 2000;

/** Each fetches its data, and gives a function that draws it. */
const VIEWS = {
  overview: loadOverview,
  queue: loadQueue,
  timeline: loadTimeline,
  scans: loadScans,
  data: loadData,
};
/** @typedef {keyof typeof VIEWS} View */

const accountMenu = /** @type {HTMLSelectElement} */ (byId("account"));
let latestRequest = 0;
let shown = { view: "", signature: "" };

/** @param {boolean} hasPosts @returns {View} */
function wantedView(hasPosts) {
  const name = location.hash.slice(1);
  if (name === "data") return name;
  if (!hasPosts) {
    // Stay here when the first posts arrive, so that the import's progress does not vanish.
    history.replaceState(null, "", "#scans");
    return "scans";
  }
  return Object.hasOwn(VIEWS, name) ? /** @type {View} */ (name) : "overview";
}

/** @param {import("./state.js").Account[]} accounts */
function drawAccounts(accounts) {
  const options = accounts.map((account) => el("option", { value: account.id }, nameOf(account)));
  accountMenu.replaceChildren(el("option", { value: "" }, "All accounts"), ...options);
  accountMenu.value = state.account;
}

/** The signature changes whenever a view could. */
async function fetchSituation() {
  const [{ version, demo }, status] = await Promise.all([api("/report/version"), api("/status")]);
  return {
    demo,
    status,
    signature: JSON.stringify([version, status.busy, status.last_rescan_at, status.accounts]),
  };
}

async function show() {
  const request = ++latestRequest;
  const { demo, status, signature } = await fetchSituation();
  if (request !== latestRequest) return;
  /** @type {import("./state.js").Status} */
  const { accounts, scan_once } = status;
  if (!accounts.some(({ id }) => String(id) === state.account)) state.account = "";
  const hasPosts = accounts.length > 0;
  const view = wantedView(hasPosts);
  const draw = await VIEWS[view](status);
  if (request !== latestRequest) return;

  if (demo)
    byId("mode").textContent =
      "This is a demo. The person and the posts are invented, and nothing is kept.";
  else if (scan_once)
    byId("mode").textContent = "Scan-once mode: this report is gone when Overshare stops.";
  drawAccounts(accounts);
  accountMenu.hidden = accounts.length < 2 || view === "scans" || view === "data";
  byId("bar").hidden = false;
  for (const tab of byId("tabs").querySelectorAll("a")) {
    tab.hidden = !hasPosts && "needsPosts" in tab.dataset;
    tab.ariaCurrent = tab.hash === `#${view}` ? "page" : null;
  }
  for (const name of Object.keys(VIEWS)) byId(`${name}-view`).hidden = name !== view;
  draw();
  if (view !== shown.view) {
    scrollTo(0, 0);
    byId(`${view}-view`).querySelector("h1")?.focus({ preventScroll: true });
  }
  shown = { view, signature };
  if (status.new_risky) await api("/status/seen", { method: "POST" });
}

async function poll() {
  try {
    if (!document.hidden && (await fetchSituation()).signature !== shown.signature) await show();
  } catch {
    // A failure is shown when the user next asks for something, not every two seconds.
  }
  if (accountMenu.isConnected) setTimeout(poll, POLL_MS); // Locking the page removes it.
}

accountMenu.addEventListener("change", () => {
  Object.assign(state, { account: accountMenu.value, page: 0, selected: new Set() });
  show();
});
addEventListener("hashchange", show);
addEventListener("report-changed", show);
show().finally(() => setTimeout(poll, POLL_MS));
