"""Quantization and audio features, which are decompositions."""

from itertools import product

import numpy as np
from op_oracle import call, cases, grid, named, sample

from tf_translate.dialect.ir.dtypes import FLOAT32

FLAGS = False, True
RANGES = (-6.0, 6.0), (0.3, 2.0), (-2.0, -0.1), (-0.5, 127.0), (0.0, 0.0), (-1.0, 1.0)
STEPS = {"either_zero": True}


def ramp():
    """It has exact halves of many steps."""
    return (np.arange(-900, 900, dtype=np.float32) / 128).reshape(2, -1, 3)


def _precisions():
    return grid(num_bits=[8, 3, 16], narrow_range=FLAGS)


@cases("FakeQuantWithMinMaxArgs", **STEPS)
def fake_quant_args(_):
    for (low, high), attrs in product(RANGES, _precisions()):
        yield call(ramp(), min=low, max=high, **attrs)
    yield call(ramp(), num_bits=1)


@cases("FakeQuantWithMinMaxVars", **STEPS)
def fake_quant_vars(_):
    for bounds, attrs in product(RANGES, _precisions()):
        yield call(ramp(), *bounds, **attrs)


@cases("FakeQuantWithMinMaxVarsPerChannel", **STEPS)
def fake_quant_per_channel(_):
    for ranges, attrs in product([RANGES[:3], RANGES[3:]], _precisions()):
        yield call(ramp(), *map(list, zip(*ranges, strict=True)), **attrs)


def _gradient_of(generate):
    def gradient(dtype):
        for inputs, attrs in list(generate(dtype))[::5]:
            yield call(sample(dtype, *ramp().shape, low=0), *inputs, **attrs)

    return gradient


cases("FakeQuantWithMinMaxArgsGradient", ulps=32)(_gradient_of(fake_quant_args))
cases("FakeQuantWithMinMaxVarsGradient", ulps=32)(_gradient_of(fake_quant_vars))
cases("FakeQuantWithMinMaxVarsPerChannelGradient", ulps=32)(_gradient_of(fake_quant_per_channel))


@cases("QuantizeAndDequantizeV2", dtypes=[FLOAT32], **STEPS)
def quantize_and_dequantize(dtype):
    modes = grid(signed_input=FLAGS, narrow_range=FLAGS, round_mode=["HALF_UP", "HALF_TO_EVEN"])
    for attrs in modes:
        for bounds in (-4.0, 1.0), (0.0, 0.0), (0.5, 3.0), (2.0, 1.0):
            yield call(ramp(), *bounds, range_given=True, **attrs)
        yield call(ramp(), 0.0, 0.0, num_bits=4, **attrs)


@cases("QuantizeAndDequantizeV2 QuantizeAndDequantizeV4", ulps=2, lenient=True)
def quantize_and_dequantize_by_axis(dtype):
    for given in FLAGS:
        x = sample(dtype, 4, 2, 3)
        yield call(x, [-1.0, -2.0], [1.5, 0.5], range_given=given, axis=1, num_bits=4)


@cases("QuantizeAndDequantizeV3", dtypes=named("float32 float64"), **STEPS)
def quantize_and_dequantize_v3(dtype):
    for bits, given in product([5, 0], FLAGS):
        yield call(sample(dtype, 20), -1.0, 1.5, bits, range_given=given)


QUANTIZED = {"dtypes": named("qint8 quint8 qint16 quint16"), "typed_by": "T"}
MODES = "MIN_COMBINED", "MIN_FIRST", "SCALED"


@cases("QuantizeV2", ulps=2, **QUANTIZED)
def quantize(dtype):
    for attrs in grid(mode=MODES, narrow_range=FLAGS):
        for bounds in (-4.0, 1.0), (0.0, 0.0), (0.5, 3.0), (2.0, 1.0):
            yield call(sample(FLOAT32, 30), *bounds, T=dtype, **attrs)
        yield call(sample(FLOAT32, 2, 9), [-1.0, 0.5], [1.5, 2.0], T=dtype, axis=0, **attrs)
    for mode in MODES if dtype.bits > 8 else ():  # With 8 bits, oneDNN rounds in its own way.
        yield call(ramp(), -2.0, 1.984375, T=dtype, mode=mode, round_mode="HALF_TO_EVEN")


@cases("Dequantize", ulps=4, scaled=True, **QUANTIZED)
def dequantize(dtype):
    levels = sample(*named(dtype.name.removeprefix("q")), 2, 9)
    # In a narrow range of quint8, oneDNN's scale is not that of TensorFlow's own kernel.
    for attrs in grid(mode=MODES, narrow_range=[False] if dtype.name == "quint8" else FLAGS):
        for bounds in (-4.0, 1.0), (1.0, 1.0), (0.5, 3.0):
            yield call(levels, *bounds, T=dtype, **attrs)
        yield call(levels, [-1.0, 0.5], [1.5, 2.0], T=dtype, axis=0, **attrs)


@cases("AudioSpectrogram", ulps=32, scaled=True)
def spectrogram(dtype):
    for attrs in grid(window_size=[2, 16, 21, 51, 200], stride=[3, 30], magnitude_squared=FLAGS):
        yield call(sample(dtype, 50, 2), **attrs)


@cases("Mfcc", ulps=64, scaled=True)
def mfcc(dtype):
    for bins, rate in (257, 16000), (33, 8000), (513, 44100):
        power = sample(dtype, 2, 3, bins, low=0)
        yield call(power, rate)
        yield call(power * 0, rate, filterbank_channel_count=10, dct_coefficient_count=10)
        yield call(power, rate, lower_frequency_limit=300.0, upper_frequency_limit=3000.0)
