// Adds the user's own Bluesky or Mastodon account by its handle.

import { el } from "../dom.js";
import { ApiError, api } from "../session.js";

/** @param {import("./activity.js").Activity} activity @param {() => void} onChange */
export function accountForm(activity, onChange) {
  let lastCode = "";

  /** @param {string} handle */
  function add(handle) {
    return activity.run(async () => {
      activity.show(`Looking up ${handle}`);
      try {
        const { account, code, task } = await api("/accounts", { body: { handle } });
        if (code) return askForProof(handle, code);
        input.value = "";
        activity.conclude(account.handle, await activity.watch(account.handle, task));
        onChange();
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        activity.tell("danger", error.message);
      }
    });
  }

  /** @param {string} handle @param {string} code */
  function askForProof(handle, code) {
    const again = el(
      "button",
      { type: "button", class: "small", onclick: () => add(handle) },
      "It is in my bio",
    );
    const request = [
      "To show that this account is yours, add ",
      el("code", {}, code),
      " to its bio.",
    ];
    const other =
      " You can remove it afterwards. Or open the site, signed in, with the extension on.";
    const notYet = code === lastCode && "It is not there yet; a change can take a minute to show. ";
    lastCode = code;
    activity.tell("warn", el("p", {}, notYet, ...request, other), again);
  }

  const suggestions = el("datalist", { id: "import-signed-in" });
  async function suggest() {
    /** @type {{accounts: {handle: string}[]}} */
    const { accounts } = await api("/accounts/signed-in");
    suggestions.replaceChildren(...accounts.map(({ handle }) => el("option", { value: handle })));
  }

  const input = el("input", {
    id: "import-handle",
    list: suggestions.id,
    placeholder: "name.bsky.social or @name@mastodon.social",
    required: true,
    autocapitalize: "off",
    autocomplete: "off",
    spellcheck: "false",
    onfocus: suggest,
  });

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    add(input.value);
  }

  return el(
    "form",
    { class: "import-account", onsubmit: submit },
    el("label", { for: input.id }, "Or scan your Bluesky or Mastodon account"),
    el("div", { class: "row" }, input, suggestions, el("button", {}, "Add account")),
  );
}
