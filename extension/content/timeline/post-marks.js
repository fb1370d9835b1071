const POST_MARKS_CSS = `
  .post-tag {
    position: fixed; translate: -100% -50%; max-width: 360px; padding: 1px 10px;
    border: 1px solid var(--tone); border-radius: 999px; background: var(--surface);
    font-size: 12px; font-weight: 600; white-space: nowrap; overflow: hidden;
    text-overflow: ellipsis;
  }
`;
const POST_TAG_INSET = 96; // Clear of the buttons in a post's corner.

/**
 * X shows a post without its leading mentions and with other links, so offsets do not carry over.
 * The same words are looked up instead: the occurrence that the verdict means, if it is shown.
 * @param {string} written
 * @param {Span} span
 * @param {string} shown
 */
function findShownSpan(written, { start, end }, shown) {
  const phrase = written.slice(start, end);
  let at = shown.indexOf(phrase);
  for (let repeats = written.slice(0, start).split(phrase).length - 1; repeats > 0; repeats--) {
    at = Math.max(at, shown.indexOf(phrase, at + phrase.length));
  }
  return phrase && at >= 0 ? { start: at, end: at + phrase.length } : null;
}

/** Draws over the user's risky posts, where the page's scripts cannot see it. */
class PostMarks {
  #words = element("div", { class: "post-marks" });
  #tags = element("div");

  /** @param {HTMLElement} layer */
  constructor(layer) {
    layer.prepend(this.#words, this.#tags);
  }

  /**
   * @param {ReturnType<typeof ownPostElements>} shownPosts
   * @param {Map<string, SavedPost>} riskyPosts
   * @param {Record<string, {label: string}>} aspects
   */
  draw(shownPosts, riskyPosts, aspects) {
    const marks = [];
    const tags = [];
    for (const { id, article, textElement } of shownPosts) {
      const post = riskyPosts.get(id);
      if (!post) continue;
      const { top, bottom, right } = article.getBoundingClientRect();
      if (bottom < 0 || top > innerHeight) continue;
      const highlights = findingsToMark(post.text, post.verdict);
      if (textElement) marks.push(...this.#wordMarks(article, textElement, post.text, highlights));
      if (!isUncovered(new DOMRect(right - POST_TAG_INSET, top, 1, 4), article)) continue;
      const labels = new Set(highlights.map(({ aspect }) => aspects[aspect]?.label ?? aspect));
      const classes = `post-tag risk-${Math.max(WARNING_RISK, ...highlights.map(({ risk }) => risk))}`;
      const tag = element("div", { class: classes }, [...labels].join(" · "));
      Object.assign(tag.style, { left: `${right - POST_TAG_INSET}px`, top: `${top}px` });
      tags.push(tag);
    }
    drawMarks(this.#words, marks);
    this.#tags.replaceChildren(...tags);
  }

  /**
   * @param {Element} article
   * @param {HTMLElement} textElement
   * @param {string} written
   * @param {Finding[]} highlights
   */
  #wordMarks(article, textElement, written, highlights) {
    const shown = new TextMap(textElement);
    return highlights.flatMap((highlight) => {
      const span = findShownSpan(written, highlight, shown.text);
      return (span ? shown.rects(span.start, span.end) : [])
        .filter((rect) => isUncovered(rect, article))
        .map((rect) => ({ rect, risk: highlight.risk }));
    });
  }
}
