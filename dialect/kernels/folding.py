"""Run a kernel on constants, if its results are small and surely those of TensorFlow."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.rules import Declined, decline_unless
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.kernels.arrays import Array, KernelError, widened, without_subnormals
from tf_translate.dialect.kernels.registry import ELEMENTWISE, PreparedKernel

DEFAULT_MAX_BYTES = 1 << 20
_MAX_MULTIPLICATIONS = 1 << 30
_NEGLIGIBLE = 1 << 24
"""Results agree if they differ by at most this many times the least normal float."""

_VIEWS = {"Identity", "StopGradient", "PreventGradient", "Reshape", "ExpandDims", "Squeeze", "Fill"}
_VIEWS |= {"Transpose", "ReverseV2", "BroadcastTo", "Slice", "StridedSlice", "Unpack", "Split"}
_VIEWS |= {"SplitV", "ZerosLike", "OnesLike", "Snapshot", "EnsureShape"}
"""Their kernels allocate nothing, so a splat of any size is safe."""

# These are the beginnings of op names.
_SELECTIONS = "Where", "ListDiff", "Unique", "DynamicPartition", "DynamicStitch"
"""Their shapes depend on the data, but are bounded by their operands'."""
_PRODUCTS = "MatMul", "BatchMatMul", "SparseMatMul"
_SUMS = "AddN", "Sum", "Prod", "Mean", "Cum", "UnsortedSegment", "AvgPool", *_PRODUCTS
_NEVER_FOLDED: tuple[str, ...]
_NEVER_FOLDED = "Conv2D", "Conv3D", "Depthwise", "Stateless", "Svd", "Qr", "Eig", "SelfAdjointEig"
"""Convolutions may take too long, and the others need not give the values that TensorFlow does."""
_NEVER_FOLDED += "StringLower", "StringUpper", "Unicode", "Regex", "StaticRegex"
"""What these give depends on the version of Unicode."""
_NEVER_FOLDED += "AsString", "StringFormat", "EditDistance", "CTC", "NonMax", "CombinedNonMax"
_NEVER_FOLDED += "SparseReduce", "SparseTensorDense", "SparseBincount", "RaggedBincount"
"""The size of their results does not bound their work, or the order of ties and sums is free."""


