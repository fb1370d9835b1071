import { mountClients } from "../clients.js";
import { byId, withCode } from "../dom.js";
import { api } from "../session.js";
import { initPairing } from "./pairing.js";
import { initTryBox } from "./try-box.js";

async function initAbout() {
  const about = await api("/about");
  byId("about").textContent =
    `Overshare ${about.version}, running on ${about.device}. Your data is in ${about.home}.`;
  byId("extension-dir").textContent = about.extension_dir;
  const copy = byId("copy-folder");
  copy.addEventListener("click", async () => {
    await navigator.clipboard.writeText(about.extension_dir);
    copy.textContent = "Copied";
  });
}

async function initAutostart() {
  const box = /** @type {HTMLInputElement} */ (byId("autostart"));
  /** @param {{enabled: boolean, obstacle: string | null}} state */
  function show({ enabled, obstacle }) {
    box.checked = enabled;
    box.disabled = obstacle !== null;
    byId("autostart-obstacle").replaceChildren(...withCode(obstacle ?? ""));
    byId("always-on").classList.toggle("complete", enabled && !obstacle);
  }
  show(await api("/autostart"));
  box.addEventListener("click", async (event) => {
    event.preventDefault(); // The box shows only what the backend confirms.
    show(await api("/autostart", { method: "PUT", body: { enabled: box.checked } }));
  });
}

byId("access").addEventListener("toggle", () => mountClients(byId("clients")));
initTryBox();
initPairing();
initAbout();
initAutostart();
