// Bluesky's composer: TipTap in a dialog, with mentions as indivisible nodes.

import { Editor } from "@tiptap/core";
import { Document } from "@tiptap/extension-document";
import { HardBreak } from "@tiptap/extension-hard-break";
import { Mention } from "@tiptap/extension-mention";
import { Paragraph } from "@tiptap/extension-paragraph";
import { Text } from "@tiptap/extension-text";
import { UndoRedo } from "@tiptap/extensions";
import { useEffect, useRef, useState } from "react";
import { isPostKey, Modal, mount, Page, Picture, standIn, Tool } from "./shared.jsx";

const PICTURE_MARKUP = {
  picture: { "data-testid": "selectedPhotosView" },
  save: { "data-testid": "altTextSaveBtn" },
};

/** As if the user took the first suggestion: a space after a handle makes it a mention. */
function completeMention(view, from, to, typed) {
  const { schema, tr, doc } = view.state;
  const handle = doc.textBetween(0, from, "\n", " ").match(/@(\w+)$/);
  if (typed !== " " || !handle) return false;
  const nodes = [schema.nodes.mention.create({ id: handle[1] }), schema.text(" ")];
  view.dispatch(tr.replaceWith(from - handle[0].length, to, nodes));
  return true;
}

function Composer({ onPosted }) {
  const box = useRef(null);
  const [text, setText] = useState("");
  const [description, setDescription] = useState(null);
  const model = [text, description].filter(Boolean);
  const post = useRef(null);
  post.current = () => {
    standIn.posted.push(model);
    onPosted();
    return true;
  };
  standIn.model = () => model;

  useEffect(() => {
    const editor = new Editor({
      element: box.current,
      injectCSS: false,
      extensions: [Document, Paragraph, Text, HardBreak, UndoRedo, Mention],
      editorProps: {
        handleKeyDown: (_view, event) => isPostKey(event) && post.current(),
        handleTextInput: completeMention,
      },
      onUpdate: () => setText(editor.getText({ blockSeparator: "\n" })),
    });
    return () => editor.destroy();
  }, []);

  return (
    <div data-testid="composePostView" className="fields">
      <div className="toolbar">
        <button
          type="button"
          className="post"
          data-testid="composerPublishBtn"
          disabled={model.length === 0}
          onClick={() => post.current()}
        >
          Post
        </button>
      </div>
      <div ref={box} className="text-box" />
      {description !== null && (
        <Picture markup={PICTURE_MARKUP} description={description} onChange={setDescription} />
      )}
      <Tool id="picture" onClick={() => setDescription("")}>
        Picture
      </Tool>
    </div>
  );
}

function App() {
  const [draftNumber, setDraftNumber] = useState(1);
  const [isOpen, setOpen] = useState(true);
  return (
    <Page>
      <h1>Following</h1>
      {isOpen && (
        <Modal onClose={() => setOpen(false)}>
          <Composer key={draftNumber} onPosted={() => setDraftNumber(draftNumber + 1)} />
        </Modal>
      )}
    </Page>
  );
}

mount(<App />);
