"""The ops behind TF1's boosted trees and linear estimators."""

from collections.abc import Sequence

from tf_translate.dialect.shapes.algebra import Shape, Tensor, add
from tf_translate.dialect.shapes.notation import pattern_rules
from tf_translate.dialect.shapes.registry import Results, shape_rule

_SPLITS = "[?] [?] [?] [?] [?,@logits_dimension] [?,@logits_dimension] [?]"

pattern_rules(
    {
        """
        BoostedTreesEnsembleResourceHandleOp BoostedTreesQuantileStreamResourceHandleOp
        IsBoostedTreesEnsembleInitialized IsBoostedTreesQuantileStreamResourceInitialized
        BoostedTreesCenterBias BoostedTreesSerializeEnsemble
        """: "-> []",
        "BoostedTreesGetEnsembleStates": "-> [] [] [] [] [2]",
        "BoostedTreesPredict": "_ [b,*s] -> [b,@logits_dimension]",
        "BoostedTreesTrainingPredict": "_ [b] [b] [b,*s] -> [b,@logits_dimension] [b] [b]",
        "BoostedTreesExampleDebugOutputs": "_ [b,*s] -> [b]",
        "BoostedTreesQuantileStreamResourceGetBucketBoundaries": "-> [?]",
        "BoostedTreesMakeQuantileSummaries BoostedTreesFlushQuantileSummaries": "-> [?,4]",
        "BoostedTreesBucketize": "[b] -> [b]",
        "BoostedTreesMakeStatsSummary": "-> [@num_features,@max_splits,@num_buckets,2]",
        "BoostedTreesSparseAggregateStats": "-> [?,4] [?] [4]",
        """
        BoostedTreesCalculateBestFeatureSplit BoostedTreesSparseCalculateBestFeatureSplit
        """: f"-> {_SPLITS}",
        "BoostedTreesCalculateBestFeatureSplitV2": f"-> [?] {_SPLITS}",
    }
)


@shape_rule("BoostedTreesAggregateStats")
def aggregate_stats(
    nodes: Tensor,
    gradients: Tensor,
    hessians: Tensor,
    feature: Tensor,
    *,
    max_splits: int,
    num_buckets: int,
) -> Shape:
    # One more bucket holds the examples that lack the feature.
    return max_splits, feature.dim(1), num_buckets + 1, add(gradients.dim(1), hessians.dim(1))


@shape_rule("BoostedTreesCalculateBestGainsPerFeature")
def best_gains(*, num_features: int) -> Results:
    return [(None,) if index < 3 * num_features else (None, 1) for index in range(5 * num_features)]


@shape_rule("SdcaOptimizer", "SdcaOptimizerV2")
def sdca_step(*inputs: Sequence[Tensor]) -> Results:
    *_, sparse_weights, dense_weights, _ = inputs
    return [(None, 4), *(x.shape for x in (*sparse_weights, *dense_weights))]
