"""Sparse tensors, and the ops that give one: set operations and CTC decoding."""

from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.translate.onnx.arrays import (
    arange,
    concat,
    counts_of,
    equal,
    expand,
    largest,
    reduce,
    reshape,
    shape_of,
    size_of,
    take,
    transpose,
    unsqueeze,
    vector,
    where,
)
from tf_translate.translate.onnx.builder import Value, constant, int64, node, nodes
from tf_translate.translate.onnx.registry import onnx_rule
from tf_translate.translate.onnx.rules.reductions import any_, sum_


def _strides(shape: Value) -> Value:
    axes = arange(size_of(shape, 0))
    return reduce("ReduceProd", where(axes > unsqueeze(axes, 1), shape, 1), [1])


def _offsets(indices: Value, shape: Value) -> Value:
    return sum_(indices * _strides(shape), constant([1]), keep_dims=False)


def _ascending(keys: Value) -> list[Value]:
    """The keys in order along the last axis, and where each was. Equal ones keep their order."""
    return nodes("TopK", keys, vector(size_of(keys, -1)), count=2, largest=0)


@onnx_rule("SparseReshape")
def sparse_reshape(indices: Value, shape: Value, new_shape: Value) -> list[Value]:
    missing = node("ReduceProd", shape) / node("Max", abs(node("ReduceProd", new_shape)), 1)
    new_shape = where(new_shape < 0, missing, new_shape)
    divisors = node("Max", new_shape, 1)
    return [unsqueeze(_offsets(indices, shape), 1) / _strides(divisors) % divisors, new_shape]


@onnx_rule("SparseReorder")
def reorder(indices: Value, values: Value, shape: Value) -> list[Value]:
    _, order = _ascending(_offsets(indices, shape))
    return [node("Gather", indices, order), node("Gather", values, order)]


@onnx_rule("SparseFillEmptyRows")
def fill_empty_rows(indices: Value, values: Value, shape: Value, default: Value) -> list[Value]:
    is_empty = equal(counts_of(node("Gather", indices, 0, axis=1), node("Gather", shape, 0)), 0)
    empty_rows = transpose(node("NonZero", is_empty), [1, 0])
    added = node("Pad", empty_rows, vector(0, 0, 0, size_of(shape, 0) - 1))
    all_indices = concat([indices, added])
    all_values = concat([values, expand(default, shape_of(added, 0, 1))])
    _, order = _ascending(node("Gather", all_indices, 0, axis=1))
    moved_to = take(_ascending(order)[1], 0, size_of(values, 0))
    return [
        node("Gather", all_indices, order),
        node("Gather", all_values, order),
        is_empty,
        moved_to,
    ]


@onnx_rule("SparseTensorDenseMatMul")
def matmul(
    indices: Value, values: Value, shape: Value, b: Value, *, adjoint_a: bool, adjoint_b: bool
) -> Value:
    axes = (1, 0) if adjoint_a else (0, 1)
    rows, columns = (node("Gather", int64(indices), axis, axis=1) for axis in axes)
    b = transpose(b, [1, 0]) if adjoint_b else b
    terms = node("Gather", b, columns) * unsqueeze(values, 1)
    zeros = expand(constant(0, b.dtype), vector(node("Gather", shape, axes[0]), shape_of(b, 1)))
    positions = expand(unsqueeze(rows, 1), shape_of(terms))
    return node("ScatterElements", zeros, positions, terms, reduction="add")


def _packed_left(values: Value, is_kept: Value) -> list[Value]:
    """The sparse tensor of the kept values, with each row of the last axis closed up."""
    points = transpose(node("NonZero", is_kept), [1, 0])
    counts = node("CumSum", int64(is_kept), -1)
    column = unsqueeze(node("GatherND", counts, points) - 1, 1)
    shape = vector(shape_of(values, 0, -1), largest(reshape(counts, [-1])))
    return [concat([take(points, 0, -1, 1), column], 1), node("GatherND", values, points), shape]


def _is_new(x: Value) -> Value:
    """Whether each element differs from the one before it on the last axis."""
    repeats = equal(x, concat([take(x, 0, 1, -1), take(x, 0, -1, -1)], -1))
    return ~repeats | equal(arange(size_of(x, -1)), 0)


@onnx_rule("DenseToDenseSetOperation")
def set_operation(a: Value, b: Value, *, set_operation: str) -> list[Value]:
    decline_unless(a.dtype.is_integer, "ONNX cannot sort strings")
    candidates, _ = _ascending(concat([a, b], -1))
    in_a, in_b = (
        any_(
            equal(unsqueeze(candidates, -1), unsqueeze(x, -2)), constant([a.rank]), keep_dims=False
        )
        for x in (a, b)
    )
    chosen = {"a-b": ~in_b, "b-a": ~in_a, "intersection": in_a & in_b, "union": in_a | in_b}
    return _packed_left(candidates, chosen[set_operation] & _is_new(candidates))


@onnx_rule("CTCGreedyDecoder")
def greedy_decode(
    logits: Value, lengths: Value, *, merge_repeated: bool, blank_index: int
) -> list[Value]:
    by_batch = transpose(logits, [1, 0, 2])
    best = node("ArgMax", by_batch, axis=2, keepdims=0)
    is_used = arange(size_of(logits, 0)) < unsqueeze(int64(lengths), 1)
    blank = size_of(logits, 2) + blank_index if blank_index < 0 else blank_index
    is_kept = is_used & ~equal(best, blank)
    scores = where(is_used, reduce("ReduceMax", by_batch, [2]), 0)
    decoded = _packed_left(best, is_kept & _is_new(best) if merge_repeated else is_kept)
    return [*decoded, -reduce("ReduceSum", scores, [1], keep=True)]
