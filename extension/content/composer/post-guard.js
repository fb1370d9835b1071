const LONGEST_HOLD_MS = 1000;

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Stands between one composer and its Post button, for serious drafts and pending verdicts. */
class PostGuard {
  #isHolding = false;
  #approved = "";
  /** @type {ReturnType<typeof askBeforePosting> | null} */
  #question = null;
  #composer;
  #layer;
  #onPost;

  /**
   * @param {Composer} composer
   * @param {HTMLElement} layer
   * @param {() => void} onPost
   */
  constructor(composer, layer, onPost) {
    this.#composer = composer;
    this.#layer = layer;
    this.#onPost = onPost;
  }

  get isAsking() {
    return this.#question !== null;
  }

  cancelQuestion() {
    this.#question?.cancel();
  }

  /** The same words in a later draft are asked about again. */
  reset() {
    this.#approved = "";
  }

  /**
   * Hears every real click and key before the site does.
   * @param {MouseEvent | KeyboardEvent} event
   */
  intercept(event) {
    if (this.isAsking) {
      if (event instanceof KeyboardEvent) this.#keepFromSite(event);
      return;
    }
    if (!this.#isAttempt(event)) return;
    const composer = this.#composer;
    composer.refresh();
    if (!this.#enabledButton()) return;
    if (this.#isHolding || composer.safer.isEditing) {
      swallow(event);
    } else if (composer.checker.isCurrent && !this.#needsAsking()) {
      this.#onPost();
    } else {
      swallow(event);
      this.#isHolding = true;
      this.#hold().finally(() => {
        this.#isHolding = false;
      });
    }
  }

  /** @param {MouseEvent | KeyboardEvent} event */
  #isAttempt(event) {
    const { container, button } = this.#composer.elements;
    const target = /** @type {Node} */ (event.target);
    const isOnButton = Boolean(button?.contains(target));
    if (!(event instanceof KeyboardEvent)) return isOnButton;
    if (event.type !== "keydown" || event.isComposing) return false;
    if (isOnButton) return event.key === "Enter" || event.key === " ";
    return event.key === "Enter" && (event.ctrlKey || event.metaKey) && container.contains(target);
  }

  /**
   * Keys meant for the question must not reach the site, where they would post or close the draft.
   * @param {KeyboardEvent} event
   */
  #keepFromSite(event) {
    event.stopImmediatePropagation();
    const isPostKeyAgain =
      event.key === "Enter" && (event.repeat || event.ctrlKey || event.metaKey);
    if (isPostKeyAgain || event.key === "Escape") event.preventDefault();
    // On release, because some sites close their own dialog when Escape comes up.
    if (event.key === "Escape" && event.type === "keyup") this.cancelQuestion();
  }

  #enabledButton() {
    const { button } = this.#composer.elements;
    return button?.isConnected && !button.matches(':disabled, [aria-disabled="true"]')
      ? button
      : null;
  }

  #wording() {
    return JSON.stringify(this.#composer.parts.map((part) => part.text));
  }

  #needsAsking() {
    return (
      this.#composer.parts.some((part) => part.needsAsking) && this.#wording() !== this.#approved
    );
  }

  async #hold() {
    const composer = this.#composer;
    const held = this.#wording();
    const isUnchanged = () => {
      composer.refresh();
      return this.#wording() === held && this.#enabledButton() && !composer.signal.aborted;
    };
    await Promise.race([composer.checker.check(), delay(LONGEST_HOLD_MS)]);
    if (!isUnchanged()) return;
    if (this.#needsAsking()) {
      const returnToDraft = composer.rememberCaret();
      if (!(await this.#ask())) return returnToDraft();
      this.#approved = held;
      if (!isUnchanged()) return;
    }
    this.#onPost();
    this.#enabledButton()?.click();
  }

  async #ask() {
    const { parts, checker } = this.#composer;
    const topics = listTopics(parts, checker.wording);
    this.#question = askBeforePosting(this.#layer, topics, listHistoryNotes(parts));
    const answer = await this.#question.answer;
    this.#question = null;
    this.#composer.repaint();
    return answer;
  }
}
