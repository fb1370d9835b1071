/**
 * Follows a site's composers as they come and go. The sites navigate without loading a page, so
 * every listener is on the window, from before the site's own scripts run.
 * @param {Site} site
 * @param {AbortSignal} signal
 */
function watchComposers(site, signal) {
  const descriptions = new Descriptions();
  /** @type {Composer[]} */
  let composers = [];
  let frame = 0;

  function discover() {
    const previous = composers;
    composers = findComposers(site).map((elements) => {
      const { editors, isDescription } = elements;
      if (isDescription) descriptions.noteShown(/** @type {HTMLTextAreaElement} */ (editors[0]));
      const known = previous.find((old) =>
        old.elements.editors.some((one) => editors.includes(one)),
      );
      if (known) known.elements = elements;
      return known ?? new Composer(site, elements, descriptions, signal);
    });
    for (const old of previous) if (!composers.includes(old)) old.close();
  }

  /** However much changed, the work is done once a frame, just before the browser paints. */
  function schedule() {
    frame ||= requestAnimationFrame(() => {
      frame = 0;
      if (signal.aborted) return;
      discover();
      for (const composer of composers) composer.refresh();
      for (const composer of composers) composer.paint();
    });
  }

  /** @param {Event} event */
  function onInput({ target }) {
    if (target instanceof HTMLTextAreaElement && target.matches(site.description)) {
      descriptions.noteEdit(target);
    } else if (!composers.some((one) => one.hasPictures || one.elements.isDescription)) {
      descriptions.texts.clear();
    }
    schedule();
  }

  /** @param {MouseEvent | KeyboardEvent} event */
  function onClickOrKey(event) {
    // A site's made-up events would otherwise tell it which drafts we stop. Ours pass this way too.
    if (!event.isTrusted) return;
    if (frame && (event.type === "click" || event.ctrlKey || event.metaKey)) discover();
    for (const composer of composers) composer.guard.intercept(event);
  }

  function recheck() {
    for (const composer of composers) composer.checker.recheck();
  }

  function repaint() {
    for (const composer of composers) composer.repaint();
  }

  const early = { capture: true, signal };
  for (const type of /** @type {const} */ (["click", "keydown", "keyup"])) {
    addEventListener(type, onClickOrKey, early);
  }
  addEventListener("input", onInput, early);
  for (const type of ["scroll", "resize", "focusin", "transitionend", "animationend"]) {
    addEventListener(type, repaint, { ...early, passive: true });
  }
  // Settings may have changed in another tab.
  addEventListener("focus", recheck, { signal });
  document.addEventListener("visibilitychange", () => document.hidden || recheck(), { signal });
  onTabMessage("stateChanged", recheck, signal);
  onTabMessage("composerStatus", () => composerStatus(site), signal);

  const observer = new MutationObserver(schedule);
  observer.observe(document, { childList: true, characterData: true, subtree: true });
  signal.addEventListener("abort", () => observer.disconnect());
  schedule();
}

/**
 * An editor without its button counts as missing: we could highlight, but not ask before posting.
 * @param {Site} site
 * @returns {TabMessages["composerStatus"]}
 */
function composerStatus(site) {
  const posts = findComposers(site).filter((elements) => !elements.isDescription);
  if (posts.length > 0) return posts.every((elements) => elements.button) ? "found" : "missing";
  return site.expectsComposer() || document.querySelector(site.postButton) ? "missing" : "none";
}
