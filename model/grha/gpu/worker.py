"""The process that holds the GPU. It answers chunks of texts with each chunk's pickled verdicts."""

import os
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

from grha.batching import Engine
from grha.files import open_model
from grha.gpu.pipes import Child, ask_child, hear_parent, python_module, start, tell_parent

# The Python around the network takes far longer than the GPU does, so it gets a process a core.
HELPERS = max(1, min((os.cpu_count() or 1) - 1, 15))


def serve(engine: Engine, helpers: list[Child]) -> None:
    idle: SimpleQueue[Child] = SimpleQueue()
    gpu = threading.Lock()

    def verdicts(texts: list[str]) -> bytes:
        helper = idle.get()
        try:
            message = ask_child(helper, texts)
            while not isinstance(message, bytes):
                with gpu:
                    prediction = engine(message)
                message = ask_child(helper, prediction)
            return message
        finally:
            idle.put(helper)

    for helper in helpers:
        idle.put(helper)
    with ThreadPoolExecutor(len(helpers)) as threads:
        while True:
            tell_parent(list(threads.map(verdicts, hear_parent())))


def main(folder: str, device: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # It ends with its parent's pipe, and its helpers with its own.
    try:
        helpers = [start(*python_module("grha.gpu.helper"), folder) for _ in range(HELPERS)]
        import torch

        from grha.torch_engine import TorchEngine

        serve(TorchEngine(open_model(Path(folder)), device, torch.float16), helpers)
    except Exception as error:  # Out of memory, no driver, a CPU-only torch: the parent goes on without the GPU.
        with suppress(BrokenPipeError):
            tell_parent(str(error).partition("\n")[0] or type(error).__name__)


if __name__ == "__main__":
    main(*sys.argv[1:])
