const SCAN_CARD_CSS = `
  .scan { position: fixed; inset: auto 0 24px; margin: auto; width: min(380px, 90vw); }
  .scan.invitation { width: fit-content; padding: 0; border: 0; border-radius: 999px; }
  .scan .start { padding: 9px 18px; }
  .scan h2 { margin: 0; font-size: 15px; }
  .scan p { margin: 6px 0 0; }
  .scan progress { width: 100%; margin-top: 8px; accent-color: var(--accent); }
  .scan .row { margin-top: 12px; }
  .scan .offer { margin-top: 12px; padding-top: 6px; border-top: 1px solid var(--line); }
`;

/** The one box on X that invites a scan, shows its progress, and gives its result. */
class ScanCard {
  /** @type {"nothing" | "invitation" | "progress" | "result"} */
  #showing = "nothing";
  #activity = "";
  #status = element("p", { role: "status" });
  /** @type {HTMLElement | undefined} */
  #continue;
  #buttons = element("div", { class: "row" });
  #count = element("div", { class: "count" });
  #counted = "";
  #box = element("section", { "aria-label": "Overshare scan" });

  /** @param {() => HTMLElement} getLayer */
  constructor(getLayer) {
    this.getLayer = getLayer;
  }

  /** @param {boolean} wanted */
  setInvitation(wanted) {
    if (!wanted && this.#showing === "invitation") this.#hide();
    if (!wanted || this.#showing !== "nothing") return;
    const start = async () => {
      const reply = await askBackground("startScan", { mode: "full" });
      if (!reply.ok) this.showResult({ title: "The scan could not start", summary: reply.message });
    };
    this.#show("invitation", this.#button("start primary", "Scan my posts with Overshare", start));
  }

  /**
   * @param {string} activity
   * @param {SavedPosts["scan"]} scan
   * @param {() => void} onStop
   * @param {() => void} [onContinue]
   */
  showProgress(activity, scan, onStop, onContinue) {
    this.#showCount(scan);
    // Stop is drawn once: replaced in the middle of a click, it would not hear it.
    if (this.#showing !== "progress") {
      this.#activity = "";
      this.#buttons.replaceChildren(this.#button("stop", "Stop", onStop));
      const title = element("h2", {}, "Overshare is scanning your profile");
      this.#show("progress", title, this.#status, this.#count, this.#buttons);
    }
    if (activity === this.#activity) return;
    this.#activity = activity;
    this.#status.replaceChildren(element("span", {}, activity));
    this.#continue?.remove();
    this.#continue = onContinue && this.#button("continue primary", "Continue", onContinue);
    if (this.#continue) this.#buttons.append(this.#continue);
  }

  hideProgress() {
    if (this.#showing === "progress") this.#hide();
  }

  /** @param {ScanResult} result */
  showResult({ title, summary, offerDailyCheck }) {
    const openReport = async () => {
      const reply = await askBackground("openPage", { page: "report" });
      if (!reply.ok) this.showResult({ title, summary: reply.message });
    };
    this.#show(
      "result",
      element("h2", {}, title),
      element("p", { role: "status" }, summary),
      element(
        "div",
        { class: "row" },
        this.#button("report primary", "Open my report", openReport),
        this.#button("close", "Close", () => this.#hide()),
      ),
      ...(offerDailyCheck ? [this.#dailyCheckOffer()] : []),
    );
  }

  #dailyCheckOffer() {
    /** @param {boolean} enabled */
    const answer = (enabled) => () => {
      askBackground("setDailyCheck", { enabled });
      offer.remove();
    };
    const offer = element(
      "div",
      { class: "offer" },
      element("p", {}, "Post from your phone too?"),
      element(
        "p",
        { class: "muted" },
        "Once a day, a background tab can look at your newest posts.",
      ),
      element(
        "div",
        { class: "row" },
        this.#button("daily", "Check daily", answer(true)),
        this.#button("no-daily link", "No thanks", answer(false)),
      ),
    );
    return offer;
  }

  /** @param {SavedPosts["scan"]} scan */
  #showCount(scan) {
    if (!scan) return;
    const { seen, expected } = scan;
    const total = expected && expected > seen ? ` of about ${expected.toLocaleString()}` : "";
    const counted = `${seen.toLocaleString()}${total} checked`;
    if (counted === this.#counted) return;
    this.#counted = counted;
    const bar = { "aria-label": "Posts checked", value: `${seen}`, max: `${expected}` };
    this.#count.replaceChildren(
      ...(expected ? [element("progress", bar)] : []),
      element("p", { class: "muted" }, counted),
    );
  }

  /**
   * @param {string} classes
   * @param {string} label
   * @param {() => void} onclick
   */
  #button(classes, label, onclick) {
    return element("button", { type: "button", class: classes, onclick }, label);
  }

  /**
   * @param {"invitation" | "progress" | "result"} what
   * @param {HTMLElement[]} children
   */
  #show(what, ...children) {
    this.#showing = what;
    this.#box.className = `card scan ${what}`;
    this.#box.replaceChildren(...children);
    this.getLayer().append(this.#box);
  }

  #hide() {
    this.#showing = "nothing";
    this.#box.remove();
  }
}
