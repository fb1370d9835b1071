/**
 * Asks whether to post a draft that reveals something serious.
 * @param {HTMLElement} layer
 * @param {Topic[]} topics
 * @param {string[]} notes
 * @returns {{answer: Promise<boolean>, cancel: () => void}} the answer is true to post anyway
 */
function askBeforePosting(layer, topics, notes) {
  const { promise: answer, resolve } = Promise.withResolvers();
  /** @param {boolean} post */
  const close = (post) => {
    dialog.close();
    dialog.remove();
    resolve(post);
  };
  const edit = element("button", { class: "primary", onclick: () => close(false) }, "Edit");
  /** @param {MouseEvent} click */
  const postAnyway = (click) => click.detail < 2 && close(true); // Not a double click's second half.
  const dialog = element(
    "dialog",
    {
      class: "card",
      role: "alertdialog",
      "aria-labelledby": "question",
      "aria-describedby": "topics",
      onclose: () => close(false),
    },
    element("h2", { id: "question" }, "Do you want to share this?"),
    element(
      "div",
      { class: "topics", id: "topics" },
      ...topics.map((topic) => topicCard(topic)),
      ...notes.map(historyCard),
    ),
    element(
      "footer",
      { class: "row" },
      element("button", { onclick: postAnyway }, "Post anyway"),
      edit,
    ),
  );
  layer.append(dialog);
  dialog.showModal();
  edit.focus();
  return { answer, cancel: () => close(false) };
}
