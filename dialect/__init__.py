"""The tf dialects and all that works on them. docs/python.md describes the public names."""

from typing import TYPE_CHECKING

from tf_translate.dialect.support.lazy import lazy_names

if TYPE_CHECKING:
    from tf_translate.dialect import ops
    from tf_translate.dialect.ir.locations import error_at, node_name
    from tf_translate.dialect.ir.tensors import TensorSpec, spec_of
    from tf_translate.dialect.ir.verify import verify_module
    from tf_translate.dialect.pipeline.running import run_passes
    from tf_translate.dialect.rewriting.driver import apply_patterns, constant_value
    from tf_translate.dialect.shapes import Shape, ShapeError, Tensor, shape_rule
    from tf_translate.dialect.support.diagnostics import TranslateError, TranslateWarning
    from tf_translate.dialect.syntax.parser import parse_module
    from tf_translate.dialect.syntax.printer import PrintOptions, module_text, print_module
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "support.diagnostics": "TranslateError TranslateWarning",
            "ir.locations": "error_at node_name",
            "ops": "ops",
            "rewriting.driver": "apply_patterns constant_value",
            "shapes": "Shape ShapeError Tensor shape_rule",
            "syntax.parser": "parse_module",
            "syntax.printer": "PrintOptions module_text print_module",
            "ir.tensors": "TensorSpec spec_of",
            "pipeline.running": "run_passes",
            "ir.verify": "verify_module",
        },
    )

__all__ = [
    "PrintOptions",
    "Shape",
    "ShapeError",
    "Tensor",
    "TensorSpec",
    "TranslateError",
    "TranslateWarning",
    "apply_patterns",
    "constant_value",
    "error_at",
    "module_text",
    "node_name",
    "ops",
    "parse_module",
    "print_module",
    "run_passes",
    "shape_rule",
    "spec_of",
    "verify_module",
]
