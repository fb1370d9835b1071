// One post in the clean-up list.

import { el, highlighted } from "../dom.js";
import { decisionButtons } from "./decisions.js";
import { aspects, day, labelOf, nameOf, siteOf } from "./words.js";

/**
 * @typedef {{aspect: string, phrase: string, posts: number}} Fact
 * @typedef {{id: number, kind: string, platform: string, handle: string, text: string, url: string | null,
 *   place: string | null, created_at: number | null, has_media: boolean, decision: string | null, new: boolean,
 *   risk: number, reason: string | null, facts: Fact[], highlights: {start: number, end: number, risk: number}[],
 *   sentences: {start: number, attention: number}[]}} Post
 */

const LONG_POST = 600;

/** @param {Post} post */
export function postCard(post) {
  const when =
    post.kind === "post"
      ? post.created_at
        ? day(post.created_at)
        : "No date"
      : `Profile ${post.kind}`;
  const site = siteOf(post.platform);
  const link = { class: "button open", href: post.url, target: "_blank", rel: "noreferrer" };
  return el(
    "li",
    { class: "card post", "data-id": post.id, tabindex: -1 },
    el("input", {
      type: "checkbox",
      "aria-label": `Select the post: ${post.facts[0]?.phrase ?? when}`,
    }),
    el(
      "div",
      {},
      el(
        "div",
        { class: "row meta muted" },
        el("span", {}, `${when} · ${nameOf(post)}`),
        post.risk === 3 && el("span", { class: "badge risk-3" }, "Serious"),
        post.new && el("span", { class: "badge new" }, "New"),
        post.decision && el("span", { class: "badge good" }, `Marked as ${post.decision}`),
        post.reason && el("span", { class: "badge" }, "Only partly checked"),
        post.has_media && el("span", { class: "badge" }, "Pictures not checked"),
      ),
      postText(post),
      post.place &&
        el("p", { class: "place" }, "Location tag: ", el("mark", { dir: "auto" }, post.place)),
      reasons(post),
      el(
        "div",
        { class: "row actions" },
        post.url && el("a", link, site ? `Open on ${site}` : "Open the original"),
        ...decisionButtons([post.id], post.decision),
      ),
    ),
  );
}

/**
 * A row for each sentence, beside a bar as dark as the attention that the model gave it.
 * @param {Post} post
 */
function postText({ text, sentences, highlights }) {
  const characters = [...text];
  const strongest = Math.max(...sentences.map(({ attention }) => attention));
  const rows = (sentences.length ? sentences : [null]).map((sentence, index) => {
    const start = index && sentence ? sentence.start : 0;
    const end = sentences[index + 1]?.start ?? characters.length;
    const within = highlights
      .filter((span) => span.start < end && span.end > start)
      .map((span) => ({
        ...span,
        start: Math.max(span.start, start) - start,
        end: Math.min(span.end, end) - start,
      }));
    const words = characters.slice(start, end).join("").trimEnd();
    const row = el("p", { class: "sentence", dir: "auto" }, ...highlighted(words, within));
    row.style.setProperty(
      "--attention",
      String(sentence && strongest ? sentence.attention / strongest : 0),
    );
    row.hidden = characters.length > LONG_POST && !within.length;
    return row;
  });
  const expand = el("button", { type: "button", class: "link" }, "Show the whole post");
  expand.addEventListener("click", () => {
    for (const row of rows) row.hidden = false;
    expand.closest("li")?.focus();
    expand.remove();
  });
  return el("div", { class: "text" }, ...rows, rows.some((row) => row.hidden) && expand);
}

/** @param {Post} post */
function reasons({ facts, decision }) {
  const [first] = facts;
  if (!first)
    return el("p", { class: "why muted" }, "Harmless alone, but part of a dangerous combination.");
  const labels = [...new Set(facts.map(({ aspect }) => labelOf(aspect)))].join(" · ");
  const others = first.posts - 1;
  const repeats =
    !decision &&
    others > 0 &&
    ` The same words are in ${others.toLocaleString()} other ${others === 1 ? "post" : "posts"}.`;
  return el(
    "p",
    { class: "why muted" },
    el("strong", {}, `${labels}. `),
    aspects[first.aspect]?.misuse,
    repeats,
  );
}
