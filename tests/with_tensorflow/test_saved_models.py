"""Models saved by TensorFlow import as IR that it accepts, and give the same values frozen."""

import shutil

import numpy as np
import pytest
import tensorflow as tf
from saved_model_checks import (
    FLOATS,
    WORDS,
    X,
    assert_same,
    check_tf1,
    check_tf2,
    imported,
    run,
    save_module,
    save_tf1,
    v1,
)

from tf_translate.dialect import run_passes
from tf_translate.dialect.support.diagnostics import TranslateError, TranslateWarning
from tf_translate.translate import export_graph_def, import_graph
from tf_translate.translate.checkpoint import Checkpoint
from tf_translate.translate.importer.options import ImportOptions
from tf_translate.translate.saved_model import freeze


@pytest.fixture
def tf1():
    """Builds in a graph, with Switch and Merge for control flow."""
    v1.disable_control_flow_v2()
    with tf.Graph().as_default():
        yield v1.placeholder(tf.float32, [None, 3], "features")
    v1.enable_control_flow_v2()


def weight(name, *shape, resource=False, **options):
    return v1.get_variable(name, shape, use_resource=resource, **options)


def text_model(keras):
    layers = keras.layers
    tokens = keras.Input((4,), dtype="int32", name="tokens")
    hidden = layers.GRU(3)(layers.Embedding(9, 4)(tokens))
    return keras.Model(
        tokens, layers.Dense(2)(layers.Dropout(0.5)(layers.BatchNormalization()(hidden)))
    )


TOKENS = np.array([[1, 2, 8, 0], [3, 3, 4, 5]], np.int32)


def test_keras_2_leaves_its_optimizer_unread(tmp_path, monkeypatch):
    import tf_keras

    model = tf_keras.Sequential([tf_keras.Input((3,), name="x"), tf_keras.layers.Dense(4)])
    model.add(tf_keras.layers.BatchNormalization())
    model.compile("adam", "mse")
    model.train_on_batch(X, np.ones((2, 4)))
    model.save(str(tmp_path))
    read, names = Checkpoint.read, set()
    monkeypatch.setattr(Checkpoint, "read", lambda c, n, *a: names.add(n) or read(c, n, *a))
    check_tf2(tmp_path, x=X)
    assert len(names) == 1 + len(model.weights)
    assert any("optimizer" in name for name in Checkpoint(tmp_path / "variables/variables").specs())


@pytest.mark.parametrize("how", ["export", "save"])
def test_keras_3(tmp_path, how):
    import keras

    model = text_model(keras)
    if how == "export":
        model.export(str(tmp_path), verbose=False)
    else:
        spec = tf.TensorSpec([None, 4], tf.int32, "tokens")
        tf.saved_model.save(model, str(tmp_path), tf.function(model).get_concrete_function(spec))
    check_tf2(tmp_path, tokens=TOKENS)


def test_two_signatures_share_variables_and_one_writes(tmp_path):
    module = tf.Module()
    module.scale, module.calls = tf.Variable(X[0], name="scale"), tf.Variable(0, name="calls")
    offset = tf.constant([1.0, 2.0, 3.0])
    signatures = {
        "apply": tf.function(lambda x: {"y": x * module.scale + offset, "x": x, "w": module.scale}),
        "count": tf.function(lambda x: {"n": module.calls.assign_add(1), "y": x + module.scale}),
    }
    traced = {key: function.get_concrete_function(FLOATS) for key, function in signatures.items()}
    tf.saved_model.save(module, str(tmp_path), traced)
    check_tf2(tmp_path, "apply", x=X)
    assert imported(tmp_path).count("global_tensor") == 2
    assert imported(tmp_path, exported_names=["apply"]).count("global_tensor") == 1
    with pytest.raises(TranslateError, match="variable 'calls': this op writes to it"):
        freeze(tmp_path, signature="count")
    with pytest.raises(TranslateError, match=r"(?s)no signature 'serving_default'.*apply.*count"):
        freeze(tmp_path)


def test_variables_inside_control_flow(tmp_path):
    matrix, rows = tf.Variable(tf.random.normal([3, 3])), tf.Variable(tf.random.normal([2, 5, 3]))
    unwritten = tf.Variable(1.0)

    def body(x):
        def step(i, h):
            h = tf.cond(h[0, 0] > 0, lambda: h @ matrix, lambda: h + rows.gather_nd([0, i]))
            return i + 1, tf.tanh(h)

        tf.cond(tf.identity(False), lambda: unwritten.assign(2.0), unwritten.read_value)
        count = tf.shape(x)[0]
        return {
            "loop": tf.while_loop(lambda i, h: i < count + 2, step, (0, x))[1],
            "case": tf.switch_case(count - 1, [lambda: x, lambda: x @ matrix]),
            "batched": tf.gather(rows, [[count], [0]], batch_dims=1),
            "sparse": rows.sparse_read([count - 1]),
        }

    save_module(tmp_path, body, FLOATS, variables_=[matrix, rows, unwritten])
    check_tf2(tmp_path, x=X)


