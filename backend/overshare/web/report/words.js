// How numbers, dates and names are written in the report.

import { api } from "../session.js";

/** @type {{aspects: Record<string, {label: string, misuse: string}>}} */
export const { aspects } = await api("/aspects");

/** @type {Record<string, string>} */
const SITES = { x: "X", bluesky: "Bluesky", mastodon: "Mastodon" };

/** @param {number} number @param {string} noun */
export const count = (number, noun) =>
  `${number.toLocaleString()} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} seconds @param {Intl.DateTimeFormatOptions} style */
const written = (seconds, style) => new Date(seconds * 1000).toLocaleString(undefined, style);

/** @param {number} seconds */
export const day = (seconds) => written(seconds, { dateStyle: "medium" });

/** @param {number} seconds */
export const month = (seconds) => written(seconds, { month: "short", year: "numeric" });

/** @param {number} seconds */
export const moment = (seconds) => written(seconds, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} isoDay Such as 2026-03-14. */
export const noonOf = (isoDay) => Date.parse(`${isoDay}T12:00`) / 1000;

/** @param {string} aspect */
export const labelOf = (aspect) => aspects[aspect]?.label ?? aspect;

/** @param {string} platform */
export const siteOf = (platform) => SITES[platform];

/** @param {{platform: string, handle: string}} account */
export function nameOf({ platform, handle }) {
  const site = siteOf(platform);
  if (!site) return handle || "Imported posts";
  return handle ? `@${handle} on ${site}` : `Your ${site} archive`;
}
