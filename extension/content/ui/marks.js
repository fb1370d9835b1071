/** @typedef {{rect: DOMRect, risk: number}} Mark */

const WARNING_RISK = 2;

/**
 * @param {string} text
 * @param {Verdict} verdict
 * @returns {Finding[]} those that warn, with UTF-16 offsets into `text`
 */
function findingsToMark(text, { highlights }) {
  const warnings = highlights.filter(({ risk }) => risk >= WARNING_RISK);
  return toUtf16(text, warnings);
}

/**
 * Replaces the highlight boxes in `container`, which holds nothing else.
 * @param {HTMLElement} container
 * @param {Mark[]} marks in viewport coordinates
 */
function drawMarks(container, marks) {
  const boxes = /** @type {HTMLCollectionOf<HTMLElement>} */ (container.children);
  while (boxes.length > marks.length) boxes[marks.length].remove();
  for (const [index, { rect, risk }] of marks.entries()) {
    const box = boxes[index] ?? container.appendChild(element("div"));
    const { x, y, width, height } = rect;
    box.className = `mark risk-${risk}`;
    setStyle(box, `left: ${x}px; top: ${y}px; width: ${width}px; height: ${height + 2}px`);
  }
}
