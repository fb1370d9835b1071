/**
 * Aborts once the extension that injected these scripts is gone. Chromium leaves them running
 * after an update, beside their replacements, and the only sign is that `runtime.id` vanishes.
 * These listeners are registered first, so a stale script never acts on the user's next move.
 */
const contentLifetime = (() => {
  const controller = new AbortController();
  const { signal } = controller;
  const abortIfOrphaned = () => {
    if (!chrome.runtime?.id) controller.abort();
  };
  const replaced = "overshare-replaced";
  window.dispatchEvent(new Event(replaced));
  const moves = ["keydown", "click", "focus", "pointerover", "scroll"];
  // Only the backend's pages talk to us in messages. Draft.js posts some at every keystroke.
  if (location.protocol === "http:") moves.push("message");
  for (const type of [replaced, ...moves]) {
    window.addEventListener(type, abortIfOrphaned, { capture: true, passive: true, signal });
  }
  onTabMessage("ping", () => true, signal);
  return signal;
})();
