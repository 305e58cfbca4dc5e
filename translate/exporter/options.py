"""How to export. The two presets are `ExportOptions()` and `ExportOptions.upstream()`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, kw_only=True)
class ExportOptions:
    output_shapes: bool = False
    """Write the shapes of each node's results as `_output_shapes`."""
    strip_defaults: bool = False
    """Leave out attributes at their defaults, which an older runtime may not know."""
    graph_as_function: bool = False
    """Write the arguments and results of @main as `_Arg` and `_Retval` nodes."""
    entry_to_library: bool = False
    """Write @main as one more function of the library, and no nodes."""
    original_function_names: bool = True
    """Name functions as the imported library did, instead of by their symbols."""
    lossless: bool = True
    """Give back what was imported. False follows TensorFlow's names and refusals."""
    full_constants: bool = False
    """Write every element of a constant, where TensorFlow would write a repeated one once."""

    @classmethod
    def upstream(cls, **changes: Any) -> ExportOptions:
        """The behaviour of `tf-mlir-translate -mlir-to-graphdef`."""
        preset = {"output_shapes": True, "original_function_names": False, "lossless": False}
        return cls(**preset | changes)
