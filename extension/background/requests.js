// The fixed list of what each kind of sender may ask. No message names a route or an address.

import { callBackend } from "./backend.js";
import { confirmPairing, isPairedWith, pair } from "./pairing.js";
import { isPaused, setPause } from "./pause.js";
import { describeProblem, ProblemError } from "./problems.js";
import { announceStateChange } from "./tabs.js";

/** @typedef {{url: URL, tabId: number}} Sender */

/**
 * @template {Record<keyof Table, [unknown, unknown]>} Table
 * @typedef {{[Type in keyof Table]:
 *   (payload: Table[Type][0], sender: Sender) => Promise<Table[Type][1]>}} Handlers
 */

/**
 * @param {Sender} sender
 * @param {string} path
 * @param {object} body
 */
async function sendDraft(sender, path, body) {
  if (await isPaused(sender.url.hostname)) throw new ProblemError("paused");
  return callBackend("POST", path, body);
}

/** @param {object} changes */
async function changeSettings(changes) {
  const settings = await callBackend("PATCH", "settings", changes);
  await announceStateChange();
  return settings;
}

/** @type {Handlers<SiteRequests>} */
const SITE_HANDLERS = {
  check: (body, sender) => sendDraft(sender, "check", body),
  suggest: (body, sender) => sendDraft(sender, "suggest", body),
  aspects: () => callBackend("GET", "aspects"),
  settings: () => callBackend("GET", "settings"),
  changeSettings,
  async markPublic({ phrase }) {
    const settings = await callBackend("GET", "settings");
    await changeSettings({ public_phrases: [...settings.public_phrases, phrase] });
  },
  pause: ({ scope, paused, site }, { url }) => setPause(scope, paused, site ?? url.hostname),
  async state(_payload, { url }) {
    try {
      if (await isPaused(url.hostname)) throw new ProblemError("paused");
      await callBackend("GET", "aspects");
      return { status: "protected", message: "Your drafts are checked as you type." };
    } catch (error) {
      const { problem, message } = describeProblem(error);
      return { status: problem, message };
    }
  },
  async openPage({ page }) {
    const { url } = await callBackend("POST", "links", { page });
    await chrome.tabs.create({ url });
  },
};

/** @type {Handlers<LocalPageRequests>} */
const LOCAL_PAGE_HANDLERS = {
  isPaired: (_payload, { url }) => isPairedWith(Number(url.port)),
  pair: ({ code }, { url }) => pair(Number(url.port), code),
};

/** @type {Handlers<ExtensionPageRequests>} */
const EXTENSION_PAGE_HANDLERS = {
  confirmPairing: ({ replace }, { url }) =>
    confirmPairing(Number(url.searchParams.get("port")), replace),
};

/**
 * @param {URL} url
 * @returns {Record<string, (payload: any, sender: Sender) => Promise<unknown>>}
 */
function handlersFor(url) {
  if (url.href.startsWith(chrome.runtime.getURL(""))) {
    return { ...SITE_HANDLERS, ...EXTENSION_PAGE_HANDLERS };
  }
  return url.protocol === "https:" ? SITE_HANDLERS : LOCAL_PAGE_HANDLERS;
}

/**
 * @param {{type: string, payload: unknown}} message
 * @param {chrome.runtime.MessageSender} sender
 * @returns {Promise<Reply<unknown>>}
 */
export async function answerRequest({ type, payload }, sender) {
  try {
    const url = new URL(sender.url ?? "");
    const handlers = handlersFor(url);
    if (!Object.hasOwn(handlers, type)) throw new ProblemError("refused");
    const tabId = sender.tab?.id ?? chrome.tabs.TAB_ID_NONE;
    return { ok: true, value: await handlers[type](payload, { url, tabId }) };
  } catch (error) {
    return { ok: false, ...describeProblem(error) };
  }
}
