"""Elementwise arithmetic, comparisons and logic."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

import numpy as np

from tf_translate.dialect.kernels.arrays import (
    Array,
    is_integer,
    require,
    widened,
    without_subnormals,
)
from tf_translate.dialect.kernels.registry import elementwise, kernel
from tf_translate.dialect.kernels.variants import added

_PLAIN: dict[str, Callable[..., Any]] = {
    "Add AddV2": np.add,
    "Sub": np.subtract,
    "Mul": np.multiply,
    "Square": np.square,
    "Neg": np.negative,
    "Abs ComplexAbs": np.abs,
    "Sqrt": np.sqrt,
    "Rsqrt": lambda x: 1 / np.sqrt(widened(x)),
    "Reciprocal Inv": np.reciprocal,
    "Exp": np.exp,
    "Expm1": np.expm1,
    "Log": np.log,
    "Log1p": np.log1p,
    "Sin": np.sin,
    "Cos": np.cos,
    "Tanh": np.tanh,
    "Tan": np.tan,
    "Asin": np.arcsin,
    "Acos": np.arccos,
    "Atan": np.arctan,
    "Atan2": np.arctan2,
    "Sinh": np.sinh,
    "Cosh": np.cosh,
    "Asinh": np.arcsinh,
    "Acosh": np.arccosh,
    "Atanh": np.arctanh,
    "NextAfter": np.nextafter,
    "Real": np.real,
    "Imag": np.imag,
    "Conj": np.conj,
    "Angle": np.angle,
    "Sigmoid": lambda x: 1 / (1 + np.exp(-widened(x))),
    "Floor": np.floor,
    "Ceil": np.ceil,
    "Round Rint": np.round,
    "IsNan": np.isnan,
    "IsInf": np.isinf,
    "IsFinite": np.isfinite,
    "Less": np.less,
    "LessEqual": np.less_equal,
    "Greater": np.greater,
    "GreaterEqual": np.greater_equal,
    "LogicalAnd": np.logical_and,
    "LogicalOr": np.logical_or,
    "LogicalNot": np.logical_not,
    "BitwiseAnd": np.bitwise_and,
    "BitwiseOr": np.bitwise_or,
    "BitwiseXor": np.bitwise_xor,
    "Invert": np.invert,
    "LeftShift": lambda x, y: x << np.clip(y, 0, 8 * y.itemsize - 1),
    "RightShift": lambda x, y: x >> np.clip(y, 0, 8 * y.itemsize - 1),
    "Sign": lambda x: np.where(x == 0, 0, x / abs(x) if np.iscomplexobj(x) else np.sign(x)),
    "Maximum": np.maximum,
    "Minimum": np.minimum,
    "Relu": lambda x: np.maximum(x, 0),
    "Relu6": lambda x: np.clip(x, 0, 6),
    "MulNoNan": lambda x, y: np.where(y == 0, 0, x * y),
    "DivNoNan": lambda x, y: np.where(y == 0, 0, x / y),
}


def _apply(function: Callable[..., Any], *operands: Array) -> Any:
    return function(*operands)


for _names, _function in _PLAIN.items():
    elementwise(*_names.split())(partial(_apply, _function))


def _equality(is_equal: bool, x: Array, y: Array, *, incompatible_shape_error: bool) -> Any:
    pairs = zip(reversed(x.shape), reversed(y.shape), strict=False)
    if not incompatible_shape_error and any(a != b and 1 not in (a, b) for a, b in pairs):
        return not is_equal
    return np.equal(x, y) if is_equal else np.not_equal(x, y)


elementwise("Equal")(partial(_equality, True))
elementwise("NotEqual")(partial(_equality, False))


@elementwise("PopulationCount")
def population_count(x: Array) -> Any:
    return np.unpackbits(x[..., None].copy().view(np.uint8), axis=-1).sum(axis=-1)


@elementwise("SquaredDifference")
def squared_difference(x: Array, y: Array) -> Any:
    difference = x - y
    return difference * difference.conj()


def _require_divisor(x: Array, y: Array) -> None:
    require(not is_integer(y) or not x.size or y.all(), "integer division by zero")


@elementwise("Div", "RealDiv")
def divide(x: Array, y: Array) -> Any:
    return truncate_divide(x, y) if is_integer(x) else x / y


@elementwise("TruncateDiv")
def truncate_divide(x: Array, y: Array) -> Any:
    require(not np.iscomplexobj(x), "complex numbers cannot be rounded")
    return (x - truncate_mod(x, y)) // y if is_integer(x) else np.trunc(x / y)


@elementwise("FloorDiv")
def floor_divide(x: Array, y: Array) -> Any:
    require(not np.iscomplexobj(x), "complex numbers cannot be rounded")
    _require_divisor(x, y)
    # NumPy's 1 // 0.1 is 9, and TensorFlow's is 10.
    return x // y if is_integer(x) else np.floor(without_subnormals(x / y))


@elementwise("Mod", "TruncateMod")
def truncate_mod(x: Array, y: Array) -> Any:
    _require_divisor(x, y)
    return np.fmod(x, y)


@elementwise("FloorMod")
def floor_mod(x: Array, y: Array) -> Any:
    rest = truncate_mod(x, y)
    return np.where((rest != 0) & ((y < 0) != (rest < 0)), rest + y, rest)


@elementwise("Pow")
def power(x: Array, y: Array) -> Any:
    if y.shape == () and y == 3:  # As in GELU's tanh form, where this is 100 times as fast.
        x = widened(x)
        return x * x * x
    if y.size == 1 and y == 0.5 and not np.iscomplexobj(x):
        # NumPy would take the square root, which differs at -0.0 and -inf.
        return np.where(np.isinf(x), np.inf, np.abs(np.power(x, y)))
    return np.power(x, y)


@kernel("AddN")
def add_n(terms: Sequence[Array]) -> Any:
    return reduce(added, map(widened, terms))


@kernel("BiasAdd")
def bias_add(value: Array, bias: Array, *, data_format: str) -> Any:
    axis = 1 if data_format == "NCHW" else value.ndim - 1
    require(value.ndim >= 2, "the value must have at least rank 2")
    require(bias.shape == (value.shape[axis],), "there must be one bias for each channel")
    return value + bias.reshape(bias.size, *[1] * (value.ndim - 1 - axis))


@kernel("ClipByValue")
def clip_by_value(x: Array, low: Array, high: Array) -> Any:
    require({low.shape, high.shape} <= {(), x.shape}, "a bound must be a scalar or as the value")
    return np.maximum(np.minimum(x, high), low)
