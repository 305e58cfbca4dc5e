"""The table of kernels, and what they share: dtypes, splats, rounding and the size cap.

A kernel takes operands as arrays and attributes as keyword-only arguments; the keyword `out` is
the dtype of the first result. Where TensorFlow would fail, or its answer depends on the machine,
a kernel calls `require`, or lets NumPy raise, and the op is not folded.
"""

from __future__ import annotations

import inspect
import math
from collections.abc import Callable, Collection, Sequence
from contextvars import ContextVar
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from tf_translate.dialect.ir import dtypes as d
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.tensors import spec_of
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.xdsl_compat import type_of

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

BOOL = frozenset({d.BOOL})
INDEX = frozenset({d.INT32, d.INT64})
SIGNED = INDEX | {d.INT8, d.INT16}
UNSIGNED = frozenset({d.UINT8, d.UINT16, d.UINT32, d.UINT64})
INTEGER = SIGNED | UNSIGNED
WIDE_FLOAT = frozenset({d.FLOAT32, d.FLOAT64})
NARROW_FLOAT = frozenset({d.FLOAT16, d.BFLOAT16})
FLOAT = WIDE_FLOAT | NARROW_FLOAT
REAL = INTEGER | FLOAT
COMPLEX = frozenset({d.COMPLEX64, d.COMPLEX128})
ANY = REAL | COMPLEX | {d.BOOL, d.STRING}

Style = Literal["view", "copy", "compute", "elementwise"]
"""How a kernel is called.

view: it gives views of its operands, so a splat of any size is safe.
copy: it moves elements, so each splat operand must fit under the cap.
compute: as copy; also, 16-bit floats are widened, and subnormal floats are zero.
elementwise: as compute, but operands broadcast, and a splat arrives as one element.
"""


class Kernel(NamedTuple):
    function: Callable[..., Any]
    style: Style
    dtypes: Collection[DType]
    typed_operand: int
    """The operand that must have one of `dtypes`."""
    sees_subnormals: bool
    """Its operands keep their subnormal floats, because TensorFlow's kernel may notice them."""
    attrs: tuple[str, ...]


DEFAULT_MAX_BYTES = 1 << 20
KERNELS: dict[str, Kernel] = {}
_max_elements: ContextVar[int] = ContextVar("max_elements")


def kernel(
    names: str,
    style: Style,
    dtypes: Collection[DType] = ANY,
    typed_operand: int = 0,
    *,
    sees_subnormals: bool = False,
) -> Callable[[Function], Function]:
    """Register a function for the ops in `names`, which are separated by spaces."""

    def register(function: Function) -> Function:
        attrs = inspect.getfullargspec(function).kwonlyargs if inspect.isfunction(function) else ()
        for name in names.split():
            KERNELS[name] = Kernel(
                function, style, dtypes, typed_operand, sees_subnormals, tuple(attrs)
            )
        return function

    return register


def require(condition: object) -> None:
    if not condition:
        raise ValueError("TensorFlow gives no sure answer")


def reserve(shape: Sequence[int]) -> None:
    """Give up now if a result of this shape would pass the cap."""
    require(math.prod(map(int, shape)) <= _max_elements.get())


def scalar(array: Array) -> int:
    require(array.ndim == 0)
    return int(array)


def vector(array: Array) -> list[int]:
    require(array.ndim == 1 and array.size <= 1 << 16)
    return [int(item) for item in array]


def axis_of(axis: int, rank: int) -> int:
    require(-rank <= axis < rank)
    return axis % rank


def is_splat(array: Array) -> bool:
    steps = zip(array.shape, array.strides, strict=True)
    return array.size > 0 and not any(stride for size, stride in steps if size > 1)


def first(array: Array) -> Array:
    """The first element, as an array of the same rank."""
    return array[(slice(1),) * array.ndim] if array.ndim else array


def without_subnormals(array: Array) -> Array:
    """TensorFlow runs its kernels with the processor set to take subnormal floats as zero."""
    if array.dtype not in (np.float32, np.float64):
        return array
    is_tiny = np.abs(array) < np.finfo(array.dtype).tiny
    return np.where(is_tiny, array * 0, array) if is_tiny.any() else array


