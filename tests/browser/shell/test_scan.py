"""The one-click scan of a profile on X."""

import re

import pytest

from tests.browser.harness.drivers import EXTENSION
from tests.browser.shell.user import (
    PHONE,
    RISKY,
    STRANGER,
    follow_new_tab,
    harmless,
    last_scan,
    new_user,
    own_words,
    press,
    scan_from_popup,
    stored,
    stored_texts,
    text_of,
    wait_for_card,
)
from tests.browser.stand_ins.timeline.shapes import Tweet


def mixed_history(user):
    theirs = Tweet(STRANGER, "Somebody else's words")
    return [
        *harmless(user, 22),
        Tweet(user, "@stranger tea & biscuits 🍪", reply_to=theirs),
        Tweet(user, f"So true, {RISKY}", quotes=theirs),
        Tweet(user, "", reposts=theirs),
        Tweet(STRANGER, "Buy our words", promoted=True),
        Tweet(user, "A long story. " * 30 + "The end."),
    ]


@pytest.mark.parametrize(("split_layout", "transport"), [(True, "xhr"), (False, "fetch")])
def test_a_scan_stores_the_users_own_words_and_no_others(tab, backend, world, split_layout, transport):
    user = world.signed_in
    user.total, user.location = 4321, "Up north"
    world.split_layout, world.transport = split_layout, transport
    world.tweets = mixed_history(user)
    world.pinned = world.tweets[0]

    tab.open(f"https://x.com/{user.handle}")
    follow_new_tab(tab, lambda: press(tab, ".scan .start"))

    result = wait_for_card(tab, "Scan finished")
    assert "25 of about 4,300; import your archive for the rest. Found 1 risky post." in result
    assert stored_texts(backend, user) == own_words(world)
    assert last_scan(backend, user)["outcome"] == "complete"
    assert set(world.requests) == set(world.operations)


def test_a_scan_waits_out_rate_limits_and_retries_errors(tab, backend, world):
    world.tweets = harmless(world.signed_in, 25)
    world.faults = {1: "429", 2: "nearly_limited", 3: "timeout"}
    scan_from_popup(tab)
    wait_for_card(tab, "X limits how fast posts load")
    wait_for_card(tab, "Scan finished")
    assert world.requests_while_limited == 0
    assert stored_texts(backend, world.signed_in) == own_words(world)


def test_unrecognised_data_is_said_and_the_page_is_read_instead(tab, backend, world):
    user = world.signed_in
    world.tweets = mixed_history(user)
    world.unknown_shape = True
    scan_from_popup(tab)
    assert "does not recognise" in wait_for_card(tab, "Scan ended early")
    as_shown = [text.removeprefix("@stranger ")[:280] for text in own_words(world)]
    assert stored_texts(backend, user) == sorted(as_shown)


def test_a_scan_that_can_read_nothing_fails_visibly(tab, backend, world):
    world.tweets = harmless(world.signed_in, 3)
    world.unknown_shape, world.renders = True, False
    scan_from_popup(tab)
    assert "does not recognise" in wait_for_card(tab, "The scan failed")
    assert last_scan(backend, world.signed_in)["outcome"] == "failed"


def test_stop_ends_the_scan_and_keeps_what_was_read(tab, backend, world):
    world.signed_in.total = 45
    world.tweets = harmless(world.signed_in, 45)
    world.later_pages.clear()
    scan_from_popup(tab)
    wait_for_card(tab, "20 of about 45 checked")
    press(tab, ".scan .stop")
    assert "20 of about 45" in wait_for_card(tab, "Scan stopped")
    assert last_scan(backend, world.signed_in)["outcome"] == "stopped"


