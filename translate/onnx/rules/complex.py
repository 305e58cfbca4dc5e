"""Complex numbers and Fourier transforms."""

from functools import partial

from tf_translate.dialect.ir.dtypes import DType
from tf_translate.translate.onnx.arrays import (
    concat,
    equal,
    expand,
    flip,
    shape_of,
    size_of,
    squeeze,
    take,
    unsqueeze,
    vector,
    where,
)
from tf_translate.translate.onnx.builder import Value, cast, constant, destination, node
from tf_translate.translate.onnx.complex_numbers import from_parts, parts_of
from tf_translate.translate.onnx.registry import onnx_rule
from tf_translate.translate.onnx.rules.elementwise import atan2


@onnx_rule("Complex")
def complex_(real: Value, imag: Value) -> Value:
    return from_parts(expand(real, shape_of(imag)), expand(imag, shape_of(real)))


@onnx_rule("Real")
def real_part(x: Value) -> Value:
    return parts_of(x)[0]


@onnx_rule("Imag")
def imaginary_part(x: Value) -> Value:
    return parts_of(x)[1]


@onnx_rule("Conj")
def conjugate(x: Value) -> Value:
    real, imag = parts_of(x)
    return from_parts(real, -imag)


@onnx_rule("ComplexAbs")
def magnitude(x: Value) -> Value:
    real, imag = map(abs, parts_of(x))
    larger, smaller = node("Max", real, imag), node("Min", real, imag)
    ratio = where(equal(larger, smaller), 1, smaller / larger)  # Squares could overflow.
    return larger * node("Sqrt", ratio * ratio + 1)


@onnx_rule("Angle")
def angle(x: Value) -> Value:
    real, imag = parts_of(x)
    return atan2(imag, real)


# A signal has an axis in front, which DFT needs, and one behind for the parts of each number.


def _signal_of(x: Value) -> Value:
    parts = parts_of(x) if x.dtype.kind == "complex" else (x,)
    return concat([unsqueeze(part, 0, -1) for part in parts], -1)


def _part(signal: Value, index: int) -> Value:
    return squeeze(node("Gather", signal, index, axis=-1), 0)


def _transformed(signal: Value, axis: int, *, inverse: bool = False) -> Value:
    if destination().opset < 20:
        return node("DFT", signal, axis=axis, inverse=int(inverse))
    return node("DFT", signal, None, axis, inverse=int(inverse))


def _fitted(signal: Value, axis: int, length: Value) -> Value:
    """Cropped, or padded with zeros."""
    signal = take(signal, 0, length, axis)
    return node("Pad", signal, vector(0, length - size_of(signal, axis)), None, [axis])


def _signal_axes(x: Value, count: int) -> range:
    return range(x.rank - count + 1, x.rank + 1)


def _lengths(fft_length: Value, count: int) -> list[Value]:
    if fft_length.constant is not None:
        return list(map(constant, fft_length.integers("fft_length")))
    return [node("Gather", vector(fft_length), index) for index in range(count)]


def fft(count: int, inverse: bool, x: Value) -> Value:
    signal = _signal_of(x)
    for axis in _signal_axes(x, count):
        signal = _transformed(signal, axis, inverse=inverse)
    return from_parts(_part(signal, 0), _part(signal, 1))


def real_fft(count: int, x: Value, fft_length: Value, *, Tcomplex: DType) -> Value:
    signal, axes = _signal_of(cast(x, Tcomplex.part)), _signal_axes(x, count)
    lengths = _lengths(fft_length, count)
    for axis, length in zip(axes, lengths, strict=True):
        signal = _fitted(signal, axis, length)
    signal = take(_transformed(signal, axes[-1]), 0, lengths[-1] / 2 + 1, axes[-1])
    for axis in axes[:-1]:
        signal = _transformed(signal, axis)
    return from_parts(_part(signal, 0), _part(signal, 1))


def inverse_real_fft(count: int, x: Value, fft_length: Value, *, Treal: DType) -> Value:
    signal, (*outer_axes, last) = _signal_of(x), _signal_axes(x, count)
    *outer_lengths, length = _lengths(fft_length, count)
    for axis, outer_length in zip(outer_axes, outer_lengths, strict=True):
        signal = _transformed(_fitted(signal, axis, outer_length), axis, inverse=True)
    half = _fitted(signal, last, length / 2 + 1)
    mirrored = flip(take(half, 1, (length + 1) / 2, last), last) * [1, -1]
    whole = _transformed(concat([half, mirrored], last), last, inverse=True)
    return cast(_part(whole, 0), Treal)


for _count, _suffix in enumerate(("", "2D", "3D"), 1):
    onnx_rule(f"FFT{_suffix}")(partial(fft, _count, False))
    onnx_rule(f"IFFT{_suffix}")(partial(fft, _count, True))
    onnx_rule(f"RFFT{_suffix}")(partial(real_fft, _count))
    onnx_rule(f"IRFFT{_suffix}")(partial(inverse_real_fft, _count))
