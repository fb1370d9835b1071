"""The long-lived parts of the program, each imported and built on first use so that start-up pays for none."""

import os
import threading
from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING

from overshare.config import Config
from overshare.files import make_private_dir

if TYPE_CHECKING:
    from grha import Detector
    from overshare.credentials import Credentials
    from overshare.jobs import Jobs
    from overshare.policy import Policy
    from overshare.report.digest import Digests
    from overshare.settings import SettingsFile
    from overshare.storage.database import Store


class built_once[Part]:
    """`functools.cached_property`, but two threads never both build the value."""

    def __init__(self, build: Callable[[Services], Part]) -> None:
        self._build = build
        self._lock = threading.Lock()

    def __get__(self, instance: Services, owner: type) -> Part:
        name = self._build.__name__
        with self._lock:
            if name not in vars(instance):
                vars(instance)[name] = self._build(instance)
        part: Part = vars(instance)[name]
        return part


class Services(ExitStack):
    """Closing it closes the parts that were built, last first."""

    def __init__(self, config: Config, detector: Detector | None = None) -> None:
        super().__init__()
        self.config = config
        self._policy: Policy | None = None
        if detector is not None:
            vars(self)["detector"] = detector

    def has_built(self, name: str) -> bool:
        return name in vars(self)

    @built_once
    def detector(self) -> Detector:
        # ONNX Runtime does the arithmetic, so numpy's own threads would only spin at start-up.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        from grha import Detector

        detector = Detector(self.config.model_dir, device=self.config.device)
        self.callback(detector.close)
        return detector

    @built_once
    def credentials(self) -> Credentials:
        from overshare.credentials import Credentials

        return Credentials(make_private_dir(self.config.home))

    @built_once
    def settings(self) -> SettingsFile:
        from overshare.settings import SettingsFile

        return SettingsFile(self.config.home)

    @property
    def policy(self) -> Policy:
        """That of the settings as they are now. Preparing one takes longer than judging a draft."""
        settings, policy = self.settings.load(), self._policy
        if policy is None or policy.settings is not settings:
            from overshare.policy import Policy

            policy = self._policy = Policy(settings)
        return policy

    @built_once
    def store(self) -> Store:
        from overshare.storage.database import Store

        store = Store(None if self.config.is_throwaway else self.config.home)
        self.callback(store.close)
        return store

    @built_once
    def jobs(self) -> Jobs:
        from overshare.jobs import Jobs

        jobs = Jobs(self)
        self.callback(jobs.close)
        return jobs

    @built_once
    def report(self) -> Digests:
        from overshare.report.digest import Digests

        return Digests(self.store, self.settings)


def services() -> Services:
    """Those of the app that is handling the current request."""
    from flask import current_app

    found: Services = current_app.extensions["overshare"]
    return found
