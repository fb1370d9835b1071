// The user's own posts and deletions on X, whether a scan found them or ordinary browsing did.

import { refreshAlerts } from "./alerts.js";
import { callBackend } from "./backend.js";
import { isPaused } from "./pause.js";
import { ProblemError } from "./problems.js";
import { scanForTab, tallyRisky } from "./scan.js";
import { Stored } from "./stored.js";

/** @import { Sender } from "./requests.js" */

/**
 * A deletion is seen only once, so its id waits here until the backend has it.
 * @type {Stored<{account: XAccount, id: string}[]>}
 */
const unsentDeletions = new Stored("local", "unsentDeletions", []);

/**
 * @param {CapturedPosts} captured
 * @param {Sender} sender
 * @returns {Promise<SavedPosts>}
 */
export async function savePosts({ account, posts, profile }, { url, tabId }) {
  const run = await scanForTab(tabId);
  const isScanned = run?.account?.id === account.id;
  if (!isScanned && (await isPaused(url.hostname))) throw new ProblemError("paused");
  // What X loads before the scan knows the account is not its business, nor news to alert about.
  if (run && !isScanned) return { posts: [] };

  const saved = await callBackend("POST", "posts", {
    account,
    posts,
    profile: profile && { name: profile.name, bio: profile.bio, location: profile.location },
    scan_id: run?.scanId,
  });
  if (run?.mode === "full" && profile?.total !== undefined && saved.scan?.expected == null) {
    saved.scan = await callBackend("PATCH", `scans/${run.scanId}`, { expected: profile.total });
  }
  if (run) await tallyRisky(saved.posts);
  else if (saved.added > 0) await refreshAlerts();
  return saved;
}

export async function sendDeletions() {
  for (const { account, id } of await unsentDeletions.get()) {
    try {
      await callBackend("POST", "posts/deletions", { account, ids: [id] });
    } catch (error) {
      if (!(error instanceof ProblemError && error.problem === "refused")) return;
    }
    await unsentDeletions.update((all) => all.filter((deletion) => deletion.id !== id));
  }
}

/** @param {{account: XAccount, id: string}} deletion */
export async function recordDeletion(deletion) {
  await unsentDeletions.update((all) => [...all, deletion]);
  await sendDeletions();
  await refreshAlerts();
}
