// How far each X account is known to be checked, and whether the daily check is wanted.

import { Stored } from "./stored.js";

/**
 * `checkedUpTo` holds, for each page of the profile, the newest post that a scan has seen there.
 * The newest stored post would not do: one made in this browser hides those made by phone before it.
 * @typedef {{checkedUpTo: (string | null)[], due: boolean}} Coverage
 */

/** @type {Stored<Record<string, Coverage>>} by account id */
export const storedCoverage = new Stored("local", "coverage", {});

/** @type {Stored<{enabled: boolean | null, lastTriedAt: number}>} null until the user is asked */
export const dailyCheck = new Stored("local", "dailyCheck", { enabled: null, lastTriedAt: 0 });

/**
 * @param {string} accountId
 * @param {(coverage: Coverage) => Partial<Coverage>} change
 */
export function updateCoverage(accountId, change) {
  return storedCoverage.update((all) => {
    const coverage = all[accountId] ?? { checkedUpTo: [null, null], due: false };
    return { ...all, [accountId]: { ...coverage, ...change(coverage) } };
  });
}

/** @param {string[]} accountIds the only ones that the backend still has */
export function keepCoverageOf(accountIds) {
  return storedCoverage.update((all) =>
    Object.fromEntries(Object.entries(all).filter(([id]) => accountIds.includes(id))),
  );
}

/** The daily check needs a finished scan to start from. */
export async function hasCoverage() {
  return Object.keys(await storedCoverage.get()).length > 0;
}

export async function isScanDue() {
  const [all, { enabled }] = await Promise.all([storedCoverage.get(), dailyCheck.get()]);
  return enabled === true && Object.values(all).some(({ due }) => due);
}
