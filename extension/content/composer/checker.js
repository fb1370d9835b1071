/**
 * @typedef {object} Wording
 * @property {Record<string, {label: string, misuse: string}>} aspects
 * @property {Record<string, string>} reasons
 */

const SLOW_MS = 2000;
const RETRY_MS = 2000;

/**
 * Keeps a draft's verdicts up to date. One request is under way at a time, which paces fast typing
 * without making the last keystroke wait for a timer.
 */
class Checker {
  /** @type {{problem: Problem, message: string} | null} */
  failure = null;
  /** @type {Wording | null} */
  wording = null;
  /** @type {string[]} phrases that the user let be in this draft */
  dismissed = [];
  /** @type {Promise<void> | null} */
  #running = null;
  #rulesChanges = 0;
  #retry = 0;
  #parts;
  #onChange;
  #signal;

  /**
   * @param {() => Part[]} parts
   * @param {(looksDifferent: boolean) => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(parts, onChange, signal) {
    this.#parts = parts;
    this.#onChange = onChange;
    this.#signal = signal;
  }

  get isCurrent() {
    return this.#parts().every((part) => part.isChecked);
  }

  /** Resolves when every part has a verdict for its present text, or cannot get one. */
  async check() {
    if (this.isCurrent) return;
    this.#running ??= this.#run().finally(() => {
      this.#running = null;
    });
    await this.#running;
  }

  /** For when the same text may now get another answer. */
  recheck() {
    this.#rulesChanges++;
    for (const part of this.#parts()) part.isChecked = part.isBlank;
    this.check();
  }

  /** @param {string} phrase */
  dismiss(phrase) {
    this.dismissed.push(phrase);
    this.recheck();
  }

  async #run() {
    clearTimeout(this.#retry);
    while (!this.isCurrent && !this.#signal.aborted) {
      await this.#send(this.#parts().filter((part) => !part.isChecked));
    }
    if (this.failure && this.failure.problem !== "paused" && !this.#signal.aborted) {
      // A hidden tab checks again when it is next looked at.
      this.#retry = setTimeout(() => document.hidden || this.recheck(), RETRY_MS);
    }
  }

  /** @param {Part[]} parts */
  async #send(parts) {
    const texts = parts.map((part) => part.text);
    const rulesChanges = this.#rulesChanges;
    const slow = setTimeout(() => {
      this.failure ??= { problem: "slow", message: "Overshare is taking a long time to answer." };
      this.#onChange(true);
    }, SLOW_MS);
    const reply = await this.#request(texts);
    clearTimeout(slow);

    const before = this.#appearance();
    this.failure = reply.ok ? null : reply;
    if (reply.ok) {
      // Other parts of a thread may have gone without a verdict during a failure.
      for (const part of this.#parts()) part.isChecked &&= part.isBlank || part.verdict !== null;
    }
    for (const [index, part] of parts.entries()) {
      if (part.text !== texts[index] || rulesChanges !== this.#rulesChanges) continue;
      part.setVerdict(reply.ok ? reply.value.verdicts[index] : null);
    }
    this.#onChange(this.#appearance() !== before);
  }

  #appearance() {
    return [this.failure?.message, ...this.#parts().map((part) => part.revision)].join("\n");
  }

  /** @param {string[]} texts */
  async #request(texts) {
    const [reply, wording] = await Promise.all([
      askBackground("check", { texts, dismissed: this.dismissed, history: true }),
      this.wording ? null : askBackground("aspects"),
    ]);
    if (wording?.ok) this.wording = wording.value;
    return reply.ok && wording && !wording.ok ? wording : reply;
  }
}
