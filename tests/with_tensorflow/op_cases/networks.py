"""Products, convolutions and pools.

TensorFlow's own CPU kernels lack channels-first layouts, and most dilated and grouped convolutions.
tests/test_kernels.py reduces those to the forms that are compared here.
"""

from itertools import product

import numpy as np
from op_oracle import call, cases, named, sample, splat

from tf_translate.dialect.ir import dtypes

SUMS = {"ulps": 8, "scaled": True}
FLAGS = False, True


def small(dtype, *shape, seed=0):
    return sample(dtype, *shape, seed=seed, low=-2, high=3)


@cases("MatMul", **SUMS)
@cases("SparseMatMul", typed_by="Ta", **SUMS)
def mat_mul(dtype):
    for a, b, *flags in product([(2, 3), (3, 0), (3,)], [(3, 2), (0, 3)], FLAGS, FLAGS):
        yield call(sample(dtype, *a), sample(dtype, *b), transpose_a=flags[0], transpose_b=flags[1])
    yield call(splat(dtype, 2, 3), sample(dtype, 6, 4)[::2, ::2])


@cases("BatchMatMul BatchMatMulV2", **SUMS)
def batch_mat_mul(dtype):
    shapes = [(4, 3, 3), (2, 1, 3, 3), (3, 2), (4, 0, 3)]
    for a, b, flag in product(shapes, shapes, FLAGS):
        yield call(sample(dtype, *a), sample(dtype, *b, seed=1), adj_x=flag, adj_y=len(b) == 4)


@cases("BatchMatMulV3", typed_by="Ta", **SUMS)
def batch_mat_mul_v3(dtype):
    for out in [dtypes.INT32] if dtype.bits == 8 else [dtype]:
        yield call(sample(dtype, 2, 3, 4), sample(dtype, 5, 4), adj_y=True, Tout=out)


def _strides(rng, window, padding):
    """Eigen's 3-D kernels pad SAME by a negative amount if the window is less than the stride."""
    strides = rng.integers(1, 4, len(window))
    return np.minimum(strides, window) if len(window) == 3 and padding == "SAME" else strides


