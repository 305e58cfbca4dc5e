"""Ops that find the place of a number among others."""

from collections.abc import Sequence

from tf_translate.dialect import ops
from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.shaping import along, fill_like, flatten, reshape
from tf_translate.dialect.decompositions.sizes import iota, scalar, size_in, size_of, sizes_of
from tf_translate.dialect.decompositions.values import Value, cast
from tf_translate.dialect.ir.dtypes import FLOAT32, FLOAT64, DType
from tf_translate.dialect.shapes.algebra import require


@decomposition("TopK")
def top_k(x: Value, *, k: int, sorted: bool) -> list[Value]:
    return list(ops.top_kv2(x, k, sorted).results)


@decomposition("NthElement")
def nth_element(x: Value, n: Value, *, reverse: bool) -> Value:
    from_top = size_in(n) if reverse else size_of(x, -1) - 1 - size_in(n)
    return ops.gather_v2(ops.top_kv2(x, scalar(from_top + 1)).values, scalar(from_top), -1)


@decomposition("InTopKV2")
def in_top_k_v2(predictions: Value, targets: Value, k: Value, *, T: DType) -> Value:
    """False for a target that is no class, and in a row that has NaN or an infinity."""
    is_target = ops.equal(along(targets, 0, 2), iota(size_of(predictions, 1), T))
    score = ops.sum_(ops.select_v2(is_target, predictions, 0), 1, keep_dims=True)
    better = ops.sum_(cast(ops.greater(predictions, score), T), 1)
    is_valid = ops.logical_and(ops.any_(is_target, 1), ops.all_(ops.is_finite(predictions), 1))
    return ops.logical_and(is_valid, ops.less(better, k))


@decomposition("InTopK")
def in_top_k(predictions: Value, targets: Value, *, k: int, T: DType) -> Value:
    return in_top_k_v2(predictions, targets, scalar(k, T), T=T)


@decomposition("Bucketize")
def bucketize(x: Value, *, boundaries: Sequence[float], T: DType) -> Value:
    require(list(boundaries) == sorted(boundaries), "the boundaries must be sorted")
    if not boundaries:
        return fill_like(x, 0)
    compared = FLOAT64 if T is FLOAT64 else FLOAT32
    row = ops.expand_dims(flatten(cast(x, compared)), 0)
    return reshape(ops.upper_bound([list(boundaries)], row), sizes_of(x))
