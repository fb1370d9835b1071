/**
 * Everything that we assume about a site's markup. Editors are allow-listed, so that messages and
 * search are never read.
 * @typedef {object} Site
 * @property {string} editor a post's text; a thread has several
 * @property {string} [line] the blocks of a rich editor
 * @property {string} postButton
 * @property {Record<string, string>} extras other fields that get posted, by what to call them
 * @property {string} pictures present while a picture or video is attached
 * @property {string} description the field of the image description dialog
 * @property {string} [directMessage] present while the composer writes a direct message
 * @property {() => boolean} expectsComposer whether this page should have one
 *
 * @typedef {object} ComposerElements
 * @property {HTMLElement} container the smallest element around the editors and the button
 * @property {HTMLElement[]} editors
 * @property {HTMLElement | null} button
 * @property {boolean} isDescription
 */

const DIALOG = '[role="dialog"]';

/**
 * The nearest in the tree. A dialog's button never belongs to an editor behind the dialog.
 * @param {HTMLElement} editor
 * @param {HTMLElement[]} buttons
 */
function findPostButton(editor, buttons) {
  const dialog = editor.closest(DIALOG);
  const candidates = buttons.filter((button) => button.closest(DIALOG) === dialog);
  for (let parent = editor.parentElement; parent; parent = parent.parentElement) {
    const button = candidates.find((candidate) => parent.contains(candidate));
    if (button) return button;
  }
  return null;
}

/** @param {HTMLElement[]} elements */
function commonAncestor(elements) {
  let ancestor = /** @type {HTMLElement} */ (elements[0].parentElement);
  while (ancestor.parentElement && !elements.every((each) => ancestor.contains(each))) {
    ancestor = ancestor.parentElement;
  }
  return ancestor;
}

/**
 * @param {Site} site
 * @returns {ComposerElements[]}
 */
function findComposers(site) {
  // One pass over the page, as this runs whenever the page changes.
  const found = selectAll(document, `${site.editor}, ${site.postButton}, ${site.description}`);
  /** @param {string} selector */
  const matching = (selector) => found.filter((each) => each.matches(selector));
  const buttons = matching(site.postButton);
  const groups = Map.groupBy(matching(site.editor), (one) => findPostButton(one, buttons) ?? one);
  const posts = Array.from(groups, ([anchor, editors]) => ({
    container: commonAncestor([...editors, anchor]),
    editors,
    button: buttons.includes(anchor) ? anchor : null,
    isDescription: false,
  }));
  const descriptions = matching(site.description).map((field) => ({
    container: /** @type {HTMLElement} */ (field.closest(DIALOG) ?? field.parentElement),
    editors: [field],
    button: null,
    isDescription: true,
  }));
  return [...posts, ...descriptions];
}
