import { byId, el, highlighted } from "../dom.js";
import { api } from "../session.js";

const WARNING_RISK = 2;

/**
 * @typedef {{start: number, end: number, aspect: string, risk: number}} Highlight
 * @typedef {{status: string, reason?: string, warn: boolean, highlights: Highlight[]}} Verdict
 * @typedef {{aspects: Record<string, {label: string, misuse: string}>, reasons: Record<string, string>}} Wording
 */

/** @param {string | undefined} cause */
const notChecked = (cause) => el("p", { class: "notice" }, `Not checked. ${cause}`);

/** @param {string} text @param {Verdict} verdict @param {Wording} wording */
function explain(text, verdict, { aspects, reasons }) {
  const caveats = verdict.reason ? [notChecked(reasons[verdict.reason])] : [];
  if (!verdict.warn)
    return verdict.reason ? caveats : [el("p", { class: "notice good" }, "Nothing to warn about.")];

  const warned = verdict.highlights.filter(({ risk }) => risk >= WARNING_RISK);
  const worstFirst = warned.toSorted((a, b) => b.risk - a.risk);
  const findings = worstFirst
    .filter(
      (highlight) => highlight === worstFirst.find(({ aspect }) => aspect === highlight.aspect),
    )
    .map(({ aspect, risk }) =>
      el(
        "p",
        { class: "row" },
        el("span", { class: `badge risk-${risk}` }, aspects[aspect]?.label),
        aspects[aspect]?.misuse,
      ),
    );
  return [
    el("p", { class: "tried-text", dir: "auto", tabindex: 0 }, ...highlighted(text, warned)),
    ...findings,
    ...caveats,
  ];
}

export function initTryBox() {
  const box = /** @type {HTMLTextAreaElement} */ (byId("try-text"));
  const result = byId("try-result");
  const wording = api("/aspects");
  let isChecking = false;

  /** @param {string} text */
  async function describe(text) {
    if (!text.trim()) return [];
    try {
      const { verdicts } = await api("/check", { body: { texts: [text] } });
      return explain(text, verdicts[0], await wording);
    } catch (error) {
      return [notChecked(/** @type {Error} */ (error).message)];
    }
  }

  // One request at a time; an answer for a text that has since changed is dropped.
  async function check() {
    if (isChecking) return;
    isChecking = true;
    const text = box.value;
    const description = await describe(text);
    isChecking = false;
    if (text === box.value) result.replaceChildren(...description);
    else check();
  }

  box.addEventListener("input", check);
  for (const button of document.querySelectorAll("[data-example]")) {
    button.addEventListener("click", () => {
      box.value = button.getAttribute("data-example") ?? "";
      check();
    });
  }
}
