"""Special functions of Python floats, with Eigen's answers at poles and outside their domains.

Each is a textbook series, continued fraction or integral, as in NIST's Digital Library of
Mathematical Functions. They are rare in models, so they are written to be read, not to be fast.
"""

import cmath
import math
from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice
from math import exp, inf, lgamma, log, nan, pi, sqrt
from statistics import NormalDist
from typing import Any

from tf_translate.dialect.ir.rules import Declined

_PRECISION = 2.0**-54
_MAX_TERMS = 20_000
_BERNOULLI = 1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730, 7 / 6
"""B(2), B(4) and so on."""


def _terms(ratio: Callable[[int], Any]) -> Iterator[Any]:
    """1, and then each term as the one before it times `ratio(k)`."""
    term = 1.0
    for k in count(1):
        yield term
        term *= ratio(k)


def _series(terms: Iterable[Any]) -> Any:
    total = 0.0
    for term in islice(terms, _MAX_TERMS):
        total += term
        if abs(term) <= _PRECISION * abs(total):
            return total
    raise Declined("its series converges too slowly for these values")


def _continued_fraction(first: Any, part: Callable[[int], tuple[Any, Any]]) -> Any:
    """`first + a1 / (b1 + a2 / (b2 + ...))`, where `part(k)` is `ak, bk`. Lentz's method."""
    tiny = 1e-300
    value = numerator = first or tiny
    denominator = 0.0
    for a, b in map(part, range(1, _MAX_TERMS)):
        numerator = b + a / numerator or tiny
        denominator = 1 / (b + a * denominator or tiny)
        value *= numerator * denominator
        if abs(numerator * denominator - 1) <= 8 * _PRECISION:
            return value
    raise Declined("its continued fraction converges too slowly for these values")


def _is_pole(x: float) -> bool:
    return x <= 0 and (x == -inf or x.is_integer())


def log_gamma(x: float) -> float:
    return inf if _is_pole(x) else lgamma(x)


def digamma(x: float) -> float:
    if _is_pole(x):
        return -inf if x == 0 else nan
    if x < 0:
        return digamma(1 - x) - pi / math.tan(pi * (x - round(x)))
    far = x + 12
    tail = sum(b / (2 * k) * far ** (-2 * k) for k, b in enumerate(_BERNOULLI, start=1))
    return log(far) - 0.5 / far - tail - sum(1 / (x + k) for k in range(12))


def zeta(x: float, q: float) -> float:
    """Hurwitz's, by the Euler-Maclaurin formula."""
    if x <= 1:
        return inf if x == 1 else nan
    if _is_pole(q):
        return inf if x % 2 == 0 else nan
    if q < 0:
        if not x.is_integer():
            return nan
        negative_terms = zeta(x, 1 - q % 1) - zeta(x, 1 - q)
        return zeta(x, q % 1) + (-negative_terms if x % 2 else negative_terms)
    far = q + 16
    total = sum(math.pow(q + k, -x) for k in range(16))
    total += math.pow(far, 1 - x) / (x - 1) + math.pow(far, -x) / 2
    term = x * math.pow(far, -x - 1) / 2
    for k, bernoulli in enumerate(_BERNOULLI, start=1):
        total += bernoulli * term
        term *= (x + 2 * k - 1) / far * (x + 2 * k) / far / ((2 * k + 1) * (2 * k + 2))
    return total


def polygamma(n: float, x: float) -> float:
    if n < 0 or not n.is_integer():
        return nan
    if n == 0:
        return nan if _is_pole(x) else digamma(x)
    return (1 if n % 2 else -1) * math.gamma(n + 1) * zeta(n + 1, x)


def incomplete_gammas(a: float, x: float) -> tuple[float, float]:
    """The regularized lower and upper ones."""
    if a <= 0 or x < 0:
        return (0.0 if x == 0 else nan), nan
    if x == 0 or a == inf:
        return 0.0, 1.0
    if x == inf:
        return 1.0, 0.0
    scale = exp(a * log(x) - x - lgamma(a))
    if x < a + 1:
        lower = scale / a * _series(_terms(lambda k: x / (a + k)))
        return lower, 1 - lower
    upper = scale / _continued_fraction(x + 1 - a, lambda k: (k * (a - k), x + 2 * k + 1 - a))
    return 1 - upper, upper


def incomplete_beta(a: float, b: float, x: float) -> float:
    if not (0 < a < inf and 0 < b < inf and 0 <= x <= 1):
        return nan
    if x in (0, 1):
        return x
    is_mirrored = x > (a + 1) / (a + b + 2)  # The fraction converges fast only below that.
    if is_mirrored:
        a, b, x = b, a, 1 - x

    def part(k: int) -> tuple[float, float]:
        m = k // 2
        factor = -(a + m) * (a + b + m) if k % 2 else m * (b - m)
        return factor * x / ((a + k - 1) * (a + k)), 1

    scale = exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * math.log1p(-x))
    value: float = scale / a / _continued_fraction(1, part)
    return 1 - value if is_mirrored else value


