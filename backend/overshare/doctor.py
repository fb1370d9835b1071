"""Checks of everything that Overshare needs. Each returns what it found, or raises an error that names the fix."""

import platform
import shutil
from collections.abc import Callable, Iterator
from importlib.metadata import version
from importlib.util import find_spec

from grha import ModelError
from overshare import __version__, autostart
from overshare.config import extension_dir
from overshare.credentials import Client
from overshare.errors import OvershareError
from overshare.running import find_server, listen
from overshare.services import Services

REINSTALL = "Install Overshare again."


def check_install(services: Services) -> str:
    from overshare.app import create_app

    create_app(services.config, services)
    if not (extension_dir() / "manifest.json").is_file():
        raise OvershareError(f"The extension is missing from {extension_dir()}. {REINSTALL}")
    return f"Overshare {__version__} on Python {platform.python_version()}, data in {services.config.home}"


def check_weights(services: Services) -> str:
    if services.detector.check("My number is +44 20 7946 0958 and I live at 12 Elm Street.")["risk"] == 0:
        raise OvershareError(f"The model loads, but misses an obvious address. {REINSTALL}")
    return f"model {services.detector.version} loads and scores"


def check_device(services: Services) -> str:
    has_gpu_build = find_spec("torch") is not None and not version("torch").endswith("+cpu")
    if shutil.which("nvidia-smi") and not has_gpu_build:
        return f"{services.detector.device}; docs/install.md says how to add the torch build that your GPU needs"
    return services.detector.device


def check_port(services: Services) -> str:
    running = find_server(services.config.home)
    if running is None:
        listen(services.config.port).close()
        raise OvershareError(f"Port {services.config.port} is free, but nothing is running. Run `overshare open`.")
    if (serving := running.call("GET", "/about")["version"]) != __version__:
        raise OvershareError(f"Version {serving} is still running at {running.origin}. Stop it and start it again.")
    return f"running at {running.origin}"


def _browsers(services: Services) -> list[Client]:
    browsers = services.credentials.browsers()
    if not browsers:
        raise OvershareError("No browser is paired. Run `overshare open` and follow the steps.")
    return browsers


def check_pairing(services: Services) -> str:
    browsers = _browsers(services)
    for browser in browsers:
        if browser.is_silent:
            raise OvershareError(f"{browser.name} has gone silent. Run `overshare open` and load the extension again.")
    return ", ".join(browser.name for browser in browsers)


def check_extension(services: Services) -> str:
    for browser in _browsers(services):
        if (browser.version or "").split(".")[:2] != __version__.split(".")[:2]:
            found = f"{browser.name} has version {browser.version}, not {__version__}."
            raise OvershareError(f"{found} Reload the extension from {extension_dir()}.")
    return "its version matches"


def check_settings(services: Services) -> str:
    return f"sensitivity is {services.settings.load().sensitivity}"


def check_database(services: Services) -> str:
    from overshare.storage.database import FILE_NAME

    path = services.config.home / FILE_NAME
    if not path.exists():
        return "no posts are stored yet"
    with services.store.read() as db:
        if db.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise OvershareError(f"{path} is damaged. Move it away, then scan or import again.")
    return f"{path} is whole"


def check_autostart(services: Services) -> str:
    if autostart.for_this_system().is_enabled():
        return autostart.obstacle(services.config) or "on"
    return "off; `overshare autostart on` starts Overshare when you log in"


CHECKS: dict[str, Callable[[Services], str]] = {
    "Install": check_install,
    "Weights": check_weights,
    "Device": check_device,
    "Port": check_port,
    "Pairing": check_pairing,
    "Extension": check_extension,
    "Settings": check_settings,
    "Database": check_database,
    "Autostart": check_autostart,
}


def examine(services: Services) -> Iterator[tuple[str, bool, str]]:
    """The name of each check, whether it passed, and what it found."""
    for name, check in CHECKS.items():
        try:
            yield name, True, check(services)
        except (OvershareError, ModelError, OSError) as error:
            yield name, False, str(error)
        except ImportError as error:
            yield name, False, f"A library is missing or broken ({error.name}). {REINSTALL}"
