"""The popup's states and controls, and who may talk to the extension."""

import json
import threading
from contextlib import contextmanager

import pytest
from werkzeug import Request, Response
from werkzeug.serving import make_server

from overshare.credentials import sign
from tests.browser.harness.backend import run_backend
from tests.browser.shell.user import (
    RISKY,
    click,
    follow_new_tab,
    harmless,
    open_popup,
    stored,
    stored_texts,
)

INSTANCE = "mastodon.example"


def wait_for_status(browser, status):
    browser.find(f'#state[data-status="{status}"]')


def set_site_access(browser, access):
    update = {"extensionId": browser.chromium_id, "hostAccess": access}
    with browser.other_tab("chrome://extensions"):
        browser.js("return chrome.developerPrivate.updateExtensionConfiguration(arguments[0])", update)


def check_draft(browser):
    return browser.js(
        "return chrome.runtime.sendMessage(arguments[0])", {"type": "check", "payload": {"texts": [RISKY]}}
    )


@contextmanager
def other_program(port, answer):
    """Holds a port, and yields everything that it is sent."""
    received = []

    @Request.application
    def app(request):
        received.append(f"{request.path} {request.headers} {request.get_data(as_text=True)}")
        return Response(json.dumps(answer(request.get_json())), content_type="application/json")

    server = make_server("127.0.0.1", port, app, threaded=True)
    thread = threading.Thread(target=server.serve_forever)
    thread.start()
    try:
        yield received
    finally:
        server.shutdown()
        thread.join()  # The thread is what gives the port back.


def test_a_new_install_is_unpaired_and_a_script_cannot_pair_it(browser, backend):
    browser.open(backend.link("welcome"))
    browser.find("#approve-pairing:enabled")
    code = backend.api("POST", "/pairing/offers")["code"]
    browser.js(
        """
        document.querySelector("#approve-pairing").click();
        postMessage({overshare: "pairing-offer", code: arguments[0]}, "*");
        """,
        code,
    )
    open_popup(browser)
    wait_for_status(browser, "unpaired")
    assert not browser.find("#scan").is_displayed()


@pytest.mark.parametrize("dark", [False, True])
def test_a_paired_browser_is_protected(tab, dark):
    open_popup(tab)
    wait_for_status(tab, "protected")
    tab.set_dark(dark)
    assert tab.axe() == []


def test_settings_open_without_a_token_to_copy(tab, backend):
    open_popup(tab)
    follow_new_tab(tab, lambda: click(tab, "#settings"))
    tab.wait(lambda: tab.driver.current_url == f"{backend.url}/settings")


def test_a_stopped_backend_and_programs_that_take_its_port(tab, backend):
    backend.stop()
    open_popup(tab)
    wait_for_status(tab, "backend_down")
    pairing = tab.js("return chrome.storage.local.get('pairing')")["pairing"]["value"]

    def proof(port, version):
        return lambda body: {"proof": sign(pairing["secret"], f"proof:{port}:{body['nonce']}"), "version": version}

    for answer, status in [
        (lambda _: {}, "unverified"),
        (lambda _: None, "unverified"),
        (proof(backend.port + 1, "0.1.0"), "unverified"),  # Relayed from a real backend elsewhere.
        (proof(backend.port, "99.0.0"), "version_mismatch"),
    ]:
        with other_program(backend.port, answer) as received:
            tab.driver.refresh()
            wait_for_status(tab, status)
            assert check_draft(tab)["problem"] == status
        assert all(request.startswith("/api/v1/pairing/proof ") for request in received)
        assert not any(RISKY in request or "Bearer" in request for request in received)

    backend.start()
    assert check_draft(tab)["value"]["verdicts"][0]["warn"]


@pytest.mark.parametrize("button", ["#pause-hour", "#pause-site"])
def test_nothing_is_recorded_while_paused(tab, backend, world, button):
    user = world.signed_in
    tab.open("https://x.com/home")
    open_popup(tab, over="https://x.com/*")
    click(tab, button)
    wait_for_status(tab, "paused")
    assert check_draft(tab)["ok"] == (button == "#pause-site")
    world.tweets = harmless(user, 1)
    with tab.other_tab(f"https://x.com/{user.handle}"):
        tab.find("article")
    click(tab, "#resume")
    wait_for_status(tab, "protected")
    assert stored(backend, user) == []


def test_a_page_without_its_composer_is_named(tab, world):
    tab.open("https://x.com/compose/post")
    open_popup(tab, over="https://x.com/*")
    tab.wait(lambda: tab.find("#no-composer").is_displayed())
    assert not tab.find("#state").is_displayed()


