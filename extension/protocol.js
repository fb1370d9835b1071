// Every message that passes between the extension's parts. Web pages can send none of them.

/**
 * @typedef {"paused" | "unpaired" | "backend_down" | "unverified" | "slow" | "permission_missing"
 *   | "version_mismatch" | "refused" | "disconnected"} Problem
 */

/**
 * @template T
 * @typedef {{ok: true, value: T} | {ok: false, problem: Problem, message: string}} Reply
 */

/**
 * @typedef {object} ProtectionState
 * @property {"protected" | Problem} status
 * @property {string} message
 */

/**
 * What a content script on a social site may ask, as [payload, answer].
 * @typedef {object} SiteRequests
 * @property {[{texts: string[], dismissed?: any[], history?: boolean}, {verdicts: any[]}]} check
 * @property {[{text: string, [option: string]: unknown}, any]} suggest
 * @property {[void, any]} aspects
 * @property {[void, any]} settings
 * @property {[object, any]} changeSettings
 * @property {[{phrase: string}, void]} markPublic
 * @property {[{scope: "hour" | "site", paused: boolean, site?: string}, void]} pause
 * @property {[{site?: string} | void, ProtectionState]} state
 * @property {[{page: "report" | "settings"}, void]} openPage
 */

/**
 * What the content script on the backend's own pages may ask.
 * @typedef {object} LocalPageRequests
 * @property {[void, boolean]} isPaired
 * @property {[{code: string}, "paired" | "confirm"]} pair
 */

/**
 * What only the extension's own pages may ask.
 * @typedef {object} ExtensionPageRequests
 * @property {[{replace: boolean}, void]} confirmPairing
 */

/** @typedef {SiteRequests & LocalPageRequests & ExtensionPageRequests} Requests */

/**
 * What the background or the popup may send to a tab, with the answer.
 * @typedef {object} TabMessages
 * @property {true} ping
 * @property {void} stateChanged
 * @property {"found" | "missing" | "none"} composerStatus
 */

/**
 * Never throws: a failure is a reply that says what went wrong and how to fix it.
 * @template {keyof Requests} Type
 * @param {Type} type
 * @param {Requests[Type][0]} [payload]
 * @returns {Promise<Reply<Requests[Type][1]>>}
 */
async function askBackground(type, payload) {
  try {
    return await chrome.runtime.sendMessage({ type, payload });
  } catch {
    return {
      ok: false,
      problem: "disconnected",
      message: "The extension was updated or turned off. Reload this page if it stays this way.",
    };
  }
}

/**
 * @template {keyof TabMessages} Type
 * @param {Type} type
 * @param {() => TabMessages[Type]} handler
 * @param {AbortSignal} signal
 */
function onTabMessage(type, handler, signal) {
  chrome.runtime.onMessage.addListener((message, _sender, respond) => {
    if (message.type === type && !signal.aborted) respond(handler());
  });
}
