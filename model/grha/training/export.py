"""Write a model folder: quantise the network, and trace it into the graph that ONNX Runtime runs."""

import copy
import io
import json
import struct
import warnings
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import onnx
import torch
from safetensors.torch import save
from tokenizers import Tokenizer
from torch import Tensor, nn

from grha import files
from grha.batching import Prediction, stack
from grha.network import BiGRU, Config, EncoderLayer, GrHA, SelfAttention
from grha.text import Reader, Window

CALIBRATION_POSTS = 800
WEIGHT_LEVELS = 63  # Processors without VNNI overflow on sums of full 8-bit products.
EVENING = 0.9  # From 0 to 1: how much of an input channel's size moves into the weights.
RUNTIME_OPS = "com.microsoft"


class _Operator(torch.autograd.Function):
    """Stands for one ONNX operator in the trace. Only the result's shape and type matter while tracing."""

    @staticmethod
    def forward(context: Any, name: str, attributes: dict[str, Any], like: Tensor, *inputs: Tensor | None) -> Tensor:
        return torch.zeros_like(like)

    @staticmethod
    def symbolic(graph: Any, name: str, attributes: dict[str, Any], like: Any, *inputs: Any) -> Any:
        from torch.onnx.symbolic_opset9 import unused

        result = graph.op(name, *(unused(graph) if value is None else value for value in inputs), **attributes)
        return result.setType(like.type().with_sizes([None] * like.type().dim()))


def _operator(name: str, like: Tensor, *inputs: Tensor | None, **attributes: Any) -> Tensor:
    result: Tensor = _Operator.apply(name, attributes, like, *inputs)
    return result


class Int8Rows(nn.Module):
    """A matrix as integers, with one scale a row."""

    int8: Tensor
    scale: Tensor

    def __init__(self, matrix: Tensor, levels: int = 127) -> None:
        super().__init__()
        self.register_buffer("scale", matrix.abs().amax(1).clamp(min=1e-8) / levels)
        self.register_buffer("int8", (matrix / self.scale[:, None]).round().to(torch.int8))

    def forward(self, ids: Tensor) -> Tensor:
        return self.int8[ids].float() * self.scale[ids][..., None]


class Int8Linear(Int8Rows):
    """Input scales are fixed here, not taken from each batch, so a post's verdict never depends on its neighbours."""

    column_scale: Tensor
    input_scale: Tensor
    input_zero: Tensor

    def __init__(self, linear: nn.Linear, inputs: Tensor) -> None:
        # A few input channels are far larger than the rest: even them out.
        sizes = inputs.abs().amax(0)
        sizes = sizes.clamp(min=sizes.median())  # A channel that was quiet in these posts may not be in others.
        evening = linear.weight.abs().amax(0) ** (1 - EVENING) / sizes**EVENING
        super().__init__(linear.weight / evening, WEIGHT_LEVELS)
        low, high = (inputs * evening).aminmax()
        self.bias = linear.bias
        self.register_buffer("column_scale", evening)
        self.register_buffer("input_scale", (high - low) / 255)
        self.register_buffer("input_zero", (-low / self.input_scale).round().to(torch.uint8))

    def forward(self, x: Tensor) -> Tensor:
        rounded = _operator(
            "QuantizeLinear", x.to(torch.uint8), x * self.column_scale, self.input_scale, self.input_zero
        )
        inputs = (rounded, self.int8.t(), self.input_scale, self.scale, self.input_zero, None, self.bias)
        return _operator(f"{RUNTIME_OPS}::MatMulIntegerToFloat", x[..., :1] * self.bias, *inputs)


class FusedAttention(SelfAttention):
    def __init__(self, config: Config) -> None:
        super().__init__(config.encoder_heads)
        self.width = config.encoder_heads * config.head_width

    def forward(self, projected: Tensor, real: Tensor) -> Tensor:
        parts = projected.split(self.width, -1)  # No mask: the CPU batches only windows of one length.
        return _operator(f"{RUNTIME_OPS}::MultiHeadAttention", parts[0], *parts, num_heads_i=self.heads)


