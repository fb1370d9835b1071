/** @typedef {{rect: DOMRect, risk: number}} Mark */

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
    box.className = `mark risk-${risk}`;
    box.style.cssText = `left: ${rect.x}px; top: ${rect.y}px;
      width: ${rect.width}px; height: ${rect.height + 2}px`;
  }
}
