"""Starts each browser with the extension loaded and the stand-ins as its only internet.

Programs that are not on the PATH or in the virtual environment are fetched by Selenium Manager.
"""

import json
import os
import shutil
import sys
from pathlib import Path

from selenium import webdriver

ROOT = Path(__file__).parents[3]
EXTENSION = ROOT / "extension"
FIREFOX_UUID = "5f0c1d52-7a3e-4b69-9c1d-0e8a6b2f4c77"  # Random for each profile unless it is set.

os.environ.setdefault("SE_AVOID_STATS", "true")


def find_program(*names: str) -> str | None:
    path = os.pathsep.join([str(Path(sys.executable).parent), *os.get_exec_path()])
    return next(filter(None, (shutil.which(name, path=path) for name in names)), None)


def start_chromium(proxy_port: int, scale: int, profile: Path | None) -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    options.accept_insecure_certs = True
    if binary := find_program("chromium", "chromium-browser"):
        options.binary_location = binary
    else:
        options.browser_version = "stable"  # Chrome for Testing: branded Chrome loads no folder.
    for argument in (
        "--headless=new",
        "--disable-gpu",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-dev-shm-usage",
        f"--force-device-scale-factor={scale}",
        f"--load-extension={EXTENSION}",
        f"--proxy-server=127.0.0.1:{proxy_port}",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ):
        options.add_argument(argument)
    if profile:
        options.add_argument(f"--user-data-dir={profile}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.add_experimental_option("prefs", {"extensions.ui.developer_mode": True})
    driver = find_program("chromedriver") if binary else None
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


def start_firefox(proxy_port: int, scale: int, profile: Path | None) -> webdriver.Firefox:
    manifest = json.loads((EXTENSION / "manifest.json").read_text(encoding="utf-8"))
    addon_id = manifest["browser_specific_settings"]["gecko"]["id"]
    options = webdriver.FirefoxOptions()
    options.accept_insecure_certs = True
    if binary := find_program("firefox", "firefox-esr"):
        options.binary_location = binary
    options.add_argument("-headless")
    if profile:
        options.add_argument("-profile")
        options.add_argument(str(profile))
    preferences: dict[str, str | int | bool] = {
        # A temporary add-on is dropped at exit; these keep its data, as a signed one's is kept.
        "extensions.webextensions.keepStorageOnUninstall": True,
        "extensions.webextensions.keepUuidOnUninstall": True,
        "extensions.webextensions.uuids": json.dumps({addon_id: FIREFOX_UUID}),
        "alerts.useSystemBackend": False,
        "extensions.webextOptionalPermissionPrompts": False,
        "layout.css.devPixelsPerPx": str(scale),
        "network.dns.disabled": True,
        "network.proxy.type": 1,
        "network.proxy.failover_direct": False,
        "network.proxy.http": "127.0.0.1",
        "network.proxy.http_port": proxy_port,
        "network.proxy.ssl": "127.0.0.1",
        "network.proxy.ssl_port": proxy_port,
    }
    for name, value in preferences.items():
        options.set_preference(name, value)
    # System access lets a test open the extension's own pages and switch the colour scheme.
    service = webdriver.FirefoxService(find_program("geckodriver"), service_args=["--allow-system-access"])
    driver = webdriver.Firefox(options, service)
    try:
        driver.install_addon(str(EXTENSION), temporary=True)
    except Exception:
        driver.quit()
        raise
    return driver
