// What the background does by the clock, and when it is first loaded.

import { refreshAlerts } from "./alerts.js";
import { IS_FIREFOX } from "./backend.js";
import { dailyCheck, hasCoverage } from "./coverage.js";
import { sendDeletions } from "./history.js";
import { isPaused } from "./pause.js";
import { resumeScan, scanActivity, startScan, stopScan } from "./scan.js";
import { injectIntoOpenTabs, registerInstances } from "./sites.js";
import { Stored } from "./stored.js";

export const HEARTBEAT_ALARM = "heartbeat";
const HEARTBEAT_MINUTES = 30;
const DAY_MS = 24 * 3_600_000;

const hasStarted = new Stored("session", "hasStarted", false);

async function isDailyCheckDue() {
  const { enabled, lastTriedAt } = await dailyCheck.get();
  return (
    enabled === true &&
    Math.abs(Date.now() - lastTriedAt) >= DAY_MS &&
    (await hasCoverage()) &&
    (await scanActivity()) === "none" &&
    !(await isPaused("x.com"))
  );
}

/** Also shows the backend that this browser still has the extension. */
export async function heartbeat() {
  await sendDeletions();
  const isBackendUp = (await refreshAlerts()) !== null;
  if (!isBackendUp || !(await isDailyCheckDue())) return;
  await dailyCheck.update((check) => ({ ...check, lastTriedAt: Date.now() }));
  await startScan("daily");
}

export async function endOverdueDailyCheck() {
  if ((await scanActivity()) === "daily") await stopScan();
}

/** Session storage is emptied by a restart, an update, and turning the extension off and on. */
export async function startOnce() {
  if (await hasStarted.get()) return;
  await hasStarted.set(true);
  await chrome.alarms.create(HEARTBEAT_ALARM, {
    delayInMinutes: 2,
    periodInMinutes: HEARTBEAT_MINUTES,
  });
  await registerInstances();
  await injectIntoOpenTabs({ instancesOnly: IS_FIREFOX }); // Firefox does the rest itself.
  await resumeScan();
  await refreshAlerts();
}
