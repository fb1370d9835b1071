// The page's half of pairing. The extension's content script takes an offer only right after a real click.

import { byId } from "../dom.js";
import { api } from "../session.js";

const WORDING = {
  waiting: "Waiting for the extension. If you have loaded it and this stays, reload the page.",
  ready: "Let the extension in this browser send your drafts to Overshare on this computer.",
  confirm:
    "This browser was paired before. Confirm the change in the tab that the extension opened.",
  paired: "Paired. Start a post on X or Bluesky, and revealing words light up as you type.",
  failed: "Pairing failed. Try again.",
};

export function initPairing() {
  const section = byId("pairing");
  const status = byId("pairing-status");
  const loading = byId("loading");
  const loaded = byId("loaded");
  const approve = /** @type {HTMLButtonElement} */ (byId("approve-pairing"));
  const browser = navigator.userAgent.includes("Firefox") ? "firefox" : "chromium";
  const steps = /** @type {HTMLDetailsElement} */ (byId(`steps-${browser}`));

  /** @param {keyof typeof WORDING} state @param {string} [message] */
  function show(state, message) {
    const isLoaded = state !== "waiting";
    section.dataset.state = state;
    section.classList.toggle("complete", state === "paired");
    status.textContent = message || WORDING[state];
    approve.disabled = !isLoaded;
    loading.classList.toggle("complete", isLoaded);
    loaded.hidden = !isLoaded;
    steps.open = !isLoaded || browser === "firefox"; // Firefox's steps hold a warning that still applies.
  }

  /** @param {object} message */
  const tellExtension = (message) => postMessage(message, location.origin);
  const askExtension = () => tellExtension({ overshare: "hello" });

  addEventListener("message", ({ source, data }) => {
    if (source !== window) return;
    if (data?.overshare === "extension") show(data.paired ? "paired" : "ready");
    if (data?.overshare === "pairing-result") show(data.status, data.message);
  });
  approve.addEventListener("click", async () => {
    const { code } = await api("/pairing/offers", { method: "POST" });
    tellExtension({ overshare: "pairing-offer", code });
  });
  addEventListener("focus", askExtension);
  addEventListener("overshare-revoked", askExtension);
  show("waiting");
  askExtension();
}
