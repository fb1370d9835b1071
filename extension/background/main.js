// Listeners are registered at the top level, so that the browser wakes the background for them.

import { PAUSE_ALARM } from "./pause.js";
import { answerRequest, openPage } from "./requests.js";
import { DAILY_TIMEOUT_ALARM, onTabClosed } from "./scan.js";
import { injectIntoOpenTabs, registerInstances } from "./sites.js";
import { announceStateChange } from "./tabs.js";
import { endOverdueDailyCheck, HEARTBEAT_ALARM, heartbeat, startOnce } from "./upkeep.js";

/** @type {Record<string, () => Promise<void>>} */
const ALARMS = {
  [HEARTBEAT_ALARM]: heartbeat,
  [DAILY_TIMEOUT_ALARM]: endOverdueDailyCheck,
  [PAUSE_ALARM]: announceStateChange,
};

async function followPermissions() {
  await registerInstances();
  await injectIntoOpenTabs({ instancesOnly: false });
  await announceStateChange();
}

const started = startOnce();

chrome.runtime.onMessage.addListener((message, sender, respond) => {
  answerRequest(message, sender).then(respond);
  return true;
});
chrome.runtime.onStartup.addListener(() => started);
chrome.runtime.onInstalled.addListener(() => started);
chrome.alarms.onAlarm.addListener(({ name }) => ALARMS[name]?.());
chrome.tabs.onRemoved.addListener(onTabClosed);
chrome.permissions.onAdded.addListener(followPermissions);
chrome.permissions.onRemoved.addListener(followPermissions);
chrome.notifications.onClicked.addListener(() => openPage("report"));
