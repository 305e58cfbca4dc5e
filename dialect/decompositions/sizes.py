"""Arithmetic on sizes that may be known only at run time.

    batch, height, width, channels = sizes_of(x)
    reshape(x, [batch, height * width, channels])

A known size is a plain int, so static shapes leave no ops behind.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

from tf_translate.dialect import ops
from tf_translate.dialect.decompositions.values import (
    Value,
    cast,
    find_constant,
    rank_of,
    shape_of,
)
from tf_translate.dialect.ir.dtypes import INT32, DType
from tf_translate.dialect.ir.rules import Declined
from tf_translate.dialect.shapes.algebra import require


@dataclass(frozen=True, eq=False)
class DynamicSize:
    value: Value
    """An int32 scalar."""

    def __add__(self, other: Size) -> Size:
        return self if other == 0 else _apply(ops.add_v2, self, other)

    def __sub__(self, other: Size) -> Size:
        return self if other == 0 else _apply(ops.sub, self, other)

    def __rsub__(self, other: int) -> Size:
        return _apply(ops.sub, other, self)

    def __mul__(self, other: Size) -> Size:
        return self if other == 1 else _apply(ops.mul, self, other)

    def __floordiv__(self, other: Size) -> Size:
        return self if other == 1 else _apply(ops.floor_div, self, other)

    def __rfloordiv__(self, other: int) -> Size:
        return _apply(ops.floor_div, other, self)

    def __mod__(self, other: Size) -> Size:
        return _apply(ops.floor_mod, self, other)

    def __rmod__(self, other: int) -> Size:
        return _apply(ops.floor_mod, other, self)

    def __neg__(self) -> Size:
        return _apply(ops.neg, self)

    def __bool__(self) -> bool:
        raise Declined("a size that it depends on is unknown")

    __radd__ = __add__
    __rmul__ = __mul__


Size: TypeAlias = int | DynamicSize


def _apply(builder: Callable[..., Value], *sizes: Size) -> DynamicSize:
    return DynamicSize(builder(*map(scalar, sizes)))


def larger(first: Size, second: Size) -> Size:
    if isinstance(first, int) and isinstance(second, int):
        return max(first, second)
    return _apply(ops.maximum, first, second)


def smaller(first: Size, second: Size) -> Size:
    if isinstance(first, int) and isinstance(second, int):
        return min(first, second)
    return _apply(ops.minimum, first, second)


def product(sizes: Iterable[Size]) -> Size:
    total: Size = 1
    for size in sizes:
        total = total * size
    return total


def size_of(value: Value, axis: int) -> Size:
    known = shape_of(value)[axis]
    if known is not None:
        return known
    return DynamicSize(ops.gather_v2(ops.shape(value), axis % rank_of(value), 0))


def sizes_of(value: Value) -> list[Size]:
    return [size_of(value, axis) for axis in range(rank_of(value))]


def sizes_in(value: Value, count: int | None = None) -> list[Size]:
    """The elements of a small integer tensor. `count` is their number, where the op fixes it."""
    constant = find_constant(value)
    if constant is not None:
        return list(map(int, constant.flat))
    value = cast(value, INT32)
    if rank_of(value) == 0:
        return [DynamicSize(value)]
    flat = value if rank_of(value) == 1 else ops.reshape(value, [-1])
    count = known(size_of(flat, 0)) if count is None else count
    return [DynamicSize(ops.gather_v2(flat, i, 0)) for i in range(count)]


def size_in(value: Value) -> Size:
    """The only element of an integer tensor."""
    sizes = sizes_in(value)
    require(len(sizes) == 1, f"expected one number, but got {len(sizes)}")
    return sizes[0]


def require_at_most(size: Size, limit: Size, cause: str) -> None:
    """Only known sizes are compared. In a run, all of them are known."""
    if isinstance(size, int) and isinstance(limit, int):
        require(size <= limit, cause)


def require_equal(first: Size, second: Size, cause: str) -> None:
    require_at_most(first, second, cause)
    require_at_most(second, first, cause)


def known(size: Size) -> int:
    """A size that the decomposition cannot do without."""
    if isinstance(size, DynamicSize):
        raise Declined("a size that it depends on is unknown")
    return size


def scalar(size: Size, dtype: DType = INT32) -> Value:
    return cast(size.value, dtype) if isinstance(size, DynamicSize) else ops.const(size, dtype)


def vector(sizes: Iterable[Size], dtype: DType = INT32) -> Value:
    items = list(sizes)
    fixed = [size for size in items if isinstance(size, int)]
    if len(fixed) == len(items):
        return ops.const(fixed, dtype)
    return ops.pack([scalar(size, dtype) for size in items])


def iota(size: Size, dtype: DType = INT32) -> Value:
    """The numbers from 0 up to, but without, `size`."""
    return cast(ops.range_(0, scalar(size), 1), dtype)
