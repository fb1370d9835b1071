"""Which of X's editors are checked, and that each is paired with its own button."""

import pytest
from selenium.webdriver import Keys

from tests.browser.composer.drafts import HARMLESS, OTHER_PHONE, PHONE, SERIOUS

SAVED_PAGE = "platforms/samples/x-dom/2026-02_signed-in-page-with-reply-composer.html"


def open_modal(page, kind):
    page.use(f"go-{kind}")
    page.editor_selector = '[role="dialog"] [data-testid="tweetTextarea_0"]'
    page.button_selector = '[data-testid="tweetButton"]'
    page.editor.click()


def is_composer_reported_missing(browser):
    """Asks the popup about the tab in use."""
    with browser.other_tab(browser.extension_url("popup/popup.html")):
        tab = browser.js("return chrome.tabs.query({url: 'https://x.com/*'}).then(([t]) => t.id)")
        status = browser.js("return chrome.tabs.sendMessage(arguments[0], {type: 'composerStatus'})", tab)
        if status == "missing":
            browser.open(browser.extension_url(f"popup/popup.html?tab={tab}"))
            browser.find("#no-composer:not([hidden])")
    return status == "missing"


@pytest.mark.parametrize("kind", ["post", "reply", "quote"])
def test_modal_is_independent_of_the_draft_behind_it(page, kind):
    page.type(SERIOUS)
    page.wait_for_marks(PHONE)
    open_modal(page, kind)
    page.browser.wait(lambda: not page.browser.overlay(".mark") and not page.panel)

    page.type(OTHER_PHONE)
    page.wait_for_marks(OTHER_PHONE)
    page.click_post()
    assert PHONE not in page.browser.wait(lambda: page.question)
    page.press("Post anyway")
    assert page.browser.wait(lambda: page.posted) == [[OTHER_PHONE]]
    page.wait_for_panel(PHONE)


def test_every_post_of_a_thread_is_checked(page):
    open_modal(page, "post")
    page.type(HARMLESS)
    page.browser.find('[role="dialog"] [data-tool="thread"]').click()
    page.editor_selector = '[data-testid="tweetTextarea_1"]'
    page.editor.click()
    page.type(SERIOUS)
    page.wait_for_marks(PHONE)
    page.click_post()
    page.press("Post anyway")
    assert page.browser.wait(lambda: page.posted) == [[HARMLESS, SERIOUS]]


def test_navigation_finds_the_reply_and_leaves_messages_and_search_alone(page):
    page.use("go-messages")
    page.browser.wait(lambda: not page.browser.overlay(".layer"))
    for name in ("dm-composer-textarea", "dmComposerTextInput", "SearchBox_Search_Input"):
        page.browser.find(f'[data-testid="{name}"]').click()
        page.type(OTHER_PHONE)
    assert page.browser.overlay(".layer") == []

    page.use("go-conversation")
    page.editor.click()
    page.type(SERIOUS)
    page.wait_for_marks(PHONE)
    assert OTHER_PHONE not in page.panel


def test_end_of_the_longest_post_is_marked_when_scrolled_to(page):
    filler = "The tide came in over the flat grey sand and went out again.\n" * 400
    page.paste(filler)
    page.type(SERIOUS)
    page.wait_for_panel(PHONE)
    page.browser.wait(lambda: page.browser.overlay(".mark"))
    page.browser.js("document.querySelector('.text-box').scrollTop = 0")
    page.browser.wait(lambda: not page.browser.overlay(".mark"))
    page.chord(Keys.CONTROL, Keys.ENTER)
    assert PHONE in page.browser.wait(lambda: page.question)


def test_popup_says_when_the_markup_has_changed(page):
    assert not is_composer_reported_missing(page.browser)
    page.browser.js("arguments[0].dataset.testid = 'renamed'", page.editor)
    assert is_composer_reported_missing(page.browser)


def test_selectors_fit_a_page_saved_from_x(page, sites, shared):
    sites.app.config["SAVED_PAGE"] = (shared / SAVED_PAGE).read_text(encoding="utf-8")
    browser = page.browser
    browser.open("https://x.com/saved")
    browser.find('[data-testid="inline_reply_offscreen"] overshare-layer')
    assert len(browser.overlay(".layer")) == 1  # Not the Article, the search box or the chat drawer.
    assert not is_composer_reported_missing(browser)

    page.editor.click()
    page.type(SERIOUS)
    page.wait_for_marks(PHONE)
    enable = "Object.assign(arguments[0], {disabled: false, ariaDisabled: null})"
    browser.js(enable, browser.find(page.button_selector))
    page.click_post()
    assert PHONE in browser.wait(lambda: page.question)
