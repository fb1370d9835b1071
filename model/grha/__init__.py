"""GrHA: text in, a verdict on what it reveals out."""

import os
from typing import TYPE_CHECKING, Any

from grha.files import ModelError

if TYPE_CHECKING:
    from grha.detector import Detector

__all__ = ["Detector", "ModelError"]

# ONNX Runtime reports to its maker unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def __getattr__(name: str) -> Any:
    # The aspects and the verdict can then be imported without ONNX Runtime.
    if name != "Detector":
        raise AttributeError(name)
    from grha.detector import Detector

    return Detector
