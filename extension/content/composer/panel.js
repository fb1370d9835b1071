/** Says what a draft reveals and offers the ways out. It never takes the focus. */
class Panel {
  #card = element("section", {
    class: "card panel",
    "aria-label": "Overshare",
    hidden: true,
    onmousedown: (event) => event.preventDefault(), // A click leaves the caret where it is.
  });
  #announcer = element("div", { class: "announcer", role: "status" });
  #announced = "";
  #drawn = "";
  #isCollapsed = false;
  /** @type {{message: string, undo?: () => unknown} | null} */
  #notice = null;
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

  /** @param {string | null} position CSS declarations, or null to hide it */
  place(position) {
    this.#card.hidden = position === null;
    if (position) this.#card.style.cssText = position;
  }

  /** Forgets what belonged to the draft that is now gone. */
  reset() {
    this.#notice = null;
    this.#isCollapsed = false;
  }

  update() {
    const { parts, checker, safer, hasPictures } = this.#composer;
    const isPaused = checker.failure?.problem === "paused";
    const view = {
      topics: isPaused ? [] : listTopics(parts, checker.wording),
      notes: isPaused ? [] : listHistoryNotes(parts),
      gaps: isPaused ? [] : listGaps(parts, checker),
      pictures: hasPictures && !isPaused,
      fixes: parts.flatMap((part) => safer.fixesFor(part)),
      undoable: safer.applied?.after === safer.applied?.part.text ? safer.applied : null,
      failed: safer.failed,
    };
    const key = JSON.stringify([
      view.topics.map(({ label, risk, phrases }) => [label, risk, phrases.map((p) => p.phrase)]),
      [view.notes, view.gaps, view.pictures, Boolean(view.undoable), Boolean(view.failed)],
      [view.fixes.map((fix) => fix.before === fix.part.text), safer.offerCount],
      [this.#isCollapsed, this.#notice],
    ]);
    if (key === this.#drawn) return;
    this.#drawn = key;

    const { topics, notes, gaps, pictures, fixes, undoable, failed } = view;
    const wholeFixes = fixes.filter((fix) => !fix.target);
    const sections = [
      this.#noticeCard(undoable, failed),
      ...gaps.map((gap) => element("p", { class: "gap" }, gap)),
      ...notes.map(historyCard),
      ...wholeFixes.map((fix) => this.#wholeCard(fix)),
      ...topics.map((topic) => topicCard(topic, (entry) => this.#controlsFor(entry, fixes))),
      pictures && element("p", { class: "pictures muted" }, "Pictures and videos are not checked."),
    ].filter((section) => section !== false && section !== null);
    const isAlert = topics.length + notes.length + gaps.length > 0;
    const title =
      topics.length + notes.length > 0 ? "This gives away" : gaps[0] ? "Not checked" : "";
    const body = this.#isCollapsed ? [] : [...sections, ...(isAlert ? [this.#footer()] : [])];
    this.#replace(sections.length > 0 ? [this.#header(title, topics.length), ...body] : []);

    const labels = topics.map((topic) => topic.label).join(", ");
    this.#announce([labels && `This gives away: ${labels}.`, ...notes, gaps[0] && "Not checked."]);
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
    (same ?? this.#composer).focus();
  }

  /** @param {string[]} sentences */
  #announce(sentences) {
    const message = sentences.filter(Boolean).join(" ");
    if (message === this.#announced) return;
    this.#announced = message;
    this.#announcer.replaceChildren(element("p", {}, message && `Overshare: ${message}`));
  }

  /**
   * @param {string} title
   * @param {number} count
   */
  #header(title, count) {
    const attributes = {
      class: "link",
      "aria-label": "Show or hide details",
      "aria-expanded": String(!this.#isCollapsed),
      onclick: () => {
        this.#isCollapsed = !this.#isCollapsed;
        this.#composer.repaint();
      },
    };
    const amount = count > 0 && this.#isCollapsed && (count > 1 ? ` ${count} things` : " 1 thing");
    return element(
      "header",
      { class: "row" },
      element("h2", {}, element("span", { class: "brand" }, "Overshare "), title, amount),
      element("button", attributes, this.#isCollapsed ? "Show" : "Hide"),
    );
  }

  #footer() {
    /** @param {"hour" | "site"} scope */
    const pause = (scope) => () => askBackground("pause", { scope, paused: true });
    const openSettings = async () =>
      this.#report(await askBackground("openPage", { page: "settings" }));
    return element(
      "footer",
      { class: "row" },
      linkButton("Pause for an hour", pause("hour")),
      linkButton("Pause on this site", pause("site")),
      !this.#composer.checker.failure && linkButton("Settings", openSettings),
    );
  }

  /** @param {Fix} fix */
  #wholeCard(fix) {
    const title = fix.part.place ? `Safer wording for ${fix.part.place}` : "Safer wording";
    return element("div", { class: "whole" }, element("h3", {}, title), this.#fixRow(fix));
  }

  /** @param {Fix} fix */
  #fixRow(fix) {
    return fixRow(fix, () => this.#composer.safer.apply(fix));
  }

  /**
   * @param {Topic["phrases"][number]} entry
   * @param {Fix[]} fixes
   */
  #controlsFor({ phrase, aspect, watched, part }, fixes) {
    const own = fixes.filter((fix) => fix.part === part);
    const fix = own.find(({ target }) => target?.phrase === phrase && target.aspect === aspect);
    const repeatsWhole = own.some((other) => !other.target && other.after === fix?.after);
    const subject = shorten(phrase);
    const choices = element(
      "div",
      { class: "row" },
      linkButton("Dismiss", () => this.#composer.checker.dismiss(phrase), subject),
      !watched &&
        linkButton("This is public about me", () => this.#markPublic(phrase, aspect), subject),
    );
    return [fix && !repeatsWhole && this.#fixRow(fix), choices];
  }

  /**
   * @param {string} phrase
   * @param {string} aspect
   */
  async #markPublic(phrase, aspect) {
    this.#report(await askBackground("markPublic", { phrase, aspect, isPublic: true }), {
      message: `“${shorten(phrase)}” now counts as public.`,
      undo: async () =>
        this.#report(await askBackground("markPublic", { phrase, aspect, isPublic: false })),
    });
  }

  /**
   * @param {Reply<unknown>} reply
   * @param {{message: string, undo: () => unknown} | null} [success]
   */
  #report(reply, success = null) {
    this.#notice = reply.ok ? success : { message: reply.message };
    this.#composer.repaint();
  }

  /**
   * @param {Fix | null} undoable
   * @param {Fix | null} failed
   */
  #noticeCard(undoable, failed) {
    /** @type {(message: string, label: string, action?: () => unknown) => HTMLElement} */
    const card = (message, label, action) =>
      element(
        "div",
        { class: "fix notice" },
        element("p", {}, message),
        action && linkButton(label, action),
      );
    if (failed) {
      const message =
        "The editor did not take the change. Check your draft, or paste the new text.";
      return card(message, "Copy new text", () => navigator.clipboard.writeText(failed.after));
    }
    if (undoable)
      return card("Wording changed.", "Undo", () => this.#composer.safer.undo(undoable));
    return this.#notice && card(this.#notice.message, "Undo", this.#notice.undo);
  }
}
