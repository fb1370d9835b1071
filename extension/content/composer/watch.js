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
  let hasPageChanged = true; // In more than its text, so composers may have come, gone or been covered.

  function discover() {
    const previous = composers;
    composers = findComposers(site).map((elements) => {
      const { editors } = elements;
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
      if (hasPageChanged) discover();
      for (const { elements } of composers) {
        if (elements.isDescription) {
          descriptions.noteShown(/** @type {HTMLTextAreaElement} */ (elements.editors[0]));
        }
      }
      for (const composer of composers) composer.refresh();
      for (const composer of composers) composer.paint(hasPageChanged);
      hasPageChanged = false;
    });
  }

  /** @param {MutationRecord[]} changes */
  function onMutations(changes) {
    hasPageChanged ||= changes.some(addsOrRemovesElements);
    schedule();
  }

  /** @param {Event} event */
  function onInput({ target }) {
    if (target instanceof HTMLTextAreaElement && target.matches(site.description)) {
      descriptions.noteEdit(target);
    } else if (!composers.some((one) => one.hasPictures || one.elements.isDescription)) {
      descriptions.texts.clear();
    }
    // An element can become an editor through its attributes alone, which are not observed.
    hasPageChanged ||= !composers.some(({ parts }) =>
      parts.some((part) => part.field?.element === target),
    );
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

  const observer = new MutationObserver(onMutations);
  observer.observe(document, { childList: true, characterData: true, subtree: true });
  signal.addEventListener("abort", () => observer.disconnect());
  schedule();
}

/** @param {MutationRecord} change */
function addsOrRemovesElements({ type, addedNodes, removedNodes }) {
  if (type !== "childList") return false;
  return [...addedNodes, ...removedNodes].some((node) => node.nodeType === Node.ELEMENT_NODE);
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
