"""The passes that edit a model give TensorFlow's values, on graphs as TensorFlow writes them."""

import numpy as np
import pytest
import tensorflow as tf
from test_simplifying import built, feed, ops_after, weights

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.schema import find_schema
from tf_translate.dialect.transforms.convert_precision import HARMLESS, HEAVY

v1 = tf.compat.v1


def on(*shape):
    """Runs a graph on an input of this shape, whatever its Placeholder leaves open."""

    def run(graph_def, outputs):
        x = np.random.default_rng(0).normal(size=shape).astype("float32")
        with tf.Graph().as_default(), v1.Session() as session:
            tf.import_graph_def(graph_def, name="")
            return session.run([f"{name}:0" for name in outputs], {"x:0": x})

    return run


DILATED = {
    "conv1d": (3, lambda x, pad: tf.nn.convolution(x, weights(3, 2, 4), 1, pad, dilations=3)),
    "conv2d": (4, lambda x, pad: v1.nn.convolution(x, weights(3, 2, 2, 4), pad, None, [2, 3])),
    "atrous": (4, lambda x, pad: tf.nn.atrous_conv2d(x, weights(2, 3, 2, 4), 3, pad)),
    "depthwise": (
        4,
        lambda x, pad: tf.nn.depthwise_conv2d(x, weights(3, 3, 2, 2), [1] * 4, pad, None, [2, 2]),
    ),
}


@pytest.mark.parametrize("is_static", [True, False])
@pytest.mark.parametrize("padding", ["SAME", "VALID"])
@pytest.mark.parametrize("layer", DILATED)
def test_dilated_convolution(layer, padding, is_static):
    rank, convolve = DILATED[layer]
    shape = [2, *[11, 10][: rank - 2], 2]
    declared = shape if is_static else [None] * (rank - 1) + [2]
    graph_def, outputs = built(lambda: convolve(feed(*declared), padding))
    assert "SpaceToBatchND" in {node.op for node in graph_def.node}
    for form in ("tf-shape-inference", "tf-standard-pipeline"):
        ops = ops_after(
            graph_def, outputs, f"{form},tf-fuse-dilated-convolutions", 1e-4, on(*shape)
        )
        assert (ops["Conv2D"], ops["SpaceToBatchND"], ops["BatchToSpaceND"]) == (1, 0, 0)


def old_dropout(x, keep):
    return x / keep * tf.floor(keep + tf.random.uniform(tf.shape(x)))


DROPOUTS = {
    "floor": old_dropout,
    "keep_prob": lambda x, keep: v1.nn.dropout(x, keep_prob=keep),
    "rate": lambda x, keep: tf.nn.dropout(x, 1 - keep),
    "noise_shape": lambda x, keep: tf.nn.dropout(x, 1 - keep, [1, 3]),
    "stateless": lambda x, keep: tf.nn.experimental.stateless_dropout(x, 1 - keep, [1, 2]),
}


@pytest.mark.parametrize("batch", [2, None])
@pytest.mark.parametrize("form", DROPOUTS)
def test_dropout_that_is_bound_off(form, batch):
    def model():
        keep = v1.placeholder_with_default(1.0, [], "keep")
        return DROPOUTS[form](tf.tanh(feed(batch, 3)), keep)

    graph_def, outputs = built(model)
    for strip in ("", "tf-strip-training,"):
        pipeline = f"tf-bind-inputs{{values=keep=1}},{strip}tf-standard-pipeline"
        ops = ops_after(graph_def, outputs, pipeline, run=on(2, 3))
        assert set(ops) == {"Placeholder", "Tanh", "Identity"}


def test_transposes_around_each_convolution_cancel():
    def conv(x, size, channels):
        """As a backend that wants another layout would wrap it."""
        x = tf.transpose(x, [0, 2, 1, 3])
        y = tf.nn.conv2d(x, weights(size, size, x.shape[-1], channels) / 9, 1, "VALID")
        return tf.nn.bias_add(tf.transpose(y, [0, 2, 1, 3]), weights(channels))

    def model():
        x = tf.nn.relu(conv(feed(None, 7, 6, 3), 1, 4))
        y = conv(tf.pad(x, [[0, 0], [1, 1], [1, 1], [0, 0]]), 3, 4)
        y *= tf.sigmoid(conv(tf.reduce_mean(y, [1, 2], keepdims=True), 1, 4))
        y = tf.concat([x + y * tf.sigmoid(y), x[..., :2]], -1)
        return tf.reduce_mean(conv(y, 1, 5), [1, 2])

    graph_def, outputs = built(model)
    for form in ("tf-shape-inference", "tf-standard-pipeline"):
        ops = ops_after(graph_def, outputs, f"{form},tf-sink-transposes", 1e-4, on(2, 7, 6, 3))
        assert ops["Transpose"] == 1


@pytest.mark.parametrize(("dtype", "tolerance"), [("float16", 1e-2), ("bfloat16", 1e-1)])
@pytest.mark.parametrize("dataflow", [False, True])
def test_precision(dtype, tolerance, dataflow):
    def model():
        x = tf.nn.relu(tf.nn.conv2d(feed(2, 4, 4, 3), weights(3, 3, 3, 4) / 27, 1, "SAME"))
        x = tf.reshape(tf.nn.max_pool2d(x, 2, 2, "VALID"), [2, 4, 4])
        mask = tf.constant([0.0, 0.0, 0.0, 1.0]) * -1e9
        x = tf.nn.softmax(tf.matmul(x, x, transpose_b=True) + mask) @ x
        x = tf.nn.l2_normalize(x, -1)
        step = lambda i, y: (i + 1, tf.tanh(y @ weights(4, 4) / 4))  # noqa: E731
        return tf.while_loop(lambda i, _: i < 2, step, (0, x))[1]

    graph_def, outputs = built(model, dataflow=dataflow)
    pipeline = f"tf-convert-precision{{to={dtype}}}"
    assert ops_after(graph_def, outputs, pipeline, tolerance, on(2, 4, 4, 3))["Cast"] >= 2


@pytest.mark.parametrize("dtype", [dtypes.FLOAT16, dtypes.BFLOAT16], ids=str)
def test_tensorflow_has_a_kernel_for_each_op_that_is_converted(dtype):
    from tensorflow.python.framework.kernels import get_registered_kernels_for_op

    def has_kernel(name):
        typing = [arg.type_attr for arg in find_schema(name).inputs]
        attr = "T" if "T" in typing else typing[0]
        kernels = get_registered_kernels_for_op(name).kernel
        constraints = (
            [c.allowed_values.list.type for c in kernel.constraint if c.name == attr]
            for kernel in kernels
            if kernel.device_type == "CPU" and not kernel.label
        )
        number = tf.as_dtype(dtype.name).as_datatype_enum
        return any(all(number in allowed for allowed in each) for each in constraints)

    assert sorted(name for name in HEAVY | HARMLESS if not has_kernel(name)) == []
