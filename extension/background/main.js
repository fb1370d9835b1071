// Listeners are registered at the top level, so that the browser wakes the background for them.

import { answerRequest } from "./requests.js";

chrome.runtime.onMessage.addListener((message, sender, respond) => {
  answerRequest(message, sender).then(respond);
  return true;
});
