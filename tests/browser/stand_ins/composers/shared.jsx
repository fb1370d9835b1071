// What the three stand-ins have in common. Tests read `window.standIn` as the site's own state.

import { useEffect, useState } from "react";
import { createPortal } from "react-dom";
import { createRoot } from "react-dom/client";

export const standIn = {
  posted: [], // The texts of each post sent.
  errors: [],
  model: () => [], // What the composer in use would post now, from its editor's own model.
};
window.standIn = standIn;
addEventListener("error", (event) => standIn.errors.push(event.message));

export const isPostKey = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey);

export function mount(app) {
  createRoot(document.body.firstElementChild).render(app);
}

export function Page({ nav, aside, children }) {
  return (
    <div className="page">
      <nav>{nav}</nav>
      <main data-testid="primaryColumn">{children}</main>
      <aside>{aside}</aside>
    </div>
  );
}

export function Tool({ id, onClick, children }) {
  return (
    <button type="button" className="tool" data-tool={id} onClick={onClick}>
      {children}
    </button>
  );
}

/** Like React Native Web's, it closes when Escape is released. */
export function Modal({ className = "", onClose, children }) {
  useEffect(() => {
    const closeOnEscape = (event) => event.key === "Escape" && onClose();
    document.addEventListener("keyup", closeOnEscape);
    return () => document.removeEventListener("keyup", closeOnEscape);
  }, [onClose]);
  return createPortal(
    <div className="backdrop">
      <div role="dialog" aria-modal="true" aria-label="Dialog" className={`modal ${className}`}>
        <Tool id="close" onClick={onClose}>
          Close
        </Tool>
        {children}
      </div>
    </div>,
    document.body,
  );
}

const PICTURE = URL.createObjectURL(
  new Blob(['<svg xmlns="http://www.w3.org/2000/svg"/>'], { type: "image/svg+xml" }),
);

/** An attached picture. Its description is edited in a dialog and shown nowhere else. */
export function Picture({ markup, description, onChange }) {
  const [draft, setDraft] = useState(null);
  const save = () => {
    onChange(draft);
    setDraft(null);
  };
  return (
    <div {...markup.picture}>
      <img className="picture" src={PICTURE} alt="" />
      <Tool id="describe" onClick={() => setDraft(description)}>
        Add description
      </Tool>
      {draft !== null && (
        <Modal className={markup.dialogClass} onClose={() => setDraft(null)}>
          <textarea {...markup.field} value={draft} onChange={(e) => setDraft(e.target.value)} />
          <button type="button" data-tool="save" {...markup.save} onClick={save}>
            Save
          </button>
        </Modal>
      )}
    </div>
  );
}
