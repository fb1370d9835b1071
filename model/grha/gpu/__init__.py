"""The GPU path. The network lives in a child process, as only ending it gives all GPU memory back."""

import importlib.util
import logging
import pickle
import platform
import shutil
import sys
import threading
import time
from contextlib import suppress

from grha.files import Model, ModelError
from grha.gpu.pipes import Child, ask_child, python_module, start
from grha.verdict import Verdict

DEVICES = ("auto", "cpu", "cuda", "mps")
CHUNK_CHARACTERS = 50_000
WORTHWHILE_TEXTS = 200  # The CPU is through fewer before the GPU could help.
IDLE_SECONDS = 60.0
ON_CPU = "CPU (int8)"
WORKER = python_module("grha.gpu.worker")

log = logging.getLogger(__name__)


class GpuError(Exception):
    """The GPU could not do the work, which the CPU must now do."""


def present_gpu() -> str | None:
    """Asking torch would take seconds and hundreds of megabytes."""
    if shutil.which("nvidia-smi"):
        return "cuda"
    return "mps" if sys.platform == "darwin" and platform.machine() == "arm64" else None


class GpuEngine:
    """Asleep until there is bulk work, and again once that stops. Nobody waits for it to wake."""

    def __init__(self, model: Model, device: str) -> None:
        if device not in DEVICES:
            raise ModelError(f"Unknown device {device!r}. Choose from {', '.join(DEVICES)}.")
        self._model = model
        self._lock = threading.RLock()
        self._worker: Child | None = None
        self._awake = False
        self._used_at = 0.0
        self._device: str | None = None
        self.description = ON_CPU
        present = None if device == "cpu" else present_gpu()
        if device not in ("auto", "cpu", present):
            self._give_up(f"no {device} GPU was found")
        elif present and not importlib.util.find_spec("torch"):
            self._give_up("using the GPU needs the `gpu` extra")
        elif present:
            self._device = present
            self.description = f"GPU ({present}) for scans, {ON_CPU} for drafts"

    def wake(self) -> bool:
        """Whether it can take work now. If it cannot, it starts to get ready."""
        with self._lock:
            self._used_at = time.monotonic()
            if self._device and not self._worker:
                self._worker = start(*WORKER, str(self._model.folder), self._device)
                threading.Thread(target=self._watch, args=[self._worker], daemon=True).start()
            return self._awake

    def verdicts(self, chunks: list[list[str]]) -> list[list[Verdict]]:
        with self._lock:
            if not (self._awake and self._worker):
                raise GpuError
            answers = self._exchange(self._worker, chunks)
            self._used_at = time.monotonic()
        return list(map(pickle.loads, answers))

    def release(self) -> None:
        with self._lock:
            worker, self._worker, self._awake = self._worker, None, False
            if worker:
                with suppress(BrokenPipeError), worker:
                    worker.kill()

    def _watch(self, worker: Child) -> None:
        with suppress(GpuError):
            self._exchange(worker, [["The first call loads the kernels."]])
        while True:
            with self._lock:
                if self._worker is not worker:
                    return
                self._awake = True
                remaining = self._used_at + IDLE_SECONDS - time.monotonic()
                if remaining <= 0:
                    return self.release()
            time.sleep(remaining)

    def _exchange(self, worker: Child, chunks: list[list[str]]) -> list[bytes]:
        """The worker answers with a result, or the reason for having none."""
        try:
            answer: list[bytes] | str = ask_child(worker, chunks)
        except OSError, EOFError, ValueError, pickle.UnpicklingError:
            answer = "its process ended"
        if isinstance(answer, str):
            with self._lock:
                if self._worker is worker:
                    self._give_up(f"the GPU failed: {answer}")
            raise GpuError
        return answer

    def _give_up(self, reason: str) -> None:
        self.release()
        self._device = None
        self.description = f"{ON_CPU}, as {reason}"
        log.warning("Using the %s.", self.description)
