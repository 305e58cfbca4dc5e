"""Each kind of state, saved in each way, freezes to the values that TensorFlow computes."""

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

from tf_translate.dialect.support.diagnostics import TranslateError, TranslateWarning
from tf_translate.translate import ImportOptions, freeze, import_saved_model

TEXT = tf.TensorSpec([None], tf.string, "word")
tables = tf.lookup.experimental


def variable(rng, **options):
    value = rng.normal(size=[4, 2]).astype(np.float32)
    made = v1.Variable(value * 0, **options) if options else tf.Variable(value * 0)
    return made, lambda word: tf.gather(made, tf.strings.length(word) % 4), made.assign(value)


def partitioned(rng):
    value = rng.normal(size=[7, 2]).astype(np.float32)
    if tf.executing_eagerly():
        shards = [tf.Variable(part) for part in np.split(value, [4])]
        made, fill = tf.__internal__.distribute.ShardedVariable(shards), None
    else:
        made = v1.get_variable("parts", [7, 2], partitioner=v1.fixed_size_partitioner(2))
        fill = [shard.assign(part) for shard, part in zip(made, np.split(value, [4]), strict=True)]
    return made, lambda word: tf.nn.embedding_lookup(made, tf.strings.length(word)), fill


def static_table(rng, **options):
    filler = tf.lookup.KeyValueTensorInitializer(WORDS[:2], rng.integers(99, size=2))
    made = tf.lookup.StaticHashTable(filler, -1, **options)
    return made, made.lookup, None


def mutable_table(rng, *dense_keys, width=(), **options):
    kind = tables.DenseHashTable if dense_keys else tables.MutableHashTable
    options |= {"initial_num_buckets": 8} if dense_keys else {}
    options.setdefault("name", f"table{rng.integers(10**6)}")  # A Saver keeps one of each name.
    made = kind(tf.string, tf.int64, np.full(width, -1), *dense_keys, **options)
    return made, made.lookup, made.insert(WORDS[1:], rng.integers(99, size=(2, *width)))


KINDS = {
    "variable": variable,
    "partitioned": partitioned,
    "static": static_table,
    "mutable": mutable_table,
    "vectors": lambda rng: mutable_table(rng, width=(2,)),
    "dense": lambda rng: mutable_table(rng, "empty", "deleted"),
}
TF1_KINDS = KINDS | {"ref": lambda rng: variable(rng, use_resource=False)}
TF2_KINDS = KINDS | {
    "anonymous_static": lambda rng: static_table(rng, experimental_is_anonymous=True),
    "anonymous": lambda rng: mutable_table(rng, experimental_is_anonymous=True),
    "anonymous_dense": lambda rng: mutable_table(rng, "e", "d", experimental_is_anonymous=True),
}


def draw(kinds, seed):
    """All kinds of state in a random order, some of them twice."""
    rng = np.random.default_rng(seed)
    names = rng.permutation([*kinds, *rng.choice(sorted(kinds.keys() - {"partitioned"}), 2)])
    return {f"read_{name}_{index}": kinds[name](rng) for index, name in enumerate(names)}


def check_every_route(tmp_path, expected, *words, key="serving_default"):
    """Straight from the model, through IR text, and through a SavedModel of our own."""
    tf_translate("-savedmodel-to-ir", *words, "-o", tmp_path / "model.mlir")
    tf_translate("-to-savedmodel", tmp_path / "model.mlir", "-o", tmp_path / "ours")
    for model in (tmp_path / "model.mlir", tmp_path / "ours"):
        assert_same(run(freeze(model), {"word": WORDS}, expected), expected)
    for serve in (served, served_in_session):
        assert_same(serve(tmp_path / "ours", key, word=WORDS), expected)


