const PANEL_WIDTH = 320;
const NARROWEST_PANEL = 250;
const PANEL_GAP = 24;
const SCREEN_MARGIN = 8;
const LOWEST_PANEL = 120;

/**
 * Beside the composer where there is room, else below or above: never over its buttons, nor, on a
 * wide screen, over the list of names that opens under a mention.
 * @param {DOMRect} composer
 * @returns {string} CSS declarations
 */
function placePanel({ left, right, top, bottom }) {
  const { clientWidth } = document.documentElement;
  const roomRight = clientWidth - right - PANEL_GAP - SCREEN_MARGIN;
  const roomLeft = left - PANEL_GAP - SCREEN_MARGIN;
  /** @type {(x: number, width: number, edge: string, y: number) => string} */
  const box = (x, width, edge, y) =>
    `left: ${x}px; width: ${width}px; ${edge}: ${y}px;
     max-height: ${innerHeight - y - SCREEN_MARGIN}px`;

  if (Math.max(roomRight, roomLeft) >= NARROWEST_PANEL) {
    const isRight = roomRight >= NARROWEST_PANEL;
    const width = Math.min(PANEL_WIDTH, isRight ? roomRight : roomLeft);
    const x = isRight ? right + PANEL_GAP : left - PANEL_GAP - width;
    return top < innerHeight / 2
      ? box(x, width, "top", Math.max(top, SCREEN_MARGIN))
      : box(x, width, "bottom", Math.max(innerHeight - bottom, SCREEN_MARGIN));
  }
  const x = Math.max(left, SCREEN_MARGIN);
  const width = Math.min(right, clientWidth - SCREEN_MARGIN) - x;
  if (innerHeight - bottom >= Math.max(top, LOWEST_PANEL)) {
    return box(x, width, "top", bottom + SCREEN_MARGIN);
  }
  if (top >= LOWEST_PANEL) return box(x, width, "bottom", innerHeight - top + SCREEN_MARGIN);
  // The composer fills the screen, with its buttons at the top or bottom edge.
  return `${box(x, width, "bottom", LOWEST_PANEL / 2)}; max-height: ${2 * LOWEST_PANEL}px`;
}
