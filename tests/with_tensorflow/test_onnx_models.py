"""Keras models convert to ONNX's own layers, and give TensorFlow's values at more than one size."""

from collections import Counter

import keras
import numpy as np
import onnx
import pytest
import tensorflow as tf
import tf_keras

from tf_translate.translate import to_onnx
from tf_translate.translate.onnx.verification import run_in_runtime

in_both = pytest.mark.parametrize("k", [keras, tf_keras], ids=["keras_3", "keras_2"])
SHAPE_ARITHMETIC = {"Shape", "Cast", "Gather", "Slice", "Unsqueeze"}


@pytest.fixture
def converted(tmp_path):
    """Gives the count of each op, once the values have been found to be the same."""

    def convert(k, inputs, outputs, shapes, opset=18):
        random, model = np.random.default_rng(0), k.Model(inputs, tf.nest.flatten(outputs))
        # Biases start as zeros and scales as ones, which would hide a mix-up.
        for weight in model.weights:
            low = 0.5 if "variance" in weight.name else -0.5
            weight.assign(random.uniform(low, low + 1, weight.shape).astype("float32"))

        @tf.function(input_signature=[tf.TensorSpec(inputs.shape, inputs.dtype)], autograph=False)
        def serve(x):
            return {f"y{i}": y for i, y in enumerate(tf.nest.flatten(model(x, training=False)))}

        module = tf.Module()
        module.weights = [w if isinstance(w, tf.Variable) else w.value for w in model.variables]
        tf.saved_model.save(module, str(tmp_path), serve.get_concrete_function())
        result = to_onnx(tmp_path, opset=opset)
        onnx.checker.check_model(result, full_check=True)
        for shape in shapes:
            x = random.normal(size=shape).astype(tf.as_dtype(inputs.dtype).as_numpy_dtype)
            x = x if x.dtype.kind == "f" else np.abs(x)  # Tokens, of which many are 0.
            expected, actual = serve(x), run_in_runtime(result, [x])
            for output, y in zip(result.graph.output, actual, strict=True):
                np.testing.assert_allclose(y, expected[output.name], 1e-4, 1e-4, strict=True)
        return Counter(node.op_type for node in result.graph.node)

    return convert


def chain(x, *layers):
    for layer in layers:
        x = layer(x)
    return x


@in_both
def test_classifier(k, converted):
    layers, x = k.layers, k.Input((12, 10, 3))
    y = chain(
        x,
        layers.Conv2D(4, 3, padding="same", activation="relu"),
        layers.MaxPooling2D(),
        layers.Conv2D(5, (2, 3), strides=(2, 1)),
        layers.BatchNormalization(),
        layers.PReLU(shared_axes=[1, 2]),
        layers.Flatten(),
        layers.Dropout(0.5),
        layers.Dense(3, activation="softmax"),
    )
    once = ["Transpose", "Relu", "MaxPool", "PRelu", "Reshape", "Gemm", "Softmax"]
    assert converted(k, x, y, [(1, 12, 10, 3), (3, 12, 10, 3)]) == Counter(once, Conv=2)


@in_both
def test_mobile_block(k, converted):
    layers, x = k.layers, k.Input((None, None, 3))
    stem = layers.Conv2D(4, 3, strides=2, padding="same")(x)
    wide = chain(
        stem,
        layers.Conv2D(8, 1, use_bias=False),
        layers.BatchNormalization(),
        layers.ReLU(6),
        layers.ZeroPadding2D(((0, 2), (1, 1))),
        layers.DepthwiseConv2D(3, use_bias=False),
        layers.BatchNormalization(),
    )

    def hard_sigmoid(x):
        return layers.ReLU(6)(x + 3) * (1 / 6)

    wide *= hard_sigmoid(wide)
    gate = layers.Conv2D(8, 1)(layers.GlobalAveragePooling2D(keepdims=True)(wide))
    y = layers.Conv2D(4, 1)(wide * hard_sigmoid(gate)) + stem
    ops = converted(k, x, layers.GlobalAveragePooling2D()(y), [(1, 8, 8, 3), (2, 7, 10, 3)])
    assert (ops["Conv"], ops["GlobalAveragePool"], ops["HardSigmoid"]) == (5, 2, 2)
    assert ops["Transpose"] == 1
    assert not ops.keys() & {"BatchNormalization", "Pad", *SHAPE_ARITHMETIC}


