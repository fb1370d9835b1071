// Marking posts as deleted, fine or wrong, and taking that back.

import { byId, el } from "../dom.js";
import { api } from "../session.js";
import { refresh, state } from "./state.js";
import { count } from "./words.js";

const LABELS = { deleted: "I deleted it", fine: "It's fine", wrong: "Wrong finding" };
const BULK_LABELS = { deleted: "I deleted them", fine: "They're fine", wrong: "Wrong findings" };

/** @type {{message: string, revert: () => Promise<unknown>}[]} */
const undoable = [];
/** @type {Promise<unknown>} */
let pending = Promise.resolve();

/**
 * Keys can be pressed faster than answers come, and an undo must follow what it undoes.
 * @param {() => Promise<void>} change
 */
function inTurn(change) {
  const done = pending.then(change).finally(refresh);
  pending = done.catch(() => {});
  return done;
}

/** @param {number[]} ids @param {string | null} decision */
const save = (ids, decision) => api("/report/decisions", { body: { ids, decision } });

/** @param {number[]} ids @param {string | null} decision Null puts the posts back to review. */
export function decide(ids, decision) {
  for (const id of ids) state.selected.delete(id);
  moveFocusPast(ids);
  return inTurn(async () => {
    /** @type {{previous: Record<string, string | null>}} */
    const { previous } = await save(ids, decision);
    const idsThatWere = (/** @type {string | null} */ old) =>
      ids.filter((id) => previous[id] === old);
    undoable.push({
      message: `${count(ids.length, "post")} ${decision ? `marked as ${decision}` : "put back"}.`,
      revert: () =>
        Promise.all(
          [...new Set(Object.values(previous))].map((old) => save(idsThatWere(old), old)),
        ),
    });
    announce(undoable.at(-1)?.message ?? "");
  });
}

export function undo() {
  return inTurn(async () => {
    const last = undoable.at(-1);
    if (!last) return;
    await last.revert();
    undoable.pop();
    announce(`Undone: ${last.message}`);
  });
}

/** @param {number[]} ids @param {string | null} [current] */
export function decisionButtons(ids, current = null) {
  const choices = Object.entries(ids.length > 1 ? BULK_LABELS : LABELS).filter(
    ([decision]) => decision !== current,
  );
  const button = (/** @type {string | null} */ decision, /** @type {string} */ label) =>
    el(
      "button",
      { type: "button", "data-decision": decision ?? "none", onclick: () => decide(ids, decision) },
      label,
    );
  return [
    ...choices.map(([decision, label]) => button(decision, label)),
    current ? button(null, "Put back") : "",
  ];
}

/** @param {number[]} ids */
function moveFocusPast(ids) {
  const leaving = new Set(ids);
  const cards = [...byId("posts").querySelectorAll("li")];
  const stays = (/** @type {HTMLElement} */ card) => !leaving.has(Number(card.dataset.id));
  const first = cards.findIndex((card) => !stays(card));
  (cards.slice(first + 1).find(stays) ?? cards.findLast(stays) ?? byId("queue-title")).focus({
    preventScroll: true,
  });
}

/** @param {string} message */
function announce(message) {
  const toast = byId("toast");
  if (toast.contains(document.activeElement)) byId("queue-title").focus({ preventScroll: true });
  const button = el("button", { id: "undo", type: "button", onclick: undo }, "Undo");
  toast.replaceChildren(el("span", {}, message), undoable.length ? button : "");
}

addEventListener("hashchange", () => byId("toast").replaceChildren());
