import { refreshAlerts } from "./alerts.js";
import { callBackend } from "./backend.js";
import { dailyCheck, hasCoverage, isScanDue } from "./coverage.js";
import { isPaused, pauseOf } from "./pause.js";
import { describeProblem, ProblemError } from "./problems.js";
import { scanActivity } from "./scan.js";
import { enabledInstances, patternOf, REQUIRED_PATTERNS } from "./sites.js";

/**
 * Whether drafts are being checked, found by asking the backend and not by remembering.
 * @param {string} site a host name
 * @returns {Promise<ProtectionState>}
 */
export async function protectionState(site) {
  try {
    if (await isPaused(site)) throw new ProblemError("paused");
    await callBackend("GET", "settings");
    return { status: "protected", message: "Your drafts are checked as you type." };
  } catch (error) {
    const { problem, message } = describeProblem(error);
    return { status: problem, message };
  }
}

async function missingPermissions() {
  const patterns = [...new Set(REQUIRED_PATTERNS)];
  const granted = await Promise.all(
    patterns.map((pattern) => chrome.permissions.contains({ origins: [pattern] })),
  );
  return patterns.filter((_, index) => !granted[index]);
}

/**
 * Everything that the popup shows.
 * @param {string} site the host name of the tab under it; empty if that is no https page
 * @returns {Promise<Overview>}
 */
export async function overview(site) {
  const [state, history, missing] = await Promise.all([
    protectionState(site),
    refreshAlerts(),
    missingPermissions(),
  ]);
  const isDaily = (await dailyCheck.get()).enabled === true;
  const pattern = patternOf(site);
  const instances = await enabledInstances();
  const message = "The browser is keeping Overshare from a site that it needs.";
  // A user may keep Overshare off a site on purpose, so that is a fault only while they are there.
  const isBlocked = state.status === "permission_missing" || missing.includes(pattern);
  return {
    state: isBlocked ? { status: "permission_missing", message } : state,
    missing,
    isProtectedSite: REQUIRED_PATTERNS.includes(pattern) || instances.includes(site),
    instances,
    pause: await pauseOf(site),
    history,
    scan: await scanActivity(),
    isScanDue: (await isScanDue()) || (isDaily && !(await hasCoverage())),
    dailyCheck: isDaily,
  };
}