@in_both
def test_encoder_and_decoder(k, converted):
    layers, x = k.layers, k.Input((None, None, 2))
    skip = layers.Conv2D(4, 3, padding="same", dilation_rate=2, activation="gelu")(x)
    low = layers.Conv2D(4, 1, groups=2)(layers.AveragePooling2D(2)(skip))
    ups = [
        layers.Conv2DTranspose(2, 3, strides=2, padding="same"),
        layers.UpSampling2D(),
        layers.UpSampling2D(interpolation="bilinear"),
    ]
    y = layers.Conv2D(1, 1)(layers.Concatenate()([skip, *(up(low) for up in ups)]))
    ops = converted(k, x, y, [(1, 4, 4, 2), (2, 6, 10, 2)])
    assert (ops["Conv"], ops["ConvTranspose"], ops["Resize"], ops["Transpose"]) == (3, 1, 2, 2)


@in_both
def test_one_dimension(k, converted):
    layers, x = k.layers, k.Input((None, 3))
    y = chain(
        x,
        layers.Conv1D(4, 3, padding="causal", dilation_rate=2, activation="relu"),
        layers.MaxPooling1D(),
        layers.Conv1D(2, 2, padding="same"),
        layers.GlobalAveragePooling1D(),
    )
    once = ["Transpose", "Relu", "MaxPool", "GlobalAveragePool", "Squeeze"]
    assert converted(k, x, y, [(1, 4, 3), (3, 9, 3)]) == Counter(once, Conv=2)


@in_both
def test_transformer_block(k, converted):
    layers, x = k.layers, k.Input((None, 8))
    normalized = layers.LayerNormalization()(x)
    y = x + layers.MultiHeadAttention(2, 4)(normalized, normalized, use_causal_mask=True)
    # Keras 2 spells the normalization in another way for so small an epsilon.
    y += chain(
        y,
        layers.LayerNormalization(epsilon=1e-6),
        layers.Dense(16, activation="gelu"),
        layers.Dense(8),
    )
    ops = converted(k, x, y, [(1, 3, 8), (2, 5, 8)], opset=20)
    assert (ops["LayerNormalization"], ops["Gelu"], ops["Softmax"]) == (2, 1, 1)
    assert (ops["MatMul"], ops["Einsum"]) == (6, 2)
    assert not ops.keys() & {"ReduceMean", "Erf"}


RECURRENT = {
    "lstm": ("LSTM", lambda n: n.LSTM(4, return_sequences=True, return_state=True)),
    "reversed_lstm": ("LSTM", lambda n: n.LSTM(4, return_sequences=True, go_backwards=True)),
    "both_ways": ("LSTM", lambda n: n.Bidirectional(n.LSTM(4, return_sequences=True))),
    "gru": ("GRU", lambda n: n.GRU(4)),
    "early_reset": ("GRU", lambda n: n.Bidirectional(n.GRU(4, reset_after=False))),
    "simple": ("RNN", lambda n: n.SimpleRNN(4, use_bias=False)),
    "other_activation": ("Loop", lambda n: n.LSTM(4, activation="softsign")),
}
SEQUENCES = [(1, 2, 3), (3, 5, 3)]


def recurrences(ops):
    return {name: ops[name] for name in ("LSTM", "GRU", "RNN", "Loop") if ops[name]}


@in_both
@pytest.mark.parametrize("name", RECURRENT)
def test_recurrent_layer(k, name, converted):
    (op_type, make), x = RECURRENT[name], k.Input((None, 3))
    assert recurrences(converted(k, x, make(k.layers)(x), SEQUENCES)) == {op_type: 1}


def test_dropout_in_a_cell_is_left_out(converted):
    x = tf_keras.Input((None, 3))
    y = tf_keras.layers.LSTM(4, dropout=0.5, recurrent_dropout=0.5)(x)
    assert recurrences(converted(tf_keras, x, y, SEQUENCES)) == {"LSTM": 1}


@in_both
def test_decoder_starts_from_the_state_of_an_encoder(k, converted):
    x = k.Input((None, 3))
    _, *state = k.layers.LSTM(4, return_state=True)(x)
    y = k.layers.LSTM(4, return_sequences=True)(x, initial_state=state)
    assert recurrences(converted(k, x, y, SEQUENCES)) == {"LSTM": 2}


@in_both
def test_masked_steps_keep_their_loops(k, converted):
    """ONNX can skip only the end of a sequence, and a mask may have holes."""
    layers, x = k.layers, k.Input((None,), dtype="int32")
    y = chain(x, layers.Embedding(9, 3, mask_zero=True), layers.Bidirectional(layers.GRU(3)))
    assert recurrences(converted(k, x, y, [(1, 2), (4, 7)])) == {"Loop": 2}


def test_recurrent_layer_with_dropout(converted):
    """Keras 3 advances the seed of the dropout even at inference."""
    x = keras.Input((5, 3))
    y = keras.layers.LSTM(4, dropout=0.5, recurrent_dropout=0.5)(x)
    assert converted(keras, x, y, [(1, 5, 3), (2, 5, 3)])["LSTM"] == 1
