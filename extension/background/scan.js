// A scan's course from start to end. It is all in storage, so the background can stop at any time.

import { refreshAlerts, riskyPosts } from "./alerts.js";
import { callBackend } from "./backend.js";
import { dailyCheck, storedCoverage, updateCoverage } from "./coverage.js";
import { ProblemError } from "./problems.js";
import { X_PATTERNS } from "./sites.js";
import { Stored } from "./stored.js";
import { askTab } from "./tabs.js";

export const DAILY_TIMEOUT_ALARM = "daily-check-timeout";
const X_HOME = "https://x.com/home";
const LAST_PAGE = 1;
const RESUME_WITHIN_MS = 24 * 3_600_000;

/** @type {Record<Exclude<PageEnding, "end" | "refused">, string>} */
const SHORTFALLS = {
  page_limit: "There is more than one scan can read.",
  rate_limited: "X kept refusing to load more. Try again in 15 minutes.",
  error: "X answered with errors.",
  stalled: "X stopped loading more.",
  unrecognised:
    "X sent data that Overshare does not recognise, so only what the page showed could be read.",
};

const TITLES = {
  complete: "Scan finished",
  partial: "Scan ended early",
  stopped: "Scan stopped",
  failed: "The scan failed",
};

/** @type {Stored<ScanRun | null>} */
const storedRun = new Stored("local", "scan", null);

/** @type {Stored<number | null>} A tab's id means nothing after a restart. */
const scanTab = new Stored("session", "scanTab", null);

/** @param {number} tabId */
export async function scanForTab(tabId) {
  return (await scanTab.get()) === tabId ? storedRun.get() : null;
}

/** @returns {Promise<ScanActivity>} */
export async function scanActivity() {
  const [run, tabId] = await Promise.all([storedRun.get(), scanTab.get()]);
  if (!run) return "none";
  if (run.mode === "daily") return "daily";
  return tabId === null ? "interrupted" : "running";
}

/** @param {ScanRun} run */
function addressOf({ account, page }) {
  if (!account) return X_HOME;
  return `https://x.com/${account.handle}${page === 0 ? "" : "/with_replies"}`;
}

/** @param {ScanRun} run */
async function openScanTab(run) {
  // The tab is recorded before it loads, or its script could ask for the scan too early.
  const { id = null } = await chrome.tabs.create({
    url: "about:blank",
    active: run.mode !== "daily",
  });
  await scanTab.set(id);
  if (id !== null) await chrome.tabs.update(id, { url: addressOf(run) });
}

/**
 * Shows the scan that is under way, if there is one, in place of a second.
 * @param {ScanRun["mode"]} mode
 */
async function start(mode) {
  if (!(await chrome.permissions.contains({ origins: [new URL("/*", X_HOME).href] }))) {
    throw new ProblemError("permission_missing");
  }
  await callBackend("GET", "status");
  if (mode === "daily" && (await storedRun.get())) return;
  if ((await scanActivity()) === "daily") await stopScan();
  const [run, tabId] = await Promise.all([storedRun.get(), scanTab.get()]);
  if (run && tabId !== null) {
    const tab = await chrome.tabs.update(tabId, { active: true });
    if (tab) await chrome.windows.update(tab.windowId, { focused: true });
    return;
  }
  const fresh = {
    mode,
    account: null,
    scanId: null,
    page: 0,
    stopAt: [],
    riskyIds: [],
    shortfall: null,
  };
  const next = { ...(run ?? fresh), isSwitched: false, startedAt: Date.now() };
  await storedRun.set(next);
  if (mode === "daily") await chrome.alarms.create(DAILY_TIMEOUT_ALARM, { delayInMinutes: 1.5 });
  await openScanTab(next);
}

/** @type {Promise<void> | null} */
let starting = null;

/**
 * A double click starts one scan.
 * @param {ScanRun["mode"]} mode
 */
export function startScan(mode) {
  starting ??= start(mode).finally(() => {
    starting = null;
  });
  return starting;
}

/**
 * @param {number} tabId
 * @returns {Promise<ScanRun>}
 */
async function requireRun(tabId) {
  const run = await scanForTab(tabId);
  if (!run) throw new ProblemError("refused", "This scan has ended.");
  return run;
}

/** @param {Partial<ScanRun>} changes */
function updateRun(changes) {
  return storedRun.update((run) => run && { ...run, ...changes });
}

/**
 * @param {number} tabId
 * @param {XAccount} account whoever is signed in; the scan keeps to them from here on
 */
export async function beginScan(tabId, account) {
  const run = await requireRun(tabId);
  if (run.account) return;
  const coverage = (await storedCoverage.get())[account.id];
  if (run.mode === "daily" && !coverage) {
    await stopScan();
    throw new ProblemError("refused", "This account has not been scanned.");
  }
  const mode = coverage ? run.mode : "full";
  const kind = mode === "full" ? "timeline" : "daily";
  const { id: scanId } = await callBackend("POST", "scans", { account, kind });
  await updateRun({ mode, account, scanId, stopAt: mode === "full" ? [] : coverage.checkedUpTo });
}

/** @param {SavedPost[]} posts */
export async function tallyRisky(posts) {
  const ids = posts
    .filter(({ verdict, decision }) => verdict.warn && !decision)
    .map(({ id }) => id);
  await storedRun.update(
    (run) => run && { ...run, riskyIds: [...new Set([...run.riskyIds, ...ids])] },
  );
}

