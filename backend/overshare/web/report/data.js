// Export, erasing, and who has access.

import { mountClients } from "../clients.js";
import { byId, el } from "../dom.js";
import { api, request } from "../session.js";
import { refresh, state } from "./state.js";
import { count, nameOf } from "./words.js";

const NO_RETURN = "Nothing is collected again until you scan or import. This cannot be undone.";

/** @param {import("./state.js").Status} status */
export async function loadData({ accounts }) {
  await mountClients(byId("clients"));
  return () => byId("erasable").replaceChildren(...accounts.map(accountRow));
}

/** @param {import("./state.js").Account} account */
function accountRow(account) {
  const name = nameOf(account);
  const onclick = () =>
    erase(
      `/accounts/${account.id}`,
      name,
      "Its stored posts, findings and your marks are removed.",
    );
  return el(
    "div",
    { class: "line" },
    el(
      "div",
      {},
      el("strong", {}, name),
      el("div", { class: "muted" }, count(account.posts, "post")),
    ),
    el(
      "button",
      { type: "button", class: "small danger", "aria-label": `Erase ${name}`, onclick },
      "Erase",
    ),
  );
}

/** @param {string} path @param {string} name @param {string} consequence */
async function erase(path, name, consequence) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("confirm-erase"));
  byId("confirm-title").textContent = `Erase ${name}?`;
  byId("confirm-text").textContent = `${consequence} ${NO_RETURN}`;
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  if (dialog.returnValue !== "erase") return;

  byId("erased").textContent = "Erasing…";
  await api(path, { method: "DELETE" }).finally(() => byId("erased").replaceChildren());
  byId("erased").textContent = `Erased ${name}.`;
  // The hidden views still hold the erased words.
  for (const id of ["posts", "profile", "combinations", "active-filters"])
    byId(id).replaceChildren();
  Object.assign(state, { filters: {}, subject: "" });
  refresh();
}

/** @param {HTMLButtonElement} button */
async function download(button) {
  const { format } = button.dataset;
  button.disabled = true;
  try {
    const href = URL.createObjectURL(
      await (await request(`/report/export?format=${format}`)).blob(),
    );
    el("a", { href, download: `overshare.${format}` }).click();
    URL.revokeObjectURL(href);
  } finally {
    button.disabled = false;
  }
}

for (const button of byId("data-view").querySelectorAll("button")) {
  if (button.dataset.format) button.addEventListener("click", () => download(button));
}
byId("erase-all").addEventListener("click", () =>
  erase(
    "/accounts",
    "everything",
    "All stored posts, findings and marks are removed, with your watch list and public phrases.",
  ),
);
