"""Hold and rearrange the partly known elements of small tensors, in plain Python."""

import math
import struct
from collections.abc import Sequence
from itertools import product
from typing import Any

from tf_translate.dialect.ir.dtypes import DType, struct_code
from tf_translate.dialect.shapes.algebra import MAX_VALUES, Shape, Tensor

Values = tuple[Any, ...] | None


def stored(value: Any, dtype: DType) -> Any:
    """A number as the dtype holds it, or None if it does not fit or the dtype is not tracked."""
    code = struct_code(dtype)
    if value is None or code is None or dtype.bits in (2, 4):
        return None
    try:
        number = value if code in "?efd" else int(value)
        return struct.unpack(code, struct.pack(code, number))[0] if math.isfinite(number) else None
    except (struct.error, ArithmeticError, ValueError):
        return None


def static(shape: Shape) -> tuple[int, ...] | None:
    """The shape, if it is fully known and small enough for its elements to be tracked."""
    size = Tensor(shape).size
    sizes: Any = shape
    return sizes if size and size <= MAX_VALUES else None


def vector(elements: Sequence[Any]) -> Tensor:
    return Tensor((len(elements),), tuple(elements))


def filled(shape: Shape, element: Any) -> Tensor:
    sizes = static(shape)
    return Tensor(shape, None if sizes is None else (element,) * math.prod(sizes))


def strides(sizes: Sequence[int]) -> list[int]:
    return [math.prod(sizes[axis + 1 :]) for axis in range(len(sizes))]


def take(tensor: Tensor, picks: Sequence[Sequence[int] | None]) -> Values:
    """The elements at the given positions of each axis; None stands for all positions."""
    sizes = static(tensor.shape)
    if tensor.values is None or sizes is None:
        return None
    offsets = [
        [position * step for position in (range(size) if pick is None else pick)]
        for pick, size, step in zip(picks, sizes, strides(sizes), strict=True)
    ]
    return at_offsets(tensor.values, offsets)


def at_offsets(values: Sequence[Any], offsets: Sequence[Sequence[int]]) -> Values:
    if static(tuple(map(len, offsets))) is None:
        return None
    return tuple(values[sum(parts)] for parts in product(*offsets))


def take_along(tensor: Tensor, axis: int, positions: Sequence[int]) -> Values:
    if tensor.values is None:
        return None
    return take(tensor, [positions if i == axis else None for i in range(tensor.rank or 0)])


def broadcast_values(tensor: Tensor, shape: Shape) -> Values:
    target, sizes = static(shape), static(tensor.shape)
    if target is None or sizes is None or tensor.values is None:
        return None
    padded = (1,) * (len(target) - len(sizes)) + sizes
    picks = [[0] * want if size == 1 else None for size, want in zip(padded, target, strict=True)]
    return take(Tensor(padded, tensor.values), picks)


def interleave(parts: Sequence[Tensor], shape: Shape, axis: int) -> Values:
    """The elements of the parts, joined along an axis into a tensor of the given shape."""
    sizes = static(shape)
    if sizes is None or all(part.values is None for part in parts):
        return None
    rows = Tensor(sizes[:axis]).size or 1
    joined: list[Any] = []
    for row in range(rows):
        for part in parts:
            elements = part.elements
            if elements is None:
                return None
            width = len(elements) // rows
            joined += elements[row * width : (row + 1) * width]
    return tuple(joined)