def test_tables_and_assets(tmp_path):
    vocabulary = tmp_path / "words.txt"
    vocabulary.write_text("apple\npear\n")
    lookup = tf.lookup
    line, number = lookup.TextFileIndex.WHOLE_LINE, lookup.TextFileIndex.LINE_NUMBER
    from_file = lookup.TextFileInitializer(str(vocabulary), tf.string, line, tf.int64, number)
    tables = {
        "file": lookup.StaticHashTable(from_file, -1),
        "listed": lookup.StaticHashTable(lookup.KeyValueTensorInitializer(["fig"], [7]), 0),
        "mutable": lookup.experimental.MutableHashTable(tf.string, tf.float32, 0.0),
    }
    tables["mutable"].insert(["pear"], [2.5])
    asset, label = tf.saved_model.Asset(str(vocabulary)), tf.Variable("fruit")

    def body(word):
        found = {name: table.lookup(word) for name, table in tables.items()}
        return found | {"text": tf.io.read_file(asset) + label}

    spec = tf.TensorSpec([None], tf.string, "word")
    save_module(tmp_path / "signed", body, spec, tables=tables, asset=asset, label=label)
    unsigned = tf.Module()
    unsigned.parts, unsigned.find = (
        [tables, asset, label],
        tf.function(body, input_signature=[spec]),
    )
    tf.saved_model.save(unsigned, str(tmp_path / "unsigned"), signatures={})
    expected = body(tf.constant(WORDS))
    vocabulary.unlink()
    assert check_tf2(tmp_path / "signed", word=WORDS).initializer == "init_all_tables"
    assert 'filename = "assets/words.txt"' in imported(tmp_path / "unsigned")
    assert_same(run(freeze(tmp_path / "unsigned"), {"word": WORDS}, expected), expected)


def test_traced_functions_stand_in_for_signatures(tmp_path):
    module, offset = tf.Module(), tf.constant(2.0)
    module.inner = tf.Module()
    module.inner.w = tf.Variable(X[1])
    module.inner.scale = tf.function(lambda x: (x * module.inner.w, x + offset))
    for shape in ([3], [None, 3]):
        module.inner.scale.get_concrete_function(tf.TensorSpec(shape))
    tf.saved_model.save(module, str(tmp_path))
    text = imported(tmp_path)
    assert '["inner.scale_0"]' in text and '["inner.scale_1"]' in text
    expected = {"output_0": X * X[1], "output_1": X + 2}
    assert_same(run(freeze(tmp_path, signature="inner.scale_1"), {"x": X}, expected), expected)


def test_sparse_and_ragged_values_are_flattened(tmp_path):
    def body(x):
        return {"s": tf.sparse.from_dense(x), "r": tf.RaggedTensor.from_tensor(x)}

    save_module(tmp_path, body, FLOATS)
    imported(tmp_path)
    expected = {"s/values": X.ravel(), "s/dense_shape": [2, 3], "r/row_splits": [0, 3, 6]}
    assert_same(run(freeze(tmp_path), {"x": X}, expected), expected)


def test_a_checkpoint_cut_into_shards(tmp_path):
    tensors = {"big": tf.random.normal([300, 70]), "words": tf.constant(WORDS), "on": True}
    tensors |= {str(t.name): tf.ones([3], t) for t in (tf.bfloat16, tf.uint64, tf.complex128)}
    policy = tf.train.experimental.MaxShardSizePolicy(max_shard_size=20_000)
    options = tf.train.CheckpointOptions(experimental_sharding_callback=policy)
    variables = {name: tf.Variable(value) for name, value in tensors.items()}
    checkpoint = Checkpoint(tf.train.Checkpoint(**variables).write(tmp_path / "c", options))
    assert len(list(tmp_path.glob("c.data-*"))) > 3
    for name, value in tensors.items():
        read = checkpoint.read(f"{name}/.ATTRIBUTES/VARIABLE_VALUE")
        np.testing.assert_array_equal(read.numpy(), value)


