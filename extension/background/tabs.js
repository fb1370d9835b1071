/**
 * Resolves to undefined where the tab has no content script of ours.
 * @template {keyof TabMessages} Type
 * @param {number} tabId
 * @param {Type} type
 * @returns {Promise<TabMessages[Type] | undefined>}
 */
export function askTab(tabId, type) {
  return chrome.tabs.sendMessage(tabId, { type }).catch(() => undefined);
}

/**
 * @param {string[]} [patterns] every tab if left out
 * @returns {Promise<number[]>}
 */
export async function findTabs(patterns) {
  const tabs = await chrome.tabs.query({ url: patterns, discarded: false });
  return tabs.flatMap((tab) => tab.id ?? []);
}

export async function announceStateChange() {
  // Not awaited: a frozen tab answers only when it is next shown.
  for (const tabId of await findTabs()) askTab(tabId, "stateChanged");
}
