// Kept here and not in the backend's settings: it has to work while the backend is down.

import { Stored } from "./stored.js";
import { announceStateChange } from "./tabs.js";

export const PAUSE_ALARM = "pause-ends";
const HOUR_MS = 3_600_000;

/** @type {Stored<{until: number, sites: string[]}>} */
const pauses = new Stored("local", "pauses", { until: 0, sites: [] });

/** @param {string} site */
export async function pauseOf(site) {
  const { until, sites } = await pauses.get();
  return { until: until > Date.now() ? until : null, site: sites.includes(site) };
}

/** @param {string} site */
export async function isPaused(site) {
  const pause = await pauseOf(site);
  return pause.site || pause.until !== null;
}

/**
 * @param {"hour" | "site"} scope
 * @param {boolean} paused
 * @param {string} site
 */
export async function setPause(scope, paused, site) {
  const { until } = await pauses.update((current) => {
    if (scope === "hour") return { ...current, until: paused ? Date.now() + HOUR_MS : 0 };
    const others = current.sites.filter((other) => other !== site);
    return { ...current, sites: paused ? [...others, site] : others };
  });
  if (until > Date.now()) await chrome.alarms.create(PAUSE_ALARM, { when: until });
  await announceStateChange();
}
