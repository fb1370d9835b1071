// Carries out this tab's share of a scan: one page. The background remembers the rest.

const SCAN_RETRY_MS = 1500;

class TimelineScan {
  #stopper = new AbortController();

  /**
   * @param {ScanRun} run
   * @param {TimelineFeed} feed
   * @param {TimelineOutbox} outbox
   * @param {ScanCard} card
   * @param {AbortSignal} signal
   */
  constructor(run, feed, outbox, card, signal) {
    this.run = run;
    this.feed = feed;
    this.outbox = outbox;
    this.card = card;
    this.signal = AbortSignal.any([signal, this.#stopper.signal]);
    this.scroller = new TimelineScroller(feed, run.stopAt[run.page] ?? null);
  }

  async carryOut() {
    onTabMessage("scanStopped", () => this.#stopper.abort(), this.signal);
    this.signal.addEventListener("abort", () => this.card.hideProgress());
    while (!this.signal.aborted) {
      const { account } = this.run;
      await delay(await (account ? this.#advance(account) : this.#begin()));
    }
  }

  /** Like `#advance`, resolves to the time to wait before the next step. */
  async #begin() {
    const account = signedInXAccount();
    if (!account) {
      this.#show(signedInXId() ? "Looking for your profile…" : "Sign in to X to start the scan.");
      return SCROLL_TICK_MS * 3;
    }
    const reply = await askBackground("beginScan", { account });
    if (!reply.ok) return this.#waitBecause(reply.message);
    return this.#open(timelinePaths(account.handle)[0]);
  }

  /** @param {XAccount} account */
  async #advance(account) {
    const path = timelinePaths(account.handle)[this.run.page];
    const isSwitched = signedInXId() !== account.id;
    if (isSwitched !== this.run.isSwitched) {
      // X loads a new page at each switch, so the background has to remember it.
      await askBackground("noteAccountSwitch", { isSwitched });
      this.run.isSwitched = isSwitched;
      if (!isSwitched) return this.#open(path);
    }
    if (isSwitched) return this.#waitBecause(`Paused. Switch back to @${account.handle} to go on.`);
    if (!isAtPath(path) || !isAtPath(this.feed.path)) {
      this.#show("Paused, because this tab left your profile.", () => this.#open(path));
      return SCAN_RETRY_MS;
    }

    this.#readShown(account);
    await this.outbox.flush();
    if (this.outbox.refusal) return this.#finishPage("refused", account);
    if (this.outbox.obstacle) return this.#waitBecause(`Waiting. ${this.outbox.obstacle}`);
    if (this.scroller.ending) return this.#finishPage(this.scroller.ending, account);
    if (this.run.mode !== "daily") return this.#scroll(account);
    // A hidden tab cannot scroll, so the first response is all there is.
    return this.feed.latest ? this.#finishPage("page_limit", account) : SCROLL_TICK_MS;
  }

  /** @param {XAccount} account */
  #scroll(account) {
    const { limitedUntil, latest, newestId } = this.feed;
    if (Date.now() < limitedUntil) {
      const time = new Date(limitedUntil).toLocaleTimeString([], { timeStyle: "short" });
      return this.#waitBecause(`X limits how fast posts load. The scan goes on at ${time}.`);
    }
    if (latest === "rate_limited" && !newestId) return this.#retryFirstResponse(account);
    if (document.hidden) return this.#waitBecause("Paused while this tab is out of sight.");
    this.#show(this.run.page === 0 ? "Reading your posts…" : "Reading your replies…");
    this.scroller.step();
    return SCROLL_TICK_MS;
  }

  /**
   * With nothing to scroll, only a reload makes X ask again. It gets one.
   * @param {XAccount} account
   */
  #retryFirstResponse(account) {
    const [load] = /** @type {PerformanceNavigationTiming[]} */ (
      performance.getEntriesByType("navigation")
    );
    if (load.type === "reload") return this.#finishPage("rate_limited", account);
    this.#stopper.abort();
    location.reload();
    return 0;
  }

  /**
   * The fallback for whatever X shows that its responses did not give.
   * @param {XAccount} account
   */
  #readShown(account) {
    const posts = ownPostElements(account.handle)
      .filter(({ id }) => !this.outbox.ids.has(id))
      .map(readShownPost);
    if (posts.length === 0) return;
    const profile = this.feed.hadProfile ? undefined : readShownProfile(account.handle);
    this.outbox.add({ account, posts, profile });
  }

  /**
   * @param {PageEnding} ending
   * @param {XAccount} account
   */
  async #finishPage(ending, account) {
    const { page } = this.run;
    const reply = await askBackground("finishScanPage", {
      page,
      ending,
      newestId: this.feed.newestId,
      refusal: this.outbox.refusal,
    });
    if (!reply.ok) return this.#waitBecause(`Waiting. ${reply.message}`);
    if (!reply.value) return this.#open(timelinePaths(account.handle)[page + 1]);
    this.#stopper.abort();
    this.card.showResult(reply.value);
    return 0;
  }

  /**
   * A full load, so that the page's first response is seen.
   * @param {string} path
   */
  #open(path) {
    if (!this.signal.aborted) location.assign(path);
    this.#stopper.abort();
    return 0;
  }

  /** @param {string} reason */
  #waitBecause(reason) {
    this.#show(reason);
    return SCAN_RETRY_MS;
  }

  /**
   * @param {string} activity
   * @param {() => void} [onContinue]
   */
  #show(activity, onContinue) {
    if (this.signal.aborted) return;
    this.card.showProgress(activity, this.outbox.scan, () => this.#stop(), onContinue);
  }

  async #stop() {
    this.#stopper.abort();
    const reply = await askBackground("stopScan");
    if (reply.ok) this.card.showResult(reply.value);
  }
}
