/**
 * Image descriptions are typed in a dialog that is gone by the time of posting, and the sites show
 * them nowhere else. So they are remembered here, in the tab's memory, until the post is sent.
 */
class Descriptions {
  /** @type {Set<string>} */
  texts = new Set();
  /** @type {WeakMap<EventTarget, string>} */
  #shown = new WeakMap();

  /**
   * A dialog may reuse its field for the next picture, which is no edit of the last description.
   * @param {HTMLTextAreaElement} field
   */
  noteShown(field) {
    this.#shown.set(field, field.value);
  }

  /** @param {HTMLTextAreaElement} field */
  noteEdit(field) {
    this.texts.delete(this.#shown.get(field) ?? "");
    this.texts.add(field.value);
    this.noteShown(field);
  }
}
