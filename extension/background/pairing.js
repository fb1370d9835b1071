import { IS_FIREFOX, send, storedPairing, VERSION, verifyBackend } from "./backend.js";
import { ProblemError } from "./problems.js";
import { Stored } from "./stored.js";
import { announceStateChange } from "./tabs.js";

/** @import { Pairing } from "./backend.js" */

/** @type {Stored<Pairing | null>} */
const awaitingConfirmation = new Stored("session", "pairingToConfirm", null);

/**
 * Whether the program on this port is the backend that we are paired with, wherever it ran before.
 * @param {number} port
 */
async function isOurBackend(port) {
  const pairing = await storedPairing.get();
  if (!pairing) return false;
  return verifyBackend({ ...pairing, port }).then(
    () => true,
    () => false,
  );
}

/** @param {number} port */
export async function isPairedWith(port) {
  return (await storedPairing.get())?.port === port && isOurBackend(port);
}

/** @param {Pairing} pairing */
async function adopt(pairing) {
  await storedPairing.set(pairing);
  await announceStateChange();
}

/**
 * @param {number} port
 * @param {string} code
 * @returns {Promise<"paired" | "confirm">}
 */
export async function pair(port, code) {
  const current = await storedPairing.get();
  if (current && (await isOurBackend(port))) {
    await adopt({ ...current, port });
    return "paired";
  }
  const body = { code, browser: IS_FIREFOX ? "Firefox" : "Chromium", version: VERSION };
  const { ok, answer } = await send(port, "POST", "pairing/claim", { body });
  if (!ok) throw new ProblemError("refused", answer.message);
  const offered = { port, clientId: answer.client_id, secret: answer.secret };
  await verifyBackend(offered);
  if (!current) {
    await adopt(offered);
    return "paired";
  }
  // Any local page can make an offer, so only the extension's own page may replace a pairing.
  await awaitingConfirmation.set(offered);
  await chrome.tabs.create({ url: `/popup/confirm.html?port=${port}` });
  return "confirm";
}

/**
 * @param {number} port the one that the user was shown
 * @param {boolean} replace
 */
export async function confirmPairing(port, replace) {
  const offered = await awaitingConfirmation.get();
  await awaitingConfirmation.set(null);
  if (!replace) return;
  if (offered?.port !== port) {
    throw new ProblemError("refused", "This request has expired. Approve the pairing again.");
  }
  await adopt(offered);
}
