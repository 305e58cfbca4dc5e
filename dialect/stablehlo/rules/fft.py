"""Fourier transforms over the last one, two or three axes."""

from functools import partial

from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.stablehlo.arrays import window
from tf_translate.dialect.stablehlo.builder import Value, constant, stablehlo_op
from tf_translate.dialect.stablehlo.op_table import Sizes
from tf_translate.dialect.stablehlo.registry import stablehlo_rule


def _complex(kind: str, count: int, x: Value) -> Value:
    return stablehlo_op("fft", x, fft_type=kind, fft_length=x.shape[-count:])


def _real(
    kind: str,
    x: Value,
    fft_length: Value,
    *,
    result_shape: Sizes,
    result_specs: tuple[TensorSpec],
) -> Value:
    """TensorFlow ignores the elements past those that the lengths need."""
    lengths = fft_length.integers("fft_length")
    if not x.size or 0 in lengths:
        return constant(0, result_specs[0].dtype, result_shape)
    needed = [*lengths[:-1], lengths[-1] // 2 + 1] if kind == "IRFFT" else lengths
    cut = window(x, [0] * x.rank, [*x.shape[: -len(lengths)], *needed])
    return stablehlo_op("fft", cut, fft_type=kind, fft_length=lengths)


for _count, _suffix in enumerate(("", "2D", "3D"), start=1):
    for _kind in "FFT", "IFFT":
        stablehlo_rule(_kind + _suffix)(partial(_complex, _kind, _count))
        stablehlo_rule(f"{_kind[:-3]}RFFT{_suffix}")(partial(_real, f"{_kind[:-3]}RFFT"))
