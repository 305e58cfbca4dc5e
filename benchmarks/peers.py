"""The steps of models.py that need TensorFlow: `python peers.py STEP MODEL [FILE...]`.

The last line that a step prints is the CPU time of its imports.
"""

import sys
import time
from pathlib import Path

import numpy as np
import tensorflow as tf

START_UP = time.process_time()


def encoder(keras):
    """Six layers of BERT-base."""
    layers, tokens = keras.layers, keras.Input([None], dtype="int32")
    x = layers.Embedding(30_000, 768)(tokens)
    for _ in range(6):
        x = layers.LayerNormalization(epsilon=1e-6)(x + layers.MultiHeadAttention(12, 64)(x, x))
        # tf2onnx cannot convert the exact GELU.
        wide = keras.activations.gelu(layers.Dense(3072)(x), approximate=True)
        x = layers.LayerNormalization(epsilon=1e-6)(x + layers.Dense(768)(wide))
    return keras.Model(tokens, x)


def recurrent(keras):
    frames, layers = keras.Input([None, 64]), keras.layers
    both_ways = layers.Bidirectional(layers.LSTM(256, return_sequences=True))(frames)
    return keras.Model(frames, layers.LSTM(256)(both_ways))


def save(folder):
    import tf_keras as keras

    keras.utils.set_random_seed(0)
    rng = np.random.default_rng(0)
    if folder.name == "Encoder":
        model, x = encoder(keras), rng.integers(30_000, size=(1, 128), dtype=np.int32)
    elif folder.name == "LSTM":
        model, x = recurrent(keras), rng.standard_normal((1, 200, 64), np.float32)
    else:
        model = getattr(keras.applications, folder.name)(weights=None, classifier_activation=None)
        x = rng.standard_normal((1, 224, 224, 3), np.float32)
        # With fresh batch statistics, the values would shrink to nothing on their way through.
        for norm in filter(lambda layer: hasattr(layer, "moving_mean"), model.layers):
            norm.momentum = 0.0
        model(np.concatenate([x, -x]), training=True)
    archive, spec = keras.export.ExportArchive(), tf.TensorSpec(model.input_shape, x.dtype, "x")
    archive.track(model)
    archive.add_endpoint("serving_default", lambda x: {"y": model(x, training=False)}, [spec])
    archive.write_out(str(folder))
    np.savez(folder.with_suffix(".npz"), x=x)


def signature_of(folder):
    model = tf.saved_model.load(folder)
    signature = model.signatures["serving_default"]
    signature.owner = model  # Or its variables would be freed.
    return signature


def sample_of(folder):
    return np.load(folder.with_suffix(".npz"))["x"]


def expect_close(actual, expected):
    np.testing.assert_allclose(actual, expected, atol=1e-3 * np.abs(expected).max())


def convert(folder, output):
    from tf2onnx.convert import main

    sys.argv[1:] = "--saved-model", str(folder), "--opset", "18", "--output", str(output)
    main()


def check_convert(folder, *files):
    """Also prints the least CPU time of a run of each file, on one thread."""
    import onnxruntime

    options, feeds = onnxruntime.SessionOptions(), {"x": sample_of(folder)}
    options.intra_op_num_threads = 1
    sessions = [onnxruntime.InferenceSession(file, options) for file in files]
    expect_close(*(session.run(None, feeds)[0] for session in sessions))
    times = np.zeros((20, len(sessions)))
    for turn, index in np.ndindex(times.shape):
        before = time.process_time()
        sessions[index].run(None, feeds)
        times[turn, index] = time.process_time() - before
    print(", ".join(f"{seconds * 1e3:.1f} ms" for seconds in times.min(axis=0)))


def run(folder, output):
    with output.open("wb") as file:
        np.savez(file, **signature_of(folder)(x=tf.constant(sample_of(folder))))


def check_run(folder, *files):
    expect_close(*(np.load(file)["y"] for file in files))


def freeze(folder, output):
    from tensorflow.python.framework.convert_to_constants import convert_variables_to_constants_v2

    frozen = convert_variables_to_constants_v2(signature_of(folder))
    output.write_bytes(frozen.graph.as_graph_def().SerializeToString())


def check_freeze(folder, ours, _):
    expected = signature_of(folder)(x=tf.constant(sample_of(folder)))["y"].numpy()
    with tf.Graph().as_default(), tf.compat.v1.Session() as session:
        tf.import_graph_def(tf.compat.v1.GraphDef.FromString(ours.read_bytes()), name="")
        expect_close(session.run("y:0", {"x:0": sample_of(folder)}), expected)


STEPS = save, convert, check_convert, run, check_run, freeze, check_freeze

if __name__ == "__main__":
    step = next(each for each in STEPS if each.__name__ == sys.argv[1])
    step(*map(Path, sys.argv[2:]))
    print(START_UP)
