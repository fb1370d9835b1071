// Finds one account's own posts in X's responses. Posts are recognised by their shape, since X
// renames operations and moves things about. The page can forge these, so nothing is assumed.

/**
 * @typedef {object} ParsedResponse
 * @property {TimelinePost[]} posts the account's own
 * @property {TimelineProfile} [profile]
 * @property {string[]} entryIds each entry's newest post, whoever wrote it; no pin, no advertisement
 * @property {"posts" | "end" | "error" | "unrecognised"} kind
 */

const POST_ID = /^\d{1,20}$/;
const PLACEHOLDER_TYPES = ["TweetTombstone", "TweetUnavailable"];
// What these hold is someone else's, or could be an older copy.
const BORROWED_KEYS = ["quoted_status_result", "retweeted_status_result"];

/** @param {string} text */
function parseJsonOrNull(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** @param {unknown} value */
function stringOrUndefined(value) {
  return typeof value === "string" ? value : undefined;
}

/** @param {unknown} value */
function isPostId(value) {
  return typeof value === "string" && POST_ID.test(value);
}

/**
 * Ids rise with time, and are too large for a Number.
 * @param {string} a
 * @param {string} b
 */
function comparePostIds(a, b) {
  return Number(BigInt(a) - BigInt(b));
}

/**
 * Every value under one of these keys, at any depth, outside quotes and reposts.
 * @param {unknown} root
 * @param {string[]} keys
 * @returns {any[]}
 */
function findUnderKeys(root, keys) {
  const found = [];
  /** @type {any[]} */
  const pending = [root];
  for (const node of pending) {
    if (typeof node !== "object" || node === null) continue;
    if (Array.isArray(node)) {
      for (const item of node) pending.push(item);
      continue;
    }
    for (const key in node) {
      if (keys.includes(key)) found.push(node[key]);
      else if (typeof node[key] === "object" && !BORROWED_KEYS.includes(key)) {
        pending.push(node[key]);
      }
    }
  }
  return found;
}

/** @param {unknown} root */
function findTweets(root) {
  return findUnderKeys(root, ["tweet_results"])
    .map((results) => results?.result?.tweet ?? results?.result)
    .filter((tweet) => tweet && !PLACEHOLDER_TYPES.includes(tweet.__typename));
}

/** @param {any} tweet */
function isReadableTweet({ legacy }) {
  return (
    isPostId(legacy?.id_str) &&
    typeof legacy.full_text === "string" &&
    typeof legacy.user_id_str === "string"
  );
}

/** @param {string} text */
function unescapeTweet(text) {
  return text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
}

/**
 * @param {any} tweet
 * @returns {TimelinePost}
 */
function toTimelinePost({ legacy, note_tweet, edit_control }) {
  const versions = (edit_control?.edit_control_initial ?? edit_control)?.edit_tweet_ids;
  return {
    id: legacy.id_str,
    text:
      stringOrUndefined(note_tweet?.note_tweet_results?.result?.text) ??
      unescapeTweet(legacy.full_text),
    created_at: stringOrUndefined(legacy.created_at),
    edit_ids: Array.isArray(versions) ? versions.filter(isPostId) : [],
    has_media: Boolean(legacy.extended_entities?.media ?? legacy.entities?.media),
    place: stringOrUndefined(legacy.place?.full_name),
  };
}

/**
 * @param {any} user
 * @returns {TimelineProfile | undefined}
 */
function toTimelineProfile({ core, legacy, profile_bio, location, tweet_counts }) {
  const handle = stringOrUndefined(core?.screen_name ?? legacy?.screen_name);
  if (!handle) return undefined;
  const total = tweet_counts?.tweets ?? legacy?.statuses_count;
  return {
    handle,
    name: stringOrUndefined(core?.name ?? legacy?.name),
    bio: stringOrUndefined(profile_bio?.description ?? legacy?.description),
    location: stringOrUndefined(location?.location ?? legacy?.location),
    total: Number.isSafeInteger(total) ? total : undefined,
  };
}

/**
 * The entries that the user would scroll past: no cursors, and not the pinned post.
 * @param {unknown[]} instructions
 */
function listedEntries(instructions) {
  return findUnderKeys(instructions, ["entries", "moduleItems"])
    .flat()
    .filter((entry) => !entry?.content?.cursorType);
}

/**
 * @param {any} response
 * @param {any[]} instructions
 * @param {any[]} tweets
 * @returns {ParsedResponse["kind"]}
 */
function classifyResponse(response, instructions, tweets) {
  if (!tweets.every(isReadableTweet)) return "unrecognised";
  const entries = listedEntries(instructions);
  if (entries.length > 0) {
    // Text found outside these containers is a post in a shape that we do not know.
    const held = findUnderKeys(entries, ["tweet_results", "user_results", "full_text"]);
    const isKnown = held.length > 0 && held.every((value) => typeof value === "object");
    return isKnown ? "posts" : "unrecognised";
  }
  if (response?.errors) return "error";
  return findUnderKeys(instructions, ["entries"]).length > 0 ? "end" : "unrecognised";
}

/**
 * @param {string} body
 * @param {string} accountId
 * @returns {ParsedResponse}
 */
function parseTimelineResponse(body, accountId) {
  const response = parseJsonOrNull(body);
  const instructions = findUnderKeys(response, ["instructions"]);
  const tweets = findTweets(response);
  const own = tweets
    .filter(isReadableTweet)
    .filter(({ legacy }) => legacy.user_id_str === accountId && !legacy.retweeted_status_result);
  const authors = tweets.map((tweet) => tweet.core?.user_results?.result);
  const profile = [response?.data?.user?.result, ...authors]
    .filter((user) => user?.rest_id === accountId)
    .map(toTimelineProfile)
    .find(Boolean);
  const entryIds = listedEntries(instructions).flatMap((entry) => {
    if (findUnderKeys(entry, ["promotedMetadata"]).length > 0) return [];
    const ids = findTweets(entry)
      .filter(isReadableTweet)
      .map(({ legacy }) => legacy.id_str);
    return ids.sort(comparePostIds).slice(-1);
  });
  const posts = [...new Map(own.map(toTimelinePost).map((post) => [post.id, post])).values()];
  return { posts, profile, entryIds, kind: classifyResponse(response, instructions, tweets) };
}
