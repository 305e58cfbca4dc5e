"""Parts of a tensor, in which partitioned variables and very large ones are stored."""

import math
from collections.abc import Sequence
from typing import TypeAlias

from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.dtypes import DType

Extents: TypeAlias = tuple[tuple[int, int], ...]
"""A start and a length for each dimension."""
Box: TypeAlias = tuple[range, ...]

WHOLE = -1
"""The length of an extent that takes all of its dimension."""


def parse_slice(text: str) -> tuple[tuple[int, ...], Extents]:
    """The full shape and the part in a restore op's `4 6 0,2:-`. Raises ValueError."""
    try:
        *sizes, extents = text.split()
        pairs = [(0, WHOLE) if part == "-" else part.split(",") for part in extents.split(":")]
        return tuple(map(int, sizes)), tuple((int(start), int(size)) for start, size in pairs)
    except ValueError:
        raise ValueError(f"'{text}' does not describe a slice") from None


def box_of(extents: Extents, shape: Sequence[int]) -> Box:
    if len(extents) == len(shape):
        box = tuple(
            range(size) if length == WHOLE else range(start, start + length)
            for (start, length), size in zip(extents, shape, strict=True)
        )
        if all(0 <= side.start <= side.stop <= size for side, size in zip(box, shape, strict=True)):
            return box
    raise ValueError(f"the slice {list(extents)} does not fit the shape {list(shape)}")


def overlap(first: Box, second: Box) -> Box:
    pairs = zip(first, second, strict=True)
    return tuple(range(max(a.start, b.start), min(a.stop, b.stop)) for a, b in pairs)


def assemble(dtype: DType, wanted: Box, parts: Sequence[tuple[Box, TensorAttr]]) -> TensorAttr:
    """The values in `wanted`, from stored parts that must cover it."""
    if len(parts) == 1 and parts[0][0] == wanted:
        return parts[0][1]
    import numpy as np

    shape = tuple(map(len, wanted))
    if sum(part.size for _, part in parts) >= math.prod(shape):
        values, filled = np.empty(shape, dtype.numpy), np.zeros(shape, bool)
        for box, part in parts:
            common = overlap(box, wanted)
            values[_within(common, wanted)] = part.numpy()[_within(common, box)]
            filled[_within(common, wanted)] = True
        if filled.all():
            return TensorAttr.from_numpy(values, dtype)
    raise ValueError("its stored slices leave a gap")


def _within(inner: Box, outer: Box) -> tuple[slice, ...]:
    pairs = zip(inner, outer, strict=True)
    return tuple(slice(a.start - b.start, a.stop - b.start) for a, b in pairs)


def slice_key(name: bytes, extents: Extents) -> bytes:
    """The table key of a stored part, in an encoding that sorts as its fields do."""
    escaped = b"\xff\0".join(piece.replace(b"\0", b"\0\xff") for piece in name.split(b"\xff"))
    rank = bytes([1, len(extents)]) if extents else b"\0"
    numbers = (_signed(number) for extent in extents for number in extent)
    return b"".join((b"\0", escaped, b"\0\1", rank, *numbers))


def _signed(number: int) -> bytes:
    """Two's complement, with as many leading bits flipped as there are bytes."""
    size = max(number, ~number).bit_length() // 7 + 1
    flipped = ((1 << size) - 1) << 7 * size
    return (number % (1 << 8 * size) ^ flipped).to_bytes(size, "big")
