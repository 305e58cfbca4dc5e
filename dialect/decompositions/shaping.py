"""Reshape, slice and pad by sizes that may be known only at run time.

Each result keeps the sizes that are known in its type, and no op is built where nothing changes.
"""

from __future__ import annotations

from collections.abc import Sequence

from xdsl.ir import SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.builders import Operand
from tf_translate.dialect.decompositions.sizes import Size, iota, product, scalar, sizes_of, vector
from tf_translate.dialect.decompositions.values import Value, dtype_of, rank_of, shape_of, zero_of
from tf_translate.dialect.ir.dtypes import INT32
from tf_translate.dialect.ir.tensors import spec_of, tensor_type
from tf_translate.dialect.ir.xdsl_compat import set_type
from tf_translate.dialect.shapes.algebra import Dims


def _known_part(sizes: Sequence[Size]) -> Dims:
    return tuple(size if isinstance(size, int) else None for size in sizes)


def _declared(new: Value, shape: Dims | None) -> Value:
    """A builder cannot see the known sizes in a vector that also has unknown ones."""
    set_type(SSAValue.get(new), tensor_type(dtype_of(new), shape))
    return new


def reshape(x: Value, sizes: Sequence[Size]) -> Value:
    shape = _known_part(sizes)
    if shape == shape_of(x) and shape.count(None) <= 1 and 0 not in shape:
        return x
    return _declared(ops.reshape(x, vector(sizes)), shape)


def flatten(x: Value, start: int = 0) -> Value:
    """Merge the axes from `start` on into one."""
    sizes = sizes_of(x)
    return reshape(x, [*sizes[:start], product(sizes[start:])])


def fill(sizes: Sequence[Size], value: Operand) -> Value:
    return _declared(ops.fill(vector(sizes), value), _known_part(sizes))


def fill_like(x: Value, value: Operand) -> Value:
    """It also takes a tensor of unknown rank."""
    shape = spec_of(SSAValue.get(x).type).shape
    if shape is not None and None not in shape:
        return fill(sizes_of(x), value)
    return _declared(ops.fill(ops.shape(x), value), shape)


def broadcast_to(x: Value, sizes: Sequence[Size]) -> Value:
    return _declared(ops.broadcast_to(x, vector(sizes)), _known_part(sizes))


def positions(sizes: Sequence[Size]) -> Value:
    """A tensor in which each element is its own row-major index."""
    return reshape(iota(product(sizes)), sizes)


def along(x: Value, axis: int, rank: int) -> Value:
    """`x`, with axes of size 1 after it, so that it broadcasts from `axis` on in that rank."""
    added = rank - axis % rank - rank_of(x)
    if not added or not rank_of(x):
        return x
    return ops.expand_dims(x, -1) if added == 1 else reshape(x, [*sizes_of(x), *[1] * added])


def transpose(x: Value, order: Sequence[int]) -> Value:
    return x if list(order) == sorted(order) else ops.transpose(x, list(order))


def untranspose(x: Value, order: Sequence[int]) -> Value:
    """The inverse of `transpose`."""
    return transpose(x, [order.index(axis) for axis in range(len(order))])


def crop(x: Value, starts: Sequence[Size], sizes: Sequence[Size]) -> Value:
    shape = _known_part(sizes)
    if shape == shape_of(x) and None not in shape and not any(start != 0 for start in starts):
        return x
    return _declared(ops.slice_(x, vector(starts), vector(sizes)), shape)


def head(x: Value, count: Size) -> Value:
    """The first rows."""
    return crop(x, [0] * rank_of(x), [count, *sizes_of(x)[1:]])


def pad(x: Value, widths: dict[int, tuple[Size, Size]], value: Operand | None = None) -> Value:
    """`widths` has the amounts before and after, by axis. The default value is zero."""
    pairs = [widths.get(axis, (0, 0)) for axis in range(rank_of(x))]
    amounts = [amount for pair in pairs for amount in pair]
    if all(amount == 0 for amount in amounts):
        return x
    if None in _known_part(amounts):
        paddings = reshape(vector(amounts), [len(pairs), 2])
    else:
        paddings = ops.const(list(map(_known_part, pairs)), INT32)  # type: ignore[arg-type]
    sizes = [
        size + before + after for size, (before, after) in zip(sizes_of(x), pairs, strict=True)
    ]
    padded = ops.pad_v2(x, paddings, zero_of(x) if value is None else value)
    return _declared(padded, _known_part(sizes))


def unpack(x: Value, count: int, axis: int = 0) -> list[Value]:
    return list(ops.unpack(x, count, axis).results)


def previous(x: Value, first: Operand) -> Value:
    """For each element of a vector, the one before it."""
    return head(pad(x, {0: (1, 0)}, first), sizes_of(x)[0])


def sum_into(sizes: Sequence[Size], places: Value, terms: Value) -> Value:
    """Add each term to zeros of these sizes, at its row-major place. A negative place drops it."""
    return reshape(ops.unsorted_segment_sum(terms, places, scalar(product(sizes))), sizes)