def test_forged_page_messages_read_nothing_and_reach_no_route(tab, backend, world):
    user = world.signed_in
    tab.open("https://x.com/home")
    tab.js(
        """
        window.heard = [];
        addEventListener("message", ({data}) => data.forged || heard.push(data));
        for (const type of ["check", "overview", "openPage", "startScan", "pause", "pair"]) {
          const payload = {texts: ["x"], page: "report", mode: "full", scope: "hour", paused: true};
          postMessage({forged: true, type, payload, overshare: "hello"}, "*");
        }
        const forge = (detail) => document.dispatchEvent(new CustomEvent("overshare:response", {detail}));
        const tweet = (id_str, user_id_str) =>
          ({tweet_results: {result: {legacy: {id_str, user_id_str, full_text: "forged"}}}});
        const tweets = [tweet("../../accounts", arguments[0]), tweet("5", "77")];
        for (const body of [undefined, 7, "{", JSON.stringify(tweets)]) forge({operation: "../links", body});
        forge(null);
        return callApi("CreateTweet", {tweet_text: "Really posted"}, "POST");
        """,
        user.id,
    )
    tab.wait(lambda: "Really posted" in stored_texts(backend, user))
    assert stored_texts(backend, user) == sorted(["Really posted", user.name, user.bio])
    assert tab.js("return [heard, Boolean(window.chrome?.runtime?.sendMessage)]") == [[], False]
    assert len(tab.driver.window_handles) == 1
    assert tab.js("return fetch(arguments[0]).then(() => true, () => false)", tab.extension_url("protocol.js")) is False


def enable_instance(browser, typed):
    open_popup(browser)
    click(browser, "summary")
    browser.find("#instance").send_keys(typed)
    click(browser, "#enable-instance")


def signed_in_ids(backend):
    return [account["remote_id"] for account in backend.api("GET", "/accounts/signed-in")["accounts"]]


def test_an_enabled_instance_is_protected_at_once_and_its_account_reported(tab, backend):
    tab.open(f"https://{INSTANCE}/getting-started")
    if tab.name == "chromium":  # Answers the browser's prompt in advance.
        with tab.other_tab("chrome://extensions"):
            grant = "return chrome.developerPrivate.addHostPermission(...arguments)"
            tab.js(grant, tab.chromium_id, f"https://{INSTANCE}/*")
    enable_instance(tab, f" @sample@{INSTANCE} ")
    tab.wait(lambda: f"sample@{INSTANCE}" in signed_in_ids(backend))

    registered = "return chrome.scripting.getRegisteredContentScripts()"
    assert [script["matches"] for script in tab.js(registered)] == [[f"https://{INSTANCE}/*"]]
    click(tab, "#instances button")
    tab.wait(lambda: tab.js(registered) == [])


@pytest.mark.parametrize("typed", ["*.example.org", "two words", "x.com"])
def test_only_one_named_host_can_be_enabled(tab, typed):
    enable_instance(tab, typed)
    tab.wait(lambda: "instance’s address" in tab.find("#failure").text)


def test_the_bluesky_account_is_reported(tab, backend):
    account = {"did": "did:plc:sample", "handle": "sample.example", "accessJwt": "not-to-be-read"}
    tab.open("https://bsky.app/home")
    tab.js("localStorage.BSKY_STORAGE = JSON.stringify({session: {currentAccount: arguments[0]}})", account)
    tab.driver.refresh()
    tab.wait(lambda: account["did"] in signed_in_ids(backend))


def test_a_withheld_permission_is_named_and_granted_again(tab):
    open_popup(tab)
    if tab.name == "firefox":
        tab.js("return chrome.permissions.remove({origins: ['http://127.0.0.1/*']})")
        wait_for_status(tab, "permission_missing")
        click(tab, "#grant")
    else:
        # Its prompt cannot be answered from a test, so access is given back as in its settings.
        set_site_access(tab, "ON_CLICK")
        wait_for_status(tab, "permission_missing")
        set_site_access(tab, "ON_ALL_SITES")
    wait_for_status(tab, "protected")


def test_another_backend_replaces_the_pairing_only_when_confirmed(tab, backend):
    # ChromeDriver does not list a tab that an extension opens on its own page, so the popup reaches it.
    confirmation = """
        const page = chrome.extension.getViews().find((view) => view.location.pathname.endsWith("confirm.html"));
        const port = page?.document.getElementById("port")?.textContent;
        if (port && arguments[0]) page.document.querySelector(arguments[0]).click();
        return port ?? null;
    """

    def offer_and_answer(other, button):
        tab.driver.switch_to.new_window("tab")
        tab.open(other.link("welcome"))
        tab.find("#approve-pairing:enabled").click()
        open_popup(tab)
        assert tab.wait(lambda: tab.js(confirmation, button)) == str(other.port)
        tab.wait(lambda: tab.js(confirmation, None) is None)
        return tab.js("return chrome.storage.local.get('pairing')")["pairing"]["value"]["port"]

    with run_backend() as other:
        assert offer_and_answer(other, "#keep") == backend.port
        assert offer_and_answer(other, "#replace") == other.port

        [client] = [each for each in other.api("GET", "/clients")["clients"] if each["kind"] == "browser"][-1:]
        other.api("DELETE", f"/clients/{client['id']}")
        tab.driver.refresh()
        wait_for_status(tab, "unpaired")
