// The settings page. Every change is saved at once, and the page then shows what the backend holds.

import { byId, el } from "./dom.js";
import { api } from "./session.js";

/**
 * @typedef {{phrase: string, aspect: string | null}} Entry
 * @typedef {{sensitivity: string, aspects: Record<string, string>, watch_terms: Entry[], public_phrases: Entry[],
 *   rescan_hours: number}} Settings
 */

const LISTS = /** @type {const} */ (["watch_terms", "public_phrases"]);
const RULES = { "": "Automatic", ignore: "Ignore", highlight: "Highlight", ask: "Ask first" };
const GROUPS = {
  "Who you are": "full_name age birthday contact gender origin religion politics sexuality",
  "Where you are": "home_address current_location place_to_go activity_home activity_outside",
  "Work, school and money":
    "occupation employer salary career_promotion activity_work education graduation finances",
  "Health and the law": "health_condition treatment drugs_alcohol legal",
  "The people in your life":
    "family relationship_status friendship status_change becoming_parent passing_away other_person",
  "Moods and complaints": "positive_emotion negative_emotion general_complaint direct_complaint",
};
const WATCHABLE =
  "home_address family employer education full_name contact health_condition other_person";
const SAVED_NOTICE_MS = 2000;

const rescan = /** @type {HTMLSelectElement} */ (byId("rescan"));

/** @type {Record<string, {label: string, misuse: string}>} */
let wording = {};
/** @type {Settings | undefined} */
let shown;
let pending = Promise.resolve();
let noticeTimer = 0;

/**
 * Saves run in order. After a failure the controls go back to what is really stored.
 * @param {string} method @param {string} path @param {unknown} body
 */
function save(method, path, body) {
  const saving = pending.then(async () => {
    show(await api(`/settings${path}`, { method, body }));
    byId("saved").textContent = "Saved";
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(() => byId("saved").replaceChildren(), SAVED_NOTICE_MS);
  });
  pending = saving.catch(() => shown && show(shown));
  // A promise of its own, so that page.js hears of the failure.
  return saving.then();
}

/** @param {Settings} settings */
function show(settings) {
  // Rebuilding an unchanged list would swallow a click that is under way.
  const changedLists = LISTS.filter(
    (list) => JSON.stringify(settings[list]) !== JSON.stringify(shown?.[list]),
  );
  shown = settings;
  rescan.value = String(settings.rescan_hours);
  for (const radio of byId("sensitivity").querySelectorAll("input")) {
    radio.checked = radio.value === settings.sensitivity;
  }
  for (const list of changedLists) {
    const rows = settings[list].map((entry) => entryRow(list, entry));
    byId(list)
      .querySelector("ul")
      ?.replaceChildren(...rows);
  }
  for (const group of byId("aspects").children) {
    const selects = [...group.querySelectorAll("select")];
    for (const select of selects) select.value = settings.aspects[select.name] ?? "";
    const changed = selects.filter((select) => select.value).length;
    const badge = /** @type {HTMLElement} */ (group.querySelector(".badge"));
    badge.textContent = `${changed} changed`;
    badge.hidden = changed === 0;
  }
}

/** @param {string} list @param {Entry} entry */
function entryRow(list, entry) {
  const remove = async () => {
    await save("DELETE", `/${list}`, entry);
    byId(list).querySelector("input")?.focus();
  };
  return el(
    "li",
    { class: "row" },
    el("bdi", {}, entry.phrase),
    entry.aspect && el("span", { class: "badge" }, wording[entry.aspect]?.label),
    el(
      "button",
      { class: "small", "aria-label": `Remove ${entry.phrase}`, onclick: remove },
      "Remove",
    ),
  );
}

/** @param {string} aspect */
function topicRow(aspect) {
  const options = Object.entries(RULES).map(([value, label]) => el("option", { value }, label));
  const select = el("select", { name: aspect }, ...options);
  select.addEventListener("change", () =>
    save("PATCH", "", { aspects: { [aspect]: select.value || null } }),
  );
  const misuse = el("small", { class: "muted" }, wording[aspect]?.misuse);
  return el(
    "label",
    { class: "topic row" },
    el("span", {}, wording[aspect]?.label, misuse),
    select,
  );
}

function buildControls() {
  rescan.addEventListener("change", () =>
    save("PATCH", "", { rescan_hours: Number(rescan.value) }),
  );
  for (const radio of byId("sensitivity").querySelectorAll("input")) {
    radio.addEventListener("change", () => save("PATCH", "", { sensitivity: radio.value }));
  }
  for (const list of LISTS) {
    const form = /** @type {HTMLFormElement} */ (byId(list).querySelector("form"));
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      await save("POST", `/${list}`, Object.fromEntries(new FormData(form)));
      form.phrase.value = "";
    });
  }
  const kinds = WATCHABLE.split(" ").map((value) => el("option", { value }, wording[value]?.label));
  byId("watch_terms")
    .querySelector("select")
    ?.append(...kinds);
  for (const [title, aspects] of Object.entries(GROUPS)) {
    const summary = el("summary", {}, title, el("span", { class: "badge" }));
    byId("aspects").append(el("details", {}, summary, ...aspects.split(" ").map(topicRow)));
  }
}

async function start() {
  const [{ aspects }, settings] = await Promise.all([api("/aspects"), api("/settings")]);
  wording = aspects;
  buildControls();
  show(settings);
  byId("settings").hidden = false;
  // A warning's "This is public about me" may have added a phrase from another tab.
  addEventListener("focus", () => {
    pending = pending.then(() => api("/settings").then(show, () => {}));
  });
}

start();
