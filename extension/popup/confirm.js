import { attempt, byId, say } from "./page.js";

/** @param {boolean} replace */
async function answer(replace) {
  if (!(await attempt("confirmPairing", { replace }))) return;
  const tab = await chrome.tabs.getCurrent();
  if (tab?.id !== undefined) await chrome.tabs.remove(tab.id);
}

say("port", new URLSearchParams(location.search).get("port") ?? "");
byId("keep").addEventListener("click", () => answer(false));
byId("replace").addEventListener("click", () => answer(true));
