// Where the content scripts run: the manifest's sites, and Mastodon instances that the user enables.

import { askTab, findTabs } from "./tabs.js";

/** @typedef {{matches: string[], js: string[], world?: "MAIN"}} ContentScript */

const manifest = /** @type {{content_scripts: ContentScript[]}} */ (
  /** @type {unknown} */ (chrome.runtime.getManifest())
);
const INSTANCE_SCRIPT_ID = "mastodon";
const SINGLE_HOST = /^https:\/\/([^*/]+)\/\*$/;

export const X_PATTERNS = manifest.content_scripts.find(({ world }) => world)?.matches ?? [];
export const REQUIRED_PATTERNS = manifest.content_scripts.flatMap(({ matches }) => matches);

// Firefox gives these as whole URLs, but takes only paths.
/** @param {string[]} files */
const toPaths = (files) => files.map((file) => file.replace(chrome.runtime.getURL(""), ""));

/** @param {string} site a host name */
export const patternOf = (site) => `https://${site}/*`;

/** @returns {Promise<string[]>} host names; the granted permissions are the only record of them */
export async function enabledInstances() {
  const { origins = [] } = await chrome.permissions.getAll();
  return origins
    .filter((origin) => !REQUIRED_PATTERNS.includes(origin))
    .flatMap((origin) => SINGLE_HOST.exec(origin)?.[1] ?? []);
}

/** @returns {Promise<ContentScript>} the composer's scripts, for each enabled instance */
async function instanceScript() {
  const matches = (await enabledInstances()).map(patternOf);
  return { matches, js: toPaths(manifest.content_scripts[0].js) };
}

/** @type {Promise<unknown>} */
let lastRegistration = Promise.resolve();

/** Makes the registered scripts follow the granted permissions. */
export function registerInstances() {
  const register = async () => {
    const { matches, js } = await instanceScript();
    await chrome.scripting.unregisterContentScripts();
    if (matches.length === 0) return;
    const script = { id: INSTANCE_SCRIPT_ID, matches, js };
    await chrome.scripting.registerContentScripts([{ ...script, runAt: "document_start" }]);
  };
  lastRegistration = lastRegistration.then(register, register);
  return lastRegistration;
}

/**
 * Protects pages that were already open, so that nobody has to reload one with a draft in it.
 * @param {{instancesOnly: boolean}} options
 */
export async function injectIntoOpenTabs({ instancesOnly }) {
  const builtIn = instancesOnly ? [] : manifest.content_scripts;
  /** @type {Map<number, ContentScript[]>} */
  const scriptsByTab = new Map();
  for (const script of [...builtIn, await instanceScript()]) {
    for (const tabId of script.matches.length > 0 ? await findTabs(script.matches) : []) {
      scriptsByTab.set(tabId, [...(scriptsByTab.get(tabId) ?? []), script]);
    }
  }
  // Not awaited: a frozen tab holds its injection until it is next shown.
  for (const [tabId, scripts] of scriptsByTab) inject(tabId, scripts).catch(console.warn);
}

/**
 * @param {number} tabId
 * @param {ContentScript[]} scripts
 */
async function inject(tabId, scripts) {
  if (await askTab(tabId, "ping")) return;
  for (const { js, world } of scripts) {
    const files = toPaths(js);
    await chrome.scripting.executeScript({
      target: { tabId },
      files,
      world: world ?? "ISOLATED",
      injectImmediately: true,
    });
  }
}
