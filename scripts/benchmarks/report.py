"""How long each view of the report takes on a large history, and what that history adds to a draft."""

import random
import statistics
import string
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from grha import Detector
from grha.verdict import Verdict
from overshare.app import create_app
from overshare.config import Config
from overshare.post import Account, Post
from overshare.report.demo import demo_history
from overshare.report.entries import DAY
from overshare.report.history import history_notes
from overshare.scanning import ingest
from overshare.services import Services

REVEALING_SHARE = 0.15
YEARS = 15
DRAFT = "Off to Lisbon on Friday, house empty till the 20th"


class InventedHistory:
    """Variations of the demo's posts with ready verdicts, so that filling the store needs no scoring."""

    version = "benchmark"

    def __init__(self, detector: Detector, size: int) -> None:
        texts = [post.text for post, _ in demo_history()]
        scored = list(zip(texts, detector.check_many(texts), strict=True))
        by_warning = {warn: [pair for pair in scored if pair[1]["warn"] == warn] for warn in (True, False)}
        chance, now, account = random.Random(0), int(time.time()), Account("x", "1", "benchmark")
        self._verdicts: dict[str, Verdict] = {}
        self.posts = []
        for number in range(size):
            text, verdict = chance.choice(by_warning[chance.random() < REVEALING_SHARE])
            # Changed letters give thousands of distinct phrases, as a real history has.
            for end in (highlight["end"] for highlight in verdict["highlights"] if highlight["end"] >= 2):
                text = text[: end - 2] + "".join(chance.choices(string.ascii_lowercase, k=2)) + text[end:]
            self._verdicts[text] = verdict
            self.posts.append(Post(account, f"x:{number}", text, created_at=now - chance.randrange(YEARS * 365 * DAY)))

    def check_many(self, texts: list[str]) -> list[Verdict]:
        return [self._verdicts[text] for text in texts]


def milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def run(quick: bool) -> dict[str, float]:
    size = 5_000 if quick else 100_000
    with tempfile.TemporaryDirectory() as home, Services(Config(Path(home), run_jobs=False)) as services:
        history = InventedHistory(services.detector, size)
        ingest(services.store, history, history.posts)
        del history
        app = create_app(services.config, services)
        client = app.test_client()
        headers = {"Authorization": f"Bearer {services.credentials.issue_token('benchmark')}"}

        def call(path: str, body: object = None) -> None:
            method = "GET" if body is None else "POST"
            response = client.open(f"{services.config.origin}/api/v1{path}", method=method, json=body, headers=headers)
            assert response.status_code == 200, response.text

        figures = {"stored_posts": float(size), "load_at_start_ms": milliseconds(services.report.current)}
        views = {
            "overview": partial(call, "/report/overview"),
            "queue": partial(call, "/report/posts", {}),
            "queue_last_page": partial(call, "/report/posts", {"worry": "fraud", "page": size}),
            "search": partial(call, "/report/posts", {"search": "work", "since": "2020-01-01"}),
            "timeline": partial(call, "/report/timeline"),
            "coverage": partial(call, "/report/coverage"),
            "status": partial(call, "/status"),
        }
        undecided = iter(services.report.current().entries)
        for name, view in views.items():
            times = []
            for _ in range(20):
                # A decision before each view, as in a clean-up, so that no answer comes from a cache.
                call("/report/decisions", {"ids": [next(undecided)], "decision": "deleted"})
                times.append(milliseconds(view))
            figures |= {f"{name}_p50_ms": statistics.median(times), f"{name}_max_ms": max(times)}

        services.report.warm().join()
        note = partial(history_notes, DRAFT, services.detector.check(DRAFT), services.report)
        assert note(), "The draft should complete a combination"
        figures["history_notes_p50_ms"] = statistics.median(milliseconds(note) for _ in range(500))

        services.settings.update(lambda _: {"watch_terms": [{"phrase": "Biscuit", "aspect": "family"}]})
        figures["reload_with_watch_list_ms"] = milliseconds(services.report.current)
        return figures
