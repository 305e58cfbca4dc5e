"""The ops on a tensor of rows that do the work of each op on a list or an array.

An element that was never written is zeros, as it is when TensorFlow reads it. If a size of the
elements is known only from what is written, the rows start with 0 there, and the first write pads
them to that size.
"""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from xdsl.ir import SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.decompositions.sizes import (
    DynamicSize,
    Size,
    larger,
    scalar,
    size_of,
    sizes_in,
    smaller,
    vector,
)
from tf_translate.dialect.decompositions.values import Value, cast, find_constant
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.rules import FunctionT, Rule
from tf_translate.dialect.ir.tensors import TensorSpec, spec_of
from tf_translate.dialect.ir.tf_type import Shape


class Layout(NamedTuple):
    """How the lists of one family are held."""

    dtype: DType
    element: tuple[int | None, ...]
    declared: Shape
    """The shape of the elements that the lists are made with."""
    has_unsized: bool
    """Whether rows may still have 0 for a size that is None in `element`."""
    is_dynamic_array: bool
    changes_shape: bool
    """Whether the rows may have another shape after an iteration of a loop."""


class Access(Enum):
    NONE = auto()
    SIZES = auto()
    ALL = auto()
    """It stacks elements, which fails unless they have one shape."""
    SOME = auto()
    """It also works on elements of several shapes."""


class Writes(Enum):
    ITEM = auto()
    ROWS = auto()
    PIECES = auto()


class ListOp(NamedTuple):
    rule: Rule
    access: Access
    writes: Writes | None


LIST_OPS: dict[str, ListOp] = {}


def _lowering(
    *names: str, access: Access = Access.NONE, writes: Writes | None = None
) -> Callable[[FunctionT], FunctionT]:
    def register(function: FunctionT) -> FunctionT:
        LIST_OPS.update(dict.fromkeys(names, ListOp(Rule(function), access, writes)))
        return function

    return register


# Sizes.


def stated_shape(element_shape: SSAValue) -> Shape:
    """What an `element_shape` operand says before the graph runs."""
    constant, shape = find_constant(element_shape), spec_of(element_shape.type).shape
    if constant is None:
        return (None,) * shape[0] if shape and shape[0] is not None else None
    return tuple(None if size < 0 else int(size) for size in constant) if constant.ndim else None


def _told(element_shape: SSAValue | Shape, layout: Layout) -> list[Size]:
    """The sizes of an element by an op's operand or attribute, with 0 for those still unknown."""
    told: Sequence[Size] = [0] * len(layout.element)
    if isinstance(element_shape, SSAValue):
        if None in layout.element and spec_of(element_shape.type).shape != ():
            told = [larger(size, 0) for size in sizes_in(element_shape)]
    elif element_shape is not None:
        told = [size or 0 for size in element_shape]
    pairs = zip(layout.element, told, strict=True)
    return [size if known is None else known for known, size in pairs]


def _size(value: Value, axis: int) -> Size:
    """As `size_of`, also for an operand whose rank only its list tells."""
    if spec_of(SSAValue.get(value).type).shape is None:
        return DynamicSize(ops.gather_v2(ops.shape(value), axis, 0))
    return size_of(value, axis)


def _element_sizes(rows: Value, layout: Layout) -> list[Size]:
    sizes = enumerate(layout.element, start=1)
    return [_size(rows, axis) if size is None else size for axis, size in sizes]


def _count(value: Value) -> Size:
    constant = find_constant(value)
    return DynamicSize(cast(value, dtypes.INT32)) if constant is None else int(constant.item())


def _length_for(indices: Value) -> Size:
    """The least length of a list that has these indices."""
    constant = find_constant(indices)
    if constant is not None:
        return int(constant.max(initial=-1)) + 1
    return DynamicSize(ops.max_(ops.concat_v2([indices, vector([-1])], 0), 0)) + 1


# Rows.


def _blank(length: Size, sizes: Sequence[Size], layout: Layout) -> Value:
    zeros: dict[DType, bytes | int] = {dtypes.STRING: b"", dtypes.BOOL: False}
    zero = zeros.get(layout.dtype, 0)
    return ops.fill(vector([length, *sizes]), ops.const(zero, layout.dtype))


