// Only generic font families: a page could define a named one and watch which letters load.
const LAYER_CSS = `
:host { all: initial !important; display: contents !important; }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
[data-text]::before { content: attr(data-text); }

.layer {
  --text: light-dark(#1d1e22, #ecedf0);
  --muted: light-dark(#5c5e66, #a6aab4);
  --surface: light-dark(#ffffff, #1d1f24);
  --sunken: light-dark(#f4f3ef, #282b32);
  --line: light-dark(#dedbd4, #3d414b);
  --accent: light-dark(#4338ca, #a9b1ff);
  --on-accent: light-dark(#ffffff, #14152b);
  --good: light-dark(#16693c, #74d69f);
  --warning: light-dark(#b26a00, #f5c264);
  --serious: light-dark(#c4262c, #ff8f89);
  position: fixed;
  inset: 0 auto auto 0;
  width: 0;
  height: 0;
  margin: 0;
  padding: 0;
  border: 0;
  overflow: visible;
  color: var(--text);
  font: 14px / 1.4 system-ui, sans-serif;
  direction: ltr;
  pointer-events: none;
}

.card {
  border: 1px solid var(--line);
  border-radius: 14px;
  padding: 12px 14px;
  background: var(--surface);
  color: var(--text);
  box-shadow: 0 6px 24px light-dark(#0002, #0009);
  overflow-wrap: anywhere;
  pointer-events: auto;
}
h2, h3, p, ul { margin: 0; padding: 0; font-size: inherit; list-style: none; }
.muted { color: var(--muted); }
.row { display: flex; flex-wrap: wrap; align-items: center; gap: 0 12px; }

button {
  min-height: 28px;
  padding: 3px 14px;
  border: 1px solid var(--muted);
  border-radius: 999px;
  background: none;
  color: inherit;
  font: inherit;
  font-weight: 600;
  cursor: pointer;
}
button:hover { filter: brightness(1.15); }
button:focus-visible { outline: 2px solid var(--accent); outline-offset: 1px; }
button:disabled { opacity: 0.6; cursor: default; }
button.primary { border-color: var(--accent); background: var(--accent); color: var(--on-accent); }
button.link {
  min-height: 24px;
  padding: 0;
  border: 0;
  border-radius: 4px;
  color: var(--accent);
  font-size: 13px;
  font-weight: 400;
}
button.link:hover { text-decoration: underline; }

.risk-2 { --tone: var(--warning); --wash: light-dark(#ffb00038, #ffc44d33); --stroke: dotted; }
.risk-3 { --tone: var(--serious); --wash: light-dark(#ff3b3029, #ff5a5040); --stroke: solid; }
.mark {
  position: fixed;
  border-bottom: 2px var(--stroke) var(--tone);
  border-radius: 3px 3px 0 0;
  background: var(--wash);
  forced-color-adjust: none;
}
`;
