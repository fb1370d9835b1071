"""The report page on a real backend. The watch list makes the findings the same under any weights."""

import json
import time

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.support.select import Select

from tests.browser.harness.demo import run_demo

ACCOUNT = {"platform": "x", "id": "1", "handle": "robin"}
WATCHED = {"Larkspur Road": "home_address", "Brightwater": "employer", "14 March": "birthday"}
MARKUP = "🙂🙂 <img src=x onerror=alert(1)> Brightwater &amp; <b>co</b>"
TEXTS = ["I live on Larkspur Road", "My birthday is 14 March", MARKUP]


def scan(backend, texts, account=ACCOUNT, first_id=100, created_at="2024-03-15T12:00:00Z"):
    scan_id = backend.api("POST", "/scans", {"account": account, "kind": "timeline"})["id"]
    posts = [{"id": str(first_id + n), "text": text, "created_at": created_at} for n, text in enumerate(texts)]
    backend.api("POST", "/posts", {"account": account, "posts": posts, "scan_id": scan_id})
    backend.api("PATCH", f"/scans/{scan_id}", {"outcome": "complete"})


def load(browser, link):
    browser.open("about:blank")
    browser.open(link)
    browser.find(".view:not([hidden])")


def click(browser, selector):
    def attempt():
        element = browser.find(selector)
        browser.js("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()
        return True

    browser.wait(attempt)  # A redraw can replace the element between finding and clicking.


def go(browser, view):
    click(browser, f'#tabs [href="#{view}"]')
    browser.find(f"#{view}-view:not([hidden])")


def texts(browser, selector):
    return browser.js("return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)", selector)


def wait_for_posts(browser, expected):
    browser.wait(lambda: sorted(texts(browser, "#queue-view:not([hidden]) .post .text")) == sorted(expected))


def wait_for_text(browser, selector, words):
    browser.wait(lambda: words in "".join(texts(browser, selector)))


def press(browser, keys):
    ActionChains(browser.driver).send_keys(keys).perform()


@pytest.fixture
def empty(backend):
    backend.api("DELETE", "/accounts")
    backend.api("PATCH", "/settings", {"watch_terms": [{"phrase": p, "aspect": a} for p, a in WATCHED.items()]})


@pytest.fixture
def page(browser, backend, empty):
    scan(backend, TEXTS)
    load(browser, backend.link("report"))
    return browser


def test_an_empty_report_shows_how_to_start_and_leads_from_an_import_to_the_result(browser, backend, empty, tmp_path):
    load(browser, backend.link("report"))
    assert browser.find("#start").is_displayed()
    assert browser.axe() == []
    (tmp_path / "posts.txt").write_text("I live on Larkspur Road\n")
    browser.find("#import input[type=file]").send_keys(str(tmp_path / "posts.txt"))
    click(browser, "#ready:not([hidden]) a")
    wait_for_text(browser, "#headline", "where you live")


def test_a_used_link_opens_nothing(page, backend):
    link = backend.link("report")
    load(page, link)
    with page.other_tab(link):
        page.find("#locked")
        assert "Larkspur" not in page.driver.page_source


def test_a_phrase_leads_to_its_posts_and_stays_out_of_the_url(page):
    click(page, '[data-topic="home"] .phrase')
    wait_for_posts(page, TEXTS[:1])
    assert page.driver.current_url.endswith("/report#queue")
    link = page.find(".post a.open")
    assert link.get_attribute("href").endswith("/status/100")
    assert link.get_attribute("rel") == "noreferrer"
    click(page, "#clear-filters")
    wait_for_posts(page, TEXTS)


def test_posts_stay_text_and_highlights_fall_on_the_right_words(page):
    go(page, "queue")
    page.find("[name=search]").send_keys("brightwater")
    wait_for_posts(page, [MARKUP])
    assert "Brightwater" in texts(page, ".post mark")
    assert texts(page, "main img, main b") == []


def test_the_worry_reorders_the_list(page):
    go(page, "queue")
    assert texts(page, ".post .text")[0] == TEXTS[0]
    click(page, "[name=worry][value=employers]")
    page.wait(lambda: texts(page, ".post .text")[0] == MARKUP)


def test_keys_mark_posts_and_undo_in_order(page):
    go(page, "queue")
    first, _, last = texts(page, ".post .text")
    press(page, "jdf")
    wait_for_posts(page, [last])
    assert page.js("return document.activeElement.className") == "card post"
    press(page, "uu")
    wait_for_posts(page, TEXTS)
    press(page, "/fd")
    page.wait(lambda: page.find("[name=search]").get_attribute("value") == "fd")
    wait_for_posts(page, [])
    load(page, page.driver.current_url)
    wait_for_posts(page, TEXTS)
    assert texts(page, ".post .text")[0] == first


def test_a_marked_post_can_be_found_and_put_back(page):
    go(page, "queue")
    first, *rest = texts(page, ".post .text")
    click(page, ".post [data-decision=wrong]")
    wait_for_posts(page, rest)
    click(page, "#more-filters summary")
    Select(page.find("[name=status]")).select_by_value("wrong")
    wait_for_posts(page, [first])
    click(page, ".post [data-decision=none]")
    wait_for_posts(page, [])


def test_bulk_marking_reaches_every_page_and_can_be_undone(page, backend):
    scan(backend, [f"Larkspur Road {n}" for n in range(27)], first_id=200)
    go(page, "queue")
    wait_for_text(page, "#queue-count", "these 25 of 30")
    click(page, "#next-page")
    wait_for_text(page, "#queue-count", "26 to 30")
    click(page, "#select-page")
    click(page, "#select-all")
    click(page, "#bulk [data-decision=deleted]")
    wait_for_text(page, "#queue-count", "Nothing left")
    click(page, "#undo")
    wait_for_text(page, "#queue-count", "these 25 of 30")


def test_a_post_deleted_on_x_leaves_the_list_by_itself(page, backend):
    go(page, "queue")
    backend.api("POST", "/posts/deletions", {"account": ACCOUNT, "ids": ["100"]})
    wait_for_posts(page, TEXTS[1:])
    go(page, "timeline")
    assert texts(page, ".bars strong") == ["3", "2"]


def test_the_chart_filters_the_list_and_new_posts_stand_out(page, backend):
    scan(backend, ["Back on Larkspur Road"], first_id=200, created_at="2024-01-15T12:00:00Z")
    click(page, "#show-new")
    wait_for_posts(page, ["Back on Larkspur Road"])
    go(page, "timeline")
    click(page, '.heat-map [aria-label="1 post: Where you live, Mar 2024"]')
    wait_for_posts(page, TEXTS[:1])


def test_posts_that_were_not_checked_are_never_called_clean(browser, backend, empty):
    scan(backend, ["Il fait très beau aujourd'hui et nous allons tous nous promener dans la forêt"])
    load(browser, backend.link("report"))
    assert "1 post could not be checked" in browser.find("#gaps").text
    go(browser, "scans")
    assert "1 post in another language" in browser.find("#not-checked").text


def test_scan_now_runs_a_rescan(page, backend):
    before = backend.api("GET", "/status")["last_rescan_at"] or 0
    page.wait(lambda: time.time() > before + 1)  # Rescans are stamped in whole seconds.
    go(page, "scans")
    click(page, "#scan-now:enabled")
    page.wait(lambda: backend.api("GET", "/status")["last_rescan_at"] not in (None, before))


def test_export_hands_the_browser_a_file_with_every_post(page):
    go(page, "data")
    page.js("URL.createObjectURL = (blob) => { window.saved = blob }; HTMLAnchorElement.prototype.click = () => {}")
    click(page, "[data-format=jsonl]")
    saved = page.wait(lambda: page.js("return window.saved?.text()"))
    assert [json.loads(line)["text"] for line in saved.splitlines()] == TEXTS


def test_erasing_asks_first_and_leaves_the_words_nowhere(page, backend):
    scan(backend, ["Brightwater again, zebrafinch"], {"platform": "x", "id": "2", "handle": "other"}, first_id=200)
    go(page, "queue")
    Select(page.find("#account:not([hidden])")).select_by_visible_text("@other on X")
    wait_for_posts(page, ["Brightwater again, zebrafinch"])
    go(page, "data")
    click(page, "#erase-all")
    click(page, "#confirm-erase [value=cancel]")
    click(page, '[aria-label="Erase @other on X"]')
    click(page, "#confirm-erase [value=erase]")
    wait_for_text(page, "#erased", "Erased")
    assert "zebrafinch" not in page.driver.page_source
    assert not any(b"zebrafinch" in path.read_bytes() for path in backend.home.rglob("*") if path.is_file())
    go(page, "queue")
    wait_for_posts(page, TEXTS)
    go(page, "data")
    click(page, "#erase-all")
    click(page, "#confirm-erase [value=erase]")
    page.wait(lambda: not texts(page, "#erasable .line"))
    assert page.find("#clients .client").is_displayed()


def test_every_view_of_the_demo_is_accessible_in_both_themes_and_widths(browser, home):
    with run_demo() as link:
        load(browser, link)
        assert "demo" in browser.find("#mode").text
        assert "Your home, and when it is empty" in texts(browser, ".combination h3")
        for width, dark in ((500, True), (1280, False)):
            browser.driver.set_window_size(width, 900)
            browser.set_dark(dark)
            for view in ("queue", "timeline", "scans", "data", "overview"):
                go(browser, view)
                assert browser.axe() == [], view
                assert browser.js("return document.documentElement.scrollWidth <= innerWidth"), view
        loaded = browser.js("return performance.getEntriesByType('resource').map((entry) => entry.name)")
        assert all(url.startswith(link.split("/report")[0]) for url in loaded)
    assert not home.exists()
