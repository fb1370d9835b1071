// Mastodon can be on any host, so the user grants each instance by name.

import { patternOf, REQUIRED_PATTERNS } from "../background/sites.js";
import { byId, say } from "./page.js";

const HOST_NAME = /^([a-z\d-]+\.)+[a-z][a-z\d-]*$/;

const field = /** @type {HTMLInputElement} */ (byId("instance"));
let listed = "";

/**
 * Takes an address or an account as people write them: a URL, a bare host, or @name@host.
 * @param {string} typed
 */
function hostNameIn(typed) {
  const address = typed.trim().replace(/^https?:\/\//i, "");
  const host = URL.parse(`https://${address}`)?.hostname ?? "";
  return HOST_NAME.test(host) && !REQUIRED_PATTERNS.includes(patternOf(host)) ? host : null;
}

/** @param {string[]} instances */
export function showInstances(instances) {
  // Rebuilding an unchanged list would swallow a click that is under way.
  if (String(instances) === listed) return;
  listed = String(instances);
  const template = /** @type {HTMLTemplateElement} */ (byId("instance-row"));
  const rows = instances.map((host) => {
    const row = /** @type {Element} */ (template.content.children[0].cloneNode(true));
    const [name, remove] = row.children;
    name.textContent = host;
    remove.ariaLabel = `Remove ${host}`;
    remove.addEventListener("click", () =>
      chrome.permissions.remove({ origins: [patternOf(host)] }),
    );
    return row;
  });
  byId("instances").replaceChildren(...rows);
}

/**
 * Opening the popup lends it the tab, which is enough to see whether it shows Mastodon.
 * @param {number} tabId
 * @param {string} site
 */
export async function suggestInstance(tabId, site) {
  const [answer] = await chrome.scripting
    .executeScript({ target: { tabId }, func: () => document.querySelector("#mastodon") !== null })
    .catch(() => []);
  if (!answer?.result) return;
  field.value = site;
  byId("mastodon").toggleAttribute("open", true);
}

byId("instance-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const host = hostNameIn(field.value);
  say("failure", host ? "" : "Enter a Mastodon instance’s address, such as mastodon.social.");
  if (host && (await chrome.permissions.request({ origins: [patternOf(host)] }))) field.value = "";
});
