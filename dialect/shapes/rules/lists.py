"""TensorLists.

A list's subtype is the element shape that it was made with, which its kernels enforce. Its
contents say more: what has been written to it. Readers give unwritten elements that shape too,
unless the element shapes that they are told leave nothing open.
"""

from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.tensors import TensorSpec, shapes_agree
from tf_translate.dialect.shapes.algebra import (
    Contents,
    Dim,
    Shape,
    Tensor,
    add,
    concat,
    join,
    merge,
    multiply,
    sub_shape,
    with_dim,
    with_min_rank,
)
from tf_translate.dialect.shapes.registry import Results, shape_rule

_ANY_SHAPE = Tensor((), (-1,))


def _new_list(dtype: DType, element_shape: Tensor, contents: Contents) -> Tensor:
    declared = element_shape.as_shape()
    if contents.has_blanks and element_shape.constant is None:
        contents = with_item(contents, declared)  # At run time it may settle the blanks' shape.
    return Tensor((), subtypes=(TensorSpec(dtype.base, declared),), contents=contents)


def with_item(contents: Contents, item: Shape) -> Contents:
    return contents._replace(written=(join(item, *contents.written),))


def _contents(handle: Tensor) -> Contents:
    return handle.contents or Contents()


def _declared(handle: Tensor) -> Shape:
    return handle.subtypes[0].shape if len(handle.subtypes) == 1 else None


def _updated(handle: Tensor, contents: Contents) -> Tensor:
    return Tensor((), subtypes=handle.subtypes, contents=contents)


def _element(handle: Tensor, element_shape: Tensor) -> Shape:
    """The shape of an element that is read."""
    told, contents = element_shape.as_shape(), _contents(handle)
    declared = _declared(handle)
    shape = merge(declared, told) if shapes_agree(declared, told) else join(declared, told)
    if contents.has_blanks and element_shape.constant is None:
        return shape
    written = merge(*contents.written)
    return merge(shape, written) if shapes_agree(shape, written) else join(shape, written)


def _rows(tensor: Tensor) -> Shape:
    return sub_shape(with_min_rank(tensor.shape, 1), 1)


def _count(value: Dim) -> Dim:
    return None if value is None or value < 0 else value


@shape_rule("EmptyTensorList")
def empty_list(element_shape: Tensor, *, element_dtype: DType) -> Tensor:
    return _new_list(element_dtype, element_shape, Contents(0, ()))


@shape_rule("TensorListReserve")
def reserve(element_shape: Tensor, length: Tensor, *, element_dtype: DType) -> Tensor:
    return _new_list(element_dtype, element_shape, Contents(_count(length.scalar), ()))


@shape_rule("TensorListFromTensor")
def from_tensor(tensor: Tensor, element_shape: Tensor) -> Tensor:
    row = merge(_rows(tensor), element_shape.as_shape())
    return _new_list(tensor.dtype, element_shape, Contents(tensor.dim(0), (row,), False))


@shape_rule("TensorListScatter", "TensorListScatterV2")
def scatter(
    tensor: Tensor, indices: Tensor, element_shape: Tensor, least: Tensor = _ANY_SHAPE
) -> Tensor:
    length = None
    if indices.constant is not None and least.scalar is not None:
        length = max(least.scalar, max(indices.constant, default=-1) + 1)
    contents = Contents(length, (_rows(tensor),))
    return _new_list(tensor.dtype, element_shape, contents)


@shape_rule("TensorListSplit")
def split(tensor: Tensor, element_shape: Tensor, lengths: Tensor) -> Tensor:
    contents = Contents(lengths.size, (with_dim(tensor.shape, 0, None),), False)
    return _new_list(tensor.dtype, element_shape, contents)


@shape_rule("TensorListScatterIntoExistingList")
def scatter_into(handle: Tensor, tensor: Tensor, indices: Tensor) -> Tensor:
    old, length = _contents(handle), None
    if old.length is not None and indices.constant is not None:
        length = max(old.length, max(indices.constant, default=-1) + 1)
    return _updated(handle, Contents(length, with_item(old, _rows(tensor)).written))


@shape_rule("TensorListSetItem")
def set_item(
    handle: Tensor, index: Tensor, item: Tensor, *, resize_if_index_out_of_bounds: bool
) -> Tensor:
    contents = with_item(_contents(handle), item.shape)
    return _updated(
        handle, Contents(None, contents.written) if resize_if_index_out_of_bounds else contents
    )


@shape_rule("TensorListPushBack")
def push_back(handle: Tensor, item: Tensor) -> Tensor:
    old = with_item(_contents(handle), item.shape)
    return _updated(handle, Contents(add(old.length, 1), old.written, old.has_blanks))


@shape_rule("TensorListPushBackBatch")
def push_back_batch(handles: Tensor, items: Tensor) -> Tensor:
    return Tensor(merge(handles.shape, (items.dim(0),)), subtypes=handles.subtypes)


@shape_rule("TensorListPopBack")
def pop_back(handle: Tensor, element_shape: Tensor) -> Results:
    old = _contents(handle)
    rest = Contents(_count(add(old.length, -1)), old.written, old.has_blanks)
    return [_updated(handle, rest), _element(handle, element_shape)]


@shape_rule("TensorListResize")
def resize(handle: Tensor, length: Tensor) -> Tensor:
    # The list's own element shape may be sharper at run time, and then decides for the blanks.
    contents = with_item(Contents(_count(length.scalar), ()), None)
    return _updated(handle, contents)


@shape_rule("TensorListConcatLists")
def concat_lists(first: Tensor, second: Tensor) -> Tensor:
    declared = merge(_declared(first), _declared(second))  # The kernel wants them identical.
    subtypes = tuple(spec._replace(shape=declared) for spec in first.subtypes or second.subtypes)
    return Tensor(merge(first.shape, second.shape), subtypes=subtypes)


@shape_rule("TensorListLength")
def length_of(handle: Tensor) -> Tensor:
    return Tensor((), (_contents(handle).length,))


@shape_rule("TensorListElementShape")
def element_shape_of(handle: Tensor) -> Shape:
    declared = _declared(handle)
    return None if declared is None else (len(declared),)


@shape_rule("TensorListGetItem")
def get_item(handle: Tensor, index: Tensor, element_shape: Tensor) -> Shape:
    return _element(handle, element_shape)


@shape_rule("TensorListGather")
def gather(handle: Tensor, indices: Tensor, element_shape: Tensor) -> Shape:
    return concat((indices.size,), _element(handle, element_shape))


@shape_rule("TensorListStack")
def stack(handle: Tensor, element_shape: Tensor, *, num_elements: int) -> Shape:
    length = _contents(handle).length if num_elements < 0 else num_elements
    return concat((length,), _element(handle, element_shape))


@shape_rule("TensorListConcatV2")
def concat_v2(handle: Tensor, element_shape: Tensor) -> Results:
    contents, element = _contents(handle), _element(handle, element_shape)
    if not element:
        return [None, (contents.length,)]
    # The first size that the op is told is not enforced, so only the written one counts.
    leading = None if contents.has_blanks else Tensor(merge(*contents.written) or None).dim(0)
    return [(multiply(contents.length, leading), *element[1:]), (contents.length,)]


@shape_rule("TensorListConcat")
def concat_v1(handle: Tensor, *, element_shape: Shape) -> Results:
    if element_shape is None:
        return concat_v2(handle, _ANY_SHAPE)
    sizes = tuple(-1 if size is None else size for size in element_shape)
    return concat_v2(handle, Tensor((len(sizes),), sizes))
