"""A model folder: one int8 copy of the weights, which both the CPU graph and the torch network read."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

SHIPPED = Path(__file__).with_name("weights")
FORMAT = 1
WEIGHTS, GRAPH, TOKENIZER, MANIFEST = "weights.safetensors", "graph.onnx", "tokenizer.json", "model.json"


class ModelError(Exception):
    """The model cannot run. The message is one line for the user."""


@dataclass(frozen=True)
class Thresholds:
    """The probabilities at which the detector acts."""

    aspects: dict[str, float]
    warning: float = 0.5
    serious: float = 0.5
    evidence: float = 0.4


@dataclass(frozen=True)
class Model:
    folder: Path
    network: dict[str, Any]  # The fields of network.Config.
    thresholds: Thresholds
    version: str


def _digests(folder: Path) -> dict[str, str]:
    digests = {}
    for name in (WEIGHTS, GRAPH, TOKENIZER):
        with (folder / name).open("rb") as file:
            digests[name] = hashlib.file_digest(file, "sha256").hexdigest()
    return digests


def write_manifest(folder: Path, network: dict[str, Any], thresholds: Thresholds) -> None:
    manifest = {"format": FORMAT, "network": network, "thresholds": vars(thresholds), "sha256": _digests(folder)}
    (folder / MANIFEST).write_bytes(json.dumps(manifest, indent=2).encode() + b"\n")


def open_model(folder: Path) -> Model:
    remedy = "Install Overshare again." if folder == SHIPPED else "Give a folder that `overshare train` wrote."
    try:
        content = (folder / MANIFEST).read_bytes()
        manifest = json.loads(content)
        if manifest["format"] > FORMAT:
            raise ModelError(f"The model in {folder} is from a newer release. Upgrade Overshare.")
        for name, digest in _digests(folder).items():
            if digest != manifest["sha256"][name]:
                raise ModelError(f"The model file {folder / name} is damaged. {remedy}")
        thresholds = Thresholds(**manifest["thresholds"])
        return Model(folder, manifest["network"], thresholds, hashlib.sha256(content).hexdigest()[:12])
    except OSError as error:
        raise ModelError(f"The model file {error.filename} cannot be read: {error.strerror}. {remedy}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise ModelError(f"The model file {folder / MANIFEST} is damaged. {remedy}") from error
