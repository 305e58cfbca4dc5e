"""Fourier transforms over the last one, two or three axes."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from tf_translate.dialect.kernels.arrays import Array, require, vector
from tf_translate.dialect.kernels.registry import kernel


def _last_axes(x: Array, count: int) -> range:
    require(x.ndim >= count, f"shape {list(x.shape)} must have at least rank {count}")
    return range(-count, 0)


def _complex(transform: Callable[..., Array], count: int, x: Array) -> Array:
    axes = _last_axes(x, count)
    return transform(x, axes=axes) if x.size else x


def _spectrum_sizes(lengths: Sequence[int]) -> list[int]:
    """The spectrum of a real signal is symmetric, so only half of its last axis is kept."""
    return [*lengths[:-1], lengths[-1] and lengths[-1] // 2 + 1]


def _real(is_inverse: bool, count: int, x: Array, fft_length: Array) -> Any:
    axes, lengths = _last_axes(x, count), vector(fft_length, "fft_length")
    require(len(lengths) == count and min(lengths) >= 0, f"there must be {count} lengths")
    spectrum = _spectrum_sizes(lengths)
    needed, made = (spectrum, lengths) if is_inverse else (lengths, spectrum)
    for size, least in zip(x.shape[-count:], needed, strict=True):
        require(size == 0 or size >= least, f"an axis of size {size} must have at least {least}")
    if not x.size or 0 in lengths:
        return np.zeros((*x.shape[:-count], *made))
    return (np.fft.irfftn if is_inverse else np.fft.rfftn)(x, lengths, axes)


for _count, _suffix in enumerate(("", "2D", "3D"), start=1):
    kernel(f"FFT{_suffix}")(partial(_complex, np.fft.fftn, _count))
    kernel(f"IFFT{_suffix}")(partial(_complex, np.fft.ifftn, _count))
    kernel(f"RFFT{_suffix}")(partial(_real, False, _count))
    kernel(f"IRFFT{_suffix}")(partial(_real, True, _count))