@pytest.mark.parametrize(("seed", "way"), list(enumerate(["signature", "trace", "twice"])))
def test_tf2(tmp_path, seed, way):
    state = draw(TF2_KINDS, seed)
    module, folder = tf.Module(), tmp_path / "model"
    module.state = [made for made, _, _ in state.values()]
    module.serve = tf.function(
        lambda word: {name: read(word) for name, (_, read, _) in state.items()},
        input_signature=[TEXT],
        autograph=False,
    )
    expected = module.serve(WORDS)
    tf.saved_model.save(module, str(folder), {} if way == "trace" else module.serve)
    if way == "twice":
        inner, folder = tf.saved_model.load(str(folder)), tmp_path / "again"
        save_module(folder, lambda word: inner.serve(word), TEXT, inner=inner)
    assert_same(run(freeze(folder), {"word": WORDS}, expected), expected)
    check_every_route(
        tmp_path, expected, folder, key="serve" if way == "trace" else "serving_default"
    )


@pytest.mark.parametrize(
    ("seed", "way"), list(enumerate(["sharded", "reshaping", "bare", "by name"]))
)
def test_tf1(tmp_path, seed, way):
    with tf.Graph().as_default() as graph, v1.Session() as session:
        word = v1.placeholder(tf.string, [None], "word")
        # Only a saver knows where a partition belongs.
        state = draw(
            {k: v for k, v in TF1_KINDS.items() if way != "by name" or v is not partitioned}, seed
        )
        outputs = {name: tf.identity(read(word), name) for name, (_, read, _) in state.items()}
        session.run([v1.global_variables_initializer(), v1.tables_initializer()])
        session.run([fill for _, _, fill in state.values() if fill is not None])
        expected = session.run(outputs, {word: WORDS})
        without_saver = graph.as_graph_def()
        saver = v1.train.Saver(sharded=way == "sharded", reshape=way == "reshaping")
        prefix = saver.save(session, str(tmp_path / "model"))
    model = tmp_path / "model.meta"
    if way in ("bare", "by name"):
        model = tmp_path / "graph.pb"
        model.write_bytes(
            (graph.as_graph_def() if way == "bare" else without_saver).SerializeToString()
        )
    frozen = freeze(model, ImportOptions(outputs=list(outputs)), checkpoint=prefix)
    assert_same(run(frozen, {"word": WORDS}, expected), expected)
    flags = f"-tf-checkpoint={prefix}", f"-tf-output-arrays={','.join(outputs)}"
    check_every_route(tmp_path, expected, model, "-tf-input-arrays=word", *flags)


def test_a_saver_that_reshapes_and_renames(tmp_path):
    with tf.Graph().as_default(), v1.Session() as session:
        v1.Variable(np.zeros([2, 3], np.float32), name="w")
        v1.Variable(X.ravel(), name="flat")
        session.run(v1.global_variables_initializer())
        prefix = v1.train.Saver().save(session, str(tmp_path / "trained"))
    with tf.Graph().as_default():
        w = v1.Variable(np.ones([2, 3], np.float32), name="w")
        tf.negative(w, "y")
        v1.train.Saver({"flat": w}, reshape=True).export_meta_graph(str(tmp_path / "serve.meta"))
    frozen = freeze(tmp_path / "serve.meta", ImportOptions(outputs=["y"]), checkpoint=prefix)
    assert_same(run(frozen, {}, ["y"]), {"y": -X})


class Packed(tf.__internal__.tracking.Trackable):
    """Stores its variable in another form, and restores it by a function."""

    def __init__(self, restore):
        self.handle_owner = tf.Variable(X)
        self._restore = restore

    def _serialize_to_tensors(self):
        return {"packed": tf.cast(tf.transpose(self.handle_owner), tf.float64)}

    def _restore_from_tensors(self, tensors):
        return self._restore(self.handle_owner, tensors["packed"])


def save_packed(folder, restore):
    with tf.Graph().as_default(), v1.Session() as session:
        packed = Packed(restore)
        tf.identity(packed.handle_owner, "y")
        session.run(v1.global_variables_initializer())
        v1.train.Saver({"w": packed}).save(session, str(folder / "model"))
    return folder / "model.meta", ImportOptions(outputs=["y"])


