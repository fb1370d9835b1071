// A change of wording, and how it is made in an editor.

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

/**
 * @param {Suggestion} suggestion the backend's, for the part's present text
 * @param {Part} part
 * @returns {Fix}
 */
function toFix({ text: after, edits, highlight }, part) {
  const [span] = toUtf16(part.text, highlight ? [highlight] : []);
  const target = span ? { phrase: part.words(span), aspect: span.aspect } : null;
  return { part, before: part.text, after, edits: toUtf16(part.text, edits), target };
}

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
 * @param {Field} field
 * @param {Fix} fix
 * @returns {Promise<boolean>} false if it stopped, because the editor did not follow
 */
async function applyFix(field, { before, edits }) {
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