/**
 * @param {number} tabId
 * @param {boolean} isSwitched
 */
export async function noteAccountSwitch(tabId, isSwitched) {
  await requireRun(tabId);
  await updateRun({ isSwitched });
}

/**
 * @param {number} tabId
 * @param {PageReport} report
 * @returns {Promise<ScanResult | null>} null if another page follows
 */
export async function finishScanPage(tabId, { page, ending, newestId, refusal }) {
  const run = await requireRun(tabId);
  if (!run.account || page !== run.page) return null;
  if (ending === "refused") return abandon(run, "failed", refusal);

  // After a shortfall the archive covers older posts, but a catch-up must leave no gap behind it.
  const isGapless = ending === "end" || (ending === "page_limit" && run.mode !== "daily");
  if (isGapless || (run.mode === "full" && newestId)) {
    await updateCoverage(run.account.id, ({ checkedUpTo }) => ({
      checkedUpTo: checkedUpTo.with(page, newestId ?? checkedUpTo[page]),
    }));
  }
  const shortfall = run.shortfall ?? (ending === "end" ? null : SHORTFALLS[ending]);
  if (page < LAST_PAGE) {
    await updateRun({ page: page + 1, shortfall });
    return null;
  }
  const { seen } = await callBackend("GET", `scans/${run.scanId}`);
  const outcome = shortfall === null ? "complete" : seen > 0 ? "partial" : "failed";
  const message = run.mode === "daily" && shortfall ? "A scan is due." : shortfall;
  return conclude(run, outcome, await recordOutcome(run, outcome, message));
}

/**
 * @param {ScanRun} run
 * @param {keyof typeof TITLES} outcome
 * @param {string | null} message
 * @returns {Promise<string>} the backend's account of what was covered
 */
async function recordOutcome({ scanId }, outcome, message) {
  if (scanId === null) return "No posts were read.";
  const body = { outcome, message: message ?? undefined };
  return (await callBackend("PATCH", `scans/${scanId}`, body)).summary;
}

/**
 * Ends a scan whether or not the backend can be told.
 * @param {ScanRun} run
 * @param {"stopped" | "failed"} outcome
 * @param {string | null} message
 */
async function abandon(run, outcome, message) {
  const summary = await recordOutcome(run, outcome, message).catch((error) => error.message);
  return conclude(run, outcome, summary);
}

/**
 * @param {ScanRun} run
 * @param {keyof typeof TITLES} outcome
 * @param {string} coverage
 * @returns {Promise<ScanResult>}
 */
async function conclude({ mode, account, riskyIds }, outcome, coverage) {
  const tabId = await scanTab.get();
  await Promise.all([storedRun.set(null), scanTab.set(null)]);
  const isCaughtUp = outcome === "complete" || (outcome === "partial" && mode === "full");
  if (isCaughtUp && account) await updateCoverage(account.id, () => ({ due: false }));
  if (mode === "daily") {
    await chrome.alarms.clear(DAILY_TIMEOUT_ALARM);
    const dueIds = account ? [account.id] : Object.keys(await storedCoverage.get());
    for (const id of isCaughtUp ? [] : dueIds) await updateCoverage(id, () => ({ due: true }));
  }
  const { enabled } = await dailyCheck.update((check) =>
    isCaughtUp ? { ...check, lastTriedAt: Date.now() } : check,
  );
  await refreshAlerts();
  if (mode === "daily" && tabId !== null) await closeUnlessInUse(tabId);
  const summary =
    riskyIds.length > 0 ? `${coverage} Found ${riskyPosts(riskyIds.length)}.` : coverage;
  return { title: TITLES[outcome], summary, offerDailyCheck: isCaughtUp && enabled === null };
}

/** @param {number} tabId */
async function closeUnlessInUse(tabId) {
  const tab = await chrome.tabs.get(tabId).catch(() => null);
  if (tab && !tab.active) await chrome.tabs.remove(tabId);
}

/** @returns {Promise<ScanResult>} */
export async function stopScan() {
  const [run, tabId] = await Promise.all([storedRun.get(), scanTab.get()]);
  if (!run) throw new ProblemError("refused", "No scan is under way.");
  if (tabId !== null) askTab(tabId, "scanStopped");
  if (run.mode === "daily") return abandon(run, "failed", "The daily check did not finish.");
  return abandon(run, "stopped", null);
}

/**
 * @param {number} tabId
 * @param {{isWindowClosing: boolean}} removal
 */
export async function onTabClosed(tabId, { isWindowClosing }) {
  if (!(await scanForTab(tabId))) return;
  // A closing window may be the browser quitting, and then the scan goes on at its next start.
  if (isWindowClosing) await scanTab.set(null);
  else await stopScan();
}

/** Picks up a scan that a restart or an update cut short, from the top of the page it was on. */
export async function resumeScan() {
  const run = await storedRun.get();
  if (!run) return;
  if (run.mode === "daily" || Date.now() > run.startedAt + RESUME_WITHIN_MS) {
    await stopScan();
    return;
  }
  const tabs = run.account ? await chrome.tabs.query({ url: X_PATTERNS }) : [];
  const id = tabs.findLast(({ url }) => url === addressOf(run))?.id;
  if (id === undefined) return openScanTab(run);
  await scanTab.set(id);
  await chrome.tabs.reload(id);
}
