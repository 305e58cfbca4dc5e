"""Ops that tell, make or rearrange shapes."""

import math
from collections.abc import Sequence
from itertools import zip_longest

from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.shapes.algebra import (
    MAX_VALUES,
    Shape,
    ShapeError,
    Tensor,
    add,
    axis_index,
    broadcast,
    merge,
    merge_dims,
    multiply,
    product,
    require,
    show,
    unknown,
    with_dim,
    with_rank,
)
from tf_translate.dialect.shapes.notation import pattern_rules
from tf_translate.dialect.shapes.registry import Results, shape_rule
from tf_translate.dialect.shapes.values import (
    at_offsets,
    broadcast_values,
    filled,
    static,
    stored,
    strides,
    take,
    vector,
)

pattern_rules(
    {
        "InvertPermutation": "[n] -> [n]",
        "Empty": "$[*s] -> [*s]",
        "LinSpace": "_ _ $n -> [n]",
        "Roll InplaceAdd InplaceSub InplaceUpdate _ParallelConcatUpdate": "[*s] -> [*s]",
    }
)


@shape_rule("Shape")
def shape_of(x: Tensor, *, out_type: DType) -> Tensor:
    return Tensor((None,)) if x.shape is None else vector([stored(n, out_type) for n in x.shape])


@shape_rule("ShapeN")
def shape_n(inputs: Sequence[Tensor], *, out_type: DType) -> Results:
    return [shape_of(x, out_type=out_type) for x in inputs]


@shape_rule("Size")
def size_of(x: Tensor, *, out_type: DType) -> Tensor:
    return Tensor((), (stored(x.size, out_type),))


@shape_rule("Rank")
def rank_of(x: Tensor) -> Tensor:
    return Tensor((), (x.rank,))


def _sizes(shape: Tensor) -> Shape:
    """The shape that an input spells. Kernels that still take a scalar read it as one size."""
    return (shape._replace(shape=(1,)) if shape.shape == () else shape).as_shape()


