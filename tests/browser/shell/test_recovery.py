"""A scan goes on by itself after whatever it runs on is taken away."""

from tests.browser.harness.browser import open_browser
from tests.browser.shell.user import (
    harmless,
    last_scan,
    own_words,
    scan_from_popup,
    stored_texts,
    wait_for_card,
)

STOP_FIREFOX_BACKGROUND = """
    return WebExtensionPolicy.getByID("overshare@overshare.invalid").extension
      .terminateBackground({ignoreDevToolsAttached: true, disableResetIdleForTest: true});
"""


def reach_mid_scan(browser, world):
    world.tweets = harmless(world.signed_in, 25)
    world.later_pages.clear()
    scan_from_popup(browser)
    wait_for_card(browser, "20 checked")


def assert_scan_finishes(browser, backend, world):
    user = world.signed_in
    world.later_pages.set()
    browser.wait(lambda: last_scan(backend, user)["outcome"] != "running", seconds=90)
    scans = backend.api("GET", "/scans")["scans"]
    [scan] = [scan for scan in scans if scan["account_id"] == last_scan(backend, user)["account_id"]]
    assert (scan["outcome"], scan["seen"]) == ("complete", 25)
    assert stored_texts(backend, user) == own_words(world)


def test_the_background_is_stopped(tab, backend, world):
    reach_mid_scan(tab, world)
    if tab.name == "firefox":
        with tab.driver.context(tab.driver.CONTEXT_CHROME):
            tab.js(STOP_FIREFOX_BACKGROUND)
    else:
        tab.driver.execute_cdp_cmd("ServiceWorker.enable", {})
        tab.driver.execute_cdp_cmd("ServiceWorker.stopAllWorkers", {})
    assert_scan_finishes(tab, backend, world)


def test_the_backend_restarts(tab, backend, world):
    reach_mid_scan(tab, world)
    backend.stop()
    world.later_pages.set()
    wait_for_card(tab, "Overshare is not running")
    backend.start()
    assert_scan_finishes(tab, backend, world)


def test_the_extension_is_updated(tab, backend, world):
    reach_mid_scan(tab, world)
    tab.reload_extension()
    assert_scan_finishes(tab, backend, world)


def test_an_open_tab_still_records_posts_after_an_update(tab, backend, world):
    user = world.signed_in
    tab.open(f"https://x.com/{user.handle}")
    [old_button] = tab.wait(lambda: tab.overlay(".scan .start"))
    tab.reload_extension()
    tab.find("h1").click()
    tab.wait(lambda: len(buttons := tab.overlay(".scan .start")) == 1 and buttons != [old_button])
    tab.js("return callApi('CreateTweet', {tweet_text: 'After the update'}, 'POST')")
    tab.wait(lambda: "After the update" in stored_texts(backend, user))


def test_the_browser_restarts(browser_name, sites, backend, world, tmp_path):
    with open_browser(browser_name, sites, profile=tmp_path) as browser:
        browser.pair(backend)
        reach_mid_scan(browser, world)
    with open_browser(browser_name, sites, profile=tmp_path) as browser:
        assert_scan_finishes(browser, backend, world)
