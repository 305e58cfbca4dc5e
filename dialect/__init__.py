"""The tf dialects and all that works on them. docs/python.md describes the public names."""

from typing import TYPE_CHECKING

from tf_translate.dialect.support.lazy import lazy_names

if TYPE_CHECKING:
    from tf_translate.dialect import ops
    from tf_translate.dialect.analysis.call_graph import CallGraph
    from tf_translate.dialect.analysis.effects import Effects
    from tf_translate.dialect.decompositions.registry import decomposition
    from tf_translate.dialect.ir.locations import error_at, node_name
    from tf_translate.dialect.ir.rules import Declined
    from tf_translate.dialect.ir.tensors import TensorSpec, spec_of
    from tf_translate.dialect.ir.traits import Effect
    from tf_translate.dialect.kernels import kernel
    from tf_translate.dialect.pipeline.running import run_passes
    from tf_translate.dialect.rewriting.declarative import rewrite
    from tf_translate.dialect.rewriting.driver import apply_patterns, pattern
    from tf_translate.dialect.rewriting.rewriter import GraphRewriter
    from tf_translate.dialect.rewriting.values import (
        constant_value,
        producer_of,
        static_shape,
        users_of,
    )
    from tf_translate.dialect.shapes import Shape, ShapeError, Tensor, shape_rule
    from tf_translate.dialect.shapes.verification import verify_module
    from tf_translate.dialect.stablehlo.builder import stablehlo_op
    from tf_translate.dialect.stablehlo.registry import stablehlo_rule
    from tf_translate.dialect.support.diagnostics import TranslateError, TranslateWarning
    from tf_translate.dialect.syntax.parser import parse_module
    from tf_translate.dialect.syntax.printer import PrintOptions, module_text, print_module
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "support.diagnostics": "TranslateError TranslateWarning",
            "ir.locations": "error_at node_name",
            "decompositions.registry": "decomposition",
            "ir.rules": "Declined",
            "kernels": "kernel",
            "ops": "ops",
            "analysis.call_graph": "CallGraph",
            "analysis.effects": "Effects",
            "ir.traits": "Effect",
            "rewriting.declarative": "rewrite",
            "rewriting.driver": "apply_patterns pattern",
            "rewriting.rewriter": "GraphRewriter",
            "rewriting.values": "constant_value producer_of static_shape users_of",
            "shapes": "Shape ShapeError Tensor shape_rule",
            "stablehlo.builder": "stablehlo_op",
            "stablehlo.registry": "stablehlo_rule",
            "syntax.parser": "parse_module",
            "syntax.printer": "PrintOptions module_text print_module",
            "ir.tensors": "TensorSpec spec_of",
            "pipeline.running": "run_passes",
            "shapes.verification": "verify_module",
        },
    )

__all__ = [
    "CallGraph",
    "Declined",
    "Effect",
    "Effects",
    "GraphRewriter",
    "PrintOptions",
    "Shape",
    "ShapeError",
    "Tensor",
    "TensorSpec",
    "TranslateError",
    "TranslateWarning",
    "apply_patterns",
    "constant_value",
    "decomposition",
    "error_at",
    "kernel",
    "module_text",
    "node_name",
    "ops",
    "parse_module",
    "pattern",
    "print_module",
    "producer_of",
    "rewrite",
    "run_passes",
    "shape_rule",
    "spec_of",
    "stablehlo_op",
    "stablehlo_rule",
    "static_shape",
    "users_of",
    "verify_module",
]
