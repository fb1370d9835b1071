/** What the user can tell the extension from the panel, and how it went. */
class Choices {
  /** @type {{message: string, undo?: () => unknown} | null} */
  notice = null;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * @param {string} phrase
   * @param {string} aspect
   */
  async markPublic(phrase, aspect) {
    /** @param {boolean} isPublic */
    const send = (isPublic) => askBackground("markPublic", { phrase, aspect, isPublic });
    this.#report(await send(true), {
      message: `“${shorten(phrase)}” now counts as public.`,
      undo: async () => this.#report(await send(false)),
    });
  }

  /** @param {"hour" | "site"} scope */
  async pause(scope) {
    this.#report(await askBackground("pause", { scope, paused: true }));
  }

  async openSettings() {
    this.#report(await askBackground("openPage", { page: "settings" }));
  }

  /**
   * @param {Reply<unknown>} reply
   * @param {Choices["notice"]} [success]
   */
  #report(reply, success = null) {
    this.notice = reply.ok ? success : { message: reply.message };
    this.#onChange();
  }
}
