"""Graphs give the same values in TensorFlow before and after the simplifying passes."""

import itertools
from collections import Counter

import numpy as np
import pytest
import random_programs
import tensorflow as tf
from test_control_flow import SEEDS, evaluate, placeholders, transformed

v1, raw = tf.compat.v1, tf.raw_ops
SIMPLIFY = "tf-constant-fold,tf-canonicalize,tf-cse,tf-dce"
FORMS = {
    "graph": "",
    "coarse": "tf-executor-island-coarsening,",
    "plain": "tf-executor-to-functional-conversion,",
}


def built(model, *, dataflow=False):
    if dataflow:
        v1.disable_control_flow_v2()
    try:
        with tf.Graph().as_default() as graph:
            values = tf.nest.flatten(model())
            outputs = [tf.identity(v, name=f"out{i}").op.name for i, v in enumerate(values)]
    finally:
        v1.enable_control_flow_v2()
    return graph.as_graph_def(), outputs


def ops_after(graph_def, outputs, pipeline, tolerance=0, run=evaluate):
    """The ops that are left, once the values have been found to be the same."""
    result = transformed(graph_def, outputs, pipeline)
    for want, got in zip(run(graph_def, outputs), run(result, outputs), strict=True):
        np.testing.assert_allclose(
            got, want, tolerance, tolerance, err_msg=f"{pipeline}", strict=True
        )
    return Counter(node.op for node in result.node)


def evaluate_with_xla(graph_def, outputs):
    """TensorFlow's own CPU kernels lack channels-first convolution."""
    (x,) = placeholders(graph_def)
    shape = [dim.size for dim in x.attr["shape"].shape.dim]

    @tf.function(jit_compile=True, autograph=False)
    def run(value):
        return tf.import_graph_def(graph_def, {"x:0": value}, [f"{name}:0" for name in outputs])

    return run(np.random.default_rng(0).normal(size=shape).astype("float32"))


def feed(*shape):
    return v1.placeholder(tf.float32, shape, "x")


def weights(*shape, seed=0):
    return tf.constant(np.random.default_rng(seed).uniform(0.2, 1.5, shape), tf.float32)


def whole(x):
    return tf.cast(x * 9, tf.int32)


def twice(op):
    return lambda x: op(op(x))


def roll(x):
    return tf.transpose(x, [1, 2, 0])


