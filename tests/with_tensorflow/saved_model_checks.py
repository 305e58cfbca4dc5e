"""Save models with TensorFlow, and hold what we make of them against what it computes."""

import numpy as np
import tensorflow as tf

from tf_translate.dialect.shapes.verification import verify_module
from tf_translate.dialect.syntax.printer import module_text
from tf_translate.tools.tf_translate import main
from tf_translate.translate.saved_model import freeze, import_saved_model

v1 = tf.compat.v1
X = np.random.default_rng(0).normal(size=(2, 3)).astype(np.float32)
FLOATS = tf.TensorSpec([None, 3], name="x")
WORDS = np.array([b"pear", b"fig", b"apple"], object)
LEFT_OVERS = {"VariableV2", "VarHandleOp", "ReadVariableOp", "ResourceGather", "RestoreV2"}
CALLS = {"PartitionedCall", "StatefulPartitionedCall"}


def imported(folder, **choices):
    module = import_saved_model(folder, **choices)
    verify_module(module)
    text = module_text(module)
    assert "tf_saved_model.semantics" in tf.mlir.experimental.run_pass_pipeline(text, "")
    assert "SaveV2" not in text and "RestoreV2" not in text
    return text


def run(frozen, feeds, keys):
    graph = v1.GraphDef.FromString(frozen.graph_def.SerializeToString())
    nodes = [*graph.node, *(n for function in graph.library.function for n in function.node_def)]
    assert not {node.op for node in nodes} & (LEFT_OVERS | CALLS)
    with tf.Graph().as_default(), v1.Session() as session:
        tf.import_graph_def(graph, name="")
        if frozen.initializer:
            session.run(frozen.initializer)
        fetches, fed = {k: f"{k}:0" for k in keys}, {f"{k}:0": v for k, v in feeds.items()}
        session.run(fetches, fed)  # A second run would fail if each one filled the tables again.
        return session.run(fetches, fed)


def assert_same(actual, expected):
    for key, value in expected.items():
        if np.asarray(value).dtype.kind == "f":
            np.testing.assert_allclose(actual[key], value, rtol=1e-4, atol=1e-5, strict=True)
        else:
            np.testing.assert_array_equal(actual[key], value)


def check_tf2(folder, signature="serving_default", **feeds):
    return _check(folder, signature, feeds, served(folder, signature, **feeds))


def check_tf1(folder, **feeds):
    return _check(folder, "serving_default", feeds, served_in_session(folder, **feeds))


def _check(folder, signature, feeds, expected):
    imported(folder)
    frozen = freeze(folder, signature=signature)
    assert_same(run(frozen, feeds, expected), expected)
    return frozen


def save_module(folder, body, *specs, **members):
    module = tf.Module()
    for name, member in members.items():
        setattr(module, name, member)
    module.serve = tf.function(body, input_signature=specs, autograph=False)
    tf.saved_model.save(module, str(folder), signatures=module.serve)


def save_tf1(folder, inputs, outputs, **options):
    with v1.Session() as session:
        session.run(v1.global_variables_initializer())
        builder = v1.saved_model.Builder(str(folder))
        signature = v1.saved_model.predict_signature_def(inputs, outputs)
        signatures = {"serving_default": signature}
        builder.add_meta_graph_and_variables(session, ["serve"], signatures, **options)
        builder.save()


def tf_translate(*words):
    assert main(list(map(str, words))) == 0


def served(folder, key="serving_default", **feeds):
    """By TF2's loader."""
    model = tf.saved_model.load(str(folder))
    return model.signatures[key](**{name: tf.constant(value) for name, value in feeds.items()})


def served_in_session(folder, key="serving_default", tags=("serve",), **feeds):
    """By TF1's loader, which TF Serving follows."""
    with tf.Graph().as_default(), v1.Session() as session:
        signature = v1.saved_model.load(session, list(tags), str(folder)).signature_def[key]
        fetches = {name: info.name for name, info in signature.outputs.items()}
        return session.run(fetches, {signature.inputs[k].name: v for k, v in feeds.items()})