@pytest.mark.parametrize("resource", [False, True])
def test_tf1_with_a_saver_that_renames(tmp_path, tf1, resource):
    a, b = weight("a", 3, 3, resource=resource), weight("b", 3, 3, resource=resource)
    split = weight("split", 200, 3, resource=resource, partitioner=v1.fixed_size_partitioner(3))

    def step(i, h):
        return i + 1, tf.cond(h[0, 0] > 0, lambda: h @ a, lambda: h @ b + tf.gather(a, i))

    outputs = {
        "loop": v1.while_loop(lambda i, h: i < 3, step, (0, tf1))[1],
        "rows": tf.nn.embedding_lookup(split, [0, 70, 199]),
        "a": tf1 @ b,
    }
    saver = v1.train.Saver({"b": a, "a": b, "parts": split}, sharded=True)
    save_tf1(tmp_path, {"x": tf1}, outputs, saver=saver)
    check_tf1(tmp_path, x=X)


def test_tf1_main_op_fills_tables_and_variables(tmp_path, tf1):
    vocabulary = tmp_path / "words.txt"
    vocabulary.write_text("apple\npear\n")
    path = tf.constant(str(vocabulary))
    table = tf.lookup.StaticHashTable(
        tf.lookup.TextFileInitializer(path, tf.string, -2, tf.int64, -1), -1
    )
    local = v1.Variable(
        tf.fill([3], 4.0), collections=[v1.GraphKeys.LOCAL_VARIABLES], use_resource=False
    )
    word = v1.placeholder(tf.string, [None])
    outputs = {"id": table.lookup(word), "y": tf1 * local + weight("w", 3)}
    main_op = tf.group(v1.local_variables_initializer(), v1.tables_initializer())
    folder = tmp_path / "model"
    save_tf1(folder, {"x": tf1, "word": word}, outputs, main_op=main_op, assets_collection=[path])
    vocabulary.unlink()
    check_tf1(folder, x=X, word=WORDS)


def test_tf1_keys_that_clash(tmp_path, tf1):
    hidden = tf.identity(tf1 * 2, "hidden")
    y = tf.add(hidden, weight("w", 3), "y")
    outputs = {"w": y, "features": y, "hidden": tf.nn.relu(y, "scores"), "same": hidden}
    save_tf1(tmp_path / "a", {"y": hidden, "unused": v1.placeholder(tf.int32, [])}, outputs)
    check_tf1(tmp_path / "a", y=X, unused=1)
    save_tf1(tmp_path / "b", {"in put": tf1, "x": hidden}, {"x": tf1 + hidden, "a,b:0": tf1})
    with pytest.warns(TranslateWarning) as caught:
        frozen = freeze(tmp_path / "b")
    assert len(caught) == 3
    expected = {"x_1": X + 1, "a_b_0": X}
    assert_same(run(frozen, {"in_put": X, "x": np.ones_like(X)}, expected), expected)


def test_tf1_writes_to_ref_variables_import_but_do_not_freeze(tmp_path, tf1):
    total = weight("total", 3)
    added = tf.cond(tf1[0, 0] > 0, lambda: v1.assign_add(total, tf1[0]), lambda: total + 0)
    with tf.control_dependencies([v1.scatter_update(total, [0], [1.0])]):
        y = added + total
    save_tf1(tmp_path, {"x": tf1}, {"y": y})
    text = imported(tmp_path)
    assert "AssignAddVariableOp" in text and "ResourceScatterUpdate" in text and "ref>" not in text
    with pytest.raises(TranslateError, match="variable 'total': this op writes to it"):
        freeze(tmp_path)


def test_ref_variables_compute_the_same_as_resources(tf1):
    total = v1.Variable([1.0, 2.0, 3.0], use_resource=False)
    count = v1.Variable(0, use_resource=False)

    def step(i, h):
        with tf.control_dependencies([v1.assign_add(total, h)]):
            return i + 1, h + total._ref() + total

    looped = v1.while_loop(lambda i, h: i < 3, step, (0, tf1[0]), parallel_iterations=1)[1]
    chosen = tf.cond(looped[0] > 0, lambda: v1.assign_sub(total, looped), lambda: looped)
    with tf.control_dependencies([chosen]):
        chained = v1.scatter_update(v1.assign_add(total, chosen), [0], [1.0]) * 2
    doubled = v1.Variable(total.initialized_value() * 2, use_resource=False)
    fetches = [looped.name, chained.name, count.count_up_to(9).name, (doubled + 1).name]
    init = v1.global_variables_initializer().name

    def two_runs(graph_def):
        with tf.Graph().as_default(), v1.Session() as session:
            tf.import_graph_def(graph_def, name="")
            session.run(init)
            runs = [session.run(fetches, {tf1.name: x}) for x in (X, -9 * X)]
            return dict(enumerate(tf.nest.flatten(runs)))

    module = import_graph(tf1.graph.as_graph_def())
    run_passes(module, "tf-ref-variables-to-resources")
    converted = v1.GraphDef.FromString(export_graph_def(module).SerializeToString())
    assert not any(node.op.startswith(("Ref", "Variable")) for node in converted.node)
    assert_same(two_runs(converted), two_runs(tf1.graph.as_graph_def()))


