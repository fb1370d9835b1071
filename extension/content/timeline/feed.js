const SPARE_REQUESTS = 5; // Left unused, so that X still works for the user.
const RATE_LIMIT_WINDOW_MS = 15 * 60_000;
const TOO_MANY_REQUESTS = 429;

/** How far X has loaded the user's own timeline on the page that this tab opened with. */
class TimelineFeed {
  path = location.pathname;
  responses = 0;
  respondedAt = 0;
  /** Responses in a row that brought nothing new. */
  fruitless = 0;
  limitedUntil = 0;
  /** @type {ParsedResponse["kind"] | "rate_limited" | null} */
  latest = null;
  hadUnrecognised = false;
  hadProfile = false;
  /** @type {Set<string>} */
  #entryIds = new Set();

  get newestId() {
    return [...this.#entryIds].sort(comparePostIds).at(-1);
  }

  /**
   * Whether everything newer than this post has loaded.
   * @param {string} id
   */
  hasReached(id) {
    const last = [...this.#entryIds].at(-1);
    return last !== undefined && comparePostIds(last, id) <= 0;
  }

  /**
   * @param {CapturedResponse} response
   * @param {ParsedResponse} parsed
   */
  record({ status, remaining, reset }, { kind, entryIds }) {
    if (!isAtPath(this.path)) return;
    this.responses += 1;
    this.respondedAt = Date.now();
    if (status === TOO_MANY_REQUESTS) this.latest = "rate_limited";
    else this.latest = status >= 400 ? "error" : kind;
    this.hadUnrecognised ||= this.latest === "unrecognised";

    const before = this.#entryIds.size;
    for (const id of entryIds) this.#entryIds.add(id);
    const isFruitful = this.#entryIds.size > before || this.latest === "unrecognised";
    this.fruitless = isFruitful ? 0 : this.fruitless + 1;

    if (status === TOO_MANY_REQUESTS || Number.parseInt(remaining, 10) <= SPARE_REQUESTS) {
      // A wrong clock must make the wait neither nothing nor endless.
      const wait = Number(reset) * 1000 - Date.now();
      const isPlausible = wait > 0 && wait < RATE_LIMIT_WINDOW_MS;
      this.limitedUntil = Date.now() + (isPlausible ? wait + 1000 : RATE_LIMIT_WINDOW_MS);
    }
  }
}
