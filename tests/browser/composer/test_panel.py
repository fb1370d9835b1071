"""The panel's choices, its looks, and what the site can learn from it."""

import pytest
from selenium.webdriver import ActionChains, Keys

from tests.browser.composer.drafts import CARD, HARMLESS, OTHER_PHONE, PHONE, SERIOUS

# axe cannot enter a closed root or read generated content, so it gets an open copy with text.
COPY_FOR_AXE = """
const [layer] = arguments;
const host = document.body.appendChild(document.createElement('div'));
host.id = 'copy';
const root = host.attachShadow({mode: 'open'});
const sheet = new CSSStyleSheet();
sheet.replaceSync(arguments[1]);
root.append(layer.cloneNode(true));
root.adoptedStyleSheets.push(sheet);
for (const run of root.querySelectorAll('[data-text]')) run.replaceWith(run.dataset.text);
document.querySelector('overshare-layer').remove();
root.querySelector('.layer').showPopover();
"""


def test_default_settings_ask_about_a_card_number(page, backend):
    backend.api("PATCH", "/settings", {"aspects": {"contact": None}})
    page.type(f"my card is {CARD}")
    page.wait_for_marks(CARD)
    page.click_post()
    assert CARD in page.browser.wait(lambda: page.question)


def test_highlight_rule_marks_without_asking(page, backend):
    backend.api("PATCH", "/settings", {"aspects": {"contact": "highlight"}})
    page.type(SERIOUS)
    page.wait_for_marks(PHONE)
    page.click_post()
    assert page.browser.wait(lambda: page.posted) == [[SERIOUS]]


def test_watched_term_warns(page, backend):
    backend.api("POST", "/settings/watch_terms", {"phrase": "moon", "aspect": "family"})
    page.type(HARMLESS)
    page.wait_for_marks("moon")
    assert "On your watch list" in page.panel


def test_public_phrase_is_kept_and_can_be_taken_back(page, backend):
    page.type(SERIOUS)
    page.press(f"This is public about me: {PHONE}")
    page.wait_for_no_marks()
    assert backend.api("GET", "/settings")["public_phrases"] == [{"phrase": PHONE, "aspect": "contact"}]

    page.press("Undo")
    page.wait_for_marks(PHONE)
    assert backend.api("GET", "/settings")["public_phrases"] == []


@pytest.mark.parametrize(("label", "scope"), [("Pause for an hour", "hour"), ("Pause on this site", "site")])
def test_pause_is_silent_until_resumed(page, label, scope):
    browser = page.browser
    page.type(SERIOUS)
    page.wait_for_marks(PHONE)
    page.press(label)
    page.wait_for_no_marks()
    assert page.panel == ""
    page.press_post_key()
    assert browser.wait(lambda: page.posted) == [[SERIOUS]]

    page.editor.click()
    page.type(OTHER_PHONE)
    with browser.other_tab(browser.extension_url("popup/popup.html")):
        resume = {"type": "pause", "payload": {"scope": scope, "paused": False, "site": "x.com"}}
        browser.js("return chrome.runtime.sendMessage(arguments[0])", resume)
    page.wait_for_marks(OTHER_PHONE)


def test_other_language_is_said_to_be_unchecked(page):
    page.paste("Mañana me voy de vacaciones con toda mi familia y la casa se queda vacía")
    page.wait_for_panel("Not checked")


def test_refused_edit_offers_a_copy_and_keeps_the_draft(page):
    page.type(SERIOUS)
    page.browser.js("addEventListener('paste', (event) => event.stopPropagation(), true)")
    page.browser.js("addEventListener('keydown', (e) => e.isTrusted || e.stopPropagation(), true)")
    page.press("Apply safer wording")
    page.wait_for_panel("Copy new text")
    assert page.model == [SERIOUS]


def test_garbled_edit_is_reported(page):
    page.type(SERIOUS)
    garble = "addEventListener('paste', (event) => event.clipboardData.getData = () => '???', true)"
    page.browser.js(garble)
    page.press("Apply safer wording")
    page.button("Copy new text")
    assert "???" in page.shown


@pytest.mark.parametrize("device", ["mouse", "keyboard"])
def test_press_counts_though_a_verdict_arrives_before_the_release(page, backend, device):
    browser = page.browser
    page.type(SERIOUS)
    button = page.button(f"Dismiss: {PHONE}")
    press, release = ActionChains(browser.driver, duration=0), ActionChains(browser.driver, duration=0)
    if device == "mouse":
        press.click_and_hold(button), release.release()
    else:
        browser.js("arguments[0].focus()", button)
        press.key_down(Keys.SPACE), release.key_up(Keys.SPACE)

    press.perform()
    backend.api("POST", "/settings/watch_terms", {"phrase": "tonight", "aspect": "family"})
    browser.js("dispatchEvent(new Event('focus'))")
    page.wait_for_marks("tonight")
    release.perform()

    browser.wait(lambda: page.marked == "tonight", explain=lambda: page.marked)
    page.wait_for_panel("On your watch list")


def test_keyboard_reaches_the_panel_and_returns_to_the_draft(page):
    page.type(SERIOUS)
    page.button("Apply safer wording")
    assert page.browser.overlay_text('[role="status"]') == ["Overshare: This reveals: Contact or ID details."]
    for _ in range(10):
        page.type(Keys.TAB)
        if page.browser.overlay_text("button:focus") == ["Dismiss"]:
            break
    page.type(Keys.ENTER)
    page.wait_for_no_marks()
    assert page.browser.driver.switch_to.active_element == page.editor
    assert page.posted == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_panel_and_question_follow_the_theme_and_pass_axe(page, backend, theme):
    backend.api("POST", "/settings/watch_terms", {"phrase": "moon", "aspect": "family"})
    browser = page.browser
    browser.wait(lambda: page.editor.accessible_name)  # Starts accessibility, as a screen reader would.
    page.paste(f"{HARMLESS}. Call me on {PHONE}")
    page.button("Apply safer wording")
    browser.js("document.body.classList.add(arguments[0])", theme)
    page.click_post()
    browser.wait(lambda: page.question)
    [layer], [style] = browser.overlay(".layer"), browser.overlay("style")
    assert layer.value_of_css_property("color-scheme") == theme
    buttons = browser.overlay("dialog button")
    browser.wait(lambda: [button.accessible_name for button in buttons] == ["Post anyway", "Edit"])

    browser.js(COPY_FOR_AXE, layer, style.get_property("textContent"))
    assert browser.axe("#copy") == []


def test_panel_covers_no_part_of_the_composer_on_a_narrow_screen(page):
    browser = page.browser
    page.type(SERIOUS)
    page.wait_for_panel(PHONE)
    is_below = "return arguments[0].getBoundingClientRect().top >= arguments[1].getBoundingClientRect().bottom"
    browser.driver.set_window_size(600, 900)
    try:
        browser.wait(lambda: browser.js(is_below, *browser.overlay(".panel"), browser.find(page.button_selector)))
    finally:
        browser.driver.set_window_size(1280, 900)


def test_site_cannot_read_the_findings(page):
    page.type(SERIOUS)
    page.wait_for_panel("Contact or ID details")
    seen = page.browser.js("""
        const host = document.querySelector('overshare-layer');
        return [host.outerHTML, host.shadowRoot, CSS.highlights.size, window.find('Contact', false, false, true),
                document.body.innerText.includes('Contact')]""")
    assert seen == ["<overshare-layer></overshare-layer>", None, 0, False, False]
