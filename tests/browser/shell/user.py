"""What a user does with the popup and the scan, for the tests in this folder."""

import itertools
import sqlite3
from contextlib import closing

from selenium.common.exceptions import WebDriverException

from tests.browser.stand_ins.timeline.shapes import Tweet, User

PHONE = "+44 7911 123456"
RISKY = f"ring me on {PHONE} any time"
STRANGER = User("77", "stranger")

_account_ids = itertools.count(1000)


def new_user(**details):
    """An account of its own keeps each test's posts apart in the one backend."""
    number = next(_account_ids)
    return User(str(number), f"sample{number}", **details)


def harmless(user, count, **details):
    return [Tweet(user, f"What a lovely sunset, number {number}", **details) for number in range(count)]


def text_of(browser, selector):
    """What our layers on the page say; nothing while the page is being replaced."""
    try:
        spans = browser.overlay(f"{selector} [data-text]")
        return " ".join(span.get_dom_attribute("data-text") for span in spans)
    except WebDriverException:
        return ""


def wait_for_card(browser, words):
    browser.wait(lambda: words in text_of(browser, ".scan"), seconds=120, explain=lambda: text_of(browser, ".scan"))
    return text_of(browser, ".scan")


def click_when_shown(browser, find):
    def attempt():
        shown = [element for element in find() if element.is_displayed()]
        if shown:
            shown[0].click()
        return shown

    browser.wait(attempt)  # A redraw can replace the element between finding and clicking.


def press(browser, selector):
    click_when_shown(browser, lambda: browser.overlay(selector))


def open_popup(browser, over=None):
    """Opens the popup's page in a new tab, as it would be over the tab with this address."""
    address = browser.extension_url("popup/popup.html")
    browser.driver.switch_to.new_window("tab")
    browser.open(address)
    if over:
        tab = browser.js("return chrome.tabs.query({url: arguments[0]}).then((tabs) => tabs[0].id)", over)
        browser.open(f"{address}?tab={tab}")
    browser.find("#state[data-status]")


def click(browser, selector):
    click_when_shown(browser, lambda: [browser.find(selector)])


def follow_new_tab(browser, action):
    before = set(browser.driver.window_handles)
    action()
    [opened] = browser.wait(lambda: set(browser.driver.window_handles) - before)
    browser.driver.switch_to.window(opened)


def scan_from_popup(browser):
    open_popup(browser)
    follow_new_tab(browser, lambda: click(browser, "#scan"))


def close_other_tabs(browser):
    others = browser.driver.window_handles
    browser.driver.switch_to.new_window("tab")
    kept = browser.driver.current_window_handle
    for handle in others:
        browser.driver.switch_to.window(handle)
        browser.driver.close()
    browser.driver.switch_to.window(kept)


def account_of(backend, user):
    accounts = backend.api("GET", "/status")["accounts"]
    return next((account for account in accounts if account["remote_id"] == user.id), None)


def last_scan(backend, user):
    return (account_of(backend, user) or {}).get("last_scan") or {}


def stored(backend, user):
    """The account's stored posts and profile fields, as (text, decision)."""
    query = """
        SELECT text, decision FROM posts JOIN accounts ON accounts.id = account_id
        LEFT JOIN decisions ON post_id = posts.id WHERE accounts.remote_id = ? AND text != ''
    """
    with closing(sqlite3.connect(backend.home / "posts.db")) as database:
        return database.execute(query, [user.id]).fetchall()


def stored_texts(backend, user):
    return sorted(text for text, _ in stored(backend, user))


def own_words(world):
    user = world.signed_in
    posts = [tweet.text for tweet in world.tweets if tweet.author is user and not tweet.reposts]
    return sorted(filter(None, [*posts, user.name, user.bio, user.location]))
