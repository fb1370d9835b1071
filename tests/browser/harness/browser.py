"""What tests do with a browser, the same way in Chromium and Firefox."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement

from tests.browser.harness import drivers
from tests.browser.harness.backend import Backend
from tests.browser.harness.sites import Sites
from tests.browser.harness.waiting import wait_for

Driver = webdriver.Chrome | webdriver.Firefox
STARTERS: dict[str, Callable[[int, int, Path | None], Driver]] = {
    "chromium": drivers.start_chromium,
    "firefox": drivers.start_firefox,
}
AXE = drivers.ROOT / "node_modules/axe-core/axe.min.js"


class Browser:
    wait = staticmethod(wait_for)

    def __init__(self, name: str, driver: Driver) -> None:
        self.name = name
        self.driver = driver

    def open(self, url: str) -> None:
        self.driver.get(url)

    def find(self, selector: str) -> WebElement:
        return wait_for(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector))[0]

    def js(self, script: str, *arguments: object) -> Any:
        """Runs as the page's own script would. A returned promise is awaited."""
        return self.driver.execute_script(script, *arguments)

    def overlay(self, selector: str) -> list[WebElement]:
        """Matches inside the extension's closed shadow roots, which WebDriver may enter."""
        hosts = self.driver.find_elements(By.CSS_SELECTOR, "overshare-layer")
        roots = [host.shadow_root for host in hosts]
        return [found for root in roots for found in root.find_elements(By.CSS_SELECTOR, selector)]

    def overlay_text(self, selector: str) -> list[str]:
        """What each match says. Our words are generated content, which `.text` does not see."""
        script = """return arguments[0].map((found) =>
            Array.from(found.querySelectorAll('[data-text]'), (run) => run.dataset.text).join(''))"""
        return list(wait_for(lambda: [self.js(script, self.overlay(selector))])[0])

    def allow_site(self, host: str) -> None:
        """Grants the optional permission, as the user does in the browser's own prompt."""
        origin = f"https://{host}/*"
        if self.name == "chromium":
            with self.other_tab("chrome://extensions"):
                grant = "return chrome.developerPrivate.addHostPermission(...arguments)"
                self.js(grant, self.chromium_id, origin)
        with self.other_tab(self.extension_url("popup/popup.html")):
            request = "document.onclick = () => chrome.permissions.request({origins: arguments[0]})"
            self.js(request, [origin])
            self.find("h1").click()
            wait_for(lambda: self.js("return chrome.scripting.getRegisteredContentScripts()"))

    def pair(self, backend: Backend) -> None:
        self.open(backend.link("welcome"))
        self.find("#approve-pairing:enabled").click()
        self.find('#pairing[data-state="paired"]')

    def extension_url(self, path: str) -> str:
        return f"{self._extension_origin}/{path}"

    def reload_extension(self) -> None:
        """Replaces the running extension as an update does, leaving open tabs as they are."""
        if isinstance(self.driver, webdriver.Firefox):
            self.driver.install_addon(str(drivers.EXTENSION), temporary=True)
            return
        with self.other_tab("chrome://extensions"):
            self.js("return chrome.developerPrivate.reload(arguments[0])", self.chromium_id)

    @contextmanager
    def other_tab(self, url: str) -> Iterator[None]:
        first = self.driver.current_window_handle
        self.driver.switch_to.new_window("tab")
        try:
            self.open(url)
            yield
        finally:
            self.driver.close()
            self.driver.switch_to.window(first)

    def set_dark(self, dark: bool) -> None:
        """Sets what `prefers-color-scheme` reports."""
        if isinstance(self.driver, webdriver.Firefox):
            with self.driver.context(self.driver.CONTEXT_CHROME):
                preference = "layout.css.prefers-color-scheme.content-override"
                self.js("Services.prefs.setIntPref(...arguments)", preference, int(not dark))
        else:
            scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
            self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [scheme]})
        wait_for(lambda: self.js("return matchMedia('(prefers-color-scheme: dark)').matches") == dark)

    def axe(self, selector: str = "html") -> list[str]:
        """The accessibility rules that the page breaks, and where."""
        self.js(AXE.read_text(encoding="utf-8"))
        violations = self.js("return axe.run(arguments[0]).then((r) => r.violations)", selector)
        return [f"{rule['id']}: {node['html']}" for rule in violations for node in rule["nodes"]]

    def screenshot(self, path: Path | str) -> None:
        self.driver.save_screenshot(str(path))

    @cached_property
    def chromium_id(self) -> str:
        with self.other_tab("chrome://extensions"):
            extensions = self.js("return chrome.developerPrivate.getExtensionsInfo()")
        return str(next(each["id"] for each in extensions if each["location"] == "UNPACKED"))

    @property
    def _extension_origin(self) -> str:
        if self.name == "firefox":
            return f"moz-extension://{drivers.FIREFOX_UUID}"
        return f"chrome-extension://{self.chromium_id}"


@contextmanager
def open_browser(name: str, sites: Sites, scale: int = 1, profile: Path | None = None) -> Iterator[Browser]:
    driver = STARTERS[name](sites.port, scale, profile)
    try:
        driver.set_window_size(1280, 900)
        yield Browser(name, driver)
    finally:
        driver.quit()
