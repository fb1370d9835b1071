// Runs in the page's own world, and passes on the responses that X loads for itself. It sends no
// request, reads no request header, and is told nothing by the rest of the extension.

(() => {
  const RESPONSE_EVENT = "overshare:response";
  const REPLACED_EVENT = "overshare:capture-replaced";
  const GRAPHQL_OPERATION = /\/graphql\/[^/]+\/(?!dm|xchat)(\w+)(?:\?|$)/i; // Never messages.

  // A copy from before an extension update stays in the page, and must fall silent.
  let isCurrent = true;
  document.dispatchEvent(new Event(REPLACED_EVENT));
  document.addEventListener(REPLACED_EVENT, () => {
    isCurrent = false;
  });

  /**
   * @param {string} url
   * @param {unknown} requestBody
   * @param {number} status
   * @param {(name: string) => string | null} header
   * @param {string} body
   */
  function passOn(url, requestBody, status, header, body) {
    const operation = GRAPHQL_OPERATION.exec(url)?.[1];
    if (!isCurrent || !operation) return;
    /** @type {CapturedResponse} */
    const detail = {
      operation,
      variables: new URL(url, location.href).searchParams.get("variables") ?? "",
      deletion: operation === "DeleteTweet" ? String(requestBody) : "",
      status,
      remaining: header("x-rate-limit-remaining") ?? "",
      reset: header("x-rate-limit-reset") ?? "",
      body,
    };
    document.dispatchEvent(new CustomEvent(RESPONSE_EVENT, { detail }));
  }

  XMLHttpRequest.prototype.send = new Proxy(XMLHttpRequest.prototype.send, {
    /** @param {XMLHttpRequest} request */
    apply(send, request, args) {
      const onLoad = () => {
        const { responseURL, responseType, response, status } = request;
        if (!GRAPHQL_OPERATION.test(responseURL)) return;
        const body = responseType === "json" ? JSON.stringify(response) : String(response);
        passOn(responseURL, args[0], status, (name) => request.getResponseHeader(name), body);
      };
      request.addEventListener("load", onLoad, { once: true });
      return Reflect.apply(send, request, args);
    },
  });

  window.fetch = new Proxy(window.fetch, {
    apply(fetch, self, args) {
      /** @type {Promise<Response>} */
      const pending = Reflect.apply(fetch, self, args);
      pending
        .then(async (response) => {
          const { url, status, headers } = response;
          if (!GRAPHQL_OPERATION.test(url)) return;
          const body = await response.clone().text();
          passOn(url, args[1]?.body, status, (name) => headers.get(name), body);
        })
        .catch(() => {}); // The page hears of its own failures through `pending`.
      return pending;
    },
  });
})();
