"""Activations, losses, gradients, normalization and Einsum, which are decompositions."""

from itertools import product

import numpy as np
from op_oracle import call, cases, edges, grid, named, sample

from tf_translate.dialect.ir.dtypes import FLOAT32

CLOSE = {"ulps": 16, "scaled": True}
FLAGS = False, True
FLOATS = named("float32 float64 float16 bfloat16")


def modest(dtype):
    """Awkward values whose products do not overflow."""
    return np.array([0, 0.5, -1, 3, 6, 7, -20, np.inf, -np.inf, np.nan]).astype(dtype.numpy)


@cases("Elu Selu Softplus Softsign", **CLOSE)
def activation(dtype):
    yield call(modest(dtype))
    yield call(sample(dtype, 2, 0))


@cases("Softplus Softsign", ulps=16)
def far_from_zero(dtype):
    yield call(edges(dtype))


@cases("LeakyRelu", ulps=1)
def leaky_relu(dtype):
    for alpha in 0.2, -1.5, 3.0, 0.0:
        yield call(edges(dtype), alpha=alpha)


@cases("Softmax LogSoftmax", **CLOSE)
def softmax(dtype):
    for shape in (5,), (2, 3, 4), (0, 3), (2, 0), ():
        yield call(sample(dtype, *shape))
    yield call(np.array([900, 901, -np.inf], dtype.numpy))


# In float32, what TensorFlow makes of such a row depends on whether it uses oneDNN.
@cases("Softmax LogSoftmax", dtypes=named("float64"))
def undefined_softmax(dtype):
    yield call(np.array([[0, np.nan, 1], [np.inf, 0, 1], [-np.inf] * 3], dtype.numpy))


@cases("SoftmaxCrossEntropyWithLogits", **CLOSE)
def cross_entropy(dtype):
    for a, b in ((3, 4), (3, 4)), ((3, 4), (1, 4)), ((3, 1), (3, 4)), ((0, 4), (0, 4)):
        yield call(sample(dtype, *a), sample(dtype, *b, low=0, high=1))


@cases("SparseSoftmaxCrossEntropyWithLogits", **CLOSE)
def sparse_cross_entropy(dtype):
    for labels in [0, 3, 1], [0, 4, 1], [0, -1, 1], [0, 1]:
        yield call(sample(dtype, 3, 4), np.array(labels))


@cases("Xlogy Xlog1py Xdivy", dtypes=FLOATS, ulps=4)
@cases("ReluGrad Relu6Grad LeakyReluGrad EluGrad SeluGrad SoftplusGrad", dtypes=FLOATS, ulps=8)
@cases("SoftsignGrad SigmoidGrad TanhGrad SqrtGrad ReciprocalGrad InvGrad", dtypes=FLOATS, ulps=8)
@cases("RsqrtGrad", dtypes=FLOATS, ulps=8)
@cases("ApproximateEqual")
def all_pairs(dtype):
    yield call(*(each.ravel() for each in np.meshgrid(modest(dtype), modest(dtype))))


@cases("Xlogy Xlog1py Xdivy SigmoidGrad TanhGrad SqrtGrad RsqrtGrad ReciprocalGrad", **CLOSE)
@cases("Cross", **CLOSE)
def two_alike(dtype):
    yield call(sample(dtype, 2, 3), sample(dtype, 2, 3, seed=1))


@cases("BiasAddV1", ulps=1)
def bias_add_v1(dtype):
    for size in 3, 1:
        yield call(sample(dtype, 2, 2, 3), sample(dtype, size))


@cases("BiasAddGrad", dtypes=named("float32 float16 int32"), **CLOSE)
def bias_add_grad(dtype):
    for shape, layout in product([(2, 3), (2, 3, 4, 5), (0, 3, 2)], ["NHWC", "NCHW"]):
        yield call(sample(dtype, *shape), data_format=layout)


@cases("L2Loss", **CLOSE)
def l2_loss(dtype):
    for shape in (2, 3), (0,), ():
        yield call(sample(dtype, *shape))


@cases("EuclideanNorm", **CLOSE)
def euclidean_norm(dtype):
    for axes, keep in product([[0], [-1, 0], []], FLAGS):
        yield call(sample(dtype, 2, 3, low=-4, high=5), axes, keep_dims=keep)


@cases("LinSpace", **CLOSE)
def lin_space(dtype):
    for count in 1, 2, 7, 0:
        yield call(sample(dtype), sample(dtype, seed=1), count)


@cases("NthElement")
def nth_element(dtype):
    for n, reverse in product([0, 3, 4, -1], FLAGS):
        yield call(sample(dtype, 2, 4, low=0, high=3), n, reverse=reverse)


def _predictions():
    rows = [[1, 2, 2, 0], [1, 2, 2, 0], [1, np.nan, 3, 0], [1, 2, 3, np.inf], [4, 3, 2, 1]]
    return np.array([*rows, rows[-1]], np.float32)


@cases("InTopKV2")
def in_top_k_v2(dtype):
    for k in 0, 1, 3, 9:
        yield call(_predictions(), np.array([2, 0, 2, 2, 4, -1], dtype.numpy), k)


@cases("InTopK")
def in_top_k(dtype):
    yield call(_predictions(), np.array([2, 0, 2, 2, 1, 3], dtype.numpy), k=2)


