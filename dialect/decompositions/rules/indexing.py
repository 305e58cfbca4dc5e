"""Ops that pick, place and reorder elements."""

from collections.abc import Sequence

from tf_translate.dialect import ops
from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.shaping import (
    along,
    fill,
    flatten,
    pad,
    previous,
    transpose,
    unpack,
    untranspose,
)
from tf_translate.dialect.decompositions.sizes import (
    iota,
    known,
    larger,
    product,
    require_equal,
    scalar,
    size_in,
    size_of,
    sizes_in,
    vector,
)
from tf_translate.dialect.decompositions.values import (
    Value,
    cast,
    check,
    conjugate,
    constant_of,
    dtype_of,
    find_constant,
    is_between,
    rank_of,
    zero_of,
)
from tf_translate.dialect.ir.dtypes import BOOL, INT32, INT64, STRING, DType
from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.dialect.shapes.algebra import axis_index, require


@decomposition("Gather")
def gather(x: Value, indices: Value) -> Value:
    return ops.gather_v2(x, indices, 0)


@decomposition("Concat")
def concat(axis: Value, values: Sequence[Value]) -> Value:
    return ops.concat_v2(values, axis)


@decomposition("ConjugateTranspose")
def conjugate_transpose(x: Value, order: Value) -> Value:
    return ops.transpose(conjugate(x), order)


@decomposition("OneHot")
def one_hot(indices: Value, depth: Value, on: Value, off: Value, *, axis: int, TI: DType) -> Value:
    require(rank_of(on) == rank_of(off) == 0, "the on and off values must be scalars")
    compared = INT64 if TI is INT64 else INT32
    classes = iota(size_in(depth), compared)
    if axis != -1:
        classes = along(classes, axis, rank_of(indices) + 1)
    is_on = ops.equal(ops.expand_dims(cast(indices, compared), axis), classes)
    return ops.select_v2(is_on, on, off)


@decomposition("Reverse")
def reverse(x: Value, dims: Value) -> Value:
    return ops.reverse_v2(x, [axis for axis, flag in enumerate(constant_of(dims, "dims")) if flag])


@decomposition("ReverseSequence")
def reverse_sequence(x: Value, lengths: Value, *, seq_dim: int, batch_dim: int) -> Value:
    require(seq_dim != batch_dim and min(seq_dim, batch_dim) >= 0, "it needs two axes from 0 up")
    longest, dtype = size_of(x, seq_dim), dtype_of(lengths)
    check(is_between(lengths, 0, scalar(longest, dtype)), "a length is out of range")
    steps, ends = iota(longest, dtype), along(lengths, 0, 2)
    sources = ops.select_v2(ops.less(steps, ends), ops.sub(ops.sub(ends, 1), steps), steps)
    order = list(dict.fromkeys([batch_dim, seq_dim, *range(rank_of(x))]))
    return untranspose(ops.gather_v2(transpose(x, order), sources, 1, batch_dims=1), order)


@decomposition("Roll")
def roll(x: Value, shifts: Value, axes: Value) -> Value:
    rank, fixed = rank_of(x), find_constant(axes)
    rolled = range(rank) if fixed is None else {axis_index(int(axis), rank) for axis in fixed.flat}
    shifts, axes = (flatten(cast(each, INT64)) for each in (shifts, axes))
    require_equal(size_of(shifts, 0), size_of(axes, 0), "there must be a shift for each axis")
    for axis in sorted(rolled):
        size = size_of(x, axis)
        period = scalar(larger(size, 1), INT64)
        is_along = ops.equal(ops.floor_mod(axes, rank), axis)
        shift = ops.sum_(ops.select_v2(is_along, ops.floor_mod(shifts, period), 0), 0)
        x = ops.gather_v2(x, ops.floor_mod(ops.sub(iota(size, INT64), shift), period), axis)
    return x


@decomposition("ScatterNd")
def scatter_nd(indices: Value, updates: Value, shape: Value, *, bad_indices_policy: str) -> Value:
    dtype = dtype_of(updates)
    decline_unless(dtype is not STRING, "it joins strings")
    terms = cast(updates, INT32) if dtype is BOOL else updates
    zeros = fill(sizes_in(shape), zero_of(terms))
    indices = indices if dtype_of(indices) is INT64 else cast(indices, INT32)
    return cast(ops.tensor_scatter_add(zeros, indices, terms, bad_indices_policy), dtype)


