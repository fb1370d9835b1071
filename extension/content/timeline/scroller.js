const SCROLL_TICK_MS = 120;
const PAGE_GAP_STEP_MS = 600;
const LONGEST_PAGE_GAP_MS = 4000;
const MAX_RESPONSES_PER_PAGE = 40;
const MAX_FRUITLESS_RESPONSES = 3;
// Waits at the bottom of the page are counted in ticks, so that time spent paused is not among them.
const AWAITED_PAGE_TICKS = 500;
const STALL_TICKS = 100;
const RENDER_TICKS = 8;
const NUDGE_TICKS = 25;

/** Scrolls one page of the user's profile at a reader's pace, so that X loads it. */
class TimelineScroller {
  #idleTicks = 0;
  #progress = "";

  /**
   * @param {TimelineFeed} feed
   * @param {string | null} stopAt a post from which on everything is already known
   */
  constructor(feed, stopAt) {
    this.feed = feed;
    this.stopAt = stopAt;
  }

  /** @returns {PageEnding | null} null while there is more to read */
  get ending() {
    const { latest, responses, fruitless, hadUnrecognised } = this.feed;
    const isCaughtUp = this.stopAt !== null && this.feed.hasReached(this.stopAt);
    const patience = latest === "posts" ? AWAITED_PAGE_TICKS : STALL_TICKS;
    const isStuck = this.#idleTicks >= patience || fruitless >= MAX_FRUITLESS_RESPONSES;
    // What the responses did not give can only be read once it has been drawn and scrolled to.
    const isRead = !hadUnrecognised || this.#idleTicks >= RENDER_TICKS;
    const isFinished = (latest === "end" || isCaughtUp) && isRead;
    if (!isFinished && !isStuck && responses < MAX_RESPONSES_PER_PAGE) return null;
    if (hadUnrecognised || latest === null) return "unrecognised";
    if (isFinished) return "end";
    if (latest === "rate_limited" || latest === "error") return latest;
    return isStuck ? "stalled" : "page_limit";
  }

  step() {
    const { responses, respondedAt } = this.feed;
    // A short history goes quickly; a long one settles to a page every four seconds.
    if (Date.now() < respondedAt + Math.min(responses * PAGE_GAP_STEP_MS, LONGEST_PAGE_GAP_MS)) {
      return;
    }
    const progress = `${responses} ${document.documentElement.scrollHeight}`;
    const before = scrollY;
    // Less than a screenful, because X removes posts from the page once they are out of sight.
    scrollBy({ top: innerHeight * 0.9, behavior: "instant" });
    if (progress !== this.#progress) this.#idleTicks = 0;
    else if (scrollY === before) this.#idleTicks += 1;
    this.#progress = progress;
    // X tries a failed page again only when the end of the list comes back into view.
    if (this.#idleTicks % NUDGE_TICKS === NUDGE_TICKS - 1) {
      this.#idleTicks += 1;
      scrollBy({ top: -2 * innerHeight, behavior: "instant" });
    }
  }
}
