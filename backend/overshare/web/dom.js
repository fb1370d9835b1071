/**
 * Builds an element. Strings become text nodes, so a post can never become markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [attributes] `onclick` and the like take a listener; false and null are left out.
 * @param {...(Node | string | false | null | undefined)} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function")
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {string} message A sentence from the backend, which puts commands in backticks. */
export function withCode(message) {
  return message
    .split("`")
    .flatMap((part, index) => (index % 2 ? el("code", {}, part) : part || []));
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * The text with its highlights in `<mark>`. Where highlights overlap, the higher risk shows.
 * @param {string} text
 * @param {{start: number, end: number, risk: number}[]} highlights Offsets count code points.
 */
export function highlighted(text, highlights) {
  const characters = [...text];
  const edges = [
    ...new Set([0, characters.length, ...highlights.flatMap(({ start, end }) => [start, end])]),
  ];
  edges.sort((a, b) => a - b);
  return edges.slice(1).map((end, index) => {
    const start = edges[index] ?? 0;
    const words = characters.slice(start, end).join("");
    const risks = highlights
      .filter((span) => span.start <= start && end <= span.end)
      .map((span) => span.risk);
    return risks.length ? el("mark", { class: `risk-${Math.max(...risks)}` }, words) : words;
  });
}