def normal_quantile(p: float) -> float:
    return NormalDist().inv_cdf(p) if 0 < p < 1 else {0.0: -inf, 1.0: inf}.get(p, nan)


def inverse_erf(y: float) -> float:
    x = math.copysign(normal_quantile((1 - abs(y)) / 2) / sqrt(2), y)
    if abs(y) < 0.5:  # The subtraction lost digits, which a step of Newton's method restores.
        x -= (math.erf(x) - y) * sqrt(pi) / 2 * exp(x * x)
    return x


def dawson(x: float) -> Any:
    if abs(x) > 6.5:
        return _series(_terms(lambda k: (k - 0.5) / (x * x))) / (2 * x)
    powers = enumerate(_terms(lambda k: x * x / k))
    return x * exp(-x * x) * _series(term / (2 * k + 1) for k, term in powers)


def exponential_integral(x: float) -> Any:
    if x <= 0:
        return -inf if x == 0 else nan
    if x > 45:
        return exp(x - log(x)) * _series(_terms(lambda k: k / x))
    return log(x) - digamma(1.0) + x * _series(_terms(lambda k: x * k / (k + 1) ** 2))


def fresnel(x: float) -> Any:
    """The cosine integral as the real part, and the sine integral as the imaginary part."""
    if abs(x) < 1.5:
        powers = enumerate(_terms(lambda k: 0.5j * pi * x * x / k))
        return x * complex(_series(term / (2 * k + 1) for k, term in powers))
    limit = math.copysign(0.5, x) * (1 + 1j)
    if abs(x) > 1 / _PRECISION:
        return limit
    z = sqrt(pi) / 2 * (1 - 1j) * abs(x)
    erfc = cmath.exp(0.5j * pi * x * x) / sqrt(pi) / _continued_fraction(z, lambda k: (k / 2, z))
    return limit * (1 - erfc)


def spence(x: float) -> Any:
    if x <= 0:
        return pi**2 / 6 if x == 0 else nan
    if x > 1:
        return -spence(1 / x) - log(x) ** 2 / 2
    if x < 0.5:
        return pi**2 / 6 - log(x) * math.log1p(-x) - spence(1 - x)
    return _series((1 - x) ** k / k**2 for k in count(1))


# Bessel functions of order 0 or 1: power series near zero, and Hankel's integral further out.


def _power_series(order: int, x: float, sign: int) -> tuple[float, float]:
    """I (for `sign` 1) or J (for -1), and the same sum with the weights that K and Y need."""
    terms = list(islice(_terms(lambda k: sign * x * x / (4 * k * (k + order))), 14))
    weighted = sum(t * (digamma(k + 1.0) + digamma(k + 1.0 + order)) for k, t in enumerate(terms))
    return (x / 2) ** order * sum(terms), (x / 2) ** order * weighted


def _hankel_integral(order: int, z: complex) -> complex:
    """What K, J and Y have besides their leading factor. The trapezoid rule is exact enough."""
    step = 0.2
    squares = ((k * step) ** 2 for k in range(-33, 34))
    total = sum(exp(-u) * u**order * (1 + u / (2 * z)) ** (order - 0.5) for u in squares)
    return complex(step * total / math.gamma(order + 0.5))


def _hankel(order: int, x: float) -> complex:
    """J + iY."""
    if x == inf:
        return complex(nan, nan)
    if x < 2:
        j, weighted = _power_series(order, x, -1)
        return complex(j, (2 * log(x / 2) * j - weighted - 2 * order / x) / pi if x else -inf)
    wave = cmath.exp(1j * x) * cmath.exp(-0.5j * pi * (order + 0.5))
    return sqrt(2 / pi / x) * wave * _hankel_integral(order, -1j * x)


def bessel_j(order: int, x: float) -> float:
    return math.copysign(1, x) ** order * _hankel(order, abs(x)).real


def bessel_y(order: int, x: float) -> float:
    return -inf if x < 0 else _hankel(order, x).imag


def scaled_bessel_i(order: int, x: float) -> Any:
    """I(x) / exp(|x|)"""
    size = abs(x)
    if size <= 25:
        terms = _terms(lambda k: x * x / (4 * k * (k + order)))
        return (x / 2) ** order * _series(terms) * exp(-size)
    terms = _terms(lambda k: ((2 * k - 1) ** 2 - 4 * order) / (8 * k * size))
    return math.copysign(1, x) ** order * _series(terms) / sqrt(2 * pi) / sqrt(size)


def scaled_bessel_k(order: int, x: float) -> float:
    """K(x) * exp(x)"""
    if x <= 0:
        return inf
    if x >= 2:
        return sqrt(pi / 2 / x) * _hankel_integral(order, x).real
    i, weighted = _power_series(order, x, 1)
    k = weighted / 2 - log(x / 2) * i
    return (1 / x - k if order else k) * exp(x)
