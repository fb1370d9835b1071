// Turns what capture.js passes on into the user's own posts and deletions, and drops the rest.

/**
 * @typedef {object} CapturedResponse
 * @property {string} operation
 * @property {string} variables JSON
 * @property {string} deletion the request's body, if it deleted a post
 * @property {number} status
 * @property {string} remaining requests left before the rate limit
 * @property {string} reset when the limit lifts, in epoch seconds
 * @property {string} body
 */

// Named by exclusion, so that a renamed timeline is still followed.
const OTHER_PROFILE_LISTS =
  /Media|Photo|Video|Follow|Like|Highlight|Article|Subscri|Repost|List|Communit|Affiliate|Team/;

/**
 * @param {CapturedResponse} response
 * @param {string} accountId
 */
function isOwnTimeline({ operation, variables }, accountId) {
  const request = parseJsonOrNull(variables);
  return (
    request?.userId === accountId && "count" in request && !OTHER_PROFILE_LISTS.test(operation)
  );
}

/** @param {CapturedResponse} response */
function reportDeletion({ deletion, body }) {
  const id = parseJsonOrNull(deletion)?.variables?.tweet_id;
  const answer = parseJsonOrNull(body);
  const account = signedInXAccount();
  if (account && isPostId(id) && answer?.data?.delete_tweet && !answer.errors) {
    askBackground("recordDeletion", { account, id });
  }
}

/**
 * @param {TimelineFeed} feed
 * @param {TimelineOutbox} outbox
 * @param {AbortSignal} signal
 */
function watchResponses(feed, outbox, signal) {
  /** @param {CapturedResponse} response */
  function read(response) {
    const id = signedInXId();
    if (!id) return;
    if (response.deletion) return reportDeletion(response);
    const isTimeline = isOwnTimeline(response, id);
    if (!isTimeline && !response.body.includes(`"${id}"`)) return;

    const parsed = parseTimelineResponse(response.body, id);
    const { posts, profile } = parsed;
    if (isTimeline) feed.record(response, parsed);
    feed.hadProfile ||= profile !== undefined;
    const handle = profile?.handle ?? signedInXAccount()?.handle;
    if (handle && (profile || posts.length > 0)) {
      outbox.add({ account: { platform: "x", id, handle }, posts, profile });
    }
  }

  document.addEventListener(
    "overshare:response",
    (event) => {
      const { detail } = /** @type {CustomEvent} */ (event);
      // In a task of its own, so that it does not lengthen the one in which X renders.
      if (typeof detail?.body === "string") setTimeout(() => read(detail));
    },
    { signal },
  );
}
