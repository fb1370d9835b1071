// The progress bar of the import that is running, and the outcome of those that have ended.

import { el } from "../dom.js";
import { api } from "../session.js";

const POLL_MILLISECONDS = 300;

/**
 * @typedef {{outcome: string, summary: string, seen: number, scored: number, to_score: number | null,
 *   damaged: number, problems: string[], error?: string | null}} Scan
 * @typedef {{id: string, done: boolean, scan: Scan | null, failure: string | null}} Task
 */

export class Activity {
  #label = el("span");
  #bar = el("progress", { "aria-label": "Import progress" });
  #stopper = new AbortController();
  #stop = el(
    "button",
    { type: "button", class: "small", onclick: () => this.#stopper.abort() },
    "Stop",
  );
  #running = el(
    "div",
    { class: "import-running", hidden: true },
    this.#label,
    this.#stop,
    this.#bar,
  );
  #outcomes = el("div", { class: "import-outcomes", role: "status" });
  element = el("div", {}, this.#running, this.#outcomes);

  get isRunning() {
    return !this.#running.hidden;
  }

  /** @param {(stopped: AbortSignal) => Promise<void>} work */
  async run(work) {
    if (this.isRunning) return this.tell("warn", "Wait for this import to finish, or stop it.");
    this.#stopper = new AbortController();
    this.#outcomes.replaceChildren();
    this.#running.hidden = false;
    try {
      await work(this.#stopper.signal);
    } finally {
      this.#running.hidden = true;
    }
  }

  /** @param {string} words @param {number} [share] Left out when it is not known. */
  show(words, share) {
    this.#label.textContent = words;
    if (share === undefined) this.#bar.removeAttribute("value");
    else this.#bar.value = share;
  }

  /** @param {"good" | "warn" | "danger"} tone @param {...(Node | string | false)} content */
  tell(tone, ...content) {
    this.#outcomes.append(el("div", { class: `notice ${tone}` }, ...content));
    this.#outcomes.scrollIntoView({ block: "nearest" });
  }

  /** Follows a task to its end. @param {string} name @param {Task} task */
  async watch(name, task) {
    while (!task.done) {
      const { scan } = task;
      if (!scan) this.show(`${name}: waiting for another scan to finish`);
      else if (!scan.to_score) this.show(`${name}: read ${scan.seen.toLocaleString()} posts`);
      else {
        const [scored, total] = [scan.scored.toLocaleString(), scan.to_score.toLocaleString()];
        this.show(`${name}: checked ${scored} of ${total} posts`, scan.scored / scan.to_score);
      }
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
      if (this.#stopper.signal.aborted) await api(`/tasks/${task.id}`, { method: "DELETE" });
      task = await api(`/tasks/${task.id}`);
    }
    return task;
  }

  /** @param {string} name @param {Task} task */
  conclude(name, { scan, failure }) {
    if (failure || !scan) return this.tell("warn", `${name}: ${failure}`);
    if (scan.outcome === "failed") return this.tell("danger", scan.summary);
    const unnamed = scan.damaged - scan.problems.length;
    const rows = [...scan.problems, ...(unnamed ? [`and ${unnamed.toLocaleString()} more`] : [])];
    const list = el("ul", {}, ...rows.map((row) => el("li", {}, row)));
    const details = scan.damaged > 0 && el("details", {}, el("summary", {}, "Which rows"), list);
    this.tell(details ? "warn" : "good", `${name}: ${scan.summary}`, details);
  }
}
