"""Sparse tensors, which travel as indices, values and a dense shape, and sets."""

from collections.abc import Sequence

from tf_translate.dialect.shapes.algebra import Dim, Shape, Tensor, add, merge_dims, with_rank
from tf_translate.dialect.shapes.notation import pattern_rules
from tf_translate.dialect.shapes.registry import Results, shape_rule
from tf_translate.dialect.shapes.rules.matmul import matmul
from tf_translate.dialect.shapes.rules.reductions import reduced_shape

pattern_rules(
    {
        "SparseToDense": "_ $[*s] -> [*s]",
        "SparseTensorDenseAdd": "_ _ $[*s] [*s] -> [*s]",
        """
        SparseAdd SparseSparseMaximum SparseSparseMinimum
        """: "[?,r] _ [r] [?,r] _ [r] -> [?,r] [?] [r]",
        "SparseAddGrad": "_ [a,?] [b,?] -> [a] [b]",
        "SparseReorder": "[n,r] [n] [r] -> [n,r] [n]",
        "SparseSlice": "[?,r] _ [r] [r] [r] -> [?,r] [?] [r]",
        "SparseSliceGrad": "_ [n,?] -> [n]",
        "SparseDenseCwiseAdd SparseDenseCwiseMul SparseDenseCwiseDiv": "[n,?] [n] -> [n]",
        "SparseSoftmax": "[n,?] [n] -> [n]",
        "SparseFillEmptyRowsGrad RaggedFillEmptyRowsGrad": "[n] -> [n] []",
        "SparseCross SparseCrossV2 SparseCrossHashed": "-> [?,2] [?] [2]",
        "SerializeSparse": "-> [3]",
        "AddSparseToTensorsMap": "-> []",
        "AddManySparseToTensorsMap": "_ _ $[b,*s] -> [b]",
        "SerializeManySparse": "_ _ $[b,*s] -> [b,3]",
        """
        DeserializeSparse DeserializeManySparse TakeManySparseFromTensorsMap
        SparseReduceSumSparse SparseReduceMaxSparse
        """: "-> [?,?] [?] [?]",
        "SetSize": "_ _ $[*s,?] -> [*s]",
        "SparseCountSparseOutput": "[?,r] -> [?,r] [?] [r]",
    }
)


def sparse_parts(rank: Dim, count: Dim = None) -> Results:
    return [(count, rank), (count,), (rank,)]


def _rank(indices: Tensor, dense_shape: Tensor) -> Dim:
    return merge_dims(with_rank(indices.shape, 2)[1], with_rank(dense_shape.shape, 1)[0])


@shape_rule("SparseTensorDenseMatMul")
def sparse_matmul(
    indices: Tensor, values: Tensor, shape: Tensor, b: Tensor, *, adjoint_a: bool, adjoint_b: bool
) -> Shape:
    return matmul(Tensor(shape.as_shape()), b, transpose_a=adjoint_a, transpose_b=adjoint_b)


@shape_rule("SparseReduceSum", "SparseReduceMax")
def sparse_reduce(
    indices: Tensor, values: Tensor, shape: Tensor, axes: Tensor, *, keep_dims: bool
) -> Shape:
    return reduced_shape(shape.as_shape(), axes, keep_dims, may_repeat=True)


@shape_rule("SparseReshape")
def sparse_reshape(indices: Tensor, shape: Tensor, new_shape: Tensor) -> Results:
    (rank,) = with_rank(new_shape.shape, 1)
    return [(with_rank(indices.shape, 2)[0], rank), Tensor((rank,), new_shape.as_shape())]


@shape_rule("SparseConcat")
def sparse_concat(
    indices: Sequence[Tensor], values: Sequence[Tensor], shapes: Sequence[Tensor]
) -> Results:
    counts = (merge_dims(i.dim(0), v.dim(0)) for i, v in zip(indices, values, strict=True))
    return sparse_parts(merge_dims(*map(_rank, indices, shapes)), add(*counts))


@shape_rule("SparseSplit")
def sparse_split(
    axis: Tensor, indices: Tensor, values: Tensor, shape: Tensor, *, num_split: int
) -> Results:
    return [part for part in sparse_parts(_rank(indices, shape)) for _ in range(num_split)]


@shape_rule("SparseFillEmptyRows")
def fill_empty_rows(indices: Tensor, values: Tensor, shape: Tensor) -> Results:
    rows, count = Tensor(shape.as_shape()).dim(0), merge_dims(indices.dim(0), values.dim(0))
    return [(None, _rank(indices, shape)), (None,), (rows,), (count,)]


@shape_rule("DenseToDenseSetOperation")
def dense_sets(first: Tensor, second: Tensor) -> Results:
    return sparse_parts(merge_dims(first.rank, second.rank))


@shape_rule("DenseToSparseSetOperation")
def mixed_sets(first: Tensor, indices: Tensor, values: Tensor, shape: Tensor) -> Results:
    return sparse_parts(merge_dims(first.rank, _rank(indices, shape)))


@shape_rule("SparseToSparseSetOperation")
def sparse_sets(*parts: Tensor) -> Results:
    return sparse_parts(merge_dims(*map(_rank, parts[::3], parts[2::3])))


@shape_rule("DenseCountSparseOutput")
def count_dense(values: Tensor) -> Results:
    return sparse_parts(values.rank)


@shape_rule("EditDistance")
def edit_distance(*parts: Tensor) -> Shape:
    rank = merge_dims(*map(_rank, parts[::3], parts[2::3]))
    if rank is None:
        return None
    hypothesis, truth = (with_rank(shape.as_shape(), rank)[:-1] for shape in parts[2::3])
    pairs = zip(hypothesis, truth, strict=True)
    return tuple(None if a is None or b is None else max(a, b) for a, b in pairs)
