// The headline, the dangerous combinations and the profile.

import { byId, el } from "../dom.js";
import { api } from "../session.js";
import { accountQuery, showPosts, state } from "./state.js";
import { count, labelOf, month } from "./words.js";

/**
 * @typedef {{text: string, aspect: string, key: string, risk: number, posts: number, last_seen: number | null}} Phrase
 * @typedef {{name: string, title: string, learns: string, misuse: string, risk: number, posts: number,
 *   phrases: Phrase[], more_phrases: number}} Topic
 * @typedef {{id: string, title: string, harm: string, when: string | null, posts: number,
 *   sides: {label: string, words: string}[]}} Combination
 * @typedef {{revealing: number, serious: number, waiting: number, new: number, combinations: Combination[],
 *   profile: Topic[]}} Overview
 */

const HEADLINE_TOPICS = 3;

/** @param {import("./state.js").Status} status */
export async function loadOverview(status) {
  /** @type {[Overview, {not_checked: Record<string, number>}]} */
  const [overview, coverage] = await Promise.all([
    api(`/report/overview${accountQuery()}`),
    api(`/report/coverage${accountQuery()}`),
  ]);
  const accounts = status.accounts.filter(
    ({ id }) => !state.account || String(id) === state.account,
  );
  const gaps = gapsIn(accounts, coverage.not_checked);
  const scanned = accounts.reduce((sum, { posts }) => sum + posts, 0);
  return () => {
    drawHero(overview, scanned, gaps.length > 0);
    const details = el("a", { href: "#scans" }, "See what was scanned");
    byId("gaps").replaceChildren(
      gaps.length ? el("p", { class: "notice" }, `${gaps.join(" ")} `, details) : "",
    );
    byId("together").hidden = !overview.combinations.length;
    byId("combinations").replaceChildren(...overview.combinations.map(combinationCard));
    byId("learn").hidden = !overview.profile.length;
    byId("profile").replaceChildren(...overview.profile.map(topicCard));
  };
}

/**
 * Why the report may be incomplete, so that a failure never reads as a clean result.
 * @param {import("./state.js").Account[]} accounts
 * @param {Record<string, number>} notChecked
 */
function gapsIn(accounts, { waiting = 0, ...skipped }) {
  const gaps = [];
  const unread = Object.values(skipped).reduce((sum, number) => sum + number, 0);
  if (waiting) gaps.push(`Still to be checked: ${count(waiting, "post")}.`);
  if (unread)
    gaps.push(
      `${count(unread, "post")} could not be checked${skipped.language ? ": Overshare reads only English" : ""}.`,
    );
  if (accounts.some(({ last_scan }) => last_scan?.outcome !== "complete"))
    gaps.push("Some of your posts may be missing.");
  return gaps;
}

/** @param {Overview} overview @param {number} scanned @param {boolean} hasGaps */
function drawHero(overview, scanned, hasGaps) {
  const learns = overview.profile.slice(0, HEADLINE_TOPICS).map((topic) => topic.learns);
  const parts = new Intl.ListFormat("en-GB").formatToParts(learns);
  const nothing = hasGaps
    ? "Nothing revealing in the posts checked so far."
    : "Nothing revealing was found.";
  const found = parts.map(({ type, value }) => (type === "element" ? el("em", {}, value) : value));
  byId("headline").replaceChildren(
    ...(learns.length ? ["A stranger could learn ", ...found, "."] : [nothing]),
  );
  byId("summary").textContent = `From ${count(scanned, "scanned post")}. Pictures are not checked.`;

  const start = el(
    "button",
    { id: "start-clean-up", type: "button", class: "primary", onclick: () => showPosts({}) },
    "Start cleaning up",
  );
  const showNew = () => showPosts({ new: true }, "New since the last scan");
  const fresh = el(
    "button",
    { id: "show-new", type: "button", onclick: showNew },
    `${overview.new.toLocaleString()} new since the last scan`,
  );
  byId("next-steps").replaceChildren(overview.waiting ? start : "", overview.new ? fresh : "");

  byId("figures").hidden = !overview.revealing;
  byId("figures").replaceChildren(
    figure(
      overview.revealing,
      overview.revealing === 1 ? "revealing post" : "revealing posts",
      "risk-2",
      {},
    ),
    overview.serious ? figure(overview.serious, "serious", "risk-3", { risk: "3" }) : "",
  );
}

/** @param {number} number @param {string} label @param {string} tone @param {import("./state.js").Filters} filters */
function figure(number, label, tone, filters) {
  const onclick = () => showPosts({ ...filters, status: "public" });
  return el(
    "button",
    { type: "button", class: `figure ${tone}`, onclick },
    el("strong", {}, number.toLocaleString()),
    ` ${label}`,
  );
}

/** @param {Combination} combination */
function combinationCard({ id, title, harm, sides, when, posts }) {
  const rows = sides.flatMap(({ label, words }) => [
    el("dt", {}, label),
    el("dd", {}, el("q", { dir: "auto" }, words)),
  ]);
  if (when) rows.push(el("dt", {}, "The time"), el("dd", {}, when));
  const onclick = () => showPosts({ combination: id, status: "public" }, title);
  return el(
    "article",
    { class: "card combination" },
    el("h3", {}, title),
    el("p", { class: "muted" }, harm),
    el("dl", {}, ...rows),
    el("button", { type: "button", class: "link", onclick }, `See ${count(posts, "post")}`),
  );
}

/** @param {Topic} topic */
function topicCard({ name, title, misuse, risk, posts, phrases, more_phrases }) {
  const onclick = () => showPosts({ topic: name, status: "public" }, title);
  return el(
    "article",
    { class: "card topic", "data-topic": name },
    el(
      "div",
      { class: "row spread" },
      el("h3", {}, title),
      risk === 3 && el("span", { class: "badge risk-3" }, "Serious"),
    ),
    el("p", { class: "muted" }, misuse),
    el("ul", {}, ...phrases.map((phrase) => phraseRow(name, phrase))),
    el(
      "button",
      { type: "button", class: "link", onclick },
      `See ${more_phrases && posts > 1 ? "all " : ""}${count(posts, "post")}`,
    ),
  );
}

/** @param {string} topic @param {Phrase} phrase */
function phraseRow(topic, { text, aspect, key, risk, posts, last_seen }) {
  const onclick = () => showPosts({ topic, phrase: key, status: "public" }, text);
  const seen = [posts > 1 && `${posts.toLocaleString()}×`, last_seen && month(last_seen)]
    .filter(Boolean)
    .join(" · ");
  const title = `${labelOf(aspect)}: ${count(posts, "post")}${last_seen ? `, last in ${month(last_seen)}` : ""}`;
  const words = el(
    "span",
    { class: "words" },
    el("mark", { class: `risk-${risk}`, dir: "auto" }, text),
  );
  return el(
    "li",
    {},
    el(
      "button",
      { type: "button", class: "phrase", title, onclick },
      words,
      el("span", { class: "muted" }, seen),
    ),
  );
}
