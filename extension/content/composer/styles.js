const COMPOSER_CSS = `
.mirror { position: fixed; border-style: solid; visibility: hidden; }
.announcer { position: fixed; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }

.panel { position: fixed; padding: 0; overflow-y: auto; overscroll-behavior: contain; }
.panel > * { padding: 9px 14px; }
.panel > * + * { border-top: 1px solid var(--line); }
.panel > header, .panel > footer { padding-block: 6px; }
.panel > header { flex-wrap: nowrap; justify-content: space-between; }
.panel > header button { flex: none; }
.panel > footer { gap: 0 10px; justify-content: space-between; }
.panel > footer button { color: var(--muted); font-size: 12px; }
.panel p { font-size: 13px; }
.brand { margin-right: 8px; color: var(--accent); }

.topic h3::before {
  content: "";
  display: inline-block;
  width: 9px;
  height: 9px;
  margin-right: 7px;
  border-radius: 50%;
  background: var(--tone);
}
.phrase { margin-top: 6px; }
mark { border-bottom: 2px var(--stroke) var(--tone); background: var(--wash); color: inherit; }
.history { background: var(--sunken); font-weight: 600; }

.fix { display: flex; align-items: center; gap: 10px; }
.fix > p { flex: 1; }
.fix > button { flex: none; }
.phrase .fix { margin: 4px 0 2px; padding: 2px 8px; border-radius: 8px; background: var(--sunken); }
.whole { background: var(--sunken); }
.whole .fix > p { max-height: 9em; overflow-y: auto; }
del { color: var(--muted); }
ins { color: var(--good); font-weight: 600; text-decoration: none; }
del + ins { margin-left: 0.25em; }

dialog.card { width: min(420px, 100vw - 32px); padding: 20px 22px; font-size: 15px; }
dialog::backdrop { background: #0006; }
dialog h2 { font-size: 19px; }
dialog .topic, dialog .history { margin-top: 14px; }
dialog .history { padding: 8px 10px; border-radius: 8px; }
dialog .topics { max-height: 55vh; overflow-y: auto; }
dialog footer { justify-content: end; margin-top: 18px; }
dialog button { padding: 7px 18px; }
`;
