// The form above the list of posts.

import { byId, el } from "../dom.js";
import { refresh, showPosts, state } from "./state.js";
import { aspects, day, labelOf, noonOf } from "./words.js";

const TYPING_PAUSE_MS = 150;
const FIELDS = /** @type {const} */ (["search", "aspect", "risk", "since", "until", "status"]);

const form = /** @type {HTMLFormElement} */ (byId("filters"));
const field = (/** @type {string} */ name) =>
  /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
const chosen = (/** @type {string} */ name) =>
  form.querySelector(`[name=${name}] :checked`)?.textContent;
let typing = 0;

export const focusSearch = () => field("search").focus();

export function drawFilters() {
  const { filters } = state;
  field("worry").value = state.worry;
  for (const name of FIELDS) {
    // Setting a half-typed date, even to its own empty value, would clear it.
    const value = filters[name] || (name === "status" ? "waiting" : "");
    if (field(name).value !== value) field(name).value = value;
  }
  const active = [
    state.subject,
    filters.aspect && labelOf(filters.aspect),
    filters.risk && chosen("risk"),
    filters.since && `From ${day(noonOf(filters.since))}`,
    filters.until && `To ${day(noonOf(filters.until))}`,
    field("status").value !== "waiting" && chosen("status"),
  ].flatMap((text) => (text ? [el("span", { class: "badge", dir: "auto" }, text)] : []));
  const clear = el(
    "button",
    { id: "clear-filters", type: "button", class: "link", onclick: clearFilters },
    "Clear filters",
  );
  byId("active-filters").replaceChildren(...(active.length ? [...active, clear] : []));
}

function clearFilters() {
  byId("queue-title").focus();
  showPosts({});
}

/** @param {Event} event */
function readField(event) {
  const { name, value } = /** @type {HTMLInputElement} */ (event.target);
  if (name === "worry") state.worry = value;
  else Object.assign(state.filters, { [name]: value || undefined });
  Object.assign(state, { page: 0, selected: new Set() });
  clearTimeout(typing);
  typing = setTimeout(refresh, name === "search" ? TYPING_PAUSE_MS : 0);
}

const options = Object.keys(aspects).filter((name) => name !== "neutral");
options.sort((a, b) => labelOf(a).localeCompare(labelOf(b)));
field("aspect").append(
  el("option", { value: "" }, "Anything"),
  ...options.map((value) => el("option", { value }, labelOf(value))),
);
form.addEventListener("input", readField);
form.addEventListener(
  "change",
  (event) => event.target instanceof HTMLSelectElement && readField(event),
);
form.addEventListener("submit", (event) => event.preventDefault());
