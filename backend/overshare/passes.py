"""Random codes that expire, held in memory only."""

import secrets
import threading
import time

MAX_PASSES = 1000


class Passes:
    def __init__(self, lifetime: float) -> None:
        self._lifetime = lifetime
        self._lock = threading.Lock()
        self._issued: dict[str, tuple[str, float]] = {}

    def issue(self, holder: str) -> str:
        code = secrets.token_urlsafe()
        with self._lock:
            if len(self._issued) >= MAX_PASSES:
                del self._issued[next(iter(self._issued))]
            self._issued[code] = (holder, time.time() + self._lifetime)
        return code

    def holder(self, code: str) -> str | None:
        holder, expiry = self._issued.get(code, (None, 0.0))
        return holder if time.time() < expiry else None

    def redeem(self, code: str) -> str | None:
        """The holder, once: the code is then spent."""
        with self._lock:
            holder = self.holder(code)
            self._issued.pop(code, None)
        return holder