@shape_rule("Reshape")
def reshape(x: Tensor, shape: Tensor) -> Tensor:
    target = _sizes(shape)
    if target is None:
        return Tensor()
    written = shape.elements or ()
    require(written.count(-1) <= 1, "only one size of the new shape can be -1")
    require(all(n is None or n >= -1 for n in written), "the new shape has a negative size")
    known = product(size for size in target if size is not None)
    if x.size is not None and target.count(None) == 1 and known:
        target = tuple(x.size // known if size is None else size for size in target)
    if None not in (x.size, product(target)) and x.size != product(target):
        raise ShapeError(f"cannot reshape {show(x.shape)} to {show(written)}")
    return Tensor(target, x.values, x.subtypes)


@shape_rule("ExpandDims")
def expand_dims(x: Tensor, axis: Tensor) -> Tensor:
    if x.shape is None:
        return Tensor()
    if axis.scalar is None:
        rank = len(x.shape) + 1
        return Tensor((1,) * rank if set(x.shape) <= {1} else unknown(rank))
    index = axis_index(axis.scalar, len(x.shape) + 1)
    return Tensor((*x.shape[:index], 1, *x.shape[index:]), x.values, x.subtypes)


@shape_rule("Squeeze")
def squeeze(x: Tensor, *, squeeze_dims: Sequence[int]) -> Tensor:
    if x.shape is None or (not squeeze_dims and None in x.shape):
        return Tensor()
    gone = {axis_index(axis, len(x.shape)) for axis in squeeze_dims}
    for axis in gone:
        require(x.shape[axis] in (1, None), f"cannot squeeze axis {axis} of {show(x.shape)}")
    gone = gone or {axis for axis, size in enumerate(x.shape) if size == 1}
    kept = tuple(size for axis, size in enumerate(x.shape) if axis not in gone)
    return Tensor(kept, x.values, x.subtypes)


@shape_rule("Transpose", "ConjugateTranspose")
def transpose(x: Tensor, perm: Tensor) -> Tensor:
    if x.shape == ():
        return x
    if perm.elements is None:
        return Tensor(unknown(x.rank))
    shape = with_rank(x.shape, len(perm.elements))
    axes = [None if axis is None else axis_index(axis, len(shape)) for axis in perm.elements]
    named = [axis for axis in axes if axis is not None]
    require(len(set(named)) == len(named), f"{show(perm.elements)} is not a permutation")
    others = {size for axis, size in enumerate(shape) if axis not in named}
    fallback = others.pop() if len(others) == 1 else None
    result = tuple(fallback if axis is None else shape[axis] for axis in axes)
    sizes = static(shape)
    if x.values is None or sizes is None or None in axes:
        return Tensor(result)
    steps = strides(sizes)
    offsets = [range(0, sizes[axis] * steps[axis], steps[axis]) for axis in named]
    return Tensor(result, at_offsets(x.values, offsets))


@shape_rule("Fill")
def fill(dims: Tensor, value: Tensor) -> Tensor:
    require(all(n is None or n >= 0 for n in dims.values or ()), "a size cannot be negative")
    shape = _sizes(dims)
    return filled(shape, value.scalar)


@shape_rule("Range")
def range_(start: Tensor, limit: Tensor, delta: Tensor) -> Tensor:
    first, end, step = start.scalar, limit.scalar, delta.scalar
    if None in (first, end, step):
        return Tensor((None,))
    require(step != 0, "the step cannot be 0")
    require((end - first) * step >= 0, f"a step of {step} never gets from {first} to {end}")
    if isinstance(step, int):
        count = -((first - end) // step)
        return vector(range(first, end, step)) if count <= MAX_VALUES else Tensor((count,))
    # The kernel rounds each operation to its own precision.
    span = stored(end - first, start.dtype)
    steps = None if span is None else stored(span / step, start.dtype)
    return Tensor((None if steps is None else math.ceil(abs(steps)),))


@shape_rule("Tile")
def tile(x: Tensor, multiples: Tensor) -> Tensor:
    if multiples.elements is None:
        return Tensor(unknown(x.rank))
    sizes = with_rank(x.shape, len(multiples.elements))
    shape = tuple(map(multiply, sizes, multiples.elements))
    counts, small = multiples.constant, static(sizes)
    if x.values is None or counts is None or small is None or static(shape) is None:
        return Tensor(shape)
    return Tensor(shape, take(x, [[*range(n)] * k for n, k in zip(small, counts, strict=True)]))


@shape_rule("BroadcastTo")
def broadcast_to(x: Tensor, shape: Tensor) -> Tensor:
    target = shape.as_shape()
    if target is None or x.shape is None:
        return Tensor(target)
    require(len(x.shape) <= len(target), f"cannot broadcast {show(x.shape)} to {show(target)}")
    fixed = tuple(None if size == 1 else size for size in x.shape)
    target = merge(target, (None,) * (len(target) - len(fixed)) + fixed)
    return Tensor(target, broadcast_values(x, target))


@shape_rule("BroadcastArgs")
def broadcast_args(first: Tensor, second: Tensor) -> Tensor:
    shape = broadcast(first.as_shape(), second.as_shape())
    return Tensor((None,)) if shape is None else vector(shape)


@shape_rule("BroadcastGradientArgs")
def broadcast_gradient_args(first: Tensor, second: Tensor) -> Results:
    if first.constant is None or second.constant is None:
        return [(None,), (None,)]
    if first.constant == second.constant:
        return [(0,), (0,)]
    columns = list(zip_longest(first.constant[::-1], second.constant[::-1], fillvalue=1))[::-1]
    return [vector([i for i, sizes in enumerate(columns) if sizes[side] == 1]) for side in (0, 1)]


@shape_rule("Pad", "PadV2", "MirrorPad")
def pad(x: Tensor, paddings: Tensor) -> Shape:
    rank = merge_dims(x.rank, with_rank(paddings.shape, 2)[0])
    if rank is None or paddings.values is None:
        return unknown(rank)
    amounts = paddings.values
    require(len(amounts) == 2 * rank, f"paddings of shape {show(paddings.shape)} must be pairs")
    require(all(n is None or n >= 0 for n in amounts), "a padding cannot be negative")
    return tuple(map(add, with_rank(x.shape, rank), amounts[::2], amounts[1::2]))


@shape_rule("Reverse")
def reverse_flagged(x: Tensor, flags: Tensor) -> Shape:
    return x.shape if x.shape == () else merge(x.shape, unknown(flags.size))


@shape_rule("ReverseSequence")
def reverse_sequence(x: Tensor, lengths: Tensor, *, batch_dim: int) -> Shape:
    return with_dim(x.shape, batch_dim, merge_dims(x.dim(batch_dim), lengths.size))


@shape_rule("ReverseV2")
def reverse(x: Tensor, axes: Tensor) -> Tensor:
    sizes = static(x.shape)
    if not sizes or axes.constant is None:
        return Tensor(x.shape)
    flipped = {axis_index(axis, len(sizes)) for axis in axes.constant}
    picks = [range(size)[::-1] if axis in flipped else None for axis, size in enumerate(sizes)]
    return Tensor(sizes, take(x, picks))


@shape_rule("OneHot")
def one_hot(indices: Tensor, depth: Tensor, *, axis: int) -> Shape:
    if indices.shape is None:
        return None
    index = axis_index(axis, len(indices.shape) + 1)
    return (*indices.shape[:index], depth.scalar, *indices.shape[index:])
