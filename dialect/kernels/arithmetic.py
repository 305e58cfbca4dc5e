"""Elementwise arithmetic, comparisons and logic."""

import math
from collections.abc import Callable, Collection
from functools import reduce
from typing import Any

import numpy as np

from tf_translate.dialect.ir import dtypes as d
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.kernels.registry import (
    BOOL,
    FLOAT,
    INDEX,
    INTEGER,
    REAL,
    SIGNED,
    WIDE_FLOAT,
    Array,
    kernel,
    require,
    require_normal,
    without_subnormals,
)

_PLAIN: list[tuple[str, Callable[..., Any], Collection[DType]]] = [
    ("AddV2", np.add, REAL),
    ("Add", np.add, SIGNED | FLOAT | {d.UINT8}),
    ("Sub", np.subtract, REAL),
    ("Mul", np.multiply, REAL),
    ("RealDiv", np.divide, FLOAT),
    ("Square", np.square, REAL),
    ("Neg", np.negative, SIGNED | FLOAT),
    ("Abs", np.abs, SIGNED | FLOAT),
    ("Sqrt", np.sqrt, FLOAT),
    ("Rsqrt", lambda x: 1 / np.sqrt(x), FLOAT),
    ("Reciprocal Inv", np.reciprocal, FLOAT),
    ("Exp", np.exp, FLOAT),
    ("Expm1", np.expm1, FLOAT),
    ("Log1p", np.log1p, FLOAT),
    ("Sin", np.sin, FLOAT),
    ("Cos", np.cos, FLOAT),
    ("Tanh", np.tanh, FLOAT),
    ("Sigmoid", lambda x: np.exp(-np.logaddexp(0, -x.astype(np.float64))), WIDE_FLOAT),
    ("Floor", np.floor, FLOAT),
    ("Ceil", np.ceil, FLOAT),
    ("Rint", np.rint, WIDE_FLOAT),
    ("Round", np.round, FLOAT | INDEX),
    ("IsNan", np.isnan, FLOAT),
    ("IsInf", np.isinf, FLOAT),
    ("IsFinite", np.isfinite, FLOAT),
    ("Less", np.less, REAL),
    ("LessEqual", np.less_equal, REAL),
    ("Greater", np.greater, REAL),
    ("GreaterEqual", np.greater_equal, REAL),
    ("Equal", np.equal, REAL | {d.BOOL, d.STRING}),
    ("NotEqual", np.not_equal, REAL | {d.BOOL, d.STRING}),
    ("LogicalAnd", np.logical_and, BOOL),
    ("LogicalOr", np.logical_or, BOOL),
    ("LogicalNot", np.logical_not, BOOL),
    ("BitwiseAnd", np.bitwise_and, INTEGER),
    ("BitwiseOr", np.bitwise_or, INTEGER),
    ("BitwiseXor", np.bitwise_xor, INTEGER),
    ("Invert", np.invert, INTEGER),
    ("Sign", np.sign, SIGNED | FLOAT),
    ("Maximum", np.maximum, REAL),
    ("Minimum", np.minimum, REAL),
    ("Relu", lambda x: np.maximum(x, 0), REAL),
    ("Relu6", lambda x: np.minimum(np.maximum(x, 0), 6), REAL),
    ("SquaredDifference", lambda x, y: np.square(x - y), WIDE_FLOAT | INDEX),
    ("MulNoNan", lambda x, y: np.where(y == 0, 0, x * y), FLOAT),
    ("DivNoNan", lambda x, y: np.where(y == 0, 0, x / y), FLOAT),
]
for _names, _function, _dtypes in _PLAIN:
    kernel(_names, "elementwise", _dtypes)(_function)


def _is_float(x: Array) -> bool:
    return x.dtype.kind == "f"


def _require_divisible(x: Array, y: Array) -> None:
    """Integer division fails on zero, and overflows on the least number over -1."""
    if not _is_float(x):
        require(y.all())
        require(x.dtype.kind == "u" or not ((x == np.iinfo(x.dtype).min) & (y == -1)).any())


@kernel("Div", "elementwise", REAL)
def divide(x: Array, y: Array) -> Any:
    return x / y if _is_float(x) else truncate_divide(x, y)


@kernel("TruncateDiv", "elementwise", INTEGER | WIDE_FLOAT)
def truncate_divide(x: Array, y: Array) -> Any:
    _require_divisible(x, y)
    return np.trunc(x / y) if _is_float(x) else (x - np.fmod(x, y)) // y


@kernel("FloorDiv", "elementwise", INTEGER | WIDE_FLOAT)
def floor_divide(x: Array, y: Array) -> Any:
    _require_divisible(x, y)
    # NumPy's 1 // 0.1 is 9, and TensorFlow's is 10.
    return np.floor(without_subnormals(np.asarray(x / y))) if _is_float(x) else x // y


@kernel("Mod TruncateMod", "elementwise", INDEX | WIDE_FLOAT)
def truncate_mod(x: Array, y: Array) -> Any:
    _require_divisible(x, y)
    return np.fmod(x, y)


@kernel("FloorMod", "elementwise", REAL)
def floor_mod(x: Array, y: Array) -> Any:
    rest = truncate_mod(x, y)
    return np.where((rest != 0) & ((y < 0) != (rest < 0)), rest + y, rest)


@kernel("Pow", "elementwise", SIGNED | FLOAT, sees_subnormals=True)
def power(x: Array, y: Array) -> Any:
    require_normal(x, y)
    # NumPy takes a lone exponent of 0.5 as a square root, which differs at -0.0 and -inf.
    x, y = np.broadcast_arrays(x, y)
    return np.power(x.flatten(), y.flatten()).reshape(x.shape)


@kernel("Log", "elementwise", FLOAT, sees_subnormals=True)
def log(x: Array) -> Any:
    require_normal(x)
    return np.log(x)


@kernel("Erf", "elementwise", FLOAT)
def erf(x: Array) -> Any:
    require(np.isfinite(x * x).all())  # Eigen's polynomial for doubles overflows to NaN.
    return np.vectorize(math.erf, otypes=[np.float64])(x)


def _shift_count(y: Array) -> Array:
    require(((y >= 0) & (y < 8 * y.itemsize)).all())
    return y


@kernel("LeftShift", "elementwise", INTEGER)
def left_shift(x: Array, y: Array) -> Any:
    return x << _shift_count(y)


@kernel("RightShift", "elementwise", INTEGER)
def right_shift(x: Array, y: Array) -> Any:
    return x >> _shift_count(y)


@kernel("AddN", "compute", INTEGER | WIDE_FLOAT)
def add_n(*terms: Array) -> Any:
    require(len({term.shape for term in terms}) == 1)
    return reduce(np.add, terms)


@kernel("BiasAdd", "compute", REAL)
def bias_add(value: Array, bias: Array, *, data_format: str) -> Any:
    axis = 1 if data_format == "NCHW" else value.ndim - 1
    require(2 <= value.ndim <= 5 and bias.shape == (value.shape[axis],))
    return value + bias.reshape(-1, *[1] * (value.ndim - 1 - axis))
