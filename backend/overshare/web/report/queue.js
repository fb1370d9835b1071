// The clean-up list: paging, selection and keys.

import { byId, el } from "../dom.js";
import { api } from "../session.js";
import { decide, decisionButtons, undo } from "./decisions.js";
import { drawFilters, focusSearch } from "./filters.js";
import { postCard } from "./post-card.js";
import { refresh, state } from "./state.js";
import { count } from "./words.js";

/** @typedef {{ids: number[], page: number, page_size: number, posts: import("./post-card.js").Post[]}} Queue */

const list = byId("posts");
const selectPage = /** @type {HTMLInputElement} */ (byId("select-page"));
const cards = () => [...list.querySelectorAll("li")];
const idOf = (/** @type {HTMLElement} */ card) => Number(card.dataset.id);
const focusedCard = () => cards().find((card) => card.contains(document.activeElement));
/** @type {number[]} */
let matchingIds = [];

export async function loadQueue() {
  const { filters, worry, page, account } = state;
  /** @type {Queue} */
  const queue = await api("/report/posts", {
    body: { ...filters, worry, page, account: account || null },
  });
  return () => {
    const focused = focusedCard();
    state.page = queue.page;
    matchingIds = queue.ids;
    // A post that the user can no longer see must not be marked with the rest.
    state.selected = new Set(queue.ids.filter((id) => state.selected.has(id)));
    drawFilters();
    byId("queue-count").textContent = heading(queue);
    list.replaceChildren(...queue.posts.map(postCard));
    drawSelection();
    drawPager(queue);
    if (focused) {
      const same = cards().find((card) => idOf(card) === idOf(focused));
      (same ?? byId("queue-title")).focus({ preventScroll: true });
    }
  };
}

/** @param {Queue} queue */
function heading({ ids, page, page_size, posts }) {
  const isFiltered = Object.values(state.filters).some((value) => value && value !== "waiting");
  if (!ids.length) return isFiltered ? "No revealing post matches" : "Nothing left to review";
  if (ids.length <= page_size) return count(ids.length, "post");
  const total = ids.length.toLocaleString();
  if (!page) return `Start with these ${page_size} of ${total}: removing them hides the most`;
  return `${(page * page_size + 1).toLocaleString()} to ${(page * page_size + posts.length).toLocaleString()} of ${total}`;
}

function drawSelection() {
  const { selected } = state;
  for (const card of cards()) {
    /** @type {HTMLInputElement} */ (card.querySelector("input")).checked = selected.has(
      idOf(card),
    );
  }
  selectPage.hidden = !matchingIds.length;
  selectPage.checked = selected.size > 0 && cards().every((card) => selected.has(idOf(card)));
  selectPage.indeterminate = selected.size > 0 && !selectPage.checked;
  const onclick = () => {
    selectPage.focus();
    select(matchingIds, true);
  };
  const everything = el(
    "button",
    { id: "select-all", type: "button", class: "link", onclick },
    `Select all ${matchingIds.length.toLocaleString()}`,
  );
  const actions = [
    el("strong", {}, `${selected.size.toLocaleString()} selected`),
    selected.size < matchingIds.length ? everything : "",
    ...decisionButtons(
      [...selected],
      ["deleted", "fine", "wrong"].find((name) => name === state.filters.status),
    ),
  ];
  byId("bulk-actions").replaceChildren(...(selected.size ? actions : []));
}

/** @param {number[]} ids @param {boolean} on */
function select(ids, on) {
  for (const id of ids) state.selected[on ? "add" : "delete"](id);
  drawSelection();
}

/** @param {Queue} queue */
function drawPager({ ids, page, page_size }) {
  const button = (/** @type {string} */ label, /** @type {number} */ target) => {
    function onclick() {
      state.page = target;
      byId("queue-title").focus();
      refresh();
    }
    return el("button", { id: `${label.toLowerCase()}-page`, type: "button", onclick }, label);
  };
  const hasNext = (page + 1) * page_size < ids.length;
  byId("pager").replaceChildren(
    page ? button("Previous", page - 1) : "",
    hasNext ? button("Next", page + 1) : "",
  );
}

/** @param {number} step */
function move(step) {
  const current = focusedCard();
  cards()[current ? cards().indexOf(current) + step : 0]?.focus();
}

/** @param {string} decision */
function mark(decision) {
  const card = focusedCard();
  const ids = state.selected.size ? [...state.selected] : card && [idOf(card)];
  if (ids) decide(ids, decision);
}

/** @type {Record<string, () => unknown>} */
const KEYS = {
  j: () => move(1),
  k: () => move(-1),
  o: () => focusedCard()?.querySelector("a")?.click(),
  x: () => focusedCard()?.querySelector("input")?.click(),
  d: () => mark("deleted"),
  f: () => mark("fine"),
  w: () => mark("wrong"),
  u: undo,
  "/": focusSearch,
};

byId("queue-view").addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  const isTyping = /** @type {HTMLElement} */ (event.target).closest(".field");
  if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  // A key held down may run through the list, but must not mark it all.
  if (!event.repeat || action === KEYS.j || action === KEYS.k) action();
});
list.addEventListener("change", ({ target }) => {
  const box = /** @type {HTMLInputElement} */ (target);
  select([idOf(/** @type {HTMLElement} */ (box.closest("li")))], box.checked);
});
selectPage.addEventListener("change", () =>
  select(selectPage.checked ? cards().map(idOf) : matchingIds, selectPage.checked),
);
