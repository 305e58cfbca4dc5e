"""Ragged tensors, which travel as row splits and flat values."""

from collections.abc import Sequence

from tf_translate.dialect.shapes.algebra import (
    Shape,
    Tensor,
    add,
    concat,
    merge,
    merge_dims,
    sub_shape,
    unknown,
)
from tf_translate.dialect.shapes.notation import pattern_rules
from tf_translate.dialect.shapes.registry import Results, shape_rule
from tf_translate.dialect.shapes.rules.sparse import sparse_parts

pattern_rules(
    {
        "RaggedTensorToVariantGradient": "_ _ $[*s] -> [*s]",
        "RaggedFillEmptyRows": "[n] [n] $r -> [?] [?] [r] [n]",
        "RaggedCountSparseOutput": "-> [?,2] [?] [2]",
    }
)


@shape_rule("RaggedRange")
def ragged_range(*bounds: Tensor) -> Results:
    vectors = [x.size for x in bounds if x.shape != ()]
    return [(add(merge_dims(*vectors), 1) if vectors else 2,), (None,)]


@shape_rule("RaggedGather")
def ragged_gather(splits: Sequence[Tensor], values: Tensor, *, result_count: int) -> Results:
    return [*[(None,)] * (result_count - 1), concat((None,), sub_shape(values.shape, 1))]


@shape_rule("RaggedTensorToSparse")
def ragged_to_sparse(splits: Sequence[Tensor], values: Tensor) -> Results:
    return sparse_parts(add(len(splits), values.rank), values.size)


@shape_rule("RaggedTensorToTensor")
def ragged_to_dense(shape: Tensor, values: Tensor, *, row_partition_types: Sequence[str]) -> Shape:
    ragged_rank = sum(kind != "FIRST_DIM_SIZE" for kind in row_partition_types)
    natural = concat(unknown(ragged_rank + 1), sub_shape(values.shape, 1))
    return merge(shape.as_shape(), natural)


@shape_rule("RaggedTensorToVariant")
def ragged_to_variant(splits: Sequence[Tensor], values: Tensor, *, batched_input: bool) -> Shape:
    if not batched_input:
        return ()
    return (add(splits[0].dim(0), -1) if splits else values.dim(0),)


@shape_rule("RaggedTensorFromVariant")
def ragged_from_variant(*, result_count: int) -> Results:
    return [(None,)] * (result_count - 1)


@shape_rule("RaggedCross")
def ragged_cross(*inputs: Sequence[Tensor]) -> Results:
    _, splits, *_, dense = inputs
    return [(None,), (merge_dims(*(x.size for x in splits), *(add(x.dim(0), 1) for x in dense)),)]
