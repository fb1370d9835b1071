/**
 * @typedef {Span & {aspect: string, risk: number, watched?: boolean}} Finding
 *
 * @typedef {object} Verdict
 * @property {string} [reason] why the text was not checked
 * @property {boolean} ask
 * @property {Finding[]} highlights
 * @property {string[]} [notes] what the text adds to earlier posts
 */

/**
 * How far two texts agree. Comparing them by halves is much faster than letter by letter.
 * @param {number} limit
 * @param {(from: number, to: number) => boolean} agree
 */
function matchLength(limit, agree) {
  let [low, high] = [0, limit];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (agree(low, middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** @type {(one: Finding, other: Finding) => boolean} */
const isSameFinding = (one, other) =>
  one.start === other.start &&
  one.end === other.end &&
  one.aspect === other.aspect &&
  one.risk === other.risk &&
  one.watched === other.watched;

/** One text that will be posted: the post itself, a poll choice, an image description. */
class Part {
  static #revisions = 0;
  /** Changes when there is something new to say of the text, which at most keystrokes there is not. */
  revision = 0;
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
    if (this.findings.length > 0) this.#moveFindings(old, text);
    this.text = text;
    this.isChecked = false;
    if (this.isBlank) this.setVerdict(null);
    return true;
  }

  /**
   * @param {string} old
   * @param {string} text
   */
  #moveFindings(old, text) {
    const shift = text.length - old.length;
    const shortest = Math.min(old.length, text.length);
    const head = matchLength(shortest, (from, to) => old.slice(from, to) === text.slice(from, to));
    const tail = matchLength(
      shortest - head,
      (from, to) => old.slice(-to, old.length - from) === text.slice(-to, text.length - from),
    );
    const kept = this.findings.filter(
      ({ start, end }) => end <= head || start >= old.length - tail,
    );
    if (kept.length < this.findings.length) this.revision = ++Part.#revisions;
    this.findings = kept;
    for (const finding of kept) {
      if (finding.end <= head) continue;
      finding.start += shift;
      finding.end += shift;
    }
  }

  /** @param {Verdict | null} verdict that of the present text */
  setVerdict(verdict) {
    const findings = verdict ? findingsToMark(this.text, verdict) : [];
    const looksSame =
      findings.length === this.findings.length &&
      findings.every((finding, index) => isSameFinding(finding, this.findings[index])) &&
      verdict?.reason === this.verdict?.reason &&
      String(verdict?.notes) === String(this.verdict?.notes);
    if (!looksSame) this.revision = ++Part.#revisions;
    this.verdict = verdict;
    this.findings = findings;
    this.isChecked = true;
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
