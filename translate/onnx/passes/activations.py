"""GELU, PReLU and the hard sigmoid, from the ways in which libraries spell them."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from xdsl.ir import OpResult, SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.builders import build
from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.values import Value, clamp
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.rewriting.declarative import rewrite
from tf_translate.dialect.rewriting.queries import keeps_shape
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.dialect.shapes.algebra import Shape, Tensor
from tf_translate.dialect.shapes.registry import shape_rule
from tf_translate.dialect.transforms.sink_transposes.rules import Order, Sinking, sinking_rule
from tf_translate.translate.onnx.passes.matching import is_float
from tf_translate.translate.onnx.passes.private_ops import private_op

_CUBIC = 0.044715
_SLOPE = math.sqrt(2 / math.pi)


@private_op
class OnnxGelu(TFOp):
    x: SSAValue
    approximate: bool
    y: OpResult


@private_op
class OnnxPRelu(TFOp):
    x: SSAValue
    slope: SSAValue
    y: OpResult


@private_op
class OnnxHardSigmoid(TFOp):
    """`x / 6 + 0.5`, held between 0 and 1."""

    x: SSAValue
    y: OpResult


@shape_rule("OnnxGelu", "OnnxPRelu", "OnnxHardSigmoid", "OnnxLayerNormalization", "OnnxLRN")
def _same_shape(x: Tensor) -> Shape:
    return x.shape


@sinking_rule("OnnxGelu", "OnnxHardSigmoid")
def _in_any_layout(op: TFOp, order: Order, rewriter: GraphRewriter) -> Sinking:
    return Sinking(order)


def _plain_erf(x: Any) -> Any:
    return ops.add_v2(ops.erf(ops.real_div(x, math.sqrt(2))), 1)


def _plain_tanh(x: Any) -> Any:
    cubic = ops.add_v2(x, ops.mul(ops.pow_(x, 3), _CUBIC))
    return ops.add_v2(ops.tanh(ops.mul(cubic, _SLOPE)), 1)


@decomposition("OnnxGelu")
def _gelu(x: Value, *, approximate: bool) -> Value:
    """An opset without Gelu gets this spelling, which ONNX Runtime fuses when it loads it."""
    return ops.mul(ops.mul(x, 0.5), _plain_tanh(x) if approximate else _plain_erf(x))


@decomposition("OnnxPRelu")
def _prelu(x: Value, slope: Value) -> Value:
    return ops.select_v2(ops.less(x, 0), ops.mul(x, slope), x)


@decomposition("OnnxHardSigmoid")
def _hard_sigmoid(x: Value) -> Value:
    return clamp(ops.add_v2(ops.mul(x, 1 / 6), 0.5), 0, 1)


_Spelling = Callable[[Any], Any]
_HALVINGS: list[Callable[[_Spelling, Any], Any]] = [
    lambda gate, x: ops.mul(ops.mul(x, 0.5), gate(x)),
    lambda gate, x: ops.mul(x, ops.mul(gate(x), 0.5)),
    lambda gate, x: ops.mul(ops.mul(x, gate(x)), 0.5),
]


def _halved(*gates: _Spelling) -> list[_Spelling]:
    """Each order of the product `0.5 * x * gate(x)`."""
    return [partial(halving, gate) for gate in gates for halving in _HALVINGS]


@rewrite(
    *_halved(
        _plain_erf,
        lambda x: ops.add_v2(ops.erf(ops.mul(x, math.sqrt(0.5))), 1),
        lambda x: ops.erfc(ops.mul(ops.neg(x), math.sqrt(0.5))),
    ),
    where=lambda x: is_float(x),
)
def fuse_gelu(x: SSAValue) -> TFOp:
    return build(OnnxGelu, [x], {"approximate": False})


def _factored_tanh(x: Any) -> Any:
    quadratic = ops.add_v2(ops.mul(ops.mul(x, _CUBIC), x), 1)
    return ops.add_v2(ops.tanh(ops.mul(ops.mul(x, _SLOPE), quadratic)), 1)


@rewrite(*_halved(_plain_tanh, _factored_tanh), where=lambda x: is_float(x))
def fuse_approximate_gelu(x: SSAValue) -> TFOp:
    return build(OnnxGelu, [x], {"approximate": True})


@rewrite(
    lambda x: ops.mul(ops.relu6(ops.add_v2(x, 3)), 1 / 6),
    lambda x: ops.real_div(ops.relu6(ops.add_v2(x, 3)), 6),
    where=lambda x: is_float(x),
)
def fuse_hard_sigmoid(x: SSAValue) -> TFOp:
    return build(OnnxHardSigmoid, [x], {})


def _is_slope(x: SSAValue, slope: SSAValue) -> bool:
    return is_float(x) and keeps_shape(x, slope)


@rewrite(
    lambda x, slope: ops.add_v2(ops.relu(x), ops.mul(ops.mul(slope, ops.sub(x, ops.abs_(x))), 0.5)),
    lambda x, slope: ops.add_v2(ops.maximum(x, 0), ops.mul(slope, ops.minimum(x, 0))),
    lambda x, slope: ops.sub(ops.relu(x), ops.mul(slope, ops.relu(ops.neg(x)))),
    where=_is_slope,
)
def fuse_prelu(x: SSAValue, slope: SSAValue) -> TFOp:
    return build(OnnxPRelu, [x, slope], {})


@rewrite(
    lambda x, slope: ops.add_v2(ops.relu(x), ops.mul(slope, ops.relu(ops.neg(x)))), where=_is_slope
)
def fuse_negated_prelu(x: SSAValue, slope: SSAValue) -> TFOp:
    """As Keras writes it. A constant is negated when it is lowered."""
    return build(OnnxPRelu, [x, ops.neg(slope)], {})
