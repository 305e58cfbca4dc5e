"""Selecting, searching and clustering."""

from heapq import nlargest

from tf_translate.dialect.shapes.algebra import Shape, Tensor, with_dim, with_min_rank
from tf_translate.dialect.shapes.notation import pattern_rules
from tf_translate.dialect.shapes.registry import shape_rule
from tf_translate.dialect.shapes.values import vector

pattern_rules(
    {
        "TopK": "[*b,?] -> [*b,@k]",
        "TopKUnique TopKWithUnique": "[b,?] -> [b,@k]",
        "NthElement": "[*b,?] -> [*b]",
        "KthOrderStatistic": "[b,?] -> [b]",
        "MakeUnique": "[b,n] -> [b,n]",
        "InTopK InTopKV2": "[b,?] [b] -> [b]",
        "LowerBound UpperBound": "[b,?] [b,n] -> [b,n]",
        "IsotonicRegression Bucketize": "[*s] -> [*s]",
        "KmeansPlusPlusInitialization": "[?,d] $n -> [n,d]",
        "KMC2ChainInitialization": "-> []",
    }
)


@shape_rule("TopKV2")
def top(x: Tensor, k: Tensor, *, sorted: bool = True) -> list[Shape | Tensor]:
    count = k.scalar if k.scalar is None or k.scalar >= 0 else None
    values = x.constant if x.rank == 1 and x.dtype.is_integer and sorted else None
    if values is not None and count and count <= len(values):
        indices = nlargest(count, range(len(values)), key=values.__getitem__)
        return [vector([values[index] for index in indices]), vector(indices)]
    return [with_dim(with_min_rank(x.shape, 1), -1, count)] * 2


@shape_rule("ApproxTopK")
def approximate_top(
    x: Tensor, *, k: int, reduction_dimension: int, aggregate_to_topk: bool
) -> Shape:
    return with_dim(x.shape, reduction_dimension, k if aggregate_to_topk else None)


@shape_rule("UnravelIndex")
def unravel_index(indices: Tensor, dims: Tensor) -> Shape:
    if indices.rank is None:
        return None
    return (dims.size, indices.size) if indices.rank else (dims.size,)
