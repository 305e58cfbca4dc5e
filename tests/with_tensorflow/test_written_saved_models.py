"""What -to-savedmodel and -weights write, read back by TensorFlow and by safetensors."""

import shutil

import numpy as np
import pytest
import tensorflow as tf
from saved_model_checks import (
    FLOATS,
    WORDS,
    X,
    assert_same,
    run,
    save_module,
    served,
    served_in_session,
    tf_translate,
    v1,
)

from tf_translate.translate import freeze

LOADERS = served, served_in_session


@pytest.mark.parametrize("passes", [(), ("-p", "tf-standard-pipeline")])
def test_signatures_share_their_variables(tmp_path, passes):
    module = tf.Module()
    module.total, module.label = tf.Variable(X[0], name="total"), tf.Variable(WORDS, name="label")
    module.zeros = tf.Variable(tf.zeros([300, 300], tf.bfloat16), name="zeros")
    functions = {
        "add": lambda x: {"sum": module.total.assign_add(x[0])},
        "show": lambda x: {"y/z": x * module.total, "label": module.label, "zeros": module.zeros},
    }
    traced = {key: tf.function(f).get_concrete_function(FLOATS) for key, f in functions.items()}
    tf.saved_model.save(module, str(tmp_path / "model"), traced)
    tf_translate("-to-savedmodel", tmp_path / "model", *passes, "-o", tmp_path / "ours")
    for serve in LOADERS:
        assert_same(serve(tmp_path / "ours", "show", x=X), served(tmp_path / "model", "show", x=X))
    loaded = tf.saved_model.load(str(tmp_path / "ours"))
    loaded.signatures["add"](x=tf.constant(X))
    assert len(loaded.variables) == 3
    tf.saved_model.save(loaded, str(tmp_path / "again"), dict(loaded.signatures))
    assert_same(served(tmp_path / "again", "show", x=X), {"y/z": X * X[0] * 2})


def test_assets_come_along(tmp_path):
    vocabulary = tmp_path / "words.txt"
    vocabulary.write_text("apple\npear\n")
    filler = tf.lookup.TextFileInitializer(str(vocabulary), tf.string, -2, tf.int64, -1)
    table, asset = tf.lookup.StaticHashTable(filler, -1), tf.saved_model.Asset(str(vocabulary))

    def body(word):
        return {"id": table.lookup(word), "text": tf.io.read_file(asset)}

    save_module(
        tmp_path / "model", body, tf.TensorSpec([None], tf.string, "word"), t=table, a=asset
    )
    expected = body(tf.constant(WORDS))
    tf_translate("-to-savedmodel", tmp_path / "model", "-o", tmp_path / "ours")
    shutil.rmtree(tmp_path / "model")
    vocabulary.unlink()
    moved = (tmp_path / "ours").rename(tmp_path / "moved")
    for serve in LOADERS:
        assert_same(serve(moved, word=WORDS), expected)
    assert_same(run(freeze(moved), {"word": WORDS}, expected), expected)


def test_a_tf1_model_keeps_its_tags_methods_and_composites(tmp_path):
    v1.disable_control_flow_v2()
    with tf.Graph().as_default(), v1.Session() as session:
        x, w = v1.placeholder(tf.float32, [None, 3]), v1.Variable(2.0, use_resource=False)
        y = tf.cond(x[0, 0] > 0, lambda: x * w, lambda: x)
        outputs = {"s": tf.sparse.from_dense(y), "r": tf.RaggedTensor.from_tensor(y)}
        describe, build = v1.saved_model.build_tensor_info, v1.saved_model.build_signature_def
        signatures = {
            "parts": build(
                {"x": describe(x)}, {k: describe(v) for k, v in outputs.items()}, "mine"
            ),
            "bump": build(
                {}, {"done": v1.TensorInfo(name=tf.group(w.assign_add(1.0)).name, dtype=1)}
            ),
        }
        session.run(w.initializer)
        builder = v1.saved_model.Builder(str(tmp_path / "model"))
        builder.add_meta_graph_and_variables(session, ["serve", "edge"], signatures)
        builder.save()
    v1.enable_control_flow_v2()
    tf_translate("-to-savedmodel", tmp_path / "model", "-o", tmp_path / "ours")
    results = served(tmp_path / "ours", "parts", x=X)
    assert_same(
        {"s": tf.sparse.to_dense(results["s"]), "r": results["r"].to_tensor()},
        {"s": X * 2, "r": X * 2},
    )
    with tf.Graph().as_default(), v1.Session() as session:
        loaded = v1.saved_model.load(session, ["serve", "edge"], str(tmp_path / "ours"))
        assert loaded.signature_def["parts"].method_name == "mine"
        session.run([info.name for info in loaded.signature_def["bump"].outputs.values()])
        prefix = v1.train.Saver(saver_def=loaded.saver_def).save(session, str(tmp_path / "later"))
    assert tf.train.load_variable(prefix, "Variable") == 3


def test_a_frozen_graph_gets_a_signature(tmp_path):
    with tf.Graph().as_default() as graph:
        tf.add(v1.placeholder(tf.float32, [None, 3], "in/x"), X[0], "y")
    (tmp_path / "graph.pb").write_bytes(graph.as_graph_def().SerializeToString())
    tf_translate(
        "-to-savedmodel", tmp_path / "graph.pb", "-tf-output-arrays=y:0", "-o", tmp_path / "ours"
    )
    for serve in LOADERS:
        assert_same(serve(tmp_path / "ours", **{"in/x": X}), {"y": X + X[0]})


def test_a_model_is_cut_between_layers(tmp_path):
    first, second = tf.Variable(X[0], name="first"), tf.Variable(X[1], name="second")
    inner = tf.function(lambda x: tf.nn.relu(x * first, "block/relu"), jit_compile=True)
    save_module(tmp_path / "model", lambda x: {"y": inner(x) + second}, FLOATS, w=[first, second])
    tf_translate(
        "-to-savedmodel", tmp_path / "model", "-tf-output-arrays=relu", "-o", tmp_path / "head"
    )
    tf_translate(
        "-to-savedmodel", tmp_path / "model", "-tf-input-arrays=relu", "-o", tmp_path / "tail"
    )
    middle = served(tmp_path / "head", x=X)
    assert_same(middle, {"relu": np.maximum(X * X[0], 0)})
    assert_same(served(tmp_path / "tail", **middle), served(tmp_path / "model", x=X))
    assert tf.train.list_variables(str(tmp_path / "tail/variables/variables")) == [("second", [3])]


def test_weights_have_the_names_of_their_variables(tmp_path, capsys):
    reader = pytest.importorskip("safetensors.numpy")
    values = {
        "dense/kernel": X,
        "on": np.array([True]),
        "step": np.int64(7),
        "half": np.ones(9, np.float16),
    }
    variables = [tf.Variable(value, name=name) for name, value in values.items()]
    twins = {side: tf.Variable(X[0], name="twin") for side in ("left", "right")}
    checkpoint = tf.train.Checkpoint(all=variables, words=tf.Variable(WORDS, name="words"), **twins)
    prefix = checkpoint.write(tmp_path / "saved")
    values |= {"left": X[0], "right": X[0]}
    for name in ("w.npz", "w.safetensors"):
        tf_translate("-weights", prefix, "-o", tmp_path / name)
    assert "'words' is left out" in capsys.readouterr().err
    for read, extra in (
        (np.load(tmp_path / "w.npz"), {"words"}),
        (reader.load_file(tmp_path / "w.safetensors"), set()),
    ):
        assert set(read) == values.keys() | extra
        assert_same(read, values)
