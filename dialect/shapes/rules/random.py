"""Random numbers and samplers."""

from tf_translate.dialect.shapes.algebra import Shape, Tensor, broadcast, sub_shape
from tf_translate.dialect.shapes.notation import pattern_rules
from tf_translate.dialect.shapes.registry import shape_rule

pattern_rules(
    {
        """
        RandomUniform RandomUniformInt RandomStandardNormal TruncatedNormal NonDeterministicInts
        ParameterizedTruncatedNormal StatelessParameterizedTruncatedNormal
        StatelessRandomUniform StatelessRandomUniformV2 StatelessRandomUniformInt
        StatelessRandomUniformIntV2 StatelessRandomUniformFullInt StatelessRandomUniformFullIntV2
        StatelessRandomNormal StatelessRandomNormalV2 StatelessTruncatedNormal
        StatelessTruncatedNormalV2 StatelessRandomBinomial StatelessRandomPoisson
        StatelessRandomGammaV2 StatelessRandomGammaV3
        """: "$[*s] -> [*s]",
        """
        StatefulUniform StatefulUniformInt StatefulUniformFullInt StatefulStandardNormalV2
        StatefulTruncatedNormal StatefulRandomBinomial
        """: "_ _ $[*s] -> [*s]",
        "StatefulStandardNormal": "_ $[*s] -> [*s]",
        "RandomGamma RandomPoisson RandomPoissonV2": "$[*s] [*p] -> [*s,*p]",
        "RandomShuffle StatelessShuffle StochasticCastToInt": "[*s] -> [*s]",
        "Multinomial StatelessMultinomial": "[b,?] $n -> [b,n]",
        "RandomCrop": "[?,?,c] $[h,w] -> [h,w,c]",
        "SobolSample": "$d $n -> [n,d]",
        "RngReadAndSkip": "-> [3]",
        "StatelessRandomGetAlg": "-> []",
        "StatelessRandomGetKeyCounter StatelessRandomGetKeyCounterAlg": "-> [1] [2] []",
        """
        AllCandidateSampler FixedUnigramCandidateSampler LearnedUnigramCandidateSampler
        LogUniformCandidateSampler ThreadUnsafeUnigramCandidateSampler UniformCandidateSampler
        """: "[b,?] -> [@num_sampled] [b,@num_true] [@num_sampled]",
        "ComputeAccidentalHits": "-> [?]",
    }
)


@shape_rule("RandomIndexShuffle")
def shuffled_index(index: Tensor, seed: Tensor, max_index: Tensor) -> Shape:
    # Each input is for one index or for all, so it has at most one axis of them.
    shapes = index.shape, sub_shape(seed.shape, None, -1), max_index.shape
    return broadcast(*((None,) if s is None and any(shapes) else s for s in shapes))
