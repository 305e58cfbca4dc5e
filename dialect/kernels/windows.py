"""The geometry of a window that slides over the spatial axes, for convolutions and pools."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.dialect.kernels.arrays import Array, require


class Slide(NamedTuple):
    """A window's path along one axis."""

    size: int
    window: int
    stride: int
    dilation: int
    before: int
    """The padding in front of the input."""
    steps: int
    """How many positions the window takes, which is the size of the output."""

    @property
    def extent(self) -> int:
        return (self.window - 1) * self.dilation + 1

    @property
    def after(self) -> int:
        """The padding that the last position reaches into."""
        return max((self.steps - 1) * self.stride + self.extent - self.before - self.size, 0)

    def taps(self) -> Iterator[tuple[int, slice, slice]]:
        """Each place in the window, the outputs where it meets the input, and those inputs."""
        first = max((self.before - (self.steps - 1) * self.stride) // self.dilation, 0)
        for tap in range(first, min(self.window, (self.before + self.size) // self.dilation + 1)):
            offset = tap * self.dilation - self.before
            start = max(-(offset // self.stride), 0)
            stop = min((self.size - 1 - offset) // self.stride + 1, self.steps)
            if start < stop:
                low, high = start * self.stride + offset, (stop - 1) * self.stride + offset
                yield tap, slice(start, stop), slice(low, high + 1, self.stride)


def slides_of(
    sizes: Sequence[int],
    windows: Sequence[int],
    strides: Sequence[int],
    padding: str,
    dilations: Sequence[int] = (),
    explicit_paddings: Sequence[int] = (),
) -> list[Slide]:
    """Each list has an entry, or a pair of paddings, for each of `sizes`."""
    dilations = dilations or [1] * len(sizes)
    require(len(windows) == len(strides) == len(dilations) == len(sizes), "an attribute is missing")
    require(min(*windows, *strides, *dilations) > 0, "a window, stride or dilation is below 1")
    slides = []
    for axis, size in enumerate(sizes):
        slide = Slide(size, windows[axis], strides[axis], dilations[axis], before=0, steps=0)
        if padding == "SAME":
            slide = slide._replace(steps=-(-size // slide.stride))
            slides.append(slide._replace(before=slide.after // 2))
            continue
        pads = explicit_paddings[2 * axis : 2 * axis + 2] if padding == "EXPLICIT" else (0, 0)
        require(len(pads) == 2 and min(pads) >= 0, "each axis needs two paddings of at least 0")
        room = size + sum(pads) - slide.extent + slide.stride
        require(room > -slide.stride, f"a window of {slide.extent} is too large for size {size}")
        slides.append(slide._replace(before=pads[0], steps=max(room // slide.stride, 0)))
    return slides


def all_taps(
    slides: Sequence[Slide],
) -> Iterator[tuple[tuple[int, ...], tuple[slice, ...], tuple[slice, ...]]]:
    """As `Slide.taps`, along several axes at once."""
    for along_each in product(*(slide.taps() for slide in slides)):
        places, outputs, inputs = zip(*along_each, strict=True)
        yield places, outputs, inputs


class Layout:
    """Moves the channels of a format such as NCHW to the end, and back."""

    def __init__(self, data_format: str, rank: int) -> None:
        decline_unless(data_format != "NCHW_VECT_C", "its channels are split in two axes")
        self.rank = rank
        self._channel_axis = 1 if data_format.startswith("NC") else rank - 1

    def channels_last(self, x: Array) -> Array:
        require(x.ndim == self.rank, f"shape {list(x.shape)} must have rank {self.rank}")
        return np.moveaxis(x, self._channel_axis, -1)

    def restored(self, x: Array) -> Array:
        return np.moveaxis(x, -1, self._channel_axis)

    def reordered(self, values: Sequence[int], per_axis: int = 1) -> list[int]:
        """An attribute with `per_axis` numbers for each axis, or none at all, channels last."""
        require(len(values) in (0, per_axis * self.rank), f"{list(values)} does not fit the rank")
        start, stop = per_axis * self._channel_axis, per_axis * (self._channel_axis + 1)
        return [*values[:start], *values[stop:], *values[start:stop]]
