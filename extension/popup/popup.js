import { askTab } from "../background/tabs.js";
import { showInstances, suggestInstance } from "./instances.js";
import { attempt, byId, say } from "./page.js";

/** @type {Record<ProtectionState["status"], string>} */
const TITLES = {
  protected: "Protected",
  paused: "Paused",
  backend_down: "Not running",
  unpaired: "Not paired",
  permission_missing: "Permission missing",
  version_mismatch: "Versions differ",
  unverified: "Wrong program",
  slow: "Not answering",
  refused: "Not working",
  disconnected: "Not working",
};

const daily = /** @type {HTMLInputElement} */ (byId("daily"));

/** The tab under the popup, or the one named by `?tab=` when this page has a tab of its own. */
async function subjectTab() {
  const id = new URLSearchParams(location.search).get("tab");
  if (id) return chrome.tabs.get(Number(id));
  return (await chrome.tabs.query({ active: true, currentWindow: true }))[0];
}

const { id: tabId = chrome.tabs.TAB_ID_NONE, url = "" } = await subjectTab();
const site = url.startsWith("https:") ? new URL(url).hostname : "";
/** @type {Overview | undefined} */
let shown;

/** @param {Overview} overview */
function stateMessage({ state, pause, isProtectedSite }) {
  if (state.status === "protected" && !isProtectedSite) {
    return "Drafts are checked on X, Bluesky and the Mastodon instances that you enable.";
  }
  if (state.status !== "paused") return state.message;
  if (pause.site || !pause.until) return `Drafts on ${site} are not checked.`;
  const time = new Date(pause.until).toLocaleTimeString([], { timeStyle: "short" });
  return `Drafts are not checked until ${time}.`;
}

/** @param {Overview} overview */
function showState(overview) {
  const { status } = overview.state;
  byId("state").dataset.status = status;
  say("state-title", TITLES[status]);
  say("state-message", stateMessage(overview));
  byId("grant").hidden = status !== "permission_missing";
  byId("resume").hidden = status !== "paused";
  byId("pause").hidden = status === "paused";
  byId("pause-site").hidden = !overview.isProtectedSite;
}

/** @param {Overview} overview */
function scanLabel({ scan, isScanDue }) {
  if (scan === "running") return "Show scan";
  if (scan === "interrupted") return "Continue scan";
  return isScanDue ? "Catch up now" : "Scan my X posts";
}

/** @param {Overview} overview */
function showHistory(overview) {
  const { history, scan } = overview;
  byId("history").hidden = byId("settings").hidden = !history;
  if (!history) return;
  const count = history.new_risky;
  const posts = count === 1 ? "post gives" : "posts give";
  say("new-risky", count > 0 ? `${count.toLocaleString()} new ${posts} something away.` : "");
  const lines = history.accounts.flatMap(({ handle, last_scan }) =>
    last_scan ? `@${handle}: ${last_scan.summary}` : [],
  );
  byId("coverage").replaceChildren(
    ...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })),
  );
  byId("scan-due").hidden = !overview.isScanDue;
  say("scan", scanLabel(overview));
  byId("stop").hidden = scan === "none" || scan === "daily";
  daily.checked = overview.dailyCheck;
}

async function refresh() {
  const reply = await askBackground("overview", { site });
  if (!reply.ok) return say("failure", reply.message);
  shown = reply.value;
  showState(shown);
  showHistory(shown);
  showInstances(shown.instances);
  const isExpected = shown.isProtectedSite && shown.state.status === "protected";
  const isMissing = isExpected && (await askTab(tabId, "composerStatus")) === "missing";
  byId("no-composer").hidden = !isMissing;
  byId("state").hidden = isMissing;
}

/** @type {Record<string, () => Promise<unknown>>} by the id of the control */
const ACTIONS = {
  settings: () => attempt("openPage", { page: "settings" }),
  report: () => attempt("openPage", { page: "report" }),
  grant: () => chrome.permissions.request({ origins: shown?.missing }),
  "pause-hour": () => attempt("pause", { scope: "hour", paused: true }),
  "pause-site": () => attempt("pause", { scope: "site", paused: true, site }),
  async resume() {
    await attempt("pause", { scope: "hour", paused: false });
    await attempt("pause", { scope: "site", paused: false, site });
  },
  scan: () => attempt("startScan", { mode: shown?.isScanDue ? "catch_up" : "full" }),
  stop: () => attempt("stopScan"),
  daily: () => attempt("setDailyCheck", { enabled: daily.checked }),
};

for (const [id, action] of Object.entries(ACTIONS)) {
  byId(id).addEventListener("click", () => action().then(refresh));
}
chrome.permissions.onAdded.addListener(refresh);
chrome.permissions.onRemoved.addListener(refresh);

await refresh();
if (site && !shown?.isProtectedSite) await suggestInstance(tabId, site);
