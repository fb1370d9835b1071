"""One behaviour suite, run against Draft.js, TipTap and a textarea."""

import pytest
from selenium.webdriver import Keys

from tests.browser.composer.drafts import HARMLESS, OTHER_PHONE, PHONE, SERIOUS
from tests.browser.harness.composer_page import STAND_INS


@pytest.fixture(scope="module")
def instance_enabled(paired):
    paired.allow_site("mastodon.example")


@pytest.fixture(params=STAND_INS)
def page(request, instance_enabled, open_composer):
    return open_composer(request.param)


def write_several_lines(page):
    page.paste("👩‍👩‍👧 🎉 “hello”")
    page.type(f" @sam {Keys.ENTER}{Keys.ENTER}ring me on {PHONE} or {OTHER_PHONE}{Keys.ENTER}bye #cats")
    draft = f"👩‍👩‍👧 🎉 “hello” @sam \n\nring me on {PHONE} or {OTHER_PHONE}\nbye #cats"
    page.browser.wait(lambda: page.model == [draft])
    return draft


def test_marks_sit_on_the_revealing_words_and_follow_edits(page, backend):
    draft = write_several_lines(page)
    page.wait_for_the_marks_of(backend)
    assert "Contact or ID details" in page.panel
    assert "reach, scam or impersonate you" in page.panel

    page.type(Keys.ARROW_UP * 2 + f"so{Keys.ENTER}then")
    page.browser.wait(lambda: page.model == [draft.replace("\n\n", "\nso\nthen\n")])
    page.wait_for_the_marks_of(backend)


def test_marks_follow_typing_before_and_inside_their_words(page):
    draft = f"a {PHONE} b\nc {OTHER_PHONE}"
    page.paste(draft)
    page.wait_for_marks(f"{PHONE} {OTHER_PHONE}")

    # Not Ctrl+Home: TipTap undoes a move to the very start within 200 ms of gaining focus.
    page.type(Keys.ARROW_LEFT * (len(draft) - 1) + "nd so on")
    page.browser.wait(lambda: page.model == [f"and so on{draft[1:]}"], explain=lambda: page.model)
    page.browser.wait(lambda: page.marked == f"{PHONE} {OTHER_PHONE}", explain=lambda: page.marked)
    page.type(Keys.ARROW_RIGHT * 3 + Keys.DELETE * (len(PHONE) - 2))
    page.browser.wait(lambda: page.marked == OTHER_PHONE and PHONE not in page.panel, explain=lambda: page.panel)

    page.press_post_key()
    page.press("Post anyway")
    assert page.browser.wait(lambda: page.posted) == [[f"and so on +4 b\nc {OTHER_PHONE}"]]


def test_warning_leaves_the_editor_alone(page, backend):
    backend.api("PATCH", "/settings", {"aspects": {"contact": "ignore"}})
    page.paste(SERIOUS)
    snapshot = "return [arguments[0].outerHTML, getSelection().focusOffset, arguments[0].selectionEnd]"
    before = page.browser.js(snapshot, page.editor)

    backend.api("PATCH", "/settings", {"aspects": {"contact": None}})
    page.browser.js("dispatchEvent(new Event('focus'))")
    page.wait_for_marks(PHONE)

    assert page.browser.js(snapshot, page.editor) == before
    assert page.browser.driver.switch_to.active_element == page.editor


def test_harmless_draft_stays_quiet_and_posts_once(page):
    page.type(HARMLESS)
    page.click_post()
    assert page.browser.wait(lambda: page.posted) == [[HARMLESS]]
    assert (page.panel, page.question) == ("", "")


def test_serious_draft_asks_at_the_button_and_at_the_keys(page):
    page.type(SERIOUS)
    page.wait_for_marks(PHONE)
    page.click_post()
    assert PHONE in page.browser.wait(lambda: page.question)
    page.press("Edit")
    page.type(" ok")

    page.press_post_key()
    page.browser.wait(lambda: page.question)
    page.press_post_key()
    page.type(Keys.ESCAPE)
    page.browser.wait(lambda: not page.question)
    assert (page.posted, page.model) == ([], [f"{SERIOUS} ok"])

    page.press_post_key()
    page.press("Post anyway")
    assert page.browser.wait(lambda: page.posted) == [[f"{SERIOUS} ok"]]


