"""What kernels share: checks of their operands, and arithmetic on narrow floats."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

import ml_dtypes
import numpy as np
from numpy.typing import NDArray

from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.tensors import shapes_agree
from tf_translate.dialect.ir.tf_type import Shape, shape_text

Array: TypeAlias = NDArray[Any]
float_info: Any = ml_dtypes.finfo
"""As `np.finfo`, also for bfloat16 and the narrower floats."""


class KernelError(Exception):
    """TensorFlow's kernel would fail on these operands."""


def require(condition: object, cause: str) -> None:
    if not condition:
        raise KernelError(cause)


def require_rank(rank: int, **operands: Array) -> None:
    for name, array in operands.items():
        if array.ndim != rank:
            raise KernelError(f"{name} must have rank {rank}, but has shape {list(array.shape)}")


def scalar(array: Array, name: str) -> int:
    require_rank(0, **{name: array})
    return int(array)


def vector(array: Array, name: str) -> list[int]:
    require_rank(1, **{name: array})
    return list(array.tolist())


def axis_index(axis: int, rank: int) -> int:
    """An axis that may count from the end, counted from the start."""
    require(-rank <= axis < rank, f"axis {axis} is out of range for rank {rank}")
    return axis % rank


def require_in_range(indices: Array, size: int) -> None:
    """Unlike NumPy's indices, TensorFlow's do not count from the end."""
    outside = (indices < 0) | (indices >= size)
    if outside.any():
        raise KernelError(f"index {indices[outside][0]} is not in [0, {size})")


def zero_like(x: Array) -> Array:
    """The scalar that TensorFlow fills with: for strings, the empty one."""
    return np.array(b"", object) if x.dtype == object else np.zeros((), x.dtype)


def is_integer(x: Array) -> bool:
    return x.dtype.kind in "iu"


def finite_range(x: Array) -> tuple[Any, Any]:
    """The lowest and the highest finite number of an array's dtype."""
    limits = np.iinfo(x.dtype) if is_integer(x) else float_info(x.dtype)
    return limits.min, limits.max


def widened(x: Array) -> Array:
    """Floats of 16 bits or fewer as float32, for a computation that rounds only at its end."""
    return x.astype(np.float32) if x.itemsize <= 2 and "float" in x.dtype.name else x


def without_subnormals(array: Array) -> Array:
    """TensorFlow runs its kernels with the processor set to take subnormal floats as zero."""
    if array.dtype.name not in ("bfloat16", "float32", "float64"):
        return array
    wide = widened(array)
    is_tiny = (np.abs(wide) < np.finfo(wide.dtype).tiny) & (wide != 0)
    return np.where(is_tiny, wide * 0, wide).astype(array.dtype) if is_tiny.any() else array


def merged_shape(first: Shape, second: Shape) -> Shape:
    """All that two descriptions of one shape say."""
    if first is None or second is None:
        return second if first is None else first
    if not shapes_agree(first, second):
        raise KernelError(f"the shapes [{shape_text(first)}] and [{shape_text(second)}] differ")
    return tuple(b if a is None else a for a, b in zip(first, second, strict=True))


def partial_shape(sizes: Array) -> Shape:
    """The shape that an operand spells, with -1 for an unknown size, or alone for any rank."""
    if sizes.ndim == 0 and sizes == -1:
        return None
    require((sizes >= -1).all(), f"{sizes.tolist()} is not a shape")
    return tuple(None if size == -1 else size for size in vector(sizes, "a shape"))


def zeros(shape: Sequence[int], dtype: DType) -> Array:
    return np.broadcast_to(zero_like(np.empty(0, dtype.numpy)), shape)


def objects(items: Iterable[object], shape: Sequence[int] = (-1,)) -> Array:
    """A tensor of strings or of variants."""
    return np.fromiter(items, object).reshape(shape)


def each_string(function: Callable[..., Any], *operands: Array) -> Array:
    """Apply a function of bytes to the elements of tensors, which broadcast."""
    return np.asarray(np.frompyfunc(function, len(operands), 1)(*operands), object)
