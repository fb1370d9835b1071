/** @type {Site} */
const X_SITE = {
  // The same prefix is on the editor's wrappers. Messages and Articles have other names.
  editor: '[data-testid^="tweetTextarea_"][contenteditable]',
  line: "[data-block]",
  postButton: '[data-testid="tweetButton"], [data-testid="tweetButtonInline"]',
  extras: { "a poll choice": 'input[name^="Choice"]' },
  // A quoted post sits among the attachments too, but only the user's own files are blobs.
  pictures: `[data-testid="attachments"] :is(img[src^="blob:"], video[src^="blob:"], source[src^="blob:"])`,
  description: 'textarea:is([name="altTextInput"], [data-testid="altTextInput"])',
  expectsComposer: () =>
    /^\/(home|compose\/(post|tweet))$/.test(location.pathname) && innerWidth >= 500,
};
