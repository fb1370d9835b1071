// Trades the page's one-time link for a token. The token lives in sessionStorage, which belongs to this tab and
// port alone; a cookie would reach every other program listening on 127.0.0.1.

const TOKEN_KEY = "overshare-token";

export class ApiError extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

const linkCode = () => new URLSearchParams(location.hash.slice(1)).get("code");

async function redeemLink() {
  const code = linkCode();
  if (!code) return;
  history.replaceState(null, "", location.pathname + location.search);
  const response = await fetch("/api/v1/sessions", {
    method: "POST",
    body: JSON.stringify({ code }),
  });
  if (response.ok) sessionStorage.setItem(TOKEN_KEY, (await response.json()).token);
}

const redeemed = redeemLink();
// A new link to the page that is already open changes only the fragment.
addEventListener("hashchange", () => linkCode() && location.reload());

/**
 * Calls `/api/v1` + path, and throws an ApiError with a sentence for the user unless it succeeds.
 * @param {string} path
 * @param {{method?: string, body?: unknown, signal?: AbortSignal}} [options] A Blob is sent as it is, all else as JSON.
 */
export async function request(
  path,
  { body, method = body === undefined ? "GET" : "POST", signal } = {},
) {
  await redeemed;
  const isRaw = body instanceof Blob;
  const response = await fetch(`/api/v1${path}`, {
    method,
    signal,
    headers: {
      Authorization: `Bearer ${sessionStorage.getItem(TOKEN_KEY)}`,
      "Content-Type": isRaw ? "application/octet-stream" : "application/json",
    },
    body: isRaw ? body : JSON.stringify(body),
  }).catch((error) => {
    throw signal?.aborted
      ? error
      : new ApiError("down", "Overshare is not running. Start it, then try again.");
  });
  if (response.ok) return response;
  if (response.status === 401) dispatchEvent(new Event("overshare-locked"));
  const { error, message } = await response.json();
  throw new ApiError(error, message);
}

/**
 * `request`, with the answer parsed.
 * @param {Parameters<typeof request>} call
 * @returns {Promise<any>}
 */
export async function api(...call) {
  const response = await request(...call);
  return response.status === 204 ? null : response.json();
}
