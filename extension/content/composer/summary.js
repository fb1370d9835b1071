/**
 * One thing that a draft reveals, with the words that reveal it.
 * @typedef {object} Topic
 * @property {string} label
 * @property {string} misuse
 * @property {number} risk
 * @property {{phrase: string, aspect: string, watched: boolean, part: Part}[]} phrases
 */

const WATCHED_WORDING = { label: "On your watch list", misuse: "You asked to be warned of this." };

/**
 * Groups a draft's findings by what they reveal, the most serious first.
 * @param {Part[]} parts
 * @param {Wording | null} wording
 * @returns {Topic[]}
 */
function listTopics(parts, wording) {
  /** @type {Map<string, Topic>} */
  const topics = new Map();
  for (const part of parts) {
    const seen = new Set();
    for (const finding of part.findings) {
      const { aspect, risk, watched = false } = finding;
      const named = wording?.aspects[aspect] ?? { label: aspect, misuse: "" };
      const { label, misuse } = watched ? WATCHED_WORDING : named;
      const topic = topics.get(label) ?? { label, misuse, risk, phrases: [] };
      topics.set(label, topic);
      topic.risk = Math.max(topic.risk, risk);
      const phrase = part.words(finding);
      if (!seen.has(label + phrase)) topic.phrases.push({ phrase, aspect, watched, part });
      seen.add(label + phrase);
    }
  }
  return Array.from(topics.values()).sort((one, other) => other.risk - one.risk);
}

/**
 * What the draft adds to the user's earlier posts.
 * @param {Part[]} parts
 */
function listHistoryNotes(parts) {
  return Array.from(new Set(parts.flatMap((part) => part.verdict?.notes ?? [])));
}

/**
 * Why some of the draft's text has no verdict.
 * @param {Part[]} parts
 * @param {Checker} checker
 */
function listGaps(parts, { failure, wording }) {
  if (parts.every((part) => part.isBlank)) return [];
  if (failure) return [failure.message];
  const reasons = new Set(parts.flatMap((part) => part.verdict?.reason ?? []));
  return Array.from(reasons, (reason) => wording?.reasons[reason] ?? reason);
}
