"""Shape inference: an engine, and a registry of rules with one file for each family of ops."""

from tf_translate.dialect.shapes.algebra import Shape, ShapeError, Tensor
from tf_translate.dialect.shapes.engine import ShapeFacts, analyze, infer_module
from tf_translate.dialect.shapes.registry import shape_rule
from tf_translate.dialect.shapes.single_op import fold_op, infer_op

__all__ = [
    "Shape",
    "ShapeError",
    "ShapeFacts",
    "Tensor",
    "analyze",
    "fold_op",
    "infer_module",
    "infer_op",
    "shape_rule",
]
