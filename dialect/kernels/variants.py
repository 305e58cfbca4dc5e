"""What a variant tensor can hold. Each is a value: it is never changed once it is made."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from tf_translate.dialect.ir.tf_type import Shape
from tf_translate.dialect.kernels.arrays import Array, KernelError, merged_shape, require, zero_like
from tf_translate.dialect.kernels.resources import boxed, is_handle, unboxed

_DIGIT_BITS = 4
_SHIFTS = range(32 - _DIGIT_BITS, -1, -_DIGIT_BITS)
_NO_CHILDREN = (None,) * (1 << _DIGIT_BITS)


def _digits(index: int) -> list[int]:
    return [(index >> shift) % len(_NO_CHILDREN) for shift in _SHIFTS]


def _with_leaf(node: Any, digits: list[int], leaf: Array | None) -> Any:
    if not digits:
        return leaf
    children = list(node or _NO_CHILDREN)
    children[digits[0]] = _with_leaf(children[digits[0]], digits[1:], leaf)
    return children


@dataclass(frozen=True, eq=False)
class TensorList:
    """An item is None until it is set.

    The items are the leaves of a tree with a level for each digit of an index. Setting one copies
    only the path to it, so it takes the same time however long the list is.
    """

    element_shape: Shape
    length: int = 0
    max_length: int = -1
    tree: Any = None

    def item(self, index: int) -> Array | None:
        self.require_index(index)
        node = self.tree
        for digit in _digits(index):
            node = (node or _NO_CHILDREN)[digit]
        found: Array | None = node
        return found

    def items(self) -> Iterator[Array | None]:
        return map(self.item, range(self.length))

    def require_index(self, index: int) -> None:
        require(0 <= index < self.length, f"index {index} is not in a list of {self.length} items")

    def with_item(self, index: int, item: Array | None) -> TensorList:
        """The list grows if the index is past its end."""
        require(index >= 0, f"index {index} is negative")
        if item is not None:
            merged_shape(self.element_shape, item.shape)
        tree = _with_leaf(self.tree, _digits(index), item)
        return TensorList(self.element_shape, max(self.length, index + 1), self.max_length, tree)

    def with_items(self, items: Iterable[tuple[int, Array | None]]) -> TensorList:
        result = self
        for index, item in items:
            result = result.with_item(index, item)
        return result

    def resized(self, length: int) -> TensorList:
        require(length >= 0, f"a list cannot have {length} items")
        cleared = self.with_items((index, None) for index in range(length, self.length))
        return replace(cleared, length=length)


@dataclass(frozen=True, eq=False)
class Optional:
    components: tuple[Array, ...] | None


@dataclass(frozen=True, eq=False)
class Ragged:
    splits: tuple[Array, ...]
    """The row splits of each ragged axis, outermost first."""
    values: Array


def zeros_like(x: Array) -> Array:
    """As ZerosLike, which keeps the structure of a variant and zeroes the tensors in it."""
    if not is_handle(x):
        return np.broadcast_to(zero_like(x), x.shape)
    match unboxed(x, object):
        case TensorList() as held:
            items = (
                (i, zeros_like(item)) for i, item in enumerate(held.items()) if item is not None
            )
            return boxed(held.with_items(items))
        case Optional(components):
            return boxed(Optional(components and tuple(map(zeros_like, components))))
        case Ragged(splits, values):
            return boxed(Ragged(splits, zeros_like(values)))
    return x


def added(first: Array, second: Array) -> Array:
    """As AddN, which adds variants of one structure tensor by tensor."""
    if not is_handle(first):
        require(first.shape == second.shape, "all terms must have the same shape")
        return np.asarray(first + second)
    match unboxed(first, object), unboxed(second, object):
        case TensorList() as a, TensorList() as b if a.length == b.length:
            sums = (
                y if x is None else x if y is None else added(x, y)
                for x, y in zip(a.items(), b.items(), strict=True)
            )
            empty = TensorList(merged_shape(a.element_shape, b.element_shape))
            return boxed(empty.with_items(enumerate(sums)))
        case Optional(None), Optional(None):
            return first
        case Optional(tuple(xs)), Optional(tuple(ys)) if len(xs) == len(ys):
            return boxed(Optional(tuple(map(added, xs, ys))))
        case Ragged(splits, x), Ragged(_, y):
            return boxed(Ragged(splits, added(x, y)))
    raise KernelError("the variants differ in kind or in length")
