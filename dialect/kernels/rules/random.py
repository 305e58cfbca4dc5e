"""Random ops. Each distribution is written once, for every way of saying where its bits come from.

A distribution takes a `Source`, and then those operands of its op that are not part of the source.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.kernels.arrays import (
    Array,
    float_info,
    require,
    require_rank,
    scalar,
    vector,
)
from tf_translate.dialect.kernels.philox import BLOCKS_PER_SAMPLE, Philox, joined
from tf_translate.dialect.kernels.registry import kernel
from tf_translate.dialect.kernels.resources import Resources
from tf_translate.dialect.kernels.rules.variables import assign, read
from tf_translate.dialect.kernels.special_functions import normal_quantile

_PHILOX, _AUTO_SELECT = 1, 3
_UNSEEDED_KEY = 0x5EED


@dataclass(frozen=True)
class Source:
    reserve: Callable[[int], Philox]
    """Gives a generator for so many blocks."""
    dtype: DType
    """That of the result."""
    is_comparable: bool
    """The samples must not depend on which float the dtype is."""

    def generator(self, shape: list[int]) -> Philox:
        require(min(shape, default=0) >= 0, f"{shape} is not a shape")
        return self.reserve(math.prod(shape) * BLOCKS_PER_SAMPLE)

    def floats(self, method: Callable[[Philox, int, DType], Array], shape: Array) -> Array:
        sizes, dtype = vector(shape, "shape"), dtypes.FLOAT32 if self.is_comparable else self.dtype
        return method(self.generator(sizes), math.prod(sizes), dtype).reshape(sizes)


def _require_philox(algorithm: Array) -> None:
    is_philox = scalar(algorithm, "the algorithm") in (_PHILOX, _AUTO_SELECT)
    require(is_philox, f"only Philox runs on a CPU, not algorithm {algorithm}")


def _from_seed(seed: Array) -> Philox:
    require(seed.shape == (2,), f"the seed must have shape [2], but has {list(seed.shape)}")
    return Philox.from_stateless_seed(*seed.tolist())


def _from_key(key: Array, counter: Array) -> Philox:
    require(key.shape == (1,) and counter.size >= 2, "it needs one key and two counters")
    return Philox(key.item(), joined(*vector(counter, "counter")[:2]))


def _from_variable(resource: Array, block_count: int) -> Philox:
    state = vector(read(resource), "the state")
    require(len(state) >= 3, "the state must hold two counters and a key")
    generator = Philox(joined(state[2]), joined(*state[:2]))
    start, moved = generator.reserve(block_count), read(resource).copy()
    moved.view(np.uint64)[:2] = generator.counter_halves()
    assign(resource, moved)
    return start


def _from_attributes(op: TFOp, resources: Resources) -> Philox:
    seed, seed2 = op.attr("seed"), op.attr("seed2")
    start = Philox(joined(seed) if seed or seed2 else _UNSEEDED_KEY, joined(0, seed2))
    if resources.restarts_random_ops:
        return start
    # The ops without a seed take turns at one generator, so no two of them draw the same.
    return resources.get((Philox, op if seed or seed2 else None), lambda: start)


def _draw(
    distribution: Callable[..., Any],
    *operands: Array,
    resources: Resources,
    op: TFOp,
    result_specs: tuple[TensorSpec, ...],
) -> Any:
    named = {arg.name: x for arg, x in zip(op.schema.inputs, operands, strict=True)}
    for name in named.keys() & {"alg", "algorithm"}:
        _require_philox(named.pop(name))
    reserve: Callable[[int], Philox]
    if "resource" in named:
        reserve = partial(_from_variable, named.pop("resource"))
    elif "key" in named:
        reserve = _from_key(named.pop("key"), named.pop("counter")).reserve
    elif "seed" in named:
        reserve = _from_seed(named.pop("seed")).reserve
    else:
        reserve = _from_attributes(op, resources).reserve
    source = Source(reserve, result_specs[0].dtype, resources.restarts_random_ops)
    return distribution(source, *named.values())


def distribution(op_names: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    def register(function: Callable[..., Any]) -> Callable[..., Any]:
        kernel(*op_names.split())(partial(_draw, function))
        return function

    return register


@distribution("RandomUniform StatefulUniform StatelessRandomUniform StatelessRandomUniformV2")
def uniform(source: Source, shape: Array) -> Array:
    below_one = 1 - float(float_info(source.dtype.numpy).epsneg)  # Rounding must not give 1.
    return np.minimum(source.floats(Philox.uniform, shape), below_one)


@distribution("RandomStandardNormal StatefulStandardNormal StatefulStandardNormalV2")
@distribution("StatelessRandomNormal StatelessRandomNormalV2")
def normal(source: Source, shape: Array) -> Array:
    return source.floats(Philox.normal, shape)


@distribution("TruncatedNormal StatefulTruncatedNormal")
@distribution("StatelessTruncatedNormal StatelessTruncatedNormalV2")
def truncated_normal(source: Source, shape: Array) -> Array:
    return source.floats(Philox.truncated_normal, shape)


@distribution(
    "StatefulUniformFullInt StatelessRandomUniformFullInt StatelessRandomUniformFullIntV2"
)
def random_bits(source: Source, shape: Array) -> Array:
    sizes = vector(shape, "shape")
    return source.generator(sizes).integers(math.prod(sizes), source.dtype.bits).reshape(sizes)


@distribution("RandomUniformInt StatefulUniformInt")
@distribution("StatelessRandomUniformInt StatelessRandomUniformIntV2")
def uniform_integers(source: Source, shape: Array, minval: Array, maxval: Array) -> Array:
    span, bits = scalar(maxval, "maxval") - scalar(minval, "minval"), random_bits(source, shape)
    require(span > 0 or not bits.size, f"minval {minval} must be less than maxval {maxval}")
    return np.asarray((bits % bits.dtype.type(max(span, 1))).astype(minval.dtype) + minval)


@distribution("RandomShuffle StatelessShuffle")
def shuffle(source: Source, x: Array) -> Array:
    if x.size <= 1 or len(x) <= 1:
        return x
    order, count = list(range(len(x))), len(x) - 1
    for here, word in enumerate(source.reserve(math.ceil(count / 4)).integers(count, 32).tolist()):
        there = here + word % (len(x) - here)
        order[here], order[there] = order[there], order[here]
    return x[order]


@distribution("Multinomial StatelessMultinomial")
def multinomial(source: Source, logits: Array, num_samples: Array) -> Array:
    """A class whose logit is not finite is never drawn."""
    require_rank(2, logits=logits)
    require(logits.shape[1], "there must be at least one class")
    shape, wide = [len(logits), scalar(num_samples, "num_samples")], logits.astype(np.float64)
    draws = source.generator(shape).uniform(math.prod(shape), dtypes.FLOAT64).reshape(shape)
    is_finite = np.isfinite(wide)
    top = wide.max(axis=1, keepdims=True, where=is_finite, initial=-np.inf)
    totals = np.where(is_finite, np.exp(wide - top), 0).cumsum(axis=1)
    rows = zip(totals, draws, strict=True)
    return np.reshape([np.searchsorted(t, draw * t[-1], "right") for t, draw in rows], shape)


def _spread(source: Source, shape: Array, *parameters: Array) -> tuple[Any, ...]:
    """NumPy's generator, and each parameter for each sample."""
    sizes = vector(shape, "shape")
    generator = source.generator(sizes).for_numpy()
    return generator, *(np.broadcast_to(each.astype(np.float64), sizes) for each in parameters)


