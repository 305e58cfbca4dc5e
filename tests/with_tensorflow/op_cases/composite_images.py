"""Resizes, crops, colours, patches and other decompositions that work on images."""

from itertools import product

import numpy as np
import tensorflow as tf
from op_oracle import call, cases, grid, named, sample

from tf_translate.dialect.ir.dtypes import FLOAT32

SOME = named("float32 uint8")
CLOSE = {"ulps": 32, "scaled": True}
FLAGS = False, True
PADDINGS = "SAME", "VALID"
SIZES = [3, 4], [11, 21], [1, 1], [5, 7], [9, 2], [0, 3]


def image(dtype):
    return sample(dtype, 2, 5, 7, 3, low=0)


@cases("ResizeNearestNeighbor", dtypes=SOME)
@cases("ResizeBilinear", dtypes=SOME, ulps=4)
@cases("ResizeBicubic", dtypes=SOME, **CLOSE)
def resize(dtype):
    for size, attrs in product(SIZES, grid(align_corners=FLAGS, half_pixel_centers=FLAGS)):
        yield call(image(dtype), size, **attrs)
    yield call(sample(dtype, 1, 97, 1, 1), [291, 3], half_pixel_centers=True)


@cases("ResizeNearestNeighbor ResizeBilinear ResizeBicubic ResizeArea", **CLOSE)
def resize_each_dtype(dtype):
    yield call(image(dtype), [4, 9])


@cases("ResizeArea", dtypes=SOME, **CLOSE)
def resize_area(dtype):
    for size, align in product(SIZES, FLAGS):
        yield call(image(dtype), size, align_corners=align)


@cases("ResizeNearestNeighborGrad", dtypes=[FLOAT32], **CLOSE)
def resize_nearest_grad(dtype):
    for size, attrs in product(
        SIZES[:3], [{}, {"align_corners": True}, {"half_pixel_centers": True}]
    ):
        yield call(image(dtype), size, **attrs)


@cases("ScaleAndTranslate", dtypes=[FLOAT32], **CLOSE)
def scale_and_translate(dtype):
    filters = "lanczos1 lanczos3 lanczos5 gaussian box triangle keyscubic mitchellcubic"
    for attrs in grid(kernel_type=filters.split(), antialias=FLAGS):
        yield call(sample(dtype, 1, 20, 7, 2), [6, 14], [0.3, 2.0], [0.0, 0.0], **attrs)
        yield call(image(dtype), [4, 5], [1.3, 0.5], [1.5, -0.7], **attrs)
    yield call(image(dtype), [4, 5], [0.0, 1.0], [0.0, 0.0])


@cases("CropAndResize", dtypes=SOME, **CLOSE)
def crop_and_resize(dtype):
    boxes = [[0, 0, 1, 1], [0.9, 0.8, 0.1, 0.3], [-0.5, 0.2, 0.7, 1.4], [0.5, 0.5, 0.5, 0.5]]
    for size, method in product(SIZES, ["bilinear", "nearest"]):
        yield call(image(dtype), boxes, [1, 0, 1, 0], size, method=method, extrapolation_value=9.0)
    yield call(image(dtype), boxes, [1, 0, 2, 0], [2, 2])
    yield call(image(dtype), np.zeros((0, 4), np.float32), [], [2, 2])


@cases("ImageProjectiveTransformV2", dtypes=SOME, ulps=4)
def projective_transform(dtype):
    far = [[2.5, 0.5, -17, -1.25, 3, -4.5, 0, 0], [1, 0.2, 0.5, 0.1, 1, -0.5, -0.25, 0.05]]
    modes = grid(
        interpolation=["NEAREST", "BILINEAR"], fill_mode=["CONSTANT", "NEAREST", "REFLECT", "WRAP"]
    )
    for transforms, attrs in product([far, far[:1]], modes):
        yield call(image(dtype), transforms, [9, 16], **attrs)


@cases("ImageProjectiveTransformV3", dtypes=[FLOAT32], ulps=4)
def filled_projective_transform(dtype):
    for inputs, attrs in projective_transform(dtype):
        yield call(*inputs, 7.5, **attrs)


def colours(dtype):
    """Greys, ties between channels, and channels outside [0, 1]."""
    return np.array(list(product([0, 0.25, 1, 1.5, -0.5], repeat=3)), dtype.numpy).reshape(5, 25, 3)


@cases("RGBToHSV HSVToRGB", **CLOSE)
def colour_spaces(dtype):
    yield call(colours(dtype))
    yield call(sample(dtype, 2, 4))


@cases("AdjustHue AdjustSaturation AdjustContrastv2", **CLOSE)
def adjustments(dtype):
    for amount in 0.0, 0.3, -0.6, 1.0:
        yield call(colours(dtype), amount)


@cases("ExtractImagePatches", dtypes=named("float32 bool"))
def image_patches(dtype):
    steps = [[1, 1, 1, 1], [1, 2, 3, 1]]
    for attrs in grid(
        ksizes=[[1, 2, 3, 1], [1, 1, 1, 1]], strides=steps, rates=steps, padding=PADDINGS
    ):
        yield call(sample(dtype, 2, 6, 9, 2), **attrs)


@cases("ExtractVolumePatches", dtypes=SOME)
def volume_patches(dtype):
    sizes = [[1, 1, 1, 1, 1], [1, 2, 3, 2, 1], [1, 3, 1, 4, 1]]
    for attrs in grid(ksizes=sizes, strides=sizes, padding=PADDINGS):
        yield call(sample(dtype, 2, 6, 5, 8, 2), **attrs)


