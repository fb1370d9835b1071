const MARKS_ABOVE_VIEWPORT_PX = 100; // A finding that starts there may end within it.

/** Finds where a composer's marks go. A long draft can have hundreds, and a keystroke moves few. */
class VisibleMarks {
  element = element("div", { class: "marks" });
  /** @type {WeakMap<Part, {from: number, to: number}>} which findings were near the viewport */
  #nearby = new WeakMap();
  /** @type {Map<string, boolean>} by place. Hit tests are the dearest part of a keystroke. */
  #isUncovered = new Map();

  /** For when something may have opened or closed over the editor. */
  forgetCover() {
    this.#isUncovered.clear();
  }

  /**
   * @param {Part[]} parts
   * @returns {Mark[]}
   */
  measure(parts) {
    const known = this.#isUncovered;
    this.#isUncovered = new Map();
    return parts.flatMap((part, index) => {
      const { field } = part;
      if (!field || part.findings.length === 0) return [];
      return this.#nearViewport(part, field.layout()).filter(({ rect }) => {
        const place = `${index} ${rect.x} ${rect.y} ${rect.width}`;
        const shows = known.get(place) ?? isUncovered(rect, field.element);
        this.#isUncovered.set(place, shows);
        return shows;
      });
    });
  }

  /**
   * @param {Part} part
   * @param {TextMap} map
   * @returns {Mark[]}
   */
  #nearViewport(part, map) {
    const { findings } = part;
    /** @type {(y: number, guess: number) => number} how many findings start above `y` */
    const countAbove = (y, guess) => {
      /** @param {Span} span */
      const isAbove = ({ start }) => map.range(start, start + 1).getBoundingClientRect().top < y;
      const [last, next] = [findings[guess - 1], findings[guess]];
      const isRight = (last ? isAbove(last) : guess === 0) && !(next && isAbove(next));
      return isRight ? guess : countBefore(findings, isAbove);
    };
    const before = this.#nearby.get(part);
    const from = countAbove(-MARKS_ABOVE_VIEWPORT_PX, before?.from ?? 0);
    const to = countAbove(innerHeight, before?.to ?? findings.length);
    this.#nearby.set(part, { from, to });
    return withoutOverlaps(findings.slice(from, to)).flatMap(({ start, end, risk }) =>
      map.rects(start, end).map((rect) => ({ rect, risk })),
    );
  }
}

/**
 * Words that reveal two things get one mark, in the colour of the more serious.
 * @param {Finding[]} findings
 */
function withoutOverlaps(findings) {
  /** @type {Finding[]} */
  const merged = [];
  for (const finding of findings) {
    const last = merged.at(-1);
    if (last && finding.start < last.end) {
      last.end = Math.max(last.end, finding.end);
      last.risk = Math.max(last.risk, finding.risk);
    } else {
      merged.push({ ...finding });
    }
  }
  return merged;
}