def _sized(rows: Value, wanted: Sequence[Size], layout: Layout) -> Value:
    """The rows, with the wanted size wherever they have none yet."""
    paddings: list[Size] = [0, 0]
    for axis, (known, size) in enumerate(zip(layout.element, wanted, strict=True), start=1):
        is_open = layout.has_unsized and known is None and size != 0
        paddings += [0, size * (1 - smaller(_size(rows, axis), 1)) if is_open else 0]
    if all(padding == 0 for padding in paddings):
        return rows
    return ops.pad(rows, ops.reshape(vector(paddings), [len(paddings) // 2, 2]))


def _at_least(rows: Value, length: Size, layout: Layout) -> Value:
    missing = larger(length - _size(rows, 0), 0)
    if missing == 0:
        return rows
    return ops.concat_v2([rows, _blank(missing, _element_sizes(rows, layout), layout)], 0)


def _first(rows: Value, length: Size, layout: Layout) -> Value:
    rank = len(layout.element)
    return ops.slice_(rows, vector([0] * (rank + 1)), vector([length, *[-1] * rank]))


def _with_rows(rows: Value, indices: Value, new: Value, layout: Layout, *, grows: bool) -> Value:
    rows = _sized(rows, _element_sizes(new, layout), layout)
    if grows:
        rows = _at_least(rows, _length_for(indices), layout)
    return ops.tensor_scatter_update(rows, ops.reshape(indices, [-1, 1]), new)


def _with_item(rows: Value, index: Value, item: Value, layout: Layout, *, grows: bool) -> Value:
    indices = ops.reshape(index, [1])
    return _with_rows(rows, indices, ops.expand_dims(item, 0), layout, grows=grows)


def _as_pieces(tensor: Value, lengths: Value, layout: Layout) -> Value:
    """The layout has made sure that the lengths are constant and equal."""
    rest = [_size(tensor, axis) for axis in range(1, len(layout.element))]
    each = sizes_in(lengths)
    return ops.reshape(tensor, vector([len(each), each[0], *rest]))


def _concatenated(rows: Value, layout: Layout) -> list[Value]:
    length, (leading, *rest) = _size(rows, 0), _element_sizes(rows, layout)
    lengths = ops.fill(vector([length]), scalar(leading, dtypes.INT64))
    return [ops.reshape(rows, vector([length * leading, *rest])), lengths]


# TensorLists.


@_lowering("EmptyTensorList")
def _empty(element_shape: SSAValue, *, layout: Layout) -> Value:
    return _blank(0, _told(element_shape, layout), layout)


@_lowering("FakeParam")
def _absent(*, layout: Layout) -> Value:
    return _blank(0, _told(None, layout), layout)


@_lowering("TensorListReserve")
def _reserve(element_shape: SSAValue, length: Value, *, layout: Layout) -> Value:
    return _blank(_count(length), _told(element_shape, layout), layout)


@_lowering("TensorListFromTensor", writes=Writes.ROWS)
def _from_tensor(tensor: Value) -> Value:
    return tensor


@_lowering("TensorListSplit", writes=Writes.PIECES)
def _split(tensor: Value, element_shape: Value, lengths: Value, *, layout: Layout) -> Value:
    return _as_pieces(tensor, lengths, layout)


@_lowering("TensorListScatter", "TensorListScatterV2", writes=Writes.ROWS)
def _scatter(
    tensor: Value,
    indices: Value,
    element_shape: Value,
    least: Value | None = None,
    *,
    layout: Layout,
) -> Value:
    length = larger(_length_for(indices), 0 if least is None else _count(least))
    blank = _blank(length, _element_sizes(tensor, layout), layout)
    return ops.tensor_scatter_update(blank, ops.reshape(indices, [-1, 1]), tensor)


@_lowering("TensorListScatterIntoExistingList", writes=Writes.ROWS)
def _scatter_into(rows: Value, tensor: Value, indices: Value, *, layout: Layout) -> Value:
    return _with_rows(rows, indices, tensor, layout, grows=True)


@_lowering("TensorListSetItem", writes=Writes.ITEM)
def _set_item(
    rows: Value, index: Value, item: Value, *, resize_if_index_out_of_bounds: bool, layout: Layout
) -> Value:
    return _with_item(rows, index, item, layout, grows=resize_if_index_out_of_bounds)


@_lowering("TensorListPushBack", writes=Writes.ITEM)
def _push_back(rows: Value, item: Value, *, layout: Layout) -> Value:
    row = ops.expand_dims(item, 0)
    return ops.concat_v2([_sized(rows, _element_sizes(row, layout), layout), row], 0)


@_lowering("TensorListResize")
def _resize(rows: Value, length: Value, *, layout: Layout) -> Value:
    return _first(_at_least(rows, _count(length), layout), _count(length), layout)


@_lowering("ZerosLike")
def _zeros_like(rows: Value, *, layout: Layout) -> Value:
    return _blank(_size(rows, 0), _element_sizes(rows, layout), layout)


@_lowering("TensorListPopBack", access=Access.SOME)
def _pop_back(rows: Value, element_shape: SSAValue, *, layout: Layout) -> list[Value]:
    last = _size(rows, 0) - 1
    return [_first(rows, last, layout), _get(rows, scalar(last), element_shape, layout=layout)]


@_lowering("TensorListGetItem", "TensorListGather", access=Access.SOME)
def _get(rows: Value, indices: Value, element_shape: SSAValue, *, layout: Layout) -> Value:
    return ops.gather_v2(_stack(rows, element_shape, layout=layout), indices, 0)


@_lowering("TensorListStack", access=Access.ALL)
def _stack(rows: Value, element_shape: SSAValue | Shape, *, layout: Layout) -> Value:
    return _sized(rows, _told(element_shape, layout), layout) if layout.has_unsized else rows


@_lowering("TensorListConcatV2", access=Access.SOME)
def _concat_v2(rows: Value, element_shape: SSAValue, *, layout: Layout) -> list[Value]:
    return _concatenated(_stack(rows, element_shape, layout=layout), layout)


@_lowering("TensorListConcat", access=Access.SOME)
def _concat(rows: Value, *, element_shape: Shape, layout: Layout) -> list[Value]:
    return _concatenated(_stack(rows, element_shape, layout=layout), layout)


@_lowering("TensorListLength", access=Access.SIZES)
def _length(rows: Value) -> Value:
    return scalar(_size(rows, 0))


@_lowering("TensorListElementShape", access=Access.SIZES)
def _element_shape(*, result_specs: Sequence[TensorSpec], layout: Layout) -> Value:
    declared = layout.declared
    sizes = -1 if declared is None else [-1 if size is None else size for size in declared]
    return ops.const(sizes, result_specs[0].dtype)


# TensorArrays. The flow holds the rows, and the handle is left without a use.


@_lowering("TensorArrayV3")
def _array(size: Value, *, element_shape: Shape, layout: Layout) -> list[Value]:
    return [scalar(0), _blank(_count(size), _told(element_shape, layout), layout)]


@_lowering("TensorArrayWriteV3", writes=Writes.ITEM)
def _write(handle: Value, index: Value, item: Value, rows: Value, *, layout: Layout) -> Value:
    return _with_item(rows, index, item, layout, grows=layout.is_dynamic_array)


@_lowering("TensorArrayScatterV3", writes=Writes.ROWS)
def _write_rows(handle: Value, indices: Value, new: Value, rows: Value, *, layout: Layout) -> Value:
    return _with_rows(rows, indices, new, layout, grows=layout.is_dynamic_array)


@_lowering("TensorArraySplitV3", writes=Writes.PIECES)
def _write_pieces(
    handle: Value, tensor: Value, lengths: Value, rows: Value, *, layout: Layout
) -> Value:
    indices = vector(range(len(sizes_in(lengths))))
    return _write_rows(handle, indices, _as_pieces(tensor, lengths, layout), rows, layout=layout)


@_lowering("TensorArrayReadV3", access=Access.SOME)
def _read(handle: Value, index: Value, rows: Value) -> Value:
    return ops.gather_v2(rows, index, 0)


@_lowering("TensorArrayGatherV3", access=Access.ALL)
def _gather(
    handle: Value, indices: Value, rows: Value, *, element_shape: Shape, layout: Layout
) -> Value:
    return ops.gather_v2(_stack(rows, element_shape, layout=layout), indices, 0)


@_lowering("TensorArrayConcatV3", access=Access.SOME)
def _concat_array(
    handle: Value, rows: Value, *, element_shape_except0: Shape, layout: Layout
) -> list[Value]:
    told = None if element_shape_except0 is None else (None, *element_shape_except0)
    return _concatenated(_stack(rows, told, layout=layout), layout)


@_lowering("TensorArraySizeV3", access=Access.SIZES)
def _array_size(handle: Value, rows: Value) -> Value:
    return _length(rows)


@_lowering("TensorArrayCloseV3")
def _close() -> None:
    pass