def test_safer_wording_is_previewed_applied_undone_and_posted_as_shown(page, backend):
    draft = write_several_lines(page)
    safer = backend.api("POST", "/suggest", {"text": draft})["whole"]["text"]
    assert PHONE not in safer and "@sam" in safer
    page.browser.wait(lambda: PHONE in "".join(page.browser.overlay_text(".whole del")))

    page.press("Apply safer wording")
    page.wait_for_panel("Wording changed")
    assert (page.model, page.shown) == ([safer], safer)

    page.press("Undo")
    page.browser.wait(lambda: page.model == [draft])
    assert page.shown == draft

    page.press("Apply safer wording", at_rest=False)  # Undo may still be putting the caret back.
    page.wait_for_panel("Wording changed")
    page.type(f"{Keys.BACKSPACE}!")
    page.press_post_key()
    assert page.browser.wait(lambda: page.posted) == [[f"{safer[:-1]}!"]]


def test_each_phrase_can_be_changed_or_removed_alone_and_restored(page, backend):
    backend.api("POST", "/settings/watch_terms", {"phrase": "shed", "aspect": "home_address"})
    draft = f"{PHONE} is my number\n{HARMLESS} over the bay\nSee you all later. The shed is never locked."
    page.paste(draft)
    offer = backend.api("POST", "/suggest", {"text": draft})
    fixes = [fix for fix in offer["fixes"] if fix["text"] != offer["whole"]["text"]]
    assert any(edit["replacement"] == "" for fix in fixes for edit in fix["edits"])

    for fix in fixes:
        page.press(f"Apply to {draft[fix['highlight']['start'] : fix['highlight']['end']]}")
        page.wait_for_panel("Wording changed")
        assert (page.model, page.shown) == ([fix["text"]], fix["text"])
        page.press("Undo")
        page.browser.wait(lambda: page.model == [draft])
        assert page.shown == draft


def test_dismissal_lasts_for_one_draft(page):
    page.type(SERIOUS)
    page.press(f"Dismiss: {PHONE}")
    page.wait_for_no_marks()
    page.press_post_key()
    assert page.browser.wait(lambda: page.posted) == [[SERIOUS]]

    page.editor.click()
    page.type(SERIOUS)
    page.wait_for_marks(PHONE)


def test_pictures_are_not_checked_but_their_descriptions_are(page):
    page.type(HARMLESS)
    page.use("picture")
    page.wait_for_panel("Pictures and videos are not checked")

    page.use("describe")
    post_editor, page.editor_selector = page.editor_selector, '[role="dialog"] textarea'
    page.editor.click()
    page.type(SERIOUS)
    page.wait_for_marks(PHONE)
    page.use("save")
    page.editor_selector = post_editor

    page.wait_for_panel(f"{PHONE} in an image description")
    page.click_post()
    page.press("Post anyway")
    assert page.browser.wait(lambda: page.posted) == [[HARMLESS, SERIOUS]]

    page.use("picture")
    page.wait_for_panel("Pictures and videos are not checked")
    assert PHONE not in page.panel


@pytest.mark.parametrize(
    ("site", "tool", "field", "place"),
    [
        ("x", "poll", '[name="Choice2"]', "a poll choice"),
        ("mastodon", "poll", ".poll__option input", "a poll choice"),
        ("mastodon", "warning", "#cw-spoiler-input", "the content warning"),
    ],
)
def test_other_posted_fields_are_checked(instance_enabled, open_composer, site, tool, field, place):
    page = open_composer(site)
    page.use(tool)
    page.editor_selector = field
    page.editor.click()
    page.type(SERIOUS)
    page.wait_for_marks(PHONE)
    page.press_post_key()
    assert f"{PHONE} in {place}" in page.browser.wait(lambda: page.question)
    assert page.posted == []


def test_private_mention_on_mastodon_is_left_alone(instance_enabled, open_composer):
    page = open_composer("mastodon")
    page.type(SERIOUS)
    page.wait_for_marks(PHONE)
    page.use("direct")
    page.wait_for_no_marks()
    page.click_post()
    assert page.posted == [[SERIOUS]]
