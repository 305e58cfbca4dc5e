"""Selecting, searching and clustering."""

from tf_translate.dialect.shapes.algebra import Shape, Tensor, with_dim
from tf_translate.dialect.shapes.notation import pattern_rules
from tf_translate.dialect.shapes.registry import shape_rule

pattern_rules(
    {
        "TopK": "[*b,?] -> [*b,@k]",
        "TopKV2": "[*b,?] $k -> [*b,k]",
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
