// X's composers: Draft.js inside X's markup, with History API navigation.

import {
  CompositeDecorator,
  ContentState,
  Editor,
  EditorState,
  getDefaultKeyBinding,
} from "draft-js";
import { useEffect, useState } from "react";
import { isPostKey, Modal, mount, Page, Picture, standIn, Tool } from "./shared.jsx";

const PICTURE_MARKUP = {
  picture: { "data-testid": "attachments" },
  field: { name: "altTextInput" },
};

const decorator = new CompositeDecorator([
  {
    strategy(block, found) {
      for (const match of block.getText().matchAll(/[@#]\w+|\p{Emoji_Presentation}/gu)) {
        found(match.index, match.index + match[0].length);
      }
    },
    component: ({ children }) => <span className="entity">{children}</span>,
  },
]);
const emptyPost = () => EditorState.createEmpty(decorator);

/** A draft that is there when the page loads, as a restored one is. */
function firstPost() {
  const text = new URLSearchParams(location.search).get("text") ?? "";
  return EditorState.createWithContent(ContentState.createFromText(text), decorator);
}

function TextBox({ name, placeholder, state, onChange, onPost }) {
  return (
    <div data-testid={`${name}_label`} className="text-box">
      <div data-testid={`${name}RichTextInputContainer`}>
        <Editor
          webDriverTestID={name}
          ariaLabel="Post text"
          placeholder={placeholder}
          editorState={state}
          onChange={onChange}
          stripPastedStyles
          keyBindingFn={(event) => (isPostKey(event) ? "post" : getDefaultKeyBinding(event))}
          handleKeyCommand={(command) => {
            if (command !== "post") return "not-handled";
            onPost();
            return "handled";
          }}
        />
      </div>
    </div>
  );
}

function Composer({ buttonId, placeholder = "What’s happening?", onPosted, children }) {
  const [thread, setThread] = useState(() => [firstPost()]);
  const [choices, setChoices] = useState([]);
  const [description, setDescription] = useState(null);
  const texts = thread.map((state) => state.getCurrentContent().getPlainText("\n"));
  const model = [...texts, ...choices, description].filter(Boolean);
  useEffect(() => {
    standIn.model = () => model;
  });

  function post() {
    if (model.length === 0) return;
    standIn.posted.push(model);
    setThread([EditorState.moveFocusToEnd(emptyPost())]);
    setChoices([]);
    setDescription(null);
    onPosted?.();
  }

  return (
    <div className="composer">
      <div className="avatar" />
      <div className="fields">
        {thread.map((state, index) => (
          <TextBox
            key={String(index)}
            name={`tweetTextarea_${index}`}
            placeholder={placeholder}
            state={state}
            onChange={(next) => setThread((all) => (index in all ? all.with(index, next) : all))}
            onPost={post}
          />
        ))}
        {children}
        {choices.map((choice, index) => (
          <input
            key={String(index)}
            name={`Choice${index + 1}`}
            value={choice}
            onChange={(event) => setChoices(choices.with(index, event.target.value))}
          />
        ))}
        {description !== null && (
          <Picture markup={PICTURE_MARKUP} description={description} onChange={setDescription} />
        )}
        <div data-testid="toolBar" className="toolbar">
          <Tool id="picture" onClick={() => setDescription("")}>
            Picture
          </Tool>
          <Tool id="poll" onClick={() => setChoices(["", ""])}>
            Poll
          </Tool>
          <Tool id="thread" onClick={() => setThread([...thread, emptyPost()])}>
            Thread
          </Tool>
          <button
            type="button"
            className="post"
            data-testid={buttonId}
            aria-disabled={model.length === 0}
            onClick={post}
          >
            <span>Post</span>
          </button>
        </div>
      </div>
    </div>
  );
}

function Post({ name, children }) {
  return (
    <article data-testid="tweet">
      <div className="avatar" />
      <div>
        <b>{name}</b>
        <div data-testid="tweetText">{children}</div>
      </div>
    </article>
  );
}

const OTHERS_POST = <Post name="Someone else">My number is +44 20 7946 0958, ring me</Post>;

function Messages() {
  const [state, setState] = useState(emptyPost);
  return (
    <div className="fields">
      <textarea data-testid="dm-composer-textarea" />
      <TextBox name="dmComposerTextInput" state={state} onChange={setState} onPost={() => {}} />
    </div>
  );
}

function App() {
  const [path, setPath] = useState(location.pathname);
  const [modal, setModal] = useState(path === "/compose/post" ? "post" : null);
  const go = (to, kind) => () => {
    history.pushState(null, "", to);
    setModal(kind);
    if (!kind) setPath(to);
  };
  const links = { Home: "/home", Conversation: "/i/status/1", Messages: "/messages" };
  const nav = [
    ...Object.entries(links).map(([label, to]) => [label, go(to)]),
    ...["Reply", "Quote", "Post"].map((label) => [label, go("/compose/post", label.toLowerCase())]),
  ].map(([label, onClick]) => (
    <Tool key={label} id={`go-${label.toLowerCase()}`} onClick={onClick}>
      {label}
    </Tool>
  ));
  const search = <input data-testid="SearchBox_Search_Input" placeholder="Search" />;

  return (
    <Page nav={nav} aside={search}>
      <h1>{path === "/messages" ? "Messages" : "Home"}</h1>
      {path === "/messages" && <Messages />}
      {path === "/i/status/1" && (
        <div data-testid="cellInnerDiv" className="cell">
          {OTHERS_POST}
          <div data-testid="inline_reply_offscreen">
            <Composer buttonId="tweetButtonInline" placeholder="Post your reply" />
          </div>
        </div>
      )}
      {(path === "/home" || path === "/compose/post") && <Composer buttonId="tweetButtonInline" />}
      <Post name="Bird of the day">
        The wren sings ten times louder than a cockerel, by weight.
      </Post>
      <Post name="Bread club">Day three of the starter. It has opinions now.</Post>
      <Post name="Night sky">Clear tonight. Look east after ten for Jupiter.</Post>
      {modal && (
        <Modal onClose={go(path)}>
          {modal === "reply" && OTHERS_POST}
          <Composer buttonId="tweetButton" onPosted={go(path)}>
            {modal === "quote" && <div data-testid="attachments">{OTHERS_POST}</div>}
          </Composer>
        </Modal>
      )}
    </Page>
  );
}

mount(<App />);
