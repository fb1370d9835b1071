// Paired browsers and script tokens.

import { el } from "./dom.js";
import { api } from "./session.js";

/**
 * @typedef {{id: string, kind: "browser" | "token", name: string, version: string | null, created_at: number,
 *   last_seen: number | null, silent: boolean}} Client
 */

/** @returns {Promise<Client[]>} */
async function listClients() {
  return (await api("/clients")).clients;
}

/** @param {number} seconds */
function day(seconds) {
  return new Date(seconds * 1000).toLocaleDateString(undefined, { dateStyle: "medium" });
}

export async function silentBrowserNotices() {
  const silent = (await listClients()).filter((client) => client.silent);
  return silent.map(({ name, last_seen, created_at }) =>
    el(
      "p",
      { class: "notice warn silent-browser" },
      `${name} has not been in touch since ${day(last_seen ?? created_at)}, so posts there may go unchecked. `,
      el("a", { href: "/welcome" }, "Check that the extension is still loaded."),
    ),
  );
}

/**
 * Fills the element with who has access, each with a Revoke button.
 * @param {HTMLElement} element
 */
export async function mountClients(element) {
  const rows = (await listClients()).map(({ id, kind, name, created_at, last_seen }) => {
    const use = last_seen ? `last used ${day(last_seen)}` : "not used yet";
    const details = `${kind === "browser" ? "Browser, paired" : "Token, made"} ${day(created_at)}, ${use}`;
    async function revoke() {
      await api(`/clients/${id}`, { method: "DELETE" });
      dispatchEvent(new Event("overshare-revoked"));
      await mountClients(element);
    }
    return el(
      "div",
      { class: "client row" },
      el("div", {}, el("strong", {}, name), el("div", { class: "muted" }, details)),
      el(
        "button",
        { type: "button", class: "small danger", "aria-label": `Revoke ${name}`, onclick: revoke },
        "Revoke",
      ),
    );
  });
  element.replaceChildren(
    ...(rows.length ? rows : [el("p", { class: "muted" }, "No browser or script has access.")]),
  );
}
