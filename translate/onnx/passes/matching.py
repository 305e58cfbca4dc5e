"""Questions that the fusions share."""

from collections.abc import Iterator
from typing import Any

from xdsl.ir import Operation, SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.decompositions.values import dtype_of
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.traits import Elementwise, trait_of
from tf_translate.dialect.rewriting.matching import Matcher
from tf_translate.dialect.rewriting.queries import splat_of
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.dialect.rewriting.sources import Source

ANY: Any = ...
"""In a source: any operand or attribute."""
ACTIVATIONS = ("OnnxGelu", "OnnxPRelu", "OnnxHardSigmoid")
_BETWEEN_LAYERS = ("BiasAdd", "ConcatV2", *ACTIVATIONS)
_MAX_DISTANCE = 8


def is_float(value: SSAValue) -> bool:
    """Whether it has a dtype for which ONNX Runtime has all the ops of networks."""
    return dtype_of(value) in (dtypes.FLOAT32, dtypes.FLOAT16)


def captures(source: Source, value: SSAValue, rewriter: GraphRewriter) -> Iterator[dict[str, Any]]:
    """Each way in which a traced source computes a value, as what its parameters stand for."""
    if isinstance(value.owner, Operation):
        for match in Matcher(rewriter, tolerance=0).matches(source, value.owner):
            yield {capture.name: match.captured[capture] for capture in source.captures}


def nearby_sources(value: SSAValue, distance: int = _MAX_DISTANCE) -> Iterator[TFOp]:
    """The ops that a value comes from through a few activations, biases, batch norms and so on."""
    op = value.owner
    if isinstance(op, TFOp):
        yield op
        name = op.schema.name
        is_between = name in _BETWEEN_LAYERS or name.startswith("FusedBatchNorm")
        if distance and (is_between or trait_of(op, Elementwise)):
            for operand in op.operands[:2]:
                yield from nearby_sources(operand, distance - 1)


def filler_of(value: SSAValue, rewriter: GraphRewriter) -> Any:
    """The number that a tensor of any size is full of, or else None."""
    op = value.owner
    if isinstance(op, ops.ZerosLikeOp | ops.OnesLikeOp):
        return int(isinstance(op, ops.OnesLikeOp))
    return splat_of(op.value if isinstance(op, ops.FillOp) else value, rewriter)
