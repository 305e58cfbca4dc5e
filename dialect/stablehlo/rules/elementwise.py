"""Arithmetic, comparisons, logic and casts."""

import math
from collections.abc import Callable
from functools import partial

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.dialect.stablehlo.arrays import (
    conjugate,
    convert,
    is_nan,
    minimum,
    where,
    widened,
)
from tf_translate.dialect.stablehlo.builder import Value, constant, stablehlo_op, storage_dtype
from tf_translate.dialect.stablehlo.op_table import Sizes
from tf_translate.dialect.stablehlo.registry import stablehlo_rule

_DIRECT = {
    "Add AddV2": "add",
    "Sub": "subtract",
    "Mul": "multiply",
    "Maximum": "maximum",
    "Minimum": "minimum",
    "Neg": "negate",
    "Sqrt": "sqrt",
    "Rsqrt": "rsqrt",
    "Exp": "exponential",
    "Expm1": "exponential_minus_one",
    "Log": "log",
    "Log1p": "log_plus_one",
    "Sigmoid": "logistic",
    "Sin": "sine",
    "Cos": "cosine",
    "Tan": "tan",
    "Tanh": "tanh",
    "Atan2": "atan2",
    "LogicalAnd BitwiseAnd": "and",
    "LogicalOr BitwiseOr": "or",
    "BitwiseXor": "xor",
    "LogicalNot Invert": "not",
    "IsFinite": "is_finite",
    "SelectV2": "select",
    "Complex": "complex",
    "Real": "real",
    "Imag": "imag",
    "NextAfter": "chlo.next_after",
}
_SPECIAL = {
    **{name: name.lower() for name in ("Asin", "Acos", "Atan", "Sinh", "Cosh", "Asinh", "Acosh")},
    **{name: name.lower() for name in ("Atanh", "Erf", "Erfc", "Lgamma", "Polygamma")},
    "Erfinv": "erf_inv",
    "BesselI1e": "bessel_i1e",
}
"""Compilers expand these ops of chlo into formulas, which need more than 16 bits."""
_ROUNDINGS = {"Floor": "floor", "Ceil": "ceil", "Round Rint": "round_nearest_even"}
_OPERATORS: dict[str, Callable[..., Value]] = {
    "Less": lambda x, y: x < y,
    "LessEqual": lambda x, y: x <= y,
    "Greater": lambda x, y: x > y,
    "GreaterEqual": lambda x, y: x >= y,
    "Abs ComplexAbs": lambda x: abs(x),  # A rule needs a signature.
    "IsInf": lambda x: abs(x).equals(math.inf),
    "IsNan": is_nan,
    "Conj": conjugate,
}


def _direct(name: str, *operands: Value) -> Value:
    return stablehlo_op(name, *operands)


def _special(name: str, *operands: Value) -> Value:
    return convert(stablehlo_op(f"chlo.{name}", *map(widened, operands)), operands[0].dtype)


def _rounded(name: str, x: Value) -> Value:
    return x if x.dtype.is_integer else stablehlo_op(name, x)


for _rule, _table in (_direct, _DIRECT), (_special, _SPECIAL), (_rounded, _ROUNDINGS):
    for _names, _name in _table.items():
        stablehlo_rule(*_names.split())(partial(_rule, _name))
for _names, _operator in _OPERATORS.items():
    stablehlo_rule(*_names.split())(_operator)


@stablehlo_rule("Digamma")
def digamma(x: Value) -> Value:
    return where(x.equals(0), -math.inf, _special("digamma", x))


@stablehlo_rule("Zeta")
def zeta(x: Value, q: Value) -> Value:
    return where(x < 1, math.nan, _special("zeta", x, q))


def _equality(is_equal: bool, x: Value, y: Value, *, incompatible_shape_error: bool) -> Value:
    pairs = zip(reversed(x.shape), reversed(y.shape), strict=False)
    if not incompatible_shape_error and any(a != b and 1 not in (a, b) for a, b in pairs):
        return constant(not is_equal, dtypes.BOOL)
    return x.equals(y) if is_equal else x.differs_from(y)


stablehlo_rule("Equal")(partial(_equality, True))
stablehlo_rule("NotEqual")(partial(_equality, False))


@stablehlo_rule("Sign")
def sign(x: Value) -> Value:
    return minimum(x, 1) if x.dtype.kind == "uint" else stablehlo_op("sign", x)


@stablehlo_rule("Angle")
def angle(x: Value) -> Value:
    return stablehlo_op("atan2", stablehlo_op("imag", x), stablehlo_op("real", x))


@stablehlo_rule("PopulationCount")
def population_count(x: Value) -> Value:
    return convert(stablehlo_op("popcnt", x), dtypes.UINT8)


_EXPONENT_BITS = 6
"""XLA reads no more of an integer exponent, so that its 0 ** 64 is 1."""


@stablehlo_rule("Pow")
def power(x: Value, y: Value) -> Value:
    if not x.dtype.is_integer:
        return x**y
    bits = y.dtype.bits if y.constant is None else int(y.array("y").max()).bit_length()
    if bits <= _EXPONENT_BITS:
        return x**y
    base, result = 1 << _EXPONENT_BITS, constant(1, x.dtype)
    for _ in range(0, bits, _EXPONENT_BITS):
        result, x, y = result * x ** (y % base), x ** (base - 1) * x, y / base
    return result


def _shift_count(y: Value) -> Value:
    """TensorFlow clamps it, where StableHLO would shift every bit out."""
    return stablehlo_op("clamp", 0, y, y.dtype.bits - 1)


@stablehlo_rule("LeftShift")
def left_shift(x: Value, y: Value) -> Value:
    return stablehlo_op("shift_left", x, _shift_count(y))


@stablehlo_rule("RightShift")
def right_shift(x: Value, y: Value) -> Value:
    name = "shift_right_logical" if x.dtype.kind == "uint" else "shift_right_arithmetic"
    return stablehlo_op(name, x, _shift_count(y))


@stablehlo_rule("Cast", "_HostCast")
def cast(x: Value, *, DstT: DType, Truncate: bool) -> Value:
    dtype = storage_dtype(DstT)
    is_narrowing = {x.dtype.kind, dtype.kind} <= {"float", "complex"} and x.dtype is not dtype
    is_narrowing = is_narrowing and dtype.part.bits <= x.dtype.part.bits
    decline_unless(not (Truncate and is_narrowing), "it truncates floats in place of rounding")
    if x.dtype.kind == "complex" and dtype.kind != "complex":
        x = stablehlo_op("real", x)
    if x.dtype.kind == "float" and dtype.is_integer:
        # TensorFlow's kernel wraps -1.0 around to the uint8 255, where XLA would saturate.
        if dtype.bits < 32:
            x = convert(x, dtypes.INT32)
        elif dtype is dtypes.UINT32:
            x = convert(x, dtypes.INT64)
    return convert(x, dtype)


@stablehlo_rule("Bitcast")
def bitcast(x: Value, *, type: DType, result_shape: Sizes) -> Value:
    dtype = storage_dtype(type)
    if dtype is x.dtype:
        return x
    is_whole = min(x.dtype.bits, dtype.bits) >= 8
    decline_unless(is_whole, "TensorFlow stores a whole byte for each of its elements")
    return stablehlo_op("bitcast_convert", x, dtype=dtype, shape=result_shape)
