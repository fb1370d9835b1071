"""The fast CPU path: the int8 graph in ONNX Runtime."""

import onnxruntime

from grha.batching import Batch, Prediction
from grha.files import GRAPH, Model

BATCH_TOKENS = 256  # The activations of a batch this size stay in the processor's cache.
CHUNK_CHARACTERS = 12_000  # One thread's share at a time: enough to fill batches, few enough to end together.


class CpuEngine:
    def __init__(self, model: Model) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # Batches this small gain more from a core each than from sharing them, and no thread spins when idle.
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # It would keep a plan for every shape.
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(model.folder / GRAPH, options, ["CPUExecutionProvider"])

    def __call__(self, batch: Batch) -> Prediction:
        return Prediction(*self._session.run(None, {"ids": batch[0], "sentence_ids": batch[1]}))
