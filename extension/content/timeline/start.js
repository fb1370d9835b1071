// On X: records the user's own posts as they browse, marks their profile, and runs scans.

const INVITATION_SCROLL_LIMIT = 200;

/** @param {AbortSignal} signal */
async function initTimeline(signal) {
  const feed = new TimelineFeed();
  const outbox = new TimelineOutbox();
  watchResponses(feed, outbox, signal);
  window.addEventListener("focus", () => outbox.flush(), { signal });

  /** @type {HTMLElement | undefined} */
  let layer;
  const getLayer = () => (layer ??= createLayer(signal, SCAN_CARD_CSS + POST_MARKS_CSS));
  const card = new ScanCard(getLayer);
  /** @type {PostMarks | undefined} */
  let marks;
  /** @type {Record<string, {label: string}> | undefined} */
  let aspects;
  let isProtected = false;
  let frame = 0;

  function draw() {
    frame = 0;
    const handle = isProtected && isOnOwnProfile() ? signedInXHandle() : undefined;
    card.setInvitation(handle !== undefined && scrollY < INVITATION_SCROLL_LIMIT);
    if (handle) marks ??= new PostMarks(getLayer());
    marks?.draw(handle ? ownPostElements(handle) : [], outbox.riskyPosts, aspects ?? {});
  }

  function requestDraw() {
    if (!signal.aborted) frame ||= requestAnimationFrame(draw);
  }

  async function refreshState() {
    const [state, wording] = await Promise.all([askBackground("state"), askBackground("aspects")]);
    isProtected = state.ok && state.value.status === "protected";
    if (wording.ok) aspects = wording.value.aspects;
    outbox.flush();
    requestDraw();
  }

  outbox.onSaved = () => (isProtected ? requestDraw() : refreshState());
  onTabMessage("stateChanged", () => void refreshState(), signal);
  window.addEventListener("scroll", requestDraw, { passive: true, signal });
  window.addEventListener("resize", requestDraw, { signal });
  const observer = new MutationObserver(requestDraw);
  observer.observe(document, { childList: true, subtree: true });
  signal.addEventListener("abort", () => observer.disconnect());
  refreshState();

  const run = await askBackground("scanForTab");
  if (run.ok && run.value) await new TimelineScan(run.value, feed, outbox, card, signal).carryOut();
}

initTimeline(contentLifetime);
