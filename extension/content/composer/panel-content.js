/** What the panel says about a composer at one moment. */
class PanelContent {
  /** @type {Topic[] | undefined} */
  #topics;
  #composer;

  /** @param {Composer} composer */
  constructor(composer) {
    const { parts, checker, safer } = composer;
    this.#composer = composer;
    this.notes = listHistoryNotes(parts);
    this.gaps = listGaps(parts, checker);
    this.offers = parts.flatMap((part) => safer.offerFor(part) ?? []);
    this.fixes = this.offers.flatMap((offer) => offer.fixes);
    this.outcome = safer.outcome;
  }

  get topics() {
    this.#topics ??= listTopics(this.#composer.parts, this.#composer.checker.wording);
    return this.#topics;
  }

  /** Equal keys draw the same, so most keystrokes leave the panel alone. */
  get key() {
    const { parts, safer, choices, hasPictures } = this.#composer;
    return JSON.stringify([
      parts.map((part) => part.revision),
      this.fixes.map((fix) => fix.before === fix.part.text),
      [this.gaps, hasPictures, choices.notice],
      [safer.offerCount, this.offers.length, this.outcome?.isTaken, this.outcome?.isUndo],
    ]);
  }

  get title() {
    const count = this.topics.length;
    if (count > 0) return count === 1 ? "1 thing revealed" : `${count} things revealed`;
    return this.gaps.length > 0 ? "Not checked" : "";
  }

  /** For screen readers. It holds none of the draft's words, so typing does not repeat it. */
  get announcement() {
    const labels = this.topics.map((topic) => topic.label).join(", ");
    const gaps = this.gaps.map((gap) => `Not checked. ${gap}`);
    return [labels && `This reveals: ${labels}.`, ...this.notes, ...gaps].filter(Boolean).join(" ");
  }

  sections() {
    const pictures = "Pictures and videos are not checked.";
    return [
      this.#notice(),
      ...this.gaps.map((gap) => element("p", {}, gap)),
      ...this.notes.map(historyCard),
      ...this.fixes.filter((fix) => !fix.target).map((fix) => this.#wholeFix(fix)),
      ...this.topics.map((topic) => topicCard(topic, (entry) => this.#controlsFor(entry))),
      this.#offerFailure(),
      this.#composer.hasPictures ? element("p", { class: "muted" }, pictures) : null,
      this.announcement ? this.#footer() : null,
    ].filter((section) => section !== null);
  }

  #notice() {
    const { outcome } = this;
    const { safer, choices } = this.#composer;
    if (outcome && !outcome.isTaken) {
      const message = "The editor did not take the change. Check your draft before you post.";
      const copy = () => navigator.clipboard.writeText(outcome.fix.after);
      return noticeCard(message, "Copy new text", copy);
    }
    if (outcome && !outcome.isUndo) {
      return noticeCard("Wording changed.", "Undo", () => safer.undo(outcome.fix));
    }
    return choices.notice && noticeCard(choices.notice.message, "Undo", choices.notice.undo);
  }

  /** Quiet, and not announced: the warning itself still stands. */
  #offerFailure() {
    const failure = this.offers.find((offer) => offer.failure)?.failure;
    if (!failure) return null;
    const retry = () => this.#composer.checker.recheck();
    const card = noticeCard(`Safer wording is unavailable. ${failure}`, "Try again", retry);
    card.classList.add("muted");
    return card;
  }

  /** @param {Fix} fix */
  #wholeFix(fix) {
    const title = fix.part.place ? `Safer wording for ${fix.part.place}` : "Safer wording";
    const row = fixRow(fix, () => this.#composer.safer.apply(fix));
    return element("div", { class: "whole" }, element("h3", {}, title), row);
  }

  /** @param {Topic["phrases"][number]} entry */
  #controlsFor({ phrase, aspect, watched, part }) {
    const { checker, choices, safer } = this.#composer;
    const fixes = this.fixes.filter((fix) => fix.part === part);
    const fix = fixes.find(({ target }) => target?.phrase === phrase && target.aspect === aspect);
    const repeatsWhole = fixes.some((other) => !other.target && other.after === fix?.after);
    const subject = shorten(phrase);
    const markPublic = () => choices.markPublic(phrase, aspect);
    return [
      fix && !repeatsWhole && fixRow(fix, () => safer.apply(fix)),
      element(
        "div",
        { class: "row" },
        linkButton("Dismiss", () => checker.dismiss(phrase), subject),
        !watched && linkButton("This is public about me", markPublic, subject),
      ),
    ];
  }

  #footer() {
    const { checker, choices } = this.#composer;
    return element(
      "footer",
      { class: "row" },
      linkButton("Pause for an hour", () => choices.pause("hour")),
      linkButton("Pause on this site", () => choices.pause("site")),
      !checker.failure && linkButton("Settings", () => choices.openSettings()),
    );
  }
}
