"""Pools and patch extraction in every layout and padding, and their gradients."""

import math
from collections.abc import Sequence

from tf_translate.dialect.ir.dtypes import FLOAT32
from tf_translate.dialect.shapes.algebra import (
    Dim,
    Dims,
    Shape,
    Tensor,
    merge,
    multiply,
    require,
    with_rank,
)
from tf_translate.dialect.shapes.notation import pattern_rules
from tf_translate.dialect.shapes.registry import Results, shape_rule
from tf_translate.dialect.shapes.values import stored
from tf_translate.dialect.shapes.windows import laid_out, slide

Ints = Sequence[int]


@shape_rule("AvgPool", "AvgPool3D", "MaxPool", "MaxPool3D", "MaxPoolWithArgmax")
@shape_rule("MaxPoolGradGradWithArgmax")
def pool(
    x: Tensor,
    *,
    ksize: Sequence[Dim],
    strides: Sequence[Dim],
    padding: str,
    data_format: str = "NHWC",
    explicit_paddings: Ints = (),
) -> Dims:
    # A window may also span channels, but never the batch or the lanes of NCHW_VECT_C.
    axes = range(1, len(data_format.removesuffix("_VECT_C")))
    shape = laid_out(x.shape, data_format)
    return tuple(slide(shape, axes, ksize[1:], strides, padding, (), explicit_paddings))


@shape_rule("MaxPoolV2")
def pool_with_inputs(
    x: Tensor, ksize: Tensor, strides: Tensor, *, padding: str, data_format: str
) -> Shape:
    window, steps = with_rank(ksize.elements, 4), with_rank(strides.elements, 4)
    return pool(x, ksize=window, strides=steps, padding=padding, data_format=data_format)


@shape_rule("MaxPoolGradGrad", "MaxPool3DGradGrad", "MaxPoolGradGradV2")
def pool_second_gradient(
    x: Tensor,
    pooled: Tensor,
    gradient: Tensor,
    *window: Tensor,
    padding: str,
    data_format: str,
    ksize: Ints = (),
    strides: Ints = (),
) -> Shape:
    """The size and strides of the window are attributes, or in V2 inputs."""
    sizes, steps = [with_rank(each.elements, 4) for each in window] or (ksize, strides)
    shape = pool(x, ksize=sizes, strides=steps, padding=padding, data_format=data_format)
    return merge(shape, pooled.shape)


@shape_rule("FractionalAvgPool", "FractionalMaxPool")
def fractional_pool(x: Tensor, *, pooling_ratio: Sequence[float]) -> Results:
    require(len(pooling_ratio) == 4, "there must be 4 pooling ratios")
    require(all(ratio >= 1 for ratio in pooling_ratio), "a pooling ratio must be at least 1")
    shape = tuple(
        None if size is None else math.floor(stored(size / ratio, FLOAT32))
        for size, ratio in zip(with_rank(x.shape, 4), pooling_ratio, strict=True)
    )
    return [shape, *((None if size is None else size + 1,) for size in shape[1:3])]


def _patches(shape: Dims, ksizes: Ints, strides: Ints, padding: str, rates: Ints = ()) -> Shape:
    window = ksizes[1:-1]
    *sizes, channels = slide(shape, range(1, len(shape) - 1), window, strides, padding, rates)
    return (*sizes, multiply(channels, *window))


@shape_rule("ExtractImagePatches")
def image_patches(x: Tensor, *, ksizes: Ints, strides: Ints, rates: Ints, padding: str) -> Shape:
    return _patches(with_rank(x.shape, 4), ksizes, strides, padding, rates)


@shape_rule("ExtractVolumePatches")
def volume_patches(x: Tensor, *, ksizes: Ints, strides: Ints, padding: str) -> Shape:
    return _patches(with_rank(x.shape, 5), ksizes, strides, padding)


pattern_rules(
    {
        "AvgPoolGrad FractionalAvgPoolGrad": "$[a,b,c,d] -> [a,b,c,d]",
        "AvgPool3DGrad": "$[a,b,c,d,e] -> [a,b,c,d,e]",
        "MaxPoolGrad MaxPoolGradV2 MaxPoolGradWithArgmax": "[a,b,c,d] -> [a,b,c,d]",
        "FractionalMaxPoolGrad": "[b,h,w,c] -> [b,h,w,c]",
        "MaxPool3DGrad": "[a,b,c,d,e] -> [a,b,c,d,e]",
    }
)
