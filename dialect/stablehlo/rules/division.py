"""Quotients and remainders. StableHLO truncates integers, where TensorFlow may round down."""

from xdsl.ir import Operation

from tf_translate.dialect import ops
from tf_translate.dialect.ir.tensors import spec_of
from tf_translate.dialect.stablehlo.arrays import convert, where
from tf_translate.dialect.stablehlo.builder import (
    Value,
    broadcast_shape,
    broadcast_to,
    stablehlo_op,
)
from tf_translate.dialect.stablehlo.registry import stablehlo_rule

_ROUNDINGS = ops.FloorOp, ops.CeilOp, ops.RoundOp, ops.RintOp
_ARITHMETIC = ops.AddV2Op, ops.SubOp, ops.MulOp, ops.RealDivOp, ops.MaximumOp, ops.MinimumOp
_REACH = 6
"""How many ops away a rounding is looked for. That of a fake quantization is this far."""


def _rounds(op: Operation) -> bool:
    if isinstance(op, ops.CastOp):
        return spec_of(op.results[0].type).dtype.is_integer
    return isinstance(op, _ROUNDINGS)


def _is_soon_rounded(op: Operation) -> bool:
    reached = {op}
    for _ in range(_REACH):
        users = {use.operation for each in reached for use in each.results[0].uses}
        if any(map(_rounds, users)):
            return True
        reached = {user for user in users if isinstance(user, _ARITHMETIC)}
    return False


def _exact_quotient(x: Value, y: Value) -> Value:
    """Compilers multiply by the reciprocal of a constant, and 49 * (1 / 49) rounds down to 0.

    They also turn a / (b / c) into a * c / b.
    """
    if y.dtype.kind == "float":
        y = stablehlo_op("optimization_barrier", broadcast_to(y, broadcast_shape(x.shape, y.shape)))
    return x / y


@stablehlo_rule("Div", "RealDiv")
def divide(x: Value, y: Value, *, op: Operation) -> Value:
    return _exact_quotient(x, y) if _is_soon_rounded(op) else x / y


@stablehlo_rule("TruncateDiv")
def truncate_divide(x: Value, y: Value) -> Value:
    quotient = _exact_quotient(x, y)
    if x.dtype.is_integer:
        return quotient
    return where(quotient < 0, stablehlo_op("ceil", quotient), stablehlo_op("floor", quotient))


@stablehlo_rule("Mod", "TruncateMod")
def truncate_mod(x: Value, y: Value) -> Value:
    return x % y


def _was_rounded_up(rest: Value, y: Value) -> Value:
    """Whether a truncating division by y that left this rest had a negative quotient."""
    return rest.differs_from(0) & ((rest < 0) ^ (y < 0))


@stablehlo_rule("FloorDiv")
def floor_divide(x: Value, y: Value) -> Value:
    if x.dtype.kind == "float":
        return stablehlo_op("floor", _exact_quotient(x, y))
    if x.dtype.kind == "uint":
        return x / y
    return x / y - convert(_was_rounded_up(x % y, y), x.dtype)


@stablehlo_rule("FloorMod")
def floor_mod(x: Value, y: Value) -> Value:
    rest = x % y
    return rest if x.dtype.kind == "uint" else where(_was_rounded_up(rest, y), rest + y, rest)
