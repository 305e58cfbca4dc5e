"""Questions that the fusions share."""

from collections.abc import Iterator
from typing import Any

from xdsl.ir import Operation, SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.decompositions.values import dtype_of
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.rewriting.matching import Matcher
from tf_translate.dialect.rewriting.queries import splat_of
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.dialect.rewriting.sources import Source

ANY: Any = ...
"""In a source: any operand or attribute."""


def is_float(value: SSAValue) -> bool:
    """Whether it has a dtype for which ONNX Runtime has all the ops of networks."""
    return dtype_of(value) in (dtypes.FLOAT32, dtypes.FLOAT16)


def captures(source: Source, value: SSAValue, rewriter: GraphRewriter) -> Iterator[dict[str, Any]]:
    """Each way in which a traced source computes a value, as what its parameters stand for."""
    if isinstance(value.owner, Operation):
        for match in Matcher(rewriter, tolerance=0).matches(source, value.owner):
            yield {capture.name: match.captured[capture] for capture in source.captures}


def filler_of(value: SSAValue, rewriter: GraphRewriter) -> Any:
    """The number that a tensor of any size is full of, or else None."""
    op = value.owner
    if isinstance(op, ops.ZerosLikeOp | ops.OnesLikeOp):
        return int(isinstance(op, ops.OnesLikeOp))
    return splat_of(op.value if isinstance(op, ops.FillOp) else value, rewriter)
