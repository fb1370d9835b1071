"""Every way of running the network gives the same warnings. The GPU's process runs on the CPU where there is none."""

import sys
import time

import psutil
import pytest

from grha import Detector, gpu
from grha.files import SHIPPED, open_model
from grha.torch_engine import TorchEngine


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def agreement(first, second, on=lambda verdict: verdict["warn"]):
    return sum(on(a) == on(b) for a, b in zip(first, second, strict=True)) / len(first)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture(scope="module")
def texts(challenge):
    return [post.text for post in challenge]


@pytest.fixture
def with_worker(monkeypatch):
    """Makes a detector whose GPU process runs the given program."""
    detectors = []

    def make(program):
        monkeypatch.setattr(gpu, "present_gpu", lambda: "cuda")
        monkeypatch.setattr(gpu, "WORKER", [sys.executable, "-c", f"import sys, grha.gpu.worker as w; {program}"])
        detectors.append(Detector())
        return detectors[-1]

    yield make
    for detector in detectors:
        detector.close()


def test_alone_and_in_a_batch(shipped, texts):
    assert agreement(shipped.check_many(texts), [shipped.check(text) for text in texts]) == 1


def test_torch_and_the_fast_path(shipped, texts):
    in_torch = Detector(device="cpu")
    in_torch._cpu = TorchEngine(open_model(SHIPPED), "cpu")
    assert agreement(shipped.check_many(texts), in_torch.check_many(texts)) >= 0.99


def test_the_gpu_process_wakes_for_bulk_work_agrees_and_ends_when_idle(shipped, texts, with_worker, monkeypatch):
    detector = with_worker(f"w.main(sys.argv[1], {gpu.present_gpu() or 'cpu'!r})")
    detector.check("a draft")
    assert detector._gpu._worker is None
    monkeypatch.setattr(gpu, "IDLE_SECONDS", 20)
    wait_until(detector._gpu.wake)
    worker = detector._gpu._worker
    helpers = psutil.Process(worker.pid).children()
    detector._cpu = None
    texts = [*texts, "", " ".join(texts[:40])]
    on_cpu, on_gpu = shipped.check_many(texts), detector.check_many(texts)
    assert agreement(on_cpu, on_gpu) >= 0.99
    assert agreement(on_cpu, on_gpu, lambda verdict: [(s["start"], s["end"]) for s in verdict["sentences"]]) == 1
    assert agreement(on_cpu, on_gpu, lambda verdict: [(h["start"], h["end"]) for h in verdict["highlights"]]) >= 0.9
    assert detector.device.startswith("GPU")
    wait_until(lambda: worker.poll() is not None)
    assert helpers
    wait_until(lambda: all(map(has_ended, helpers)))


def test_nothing_waits_for_the_gpu_to_wake(shipped, texts, with_worker):
    assert with_worker("sys.stdin.read()").check_many(texts) == shipped.check_many(texts)


@pytest.mark.parametrize(
    ("failure", "reason"),
    [("w.tell_parent('out of memory'); sys.stdin.read()", "out of memory"), ("", "process ended")],
)
def test_a_failing_gpu_hands_its_work_to_the_cpu_and_says_why(shipped, texts, with_worker, caplog, failure, reason):
    detector = with_worker(f"w.hear_parent(); w.tell_parent([]); w.hear_parent(); {failure}")
    wait_until(detector._gpu.wake)
    assert detector.check_many(texts) == shipped.check_many(texts)
    assert detector.device.startswith("CPU")
    assert reason in caplog.text


def test_a_missing_gpu_falls_back_with_a_message(monkeypatch, caplog):
    monkeypatch.setattr(gpu, "present_gpu", lambda: None)
    assert Detector(device="cuda").check("hello")["status"] == "checked"
    assert "no cuda GPU was found" in caplog.text
