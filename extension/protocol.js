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
 * @typedef {{platform: "x", id: string, handle: string}} XAccount
 * @typedef {{platform: "bluesky" | "mastodon", id: string, handle?: string}} SignedInAccount
 * @typedef {{id: string, text: string, created_at?: string, edit_ids?: string[],
 *   truncated?: boolean, has_media: boolean, place?: string}} TimelinePost
 * @typedef {{handle: string, name?: string, bio?: string, location?: string,
 *   total?: number}} TimelineProfile
 * @typedef {{account: XAccount, posts: TimelinePost[], profile?: TimelineProfile}} CapturedPosts
 * @typedef {{id: string, text: string, verdict: Verdict & {warn: boolean},
 *   decision: string | null}} SavedPost
 * @typedef {{posts: SavedPost[], scan?: {seen: number, expected: number | null}}} SavedPosts
 */

/**
 * @typedef {object} ScanRun
 * @property {"full" | "catch_up" | "daily"} mode
 * @property {XAccount | null} account null until X shows who is signed in
 * @property {number | null} scanId the backend's
 * @property {number} page 0 for posts, 1 for replies
 * @property {(string | null)[]} stopAt for each page, the newest post that is already known
 * @property {string | null} shortfall why a page was not read to its end
 * @property {string[]} riskyIds
 * @property {boolean} isSwitched whether another account is signed in for now
 * @property {number} startedAt
 */

/**
 * @typedef {"end" | "page_limit" | "rate_limited" | "error" | "stalled" | "unrecognised"
 *   | "refused"} PageEnding
 * @typedef {{page: number, ending: PageEnding, newestId?: string, refusal: string}} PageReport
 * @typedef {{title: string, summary: string, offerDailyCheck?: boolean}} ScanResult
 * @typedef {"none" | "running" | "interrupted" | "daily"} ScanActivity
 * @typedef {{new_risky: number, newest_risky: number | null, accounts: {platform: string,
 *   remote_id: string, handle: string,
 *   last_scan: {summary: string, updated_at: number} | null}[]}} BackendStatus
 */

/**
 * @typedef {object} Overview
 * @property {ProtectionState} state
 * @property {string[]} missing match patterns that the browser withholds
 * @property {boolean} isProtectedSite
 * @property {string[]} instances the enabled Mastodon hosts
 * @property {{until: number | null, site: boolean}} pause
 * @property {BackendStatus | null} history
 * @property {ScanActivity} scan
 * @property {boolean} isScanDue
 * @property {boolean} dailyCheck
 */

/**
 * What a content script on a social site may ask, as [payload, answer].
 * @typedef {object} SiteRequests
 * @property {[{texts: string[], dismissed?: string[], history?: boolean}, {verdicts: Verdict[]}]} check
 * @property {[{text: string, dismissed?: string[]}, {whole: Suggestion | null, fixes: Suggestion[]} | null]} suggest
 *   null if a check came meanwhile
 * @property {[void, Wording]} aspects
 * @property {[{phrase: string, aspect: string, isPublic: boolean}, void]} markPublic
 * @property {[{scope: "hour" | "site", paused: boolean, site?: string}, void]} pause
 * @property {[void, ProtectionState]} state
 * @property {[{page: "report" | "settings" | "welcome"}, void]} openPage
 * @property {[SignedInAccount, void]} signedIn
 */

/**
 * What a content script on X may ask besides.
 * @typedef {object} TimelineRequests
 * @property {[CapturedPosts, SavedPosts]} savePosts
 * @property {[{account: XAccount, id: string}, void]} recordDeletion
 * @property {[{mode: "full" | "catch_up"}, void]} startScan
 * @property {[void, ScanRun | null]} scanForTab
 * @property {[{account: XAccount}, void]} beginScan
 * @property {[{isSwitched: boolean}, void]} noteAccountSwitch
 * @property {[PageReport, ScanResult | null]} finishScanPage
 * @property {[void, ScanResult]} stopScan
 * @property {[{enabled: boolean}, void]} setDailyCheck
 */

/**
 * What the content script on the backend's own pages may ask.
 * @typedef {object} LocalPageRequests
 * @property {[void, boolean]} isPaired
 * @property {[{code: string}, "paired" | "confirm"]} pair
 * @property {[void, void]} refreshBadge
 */

/**
 * What only the extension's own pages may ask.
 * @typedef {object} ExtensionPageRequests
 * @property {[{site: string}, Overview]} overview
 * @property {[{replace: boolean}, void]} confirmPairing
 */

/** @typedef {SiteRequests & TimelineRequests & LocalPageRequests & ExtensionPageRequests} Requests */

/**
 * What the background or the popup may send to a tab, with the answer.
 * @typedef {object} TabMessages
 * @property {true} ping
 * @property {void} stateChanged
 * @property {void} scanStopped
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
