"""Ops that work on each element alone."""

from functools import partial

from tf_translate.dialect.ir.dtypes import BOOL, COMPLEX64, COMPLEX128
from tf_translate.dialect.stablehlo.attributes import COMPARISON, DIRECTION
from tf_translate.dialect.stablehlo.op_table import Type, define, one_dtype, one_shape, require

_ANY = "bool int uint float complex"
_UNARY = {
    "int uint float complex": "negate",
    "int float complex": "sign",
    "bool int uint": "not",
    "int uint": "popcnt count_leading_zeros",
    "float": """
        floor ceil round_nearest_even round_nearest_afz
        chlo.erf chlo.erfc chlo.erf_inv chlo.lgamma chlo.digamma chlo.bessel_i1e""",
    "float complex": """
        sqrt rsqrt cbrt exponential exponential_minus_one log log_plus_one logistic
        sine cosine tan tanh
        chlo.asin chlo.acos chlo.atan chlo.sinh chlo.cosh chlo.asinh chlo.acosh chlo.atanh""",
}
_BINARY = {
    _ANY: "add multiply maximum minimum",
    "int uint float complex": "subtract divide remainder power",
    "bool int uint": "and or xor",
    "int uint": "shift_left shift_right_arithmetic shift_right_logical",
    "float complex": "atan2",
    "float": "chlo.next_after chlo.polygamma chlo.zeta",
}
"""Both tables are by the kinds of element that the ops take."""


def of_kind(kinds: str, x: Type) -> Type:
    require(x.dtype.kind in kinds.split(), f"takes no elements of {x.dtype}")
    return x


def _binary(kinds: str, lhs: Type, rhs: Type) -> Type:
    return of_kind(kinds, Type(one_dtype(lhs, rhs), one_shape(lhs, rhs)))


for _kinds, _names in _UNARY.items():
    define(_names, elementwise=True)(partial(of_kind, _kinds))
for _kinds, _names in _BINARY.items():
    define(_names, elementwise=True)(partial(_binary, _kinds))


@define("abs", elementwise=True)
def magnitude(x: Type) -> Type:
    return Type(of_kind("int float complex", x).dtype.part, x.shape)


@define("real imag", elementwise=True)
def part(x: Type) -> Type:
    return Type(of_kind("float complex", x).dtype.part, x.shape)


@define("complex", elementwise=True)
def complex_(real: Type, imag: Type) -> Type:
    whole = {each.part: each for each in (COMPLEX64, COMPLEX128)}
    require(one_dtype(real, imag) in whole, "the parts must be float32 or float64")
    return Type(whole[real.dtype], one_shape(real, imag))


@define("is_finite", elementwise=True)
def is_finite(x: Type) -> Type:
    return Type(BOOL, of_kind("float", x).shape)


_COMPARISONS = {
    "SIGNED": "int",
    "UNSIGNED": "uint bool",
    "FLOAT": "float complex",
    "TOTALORDER": "float",
}


@define("compare", elementwise=True, comparison_direction=DIRECTION, compare_type=COMPARISON)
def compare(lhs: Type, rhs: Type, *, comparison_direction: str, compare_type: str = "") -> Type:
    return Type(BOOL, _binary(_COMPARISONS.get(compare_type, _ANY), lhs, rhs).shape)


@define("select", elementwise=True)
def select(pred: Type, on_true: Type, on_false: Type) -> Type:
    result = _binary(_ANY, on_true, on_false)
    fits = pred.dtype is BOOL and pred.shape in ((), result.shape)
    require(fits, "the predicate must be of bool, and a scalar or shaped as the options")
    return result


@define("clamp", elementwise=True)
def clamp(low: Type, x: Type, high: Type) -> Type:
    require({low.shape, high.shape} <= {(), x.shape}, "a bound must be a scalar or shaped as x")
    return Type(one_dtype(low, x, high), x.shape)


@define("convert")
def convert(x: Type, *, result: Type) -> Type:
    return of_kind(_ANY, result).shaped(of_kind(_ANY, x).shape)


@define("bitcast_convert")
def bitcast_convert(x: Type, *, result: Type) -> Type:
    old, new = of_kind(_ANY, x).dtype, of_kind(_ANY, result).dtype
    require((old.kind == "complex") == (new.kind == "complex"), "cannot mix complex and real")
    if old.bits > new.bits:
        return result.shaped((*x.shape, old.bits // new.bits))
    if old.bits < new.bits:
        count = new.bits // old.bits
        require(x.shape[-1:] == (count,), f"the last axis must have size {count}")
        return result.shaped(x.shape[:-1])
    return result.shaped(x.shape)
