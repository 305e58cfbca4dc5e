"""Sliding windows as one gather along each axis."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from tf_translate.dialect import ops
from tf_translate.dialect.builders import Operand
from tf_translate.dialect.decompositions.shaping import along, pad, reshape, transpose
from tf_translate.dialect.decompositions.sizes import (
    Size,
    iota,
    larger,
    product,
    scalar,
    size_of,
    sizes_of,
)
from tf_translate.dialect.decompositions.values import Value
from tf_translate.dialect.shapes.algebra import require


class Window(NamedTuple):
    """A window along one axis."""

    size: Size
    stride: int = 1
    dilation: int = 1
    padding: str | tuple[Size, Size] = "VALID"
    """SAME, VALID, or the amounts before and after."""

    @property
    def extent(self) -> Size:
        return (self.size - 1) * self.dilation + 1

    def shortfall(self, length: Size) -> Size:
        """What an axis lacks for SAME padding. It is negative if the last elements are skipped."""
        steps = (length + (self.stride - 1)) // self.stride
        return (steps - 1) * self.stride + self.extent - length

    def widths(self, length: Size) -> tuple[Size, Size]:
        """The padding before and after an axis of that length."""
        if not isinstance(self.padding, str):
            return self.padding
        total = larger(self.shortfall(length), 0) if self.padding == "SAME" else 0
        return total // 2, total - total // 2


def frames(x: Value, axis: int, window: Window, filler: Operand | None = None) -> Value:
    """Replace an axis by two: the window's steps, and the places in the window."""
    require(min(window.stride, window.dilation) > 0, "a stride or a rate is below 1")
    x = pad(x, {axis: window.widths(size_of(x, axis))}, filler)
    steps = larger((size_of(x, axis) - window.extent) // window.stride + 1, 0)
    starts = ops.mul(iota(steps), scalar(window.stride))
    places = ops.mul(iota(window.size), scalar(window.dilation))
    return ops.gather_v2(x, ops.add_v2(along(starts, 0, 2), places), axis)


def patches(x: Value, windows: Sequence[Window], filler: Operand | None = None) -> Value:
    """From [batch, *spatial, channels] to [batch, *steps, places in the window, channels]."""
    for index, window in enumerate(windows):
        x = frames(x, 1 + 2 * index, window, filler)
    last = 1 + 2 * len(windows)
    x = transpose(x, [0, *range(1, last, 2), *range(2, last, 2), last])
    sizes, first_place = sizes_of(x), 1 + len(windows)
    return reshape(x, [*sizes[:first_place], product(sizes[first_place:-1]), sizes[-1]])
