// Runs on the backend's own pages, and carries a pairing code from there to the background.

const APPROVAL_LIFETIME_MS = 10_000;
const REPORT_LOAD_MS = 2000;

/** @param {object} message */
function tellLocalPage(message) {
  window.postMessage(message, location.origin);
}

async function announceExtension() {
  // Other programs' pages on this address have no business knowing about the extension.
  if (!document.querySelector("#approve-pairing")) return;
  const reply = await askBackground("isPaired");
  const { version } = chrome.runtime.getManifest();
  tellLocalPage({ overshare: "extension", version, paired: reply.ok && reply.value });
}

function refreshBadge() {
  askBackground("refreshBadge");
}

/** @param {string} code */
async function acceptPairingOffer(code) {
  const reply = await askBackground("pair", { code });
  const result = reply.ok ? { status: reply.value } : { status: "failed", message: reply.message };
  tellLocalPage({ overshare: "pairing-result", ...result });
}

/** @param {AbortSignal} signal */
function initPairing(signal) {
  let approvedUntil = 0;
  window.addEventListener(
    "click",
    ({ isTrusted, target }) => {
      if (isTrusted && target instanceof Element && target.closest("#approve-pairing")) {
        approvedUntil = Date.now() + APPROVAL_LIFETIME_MS;
      }
    },
    { capture: true, signal },
  );
  window.addEventListener(
    "message",
    ({ source, data }) => {
      if (source !== window) return;
      if (data?.overshare === "hello") announceExtension();
      if (data?.overshare === "pairing-offer" && Date.now() < approvedUntil) {
        approvedUntil = 0;
        acceptPairingOffer(String(data.code));
      }
    },
    { signal },
  );
  onTabMessage("stateChanged", () => void announceExtension(), signal);
  // Reading the report changes what is new, and only the backend hears of it.
  document.addEventListener("visibilitychange", refreshBadge, { signal });
  window.addEventListener("load", () => setTimeout(refreshBadge, REPORT_LOAD_MS), { signal });
  announceExtension();
}

initPairing(contentLifetime);