# Each is a function of a 2x3x4 tensor, with the op that it is about and how many of it must remain.
REWRITES = [
    ("IdentityN", 0, lambda x: tf.identity_n([x, -x])),
    ("Cast", 0, lambda x: raw.Cast(x=x, DstT=tf.float32)),
    ("Bitcast", 0, lambda x: tf.bitcast(x, tf.float32)),
    ("EnsureShape", 0, lambda x: tf.ensure_shape(x, [2, None, 4])),
    ("BroadcastTo", 0, lambda x: tf.broadcast_to(x, [2, 3, 4])),
    ("BroadcastTo", 1, lambda x: tf.broadcast_to(x, [1, 2, 3, 4])),
    ("Squeeze", 0, tf.squeeze),
    ("Tile", 1, lambda x: tf.tile(tf.tile(x, [1, 1, 1]), [1, 2, 1])),
    ("Pad", 1, lambda x: tf.pad(tf.pad(x, [[0, 0]] * 3), [[1, 1]] * 3)),
    ("PadV2", 0, lambda x: tf.pad(x, [[0, 0]] * 3, constant_values=2)),
    ("MirrorPad", 0, lambda x: tf.pad(x, [[0, 0]] * 3, "REFLECT")),
    ("Slice", 1, lambda x: tf.slice(tf.slice(x, [0, 0, 0], [2, -1, 4]), [0, 1, 0], [-1] * 3)),
    ("AddN", 0, lambda x: raw.AddN(inputs=[x])),
    ("Split", 0, lambda x: tf.split(x, 1, -1)),
    ("Reshape", 0, lambda x: tf.reshape(x, [2, -1, 4])),
    ("Reshape", 1, lambda x: tf.reshape(tf.expand_dims(tf.reshape(x, [-1]), 0), [4, 3, 2])),
    ("Transpose", 0, lambda x: tf.transpose(x, [0, 1, 2])),
    ("Transpose", 0, lambda x: roll(roll(roll(x)))),
    ("Transpose", 1, lambda x: tf.transpose(roll(x), [0, 2, 1])),
    ("Neg", 0, twice(tf.negative)),
    ("LogicalNot", 0, lambda x: twice(tf.logical_not)(x > 0)),
    ("Invert", 0, lambda x: twice(tf.bitwise.invert)(whole(x))),
    ("Conj", 0, lambda x: twice(tf.math.conj)(tf.complex(x, x))),
    ("Relu", 1, twice(tf.nn.relu)),
    ("Relu6", 1, twice(tf.nn.relu6)),
    ("Floor", 1, twice(tf.floor)),
    ("Ceil", 1, twice(tf.math.ceil)),
    ("AddV2", 0, lambda x: (0 + whole(x), x + -0.0)),
    ("AddV2", 1, lambda x: 1 / (x * 0 + 0.0)),
    ("Add", 0, lambda x: raw.Add(x=whole(x), y=0)),
    ("Sub", 1, lambda x: 0.0 - (x - 0.0)),
    ("Mul", 1, lambda x: np.ones([3, 1], "f") * x * np.ones([5, 1, 1, 1], "f")),
    ("RealDiv", 1, lambda x: 1.0 / (x / 1.0)),
    ("Div", 0, lambda x: raw.Div(x=whole(x), y=1)),
    ("LogicalAnd", 0, lambda x: (x > 0) & True),
    ("LogicalOr", 1, lambda x: (x > 0) | False | True),
    ("Select", 0, lambda x: raw.Select(condition=False, x=x, y=-x)),
    ("SelectV2", 1, lambda x: (tf.where(True, x, 0.0), tf.where(False, x, 0.0))),
]


@pytest.mark.parametrize(("op", "remaining", "rewrite"), REWRITES, ids=[r[0] for r in REWRITES])
def test_canonical_form(op, remaining, rewrite):
    graph_def, outputs = built(lambda: rewrite(feed(2, 3, 4)))
    assert any(node.op == op for node in graph_def.node)
    for form in ("graph", "plain"):
        assert ops_after(graph_def, outputs, FORMS[form] + "tf-canonicalize")[op] == remaining


LAYERS = {
    "conv": lambda layout: tf.nn.conv2d(
        feed(2, 4, 4, 4), weights(3, 3, 4, 6), 1, "SAME", layout("NHWC", "NCHW")
    ),
    "grouped": lambda layout: tf.nn.conv2d(feed(2, 4, 4, 4), weights(1, 1, 2, 6), 1, "SAME"),
    "depthwise": lambda layout: raw.DepthwiseConv2dNative(
        input=feed(2, 3, 3, 3),
        filter=weights(2, 2, 3, 2),
        strides=[1] * 4,
        padding="SAME",
        data_format=layout("NHWC", "NCHW"),
    ),
    "conv3d": lambda layout: tf.nn.conv3d(
        feed(2, 3, 3, 3, 3), weights(2, 2, 2, 3, 6), [1] * 5, "SAME", layout("NDHWC", "NCDHW")
    ),
    "matmul": lambda layout: feed(None, 6) @ weights(6, 6),
    "transposed": lambda layout: tf.matmul(feed(None, 6), weights(6, 6), transpose_b=True),
}


