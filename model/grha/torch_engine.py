"""Run a model folder in torch, on any device."""

import torch
from safetensors.torch import load_file

from grha.batching import Batch, Prediction
from grha.files import WEIGHTS, Model
from grha.network import Config, GrHA


def load_network(model: Model) -> GrHA:
    """The network in full precision, from the int8 weights."""
    stored = load_file(model.folder / WEIGHTS)
    for module in [name.removesuffix(".int8") for name in stored if name.endswith(".int8")]:
        matrix = stored[f"{module}.int8"] * stored[f"{module}.scale"][:, None]
        stored[f"{module}.weight"] = matrix * stored.get(f"{module}.column_scale", 1)
    network = GrHA(Config(**model.network))
    network.load_state_dict({name: stored[name] for name in network.state_dict()})
    return network.eval()


class TorchEngine:
    def __init__(self, model: Model, device: str, precision: torch.dtype = torch.float32) -> None:
        self._device = device
        self._network = load_network(model).to(device, precision)

    @torch.inference_mode()
    def __call__(self, batch: Batch) -> Prediction:
        output = self._network(*(torch.from_numpy(array).to(self._device) for array in batch))
        return Prediction(*(tensor.cpu().numpy() for tensor in output))
