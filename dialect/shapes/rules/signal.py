"""Fourier transforms and audio."""

from functools import partial

from tf_translate.dialect.shapes.algebra import (
    Shape,
    Tensor,
    concat,
    require,
    sub_shape,
    with_min_rank,
    with_rank,
)
from tf_translate.dialect.shapes.notation import pattern_rules
from tf_translate.dialect.shapes.registry import Results, shape_rule

pattern_rules(
    {
        "FFT FFT2D FFT3D IFFT IFFT2D IFFT3D": "[*s] -> [*s]",
        "IRFFT": "[*b,?] $[n] -> [*b,n]",
        "IRFFT2D": "[*b,?,?] $[h,w] -> [*b,h,w]",
        "IRFFT3D": "[*b,?,?,?] $[d,h,w] -> [*b,d,h,w]",
        "Mfcc": "[c,n,?] -> [c,n,@dct_coefficient_count]",
        "EncodeWav": "-> []",
    }
)


def real_transform(axes: int, x: Tensor, lengths: Tensor) -> Shape:
    *outer, last = with_rank(lengths.as_shape(), axes)
    batch = sub_shape(with_min_rank(x.shape, axes), None, -axes)
    return concat(batch, outer, (last and last // 2 + 1,))


for _axes, _name in enumerate(("RFFT", "RFFT2D", "RFFT3D"), start=1):
    shape_rule(_name)(partial(real_transform, _axes))


@shape_rule("AudioSpectrogram")
def spectrogram(audio: Tensor, *, window_size: int, stride: int) -> Shape:
    require(window_size > 1 and stride > 0, "the window must be above 1 and the stride above 0")
    samples, channels = with_rank(audio.shape, 2)
    frames = None if samples is None else max((samples - window_size) // stride + 1, 0)
    fft_length = 1 << (window_size - 1).bit_length()
    return channels, frames, fft_length // 2 + 1


@shape_rule("DecodeWav")
def decode_wav(*, desired_samples: int, desired_channels: int) -> Results:
    return [tuple(None if size < 0 else size for size in (desired_samples, desired_channels)), ()]