@distribution("StatelessRandomGammaV2 StatelessRandomGammaV3")
def gamma(source: Source, shape: Array, alpha: Array) -> Any:
    generator, alphas = _spread(source, shape, alpha)
    return generator.standard_gamma(np.where(alphas >= 0, alphas, np.nan))


@distribution("StatelessRandomPoisson")
def poisson(source: Source, shape: Array, rate: Array) -> Any:
    generator, rates = _spread(source, shape, rate)
    return generator.poisson(np.fmax(rates, 0))


def _for_each_parameter(draw: Callable[..., Any], source: Source, shape: Array, x: Array) -> Any:
    return draw(source, np.array([*vector(shape, "shape"), *x.shape], np.int64), x)


distribution("RandomGamma")(partial(_for_each_parameter, gamma))
distribution("RandomPoisson RandomPoissonV2")(partial(_for_each_parameter, poisson))


@distribution("StatefulRandomBinomial StatelessRandomBinomial")
def binomial(source: Source, shape: Array, counts: Array, probs: Array) -> Any:
    generator, trials, chances = _spread(source, shape, counts, probs)
    drawn = generator.binomial(np.fmax(trials, 0).astype(np.int64), np.fmax(chances, 0).clip(0, 1))
    return np.where(np.isnan(chances) & (trials > 0), np.nan, drawn)


def _normal_quantile_between(low: float, high: float, fraction: float) -> float:
    if low + high > 0:  # Probabilities are precise in the lower tail.
        return -_normal_quantile_between(-high, -low, fraction)
    start, stop = (math.erfc(-bound / math.sqrt(2)) / 2 for bound in (low, high))
    if stop < 1e-280:  # So far out, the density falls off exponentially.
        return high - math.log1p(fraction * math.expm1((high - low) * high)) / high
    return normal_quantile(min(stop - fraction * (stop - start), 1 - 2**-53))


@distribution("StatelessParameterizedTruncatedNormal")
def bounded_normal(source: Source, shape: Array, *parameters: Array) -> Any:
    generator, means, deviations, lows, highs = _spread(source, shape, *parameters)
    require((deviations > 0).all() and (lows < highs).all(), "no sample fits the parameters")
    bounds = (lows - means) / deviations, (highs - means) / deviations
    quantiles = np.vectorize(_normal_quantile_between, [float])
    return np.clip(
        means + deviations * quantiles(*bounds, generator.random(means.shape)), lows, highs
    )


@distribution("ParameterizedTruncatedNormal")
def bounded_normal_by_row(source: Source, shape: Array, *parameters: Array) -> Any:
    columns = (each.reshape(-1, *[1] * (shape.size - 1)) for each in parameters)
    return bounded_normal(source, shape, *columns)


@kernel("StatelessRandomGetAlg")
def algorithm_of_device() -> int:
    return _PHILOX


@kernel("StatelessRandomGetKeyCounter", "StatelessRandomGetKeyCounterAlg")
def key_and_counter(seed: Array, *, result_count: int) -> list[Any]:
    generator = _from_seed(seed)
    return [[generator.key], generator.counter_halves(), _PHILOX][:result_count]


@kernel("RngReadAndSkip", "RngSkip")
def read_and_skip(resource: Array, algorithm: Array, delta: Array) -> Array:
    _require_philox(algorithm)
    state = read(resource)
    _from_variable(resource, scalar(delta, "delta") * BLOCKS_PER_SAMPLE % 2**64)
    return state[:3]