@decomposition("TensorScatterSub")
def scatter_sub(x: Value, indices: Value, updates: Value, *, bad_indices_policy: str) -> Value:
    negated = ops.sub(0, updates) if dtype_of(x).kind == "uint" else ops.neg(updates)
    return ops.tensor_scatter_add(x, indices, negated, bad_indices_policy)


@decomposition("SparseToDense")
def sparse_to_dense(
    indices: Value, shape: Value, values: Value, default: Value, *, validate_indices: bool
) -> Value:
    require(rank_of(indices) <= 2 and rank_of(default) == 0, "an operand's rank is too high")
    sizes = sizes_in(shape)
    points = indices if rank_of(indices) == 2 else ops.expand_dims(flatten(indices), 1)
    require_equal(size_of(points, 1), len(sizes), "each index needs a coordinate for each axis")
    if validate_indices:
        strides = vector((product(sizes[axis + 1 :]) for axis in range(len(sizes))), INT64)
        places = ops.sum_(ops.mul(cast(points, INT64), strides), 1)
        check(ops.less(previous(places, -1), places), "the indices are not in strict order")
    if rank_of(values) == 0:
        values = fill([size_of(points, 0)], values)
    return ops.tensor_scatter_update(fill(sizes, default), points, values)


@decomposition("InvertPermutation")
def invert_permutation(order: Value, *, T: DType) -> Value:
    places = iota(size_of(order, 0), T)
    inverse = ops.tensor_scatter_update(places, along(order, 0, 2), places)
    check(ops.equal(ops.gather_v2(inverse, order, 0), places), "it is not a permutation")
    return inverse


@decomposition("UnravelIndex")
def unravel_index(indices: Value, dims: Value) -> Value:
    check(ops.greater(dims, 0), "a size is not positive")
    coordinates, rest = [], indices
    for size in reversed(unpack(dims, known(size_of(dims, 0)))):
        coordinates.append(ops.floor_mod(rest, size))
        rest = ops.floor_div(rest, size)
    check(ops.equal(rest, 0), "an index is out of range")
    return ops.pack(coordinates[::-1])


def _right_aligned(first: Value, second: Value) -> list[Value]:
    """Two shapes that must broadcast, with ones in front of the shorter."""
    rank = larger(size_of(first, 0), size_of(second, 0))
    first, second = (pad(s, {0: (rank - size_of(s, 0), 0)}, 1) for s in (first, second))
    either_is_one = ops.logical_or(ops.equal(first, 1), ops.equal(second, 1))
    check(ops.logical_or(either_is_one, ops.equal(first, second)), "the shapes do not broadcast")
    return [first, second]


@decomposition("BroadcastArgs")
def broadcast_args(first: Value, second: Value) -> Value:
    first, second = _right_aligned(first, second)
    return ops.select_v2(ops.equal(first, 1), second, first)


@decomposition("BroadcastGradientArgs")
def broadcast_gradient_args(first: Value, second: Value, *, T: DType) -> list[Value]:
    """The axes where each shape has a one, or none at all if the shapes are the same."""
    aligned = _right_aligned(first, second)
    if find_constant(first) is not None and find_constant(second) is not None:
        shapes = sizes_in(first), sizes_in(second)
        rank = 0 if shapes[0] == shapes[1] else max(map(len, shapes))
        padded = ([*[1] * (rank - len(shape)), *shape] for shape in shapes)
        return [vector((i for i in range(rank) if shape[i] == 1), T) for shape in padded]
    ranks_differ = ops.not_equal(scalar(size_of(first, 0)), scalar(size_of(second, 0)))
    differ = ops.logical_or(ranks_differ, ops.any_(ops.not_equal(aligned[0], aligned[1]), 0))
    found = (ops.where(ops.logical_and(differ, ops.equal(shape, 1))) for shape in aligned)
    return [cast(ops.squeeze(axes, [1]), T) for axes in found]


@decomposition("ConcatOffset")
def concat_offset(axis: Value, shapes: Sequence[Value]) -> list[Value]:
    stacked = ops.pack(shapes)
    rank = size_of(stacked, 1)
    check(is_between(axis, scalar(-rank), scalar(rank - 1)), "the axis is out of range")
    is_axis = ops.equal(iota(rank), ops.floor_mod(axis, scalar(rank)))
    check(ops.logical_or(is_axis, ops.equal(stacked, shapes[0])), "the other sizes must be equal")
    return unpack(ops.cumsum(ops.select_v2(is_axis, stacked, 0), 0, exclusive=True), len(shapes))
