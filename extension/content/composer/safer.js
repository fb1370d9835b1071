/**
 * @typedef {object} Offer
 * @property {Verdict | null} verdict the one that it answers
 * @property {Fix[]} fixes
 * @property {string | null} failure why there are none
 */

const TYPING_PAUSE_MS = 400;

/** Fetches safer wordings once the user stops typing, and applies and undoes them. */
class SaferWording {
  offerCount = 0; // Tells the panel that the offers are new.
  /** @type {WeakMap<Part, Offer>} */
  #offers = new WeakMap();
  /** @type {{fix: Fix, isTaken: boolean, isUndo: boolean, text: string} | null} */
  #lastEdit = null;
  #editing = Promise.resolve();
  #editsLeft = 0;
  #timer = 0;
  #checker;
  #onChange;

  /**
   * @param {Checker} checker
   * @param {() => void} onChange
   */
  constructor(checker, onChange) {
    this.#checker = checker;
    this.#onChange = onChange;
  }

  get isEditing() {
    return this.#editsLeft > 0;
  }

  /** How the last edit went, for as long as the text is as it left it. */
  get outcome() {
    const edit = this.#lastEdit;
    return edit && edit.text === edit.fix.part.text ? edit : null;
  }

  /**
   * That of an earlier text stays until the next arrives, so that the panel does not jump.
   * @param {Part} part
   */
  offerFor(part) {
    return part.findings.length > 0 ? this.#offers.get(part) : undefined;
  }

  /** @param {Part} part */
  isOfferDue(part) {
    const { field, findings, verdict } = part;
    return field !== null && findings.length > 0 && this.#offers.get(part)?.verdict !== verdict;
  }

  /** @param {Part[]} parts */
  fetchSoon(parts) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      for (const part of parts) await this.#fetch(part);
    }, TYPING_PAUSE_MS);
  }

  /**
   * @param {Part} part
   * @returns {Promise<void>}
   */
  async #fetch(part) {
    const { text, verdict, findings, isChecked } = part;
    if (findings.length === 0) this.#offers.delete(part);
    if (!isChecked || !this.isOfferDue(part)) return;
    const reply = await askBackground("suggest", { text, dismissed: this.#checker.dismissed });
    if (part.text !== text || part.verdict !== verdict || !this.isOfferDue(part)) return;
    const found = reply.ok ? reply.value : { whole: null, fixes: [] };
    if (!found) {
      // It gave way to typing in another field or tab.
      await delay(TYPING_PAUSE_MS);
      return this.#fetch(part);
    }
    const offered = [found.whole ?? [], found.fixes].flat();
    const fixes = offered.map((suggestion) => toFix(suggestion, part));
    this.#offers.set(part, { verdict, fixes, failure: reply.ok ? null : reply.message });
    this.offerCount++;
    this.#onChange();
  }

  /** @param {Fix} fix */
  apply(fix) {
    this.#enqueue(fix, false);
  }

  /** @param {Fix} fix */
  undo(fix) {
    this.#enqueue(invertFix(fix), true);
  }

  /**
   * An edit shows before it has put the caret back, so the next press can come in the middle of it.
   * @param {Fix} fix
   * @param {boolean} isUndo
   */
  #enqueue(fix, isUndo) {
    const edit = () => this.#edit(fix, isUndo);
    this.#editsLeft++;
    this.#editing = this.#editing.then(edit, edit).finally(() => {
      this.#editsLeft--;
      this.#onChange();
    });
    this.#onChange();
  }

  /**
   * @param {Fix} fix
   * @param {boolean} isUndo
   */
  async #edit(fix, isUndo) {
    const { field } = fix.part;
    if (field?.read() !== fix.before) return; // As for the second half of a double click.
    this.#lastEdit = null;
    const isTaken = await applyFix(field, fix);
    this.#lastEdit = { fix, isUndo, isTaken, text: isTaken ? fix.after : field.read() };
  }
}
