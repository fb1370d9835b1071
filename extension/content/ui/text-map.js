/** @typedef {{start: number, end: number}} Span */

/**
 * The backend counts code points and JavaScript counts UTF-16 units: an emoji is 1 there, 2 here.
 * @template {Span} T
 * @param {string} text
 * @param {T[]} spans
 * @returns {T[]}
 */
function toUtf16(text, spans) {
  const astral = Array.from(
    text.matchAll(/[\ud800-\udbff][\udc00-\udfff]/g),
    (match, earlier) => match.index - earlier,
  );
  /** @param {number} offset */
  const convert = (offset) => offset + countBefore(astral, (position) => position < offset);
  return spans.map((span) => ({ ...span, start: convert(span.start), end: convert(span.end) }));
}

/**
 * Binary search: how many items at the start of a sorted list pass the test.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => boolean} isBefore
 */
function countBefore(items, isBefore) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isBefore(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The text that an element shows, with the way from its UTF-16 offsets back into the DOM. */
class TextMap {
  text = "";
  /** @type {(Span & {node: Node})[]} */
  #pieces = [];

  /**
   * @param {Element} root
   * @param {string} [lineSelector] an editor's blocks, each of which is one line
   */
  constructor(root, lineSelector) {
    const lines = lineSelector ? selectAll(root, lineSelector) : [];
    for (const [index, line] of (lines.length > 0 ? lines : [root]).entries()) {
      if (index > 0) this.text += "\n";
      const first = this.#pieces.length;
      this.#read(line);
      // A block's last <br> breaks no line: it only gives the caret somewhere to stand.
      const last = this.#pieces.at(-1);
      if (this.#pieces.length > first && last?.node.nodeName === "BR") {
        this.text = this.text.slice(0, -1);
        last.end = last.start;
      }
    }
  }

  /** @param {Node} parent */
  #read(parent) {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      const name = node.nodeName;
      if (name === "#text") this.#add(node, node.nodeValue ?? "");
      else if (name === "BR") this.#add(node, "\n");
      else if (name === "IMG") this.#add(node, /** @type {HTMLImageElement} */ (node).alt);
      else this.#read(node);
    }
  }

  /**
   * @param {Node} node
   * @param {string} text
   */
  #add(node, text) {
    if (!text) return;
    const start = this.text.length;
    this.#pieces.push({ node, start, end: start + text.length });
    this.text += text;
  }

  /**
   * Follows a change within one text node, which is far cheaper than reading everything again.
   * @param {Node} node
   * @returns {boolean} false if the map has to be made anew
   */
  update(node) {
    const index = this.#pieces.findLastIndex((piece) => piece.node === node);
    const text = node.nodeValue;
    if (index < 0 || !text) return false;
    const { start, end } = this.#pieces[index];
    const shift = text.length - (end - start);
    this.text = this.text.slice(0, start) + text + this.text.slice(end);
    this.#pieces[index].end += shift;
    for (const later of this.#pieces.slice(index + 1)) {
      later.start += shift;
      later.end += shift;
    }
    return true;
  }

  /**
   * @param {Span & {node: Node}} piece
   * @param {number} offset
   * @returns {[Node, number]}
   */
  #point({ node, start }, offset) {
    if (node.nodeType === Node.TEXT_NODE) return [node, offset - start];
    const parent = /** @type {Node} */ (node.parentNode);
    const index = Array.from(parent.childNodes).indexOf(/** @type {ChildNode} */ (node));
    return [parent, offset > start ? index + 1 : index];
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  range(start, end) {
    const pieces = this.#pieces;
    const range = document.createRange();
    const last = pieces[countBefore(pieces, (piece) => piece.end < end)];
    if (!last) return range;
    const first = start < end ? pieces[countBefore(pieces, (piece) => piece.end <= start)] : last;
    range.setStart(...this.#point(first, Math.max(start, first.start)));
    range.setEnd(...this.#point(last, Math.max(end, last.start)));
    return range;
  }

  /**
   * One rectangle for each run of text. A single range would add those of whole elements.
   * @param {number} start
   * @param {number} end
   */
  rects(start, end) {
    const from = countBefore(this.#pieces, (piece) => piece.end <= start);
    const to = countBefore(this.#pieces, (piece) => piece.start < end);
    return this.#pieces
      .slice(from, to)
      .map((piece) => this.range(Math.max(start, piece.start), Math.min(end, piece.end)))
      .flatMap((range) => Array.from(range.getClientRects()))
      .filter((rect) => rect.width > 0);
  }

  /**
   * @param {Node | null} node
   * @param {number} offset
   * @returns {number | undefined} undefined unless the point is within a text node of the map
   */
  offsetOf(node, offset) {
    const piece = this.#pieces.find((candidate) => candidate.node === node);
    return piece && piece.start + offset;
  }
}
