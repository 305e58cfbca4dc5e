"""The error function, gamma functions, Bessel functions and their like."""

import math
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from tf_translate.dialect.kernels import special_functions as special
from tf_translate.dialect.kernels.arrays import Array, widened
from tf_translate.dialect.kernels.registry import elementwise


def _each(function: Callable[..., float], *operands: Array) -> Any:
    def total(*numbers: float) -> float:
        try:
            return math.nan if any(map(math.isnan, numbers)) else function(*numbers)
        except OverflowError:
            return math.inf

    return np.vectorize(total, otypes=[np.float64])(*(x.astype(np.float64) for x in operands))


_OF_FLOATS: dict[str, Callable[..., float]] = {
    "Lgamma": special.log_gamma,
    "Digamma": special.digamma,
    "Polygamma": special.polygamma,
    "Zeta": special.zeta,
    "Igamma": lambda a, x: special.incomplete_gammas(a, x)[0],
    "Igammac": lambda a, x: special.incomplete_gammas(a, x)[1],
    "Betainc": special.incomplete_beta,
    "Erfinv": special.inverse_erf,
    "Ndtri": special.normal_quantile,
    "Dawsn": special.dawson,
    "Expint": special.exponential_integral,
    "FresnelCos": lambda x: special.fresnel(x).real,
    "FresnelSin": lambda x: special.fresnel(x).imag,
    "Spence": special.spence,
}
for _name, _function in _OF_FLOATS.items():
    elementwise(_name)(partial(_each, _function))


def _bessel_i(order: int, x: float) -> float:
    return float(special.scaled_bessel_i(order, x) * np.exp(abs(x)))


def _bessel_k(order: int, x: float) -> float:
    return float(special.scaled_bessel_k(order, x) * np.exp(-x))


_BESSELS: dict[str, Callable[[int, float], float]] = {
    "BesselI{}": _bessel_i,
    "BesselI{}e": special.scaled_bessel_i,
    "BesselJ{}": special.bessel_j,
    "BesselK{}": _bessel_k,
    "BesselK{}e": special.scaled_bessel_k,
    "BesselY{}": special.bessel_y,
}
for _name, _function in _BESSELS.items():
    for _order in 0, 1:
        elementwise(_name.format(_order))(partial(_each, partial(_function, _order)))


# Each GELU of a transformer takes Erf or Erfc of millions of floats, which is too many for Python.
_ERF_IS_ONE = 4.0
_ERFC_IS_ZERO = 10.5


@cache
def _erf_coefficients() -> list[float]:
    """Of the polynomial P in `erf(x) = tanh(x * P(x * x))`."""
    x = np.linspace(0.01, _ERF_IS_ONE, 400)
    y = _each(math.erf, x)
    relative_effect = x * (1 - y * y) / y
    return list(np.polyfit(x * x, np.arctanh(y) / x, 6, w=relative_effect).tolist())


@cache
def _erfc_coefficients() -> list[float]:
    """Of the polynomial P in `erfc(x) = exp(-x * x) * P(1 / (x + 2))`."""
    x = 1 / np.linspace(1 / (_ERFC_IS_ZERO + 2), 1 / 2, 400) - 2
    y = _each(math.erfc, x) * np.exp(x * x)
    return list(np.polyfit(1 / (x + 2), y, 9, w=1 / y).tolist())


def _polynomial(coefficients: list[float], x: Array) -> Array:
    """As `np.polyval`, but in the dtype of x, and without an array for each term."""
    value = np.full_like(x, coefficients[0])
    for coefficient in coefficients[1:]:
        value *= x
        value += coefficient
    return value


@elementwise("Erf")
def erf(x: Array) -> Any:
    if x.dtype == np.float64:
        return _each(math.erf, x)
    x = np.clip(widened(x), -_ERF_IS_ONE, _ERF_IS_ONE)
    return np.tanh(x * _polynomial(_erf_coefficients(), x * x))


@elementwise("Erfc")
def erfc(x: Array) -> Any:
    if x.dtype == np.float64:
        return _each(math.erfc, x)
    x = widened(x)
    tail = np.exp(-x * x) * _polynomial(_erfc_coefficients(), 1 / (np.abs(x) + 2))
    return np.where(x < 0, 2 - tail, tail)
