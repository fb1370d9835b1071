"""GrHA: text in, a verdict on what it reveals out."""

from typing import TYPE_CHECKING, Any

from grha.files import ModelError

if TYPE_CHECKING:
    from grha.detector import Detector

__all__ = ["Detector", "ModelError"]


def __getattr__(name: str) -> Any:
    # The aspects and the verdict can then be imported without ONNX Runtime.
    if name != "Detector":
        raise AttributeError(name)
    from grha.detector import Detector

    return Detector