def normalized(layer, channels_first, bias, norm):
    def layout(last, first):
        return first if channels_first else last

    y = LAYERS[layer](layout)
    rank = y.shape.rank
    shape = layout([6], [6] + [1] * (rank - 2))
    if bias == "BiasAdd":
        y = tf.nn.bias_add(y, weights(6), layout("NHWC", "NCHW"))
    elif bias == "AddV2":
        y += tf.reshape(weights(6), shape)
    gamma, beta, mean, variance = (weights(6, seed=seed) for seed in range(1, 5))
    if norm == "Mul":
        parameters = (tf.reshape(v, shape) for v in (mean, variance, beta, gamma))
        return tf.nn.batch_normalization(y, *parameters, 0.01)
    formats = {4: ("NHWC", "NCHW"), 5: ("NDHWC", "NCDHW")}[rank]
    attrs = {"epsilon": 0.01, "is_training": False, "data_format": layout(*formats)}
    return getattr(raw, norm)(
        x=y, scale=gamma, offset=beta, mean=mean, variance=variance, **attrs
    ).y


def batch_norm_cases():
    norms = ("Mul", "FusedBatchNormV3", "FusedBatchNormV2", "FusedBatchNorm")
    for layer, first, bias, norm in itertools.product(
        LAYERS, (False, True), (None, "BiasAdd", "AddV2"), norms
    ):
        is_dense = layer in ("matmul", "transposed")
        if first and (is_dense or layer == "grouped"):
            continue
        if norm in norms[: 1 if is_dense else 4 if layer == "conv" and not bias else 2]:
            yield layer, first, bias, norm


@pytest.mark.parametrize("case", list(batch_norm_cases()), ids=str)
def test_batch_norm(case):
    graph_def, outputs = built(lambda: normalized(*case))
    run = evaluate_with_xla if case[1] else evaluate
    for form in ("graph", "plain"):
        ops = ops_after(graph_def, outputs, FORMS[form] + "tf-fold-batch-norm", 1e-4, run)
        assert (ops["Const"], ops["BiasAdd"], ops.total()) == (2, 1, 6)


def test_batch_norm_in_a_dataflow_loop():
    def model():
        x, w, scale, offset = feed(2, 6), weights(6, 6), weights(6) / 9, weights(6, seed=1)

        def step(i, y):
            return i + 1, tf.cond(i > 0, lambda: (y @ w) * scale + offset, lambda: -y)

        return tf.while_loop(lambda i, y: i < 3, step, (0, x))

    graph_def, outputs = built(model, dataflow=True)
    ops = ops_after(graph_def, outputs, "tf-constant-fold,tf-fold-batch-norm", 1e-5)
    assert (ops["Mul"], ops["BiasAdd"]) == (0, 1)


@pytest.mark.parametrize("simplify", ["tf-standard-pipeline", SIMPLIFY])
def test_training_graph_becomes_an_inference_graph(simplify):
    def model():
        x = feed(None, 6)
        training = v1.placeholder_with_default(False, [], "training")
        with tf.device("/CPU:0"), tf.control_dependencies([tf.Assert(tf.size(x) > 0, [x])]):
            y = tf.debugging.check_numerics(x @ weights(6, 6), "y")
        y = tf.cond(training, lambda: tf.nn.dropout(y, 0.5), lambda: y * weights(6) + weights(6))
        return tf.reshape(y, [tf.shape(y)[0] * 2, -1])

    pipeline = (
        "tf-bind-inputs{values=training=false shapes=x=2x6},tf-strip-training,tf-clear-devices,"
        f"{simplify},tf-fold-batch-norm"
    )
    ops = ops_after(*built(model, dataflow=True), pipeline, 1e-5)
    assert ops.keys() == {"Placeholder", "Const", "MatMul", "BiasAdd", "Reshape", "Identity"}


@pytest.mark.parametrize("seed", SEEDS[::2])
@pytest.mark.parametrize(
    ("dataflow", "state"),
    [(True, "resource"), (True, "ref"), (True, "gradient"), (False, "resource")],
)
def test_random_program(seed, dataflow, state):
    graph_def, outputs = random_programs.build(seed, dataflow=dataflow, state=state)
    for form in ("graph", "coarse"):
        ops_after(graph_def, outputs, f"{FORMS[form]}{SIMPLIFY},{SIMPLIFY}", 1e-4)
