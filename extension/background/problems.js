/** @type {Record<Exclude<Problem, "disconnected">, string>} */
const ADVICE = {
  paused: "Overshare is paused.",
  unpaired:
    "This browser is not paired. Run “overshare open” and approve it on the page that opens.",
  backend_down: "Overshare is not running on this computer. Start it with “overshare serve”.",
  unverified:
    "Another program answers on Overshare’s port, so nothing was sent. Run “overshare doctor”.",
  slow: "Overshare is taking too long to answer. If this goes on, run “overshare doctor”.",
  permission_missing: "The extension lacks a permission. Click its toolbar button to grant it.",
  version_mismatch:
    "The extension and the program are different versions. Update both, then reload the extension.",
  refused: "Overshare could not do that.",
};

/** A failure that the user can act on. */
export class ProblemError extends Error {
  /**
   * @param {keyof typeof ADVICE} problem
   * @param {string} [message]
   */
  constructor(problem, message = ADVICE[problem]) {
    super(message);
    this.problem = problem;
  }
}

/**
 * @param {unknown} error
 * @returns {{problem: Problem, message: string}}
 */
export function describeProblem(error) {
  if (error instanceof ProblemError) return { problem: error.problem, message: error.message };
  console.error(error);
  return { problem: "refused", message: ADVICE.refused };
}
