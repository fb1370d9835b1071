"""Typing on the X stand-in with the real extension, backend and weights."""

import random
import statistics

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys

from tests.browser.harness.backend import run_backend
from tests.browser.harness.browser import STARTERS, open_browser
from tests.browser.harness.composer_page import ComposerPage
from tests.browser.harness.sites import serve_sites

LENGTHS = {"short": 100, "25000_chars": 25_000}
SECONDS_PER_KEY = 0.1  # 120 words a minute.
# A watched word lights up at its last letter and no sooner, after the same pass through the model.
WATCHED = "fig"
SUBJECTS = ("The ferry", "A heron", "The last train", "That old bridge", "The orchestra", "A storm", "The market")
EVENTS = ("was late", "made the news", "drew a crowd", "stood in the fog", "woke the town", "came and went")

# A message posted during a frame's callbacks is delivered once that frame is painted.
TIME_MARKS = """
const [marks, word] = arguments;
window.latencies = [];
let typed = '';
let typedAt = null;
addEventListener('keydown', ({key, timeStamp}) => {
  typed += key;
  typedAt = typed.endsWith(word) ? timeStamp : null;
}, true);
new MutationObserver(() => {
  if (typedAt === null) return;
  const caret = getSelection().getRangeAt(0).getBoundingClientRect();
  const endsAtCaret = ({right, top}) => Math.abs(right - caret.x) < 2 && Math.abs(top - caret.y) < 8;
  if (![...marks.children].some((mark) => endsAtCaret(mark.getBoundingClientRect()))) return;
  const [start, {port1, port2}] = [typedAt, new MessageChannel()];
  typedAt = null;
  port1.onmessage = () => window.latencies.push(performance.now() - start);
  port2.postMessage(null);
}).observe(marks, {childList: true, attributes: true, subtree: true});
"""


def write_draft(length: int) -> str:
    """Paragraphs that never repeat, each with something to highlight."""
    chance = random.Random(length)
    text = ""
    while len(text) < length:
        text += f"Ring me on +44 20 7946 0{chance.randrange(100, 1000)}."
        for _ in range(6):
            text += f" {chance.choice(SUBJECTS)} {chance.choice(EVENTS)} in {chance.randrange(1800, 2000)}."
        text += "\n"
    return text[:length]


def type_at_a_human_pace(page: ComposerPage, keys: str) -> None:
    keyboard = ActionChains(page.browser.driver, duration=0)
    for key in keys:
        keyboard.pause(SECONDS_PER_KEY).send_keys(key)
    keyboard.perform()


def time_highlights(page: ComposerPage, trials: int) -> list[float]:
    browser = page.browser
    browser.js(TIME_MARKS, *browser.overlay(".marks"), WATCHED)
    for trial in range(trials):
        keys = f" {trial} {WATCHED}"  # The number makes it a text that no cache has seen.
        type_at_a_human_pace(page, keys)
        browser.wait(lambda trial=trial: browser.js("return window.latencies.length") > trial)  # type: ignore[misc]
        page.type(Keys.BACKSPACE * len(keys))
    return list(browser.js("return window.latencies"))


def thread_milliseconds_per_key(page: ComposerPage, driver: webdriver.Chrome, keys: str) -> float:
    """Processor time of everything on the page's thread: scripts, messages, layout and painting."""

    def seconds() -> float:
        metrics = driver.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
        return float(next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration"))

    driver.execute_cdp_cmd("Performance.enable", {"timeDomain": "threadTicks"})
    before = seconds()
    type_at_a_human_pace(page, keys)
    spent = seconds() - before
    driver.execute_cdp_cmd("Performance.disable", {})
    return spent * 1000 / len(keys)


def extension_milliseconds_per_key(page: ComposerPage, driver: webdriver.Chrome, keys: str) -> float:
    """The same typing with the extension on, then off."""

    def switch(on: bool) -> None:
        with page.browser.other_tab("chrome://extensions"):
            page.browser.js("return chrome.management.setEnabled(...arguments)", page.browser.chromium_id, on)

    with_extension = thread_milliseconds_per_key(page, driver, keys)
    switch(False)
    page.type(Keys.BACKSPACE * len(keys))
    without = thread_milliseconds_per_key(page, driver, keys)
    switch(True)
    return with_extension - without


def run(quick: bool) -> dict[str, float]:
    results = {}
    sentence = " and then the rain set in for the rest of the long afternoon"[: 20 if quick else None]
    with serve_sites() as sites, run_backend() as backend:
        backend.api("POST", "/settings/watch_terms", {"phrase": WATCHED, "aspect": "family"})
        for name in STARTERS:
            with open_browser(name, sites) as browser:
                browser.pair(backend)
                for size, length in LENGTHS.items():
                    page = ComposerPage(browser, "x")
                    page.paste(write_draft(length))
                    page.wait_for_panel("Contact or ID details")
                    page.type(".")  # Scrolls to the caret.
                    latencies = time_highlights(page, 3 if quick else 20)
                    percentiles = statistics.quantiles(latencies, n=100, method="inclusive")
                    results[f"{name}_{size}_key_to_paint_p50_ms"] = percentiles[49]
                    results[f"{name}_{size}_key_to_paint_p95_ms"] = percentiles[94]
                    if isinstance(browser.driver, webdriver.Chrome):
                        cost = extension_milliseconds_per_key(page, browser.driver, sentence)
                        results[f"{name}_{size}_page_thread_ms_per_key"] = cost
    return results
