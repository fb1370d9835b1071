/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Hides the element when there is nothing to say.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  Object.assign(byId(id), { textContent: text, hidden: !text });
}

/**
 * Makes a request, and shows its failure if it has one.
 * @template {keyof Requests} Type
 * @param {Type} type
 * @param {Requests[Type][0]} [payload]
 */
export async function attempt(type, payload) {
  const reply = await askBackground(type, payload);
  say("failure", reply.ok ? "" : reply.message);
  return reply.ok;
}
