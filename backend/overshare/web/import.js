// The import widget: drop an archive, or add an account by its handle.

import { el } from "./dom.js";
import { accountForm } from "./import/account.js";
import { Activity } from "./import/activity.js";
import { sourcesOfDrop, sourcesOfFiles, upload } from "./import/upload.js";
import { ApiError, api } from "./session.js";

/** @typedef {import("./import/upload.js").Source} Source */

const DATE_ORDERS = { "day-first": "Day first (31/01)", "month-first": "Month first (01/31)" };

/**
 * @param {HTMLElement} element
 * @param {{onChange?: () => void}} [options] `onChange` is called when posts may have been stored.
 */
export function mountImport(element, { onChange = () => {} } = {}) {
  const activity = new Activity();

  /** @param {Source[]} sources @param {string} [dates] */
  function importAll(sources, dates) {
    return activity.run(async (stopped) => {
      for (const source of sources) {
        try {
          await importOne(source, dates, stopped);
        } catch (error) {
          if (stopped.aborted) return activity.tell("warn", `${source.name}: stopped.`);
          const unreadable = `${source.name} is damaged or has a password. Unpack it and choose the folder.`;
          activity.tell("danger", error instanceof ApiError ? error.message : unreadable);
        }
      }
    });
  }

  /** @param {Source} source @param {string | undefined} dates @param {AbortSignal} stopped */
  async function importOne(source, dates, stopped) {
    /** @param {number} [share] */
    const showOpening = (share) => activity.show(`Opening ${source.name}`, share);
    showOpening();
    const start = await upload(source, showOpening, stopped);
    const task = await activity.watch(source.name, await api(start, { body: { dates } }));
    if (task.scan?.error === "ambiguous_dates") askDateOrder(source);
    else activity.conclude(source.name, task);
    onChange();
  }

  /** @param {Source} source */
  function askDateOrder(source) {
    const choices = Object.entries(DATE_ORDERS).map(([order, label]) =>
      el(
        "button",
        { type: "button", class: "small", onclick: () => importAll([source], order) },
        label,
      ),
    );
    const question = `${source.name} has dates such as 01/02/2024. Which comes first?`;
    activity.tell("warn", el("p", {}, question), el("div", { class: "row" }, ...choices));
  }

  /** @param {string} label @param {Record<string, unknown>} attributes */
  function chooser(label, attributes) {
    const input = el("input", { type: "file", hidden: true, ...attributes });
    input.addEventListener("change", () => {
      importAll(sourcesOfFiles([...(input.files ?? [])]));
      input.value = ""; // So that the same file can be chosen again.
    });
    return [el("button", { type: "button", onclick: () => input.click() }, label), input];
  }

  const zone = el(
    "div",
    { class: "import-zone" },
    el("p", {}, el("strong", {}, "Drop your X archive or Mastodon export here")),
    el(
      "p",
      { class: "muted" },
      "CSV, JSON Lines and text files work too. Nothing leaves this computer, and direct messages are never opened.",
    ),
    el(
      "div",
      { class: "row" },
      ...chooser("Choose a file", { id: "import-file", multiple: true }),
      ...chooser("Choose a folder", { id: "import-folder", webkitdirectory: true }),
    ),
  );

  // On the whole window, because a drop that misses would make the browser open the file instead.
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const isReady = zone.checkVisibility() && !activity.isRunning;
    event.dataTransfer.dropEffect = isReady ? "copy" : "none";
    zone.classList.toggle("ready", isReady);
  });
  addEventListener("dragleave", () => zone.classList.remove("ready"));
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    zone.classList.remove("ready");
    importAll(sourcesOfDrop(event.dataTransfer));
  });

  document.head.append(el("link", { rel: "stylesheet", href: "/static/import/import.css" }));
  element.replaceChildren(zone, accountForm(activity, onChange), activity.element);
}