def test_a_value_that_the_saver_computes(tmp_path):
    unpack = tf.function(lambda packed: tf.cast(tf.transpose(packed), tf.float32) * 2)
    frozen = freeze(*save_packed(tmp_path, lambda w, packed: w.assign(unpack(packed))))
    assert_same(run(frozen, {}, ["y"]), {"y": X * 2})


@pytest.mark.parametrize(
    ("restore", "cause"),
    [
        (lambda w, x: w.assign_add(tf.cast(tf.transpose(x), w.dtype)), "in some other way"),
        (
            lambda w, x: w.assign(tf.random.shuffle(tf.cast(tf.transpose(x), w.dtype))),
            "RandomShuffle",
        ),
    ],
)
def test_a_value_that_cannot_be_traced_is_an_error(tmp_path, restore, cause):
    with pytest.raises(TranslateError, match=f"what the checkpoint gives 'Variable': .*{cause}"):
        freeze(*save_packed(tmp_path, restore))


def test_a_table_without_its_checkpoint_is_an_error(tmp_path):
    table, read, _ = mutable_table(np.random.default_rng(0), name="counts")
    save_module(tmp_path, lambda word: {"y": read(word)}, TEXT, table=table)
    for file in (tmp_path / "variables").iterdir():
        file.unlink()
    with pytest.raises(TranslateError, match=r"cannot freeze the variable 'counts/.*keys'"):
        freeze(tmp_path)


def test_a_checkpoint_with_other_names_gets_a_warning(tmp_path):
    def save(folder, *names):
        first, second = (tf.Variable(X[i], name=name) for i, name in enumerate(names))
        save_module(folder, lambda x: x * first + second, FLOATS, a=first, b=second)
        return folder

    model = save(tmp_path / "model", "dense/scale", "dense/shift")
    import_saved_model(
        model, checkpoint=save(tmp_path / "rebuilt", "dense_4/scale", "dense_4/shift")
    )
    with pytest.warns(TranslateWarning, match="'dense/scale' gets .* saved as 'dense/shift'"):
        import_saved_model(
            model, checkpoint=save(tmp_path / "swapped", "dense/shift", "dense/scale")
        )


def streaming_model(folder):
    total, rows = tf.Variable(X[0], name="total"), tf.Variable(X, name="rows")
    decay = tf.Variable(0.5, name="decay")

    def body(x):
        def step(i):
            tf.cond(
                x[i, 0] > 0, lambda: total.assign_add(x[i]), lambda: total.assign(total * decay)
            )
            rows.scatter_sub(tf.IndexedSlices(total, i % 2))
            return [i + 1]

        before = total + 0
        tf.while_loop(lambda i: i < tf.shape(x)[0], step, [0])
        rows[0, 1:].assign(before[:2])
        rows.scatter_nd_add([[1, 2]], [1.0])
        return {"y": rows * total - before}

    save_module(folder, body, FLOATS, state=[total, rows, decay])
    serve = tf.saved_model.load(str(folder))
    return [serve.signatures["serving_default"](x=tf.constant(x))["y"] for x in (X, -X)]


def test_written_variables_are_kept_or_passed_in_and_out(tmp_path):
    first, second = streaming_model(tmp_path)
    kept = freeze(tmp_path, written="keep")
    graph = v1.GraphDef.FromString(kept.graph_def.SerializeToString())
    assert {n.attr["shared_name"].s for n in graph.node if n.op == "VarHandleOp"} == {
        b"total",
        b"rows",
    }
    with tf.Graph().as_default(), v1.Session() as session:
        tf.import_graph_def(graph, name="")
        session.run(kept.initializer)
        for x, y in ((X, first), (-X, second)):
            assert_same({"y": session.run("y:0", {"x:0": x})}, {"y": y})
    frozen, state = freeze(tmp_path, written="io"), {"total": X[0], "rows": X}
    assert frozen.initializer is None
    for x, y in ((X, first), (-X, second)):
        results = run(frozen, state | {"x": x}, ["y", "total/next", "rows/next"])
        assert_same(results, {"y": y})
        state = {name: results[f"{name}/next"] for name in state}
