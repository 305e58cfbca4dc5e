"""TensorArrays and stacks, the mutable lists of TF1 loops. A flow only orders their ops."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.tf_type import Shape
from tf_translate.dialect.kernels.arrays import (
    Array,
    merged_shape,
    require,
    scalar,
    vector,
    zeros,
)
from tf_translate.dialect.kernels.registry import kernel
from tf_translate.dialect.kernels.resources import boxed, unboxed
from tf_translate.dialect.kernels.rules.lists import concatenated, full_shape, pieces, rows, stacked
from tf_translate.dialect.kernels.variants import added


@dataclass(eq=False)
class TensorArray:
    dtype: DType
    size: int
    element_shape: Shape
    grows: bool = False
    clears_after_read: bool = True
    has_one_shape: bool = False
    sums_writes: bool = False
    items: dict[int, Array] = field(default_factory=dict)
    shapes: dict[int, Shape] = field(default_factory=dict)
    """These outlast the items, for the zeros of a gradient."""
    read_indices: set[int] = field(default_factory=set)
    gradients: dict[str, TensorArray] = field(default_factory=dict)

    def _require_index(self, index: int) -> None:
        require(0 <= index < self.size, f"index {index} is not in an array of {self.size} items")

    def write(self, index: int, value: Array) -> None:
        if self.grows:
            self.size = max(self.size, index + 1)
        self._require_index(index)
        shape = merged_shape(self.element_shape, value.shape)
        if self.has_one_shape:
            self.element_shape = shape
        require(index not in self.read_indices, f"item {index} is written after it was read")
        if index in self.items:
            require(self.sums_writes, f"item {index} is written twice")
            value = added(self.items[index], value)
        self.items[index], self.shapes[index] = value, shape

    def read(self, index: int) -> Array:
        self._require_index(index)
        is_cleared = self.clears_after_read and index in self.read_indices
        require(not is_cleared, f"item {index} is read twice, but clear_after_read is set")
        self.read_indices.add(index)
        if index not in self.items:
            return zeros(full_shape(self.shapes.get(index, self.element_shape)), self.dtype)
        return self.items.pop(index) if self.clears_after_read else self.items[index]

    def gather(self, indices: Iterable[int], element_shape: Shape) -> Array:
        self.element_shape = merged_shape(self.element_shape, element_shape)
        return stacked(list(map(self.read, indices)), self.element_shape, self.dtype)


def _versions(name: str) -> tuple[str, ...]:
    return f"TensorArray{name}", f"TensorArray{name}V2", f"TensorArray{name}V3"


def _handle_and_flow(array: TensorArray, result_count: int) -> list[Any]:
    """Before V3 there is no flow, and a handle is a pair of strings."""
    return [boxed(array), 0.0] if result_count == 2 else [np.broadcast_to(boxed(array), 2)]


@kernel(*_versions(""))
def create(
    size: Array,
    *,
    dtype: DType,
    element_shape: Shape,
    dynamic_size: bool,
    clear_after_read: bool,
    identical_element_shapes: bool = False,
    result_count: int,
) -> list[Any]:
    require(scalar(size, "size") >= 0, f"an array cannot have {size} items")
    options = dynamic_size, clear_after_read, identical_element_shapes
    return _handle_and_flow(TensorArray(dtype, int(size), element_shape, *options), result_count)


@kernel(*_versions("Grad"), "TensorArrayGradWithShape")
def gradient(handle: Array, flow: Array, *prefix: Array, source: str, result_count: int) -> Any:
    forward = unboxed(handle, TensorArray)
    forward.grows = False
    leading = vector(prefix[0], "shape_to_prepend") if prefix else []

    def extended(shape: Shape) -> Shape:
        return None if shape is None else (*leading, *shape)

    if source not in forward.gradients:
        shapes = {index: extended(shape) for index, shape in forward.shapes.items()}
        forward.gradients[source] = TensorArray(
            forward.dtype,
            forward.size,
            extended(forward.element_shape),
            sums_writes=True,
            shapes=shapes,
        )
    return _handle_and_flow(forward.gradients[source], result_count)


@kernel(*_versions("Size"))
def size_of(handle: Array) -> int:
    return unboxed(handle, TensorArray).size


@kernel(*_versions("Read"))
def read(handle: Array, index: Array) -> Array:
    return unboxed(handle, TensorArray).read(scalar(index, "index"))


@kernel(*_versions("Write"))
def write(handle: Array, index: Array, value: Array, flow: Array) -> Array:
    unboxed(handle, TensorArray).write(scalar(index, "index"), value)
    return flow


@kernel(*_versions("Gather"))
def gather(handle: Array, indices: Array, *, element_shape: Shape) -> Array:
    return unboxed(handle, TensorArray).gather(vector(indices, "indices"), element_shape)


@kernel("TensorArrayPack")
def pack(handle: Array, *, element_shape: Shape) -> Array:
    return gather(handle, np.arange(size_of(handle)), element_shape=element_shape)


@kernel(*_versions("Scatter"))
def scatter(handle: Array, indices: Array, value: Array, flow: Array) -> Array:
    places = vector(indices, "indices")
    for index, row in zip(places, rows(value, len(places)), strict=True):
        unboxed(handle, TensorArray).write(index, row)
    return flow


@kernel("TensorArrayUnpack")
def unpack(handle: Array, value: Array, flow: Array) -> Array:
    return scatter(handle, np.arange(len(rows(value))), value, flow)


@kernel(*_versions("Concat"))
def concat(handle: Array, *, element_shape_except0: Shape) -> list[Any]:
    array = unboxed(handle, TensorArray)
    shape = None if element_shape_except0 is None else (None, *element_shape_except0)
    return concatenated(list(map(array.read, range(array.size))), shape, array.dtype)


@kernel(*_versions("Split"))
def split(handle: Array, value: Array, lengths: Array, flow: Array) -> Array:
    array = unboxed(handle, TensorArray)
    for index, piece in enumerate(pieces(value, lengths)):
        array.write(index, piece)
    require(array.size == lengths.size, f"there are {lengths.size} lengths for {array.size} items")
    return flow


@kernel(*_versions("Close"), "StackClose", "StackCloseV2")
def close() -> None:
    """The memory is freed with the last use of the handle."""


@dataclass(eq=False)
class Stack:
    max_size: int
    items: list[Array] = field(default_factory=list)


@kernel("Stack", "StackV2")
def create_stack(*max_size: Array) -> Array:
    return boxed(Stack(scalar(max_size[0], "max_size") if max_size else -1))


@kernel("StackPush", "StackPushV2")
def push(handle: Array, item: Array) -> Array:
    stack = unboxed(handle, Stack)
    require(len(stack.items) != stack.max_size, f"the stack is full at {stack.max_size} items")
    stack.items.append(item)
    return item


@kernel("StackPop", "StackPopV2")
def pop(handle: Array) -> Array:
    stack = unboxed(handle, Stack)
    require(stack.items, "the stack is empty")
    return stack.items.pop()