def fold(
    op: TFOp, operands: Sequence[TensorAttr], results: Sequence[TensorSpec], max_bytes: int
) -> list[TensorAttr] | None:
    """An op's values; None if they are not sure, or take more than `max_bytes`, splats aside.

    `results` is what the op's shape rule says, so that a large result is never computed.
    """
    specs = [*(operand.spec for operand in operands), *results]
    if not results or not all(_is_foldable(spec.dtype) for spec in specs):
        return None
    limit = max(max_bytes // (results[0].dtype.itemsize or _longest_strings(operands)), 1)
    try:
        inputs = [operand.numpy() for operand in operands]
        with np.errstate(all="ignore"):
            arrays = _run(op, inputs, results, limit)
    except (KernelError, Declined, ValueError, RuntimeError):  # The last two, past NumPy's limits.
        return None
    if sum(array.size for array in arrays if not _is_splat(array)) > limit:
        return None
    pairs = zip(arrays, results, strict=True)
    return [_constant(array, spec.dtype, operands, inputs) for array, spec in pairs]


def stored_bytes(value: TensorAttr) -> int:
    content = value.data.content
    return len(content) + (sum(map(len, content)) if isinstance(content, tuple) else 0)


def _is_foldable(dtype: DType) -> bool:
    least_bits = {"int": 8, "uint": 8, "float": 16, "bool": 0, "complex": 0, "string": 0}
    return dtype.kind in least_bits and dtype.bits >= least_bits[dtype.kind]


def _longest_strings(operands: Sequence[TensorAttr]) -> int:
    """A bound on the bytes of one string of the result."""
    strings = (x.stored_values() for x in operands if x.data.dtype is dtypes.STRING)
    return 1 + sum(max(map(len, each), default=0) for each in strings)


def _run(op: TFOp, arrays: list[Array], results: Sequence[TensorSpec], limit: int) -> list[Array]:
    name = op.schema.name
    decline_unless(not name.startswith(_NEVER_FOLDED), "it is never folded")
    run = PreparedKernel(op)
    if name in _VIEWS or (name == "Tile" and _is_splat(arrays[0])):
        return run(arrays)
    if name in ELEMENTWISE:
        shape = np.broadcast_shapes(*(array.shape for array in arrays))
        arrays = [_first(array) if _is_splat(array) else array for array in arrays]
        needed = [math.prod(np.broadcast_shapes(*(array.shape for array in arrays)))]
    else:
        decline_unless(
            name.startswith(_SELECTIONS) or all(r.is_static for r in results), "unknown size"
        )
        needed = [math.prod(size or 1 for size in result.shape or ()) for result in results]
        needed += [array.size for array in arrays if _is_splat(array)]
    decline_unless(max(needed) <= limit, "too large")
    if name.startswith(_PRODUCTS):
        multiplications = math.sqrt(arrays[0].size * arrays[1].size * needed[0])
        decline_unless(multiplications <= _MAX_MULTIPLICATIONS, "too slow")
    decline_unless(_is_sure(op, arrays, results[0].dtype), "TensorFlow's result may vary")
    values = _run_flushed(run, arrays, flushes=name in ELEMENTWISE)
    return [np.broadcast_to(values[0], shape)] if name in ELEMENTWISE else values


def _is_sure(op: TFOp, arrays: Sequence[Array], result: DType) -> bool:
    """Whether TensorFlow gives one answer on every machine, up to the last bits of a float."""
    name = op.schema.name
    if name.startswith(_SUMS):  # With 16 bits, the order of the terms matters too much.
        return not (result.kind == "float" and result.bits == 16)
    if name == "Pow":  # Its kernel does not take subnormal numbers as zero on every machine.
        return all(without_subnormals(x) is x for x in arrays)
    if name in ("ArgMax", "ArgMin", "TopKV2"):
        return bool(op.attr("sorted", True) and np.isfinite(arrays[0]).all())
    if name.endswith("DynamicStitch"):  # A row that no index names is left uninitialized.
        named = np.unique(np.concatenate([x.ravel() for x in arrays[: len(arrays) // 2]]))
        return np.array_equal(named, np.arange(named.size))
    if name == "TensorScatterUpdate":  # Either of two updates of an element may win.
        points = arrays[1].reshape(-1, *arrays[1].shape[-1:])
        return len(np.unique(points, axis=0)) == len(points)
    if name.endswith("Cast") and result.is_integer and widened(arrays[0]).dtype.kind in "fc":
        # C++ leaves the result undefined for a number that is out of range, and for NaN.
        limits, whole = np.iinfo(result.numpy), np.trunc(arrays[0].real.astype(np.float64))
        return bool(((whole >= float(limits.min)) & (whole < float(limits.max + 1))).all())
    return True


def _run_flushed(
    run: Callable[[Sequence[Array]], list[Array]], arrays: Sequence[Array], *, flushes: bool
) -> list[Array]:
    """Most of TensorFlow's arithmetic takes subnormal floats as zero, so that must not matter."""
    values, flushed = run(arrays), list(map(without_subnormals, arrays))
    if any(a is not b for a, b in zip(arrays, flushed, strict=True)):
        others = run(flushed)
        for a, b in zip(map(widened, values), map(widened, others), strict=True):
            decline_unless(_agree(a, b), "it depends on subnormal numbers")
        values = others if flushes else values
    return list(map(without_subnormals, values)) if flushes else values


def _agree(first: Array, second: Array) -> bool:
    if first.shape != second.shape or first.dtype.kind != "f":
        return np.array_equal(first, second)
    slack = float(np.finfo(first.dtype).tiny) * _NEGLIGIBLE
    return np.allclose(first, second, rtol=0, atol=slack, equal_nan=True)


def _is_splat(array: Array) -> bool:
    steps = zip(array.shape, array.strides, strict=True)
    return array.size > 0 and not any(stride for size, stride in steps if size > 1)


def _first(array: Array) -> Array:
    """The first element, as an array of the same rank."""
    return array[(slice(1),) * array.ndim] if array.ndim else array


def _constant(
    array: Array, dtype: DType, operands: Sequence[TensorAttr], inputs: Sequence[Array]
) -> TensorAttr:
    if _is_splat(array):
        content = TensorAttr.from_numpy(_first(array), dtype).data.content
    elif inputs and _is_all_of(array, inputs[0]):
        content = operands[0].data.content  # Identity and Reshape copy no weights.
    else:
        return TensorAttr.from_numpy(array, dtype)
    return TensorAttr.of(dtype, array.shape, content)


def _is_all_of(view: Array, whole: Array) -> bool:
    same_start = view.__array_interface__["data"][0] == whole.__array_interface__["data"][0]
    is_dense = view.flags.c_contiguous and whole.flags.c_contiguous
    return same_start and is_dense and view.size == whole.size and view.dtype == whole.dtype
