/** @type {Site} */
const BLUESKY_SITE = {
  editor: ".tiptap.ProseMirror[contenteditable]",
  line: "p",
  postButton: '[data-testid="composerPublishBtn"]',
  extras: {},
  pictures: '[data-testid="selectedPhotosView"], video[src^="blob:"]',
  description: '[role="dialog"]:has([data-testid="altTextSaveBtn"]) textarea',
  expectsComposer: () => document.querySelector('[data-testid="composePostView"]') !== null,
};
