from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select


def test_every_control_saves_and_survives_a_reload(browser, backend):
    def stored():
        return backend.api("GET", "/settings")

    browser.open(backend.link("settings"))
    browser.wait(lambda: browser.find("#settings").is_displayed())
    browser.find("input[value=strict]").click()
    browser.find("#watch_terms input").send_keys("<b>Oak</b> Road", Keys.ENTER)
    browser.find("#public_phrases input").send_keys("Leeds", Keys.ENTER)
    browser.find("#public_phrases li")
    browser.find("#aspects summary").click()
    Select(browser.find("select[name=age]")).select_by_value("ask")
    Select(browser.find("#rescan")).select_by_visible_text("Weekly")
    browser.wait(lambda: stored()["rescan_hours"] == 168)
    assert stored()["aspects"] == {"age": "ask"}
    assert stored()["watch_terms"] == [{"phrase": "<b>Oak</b> Road", "aspect": "home_address"}]

    browser.driver.refresh()
    assert browser.find("#watch_terms li bdi").text == "<b>Oak</b> Road"
    assert browser.find("input[value=strict]").is_selected()
    browser.find("#aspects summary").click()
    assert browser.axe() == []

    browser.find("#public_phrases li button").click()
    browser.wait(lambda: stored()["public_phrases"] == [])


def test_a_change_that_cannot_be_saved_says_so_and_is_taken_back(browser, backend):
    browser.open(backend.link("settings"))
    browser.wait(lambda: browser.find("#settings").is_displayed())
    backend.stop()
    browser.find("input[value=relaxed]").click()
    browser.wait(lambda: "not running" in browser.find("#page-failure").text)
    assert not browser.find("input[value=relaxed]").is_selected()
