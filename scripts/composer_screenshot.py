"""Retake the README's picture with the shipped weights: python -m scripts.composer_screenshot"""

import base64

from selenium import webdriver

from tests.browser.composer.drafts import LISBON
from tests.browser.harness.backend import run_backend
from tests.browser.harness.browser import open_browser
from tests.browser.harness.composer_page import ComposerPage
from tests.browser.harness.drivers import ROOT
from tests.browser.harness.sites import serve_sites

PICTURE = ROOT / "docs/images/composer.png"
MARGIN = 24


def main() -> None:
    with serve_sites() as sites, run_backend() as backend, open_browser("chromium", sites, scale=2) as browser:
        assert isinstance(browser.driver, webdriver.Chrome)
        browser.pair(backend)
        page = ComposerPage(browser, "x")
        page.type(LISBON)
        has_fix = backend.api("POST", "/suggest", {"text": LISBON})["whole"]
        browser.wait(lambda: browser.overlay(".whole button:enabled" if has_fix else ".topic"))

        [panel] = [found.rect for found in browser.overlay(".panel")]
        left = browser.find("main").rect["x"] - MARGIN
        width, height = panel["x"] + panel["width"] + MARGIN - left, panel["y"] + panel["height"] + MARGIN
        clip = {"x": left, "y": 0, "width": width, "height": height, "scale": 1}
        picture = browser.driver.execute_cdp_cmd("Page.captureScreenshot", {"clip": clip})
    PICTURE.parent.mkdir(parents=True, exist_ok=True)
    PICTURE.write_bytes(base64.b64decode(picture["data"]))


if __name__ == "__main__":
    main()
