"""TensorArrays and stacks, the containers of TF1 loops.

The handle of an array has the element shape that it was made with, and its length. Its flow has
the shape of what was written, which holds for all elements if the array keeps them identical.
"""

from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.tensors import TensorSpec, shapes_agree
from tf_translate.dialect.shapes.algebra import (
    Contents,
    Shape,
    Tensor,
    concat,
    merge,
    sub_shape,
    with_dim,
)
from tf_translate.dialect.shapes.registry import Results, shape_rule
from tf_translate.dialect.shapes.rules.lists import with_item

_HANDLE = (2,)
"""A container and a name."""


def _versions(name: str) -> tuple[str, ...]:
    return f"TensorArray{name}", f"TensorArray{name}V2", f"TensorArray{name}V3"


@shape_rule(*_versions(""))
def create(
    size: Tensor,
    *,
    dtype: DType,
    element_shape: Shape,
    dynamic_size: bool,
    identical_element_shapes: bool = False,
) -> Results:
    length = None if dynamic_size or (size.scalar or 0) < 0 else size.scalar
    subtypes = (TensorSpec(dtype.base, element_shape),)
    return [
        Tensor(_HANDLE, subtypes=subtypes, contents=Contents(length)),
        Tensor((), contents=Contents(written=()) if identical_element_shapes else None),
    ]


@shape_rule(*_versions("Grad"))
def gradient(handle: Tensor) -> Results:
    return [Tensor(_HANDLE, subtypes=handle.subtypes), ()]


@shape_rule("TensorArrayGradWithShape")
def gradient_with_shape(handle: Tensor, flow: Tensor, prefix: Tensor) -> Results:
    held = (TensorSpec(s.dtype, concat(prefix.as_shape(), s.shape)) for s in handle.subtypes)
    return [Tensor(_HANDLE, subtypes=tuple(held)), ()]


def _after_writing(flow: Tensor, item: Shape) -> Tensor:
    return Tensor((), contents=flow.contents and with_item(flow.contents, item))


@shape_rule(*_versions("Write"))
def write(handle: Tensor, index: Tensor, value: Tensor, flow: Tensor) -> Tensor:
    return _after_writing(flow, value.shape)


@shape_rule(*_versions("Scatter"))
def scatter(handle: Tensor, indices: Tensor, value: Tensor, flow: Tensor) -> Tensor:
    return _after_writing(flow, sub_shape(value.shape, 1))


@shape_rule("TensorArrayUnpack", *_versions("Split"))
def write_pieces() -> Shape:
    return ()


def _element(handle: Tensor, flow: Tensor, told: Shape = None) -> Shape:
    shape = handle.subtypes[0].shape if handle.subtypes else None
    # A gradient array has no contents, and is read with the flow of another array.
    written = flow.contents.written if flow.contents and handle.contents else ()
    for other in (told, *written):
        shape = merge(shape, other) if shapes_agree(shape, other) else shape
    return shape


@shape_rule(*_versions("Read"))
def read(handle: Tensor, index: Tensor, flow: Tensor) -> Shape:
    return _element(handle, flow)


@shape_rule(*_versions("Gather"))
def gather(handle: Tensor, indices: Tensor, flow: Tensor, *, element_shape: Shape) -> Shape:
    return concat((indices.size,), _element(handle, flow, element_shape))


@shape_rule("TensorArrayPack")
def pack(handle: Tensor, flow: Tensor, *, element_shape: Shape) -> Shape:
    return concat((size_of(handle).scalar,), _element(handle, flow, element_shape))


@shape_rule(*_versions("Concat"))
def concatenate(handle: Tensor, flow: Tensor) -> Results:
    return [with_dim(_element(handle, flow) or None, 0, None), (size_of(handle).scalar,)]


@shape_rule(*_versions("Size"))
def size_of(handle: Tensor) -> Tensor:
    return Tensor((), (handle.contents and handle.contents.length,))


@shape_rule("Stack", "StackV2")
def stack() -> Shape:
    return _HANDLE


@shape_rule("StackPush", "StackPushV2")
def push(handle: Tensor, element: Tensor) -> Tensor:
    return element
