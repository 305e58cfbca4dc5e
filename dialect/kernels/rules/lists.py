"""TensorLists and optionals."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.tf_type import Shape
from tf_translate.dialect.kernels.arrays import (
    Array,
    KernelError,
    merged_shape,
    objects,
    partial_shape,
    require,
    scalar,
    vector,
    zeros,
)
from tf_translate.dialect.kernels.registry import kernel
from tf_translate.dialect.kernels.resources import boxed, unboxed
from tf_translate.dialect.kernels.variants import Optional, TensorList


def full_shape(shape: Shape, others: Iterable[Shape] = ()) -> tuple[int, ...]:
    """The shape of the items, from the first descriptions that together give all of it."""
    remaining = iter(others)
    while shape is None or None in shape:
        try:
            shape = merged_shape(shape, next(remaining))
        except StopIteration:
            raise KernelError("no item is set, and the shape of the items is unknown") from None
    return tuple(size or 0 for size in shape)


def stacked(items: Sequence[Array | None], shape: Shape, dtype: DType) -> Array:
    """Zeros stand for the items that are not set."""
    blank = zeros(full_shape(shape, (x.shape for x in items if x is not None)), dtype)
    if not items:
        return zeros((0, *blank.shape), dtype)
    return np.stack([blank if item is None else item for item in items])


def rows(tensor: Array, count: int | None = None) -> list[Array]:
    require(tensor.ndim, "a scalar has no rows")
    require(count in (None, len(tensor)), f"there are {len(tensor)} rows for {count} places")
    return [tensor[index, ...] for index in range(len(tensor))]


def pieces(tensor: Array, lengths: Array) -> list[Array]:
    sizes = vector(lengths, "lengths")
    fits = tensor.ndim and sum(sizes) == len(tensor) and min(sizes, default=0) >= 0
    require(fits, f"cannot split shape {list(tensor.shape)} into {sizes}")
    return np.split(tensor, np.cumsum(lengths))[:-1]


def _list(handle: Array) -> TensorList:
    return unboxed(handle, TensorList)


def _shape(items: TensorList, element_shape: Array) -> Shape:
    return merged_shape(items.element_shape, partial_shape(element_shape))


@kernel("EmptyTensorList")
def empty_list(element_shape: Array, max_num_elements: Array) -> Array:
    most = scalar(max_num_elements, "max_num_elements")
    return boxed(TensorList(partial_shape(element_shape), max_length=most))


@kernel("TensorListReserve")
def reserve(element_shape: Array, num_elements: Array) -> Array:
    length = scalar(num_elements, "num_elements")
    return boxed(TensorList(partial_shape(element_shape)).resized(length))


@kernel("TensorListFromTensor")
def from_tensor(tensor: Array, element_shape: Array) -> Array:
    shape = partial_shape(element_shape)
    merged_shape(shape, tensor.shape[1:])
    return boxed(TensorList(shape).with_items(enumerate(rows(tensor))))


@kernel("TensorListSplit")
def split(tensor: Array, element_shape: Array, lengths: Array) -> Array:
    items = TensorList(partial_shape(element_shape))
    return boxed(items.with_items(enumerate(pieces(tensor, lengths))))


@kernel("TensorListScatterIntoExistingList")
def scatter_into(handle: Array, tensor: Array, indices: Array) -> Array:
    places = vector(indices, "indices")
    return boxed(_list(handle).with_items(zip(places, rows(tensor, len(places)), strict=True)))


@kernel("TensorListScatter", "TensorListScatterV2")
def scatter(tensor: Array, indices: Array, element_shape: Array, *num_elements: Array) -> Array:
    length = scalar(num_elements[0], "num_elements") if num_elements else -1
    items = TensorList(partial_shape(element_shape))
    if length != -1:
        items = items.resized(length)
        require((indices < length).all(), f"an index is not in a list of {length} items")
    return scatter_into(boxed(items), tensor, indices)


@kernel("TensorListLength")
def length_of(handle: Array) -> int:
    return _list(handle).length


@kernel("TensorListElementShape")
def element_shape_of(handle: Array) -> Any:
    shape = _list(handle).element_shape
    return -1 if shape is None else tuple(-1 if size is None else size for size in shape)


@kernel("TensorListResize")
def resize(handle: Array, size: Array) -> Array:
    return boxed(_list(handle).resized(scalar(size, "size")))


@kernel("TensorListGetItem")
def get_item(handle: Array, index: Array, element_shape: Array, *, element_dtype: DType) -> Array:
    items = _list(handle)
    item = items.item(scalar(index, "index"))
    if item is not None:
        return item
    others = (each.shape for each in items.items() if each is not None)
    return zeros(full_shape(_shape(items, element_shape), others), element_dtype)


@kernel("TensorListSetItem")
def set_item(
    handle: Array, index: Array, item: Array, *, resize_if_index_out_of_bounds: bool
) -> Array:
    items, place = _list(handle), scalar(index, "index")
    if not resize_if_index_out_of_bounds:
        items.require_index(place)
    return boxed(items.with_item(place, item))


def _pushed(items: TensorList, item: Array) -> TensorList:
    require(items.length != items.max_length, f"the list is full at {items.length} items")
    return items.with_item(items.length, item)


@kernel("TensorListPushBack")
def push_back(handle: Array, tensor: Array) -> Array:
    return boxed(_pushed(_list(handle), tensor))


@kernel("TensorListPushBackBatch")
def push_back_batch(handles: Array, tensor: Array) -> Array:
    lists = map(_list, rows(handles))
    return objects(map(_pushed, lists, rows(tensor, len(handles))), handles.shape)


@kernel("TensorListPopBack")
def pop_back(handle: Array, element_shape: Array, *, element_dtype: DType) -> list[Array]:
    items = _list(handle)
    require(items.length, "the list is empty")
    last = items.item(items.length - 1)
    if last is None:
        last = zeros(full_shape(_shape(items, element_shape)), element_dtype)
    return [boxed(items.resized(items.length - 1)), last]


@kernel("TensorListStack")
def stack(handle: Array, element_shape: Array, *, element_dtype: DType, num_elements: int) -> Array:
    items = _list(handle)
    require(num_elements in (-1, items.length), f"it has {items.length} items, not {num_elements}")
    return stacked(list(items.items()), _shape(items, element_shape), element_dtype)


@kernel("TensorListGather")
def gather(handle: Array, indices: Array, element_shape: Array, *, element_dtype: DType) -> Array:
    items = _list(handle)
    picked = [items.item(index) for index in indices.ravel().tolist()]
    return stacked(picked, _shape(items, element_shape), element_dtype)


def concatenated(
    items: Sequence[Array | None], shape: Shape, dtype: DType, lengths: Sequence[int] = ()
) -> list[Any]:
    """The items joined along their first axis, and its size in each."""
    present = [item for item in items if item is not None]
    require(shape != () and all(item.ndim for item in present), "scalars cannot be concatenated")
    length, declared = (None, None) if shape is None else (shape[0], shape[1:])
    rest = full_shape(declared, (item.shape[1:] for item in present))
    if length is None and rest != declared and len({len(item) for item in present}) == 1:
        length = len(present[0])

    def blank(index: int) -> Array:
        require(
            length is not None or index < len(lengths), f"the length of item {index} is unknown"
        )
        return zeros((lengths[index] if length is None else length, *rest), dtype)

    parts = [blank(index) if item is None else item for index, item in enumerate(items)]
    return [np.concatenate(parts or [zeros((0, *rest), dtype)]), tuple(map(len, parts))]


@kernel("TensorListConcat")
def concat(handle: Array, *, element_dtype: DType, element_shape: Shape) -> list[Any]:
    items = _list(handle)
    shape = merged_shape(items.element_shape, element_shape and (None, *element_shape[1:]))
    return concatenated(list(items.items()), shape, element_dtype)


@kernel("TensorListConcatV2")
def concat_v2(
    handle: Array, element_shape: Array, leading_dims: Array, *, element_dtype: DType
) -> list[Any]:
    items, lengths = _list(handle), leading_dims.ravel().tolist()
    return concatenated(list(items.items()), _shape(items, element_shape), element_dtype, lengths)


@kernel("TensorListConcatLists")
def concat_lists(firsts: Array, seconds: Array) -> Array:
    def joined(first: TensorList, second: TensorList) -> TensorList:
        require(first.element_shape == second.element_shape, "the shapes of the items differ")
        return first.with_items(enumerate(second.items(), first.length))

    require(firsts.shape == seconds.shape, "the two tensors of lists must have one shape")
    lists = (map(_list, rows(each.ravel())) for each in (firsts, seconds))
    return objects(map(joined, *lists), firsts.shape)


@kernel("OptionalNone")
def optional_none() -> Array:
    return boxed(Optional(None))


@kernel("OptionalFromValue")
def optional_from_value(components: Sequence[Array]) -> Array:
    return boxed(Optional(tuple(components)))


@kernel("OptionalHasValue")
def optional_has_value(optional: Array) -> bool:
    return unboxed(optional, Optional).components is not None


@kernel("OptionalGetValue")
def optional_get_value(optional: Array) -> list[Array]:
    components = unboxed(optional, Optional).components
    if components is None:
        raise KernelError("the optional has no value")
    return list(components)


@kernel("FakeParam")
def fake_param(*, dtype: DType, shape: Shape) -> Array:
    """It stands for a result of the branch that is not taken, so nothing reads it."""
    return zeros([size or 0 for size in shape or ()], dtype)
