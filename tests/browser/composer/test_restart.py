"""The browser is closed in mid-draft. It has a module of its own, as it cannot share a browser."""

from tests.browser.composer.drafts import PHONE, SERIOUS
from tests.browser.harness.browser import open_browser
from tests.browser.harness.composer_page import ComposerPage


def test_restored_draft_is_checked_with_no_help_from_the_user(browser_name, sites, backend, tmp_path):
    with open_browser(browser_name, sites, profile=tmp_path) as browser:
        browser.pair(backend)
        page = ComposerPage(browser, "x")
        page.type(SERIOUS)
        page.wait_for_marks(PHONE)

    with open_browser(browser_name, sites, profile=tmp_path) as browser:
        page = ComposerPage(browser, "x", restored_draft=SERIOUS)
        page.wait_for_marks(PHONE)
        page.click_post()
        page.press("Post anyway")
        assert browser.wait(lambda: page.posted) == [[SERIOUS]]
