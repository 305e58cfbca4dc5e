"""Biases, normalisation, softmax and losses."""

from tf_translate.dialect.shapes.algebra import (
    Dim,
    Shape,
    Tensor,
    broadcast,
    merge,
    merge_dims,
    with_dim,
    with_min_rank,
    with_rank,
)
from tf_translate.dialect.shapes.notation import pattern_rules
from tf_translate.dialect.shapes.registry import Results, shape_rule
from tf_translate.dialect.shapes.windows import channel_axis, laid_out


def _per_channel(shape: Shape, data_format: str, *vectors: Tensor) -> tuple[Shape, Dim]:
    """The shape and its number of channels, given vectors with one element for each channel."""
    axis = channel_axis(data_format)
    channels = merge_dims(Tensor(shape).dim(axis), *(with_rank(v.shape, 1)[0] for v in vectors))
    return with_dim(shape, axis, channels), channels


@shape_rule("BiasAdd", "BiasAddV1")
def bias_add(x: Tensor, bias: Tensor, *, data_format: str = "NHWC") -> Shape:
    return _per_channel(with_min_rank(x.shape, 2), data_format, bias)[0]


@shape_rule("BiasAddGrad")
def bias_gradient(gradient: Tensor, *, data_format: str) -> Shape:
    return (gradient.dim(channel_axis(data_format)),)


@shape_rule("FusedBatchNorm", "FusedBatchNormV2", "FusedBatchNormV3", "_FusedBatchNormEx")
def batch_norm(
    x: Tensor,
    scale: Tensor,
    offset: Tensor,
    mean: Tensor,
    variance: Tensor,
    *,
    data_format: str,
    is_training: bool,
    exponential_avg_factor: float,
) -> Results:
    reads_statistics = not is_training or exponential_avg_factor != 1
    vectors = (scale, offset, mean, variance) if reads_statistics else (scale, offset)
    shape, channels = _per_channel(laid_out(x.shape, data_format), data_format, *vectors)
    return [shape, *[(channels,)] * 4]


@shape_rule("FusedBatchNormGrad", "FusedBatchNormGradV2", "FusedBatchNormGradV3")
@shape_rule("_FusedBatchNormGradEx")
def batch_norm_gradient(
    gradient: Tensor, x: Tensor, scale: Tensor, mean: Tensor, variance: Tensor, *, data_format: str
) -> Results:
    shape: Shape = laid_out(merge(gradient.shape, x.shape), data_format)
    shape, channels = _per_channel(shape, data_format, scale, mean, variance)
    return [shape, (channels,), (channels,), (0,), (0,), shape]


@shape_rule("SoftmaxCrossEntropyWithLogits")
def softmax_cross_entropy(features: Tensor, labels: Tensor) -> Results:
    shape = broadcast(*((None, None) if x.shape is None else x.shape for x in (features, labels)))
    return [with_rank(shape, 2)[:1], shape]


pattern_rules(
    {
        "Softmax LogSoftmax": "[*b,c] -> [*b,c]",
        "SparseSoftmaxCrossEntropyWithLogits": "[b,c] [b] -> [b] [b,c]",
        "L2Loss": "-> []",
        "LRN": "[b,h,w,c] -> [b,h,w,c]",
        "LRNGrad": "[b,h,w,c] [b,h,w,c] [b,h,w,c] -> [b,h,w,c]",
        "BatchNormWithGlobalNormalization": "[b,h,w,c] [c] [c] [c] [c] -> [b,h,w,c]",
        "BatchNormWithGlobalNormalizationGrad": (
            "[b,h,w,c] [c] [c] [c] [b,h,w,c] -> [b,h,w,c] [c] [c] [c] [c]"
        ),
        "DataFormatDimMap DataFormatVecPermute": "[*s] -> [*s]",
    }
)
