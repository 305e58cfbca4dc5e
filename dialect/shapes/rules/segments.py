"""Segment reductions, scatters and counts."""

from tf_translate.dialect.shapes.algebra import (
    Shape,
    Tensor,
    add,
    concat,
    merge,
    sub_shape,
    with_rank,
)
from tf_translate.dialect.shapes.notation import pattern_rules
from tf_translate.dialect.shapes.registry import shape_rule

pattern_rules(
    {
        """
        SegmentSum SegmentProd SegmentMin SegmentMax SegmentMean
        SparseSegmentSum SparseSegmentMean SparseSegmentSqrtN
        """: "[?,*s] -> [?,*s]",
        """
        SparseSegmentSumWithNumSegments SparseSegmentMeanWithNumSegments
        SparseSegmentSqrtNWithNumSegments
        SparseSegmentSumGrad SparseSegmentMeanGrad SparseSegmentSqrtNGrad
        """: "[?,*s] _ _ $n -> [n,*s]",
        """
        SparseSegmentSumGradV2 SparseSegmentMeanGradV2 SparseSegmentSqrtNGradV2
        """: "[?,*s] -> [?,*s] [?]",
        """
        ScatterUpdate ScatterAdd ScatterSub ScatterMul ScatterDiv ScatterMin ScatterMax
        ScatterNdUpdate ScatterNdAdd ScatterNdSub ScatterNdMin ScatterNdMax ScatterNdNonAliasingAdd
        TensorScatterUpdate TensorScatterAdd TensorScatterSub TensorScatterMin TensorScatterMax
        TensorStridedSliceUpdate StridedSliceAssign
        """: "[*s] -> [*s]",
        "ScatterNd": "_ _ $[*s] -> [*s]",
        "StridedSliceGrad": "$[*s] -> [*s]",
        "Bincount": "_ $n -> [n]",
        "HistogramFixedWidth": "_ _ $n -> [n]",
    }
)


@shape_rule("UnsortedSegmentSum", "UnsortedSegmentProd", "UnsortedSegmentJoin")
@shape_rule("UnsortedSegmentMin", "UnsortedSegmentMax")
@shape_rule("SegmentSumV2", "SegmentProdV2", "SegmentMinV2", "SegmentMaxV2")
def numbered_segments(data: Tensor, ids: Tensor, count: Tensor) -> Shape:
    if ids.rank is None:
        return None
    merge(sub_shape(data.shape, None, ids.rank), ids.shape)
    return concat((count.scalar,), sub_shape(data.shape, ids.rank))


@shape_rule("DenseBincount")
def dense_bincount(x: Tensor, size: Tensor) -> Shape:
    return concat(sub_shape(x.shape, None, -1), (size.scalar,))


@shape_rule("SparseBincount")
def sparse_bincount(indices: Tensor, values: Tensor, dense_shape: Tensor, size: Tensor) -> Shape:
    shape = dense_shape.as_shape()
    return None if shape is None else (*shape[:-1][:1], size.scalar)


@shape_rule("RaggedBincount")
def ragged_bincount(splits: Tensor, values: Tensor, size: Tensor) -> Shape:
    return add(with_rank(splits.shape, 1)[0], -1), size.scalar
