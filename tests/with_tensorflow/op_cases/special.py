"""Special functions, over their domains and at their poles."""

import numpy as np
from op_oracle import call, cases, sample


def _spread(dtype, most):
    sizes = np.concatenate([np.geomspace(1e-3, most, 40), [0, 0.5, 1, 2, 3]])
    return np.concatenate([sizes, -sizes, [np.nan]]).astype(dtype.numpy)


@cases("Erf", ulps=4)
@cases("Erfc", ulps=64)
def error_function(dtype):
    yield call(_spread(dtype, 30))
    yield from (call(sample(dtype, *shape, low=-6, high=6)) for shape in [(2000,), (), (0, 2)])


@cases("BesselI0 BesselI0e BesselI1 BesselI1e BesselK0 BesselK0e BesselK1 BesselK1e", ulps=64)
@cases("Dawsn Spence Expint FresnelCos FresnelSin Lgamma", ulps=256)
def smooth(dtype):
    yield from (call(x) for x in (_spread(dtype, 60), sample(dtype), sample(dtype, 0)))


@cases("BesselJ0 BesselJ1 BesselY0 BesselY1 Digamma", ulps=64, scaled=True)
def with_zeros(dtype):
    spread = _spread(dtype, 60)
    yield from (call(x) for x in (spread[spread != 0], sample(dtype, 99, low=0.5, high=40)))


@cases("BesselJ0 BesselJ1 BesselY0 Digamma", ulps=4)
def at_zero(dtype):
    yield call(np.zeros(1, dtype.numpy))


@cases("Erfinv Ndtri", ulps=64)
def quantile(dtype):
    yield call(np.linspace(-1, 1, 41).astype(dtype.numpy))
    yield call(np.array([0.01, 0.999, np.nan], dtype.numpy))


@cases("Igamma Igammac", ulps=1024)
def incomplete_gamma(dtype):
    values = np.array([-1, 0, 0.01, 0.5, 1, 2.5, 7, 30, np.nan]).astype(dtype.numpy)
    yield call(values[:-1, None], values)


@cases("Zeta Polygamma", ulps=256)
def zeta(dtype):
    orders = np.array([-1, 0, 0.5, 1, 2, 2.5, 3, 6], dtype.numpy)
    yield call(orders[:, None], np.array([-3.25, -2, 0, 0.1, 1, 4.5, 100], dtype.numpy))


@cases("Betainc", ulps=512)
def incomplete_beta(dtype):
    shapes = [-1, 0.1, 1, 2.5, 20]
    a, b, x = np.array(np.meshgrid(shapes, shapes, [-0.5, 0, 0.05, 0.5, 0.9, 1]), dtype.numpy)
    yield call(a, b, x)
    yield call(a, 2, 0.25)
