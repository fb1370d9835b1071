// Mastodon's composer: a React form whose Ctrl+Enter bypasses the submit event.

import { useState } from "react";
import { isPostKey, mount, Page, Picture, standIn, Tool } from "./shared.jsx";

const PICTURE_MARKUP = {
  picture: { className: "compose-form__upload" },
  dialogClass: "dialog-modal",
  field: { id: "description" },
};
const EMPTY = { text: "", warning: null, choices: [], description: null, isDirect: false };

function ComposeForm() {
  const [draft, setDraft] = useState(EMPTY);
  const { text, warning, choices, description, isDirect } = draft;
  const change = (changes) => setDraft({ ...draft, ...changes });
  const model = [text, warning, ...choices, description].filter(Boolean);
  standIn.model = () => model;

  function post(event) {
    event.preventDefault();
    if (model.length > 0) standIn.posted.push(model);
    setDraft(EMPTY);
  }
  const onKeyDown = (event) => isPostKey(event) && post(event);

  return (
    <form className="compose-form fields" onSubmit={post}>
      {warning !== null && (
        <input
          id="cw-spoiler-input"
          value={warning}
          onChange={(event) => change({ warning: event.target.value })}
          onKeyDown={onKeyDown}
        />
      )}
      <div className="compose-form__dropdowns">
        <Tool id="direct" onClick={() => change({ isDirect: !isDirect })}>
          <i className={isDirect ? "icon icon-at" : "icon icon-globe"} />
          {isDirect ? "Private mention" : "Public"}
        </Tool>
      </div>
      <textarea
        className="autosuggest-textarea__textarea"
        value={text}
        onChange={(event) => change({ text: event.target.value })}
        onKeyDown={onKeyDown}
      />
      {choices.map((choice, index) => (
        <label key={String(index)} className="poll__option">
          <input
            type="text"
            value={choice}
            onChange={(event) => change({ choices: choices.with(index, event.target.value) })}
          />
        </label>
      ))}
      {description !== null && (
        <Picture
          markup={PICTURE_MARKUP}
          description={description}
          onChange={(next) => change({ description: next })}
        />
      )}
      <div className="toolbar">
        <Tool id="picture" onClick={() => change({ description: "" })}>
          Picture
        </Tool>
        <Tool id="poll" onClick={() => change({ choices: ["", ""] })}>
          Poll
        </Tool>
        <Tool id="warning" onClick={() => change({ warning: "" })}>
          Warning
        </Tool>
        <button type="submit" className="post">
          Post
        </button>
      </div>
    </form>
  );
}

mount(
  <Page>
    <h1>Home</h1>
    <ComposeForm />
  </Page>,
);
