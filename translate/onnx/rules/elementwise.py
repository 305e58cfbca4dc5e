"""Arithmetic, comparisons, logic and casts."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.translate.onnx.arrays import equal, where
from tf_translate.translate.onnx.builder import Value, cast, constant, in_float32, node
from tf_translate.translate.onnx.complex_numbers import from_parts, is_complex, parts_of
from tf_translate.translate.onnx.registry import onnx_rule

_SAME_NAME = """
    Abs Neg Sub Sqrt Log Tan Asin Acos Atan Sinh Cosh Asinh Acosh Atanh Tanh Sigmoid Erf
    Less Greater BitwiseAnd BitwiseOr BitwiseXor Softsign Elu Selu Relu"""
_RENAMED = {
    "AddV2": "Add",
    "Maximum": "Max",
    "Minimum": "Min",
    "LessEqual": "LessOrEqual",
    "GreaterEqual": "GreaterOrEqual",
    "LogicalAnd": "And",
    "LogicalOr": "Or",
    "LogicalNot": "Not",
    "Invert": "BitwiseNot",
    "IsNan": "IsNaN",
    "IsInf": "IsInf",
    "SelectV2": "Where",
    "Reciprocal": "Reciprocal",
    "Inv": "Reciprocal",
}
_ROUNDINGS = {"Floor": "Floor", "Ceil": "Ceil", "Round": "Round", "Rint": "Round"}


def _direct(op_type: str, *operands: Value) -> Value:
    return node(op_type, *operands)


def _rounded(op_type: str, x: Value) -> Value:
    return x if x.dtype.is_integer else node(op_type, x)


for _name, _op_type in ({name: name for name in _SAME_NAME.split()} | _RENAMED).items():
    onnx_rule(_name)(partial(_direct, _op_type))
for _name, _op_type in _ROUNDINGS.items():
    onnx_rule(_name)(partial(_rounded, _op_type))


@onnx_rule("Add")
def add(x: Value, y: Value) -> Value:
    return node("StringConcat", x, y) if x.dtype is dtypes.STRING else x + y


@onnx_rule("Mul")
def multiply(x: Value, y: Value) -> Value:
    if not is_complex(x):
        return x * y
    (a, b), (c, d) = parts_of(x), parts_of(y)
    return from_parts(a * c - b * d, a * d + b * c)


@onnx_rule("Exp")
def exp(x: Value) -> Value:
    if not is_complex(x):
        return node("Exp", x)
    real, imag = parts_of(x)
    radius = node("Exp", real)
    return from_parts(radius * node("Cos", imag), radius * node("Sin", imag))


@onnx_rule("Sin")
def sin(x: Value) -> Value:
    if not is_complex(x):
        return node("Sin", x)
    a, b = parts_of(x)
    return from_parts(node("Sin", a) * node("Cosh", b), node("Cos", a) * node("Sinh", b))


@onnx_rule("Cos")
def cos(x: Value) -> Value:
    if not is_complex(x):
        return node("Cos", x)
    a, b = parts_of(x)
    return from_parts(node("Cos", a) * node("Cosh", b), -node("Sin", a) * node("Sinh", b))


@onnx_rule("Rsqrt")
def reciprocal_square_root(x: Value) -> Value:
    return node("Reciprocal", node("Sqrt", x))


@onnx_rule("Sign")
def sign(x: Value) -> Value:
    signs = node("Sign", x)
    return signs if x.dtype.is_integer else where(node("IsNaN", x), x, signs)


@onnx_rule("Relu6")
def relu6(x: Value) -> Value:
    return node("Clip", x, 0, 6)


@onnx_rule("LeakyRelu")
def leaky_relu(x: Value, *, alpha: float) -> Value:
    return node("LeakyRelu", x, alpha=alpha)


@onnx_rule("Equal")
def is_equal(x: Value, y: Value, *, incompatible_shape_error: bool) -> Value:
    if not incompatible_shape_error:
        pairs = zip(reversed(x.shape), reversed(y.shape), strict=False)
        fits = all(1 in (a, b) or (a == b and a is not None) for a, b in pairs)
        decline_unless(fits, "its operands may not broadcast, and then it gives a scalar")
    if is_complex(x):
        real, imag = map(equal, parts_of(x), parts_of(y))
        return real & imag
    return equal(x, y)


@onnx_rule("NotEqual")
def is_not_equal(x: Value, y: Value, *, incompatible_shape_error: bool) -> Value:
    return ~is_equal(x, y, incompatible_shape_error=incompatible_shape_error)


@onnx_rule("IsFinite")
def is_finite(x: Value) -> Value:
    return abs(x) < math.inf


# ONNX's Div of integers truncates, and its Mod of integers has the divisor's sign.


def _sign_of_minus_one(y: Value) -> Value | None:
    """-1 where a divisor is -1, and else 1. The least integer over -1 would crash the runtime."""
    if y.dtype.kind != "int" or (y.constant is not None and -1 not in y.array("y")):
        return None
    return where(equal(y, -1), y, 1)


@onnx_rule("RealDiv", "Div")
def divide(x: Value, y: Value) -> Value:
    if flip := _sign_of_minus_one(y):
        return x / (y * flip) * flip
    if not is_complex(x):
        return x / y
    (a, b), (c, d) = parts_of(x), parts_of(y)
    scale = node("Max", abs(c), abs(d))  # So that the squares below cannot overflow.
    c, d = c / scale, d / scale
    norm = (c * c + d * d) * scale
    return from_parts((a * c + b * d) / norm, (b * c - a * d) / norm)


@onnx_rule("TruncateDiv")
def truncate_divide(x: Value, y: Value) -> Value:
    quotient = divide(x, y)
    if x.dtype.is_integer:
        return quotient
    return where(quotient < 0, node("Ceil", quotient), node("Floor", quotient))


@onnx_rule("FloorDiv")
def floor_divide(x: Value, y: Value) -> Value:
    quotient = divide(x, y)
    if not x.dtype.is_integer:
        return node("Floor", quotient)
    if x.dtype.kind == "uint":
        return quotient
    return quotient - cast(_has_other_sign(x - quotient * y, y), x.dtype)


def _has_other_sign(rest: Value, y: Value) -> Value:
    return ~equal(rest, 0) & ((rest < 0) ^ (y < 0))


@onnx_rule("Mod", "TruncateMod")
def truncate_mod(x: Value, y: Value) -> Value:
    return x - divide(x, y) * y if x.dtype.is_integer else node("Mod", x, y, fmod=1)


@onnx_rule("FloorMod")
def floor_mod(x: Value, y: Value) -> Value:
    if x.dtype.is_integer:
        flip = _sign_of_minus_one(y)
        return x % (y * flip if flip else y)
    rest = truncate_mod(x, y)
    return where(_has_other_sign(rest, y), rest + y, rest)


@onnx_rule("Pow")
def power(x: Value, y: Value) -> Value:
    if not x.dtype.is_integer:
        return node("Pow", x, y)
    # The runtime goes through float64, which loses low bits. Square and multiply instead.
    largest = int(y.array("y").max()) if y.constant is not None else 2 ** (x.dtype.bits - 1) - 1
    result = constant(1, x.dtype)
    for _ in range(max(largest.bit_length(), 1)):
        result = result * where(equal(y % 2, 1), x, 1)
        x, y = x * x, y / 2
    return result


def _powers_of_two(x: Value, shift: Value) -> tuple[Value, Value]:
    """Two factors of `2 ** shift`, since it may be too large for the dtype."""
    bits = x.dtype.bits
    count = node("Clip", shift, 0, bits - 1)
    table = constant(np.array([1 << n for n in range(bits // 2 + 1)]).astype(x.dtype.numpy))
    half = count / 2
    first, second = (node("Gather", table, cast(n, dtypes.INT32)) for n in (half, count - half))
    return first, second


@onnx_rule("LeftShift")
def left_shift(x: Value, y: Value) -> Value:
    if x.dtype.kind == "uint":
        return node("BitShift", x, node("Min", y, x.dtype.bits - 1), direction="LEFT")
    first, second = _powers_of_two(x, y)
    return x * first * second


@onnx_rule("RightShift")
def right_shift(x: Value, y: Value) -> Value:
    if x.dtype.kind == "uint":
        return node("BitShift", x, node("Min", y, x.dtype.bits - 1), direction="RIGHT")
    first, second = _powers_of_two(x, y)
    return floor_divide(floor_divide(x, first), second)


@onnx_rule("Cast")
def convert(x: Value, *, DstT: DType, Truncate: bool) -> Value:
    is_narrowing = DstT.kind in ("float", "complex") and DstT.bits < x.dtype.bits
    decline_unless(not (Truncate and is_narrowing), "it truncates floats in place of rounding")
    if DstT.kind == "complex":
        real, imag = (cast(part, DstT.part) for part in parts_of(x))
        return from_parts(real, imag)
    return cast(parts_of(x)[0] if is_complex(x) else x, DstT)


@onnx_rule("Bitcast")
def bitcast(x: Value, *, type: DType) -> Value:
    are_alike = x.dtype.is_integer and type.is_integer and x.dtype.bits == type.bits
    decline_unless(are_alike or x.dtype is type, f"ONNX cannot read {x.dtype} as {type}")
    return cast(x, type)


# Functions that ONNX lacks. The obvious formulas would lose all precision near zero or far out.


def _special(name: str) -> Callable[[Callable[..., Value]], Callable[..., Value]]:
    return lambda formula: onnx_rule(name)(in_float32(formula))


@_special("Softplus")
def softplus(x: Value) -> Value:
    return node("Softplus", x)


@_special("Log1p")
def log1p(x: Value) -> Value:
    rounded = x + 1
    logarithm = node("Log", rounded)
    corrected = where(equal(rounded, 1), x, logarithm * (x / (rounded - 1)))
    return where(x < 1, corrected, logarithm)


@_special("Expm1")
def expm1(x: Value) -> Value:
    grown = node("Exp", x)
    corrected = where(equal(grown, 1), x, (grown - 1) * (x / node("Log", grown)))
    return where(abs(x) < 1, corrected, grown - 1)


_ERFC_FIT = (
    *(0.0748138633, -0.536531018, 1.43646133, -1.73770235, 0.822005056),
    *(-0.223263235, 0.436010482, 0.993423291, -1.26521761),
)
"""log(erfc(z) / t) + z² as a polynomial in t = 2 / (2 + z): a least-squares fit, within 3e-7."""


@_special("Erfc")
def erfc(x: Value) -> Value:
    decline_unless(x.dtype is dtypes.FLOAT32, f"ONNX Runtime has no Erf for {x.dtype}")
    t = 2 / (abs(x) + 2)
    exponent = constant(_ERFC_FIT[0], x.dtype)
    for coefficient in _ERFC_FIT[1:]:
        exponent = exponent * t + coefficient
    tail = t * node("Exp", exponent - x * x)
    return where(x < 0, 2 - tail, tail)


@_special("Atan2")
def atan2(y: Value, x: Value) -> Value:
    def is_negative(value: Value) -> Value:
        return (value < 0) | (1 / value < 0)  # The second holds for -0.0.

    rise, run = abs(y), abs(x)
    ratio = where(equal(rise, run), node("Sign", rise), rise / run)  # For two zeros or infinities.
    angle = node("Atan", ratio)
    angle = where(is_negative(x), math.pi - angle, angle)
    return where(is_negative(y), -angle, angle)
