const POSTS_PER_BATCH = 200;

/** The user's own posts on their way to the backend, and the verdicts that came back. */
class TimelineOutbox {
  /** @type {CapturedPosts[]} */
  #batches = [];
  /** @type {Promise<void> | null} */
  #sending = null;
  /** @type {Set<string>} */
  ids = new Set();
  /** @type {Map<string, SavedPost>} */
  riskyPosts = new Map();
  /** Why posts are waiting. They are kept, and go with the next `flush`. */
  obstacle = "";
  /** Why posts were turned away for good. */
  refusal = "";
  /** @type {SavedPosts["scan"]} */
  scan;
  onSaved = () => {};

  /** @param {CapturedPosts} captured */
  add({ account, posts, profile }) {
    for (const post of posts) this.ids.add(post.id);
    for (let start = 0; start === 0 || start < posts.length; start += POSTS_PER_BATCH) {
      this.#batches.push({ account, profile, posts: posts.slice(start, start + POSTS_PER_BATCH) });
    }
    this.flush();
  }

  flush() {
    this.#sending ??= this.#sendAll().finally(() => {
      this.#sending = null;
    });
    return this.#sending;
  }

  async #sendAll() {
    while (this.#batches.length > 0) {
      const reply = await askBackground("savePosts", this.#batches[0]);
      if (reply.ok) this.#keepVerdicts(reply.value);
      else if (reply.problem === "refused") this.refusal = reply.message;
      else if (reply.problem !== "paused") {
        this.obstacle = reply.message;
        return;
      }
      this.#batches.shift();
    }
    this.obstacle = "";
  }

  /** @param {SavedPosts} saved */
  #keepVerdicts({ posts, scan }) {
    this.scan = scan ?? this.scan;
    for (const post of posts) {
      if (post.verdict.warn && !post.decision) this.riskyPosts.set(post.id, post);
      else this.riskyPosts.delete(post.id);
    }
    this.onSaved();
  }
}
