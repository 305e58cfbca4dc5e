"""Spectrograms and mel-frequency cepstral coefficients."""

import math

from tf_translate.dialect import ops
from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.shaping import along, pad, transpose
from tf_translate.dialect.decompositions.sizes import Size, iota, scalar, size_of
from tf_translate.dialect.decompositions.values import Value, cast, check, is_between
from tf_translate.dialect.decompositions.windows import Window, frames
from tf_translate.dialect.ir.dtypes import FLOAT32, FLOAT64
from tf_translate.dialect.shapes.algebra import require

_LEAST_ENERGY = 1e-12
"""Keeps the logarithm finite."""


@decomposition("AudioSpectrogram")
def spectrogram(audio: Value, *, window_size: int, stride: int, magnitude_squared: bool) -> Value:
    require(window_size >= 2, "the window must have at least 2 samples")
    angles = ops.mul(iota(window_size, FLOAT64), 2 * math.pi / window_size)
    hann = cast(ops.sub(0.5, ops.mul(ops.cos(angles), 0.5)), FLOAT32)
    windowed = ops.mul(frames(transpose(audio, [1, 0]), 1, Window(window_size, stride)), hann)
    length = 1 << (window_size - 1).bit_length()
    spectrum = ops.rfft(pad(windowed, {2: (0, length - window_size)}), [length])
    magnitude = ops.complex_abs(spectrum)
    return ops.mul(magnitude, magnitude) if magnitude_squared else magnitude


def _mel(hertz: Value) -> Value:
    return ops.mul(ops.log(ops.add_v2(ops.real_div(hertz, 700), 1)), 1127)


def _mel_filters(bins: Size, sample_rate: Value, low: float, high: float, count: int) -> Value:
    """A column for each channel: a triangle that reaches to the centres of its neighbours."""
    bin_width = ops.real_div(cast(sample_rate, FLOAT64), scalar(2 * (bins - 1), FLOAT64))
    first = ops.floor(ops.add_v2(ops.real_div(low, bin_width), 1.5))
    last = ops.floor(ops.real_div(high, bin_width))
    check(is_between(last, 0, scalar(bins - 1, FLOAT64)), "the upper limit is above the spectrum")
    lowest, highest = (_mel(ops.const(limit, FLOAT64)) for limit in (low, high))
    spacing = ops.real_div(ops.sub(highest, lowest), count + 1)
    indices = along(iota(bins, FLOAT64), 0, 2)
    places = ops.real_div(ops.sub(_mel(ops.mul(indices, bin_width)), lowest), spacing)
    distances = ops.abs_(ops.sub(places, list(range(1, count + 1))))
    weights = ops.maximum(ops.sub(1, distances), 0)
    return cast(ops.select_v2(is_between(indices, first, last), weights, 0), FLOAT32)


def _cosines(channels: int, count: int) -> Value:
    """The matrix of a type II discrete cosine transform."""
    phases = ops.mul(ops.add_v2(iota(channels, FLOAT64), 0.5), math.pi / channels)
    cosines = ops.cos(ops.mul(along(phases, 0, 2), iota(count, FLOAT64)))
    return cast(ops.mul(cosines, math.sqrt(2 / channels)), FLOAT32)


@decomposition("Mfcc")
def mfcc(
    power: Value,
    sample_rate: Value,
    *,
    upper_frequency_limit: float,
    lower_frequency_limit: float,
    filterbank_channel_count: int,
    dct_coefficient_count: int,
) -> Value:
    low, high, channels = lower_frequency_limit, upper_frequency_limit, filterbank_channel_count
    require(0 <= low < high, "the frequency limits must rise from 0 up")
    require(0 < dct_coefficient_count <= channels, "there must be a channel for each coefficient")
    filters = _mel_filters(size_of(power, 2), sample_rate, low, high, channels)
    energies = ops.maximum(ops.batch_mat_mul_v2(ops.sqrt(power), filters), _LEAST_ENERGY)
    return ops.batch_mat_mul_v2(ops.log(energies), _cosines(channels, dct_coefficient_count))
