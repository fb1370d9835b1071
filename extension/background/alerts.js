// The toolbar badge and the notification. Neither ever holds a post's words.

import { callBackend } from "./backend.js";
import { isScanDue, keepCoverageOf } from "./coverage.js";
import { Stored } from "./stored.js";

const NOTIFICATION_ID = "new-risky-posts";
const QUIET_MS = 20 * 3_600_000;

const alerted = new Stored("local", "alerted", { count: 0, newest: 0, at: 0 });

/** @param {number} count */
export const riskyPosts = (count) =>
  `${count.toLocaleString()} risky ${count === 1 ? "post" : "posts"}`;

async function drawBadge() {
  const [{ count }, isDue] = await Promise.all([alerted.get(), isScanDue()]);
  const [text, note, color] =
    count > 0
      ? [count > 99 ? "99+" : `${count}`, `${riskyPosts(count)} to look at`, "#c62828"]
      : [isDue ? "due" : "", isDue ? "scan due" : "", "#5b6472"];
  await chrome.action.setBadgeBackgroundColor({ color });
  await chrome.action.setBadgeText({ text });
  await chrome.action.setTitle({ title: note ? `Overshare: ${note}` : "Overshare" });
}

/**
 * One notification until the user looks, or a day passes and there is more.
 * @param {BackendStatus} status
 */
async function notifyOnce({ new_risky: count, newest_risky }) {
  let isNews = false;
  await alerted.update((last) => {
    const newest = newest_risky ?? 0;
    const mayRepeat = newest !== last.newest && Date.now() > last.at + QUIET_MS;
    isNews = count > 0 && (last.count === 0 || mayRepeat);
    return isNews ? { count, newest, at: Date.now() } : { ...last, count };
  });
  if (count === 0 || isNews) await chrome.notifications.clear(NOTIFICATION_ID);
  if (!isNews) return;
  await chrome.notifications.create(NOTIFICATION_ID, {
    type: "basic",
    iconUrl: chrome.runtime.getURL("icons/128.png"),
    title: `Overshare found ${riskyPosts(count)}`,
    message: "Click to open your report.",
  });
}

/** @returns {Promise<BackendStatus | null>} null if the backend did not answer */
export async function refreshAlerts() {
  /** @type {BackendStatus | null} */
  const status = await callBackend("GET", "status").catch(() => null);
  if (status) {
    const xAccounts = status.accounts.filter(({ platform }) => platform === "x");
    await keepCoverageOf(xAccounts.map(({ remote_id }) => remote_id));
    await notifyOnce(status).catch(console.warn);
  }
  await drawBadge();
  return status;
}
