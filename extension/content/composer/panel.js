/** The box beside a composer. It never takes the focus. */
class Panel {
  isCollapsed = false;
  /** A button that is redrawn or moved between press and release gets no click. */
  isPressed = false;
  #card = element("section", {
    class: "card panel",
    "aria-label": "Overshare",
    hidden: true,
    onmousedown: (event) => event.preventDefault(), // A click leaves the caret where it is.
    onpointerdown: (event) => event.button === 0 && this.#holdStill(event),
    onkeydown: (event) => event.key === " " && this.#holdStill(event),
  });
  #announcer = element("div", { class: "announcer", role: "status" });
  #announced = "";
  #drawn = "";
  #composer;

  /**
   * @param {HTMLElement} layer
   * @param {Composer} composer
   */
  constructor(layer, composer) {
    this.#composer = composer;
    layer.append(this.#card, this.#announcer);
  }

  get isEmpty() {
    return !this.#card.firstChild;
  }

  /** @param {Event} press */
  #holdStill({ target }) {
    if (this.isPressed || !(target instanceof Element && target.closest("button"))) return;
    this.isPressed = true;
    const released = new AbortController();
    const release = () => {
      released.abort();
      this.isPressed = false;
      this.#composer.repaint(); // In the next frame, so after the click.
    };
    const signal = AbortSignal.any([released.signal, this.#composer.signal]);
    for (const type of ["pointerup", "pointercancel", "keyup", "contextmenu"]) {
      addEventListener(type, release, { capture: true, signal });
    }
    addEventListener("blur", release, { signal });
  }

  /** @param {boolean} isBusy */
  setBusy(isBusy) {
    const value = String(isBusy && !this.isEmpty);
    if (this.#card.ariaBusy !== value) this.#card.ariaBusy = value;
  }

  /** @param {string | null} position CSS declarations, or null to hide it */
  place(position) {
    this.#card.toggleAttribute("hidden", position === null);
    if (position) setStyle(this.#card, position);
  }

  /** @param {PanelContent | null} content */
  show(content) {
    const key = `${this.isCollapsed} ${content?.key}`;
    if (key === this.#drawn) return;
    this.#drawn = key;
    const sections = content?.sections() ?? [];
    const header = sections.length > 0 ? [this.#header(content?.title)] : [];
    this.#replace(this.isCollapsed ? header : [...header, ...sections]);
    this.#announce(content?.announcement ?? "");
  }

  /**
   * Someone who reached the panel by keyboard stays on the same button, or returns to the editor.
   * @param {HTMLElement[]} children
   */
  #replace(children) {
    const focused = this.#card.querySelector(":focus");
    this.#card.replaceChildren(...children);
    if (!focused) return;
    const buttons = selectAll(this.#card, "button:enabled");
    const same = buttons.find((button) => button.ariaLabel === focused.ariaLabel);
    if (same) same.focus();
    else this.#composer.rememberCaret()();
  }

  /** @param {string} message */
  #announce(message) {
    if (message === this.#announced) return;
    this.#announced = message;
    this.#announcer.replaceChildren(element("p", {}, message && `Overshare: ${message}`));
  }

  /** @param {string} [title] */
  #header(title) {
    const attributes = {
      class: "link",
      "aria-label": "Show or hide details",
      "aria-expanded": String(!this.isCollapsed),
      onclick: () => {
        this.isCollapsed = !this.isCollapsed;
        this.#composer.repaint();
      },
    };
    return element(
      "header",
      { class: "row" },
      element("h2", {}, element("span", { class: "brand" }, "Overshare "), title),
      element("button", attributes, this.isCollapsed ? "Show" : "Hide"),
    );
  }
}
