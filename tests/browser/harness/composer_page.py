"""A user at a stand-in's composer."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.remote.webelement import WebElement

from tests.browser.harness.backend import Backend
from tests.browser.harness.browser import Browser
from tests.browser.harness.waiting import wait_for


@dataclass(frozen=True)
class StandIn:
    url: str
    editor: str
    button: str


STAND_INS = {
    "x": StandIn("https://x.com/home", '[data-testid="tweetTextarea_0"]', '[data-testid="tweetButtonInline"]'),
    "bluesky": StandIn("https://bsky.app/home", ".tiptap", '[data-testid="composerPublishBtn"]'),
    "mastodon": StandIn("https://mastodon.example/home", "textarea", '[type="submit"]'),
}

# The characters under the marks, found from the screen alone: by the middle of each character.
MARKED_WORDS = """
const [editor, marks] = arguments;
const boxes = marks.map((mark) => mark.getBoundingClientRect());
const isMarked = ({x, y, width, height}) => boxes.some((box) =>
  box.left < x + width / 2 && x + width / 2 < box.right &&
  box.top < y + height / 2 && y + height / 2 < box.bottom);
let source = editor;
if ('value' in editor) {
  source = document.body.appendChild(document.createElement('div'));
  const style = getComputedStyle(editor);
  for (const name of style) source.style.setProperty(name, style.getPropertyValue(name));
  const {x, y} = editor.getBoundingClientRect();
  Object.assign(source.style, {position: 'fixed', left: `${x}px`, top: `${y}px`, margin: 0});
  source.textContent = editor.value;
}
let marked = '';
const walker = document.createTreeWalker(source, NodeFilter.SHOW_TEXT);
while (walker.nextNode()) {
  for (const {segment, index} of new Intl.Segmenter().segment(walker.currentNode.data)) {
    const range = new Range();
    range.setStart(walker.currentNode, index);
    range.setEnd(walker.currentNode, index + segment.length);
    marked += isMarked(range.getBoundingClientRect()) ? segment : ' ';
  }
}
if (source !== editor) source.remove();
return marked.trim().replace(/\\s+/g, ' ');
"""
PASTE = """
const [editor, text] = arguments;
editor.focus();
if ('value' in editor) return document.execCommand('insertText', false, text);
const init = {bubbles: true, cancelable: true, clipboardData: new DataTransfer()};
const paste = new ClipboardEvent('paste', init);
paste.clipboardData.setData('text/plain', text);
editor.dispatchEvent(paste);
"""
SHOWN = """
const [editor] = arguments;
const lines = editor.querySelectorAll('[data-block], p');
return editor.value ?? Array.from(lines, (line) => line.textContent).join('\\n');
"""


class ComposerPage:
    def __init__(self, browser: Browser, site: str, restored_draft: str = "") -> None:
        """With `restored_draft`, X's page loads with that text in its editor, which the user does not touch."""
        self.browser = browser
        self.site = site
        self.editor_selector = STAND_INS[site].editor
        self.button_selector = STAND_INS[site].button
        browser.open(STAND_INS[site].url + (f"?text={quote(restored_draft)}" if restored_draft else ""))
        browser.find("overshare-layer")
        if not restored_draft:
            self.editor.click()

    @property
    def editor(self) -> WebElement:
        return self.browser.find(self.editor_selector)

    def type(self, keys: str) -> None:
        """Types wherever the focus is."""
        ActionChains(self.browser.driver, duration=0).send_keys(keys).perform()

    def chord(self, modifier: str, keys: str, then: str = "") -> None:
        keyboard = ActionChains(self.browser.driver, duration=0)
        keyboard.key_down(modifier).send_keys(keys).key_up(modifier).send_keys(then).perform()

    def paste(self, text: str) -> None:
        self.browser.js(PASTE, self.editor, text)
        wait_for(lambda: text in "".join(self.model))

    def use(self, tool: str) -> None:
        self.browser.find(f'[data-tool="{tool}"]').click()

    def click_post(self) -> None:
        self.browser.find(self.button_selector).click()

    def press_post_key(self) -> None:
        self.chord(Keys.CONTROL, Keys.ENTER)

    def press(self, label: str, at_rest: bool = True) -> None:
        """Clicks the button of ours whose name starts with `label`."""

        def click() -> bool:
            self.button(label, at_rest).click()
            return True

        wait_for(click)  # Tries again only if the button was redrawn before it could be clicked.

    def button(self, label: str, at_rest: bool = True) -> WebElement:
        """Waits for the panel to be `at_rest`, as WebDriver clicks where a button was even if it has just moved."""
        named = f'button:enabled:is([aria-label^="{label}"], :has([data-text="{label}"]))'
        panel = '.panel[aria-busy="false"]' if at_rest else ".panel"
        selector = f":is(dialog[open], {panel}:not([hidden])) {named}"
        return wait_for(lambda: self.browser.overlay(selector), explain=lambda: self.panel)[0]

    @property
    def model(self) -> Any:
        """What the site would post now."""
        return self.browser.js("return standIn.model()")

    @property
    def posted(self) -> Any:
        return self.browser.js("return standIn.posted")

    @property
    def shown(self) -> Any:
        return self.browser.js(SHOWN, self.editor)

    @property
    def panel(self) -> str:
        return "".join(self.browser.overlay_text(".panel:not([hidden])"))

    @property
    def question(self) -> str:
        return "".join(self.browser.overlay_text("dialog[open]"))

    @property
    def marked(self) -> Any:
        return self.browser.js(MARKED_WORDS, self.editor, self.browser.overlay(".mark"))

    def wait_for_marks(self, words: str) -> None:
        wait_for(lambda: words in self.marked, explain=lambda: self.marked)

    def wait_for_the_marks_of(self, backend: Backend) -> None:
        """Until exactly the words that the backend warns of are marked, of which there must be some."""
        [text] = self.model
        [verdict] = backend.api("POST", "/check", {"texts": [text]})["verdicts"]
        spans = [range(span["start"], span["end"]) for span in verdict["highlights"] if span["risk"] >= 2]
        warned = {at for span in spans for at in span}
        words = "".join(character if at in warned else " " for at, character in enumerate(text)).split()
        assert words
        wait_for(lambda: self.marked.split() == words, explain=lambda: (self.marked, words))

    def wait_for_no_marks(self) -> None:
        wait_for(lambda: not self.browser.overlay(".mark"), explain=lambda: self.marked)

    def wait_for_panel(self, words: str) -> None:
        wait_for(lambda: words in self.panel, explain=lambda: self.panel)
