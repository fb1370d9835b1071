/**
 * @typedef {Span & {replacement: string}} Edit
 * @typedef {{text: string, edits: Edit[], highlight?: Span & {aspect: string}}} Suggestion
 *
 * @typedef {object} Fix
 * @property {Part} part
 * @property {string} before the text that `edits` apply to, and `after` what they make of it
 * @property {string} after
 * @property {Edit[]} edits in text order, with UTF-16 offsets
 * @property {{phrase: string, aspect: string} | null} target null where it is for the whole text
 */

const TYPING_PAUSE_MS = 400;

/**
 * @param {Fix} fix
 * @returns {Fix} the fix that takes it back
 */
function invertFix(fix) {
  let shift = 0;
  const edits = fix.edits.map(({ start, end, replacement }) => {
    const moved = start + shift;
    shift += replacement.length - (end - start);
    return { start: moved, end: end + shift, replacement: fix.before.slice(start, end) };
  });
  return { ...fix, before: fix.after, after: fix.before, edits };
}

/**
 * Edits the words alone, so that mentions and the rest of the draft stay as they are.
 * @param {Fix} fix
 * @returns {Promise<boolean>} false if it stopped, because the editor did not follow
 */
async function applyFix({ part: { field }, before, edits }) {
  if (field?.read() !== before) return false;
  let expected = before;
  let caret = field.caret() ?? before.length;
  for (const { start, end, replacement } of edits.toReversed()) {
    if (!(await field.select(start, end))) return false;
    field.replaceSelection(replacement);
    expected = expected.slice(0, start) + replacement + expected.slice(end);
    if (caret > start) caret = Math.max(caret, end) + replacement.length - (end - start);
    await delay(0); // React may draw the change only after the event.
    if (field.read() !== expected) return false;
  }
  await field.select(caret, caret);
  return true;
}

/** Fetches safer wordings once the user stops typing, and applies and undoes them. */
class SaferWording {
  /** @type {Fix | null} the last one applied */
  applied = null;
  /** @type {Fix | null} one that the editor would not take */
  failed = null;
  isEditing = false;
  offerCount = 0; // Tells the panel that the fixes are new.
  /** @type {WeakMap<Part, {verdict: Verdict | null, fixes: Fix[]}>} */
  #offers = new WeakMap();
  #timer = 0;
  #checker;
  #onChange;

  /**
   * @param {Checker} checker
   * @param {() => void} onChange
   */
  constructor(checker, onChange) {
    this.#checker = checker;
    this.#onChange = onChange;
  }

  /**
   * Those of an earlier text stay until the next arrive, so that the panel does not jump.
   * @param {Part} part
   */
  fixesFor(part) {
    return part.findings.length > 0 ? (this.#offers.get(part)?.fixes ?? []) : [];
  }

  /** @param {Part[]} parts */
  fetchSoon(parts) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      for (const part of parts) await this.#fetch(part);
    }, TYPING_PAUSE_MS);
  }

  /** @param {Part} part */
  async #fetch(part) {
    const { text, verdict, field, findings, isChecked } = part;
    const offer = this.#offers.get(part);
    if (findings.length === 0) this.#offers.delete(part);
    if (!field || !isChecked || findings.length === 0 || offer?.verdict === verdict) return;
    this.#offers.set(part, { verdict, fixes: offer?.fixes ?? [] });
    const reply = await askBackground("suggest", { text, dismissed: this.#checker.dismissed });
    if (part.verdict !== verdict) return;
    const offered = reply.ok ? [reply.value.whole ?? [], reply.value.fixes].flat() : [];
    const fixes = offered.map(({ text: after, edits, highlight }) => {
      const [span] = toUtf16(text, highlight ? [highlight] : []);
      const target = span
        ? { phrase: text.slice(span.start, span.end), aspect: span.aspect }
        : null;
      return { part, before: text, after, edits: toUtf16(text, edits), target };
    });
    this.#offers.set(part, { verdict, fixes });
    this.offerCount++;
    this.#onChange();
  }

  /** @param {Fix} fix */
  async apply(fix) {
    if (await this.#edit(fix)) this.applied = fix;
  }

  /** @param {Fix} fix */
  async undo(fix) {
    await this.#edit(invertFix(fix));
  }

  /** @param {Fix} fix */
  async #edit(fix) {
    if (this.isEditing) return false;
    this.isEditing = true;
    this.applied = this.failed = null;
    try {
      if (!(await applyFix(fix))) this.failed = fix;
    } finally {
      this.isEditing = false;
      this.#onChange();
    }
    return !this.failed;
  }
}
