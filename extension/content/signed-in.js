// Tells the backend which Bluesky or Mastodon account is signed in here. It fetches a history only
// for an account that the user has shown to be theirs.

/** @returns {SignedInAccount | null} */
function signedInBlueskyAccount() {
  // This record also holds the login tokens, which go no further than this line.
  const { did, handle } =
    JSON.parse(localStorage.BSKY_STORAGE ?? "{}").session?.currentAccount ?? {};
  return did ? { platform: "bluesky", id: did, handle } : null;
}

/** @returns {SignedInAccount | null} */
function signedInMastodonAccount() {
  const state = document.querySelector("#mastodon") && document.querySelector("#initial-state");
  const { meta, accounts } = JSON.parse(state?.textContent ?? "{}");
  const username = accounts?.[meta?.me]?.username;
  return username ? { platform: "mastodon", id: username } : null;
}

/** @param {AbortSignal} signal */
function initSignedIn(signal) {
  let reportedId = "";
  async function report() {
    const account =
      location.hostname === "bsky.app" ? signedInBlueskyAccount() : signedInMastodonAccount();
    if (!account || account.id === reportedId) return;
    if ((await askBackground("signedIn", account)).ok) reportedId = account.id;
  }
  // Bluesky signs in without loading a page; leaving for Overshare's own page is the next sign.
  document.addEventListener("visibilitychange", report, { signal });
  document.addEventListener("DOMContentLoaded", report, { signal });
  onTabMessage("stateChanged", () => void report(), signal);
  if (document.readyState !== "loading") report();
}

initSignedIn(contentLifetime);