def test_leaving_the_profile_pauses_and_closing_the_tab_stops(tab, backend, world):
    world.tweets = harmless(world.signed_in, 45)
    world.later_pages.clear()
    scan_from_popup(tab)
    wait_for_card(tab, "20 checked")
    tab.js("history.pushState(null, '', '/explore')")
    press(tab, ".scan .continue")
    wait_for_card(tab, "Reading your posts")
    tab.driver.close()
    tab.driver.switch_to.window(tab.driver.window_handles[0])
    tab.wait(lambda: last_scan(backend, world.signed_in)["outcome"] == "stopped")


def test_an_account_switch_pauses_the_scan_and_mixes_nothing(tab, backend, world):
    first, second = world.signed_in, new_user(name="Second Account")
    world.tweets = [*harmless(first, 25), Tweet(second, "From the second account")]
    world.later_pages.clear()
    scan_from_popup(tab)
    wait_for_card(tab, "20 checked")

    world.signed_in = second
    world.later_pages.set()
    tab.open(f"https://x.com/{second.handle}")
    wait_for_card(tab, f"Switch back to @{first.handle}")
    world.signed_in = first
    tab.open("https://x.com/home")

    wait_for_card(tab, "Scan finished")
    assert stored_texts(backend, first) == own_words(world)
    assert stored(backend, second) == []


def test_risky_words_are_marked_where_the_page_cannot_see(tab, world):
    user = world.signed_in
    world.tweets = [*harmless(user, 12), Tweet(user, f"@stranger 🌞 tea & cake? {RISKY}"), *harmless(user, 1)]
    tab.open(f"https://x.com/{user.handle}")
    label = tab.wait(lambda: text_of(tab, ".post-tag"))
    words = """
        const node = [...document.querySelectorAll('[data-testid="tweetText"] span')]
          .find((span) => span.textContent.includes(arguments[0])).firstChild;
        const range = new Range();
        range.setStart(node, node.data.indexOf(arguments[0]));
        range.setEnd(node, range.startOffset + arguments[0].length);
        return range.getBoundingClientRect().toJSON();
    """

    def is_marked():
        wanted = tab.js(words, PHONE)
        boxes = [tab.js("return arguments[0].getBoundingClientRect().toJSON()", box) for box in tab.overlay(".mark")]
        return any(
            abs(box["top"] - wanted["top"]) < 2
            and box["left"] < wanted["left"] + 1 < wanted["right"] < box["right"] + 1
            for box in boxes
        )

    tab.wait(is_marked)
    tab.js("scrollBy(0, 90)")
    tab.wait(is_marked)
    assert tab.js("return [find(arguments[0]), CSS.highlights.size]", label) == [False, 0]
    tab.js("scrollBy(0, 600)")
    tab.wait(lambda: not tab.overlay(".mark, .post-tag"))


@pytest.mark.parametrize(
    ("name", "signed_in", "author"),
    [
        ("2026-02_signed-in-page-with-reply-composer", "kepano", None),
        ("2025_tweet-sample", None, "TestUser123"),
        ("2025_tweet-quote", None, "TestQuoter"),
        ("2025_tweet-quote-video", None, "QuotingUser"),
    ],
)
def test_selectors_on_real_pages(tab, world, shared, name, signed_in, author):
    html = (shared / f"platforms/samples/x-dom/{name}.html").read_text(encoding="utf-8")
    files = ["ui/dom", "ui/text-map", "timeline/parse", "timeline/x-page"]
    source = "".join((EXTENSION / f"content/{file}.js").read_text(encoding="utf-8") for file in files)
    tab.open("https://x.com/home")
    handle, posts, first_text = tab.js(
        source
        + """
        document.body.innerHTML = arguments[0];
        const first = document.querySelector('[data-testid="tweetText"]')?.textContent;
        return [signedInXHandle() ?? null, ownPostElements(arguments[1]).map(readShownPost), first ?? null];
        """,
        re.sub(r"https://(?!x\.com)", "data:,", html),
        author or signed_in,
    )
    assert handle == signed_in
    assert [post["text"] for post in posts] == ([first_text] if author else [])
