// Everything we show on a site is drawn in a closed shadow root, which its scripts cannot enter.

const LAYER_TAG = "overshare-layer";
const PRIVATE_EVENTS = ["click", "keydown", "keyup", "keypress", "mousedown", "pointerdown"];

// After an update Firefox stops the old scripts without notice, and their layers stay behind.
for (const leftover of selectAll(document, LAYER_TAG)) leftover.remove();

/**
 * Sites have themes of their own, so this goes by the page's colour and not by the system's.
 * @param {HTMLElement} probe an element on which the browser converts any colour to Lab for us
 */
function isPageDark(probe) {
  for (const surface of selectAll(document, "html, body").reverse()) {
    probe.style.color = `lab(from ${getComputedStyle(surface).backgroundColor} l 0 0 / alpha)`;
    const channels = getComputedStyle(probe).color.match(/[\d.]+/g) ?? [];
    const [lightness, , , alpha = 1] = channels.map(Number);
    if (alpha > 0.5) return lightness < 50;
  }
  return false;
}

/**
 * @param {HTMLElement} layer
 * @param {HTMLElement} probe
 * @param {AbortSignal} signal
 */
function followTheme(layer, probe, signal) {
  const update = () => {
    layer.style.colorScheme = isPageDark(probe) ? "dark" : "light";
  };
  const observer = new MutationObserver(update);
  for (const surface of selectAll(document, "html, body")) {
    observer.observe(surface, { attributes: true });
  }
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", update, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
  update();
}

/**
 * Makes `layer` the last thing in `parent`, for the Tab key and for screen readers. As a popover
 * it is still drawn above the page, whatever clips or transforms the parent.
 * @param {HTMLElement} layer
 * @param {Element} parent
 */
function attachLayer(layer, parent) {
  const { host } = /** @type {ShadowRoot} */ (layer.getRootNode());
  if (host.parentNode !== parent) parent.append(host);
  if (host.isConnected && !layer.matches(":popover-open")) layer.showPopover();
}

/**
 * @param {AbortSignal} signal removes the layer
 * @param {string} [extraCss]
 * @param {Element} [parent]
 * @returns {HTMLElement} a container at the viewport's origin that lets the pointer through
 */
function createLayer(signal, extraCss = "", parent = document.documentElement) {
  const host = document.createElement(LAYER_TAG);
  const style = element("style");
  style.textContent = LAYER_CSS + extraCss;
  const layer = element("div", { class: "layer", popover: "manual", lang: "en" });
  host.attachShadow({ mode: "closed" }).append(style, layer);
  for (const type of PRIVATE_EVENTS) {
    layer.addEventListener(type, (event) => event.stopPropagation());
  }
  attachLayer(layer, parent);
  followTheme(layer, style, signal);
  signal.addEventListener("abort", () => host.remove());
  return layer;
}
