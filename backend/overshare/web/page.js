// What every local page has: the header, the locked state, and a place for failures.

import { silentBrowserNotices } from "./clients.js";
import { el, withCode } from "./dom.js";
import { ApiError } from "./session.js";

const PAGES = { "/report": "Report", "/settings": "Settings", "/welcome": "Set-up" };

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const failure = el("p", { id: "page-failure", class: "notice danger", role: "alert" });

function header() {
  const links = Object.entries(PAGES).map(([href, label]) =>
    el("a", { href, "aria-current": href === location.pathname && "page" }, label),
  );
  const icon = el("img", { src: "/static/icon.svg", alt: "", width: 26, height: 26 });
  const brand = el("span", { class: "brand row" }, icon, "Overshare");
  const nav = el("nav", { class: "row", "aria-label": "Pages" }, ...links);
  return el("header", { class: "site-header" }, el("div", { class: "row" }, brand, nav));
}

function lock() {
  const why =
    "It opens only through a fresh link, so that nobody else on this computer can read it.";
  const how =
    "Open it from the Overshare button in your browser, or run `python3 run.py` or `overshare open`.";
  const explanation = [
    el("h1", {}, "This page is locked"),
    el("p", {}, why),
    el("p", {}, ...withCode(how)),
  ];
  main.className = "narrow";
  main.replaceChildren(el("section", { id: "locked", class: "card" }, ...explanation));
}

addEventListener("overshare-locked", lock);
addEventListener("unhandledrejection", ({ reason }) => {
  if (!(reason instanceof ApiError)) return;
  failure.replaceChildren(...withCode(reason.message));
  failure.scrollIntoView({ block: "nearest" });
});
addEventListener("click", () => failure.replaceChildren());

document.body.prepend(header());
main.prepend(failure);
silentBrowserNotices().then((notices) => failure.after(...notices));
