// The fixed list of what each kind of sender may ask. No message names a route or an address.

import { refreshAlerts } from "./alerts.js";
import { callBackend, storedPairing } from "./backend.js";
import { dailyCheck } from "./coverage.js";
import { recordDeletion, savePosts } from "./history.js";
import { confirmPairing, isPairedWith, pair } from "./pairing.js";
import { isPaused, setPause } from "./pause.js";
import { describeProblem, ProblemError } from "./problems.js";
import {
  beginScan,
  finishScanPage,
  noteAccountSwitch,
  scanForTab,
  startScan,
  stopScan,
} from "./scan.js";
import { patternOf, X_PATTERNS } from "./sites.js";
import { overview, protectionState } from "./state.js";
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
 * @param {AbortSignal} [cancel]
 */
async function sendDraft(sender, path, body, cancel) {
  if (await isPaused(sender.url.hostname)) throw new ProblemError("paused");
  return callBackend("POST", path, body, cancel);
}

/** Rewording a long draft takes seconds, and would slow the check of each key typed meanwhile. */
let typingResumed = new AbortController();

/** @param {string} page */
export async function openPage(page) {
  const { url } = await callBackend("POST", "links", { page });
  await chrome.tabs.create({ url });
}

/** @type {Handlers<SiteRequests>} */
const SITE_HANDLERS = {
  async check(body, sender) {
    typingResumed.abort();
    typingResumed = new AbortController();
    /** @type {{verdicts: (Verdict & {scores: unknown, sentences: unknown})[]}} */
    const { verdicts } = await sendDraft(sender, "check", body);
    // A long draft has hundreds of sentences, which the page's thread would unpack at every key.
    return { verdicts: verdicts.map(({ scores, sentences, ...verdict }) => verdict) };
  },
  suggest(body, sender) {
    const { signal } = typingResumed;
    return sendDraft(sender, "suggest", body, signal).catch((error) => {
      if (signal.aborted) return null;
      throw error;
    });
  },
  aspects: () => callBackend("GET", "aspects"),
  async markPublic({ phrase, aspect, isPublic }) {
    await callBackend(isPublic ? "POST" : "DELETE", "settings/public_phrases", { phrase, aspect });
    await announceStateChange();
  },
  pause: ({ scope, paused, site }, { url }) => setPause(scope, paused, site ?? url.hostname),
  state: (_payload, { url }) => protectionState(url.hostname),
  openPage: ({ page }) => openPage(page),
  async signedIn({ id, handle }, { url }) {
    // The browser names the site, so an instance can vouch only for accounts of its own.
    const account =
      url.hostname === "bsky.app"
        ? { platform: "bluesky", id, handle }
        : { platform: "mastodon", id: `${id}@${url.hostname}` };
    await callBackend("POST", "accounts/signed-in", account);
  },
};

/** @type {Handlers<TimelineRequests>} */
const TIMELINE_HANDLERS = {
  savePosts,
  recordDeletion,
  startScan: ({ mode }) => startScan(mode),
  scanForTab: (_payload, { tabId }) => scanForTab(tabId),
  beginScan: ({ account }, { tabId }) => beginScan(tabId, account),
  noteAccountSwitch: ({ isSwitched }, { tabId }) => noteAccountSwitch(tabId, isSwitched),
  finishScanPage: (report, { tabId }) => finishScanPage(tabId, report),
  stopScan,
  async setDailyCheck({ enabled }) {
    await dailyCheck.update((check) => ({ ...check, enabled }));
    await refreshAlerts();
  },
};

/** @type {Handlers<LocalPageRequests>} */
const LOCAL_PAGE_HANDLERS = {
  isPaired: (_payload, { url }) => isPairedWith(Number(url.port)),
  pair: ({ code }, { url }) => pair(Number(url.port), code),
  async refreshBadge(_payload, { url }) {
    if ((await storedPairing.get())?.port === Number(url.port)) await refreshAlerts();
  },
};

/** @type {Handlers<ExtensionPageRequests>} */
const EXTENSION_PAGE_HANDLERS = {
  overview: ({ site }) => overview(site),
  confirmPairing: ({ replace }, { url }) =>
    confirmPairing(Number(url.searchParams.get("port")), replace),
};

/**
 * @param {URL} url
 * @returns {Record<string, (payload: any, sender: Sender) => Promise<unknown>>}
 */
function handlersFor(url) {
  if (url.href.startsWith(chrome.runtime.getURL(""))) {
    return { ...SITE_HANDLERS, ...TIMELINE_HANDLERS, ...EXTENSION_PAGE_HANDLERS };
  }
  if (url.protocol !== "https:") return LOCAL_PAGE_HANDLERS;
  const isX = X_PATTERNS.includes(patternOf(url.hostname));
  return isX ? { ...SITE_HANDLERS, ...TIMELINE_HANDLERS } : SITE_HANDLERS;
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
