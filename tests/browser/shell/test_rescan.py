"""Keeping up with X between scans: browsing, the daily check, the badge and the notification."""

import pytest

from tests.browser.shell.user import (
    RISKY,
    click,
    follow_new_tab,
    harmless,
    last_scan,
    open_popup,
    own_words,
    press,
    scan_from_popup,
    stored,
    stored_texts,
    wait_for_card,
)
from tests.browser.stand_ins.timeline.shapes import Tweet, User

A_DAY_PASSES = """
    return chrome.storage.local.get("dailyCheck").then(async ({dailyCheck}) => {
      dailyCheck.value.lastTriedAt -= 24 * 3600 * 1000;
      await chrome.storage.local.set({dailyCheck});
      await chrome.alarms.create("heartbeat", {when: Date.now()});
    });
"""


@pytest.fixture(autouse=True)
def nothing_stored(tab, backend):
    for account in backend.api("GET", "/status")["accounts"]:
        backend.api("DELETE", f"/accounts/{account['id']}")
    open_popup(tab)


def call_x(browser, operation, variables):
    browser.wait(lambda: browser.js("return 'callApi' in window"))
    browser.js("return callApi(arguments[0], arguments[1], 'POST')", operation, variables)


def wait_for_badge(browser, text):
    browser.wait(lambda: browser.js("return chrome.action.getBadgeText({})") == text, seconds=60)


def scan_and_turn_on_daily_check(browser, world):
    user = world.signed_in
    world.tweets = harmless(user, 2)
    world.tweets.append(Tweet(user, "An old reply", reply_to=world.tweets[0]))
    world.pinned = world.tweets[0]
    scan_from_popup(browser)
    if "Check daily" in wait_for_card(browser, "Scan finished"):
        press(browser, ".scan .daily")
    open_popup(browser)
    assert browser.find("#daily").is_selected()


def test_posting_editing_and_deleting_are_recorded_while_browsing(tab, backend, world):
    user = world.signed_in
    tab.open("https://x.com/home")
    call_x(tab, "CreateTweet", {"tweet_text": "First wording"})
    tab.wait(lambda: ("First wording", None) in stored(backend, user))
    call_x(tab, "CreateTweet", {"tweet_text": "Second wording", "edits": world.tweets[0].id})
    tab.wait(lambda: ("Second wording", None) in stored(backend, user))
    assert "First wording" not in stored_texts(backend, user)

    backend.stop()
    call_x(tab, "DeleteTweet", {"tweet_id": world.tweets[1].id})
    backend.start()
    open_popup(tab)
    tab.js("return chrome.alarms.create('heartbeat', {when: Date.now()})")
    tab.wait(lambda: ("Second wording", "deleted") in stored(backend, user))


@pytest.mark.parametrize("split_layout", [True, False])
def test_the_daily_check_finds_a_post_made_by_phone(tab, backend, world, split_layout):
    user = world.signed_in
    world.split_layout = split_layout
    scan_and_turn_on_daily_check(tab, world)
    wait_for_badge(tab, "")
    world.tweets += [Tweet(user, RISKY), Tweet(user, f"or {RISKY}", reply_to=world.tweets[0])]
    world.requests.clear()
    open_tabs = tab.driver.window_handles

    tab.js(A_DAY_PASSES)
    wait_for_badge(tab, "2")

    assert tab.js("return chrome.tabs.getCurrent().then((tab) => tab.active)")
    assert set(world.requests) == set(world.operations)
    assert stored_texts(backend, user) == own_words(world)
    assert last_scan(backend, user)["outcome"] == "complete"
    assert list(tab.js("return chrome.notifications.getAll()")) == ["new-risky-posts"]
    tab.wait(lambda: tab.driver.window_handles == open_tabs)

    tab.driver.refresh()
    tab.wait(lambda: tab.find("#new-risky").text == "2 new posts give something away.")
    popup = tab.driver.current_window_handle
    follow_new_tab(tab, lambda: click(tab, "#report"))
    tab.wait(lambda: backend.api("GET", "/status")["new_risky"] == 0)
    tab.driver.switch_to.window(popup)
    wait_for_badge(tab, "")


def test_a_gap_shows_scan_due_and_one_click_catches_up(tab, backend, world):
    user = world.signed_in
    scan_and_turn_on_daily_check(tab, world)
    world.tweets += harmless(user, 25)
    # This one is known at once, and must not hide the gap behind it.
    with tab.other_tab("https://x.com/home"):
        call_x(tab, "CreateTweet", {"tweet_text": "Sent from this browser"})
        tab.wait(lambda: "Sent from this browser" in stored_texts(backend, user))

    tab.js(A_DAY_PASSES)
    wait_for_badge(tab, "due")
    world.requests.clear()
    open_popup(tab)
    assert tab.find("#scan-due").is_displayed()
    follow_new_tab(tab, lambda: click(tab, "#scan"))
    wait_for_card(tab, "Scan finished")

    assert stored_texts(backend, user) == own_words(world)
    assert world.requests.count("UserOriginalsTimeline") == 2  # Reaching the end would take a third.
    open_popup(tab)
    wait_for_badge(tab, "")


def test_a_daily_check_that_hangs_is_closed_and_shows_scan_due(tab, world):
    scan_and_turn_on_daily_check(tab, world)
    open_tabs = set(tab.driver.window_handles)
    world.signed_in = User("", "")  # Signed out, so the check waits for ever.
    tab.js(A_DAY_PASSES)
    tab.wait(lambda: tab.js("return chrome.storage.session.get('scanTab')")["scanTab"]["value"])
    tab.js("return chrome.alarms.create('daily-check-timeout', {when: Date.now()})")
    wait_for_badge(tab, "due")
    tab.wait(lambda: set(tab.driver.window_handles) == open_tabs)


def test_a_daily_check_that_cannot_load_shows_scan_due(tab, world):
    scan_and_turn_on_daily_check(tab, world)
    world.faults = {len(world.requests) + 1: "429"}
    tab.js(A_DAY_PASSES)
    wait_for_badge(tab, "due")
    click(tab, "#daily")
    wait_for_badge(tab, "")
