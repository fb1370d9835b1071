"""The backend's only outbound traffic: reading public profiles and posts, politely."""

import json
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from pydantic import TypeAdapter

from overshare import __version__
from overshare.post import Account, Item
from overshare.sources import SourceError
from overshare.sources.dates import parse_time
from overshare.sources.limits import MAX_RESPONSE_BYTES

if TYPE_CHECKING:
    import httpx  # Loaded on use: most servers never fetch, and it is large.


HOST_PATTERN = r"(?:[A-Za-z0-9-]{1,63}\.){1,8}[A-Za-z][A-Za-z0-9-]{1,62}"  # A domain name: no address or port.
MAX_WAIT_SECONDS = 15 * 60
_TIMEOUT_SECONDS = 20
_NO_SUCH_ACCOUNT = (400, 404, 410)  # Bluesky answers 400.


@dataclass(frozen=True)
class Profile:
    account: Account
    name: str
    bio: str
    url: str
    post_count: int | None


@dataclass(frozen=True)
class Page:
    items: Sequence[Item]
    cursor: str | None  # None after the oldest post.


class Feed(Protocol):
    profile: Profile

    def page(self, cursor: str | None) -> Page: ...


def open_client() -> httpx.Client:
    import httpx

    return httpx.Client(headers={"User-Agent": f"Overshare/{__version__}"}, timeout=_TIMEOUT_SECONDS)


class Remote:
    """Sends no credentials and follows no redirect. `wait` sleeps, and may raise to give up."""

    def __init__(self, wait: Callable[[float], object] = time.sleep, attempts: int = 5) -> None:
        self._client = open_client()
        self._wait = wait
        self._attempts = attempts
        self._pause = 0.0  # Before the next request.

    def close(self) -> None:
        self._client.close()

    def get[T](self, shape: type[T], url: str, query: dict[str, str], missing: str | None = None) -> T:
        import httpx

        host = url.split("/")[2]
        for attempt in range(self._attempts):
            if self._pause > MAX_WAIT_SECONDS:
                raise SourceError(f"{host} is limiting requests. The next rescan carries on.")
            if self._pause:
                self._wait(self._pause)
            self._pause = 2.0**attempt
            try:
                with self._client.stream("GET", url, params=query) as response:
                    if response.status_code == httpx.codes.TOO_MANY_REQUESTS or response.is_server_error:
                        self._pause = max(self._pause, _seconds_to_reset(response.headers))
                        problem = f"{host} is busy or limiting requests (HTTP {response.status_code})."
                        continue
                    if missing and response.status_code in _NO_SUCH_ACCOUNT:
                        raise SourceError(missing)
                    if not response.is_success:
                        raise SourceError(f"{host} refused (HTTP {response.status_code}). Import an export instead.")
                    is_spent = "0" in (response.headers.get(f"{prefix}ratelimit-remaining") for prefix in ("", "x-"))
                    self._pause = _seconds_to_reset(response.headers) if is_spent else 0
                    return _parse(shape, response, host)
            except httpx.HTTPError, httpx.InvalidURL, UnicodeError:
                problem = f"{host} could not be reached."
        raise SourceError(f"{problem} Try again later.")


def _parse[T](shape: type[T], response: httpx.Response, host: str) -> T:
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > MAX_RESPONSE_BYTES:
            raise SourceError(f"{host} sent far more than a page of posts.")
    try:
        return TypeAdapter(shape).validate_python(json.loads(body))
    except ValueError, RecursionError:
        raise SourceError(f"{host} sent something that Overshare does not recognise.") from None


def _seconds_to_reset(headers: Mapping[str, str]) -> float:
    """Servers give a delay, a Unix time (Bluesky) or a date (Mastodon)."""
    for name in ("retry-after", "ratelimit-reset", "x-ratelimit-reset"):
        value = headers.get(name, "")
        with suppress(ValueError):
            return int(value) if len(value) < 9 else max(parse_time(value) - time.time() + 1, 0)
    return 0
