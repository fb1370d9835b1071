"""The child process of gpu.GpuEngine: batches on standard input, predictions on standard output."""

import pickle
import signal
import sys
from pathlib import Path


def answer(value: object) -> None:
    pickle.dump(value, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def main(folder: str, device: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # It ends with its parent's pipe.
    try:
        import torch

        from grha.files import open_model
        from grha.torch_engine import TorchEngine

        engine = TorchEngine(open_model(Path(folder)), device, torch.float16)
        answer(None)
        while sys.stdin.buffer.peek():  # type: ignore[union-attr]
            answer(tuple(engine(pickle.load(sys.stdin.buffer))))
    except Exception as error:  # Out of memory, no driver, a CPU-only torch: the parent goes on without the GPU.
        answer(str(error).partition("\n")[0] or type(error).__name__)


if __name__ == "__main__":
    main(*sys.argv[1:])
