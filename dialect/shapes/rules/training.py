"""Optimizers and gradient accumulators. The Resource forms of the optimizers have no results."""

from tf_translate.dialect.shapes.notation import pattern_rules

# A variable, its slots and a dense gradient all have one shape.
pattern_rules(
    {
        "ApplyGradientDescent": "[*s] _ [*s] -> [*s]",
        "ApplyProximalGradientDescent": "[*s] _ _ _ [*s] -> [*s]",
        "ApplyAdagrad ApplyMomentum": "[*s] [*s] _ [*s] -> [*s]",
        "ApplyAdagradV2": "[*s] [*s] _ _ [*s] -> [*s]",
        "ApplyProximalAdagrad": "[*s] [*s] _ _ _ [*s] -> [*s]",
        "ApplyAddSign ApplyPowerSign": "[*s] [*s] _ _ _ _ [*s] -> [*s]",
        "ApplyAdagradDA ApplyFtrl ApplyFtrlV2": "[*s] [*s] [*s] [*s] -> [*s]",
        "ApplyAdadelta": "[*s] [*s] [*s] _ _ _ [*s] -> [*s]",
        "ApplyRMSProp": "[*s] [*s] [*s] _ _ _ _ [*s] -> [*s]",
        "ApplyAdaMax": "[*s] [*s] [*s] _ _ _ _ _ [*s] -> [*s]",
        "ApplyAdam": "[*s] [*s] [*s] _ _ _ _ _ _ [*s] -> [*s]",
        "ApplyCenteredRMSProp": "[*s] [*s] [*s] [*s] _ _ _ _ [*s] -> [*s]",
        "SparseApplyProximalGradientDescent": "[n,*s] _ _ _ [?,*s] -> [n,*s]",
        "SparseApplyAdagrad SparseApplyMomentum": "[n,*s] [n,*s] _ [?,*s] -> [n,*s]",
        "SparseApplyAdagradV2": "[n,*s] [n,*s] _ _ [?,*s] -> [n,*s]",
        "SparseApplyProximalAdagrad": "[n,*s] [n,*s] _ _ _ [?,*s] -> [n,*s]",
        """
        SparseApplyAdagradDA SparseApplyFtrl SparseApplyFtrlV2
        """: "[n,*s] [n,*s] [n,*s] [?,*s] -> [n,*s]",
        "SparseApplyAdadelta": "[n,*s] [n,*s] [n,*s] _ _ _ [?,*s] -> [n,*s]",
        "SparseApplyRMSProp": "[n,*s] [n,*s] [n,*s] _ _ _ _ [?,*s] -> [n,*s]",
        "SparseApplyCenteredRMSProp": "[n,*s] [n,*s] [n,*s] [n,*s] _ _ _ _ [?,*s] -> [n,*s]",
        "ConditionalAccumulator SparseConditionalAccumulator": "-> [2]",
        """
        ResourceConditionalAccumulator AccumulatorNumAccumulated ResourceAccumulatorNumAccumulated
        """: "-> []",
    }
)
