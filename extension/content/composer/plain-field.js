const MIRRORED_STYLES = [
  ...["font-family", "font-size", "font-stretch", "font-style", "font-weight", "font-kerning"],
  ...["font-feature-settings", "font-variant-ligatures", "line-height", "letter-spacing"],
  ...["word-spacing", "word-break", "overflow-wrap", "tab-size", "direction", "unicode-bidi"],
  ...["text-align", "text-indent", "text-rendering", "text-transform", "white-space"],
  ...["padding-top", "padding-right", "padding-bottom", "padding-left"],
  ...["border-top-width", "border-right-width", "border-bottom-width", "border-left-width"],
];

/**
 * A <textarea> or <input>. Its words have no ranges, so they are measured in an invisible copy.
 * @implements {Field}
 */
class PlainField {
  #mirror = element("div", { class: "mirror" });
  #mirrors;

  /**
   * @param {HTMLTextAreaElement | HTMLInputElement} input
   * @param {HTMLElement} mirrors where the copy goes
   */
  constructor(input, mirrors) {
    this.element = input;
    this.#mirrors = mirrors;
  }

  read() {
    return this.element.value;
  }

  layout() {
    const [input, mirror] = [this.element, this.#mirror];
    const style = getComputedStyle(input);
    const { x, y, width, height } = input.getBoundingClientRect();
    const isOneLine = input.localName === "input";
    const borders = parseFloat(style.borderLeftWidth) + parseFloat(style.borderRightWidth);
    const scrollbar = isOneLine ? 0 : Math.round(input.offsetWidth - input.clientWidth - borders);
    const declarations = [
      ...MIRRORED_STYLES.map((name) => `${name}: ${style.getPropertyValue(name)}`),
      `left: ${x - input.scrollLeft}px; top: ${y - input.scrollTop}px`,
      `width: ${width - scrollbar}px`,
      isOneLine ? `height: ${height}px; white-space: pre; align-content: center` : "",
    ];
    setStyle(mirror, declarations.join(";"));
    this.#copyLines(input.value.split("\n"));
    if (!mirror.isConnected) this.#mirrors.append(mirror);
    return new TextMap(mirror, "div");
  }

  /**
   * Leaves unchanged lines alone, so that a keystroke lays out one line and not the whole draft.
   * @param {string[]} lines
   */
  #copyLines(lines) {
    const blocks = this.#mirror.children;
    while (blocks.length > lines.length) blocks[lines.length].remove();
    for (const [index, line] of lines.entries()) {
      const block = blocks[index] ?? this.#mirror.appendChild(element("div", {}, element("br")));
      if (block.textContent !== line) block.replaceChildren(line, element("br"));
    }
  }

  caret() {
    return this.element.selectionEnd ?? undefined;
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  async select(start, end) {
    this.element.focus({ preventScroll: true });
    this.element.setSelectionRange(start, end);
    return document.activeElement === this.element;
  }

  /** @param {string} text */
  replaceSelection(text) {
    // Unlike setting `value`, this tells the site and keeps the browser's own undo.
    document.execCommand(text ? "insertText" : "delete", false, text);
  }
}
