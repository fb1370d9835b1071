/** @type {Site} */
const MASTODON_SITE = {
  editor: "#mastodon .compose-form textarea.autosuggest-textarea__textarea",
  postButton: '#mastodon .compose-form button[type="submit"]',
  extras: {
    "the content warning": "#cw-spoiler-input:enabled",
    "a poll choice": '.poll__option input[type="text"]',
  },
  pictures: ".compose-form__upload",
  description: ".dialog-modal textarea#description, textarea#upload-modal__description",
  directMessage: ".compose-form__dropdowns .icon-at",
  expectsComposer: () =>
    location.pathname === "/publish" || document.querySelector(".compose-form") !== null,
};
