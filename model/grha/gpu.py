"""The GPU path. The network lives in a child process, as only ending it gives all GPU memory back."""

import importlib.util
import logging
import pickle
import platform
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Any

from grha.batching import Batch, Prediction
from grha.files import Model, ModelError

DEVICES = ("auto", "cpu", "cuda", "mps")
BATCH_TOKENS = 32_768
CHUNK_CHARACTERS = 200_000
WORTHWHILE_TEXTS = 200  # The CPU is through fewer before the GPU could help.
IDLE_SECONDS = 60.0
ON_CPU = "CPU (int8)"
WORKER = [sys.executable, "-P", "-m", "grha.gpu_worker"]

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
        self._worker: subprocess.Popen[bytes] | None = None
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
                command = [*WORKER, str(self._model.folder), self._device]
                self._worker = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
                threading.Thread(target=self._watch, args=[self._worker], daemon=True).start()
            return self._awake

    def __call__(self, batch: Batch) -> Prediction:
        with self._lock:
            if not (self._awake and self._worker):
                raise GpuError
            prediction = Prediction(*self._exchange(self._worker, batch))
            self._used_at = time.monotonic()
            return prediction

    def release(self) -> None:
        with self._lock:
            worker, self._worker, self._awake = self._worker, None, False
            if worker:
                with suppress(BrokenPipeError), worker:
                    worker.kill()

    def _watch(self, worker: subprocess.Popen[bytes]) -> None:
        with suppress(GpuError):
            self._exchange(worker, None)
        while True:
            with self._lock:
                if self._worker is not worker:
                    return
                self._awake = True
                remaining = self._used_at + IDLE_SECONDS - time.monotonic()
                if remaining <= 0:
                    return self.release()
            time.sleep(remaining)

    def _exchange(self, worker: subprocess.Popen[bytes], batch: Batch | None) -> Any:
        """The worker answers its start, and then each batch, with a result or the reason for having none."""
        assert worker.stdin and worker.stdout
        try:
            if batch:
                pickle.dump(batch, worker.stdin)
                worker.stdin.flush()
            answer = pickle.load(worker.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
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
