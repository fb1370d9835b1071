"""Retakes the report's pictures in docs/images from the demo: `python -m scripts.report_screenshots`."""

import io
from pathlib import Path

from PIL import Image

from tests.browser.harness.browser import open_browser
from tests.browser.harness.demo import run_demo
from tests.browser.harness.sites import serve_sites

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SHOTS = {"overview": (1750, False), "queue": (1000, False), "timeline": (1150, True)}  # Window height, dark.


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with run_demo() as link, serve_sites() as sites, open_browser("chromium", sites) as browser:
        browser.open(link)
        for view, (height, dark) in SHOTS.items():
            browser.driver.set_window_size(1120, height)
            browser.set_dark(dark)
            browser.find("#bar:not([hidden])")
            browser.js("location.hash = arguments[0]", view)
            browser.find(f"#{view}-view:not([hidden])")
            picture = Image.open(io.BytesIO(browser.driver.get_screenshot_as_png())).convert("RGB")
            picture.quantize(method=Image.Quantize.MAXCOVERAGE).save(IMAGES / f"report-{view}.png", optimize=True)


if __name__ == "__main__":
    main()
