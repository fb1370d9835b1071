"""Running the backend."""

import ctypes
import logging
import platform
import signal
import sys
import threading
import webbrowser
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask

from overshare.app import create_app
from overshare.config import Config
from overshare.credentials import OWNER
from overshare.errors import OvershareError
from overshare.routes.pages import one_time_link
from overshare.running import RunningServer, announce, find_server, listen, only_server
from overshare.services import Services
from overshare.transport import create_http_server

DRAFT_ROUTES = ("check", "health", "pairing")
M_ARENA_MAX = -8  # From malloc.h.
SWITCH_SECONDS = 0.0005  # How long a draft waits each time that background work holds the interpreter.

log = logging.getLogger(__name__)


def serve(services: Services, page: str = "welcome", open_browser: bool = True) -> None:
    """Serves until interrupted, then closes the services."""
    config = services.config
    _tune_process()
    with only_server(config.home), listen(config.port) as listener, services, ThreadPoolExecutor(1) as loader:
        config.port = listener.getsockname()[1]
        announce(config.home, RunningServer(config.origin, services.credentials.owner_token))
        # Damaged files are explained now, not at the first draft.
        services.credentials.clients()
        device = services.detector.device
        draft_app = create_app(config, services, DRAFT_ROUTES)
        full_app = loader.submit(create_app, config, services)
        loader.submit(_start_background_work, services)
        server = create_http_server(_staged(draft_app, full_app), listener)

        _exit_cleanly_on_signals()
        print(f"Overshare is running at {config.origin}, on {device}. Ctrl+C stops it.")
        print(f"Open this link (it works once): {one_time_link(services, page, OWNER)}", flush=True)
        if open_browser:
            link = one_time_link(services, page, OWNER)
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        server.run()


def open_or_serve(config: Config, page: str, open_browser: bool = True) -> None:
    running = find_server(config.home)
    if running is None:
        serve(Services(config), page, open_browser)
        return
    print(f"Open this link (it works once): {running.link(page)}", flush=True)
    if open_browser:
        webbrowser.open(running.link(page))


def _tune_process() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        # Otherwise every thread keeps a heap of its own, each as large as the longest post that it has handled.
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def _exit_cleanly_on_signals() -> None:
    """Closing the terminal must delete a scan-once folder as Ctrl+C does. A signal that `nohup` ignores stays so."""
    for number in signal.Signals:
        if number.name in ("SIGTERM", "SIGHUP") and signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, lambda *_: sys.exit())


def _staged(draft_app: Flask, full_app: Future[Flask]) -> WSGIApplication:
    """The database's libraries take longer to import than the model takes to load, so drafts do not wait for them."""
    draft_paths = {rule.rule for rule in draft_app.url_map.iter_rules()}

    def dispatch(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        app = draft_app if environ["PATH_INFO"] in draft_paths else full_app.result()
        return app(environ, start_response)

    return dispatch


def _start_background_work(services: Services) -> None:
    try:
        services.report.warm()
        if services.config.run_jobs:
            services.jobs.start()
    except Exception as error:
        cause = error if isinstance(error, OvershareError) else type(error).__name__
        log.error("Drafts are checked, but stored posts are unavailable: %s", cause)