def test_a_meta_graph_with_its_checkpoint(tmp_path, tf1):
    y = tf.matmul(tf1, weight("w", 3, 2), name="y")
    v1.train.AdamOptimizer().minimize(tf.reduce_sum(y))
    with v1.Session() as session:
        session.run(v1.global_variables_initializer())
        prefix = v1.train.Saver().save(session, str(tmp_path / "model"), global_step=5)
        expected = {"y": session.run(y, {tf1: X})}
    meta = shutil.move(f"{prefix}.meta", tmp_path / "graph.meta")
    frozen = freeze(meta, checkpoint=prefix, options=ImportOptions(outputs=("y",)))
    assert_same(run(frozen, {"features": X}, expected), expected)
    assert sorted(node.op for node in frozen.graph_def.node) == ["Const", "MatMul", "Placeholder"]


def test_tf1_main_op_that_initializes_every_variable_again(tmp_path, tf1):
    scale = v1.Variable(0.5, use_resource=False)
    with v1.Session() as session:
        session.run(v1.assign(scale, 9.0))
        builder = v1.saved_model.Builder(str(tmp_path))
        signatures = {
            "serving_default": v1.saved_model.predict_signature_def({"x": tf1}, {"y": tf1 * scale})
        }
        main_op = v1.saved_model.main_op.main_op()
        builder.add_meta_graph_and_variables(session, ["serve"], signatures, main_op=main_op)
        builder.save()
    assert check_tf1(tmp_path, x=X).initializer is None


def test_tf1_variables_of_every_kind_as_inputs_and_outputs(tmp_path, tf1):
    kinds = (tf.bfloat16, tf.float16, tf.int8, tf.uint64, tf.bool, tf.complex64)
    outputs = {t.name: v1.Variable(tf.cast([1, 0], t), use_resource=True) + 0 for t in kinds[:4]}
    outputs |= {t.name: v1.Variable(tf.cast([1, 0], t), use_resource=False) for t in kinds[4:]}
    fed = weight("fed", 3)
    save_tf1(tmp_path, {"fed": fed}, outputs | {"twice": fed * 2})
    check_tf1(tmp_path, fed=X[0])


def test_tf1_inputs_that_are_one_tensor_and_outputs_that_are_ops(tmp_path, tf1):
    signature = v1.saved_model.predict_signature_def({"a": tf1, "b": tf1}, {"y": -tf1})
    check = tf.raw_ops.Assert(condition=tf1[0, 0] < 9, data=[tf1])
    signature.outputs["check"].MergeFrom(v1.TensorInfo(name=check.name, dtype="DT_BOOL"))
    with v1.Session() as session:
        builder = v1.saved_model.Builder(str(tmp_path))
        builder.add_meta_graph_and_variables(session, ["serve"], {"serving_default": signature})
        builder.save()
    with pytest.warns(TranslateWarning, match="'a' has no effect"):
        assert "tf.Assert" in imported(tmp_path)
        assert_same(run(freeze(tmp_path), {"a": X * 0, "b": X}, ["y"]), {"y": -X})


def test_a_model_with_nothing_to_call(tmp_path):
    module = tf.Module()
    module.itself, module.v = module, tf.Variable(1.0)
    tf.saved_model.save(module, str(tmp_path))
    with pytest.warns(TranslateWarning, match="no signature and no traced function"):
        assert "func.func" not in imported(tmp_path)
    with pytest.raises(TranslateError, match="it has none"):
        freeze(tmp_path)


def test_keras_2_text_layers_and_a_model_saved_twice(tmp_path):
    import tf_keras

    text = tf_keras.Input((), dtype="string", name="word")
    ids = tf_keras.layers.TextVectorization(vocabulary=["pear", "fig"], output_sequence_length=2)
    hidden = tf_keras.layers.LSTM(2)(tf_keras.layers.Embedding(4, 3, mask_zero=True)(ids(text)))
    tf_keras.Model(text, hidden).save(str(tmp_path / "once"))
    loaded = tf.saved_model.load(str(tmp_path / "once"))
    tf.saved_model.save(loaded, str(tmp_path / "twice"), dict(loaded.signatures))
    for name in ("once", "twice"):
        assert check_tf2(tmp_path / name, word=WORDS).initializer
