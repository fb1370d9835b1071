/**
 * @typedef {Span & {aspect: string, risk: number, watched?: boolean}} Finding
 *
 * @typedef {object} Verdict
 * @property {string} [reason] why the text was not checked
 * @property {boolean} ask
 * @property {Finding[]} highlights
 * @property {string[]} [notes] what the text adds to earlier posts
 */

const WARNING_RISK = 2;

/** One text that will be posted: the post itself, a poll choice, an image description. */
class Part {
  text = "";
  /** @type {Finding[]} in text order, with UTF-16 offsets into `text` */
  findings = [];
  /** @type {Verdict | null} the latest, which may be that of an earlier text */
  verdict = null;
  isChecked = true;

  /**
   * @param {Field | null} field null for a description whose dialog has closed
   * @param {string} place says where the text is, unless it is the post itself
   */
  constructor(field, place) {
    this.field = field;
    this.place = place;
  }

  /**
   * Findings outside the change move with their words, so they do not blink as the user types.
   * @param {string} text
   * @returns {boolean} whether it differs from the last
   */
  setText(text) {
    const old = this.text;
    if (text === old) return false;
    const shortest = Math.min(old.length, text.length);
    let [head, tail] = [0, 0];
    if (this.findings.length > 0) {
      while (head < shortest && old.charCodeAt(head) === text.charCodeAt(head)) head++;
      while (tail < shortest - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    }
    const shift = text.length - old.length;
    this.findings = this.findings.flatMap((finding) => {
      if (finding.end <= head) return finding;
      if (finding.start < old.length - tail) return [];
      return { ...finding, start: finding.start + shift, end: finding.end + shift };
    });
    this.text = text;
    this.isChecked = false;
    if (this.isBlank) this.setVerdict(null);
    return true;
  }

  /** @param {Verdict | null} verdict that of the present text */
  setVerdict(verdict) {
    const warned = verdict?.highlights.filter(({ risk }) => risk >= WARNING_RISK) ?? [];
    this.verdict = verdict;
    this.findings = toUtf16(this.text, warned);
    this.isChecked = true;
  }

  /** Equal for verdicts that look the same, as those of one keystroke and the next mostly do. */
  get appearance() {
    const findings = this.findings.map((f) => [f.start, f.end, f.aspect, f.risk, f.watched]);
    return [findings, this.verdict?.reason, this.verdict?.notes].join();
  }

  get isBlank() {
    return !/\S/.test(this.text);
  }

  get needsAsking() {
    return Boolean(this.verdict?.ask) && this.findings.length > 0;
  }

  /** @param {Span} span */
  words({ start, end }) {
    return this.text.slice(start, end);
  }
}
