// The pieces of the panel and of the question at Post.

const PHRASES_PER_TOPIC = 5;
const LONGEST_QUOTE = 80;

/** @param {string} text */
function shorten(text) {
  const characters = Array.from(text);
  return characters.length > LONGEST_QUOTE
    ? `${characters.slice(0, LONGEST_QUOTE).join("")}…`
    : text;
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [subject] tells a screen reader which of several such buttons this is
 */
function linkButton(label, onclick, subject) {
  const name = subject ? `${label}: ${subject}` : label;
  return element("button", { class: "link", "aria-label": name, onclick }, label);
}

/**
 * The edits, with a few words around each.
 * @param {Fix} fix
 * @param {number} words
 * @returns {Child[]}
 */
function previewFix({ before, edits }, words) {
  /** @type {(text: string, head: number, tail: number) => string} */
  const abridge = (text, head, tail) => {
    const tokens = text.split(/(?<=\S)(?=\s+\S)/);
    if (tokens.length <= head + tail + 1) return text;
    return [
      ...tokens.slice(0, head),
      head ? " …" : "…",
      ...tokens.slice(tokens.length - tail),
    ].join("");
  };
  const changes = edits.flatMap(({ start, end, replacement }, index) => [
    abridge(before.slice(edits[index - 1]?.end ?? 0, start), index > 0 ? words : 0, words),
    end > start && element("del", {}, shorten(before.slice(start, end))),
    replacement && element("ins", {}, replacement),
  ]);
  return [...changes, abridge(before.slice(edits.at(-1)?.end), words, 0)];
}

/**
 * @param {Fix} fix
 * @param {(fix: Fix) => unknown} apply
 */
function fixRow(fix, apply) {
  const { target, part } = fix;
  const attributes = {
    class: target ? "link" : "primary",
    "aria-label": target ? `Apply to ${shorten(target.phrase)}` : "Apply safer wording",
    disabled: fix.before !== part.text,
    onclick: () => apply(fix),
  };
  const preview = element("p", {}, ...previewFix(fix, target ? 1 : 6));
  return element("div", { class: "fix" }, preview, element("button", attributes, "Apply"));
}

/**
 * @param {Topic} topic
 * @param {(phrase: Topic["phrases"][number]) => Child[]} [controlsFor]
 */
function topicCard({ label, misuse, risk, phrases }, controlsFor = () => []) {
  const rows = phrases.slice(0, PHRASES_PER_TOPIC).map((entry) => {
    const { place } = entry.part;
    return element(
      "li",
      { class: "phrase" },
      element("mark", {}, shorten(entry.phrase)),
      place && element("span", { class: "muted" }, ` in ${place}`),
      ...controlsFor(entry),
    );
  });
  const more = phrases.length - rows.length;
  return element(
    "div",
    { class: `topic risk-${risk}` },
    element("h3", {}, label),
    element("p", { class: "muted" }, misuse),
    element("ul", {}, ...rows),
    more > 0 && element("p", { class: "muted" }, `and ${more} more`),
  );
}

/** @param {string} note */
function historyCard(note) {
  return element("p", { class: "history" }, note);
}

/**
 * @param {string} message
 * @param {string} label
 * @param {() => unknown} [action]
 */
function noticeCard(message, label, action) {
  const button = action && linkButton(label, action);
  return element("div", { class: "fix" }, element("p", {}, message), button);
}
