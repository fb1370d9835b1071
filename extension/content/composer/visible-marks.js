/**
 * Only findings near the viewport are measured: a long draft can have hundreds.
 * @param {Part} part
 * @returns {Mark[]}
 */
function visibleMarks({ field, findings }) {
  if (!field || findings.length === 0) return [];
  const map = field.layout();
  /** @param {Span} span */
  const topOf = ({ start }) => map.range(start, start + 1).getBoundingClientRect().top;
  const from = countBefore(findings, (finding) => topOf(finding) < -100);
  const to = countBefore(findings, (finding) => topOf(finding) < innerHeight);
  return withoutOverlaps(findings.slice(from, to))
    .flatMap(({ start, end, risk }) => map.rects(start, end).map((rect) => ({ rect, risk })))
    .filter(({ rect }) => isUncovered(rect, field.element));
}

/**
 * Words that reveal two things get one mark, in the colour of the more serious.
 * @param {Finding[]} findings
 */
function withoutOverlaps(findings) {
  /** @type {Finding[]} */
  const merged = [];
  for (const finding of findings) {
    const last = merged.at(-1);
    if (last && finding.start < last.end) {
      last.end = Math.max(last.end, finding.end);
      last.risk = Math.max(last.risk, finding.risk);
    } else {
      merged.push({ ...finding });
    }
  }
  return merged;
}