def _convolutions(rank, count, *, is_depthwise, is_plain):
    """Seeded shapes of the input, the filter and the result, and the attributes."""
    rng = np.random.default_rng(rank)
    for _ in range(count):
        sizes, window = rng.integers(7, 11, rank), rng.integers(1, 5, rank)
        padding = rng.choice(["SAME", "VALID", "EXPLICIT"][: 5 - rank]).item()
        pads = rng.integers(0, 4, (rank, 2)) * (padding == "EXPLICIT")
        strides, dilations = _strides(rng, window, padding), rng.integers(1, 3, rank)
        batch, groups, depth, width = rng.integers(1, 4, 4).tolist()
        if is_plain:
            dilations[:], groups = 1, 1
        if is_depthwise:
            strides[:] = strides[0]
        room = sizes + pads.sum(1) - (window - 1) * dilations
        steps = -(-(sizes if padding == "SAME" else room) // strides)
        attrs = {"padding": padding, "strides": [1, *strides, 1], "dilations": [1, *dilations, 1]}
        if padding == "EXPLICIT":
            attrs["explicit_paddings"] = [0, 0, *pads.ravel(), 0, 0]
        outputs = width * (depth if is_depthwise else groups)
        filters = [*window.tolist(), depth, width if is_depthwise else outputs]
        yield [batch, *sizes.tolist(), groups * depth], filters, [batch, *steps, outputs], attrs


def _register(forward, input_gradient, filter_gradient, rank, *, is_depthwise=False):
    def drawn(dtype, *, is_plain=True):
        count = 40 if dtype is dtypes.FLOAT32 else 8
        return _convolutions(rank, count, is_depthwise=is_depthwise, is_plain=is_plain)

    @cases(forward, **SUMS)
    def convolution(dtype):
        for x, filters, _, attrs in drawn(dtype, is_plain=forward != "Conv2D"):
            yield call(small(dtype, *x), small(dtype, *filters), **attrs)

    @cases(input_gradient, **SUMS)
    def transposed(dtype):
        for x, filters, y, attrs in drawn(dtype):
            yield call(x, small(dtype, *filters), small(dtype, *y), **attrs)

    @cases(filter_gradient, **SUMS)
    def of_the_filter(dtype):
        for x, filters, y, attrs in drawn(dtype):
            yield call(small(dtype, *x), filters, small(dtype, *y), **attrs)


_register("Conv2D", "Conv2DBackpropInput", "Conv2DBackpropFilter", 2)
_register("Conv3D", "Conv3DBackpropInputV2", "Conv3DBackpropFilterV2", 3)
_register("DepthwiseConv2dNative", "", "DepthwiseConv2dNativeBackpropFilter", 2, is_depthwise=True)


@cases("Conv2D DepthwiseConv2dNative", dtypes=named("float64"), **SUMS)
def odd_convolutions(dtype):
    shapes = (0, 5, 5, 2), (1, 2, 5, 2), (1, 1, 5, 2), (1, 5, 5, 3), (5, 5, 2)
    for shape, padding in product(shapes, ("SAME", "VALID")):
        yield call(small(dtype, *shape), small(dtype, 3, 3, 2, 2), strides=[1] * 4, padding=padding)
    large = small(dtype, 2, 90, 90, 32)  # Its patches take several blocks.
    yield call(large, small(dtype, 3, 3, 32, 2), strides=[1] * 4, padding="SAME")


@cases("Conv2DBackpropInput", dtypes=named("float64"), **SUMS)
def odd_transposed_convolutions(dtype):
    for sizes in [6, 5], [2, 5, 6, 3], [2, 7, 6, 3], [1, 6, 6, 3]:
        filters, gradient = small(dtype, 3, 3, 3, 4), small(dtype, 2, 3, 3, 4)
        yield call(sizes, filters, gradient, strides=[1, 2, 2, 1], padding="SAME")


def _pools(dtype, rank):
    rng = np.random.default_rng(rank)
    for padding in ("SAME", "VALID") * 6:
        x, window = sample(dtype, 2, *rng.integers(5, 9, rank), 3), rng.integers(1, 5, rank)
        strides = _strides(rng, window, padding)
        yield call(x, ksize=[1, *window, 1], strides=[1, *strides, 1], padding=padding)


@cases("MaxPool")
@cases("AvgPool", **SUMS)
def pool(dtype):
    yield from _pools(dtype, 2)
    yield call(sample(dtype, 1, 3, 3, 2), ksize=[1, 9, 9, 1], strides=[1] * 4, padding="SAME")
    yield call(sample(dtype, 0, 3, 3, 2), ksize=[1, 2, 2, 1], strides=[1] * 4, padding="VALID")


@cases("MaxPool3D")
@cases("AvgPool3D", **SUMS)
def pool_3d(dtype):
    return _pools(dtype, 3)


@cases("MaxPool")
def odd_max_pools(dtype):
    x = sample(dtype, 2, 5, 6, 6)
    yield call(x, ksize=[1, 1, 1, 3], strides=[1, 1, 1, 3], padding="VALID")
    pads = [0, 0, 2, 0, 1, 2, 0, 0]
    yield call(
        x, ksize=[1, 3, 3, 1], strides=[1, 2, 1, 1], padding="EXPLICIT", explicit_paddings=pads
    )


@cases("MaxPoolWithArgmax")
def max_pool_with_argmax(dtype):
    for ((x,), attrs), flag in product(_pools(dtype, 2), FLAGS):
        ties = np.abs(np.floor(x.astype(np.float64)) % 3).astype(dtype.numpy)
        yield call(ties, include_batch_in_index=flag, **attrs)
