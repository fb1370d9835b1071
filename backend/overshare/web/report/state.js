// What the user is looking at. Filters hold their words, so they stay out of the URL and the browser's history.

/**
 * @typedef {{search?: string, aspect?: string, risk?: string, since?: string, until?: string, status?: string,
 *   topic?: string, phrase?: string, combination?: string, new?: boolean}} Filters
 * @typedef {{id: number, platform: string, handle: string, posts: number, followed: boolean, last_scan: Scan | null}} Account
 * @typedef {{kind: string, source: string, outcome: string, started_at: number, summary: string, problems: string[]}} Scan
 * @typedef {{accounts: Account[], busy: boolean, scan_once: boolean, next_rescan_at: number | null}} Status
 */

export const state = {
  account: "",
  worry: "found",
  page: 0,
  /** @type {Filters} */
  filters: {},
  /** Names a filter that the form has no field for. */
  subject: "",
  /** @type {Set<number>} */
  selected: new Set(),
};

export const accountQuery = () => (state.account ? `?account=${state.account}` : "");

export function refresh() {
  dispatchEvent(new Event("report-changed"));
}

/** @param {Filters} filters @param {string} [subject] */
export function showPosts(filters, subject = "") {
  Object.assign(state, { filters, subject, page: 0, selected: new Set() });
  if (location.hash === "#queue") refresh();
  else location.hash = "#queue";
}
