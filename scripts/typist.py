"""A client that checks drafts as the extension does, with as little cost of its own as possible."""

import http.client
import json
import secrets
import time
from collections.abc import Iterator
from itertools import cycle
from typing import Any

from overshare.config import HOST, PACKAGE_DIR


def invented_posts() -> list[str]:
    lines = (PACKAGE_DIR / "report/demo_posts.txt").read_text(encoding="utf-8").splitlines()
    return [line.partition(" ")[2] for line in lines if line[:1].isdigit()]


def keystrokes(posts: list[str]) -> Iterator[str]:
    for post in cycle(posts):
        yield from (post[:length] for length in range(1, len(post) + 1))


class Typist:
    def __init__(self, port: int, token: str) -> None:
        self._connection = http.client.HTTPConnection(HOST, port, timeout=60)
        self._token = token

    def prove(self) -> None:
        self.post("pairing/proof", {"client_id": self._token.partition(".")[0], "nonce": secrets.token_hex(16)})

    def check(self, text: str) -> float:
        """Milliseconds until the verdict."""
        started = time.perf_counter()
        self.post("check", {"texts": [text], "history": True})
        return (time.perf_counter() - started) * 1000

    def post(self, path: str, body: object) -> Any:
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        self._connection.request("POST", f"/api/v1/{path}", json.dumps(body).encode(), headers)
        response = self._connection.getresponse()
        answer = json.load(response)
        if response.status != http.HTTPStatus.OK:
            raise RuntimeError(f"{path} answered {response.status}: {answer}")
        return answer

    def close(self) -> None:
        self._connection.close()
