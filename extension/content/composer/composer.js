/** One open composer: its texts, their verdicts, and what we draw around it. */
class Composer {
  /** @type {Part[]} */
  parts = [];
  hasPictures = false;
  /** @type {Map<HTMLElement | string, Part>} by field, or by text for closed descriptions */
  #partsBySource = new Map();
  #closer = new AbortController();
  #marks = new VisibleMarks();
  #mirrors = element("div");
  #resizes = new ResizeObserver(() => this.repaint());
  #frame = 0;
  #site;
  #descriptions;
  #layer;
  #panel;

  /**
   * @param {Site} site
   * @param {ComposerElements} elements
   * @param {Descriptions} descriptions
   * @param {AbortSignal} lifetime
   */
  constructor(site, elements, descriptions, lifetime) {
    this.#site = site;
    this.#descriptions = descriptions;
    this.elements = elements;
    this.signal = AbortSignal.any([lifetime, this.#closer.signal]);
    this.#layer = createLayer(this.signal, COMPOSER_CSS, elements.container);
    this.#layer.append(this.#marks.element, this.#mirrors);
    this.checker = new Checker(
      () => this.parts,
      (looksDifferent) => this.#onVerdict(looksDifferent),
      this.signal,
    );
    this.safer = new SaferWording(this.checker, () => this.repaint());
    this.choices = new Choices(() => this.repaint());
    this.guard = new PostGuard(this, this.#layer, () => descriptions.texts.clear());
    this.#panel = new Panel(this.#layer, this);
    this.#resizes.observe(document.documentElement);
    this.signal.addEventListener("abort", () => this.#resizes.disconnect());
  }

  close() {
    this.#closer.abort();
  }

  /** Reads the page, and has whatever changed checked. */
  refresh() {
    if (this.signal.aborted) return;
    this.#survey();
    let hasChanged = false;
    for (const [source, part] of this.#partsBySource) {
      if (part.setText(part.field ? part.field.read() : String(source))) hasChanged = true;
    }
    if (!hasChanged) return;
    if (!this.safer.isEditing && this.parts.every((part) => part.isBlank)) this.#forgetDraft();
    this.checker.check();
  }

  #survey() {
    const { container, isDescription } = this.elements;
    const { pictures, directMessage } = this.#site;
    if (!this.#layer.isConnected) this.guard.cancelQuestion(); // The site redrew the composer.
    if (!this.guard.isAsking) attachLayer(this.#layer, container);
    const isPrivate = directMessage && container.querySelector(directMessage);
    this.hasPictures = !isPrivate && !isDescription && container.querySelector(pictures) !== null;
    this.#partsBySource = new Map(isPrivate ? [] : this.#findParts());
    this.parts = Array.from(this.#partsBySource.values());
  }

  /** @returns {[HTMLElement | string, Part][]} */
  #findParts() {
    const { container, editors } = this.elements;
    /** @type {(source: HTMLElement | string, place: string) => [HTMLElement | string, Part]} */
    const entry = (source, place) => {
      const known = this.#partsBySource.get(source);
      return [source, known ?? new Part(this.#createField(source), place)];
    };
    const extras = Object.entries(this.#site.extras).flatMap(([place, selector]) =>
      selectAll(container, selector).map((field) => entry(field, place)),
    );
    const descriptions = this.hasPictures ? Array.from(this.#descriptions.texts) : [];
    return [
      ...editors.map((editor) => entry(editor, "")),
      ...extras,
      ...descriptions.map((text) => entry(text, "an image description")),
    ];
  }

  /** @param {HTMLElement | string} source */
  #createField(source) {
    if (typeof source === "string") return null;
    this.#resizes.observe(source);
    const isPlain = source instanceof HTMLTextAreaElement || source instanceof HTMLInputElement;
    return isPlain ? new PlainField(source, this.#mirrors) : new RichField(source, this.#site.line);
  }

  #forgetDraft() {
    this.checker.dismissed = [];
    this.guard.reset();
    this.choices.notice = null;
    this.#panel.isCollapsed = false;
    this.#mirrors.replaceChildren();
  }

  /** @param {boolean} looksDifferent */
  #onVerdict(looksDifferent) {
    this.safer.fetchSoon(this.parts);
    if (looksDifferent) this.repaint();
    else if (!this.#frame) this.#panel.setBusy(this.#isBusy);
  }

  /** Whether the panel is about to change by itself. */
  get #isBusy() {
    const { checker, safer, parts } = this;
    if (safer.isEditing) return true;
    return !checker.failure && parts.some((part) => !part.isChecked || safer.isOfferDue(part));
  }

  /**
   * Focusing an editor is not enough: Firefox then puts the caret at the start.
   * @returns {() => void} takes the user back to where they are typing now, or else to the draft
   */
  rememberCaret() {
    const editable = this.parts.filter((part) => part.field);
    const part =
      editable.find(({ field }) => field?.element === document.activeElement) ??
      editable.find(({ needsAsking }) => needsAsking) ??
      editable.at(0);
    const caret = part?.field?.caret() ?? part?.text.length ?? 0;
    return () => {
      part?.field?.select(caret, caret); // Not awaited: Post must work again at once.
    };
  }

  repaint() {
    this.#marks.forgetCover();
    this.#frame ||= requestAnimationFrame(() => {
      this.refresh();
      this.paint();
    });
  }

  /** @param {boolean} [hasPageChanged] in more than its text, so that the editor may be covered */
  paint(hasPageChanged = false) {
    if (hasPageChanged) this.#marks.forgetCover();
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    if (this.signal.aborted || this.guard.isAsking) return;
    const isPaused = this.checker.failure?.problem === "paused";
    const marks = this.#marks.measure(isPaused ? [] : this.parts);
    if (!this.#panel.isPressed) {
      this.#panel.show(isPaused ? null : new PanelContent(this));
      this.#panel.place(this.#panel.isEmpty ? null : this.#panelPosition(marks.length > 0));
      this.#panel.setBusy(this.#isBusy);
    }
    drawMarks(this.#marks.element, marks);
  }

  /** @param {boolean} hasMarks */
  #panelPosition(hasMarks) {
    const { container } = this.elements;
    const rect = container.getBoundingClientRect();
    const isInUse = hasMarks || container.contains(document.activeElement);
    return isInUse || isUncovered(rect, container) ? placePanel(rect) : null;
  }
}