def require_normal(*arrays: Array) -> None:
    require(all(np.array_equal(x, without_subnormals(x), equal_nan=True) for x in arrays))


def stored_bytes(value: TensorAttr) -> int:
    content = value.data.content
    return len(content) if isinstance(content, bytes) else sum(map(len, content)) + len(content)


def evaluate(op: TFOp, operands: Sequence[TensorAttr], max_bytes: int) -> list[TensorAttr] | None:
    """An op's results; None if they are not sure, or take more than `max_bytes`, splats aside."""
    found = KERNELS.get(op.schema.name)
    if found is None or not op.results:
        return None
    if operands[found.typed_operand].data.dtype not in found.dtypes:
        return None
    result_dtypes = [spec_of(type_of(result)).dtype for result in op.results]
    if not ANY.issuperset(result_dtypes):
        return None
    attrs = {name: result_dtypes[0] if name == "out" else op.attr(name) for name in found.attrs}
    token = _max_elements.set(max(max_bytes // (result_dtypes[0].itemsize or 1), 1))
    try:
        with np.errstate(all="ignore"):
            inputs = [operand.numpy() for operand in operands]
            arrays = _run(found, inputs, attrs)
            reserve([sum(array.size for array in arrays if not is_splat(array))])
            results = [
                _constant(array, dtype, operands[0], inputs[0])
                for array, dtype in zip(arrays, result_dtypes, strict=True)
            ]
    except (ValueError, IndexError, OverflowError, RuntimeError):  # The last, past 32 axes.
        return None
    finally:
        _max_elements.reset(token)
    size = sum(stored_bytes(result) for result in results if not result.is_splat)
    return results if size <= max_bytes else None


def _run(found: Kernel, arrays: list[Array], attrs: dict[str, Any]) -> list[Array]:
    shape = None
    if found.style == "elementwise":
        shape = np.broadcast_shapes(*(array.shape for array in arrays))
        require(len(shape) <= _MAX_BROADCAST_RANK or _need_no_broadcast(arrays))
        arrays = [first(array) if is_splat(array) else array for array in arrays]
        reserve(np.broadcast_shapes(*(array.shape for array in arrays)))
    elif found.style != "view":
        for array in filter(is_splat, arrays):
            reserve(array.shape)
    computes = found.style in ("compute", "elementwise")
    if computes:
        arrays = list(map(widened, arrays))
        arrays = arrays if found.sees_subnormals else list(map(without_subnormals, arrays))
    returned = found.function(*arrays, **attrs)
    results = [_as_array(item) for item in (returned if type(returned) is list else [returned])]
    if computes:
        results = list(map(without_subnormals, results))
    return results if shape is None else [np.broadcast_to(results[0], shape)]


_MAX_BROADCAST_RANK = 5


def _need_no_broadcast(arrays: list[Array]) -> bool:
    return len({array.shape for array in arrays if array.size != 1}) <= 1


def widened(array: Array) -> Array:
    """Eigen computes with 16-bit floats as float32, and rounds each result."""
    is_narrow = array.itemsize == 2 and array.dtype.kind not in "iu"
    return array.astype(np.float32) if is_narrow else array


def _as_array(result: Any) -> Array:
    return np.asarray(result, dtype=object if type(result) is bytes else None)


def _constant(array: Array, dtype: DType, source: TensorAttr, source_array: Array) -> TensorAttr:
    if is_splat(array):
        content = TensorAttr.from_numpy(first(array), dtype).data.content
    elif dtype is source.data.dtype and _is_all_of(array, source_array):
        content = source.data.content  # Identity and Reshape copy no weights.
    else:
        return TensorAttr.from_numpy(array, dtype)
    return TensorAttr.of(dtype, array.shape, content)


def _is_all_of(view: Array, whole: Array) -> bool:
    same_start = view.__array_interface__["data"][0] == whole.__array_interface__["data"][0]
    is_dense = view.flags.c_contiguous and whole.flags.c_contiguous
    return same_start and is_dense and view.size == whole.size and view.dtype == whole.dtype