class FusedBiGRU(nn.Module):
    def __init__(self, original: BiGRU) -> None:
        super().__init__()
        self.gru = original.gru

    def _both_ways(self, name: str) -> Tensor:
        reset, update, new = torch.stack([getattr(self.gru, f"{name}_l0{way}") for way in ("", "_reverse")]).chunk(3, 1)
        return torch.cat([update, reset, new], 1)  # The order of gates in ONNX.

    def forward(self, x: Tensor, lengths: Tensor) -> Tensor:
        bias = torch.cat([self._both_ways("bias_ih"), self._both_ways("bias_hh")], 1)
        steps = x.transpose(0, 1)
        states = _operator(
            "GRU",
            steps[:, None, :, :1] * bias[None, :, None, : self.gru.hidden_size],  # (T, 2, B, hidden)
            *(steps, self._both_ways("weight_ih"), self._both_ways("weight_hh"), bias, lengths.int()),
            hidden_size_i=self.gru.hidden_size,
            direction_s="bidirectional",
            linear_before_reset_i=1,
        )
        return states.permute(2, 0, 1, 3).flatten(2)


@torch.no_grad()
def _quantised(original: GrHA, windows: Sequence[Window]) -> GrHA:
    network = copy.deepcopy(original).cpu().eval().requires_grad_(False)
    layers = [module for module in network.modules() if isinstance(module, EncoderLayer)]
    linears = [
        (layer, name, part) for layer in layers for name, part in layer.named_children() if isinstance(part, nn.Linear)
    ]
    extremes: dict[nn.Module, list[Tensor]] = {linear: [] for _, _, linear in linears}
    for linear in extremes:
        linear.register_forward_pre_hook(lambda module, inputs: extremes[module].extend(inputs[0][0].aminmax(dim=0)))
    for window in windows if layers else ():
        network(*map(torch.from_numpy, stack([window])))
    for layer, name, linear in linears:
        setattr(layer, name, Int8Linear(linear, torch.stack(extremes[linear])))
    for layer in layers:
        layer.attention = FusedAttention(network.config)
    network.word_vectors.register_module("words", Int8Rows(network.word_vectors.words.weight))
    for name in ("word_gru", "sentence_gru"):
        setattr(network, name, FusedBiGRU(getattr(network, name)))
    return network


def _trace(network: GrHA, window: Window) -> onnx.ModelProto:
    inputs, buffer = ["ids", "sentence_ids"], io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # The tracing exporter is the one that keeps the weights' names.
        torch.onnx.export(
            network,
            tuple(map(torch.from_numpy, stack([window, window]))),
            buffer,  # type: ignore[arg-type]
            dynamo=False,
            opset_version=20,
            do_constant_folding=False,  # ONNX Runtime folds them on loading, the graph network included.
            custom_opsets={RUNTIME_OPS: 1},
            input_names=inputs,
            output_names=list(Prediction._fields),
            dynamic_axes={name: {0: "posts", 1: "tokens"} for name in inputs}
            | {name: {0: "posts", 1: f"{name}_width"} for name in Prediction._fields},
        )
    return onnx.load_from_string(buffer.getvalue())


def _point_at_weights(graph: onnx.GraphProto, weights: Path) -> None:
    """Leave the graph without numbers of its own: each tensor names its bytes in the safetensors file."""
    with weights.open("rb") as file:
        (header_size,) = struct.unpack("<Q", file.read(8))
        header = json.loads(file.read(header_size))
    for tensor in graph.initializer:
        start, end = header[tensor.name]["data_offsets"]
        onnx.external_data_helper.set_external_data(tensor, weights.name, 8 + header_size + start, end - start)
        tensor.ClearField("raw_data")
    for node in graph.node:
        node.ClearField("doc_string")


def export(network: GrHA, tokenizer: Tokenizer, texts: Sequence[str], folder: Path) -> None:
    """`texts` are typical posts, which set the range of the 8-bit inputs. Thresholds start uncalibrated."""
    reader = Reader(tokenizer)
    windows = [reader.read(text)[0] for text in texts[:: max(1, len(texts) // CALIBRATION_POSTS)]]
    quantised = _quantised(network, windows)
    folder.mkdir(parents=True, exist_ok=True)
    tensors = {name: tensor.clone().contiguous() for name, tensor in quantised.state_dict().items()}
    (folder / files.WEIGHTS).write_bytes(save(tensors))
    model = _trace(quantised, reader.read("Two sentences. Like these.")[0])
    _point_at_weights(model.graph, folder / files.WEIGHTS)
    (folder / files.GRAPH).write_bytes(model.SerializeToString())
    tokenizer.save(str(folder / files.TOKENIZER), pretty=False)
    files.write_manifest(folder, asdict(network.config), files.Thresholds(dict.fromkeys(network.config.aspects, 0.4)))
