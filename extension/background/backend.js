// The only code that talks to the backend.

import { ProblemError } from "./problems.js";
import { Stored } from "./stored.js";

/** @typedef {{port: number, clientId: string, secret: string}} Pairing */

const BACKEND_ORIGINS = ["http://127.0.0.1/*"];
export const VERSION = chrome.runtime.getManifest().version;
export const IS_FIREFOX = chrome.runtime.getURL("").startsWith("moz-");
const PROOF_TIMEOUT_MS = 5000;
const REQUEST_TIMEOUT_MS = 25_000; // Chromium stops a worker that waits 30 seconds for an answer.

/** @type {Stored<Pairing | null>} */
export const storedPairing = new Stored("local", "pairing", null);

/** @param {ArrayBuffer} bytes */
function toHex(bytes) {
  return Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} secret
 * @param {string} message
 */
async function sign(secret, message) {
  const encoder = new TextEncoder();
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", encoder.encode(secret), algorithm, false, [
    "sign",
  ]);
  return toHex(await crypto.subtle.sign("HMAC", key, encoder.encode(message)));
}

/**
 * @param {number} port
 * @param {string} method
 * @param {string} path
 * @param {{body?: unknown, headers?: Record<string, string>, timeout?: number,
 *   cancel?: AbortSignal}} options
 * @returns {Promise<{ok: boolean, status: number, answer: any}>}
 */
export async function send(port, method, path, options) {
  const { body, headers, timeout = REQUEST_TIMEOUT_MS, cancel } = options;
  const deadline = AbortSignal.timeout(timeout);
  const signal = cancel ? AbortSignal.any([deadline, cancel]) : deadline;
  try {
    const response = await fetch(`http://127.0.0.1:${port}/api/v1/${path}`, {
      method,
      headers: { "Content-Type": "application/json", ...headers },
      body: JSON.stringify(body),
      cache: "no-store",
      credentials: "omit",
      redirect: "error",
      signal,
    });
    const isJson = response.headers.get("Content-Type")?.startsWith("application/json");
    return {
      ok: response.ok,
      status: response.status,
      answer: isJson ? await response.json() : {},
    };
  } catch {
    if (signal.aborted) throw new ProblemError("slow");
    const allowed = await chrome.permissions.contains({ origins: BACKEND_ORIGINS });
    throw new ProblemError(allowed ? "backend_down" : "permission_missing");
  }
}

/** @param {string} version */
const releaseOf = (version) => version.split(".", 2).join(".");

/**
 * Throws unless the program on the port holds the shared secret. The proof covers the port, so a
 * program squatting there cannot relay the challenge to a real backend elsewhere.
 * @param {Pairing} pairing
 * @returns {Promise<string>} the backend's version
 */
export async function verifyBackend({ port, clientId, secret }) {
  const nonce = toHex(crypto.getRandomValues(new Uint8Array(16)).buffer);
  const [{ ok, answer }, expected] = await Promise.all([
    send(port, "POST", "pairing/proof", {
      body: { client_id: clientId, nonce },
      timeout: PROOF_TIMEOUT_MS,
    }),
    sign(secret, `proof:${port}:${nonce}`),
  ]);
  if (!ok && answer?.error === "unpaired") throw new ProblemError("unpaired");
  if (answer?.proof !== expected) throw new ProblemError("unverified");
  return answer.version;
}

/**
 * The proof is asked for every time: the backend may have stopped, and another program taken its
 * port, since the last request.
 * @param {"GET" | "POST" | "PATCH" | "DELETE"} method
 * @param {string} path below /api/v1/
 * @param {unknown} [body]
 * @param {AbortSignal} [cancel]
 * @returns {Promise<any>}
 */
export async function callBackend(method, path, body, cancel) {
  const pairing = await storedPairing.get();
  if (!pairing) throw new ProblemError("unpaired");
  const [version, token] = await Promise.all([
    verifyBackend(pairing),
    sign(pairing.secret, "token"),
  ]);
  if (releaseOf(version) !== releaseOf(VERSION)) throw new ProblemError("version_mismatch");
  const headers = {
    Authorization: `Bearer ${pairing.clientId}.${token}`,
    "X-Overshare-Extension": VERSION,
  };
  const { ok, status, answer } = await send(pairing.port, method, path, { body, headers, cancel });
  if (status === 401) throw new ProblemError("unpaired");
  if (!ok) throw new ProblemError("refused", answer.message);
  return answer;
}
