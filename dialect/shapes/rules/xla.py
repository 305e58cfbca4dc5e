"""Ops that stand for XLA's own."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from tf_translate.dialect.shapes.algebra import (
    Dim,
    Dims,
    Shape,
    Tensor,
    add,
    axis_index,
    concat,
    merge,
    multiply,
    unknown,
    with_rank,
)
from tf_translate.dialect.shapes.notation import pattern_rules
from tf_translate.dialect.shapes.registry import Results, shape_rule

pattern_rules(
    {
        """
        XlaAllReduce XlaClusterOutput XlaDynamicUpdateSlice XlaReducePrecision XlaScatter
        XlaSelectAndScatter XlaSharding XlaSort _XlaMerge
        """: "[*s] -> [*s]",
        "XlaKeyValueSort": "[*s] [*s] -> [*s]",
        "XlaRngBitGenerator": "_ [n] $[*s] -> [n] [*s]",
        "XlaCustomCall XlaRecv XlaRecvFromHost": "-> [*@shape]",
        "XlaSpmdShardToFullShape": "-> [*@full_shape]",
        "XlaReplicaId": "-> []",
    }
)


@shape_rule("XlaConv", "XlaConvV2", "XlaReduceWindow")
def same_rank(x: Tensor) -> Shape:
    return unknown(x.rank)


@shape_rule("XlaOptimizationBarrier", "XlaVariadicSort")
@shape_rule("TPUAnnotateTensorsWithDynamicShape", "TPUCopyWithDynamicShape")
def same_shapes(inputs: Sequence[Tensor]) -> Results:
    return [x.shape for x in inputs]


@shape_rule("XlaCallModule", "XlaCustomCallV2", "XlaHostCompute")
def declared_shapes(
    *,
    result_count: int,
    Sout: Sequence[Shape] = (),
    result_shapes: Sequence[Shape] = (),
    shapes: Sequence[Shape] = (),
) -> Results:
    declared = Sout or result_shapes or shapes
    return list(declared) if len(declared) == result_count else []


@shape_rule("XlaVariadicReduce", "XlaVariadicReduceV2")
def reduce_together(inputs: Sequence[Tensor], *, dimensions_to_reduce: Sequence[int]) -> Shape:
    shape = merge(*(x.shape for x in inputs))
    return None if shape is None else _without(shape, dimensions_to_reduce)


@shape_rule("XlaReduce")
def reduce(x: Tensor, *, dimensions_to_reduce: Sequence[int]) -> Shape:
    return reduce_together((x,), dimensions_to_reduce=dimensions_to_reduce)


def _padded(size: Dim, low: Dim, high: Dim, interior: Dim) -> Dim:
    gaps = None if size is None else max(size - 1, 0)
    return add(size, low, high, multiply(gaps, interior))


@shape_rule("XlaPad")
def pad(x: Tensor, value: Tensor, *paddings: Tensor) -> Shape:
    shape = merge(x.shape, *(unknown(amounts.size) for amounts in paddings))
    if shape is None:
        return None
    return tuple(map(_padded, shape, *(with_rank(p.elements, len(shape)) for p in paddings)))


@shape_rule("XlaDynamicSlice")
def dynamic_slice(x: Tensor, start: Tensor, sizes: Tensor) -> Shape:
    return merge(unknown(x.rank), unknown(start.size), sizes.as_shape())


def _integer_fields(message: str | bytes) -> defaultdict[int, list[int]]:
    """The fields, by number, of XLA's serialized dimension numbers, which are all small."""
    data = iter(message.encode() if isinstance(message, str) else message)
    fields: defaultdict[int, list[int]] = defaultdict(list)
    for tag in data:
        is_packed = tag & 7 == 2
        fields[tag >> 3] += islice(data, next(data, 0) if is_packed else 1)
    return fields


def _without(shape: Dims, axes: Sequence[int]) -> Dims:
    gone = {axis_index(axis, len(shape)) for axis in axes}
    return tuple(size for axis, size in enumerate(shape) if axis not in gone)


@shape_rule("XlaDot", "XlaDotV2")
def dot(a: Tensor, b: Tensor, *, dimension_numbers: str | bytes) -> Shape:
    if a.shape is None or b.shape is None:
        return None
    fields = _integer_fields(dimension_numbers)
    a_summed, b_summed, a_batch, b_batch = (fields[number] for number in (1, 2, 3, 4))
    batch = merge(tuple(map(a.dim, a_batch)), tuple(map(b.dim, b_batch)))
    return concat(
        batch, _without(a.shape, a_summed + a_batch), _without(b.shape, b_summed + b_batch)
    )


@shape_rule("XlaGather")
def gather(x: Tensor, starts: Tensor, sizes: Tensor, *, dimension_numbers: str | bytes) -> Shape:
    fields, window = _integer_fields(dimension_numbers), sizes.as_shape()
    if starts.shape is None:
        return None
    offset_axes, (index_axis, *_) = fields[1], fields[4] or [0]
    result = list(starts.shape[:index_axis] + starts.shape[index_axis + 1 :])
    kept = None if window is None else _without(window, fields[2] + fields[5])
    for axis, size in zip(offset_axes, with_rank(kept, len(offset_axes)), strict=True):
        result.insert(axis, size)
    return tuple(result)