@cases("Dilation2D", dtypes=named("float32 float16 int32 uint8"))
def dilation(dtype):
    steps = [[1, 1, 1, 1], [1, 2, 3, 1]]
    for attrs in grid(strides=steps, rates=steps, padding=PADDINGS):
        x, filters = (sample(dtype, *s, low=-9, high=9) for s in [(2, 6, 9, 2), (2, 3, 2)])
        yield call(x, filters, **attrs)


def _pools(dtype, rank):
    """An input with ties, the gradient of its pool, and the attributes."""
    x = sample(dtype, 2, *[7] * rank, 2).astype(np.float32).round().astype(dtype.numpy)
    for window, stride, padding in product([2, 3], [1, 2], PADDINGS):
        steps = -(-(7 if padding == "SAME" else 8 - window) // stride)
        attrs = {"ksize": [1, *[window] * rank, 1], "strides": [1, *[stride] * rank, 1]}
        yield x, sample(dtype, 2, *[steps] * rank, 2), attrs | {"padding": padding}


def avg_pool_grad(dtype, rank=2):
    for x, dy, attrs in _pools(dtype, rank):
        yield call(list(x.shape), dy, **attrs)


def max_pool_grad(dtype, rank=2):
    for x, dy, attrs in _pools(dtype, rank):
        yield call(x, tf.nn.max_pool(x, **attrs).numpy(), dy, **attrs)


cases("AvgPoolGrad", dtypes=[FLOAT32], **CLOSE)(avg_pool_grad)
cases("MaxPoolGrad", dtypes=[FLOAT32], **CLOSE)(max_pool_grad)
cases("AvgPool3DGrad", dtypes=[FLOAT32], **CLOSE)(lambda dtype: avg_pool_grad(dtype, 3))
cases("MaxPool3DGrad", dtypes=[FLOAT32], **CLOSE)(lambda dtype: max_pool_grad(dtype, 3))


@cases("MaxPoolV2", dtypes=SOME, either_zero=True)
def max_pool_v2(dtype):
    for x, _, attrs in _pools(dtype, 2):
        yield call(x, attrs["ksize"], attrs["strides"], padding=attrs["padding"])


@cases("MaxPoolGradV2", dtypes=[FLOAT32], **CLOSE)
def max_pool_grad_v2(dtype):
    for x, dy, attrs in _pools(dtype, 2):
        yield call(x, dy, dy, attrs["ksize"], attrs["strides"], padding=attrs["padding"])


@cases("Conv", dtypes=[FLOAT32], **CLOSE)
def conv(dtype):
    for rank, batch, padding in product([2, 3], [[], [2], [2, 3]], PADDINGS):
        x, filters = sample(dtype, *batch, *[5] * rank, 2), sample(dtype, *[2] * rank, 2, 3)
        yield call(x, filters, strides=[1, 2, *[1] * rank], padding=padding, batch_dims=len(batch))


@cases("DepthwiseConv2dNativeBackpropInput", **CLOSE)
def depthwise_backprop_input(dtype):
    for stride, padding, steps in (1, "VALID", 3), (2, "SAME", 3), (2, "VALID", 2):
        filters, dy = sample(dtype, 3, 3, 2, 2), sample(dtype, 2, steps, steps, 4)
        yield call([2, 5, 5, 2], filters, dy, strides=[1, stride, stride, 1], padding=padding)


_PADS = [[0, 0], [1, 2], [2, 0], [0, 0]]


@cases("FusedPadConv2D", dtypes=[FLOAT32], **CLOSE)
def fused_pad_conv(dtype):
    for attrs in grid(mode=["REFLECT", "SYMMETRIC"], padding=PADDINGS, strides=[[1, 2, 1, 1]]):
        # Past the first image, TensorFlow's kernel differs from its own unfused ops.
        yield call(image(dtype)[:1], _PADS, sample(dtype, 2, 3, 3, 2), **attrs)


@cases("FusedResizeAndPadConv2D", dtypes=[FLOAT32], **CLOSE)
def fused_resize_and_pad_conv(dtype):
    for ((x, pads, filters), attrs), align in product(fused_pad_conv(dtype), FLAGS):
        yield call(x, [8, 5], pads, filters, resize_align_corners=align, **attrs)


def _fusions(dtype):
    for activation in [], ["Relu"], ["Relu6"], ["Elu"], ["LeakyRelu"]:
        yield [sample(dtype, 2)], {"fused_ops": ["BiasAdd", *activation], "num_args": 1}


@cases("_FusedMatMul", dtypes=[FLOAT32], **CLOSE)
def fused_mat_mul(dtype):
    others = ["BiasAdd", "Tanh"], ["BiasAdd", "Sigmoid"]
    for extras, attrs in [
        *_fusions(dtype),
        *(([sample(dtype, 2)], {"fused_ops": f}) for f in others),
    ]:
        yield call(sample(dtype, 3, 4), sample(dtype, 2, 4), extras, transpose_b=True, **attrs)


@cases("_FusedConv2D", dtypes=[FLOAT32], **CLOSE)
def fused_conv(dtype):
    statistics = [sample(dtype, 2, seed=seed, low=0.1) for seed in range(4)]
    norm = statistics, {"fused_ops": ["FusedBatchNorm", "Relu"], "num_args": 4, "epsilon": 0.1}
    for extras, attrs in [*_fusions(dtype), norm]:
        operands = image(dtype), sample(dtype, 2, 3, 3, 2), extras, []
        yield call(*operands, strides=[1, 2, 1, 1], padding="SAME", **attrs)


@cases("_UnaryOpsComposition", **CLOSE)
def unary_composition(dtype):
    yield call(sample(dtype, 5), op_names=["Abs", "Sqrt", "Neg", "Elu"])