@cases("Bucketize")
def bucketize(dtype):
    for boundaries in [], [-1.0, 0.1, 2.0, 2.0, 100.0], [2.0, 1.0]:
        yield call(edges(dtype).reshape(1, -1), boundaries=boundaries)


def _statistics(count):
    return [sample(FLOAT32, 3, seed=seed, low=0.1) for seed in range(count)]


def _layouts(dtype):
    yield sample(dtype, 2, 4, 5, 3), "NHWC"
    yield sample(dtype, 2, 3, 4, 5), "NCHW"
    yield sample(dtype, 1, 1, 1, 3), "NHWC"


# The other results are scratch space.
@cases("FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3", canonical=lambda r: r[:3], **CLOSE)
def fused_batch_norm(dtype):
    for x, layout in _layouts(dtype):
        for attrs in grid(is_training=FLAGS, exponential_avg_factor=[1.0, 0.25]):
            yield call(x, *_statistics(4), data_format=layout, epsilon=0.01, **attrs)
    yield call(sample(dtype, 2, 4, 5, 3), *_statistics(2), [], [])
    yield call(sample(dtype, 2, 4, 5, 2), *_statistics(4), is_training=False)


@cases("FusedBatchNormV3", canonical=lambda results: results[:5], **CLOSE)
def fused_batch_norm_3d(dtype):
    for layout in "NDHWC", "NCDHW":
        yield call(sample(dtype, 2, 3, 2, 4, 3), *_statistics(4), data_format=layout)


@cases("FusedBatchNormGrad FusedBatchNormGradV2", canonical=lambda results: results[:3], **CLOSE)
def fused_batch_norm_grad(dtype):
    x = sample(dtype, 2, 4, 5, 3)
    moments = (each(x.astype(np.float32), (0, 1, 2)) for each in (np.mean, np.var))
    operands = sample(dtype, 2, 4, 5, 3, seed=1), x, *_statistics(1), *moments
    for is_training in FLAGS:
        yield call(*operands, is_training=is_training)


@cases("FusedBatchNormGradV3", canonical=lambda results: results[:3], **CLOSE)
def fused_batch_norm_grad_v3(dtype):
    for operands, attrs in fused_batch_norm_grad(dtype):
        yield call(*operands, 0.0, **attrs)


@cases("LRN", **CLOSE)
def lrn(dtype):
    for attrs in grid(depth_radius=[0, 2, 100], beta=[0.5, 0.75]):
        yield call(sample(dtype, 2, 2, 3, 7), bias=2.0, alpha=0.3, **attrs)


@cases("LRNGrad", dtypes=[FLOAT32], **CLOSE)
def lrn_grad(dtype):
    yield call(*(sample(dtype, 2, 2, 3, 7, seed=seed) for seed in range(3)), depth_radius=2)


_EQUATIONS = """ab,bc->ac abc,cde->abde aecd,abcd->acbe ...ab,...bc->...ac a...,...a->... a,b->ba
ab,ab-> ab,cd->ad aab,bc->ac a,a->aa ,a->a ab->ba ab->b aa-> aba->ab a->aa ab->baab ...a->a...
a...b,b->...a abc,b->c"""


@cases("Einsum", dtypes=named("float32 bfloat16 int32 complex64"), **CLOSE)
def einsum(dtype):
    sizes = {"a": [2], "b": [3], "c": [4], "d": [2], "e": [5]}
    for equation in _EQUATIONS.split():
        terms = equation.partition("->")[0].replace("...", ".").split(",")
        batches = [{".": [2, 1]}, {".": [3]}]
        shapes = [
            [n for x in t for n in (sizes | b)[x]] for t, b in zip(terms, batches, strict=False)
        ]
        yield call([sample(dtype, *shape, low=-2, high=3) for shape in shapes], equation=equation)
    for a, b in ((2, 0), (0, 3)), ((0, 2), (2, 3)), ((2, 3), (1, 3)):
        yield call([sample(dtype, *a), sample(dtype, *b)], equation="ab,bc->ac")


def _lstm(dtype, *time):
    shapes = (*time, 2, 3), (2, 4), (2, 4), (7, 16), (4,), (4,), (4,), (16,)
    return [sample(dtype, *shape, seed=seed) for seed, shape in enumerate(shapes)]


@cases("LSTMBlockCell", **CLOSE)
def lstm_cell(dtype):
    for attrs in grid(use_peephole=FLAGS, cell_clip=[-1.0, 0.5]):
        yield call(*_lstm(dtype), forget_bias=0.7, **attrs)


@cases("BlockLSTM BlockLSTMV2", ulps=64, scaled=True)
def block_lstm(dtype):
    for attrs in grid(use_peephole=FLAGS, cell_clip=[0.0, 0.5]):
        yield call(3, *_lstm(dtype, 3), **attrs)


# Past the last step, TensorFlow writes only the cell and the hidden state.
@cases("BlockLSTM", canonical=lambda results: [results[1], results[6]], ulps=64, scaled=True)
def short_block_lstm(dtype):
    for length in 0, 2:
        yield call(length, *_lstm(dtype, 3))


@cases("GRUBlockCell", **CLOSE)
def gru_cell(dtype):
    yield call(*(sample(dtype, *shape) for shape in [(2, 3), (2, 4), (7, 8), (7, 4), (8,), (4,)]))
