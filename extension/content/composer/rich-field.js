/**
 * A place where the user types. Offsets count UTF-16 units of the text last read.
 * @typedef {object} Field
 * @property {HTMLElement} element
 * @property {() => string} read
 * @property {() => TextMap} layout where the text is on the screen
 * @property {() => number | undefined} caret
 * @property {(start: number, end: number) => Promise<boolean>} select focuses it too
 * @property {(text: string) => void} replaceSelection
 */

const SELECTION_SETTLE_MS = 60;
const SELECTION_ATTEMPTS = 5;
const TEXT_CHANGES = {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["alt"],
};

/**
 * A Draft.js or TipTap editor. These keep their own model, and post that. Only a paste and a
 * Backspace change it reliably: `execCommand` can take words off the screen yet leave them in it.
 * @implements {Field}
 */
class RichField {
  #lineSelector;
  /** @type {TextMap | null} null once the editor has changed in a way that it cannot follow */
  #map = null;
  #observer = new MutationObserver((changes) => this.#follow(changes));

  /**
   * @param {HTMLElement} editor
   * @param {string} [lineSelector]
   */
  constructor(editor, lineSelector) {
    this.element = editor;
    this.#lineSelector = lineSelector;
  }

  /** @param {MutationRecord[]} changes */
  #follow(changes) {
    if (
      changes.every(({ type, target }) => type === "characterData" && this.#map?.update(target))
    ) {
      return;
    }
    this.#map = null;
    this.#observer.disconnect();
  }

  read() {
    return this.layout().text;
  }

  layout() {
    this.#follow(this.#observer.takeRecords());
    if (!this.#map) {
      this.#map = new TextMap(this.element, this.#lineSelector);
      this.#observer.observe(this.element, TEXT_CHANGES);
    }
    return this.#map;
  }

  caret() {
    const selection = getSelection();
    return this.layout().offsetOf(selection?.focusNode ?? null, selection?.focusOffset ?? 0);
  }

  /**
   * The editor learns of a selection later, and may first put its own back as it gains focus.
   * @param {number} start
   * @param {number} end
   */
  async select(start, end) {
    const selection = /** @type {Selection} */ (getSelection());
    const text = this.read();
    this.element.focus({ preventScroll: true });
    for (let attempt = 0; attempt < SELECTION_ATTEMPTS; attempt++) {
      const { startContainer, startOffset, endContainer, endOffset } = this.layout().range(
        start,
        end,
      );
      selection.setBaseAndExtent(startContainer, startOffset, endContainer, endOffset);
      await delay(SELECTION_SETTLE_MS);
      if (this.read() !== text) return false;
      if (this.#isSelected(selection, this.layout().range(start, end))) return true;
    }
    return false;
  }

  /**
   * Compared by text, as an editor may name the same position through another node.
   * @param {Selection} selection
   * @param {Range} wanted
   */
  #isSelected(selection, wanted) {
    if (selection.rangeCount === 0 || !this.element.contains(selection.anchorNode)) return false;
    const [actual, expected] = [selection.getRangeAt(0), wanted].map((range) => {
      const before = range.cloneRange();
      before.setStart(this.element, 0);
      return `${String(before).length}:${range}`;
    });
    return actual === expected;
  }

  /** @param {string} text */
  replaceSelection(text) {
    const options = { bubbles: true, cancelable: true };
    if (!text) {
      const backspace = { key: "Backspace", code: "Backspace", keyCode: 8, which: 8 };
      this.element.dispatchEvent(new KeyboardEvent("keydown", { ...options, ...backspace }));
      return;
    }
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    const paste = new ClipboardEvent("paste", { ...options, clipboardData });
    // Firefox shows the page an empty clipboard unless it is filled from the page's side.
    /** @type {any} */ (paste).wrappedJSObject?.clipboardData.setData("text/plain", text);
    this.element.dispatchEvent(paste);
  }
}
