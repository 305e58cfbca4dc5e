"""What is known of a tensor, and the arithmetic of partly known shapes that rules are made of."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple, TypeAlias

from tf_translate.dialect.ir.dtypes import UNKNOWN, DType
from tf_translate.dialect.ir.tensors import MAX_RANK, TensorSpec
from tf_translate.dialect.ir.tf_type import Shape as Shape

Dim: TypeAlias = int | None
Dims: TypeAlias = tuple[Dim, ...]
"""A shape of known rank."""

MAX_VALUES = 256
"""Elements are tracked for tensors up to this size."""
MAX_COMPUTED = 32
"""Arithmetic is carried out on tensors up to this size."""


class ShapeError(ValueError):
    """No tensors that fit what is known would be valid inputs of the op."""


class Contents(NamedTuple):
    """What has been put in a TensorList or TensorArray, which its type has no place for."""

    length: Dim = None
    written: tuple[Shape] | tuple[()] = (None,)
    """A shape that admits every written element, or nothing if none has been written."""
    has_blanks: bool = True
    """It may be empty or have unwritten elements, whose shape is the reader's to choose."""


class Tensor(NamedTuple):
    """What inference knows of a tensor."""

    shape: Shape = None
    values: tuple[Any, ...] | None = None
    """The elements of a small tensor in row-major order, with None for each unknown one."""
    subtypes: tuple[TensorSpec, ...] = ()
    """What a resource or variant holds."""
    dtype: DType = UNKNOWN
    """Never a ref. A rule need not set it on its results."""
    contents: Contents | None = None

    @property
    def rank(self) -> int | None:
        return None if self.shape is None else len(self.shape)

    @property
    def size(self) -> Dim:
        """The number of elements."""
        return None if self.shape is None else product(self.shape)

    def dim(self, axis: int) -> Dim:
        """The size of an axis, which may count from the end."""
        return None if self.shape is None else self.shape[axis_index(axis, len(self.shape))]

    @property
    def scalar(self) -> Any:
        """The only element, or None if it is unknown."""
        return self.values[0] if self.values is not None and len(self.values) == 1 else None

    @property
    def elements(self) -> tuple[Any, ...] | None:
        """Like `values`, but all None instead of absent if at least their number is known."""
        if self.values is not None:
            return self.values
        size = self.size
        return None if size is None or size > MAX_VALUES else (None,) * size

    @property
    def constant(self) -> tuple[Any, ...] | None:
        """The elements, if every one of them is known."""
        elements = self.elements
        return None if elements is None or None in elements else elements

    def as_shape(self) -> Shape:
        """The shape that this vector spells. A negative size is an unknown one."""
        elements = self.elements
        if elements is None or (self.shape == () and (elements[0] is None or elements[0] < 0)):
            return None
        return tuple(None if size is None or size < 0 else size for size in elements)


def show(shape: Shape) -> str:
    """`[2, ?, 3]`, for messages."""
    if shape is None:
        return "[*]"
    return f"[{', '.join('?' if size is None else str(size) for size in shape)}]"


def require(condition: object, cause: str) -> None:
    if not condition:
        raise ShapeError(cause)


def unknown(rank: int | None) -> Shape:
    """A shape of which at most the rank is known."""
    return None if rank is None or rank > MAX_RANK else (None,) * rank


def with_rank(shape: Shape, rank: int) -> Dims:
    if shape is None:
        return (None,) * rank
    if len(shape) != rank:
        raise ShapeError(f"shape {show(shape)} must have rank {rank}")
    return shape


def with_min_rank(shape: Shape, rank: int) -> Shape:
    if shape is not None and len(shape) < rank:
        raise ShapeError(f"shape {show(shape)} must have at least rank {rank}")
    return shape


def axis_index(axis: int, rank: int) -> int:
    """An axis that may count from the end, counted from the start."""
    if not -rank <= axis < rank:
        raise ShapeError(f"axis {axis} is out of range for rank {rank}")
    return axis % rank


def merge_dims(*sizes: Dim) -> Dim:
    """The size of axes that must be equal."""
    merged = None
    for size in sizes:
        if merged is None:
            merged = size
        elif size is not None and size != merged:
            raise ShapeError(f"sizes {merged} and {size} must be equal")
    return merged


def merge(*shapes: Shape) -> Shape:
    """All that is known of a tensor that has every one of the shapes."""
    merged = None
    for shape in shapes:
        if merged is None:
            merged = shape
        elif shape is not None and shape != merged:
            pairs = list(zip(merged, shape, strict=False))
            if len(merged) != len(shape) or any(a != b and None not in (a, b) for a, b in pairs):
                raise ShapeError(f"shapes {show(merged)} and {show(shape)} must be equal")
            merged = tuple(b if a is None else a for a, b in pairs)
    return merged


def join(first: Shape, *others: Shape) -> Shape:
    """What is known of a tensor that has any one of the shapes."""
    for shape in others:
        if first is None or shape is None or len(first) != len(shape):
            return None
        first = tuple(a if a == b else None for a, b in zip(first, shape, strict=True))
    return first


def broadcast(first: Shape, *others: Shape) -> Shape:
    for shape in others:
        if first is None or shape is None:
            return None
        if first == shape:
            continue
        sizes = []
        for a, b in zip_longest(reversed(first), reversed(shape), fillvalue=1):
            if a != b and a not in (1, None) and b not in (1, None):
                raise ShapeError(f"shapes {show(first)} and {show(shape)} do not broadcast")
            sizes.append(b if a == 1 or (a is None and b != 1) else a)
        first = tuple(reversed(sizes))
    return first


def concat(*parts: Sequence[Dim] | None) -> Shape:
    """The axes of all parts in a row. One part of unknown rank makes the whole unknown."""
    sizes: list[Dim] = []
    for part in parts:
        if part is None:
            return None
        sizes += part
    return tuple(sizes)


def sub_shape(shape: Shape, start: int | None = None, stop: int | None = None) -> Shape:
    """`shape[start:stop]`"""
    return None if shape is None else shape[start:stop]


def with_dim(shape: Shape, axis: int, size: Dim) -> Shape:
    """The shape with the size of one axis replaced."""
    if shape is None:
        return None
    axis = axis_index(axis, len(shape))
    return (*shape[:axis], size, *shape[axis + 1 :])


def product(sizes: Iterable[Dim]) -> Dim:
    factors: list[Any] = list(sizes)
    if 0 in factors:
        return 0
    return None if None in factors else math.prod(factors)


def add(*sizes: Dim) -> Dim:
    terms: tuple[Any, ...] = sizes
    return None if None in terms else sum(terms)


def multiply(*sizes: Dim) -> Dim:
    return product(sizes)


def divide(size: Dim, divisor: Dim) -> Dim:
    """A division that must leave no remainder."""
    if size is None or divisor is None:
        return None
    if divisor <= 0 or size % divisor:
        raise ShapeError(f"size {size} must be a multiple of {divisor}")
    return size // divisor
