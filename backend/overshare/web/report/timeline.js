// The chart of aspects by month, and the fall in revealing posts.

import { byId, el } from "../dom.js";
import { api } from "../session.js";
import { accountQuery, refresh, showPosts } from "./state.js";
import { count, day, labelOf, month, noonOf } from "./words.js";

/**
 * @typedef {{aspect: string, months: Record<string, number>}} Row
 * @typedef {{at_first: number, steps: {day: string, remaining: number}[]}} Exposure
 * @typedef {{prefix: string, heading: string, name: string, since: string, until: string}} Column
 */

const LATEST_STEPS = 10;

const periodMenu = /** @type {HTMLSelectElement} */ (byId("period"));
periodMenu.addEventListener("change", refresh);

export async function loadTimeline() {
  /** @type {{aspects: Row[], undated: number, exposure: Exposure}} */
  const { aspects, undated, exposure } = await api(`/report/timeline${accountQuery()}`);
  return () => {
    const months = [...new Set(aspects.flatMap((row) => Object.keys(row.months)))].sort();
    const years = [...new Set(months.map((name) => name.slice(0, 4)))];
    drawPeriods(years);
    const latest = months.at(-1);
    const chart = latest
      ? heatMap(aspects, columnsFor(periodMenu.value, latest, years))
      : el("p", {}, "Nothing to show.");
    const note = el(
      "p",
      { class: "muted" },
      `Not shown, for lack of a date: ${count(undated, "post")}.`,
    );
    byId("months").replaceChildren(chart, undated ? note : "");
    chart.scrollLeft = chart.scrollWidth; // A narrow window starts at the latest month.
    byId("exposure").replaceChildren(...exposureChart(exposure));
  };
}

/** @param {string[]} years */
function drawPeriods(years) {
  const { value } = periodMenu;
  periodMenu.hidden = !years.length;
  periodMenu.replaceChildren(
    el("option", { value: "latest" }, "Latest 12 months"),
    el("option", { value: "all", selected: value === "all" }, "All years"),
    ...[...years]
      .reverse()
      .map((year) => el("option", { value: year, selected: value === year }, year)),
  );
}

/** @param {string} period @param {string} latestMonth @param {string[]} years @returns {Column[]} */
function columnsFor(period, latestMonth, years) {
  if (period === "all") {
    return years.map((year) => ({
      prefix: year,
      heading: year,
      name: year,
      since: `${year}-01-01`,
      until: `${year}-12-31`,
    }));
  }
  const [year = 0, last = 0] = (period === "latest" ? latestMonth : `${period}-12`)
    .split("-")
    .map(Number);
  return Array.from({ length: 12 }, (_, index) => {
    const until = new Date(Date.UTC(year, last - 11 + index, 0)).toISOString().slice(0, 10);
    const prefix = until.slice(0, 7);
    const name = month(noonOf(until));
    return { prefix, heading: name, name, since: `${prefix}-01`, until };
  });
}

/** @param {Row[]} aspects @param {Column[]} columns */
function heatMap(aspects, columns) {
  const total = (/** @type {Row} */ row, /** @type {Column} */ { prefix }) =>
    Object.entries(row.months).reduce(
      (sum, [name, posts]) => (name.startsWith(prefix) ? sum + posts : sum),
      0,
    );
  const rows = aspects.filter((row) => columns.some((column) => total(row, column)));
  const most = Math.max(...rows.flatMap((row) => columns.map((column) => total(row, column))));
  const head = el(
    "tr",
    {},
    el("th", { scope: "col" }, "Reveals"),
    ...columns.map(({ heading }) => el("th", { scope: "col" }, heading)),
  );
  const body = rows.map((row) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, labelOf(row.aspect)),
      ...columns.map((column) =>
        el("td", {}, square(row.aspect, column, total(row, column), most)),
      ),
    ),
  );
  return el(
    "div",
    { class: "heat-map" },
    el("table", {}, el("thead", {}, head), el("tbody", {}, ...body)),
  );
}

/** @param {string} aspect @param {Column} column @param {number} posts @param {number} most */
function square(aspect, { name, since, until }, posts, most) {
  if (!posts) return null;
  const attributes = {
    type: "button",
    class: `level-${Math.ceil(3 * Math.sqrt(posts / Math.max(most, 9)))}`,
    "aria-label": `${count(posts, "post")}: ${labelOf(aspect)}, ${name}`,
    onclick: () => showPosts({ aspect, since, until, status: "public" }),
  };
  return el("button", attributes, posts.toLocaleString());
}

/** @param {Exposure} exposure */
function exposureChart({ at_first, steps }) {
  const now = steps.at(-1)?.remaining;
  if (now === undefined)
    return [
      el("p", { class: "muted" }, "As you delete revealing posts, your progress shows here."),
    ];
  const bars = [
    { label: "At first", remaining: at_first },
    ...steps
      .slice(-LATEST_STEPS)
      .map((step) => ({ label: day(noonOf(step.day)), remaining: step.remaining })),
  ].map(({ label, remaining }) => {
    const bar = el("span", { class: "bar" });
    bar.style.width = `${(100 * remaining) / at_first}%`;
    return el(
      "li",
      {},
      el("span", { class: "muted" }, label),
      el("span", {}, bar),
      el("strong", {}, remaining.toLocaleString()),
    );
  });
  const summary = `You have deleted ${count(at_first - now, "revealing post")}. Still public: ${now.toLocaleString()}.`;
  return [el("p", { class: "muted" }, summary), el("ol", { class: "bars" }, ...bars)];
}
