/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Builds an element for one of our layers. An attribute named `on…` takes a listener, which
 * hears only what the user really did.
 *
 * Strings do not become text nodes, because a page's `window.find()` searches those even in a
 * closed shadow root. They are drawn as generated content, which screen readers still read.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | boolean | ((event: any) => unknown)>} [attributes]
 * @param {Child[]} children
 */
function element(tag, attributes = {}, ...children) {
  const created = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      created.addEventListener(name.slice(2), (event) => event.isTrusted && value(event));
    } else if (value !== false) {
      created.setAttribute(name, value === true ? "" : value);
    }
  }
  for (const child of children) {
    if (!child) continue;
    created.append(typeof child === "string" ? element("span", { "data-text": child }) : child);
  }
  return created;
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
function selectAll(root, selector) {
  return Array.from(/** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll(selector)));
}

/** @param {number} milliseconds */
function delay(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Whether the middle of a rectangle shows `owner`: not scrolled away, nor under a menu or dialog.
 * @param {DOMRect} rect
 * @param {Element} owner
 */
function isUncovered(rect, owner) {
  const [top, bottom] = [Math.max(rect.top, 0), Math.min(rect.bottom, innerHeight)];
  if (top >= bottom) return false;
  return owner.contains(document.elementFromPoint(rect.x + rect.width / 2, (top + bottom) / 2));
}

/** @type {WeakMap<HTMLElement, string>} */
const appliedStyles = new WeakMap();

/**
 * Writing a style makes the browser redo the page's layout even when nothing has changed.
 * @param {HTMLElement} target
 * @param {string} declarations
 */
function setStyle(target, declarations) {
  if (appliedStyles.get(target) === declarations) return;
  appliedStyles.set(target, declarations);
  target.style.cssText = declarations;
}
