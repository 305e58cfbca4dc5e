"""Graphs give the same values in TensorFlow before and after the control-flow passes."""

import os

import numpy as np
import pytest
import random_programs
import tensorflow as tf
from tensorflow.python.framework.function import Defun

from tf_translate.dialect import run_passes
from tf_translate.translate import protos
from tf_translate.translate.exporter import export_graph_def
from tf_translate.translate.importer.graphs import import_graph_def
from tf_translate.translate.importer.options import ImportOptions

v1 = tf.compat.v1
SEEDS = range(*map(int, os.environ.get("SEEDS", "0:5").split(":")))
DATAFLOW = {"Switch", "RefSwitch", "Merge", "RefMerge", "Enter", "RefEnter", "Exit", "LoopCond"}
CALLS = {"PartitionedCall", "StatefulPartitionedCall"}
REGROUP = "tf-executor-island-coarsening,tf-executor-break-up-islands"
PIPELINES = {
    "tf-standard-pipeline": DATAFLOW | CALLS,
    "tf-functionalize-control-flow": DATAFLOW,
    f"tf-inline,{REGROUP}": set(),
}


def evaluate(graph_def, outputs):
    config = v1.ConfigProto()
    config.graph_options.rewrite_options.disable_meta_optimizer = True
    with tf.Graph().as_default(), v1.Session(config=config) as session:
        tf.import_graph_def(graph_def, name="")
        session.run(random_programs.initializers())
        values = []
        for seed in range(4):
            rng = np.random.default_rng(seed)
            feeds = {}
            for node in sorted(placeholders(graph_def), key=lambda node: node.name):
                shape = [2 if d.size < 0 else d.size for d in node.attr["shape"].shape.dim]
                is_flag = node.attr["dtype"].type == tf.bool.as_datatype_enum
                flag = bool(seed >> int(node.name[-1]) & 1) if is_flag else None
                feeds[f"{node.name}:0"] = flag if is_flag else rng.normal(size=shape)
            values += session.run([f"{name}:0" for name in outputs], feeds)
    return values


def placeholders(graph_def):
    return [node for node in graph_def.node if node.op == "Placeholder"]


def transformed(graph_def, outputs, pipeline):
    options = ImportOptions(inputs=[node.name for node in placeholders(graph_def)], outputs=outputs)
    module = import_graph_def(protos.GraphDef.FromString(graph_def.SerializeToString()), options)
    run_passes(module, pipeline)
    return v1.GraphDef.FromString(export_graph_def(module).SerializeToString())


def check(graph_def, outputs):
    expected = evaluate(graph_def, outputs)
    for pipeline, forbidden in PIPELINES.items():
        result = transformed(graph_def, outputs, pipeline)
        nodes = [*result.node, *(n for f in result.library.function for n in f.node_def)]
        assert not forbidden & {node.op for node in nodes}, pipeline
        for want, got in zip(expected, evaluate(result, outputs), strict=True):
            np.testing.assert_allclose(got, want, 1e-4, 1e-5, err_msg=pipeline, strict=True)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("dataflow", "state"),
    [(True, "resource"), (True, "ref"), (True, "gradient"), (False, "resource")],
)
def test_random_program(seed, dataflow, state):
    check(*random_programs.build(seed, dataflow=dataflow, state=state))


def weights(*shape):
    return tf.constant(np.random.default_rng(0).normal(size=shape).astype("float32") / 3)


def recurrent_network(x):
    class Gated:
        state_size = output_size = 4

        def zero_state(self, batch, dtype):
            return tf.zeros([batch, 4], dtype)

        def __call__(self, step, state):
            update = tf.sigmoid(tf.concat([step, state], 1) @ weights(7, 4))
            state = update * state + (1 - update) * tf.tanh(step @ weights(3, 4))
            return state, state

    steps = tf.stack([x, x * 2, -x], 1)
    lengths = tf.range(tf.shape(x)[0]) + 1
    outputs, state = v1.nn.dynamic_rnn(Gated(), steps, lengths, dtype=tf.float32)
    return outputs, state, tf.gradients(outputs, x)[0]


def gradient_of_branches(x):
    flag = v1.placeholder(tf.bool, [], "flag0")
    y = x
    for _ in range(3):
        y = tf.cond(flag, lambda y=y: tf.tanh(y) * y, lambda y=y: tf.reduce_sum(y, 0) * y) + 0.5
    return y, tf.gradients(y, x)[0]


def gradient_of_loop_in_branch(x):
    def loop():
        return tf.while_loop(lambda i, v: i < 3, lambda i, v: (i + 1, tf.sin(v) * x), [0, x])[1]

    y = tf.cond(x[0, 0] > 0, loop, lambda: x * x)
    return y, tf.gradients(y, x)[0]


def loop_in_condition(x):
    def going(i, total):
        return i < tf.while_loop(lambda j: j < 3, lambda j: j + 2, [0])[0]

    return tf.while_loop(going, lambda i, total: (i + 1, total + x), [0, x])


def condition_shares_with_body(x):
    shared = []

    def going(i, total):
        shared.append(tf.cond(i > 0, lambda: total * 0.5, lambda: x))
        return tf.reduce_sum(tf.ones_like(shared[0])) > tf.cast(i, tf.float32) * 2

    return tf.while_loop(going, lambda i, total: (i + 1, shared[0] + x), [0, x])


def writes_in_condition(x):
    count = v1.Variable(0.0, use_resource=True)

    def going(i):
        with tf.control_dependencies([i]), tf.control_dependencies([count.assign_add(1.0)]):
            return i < 3

    with tf.control_dependencies([count.initializer]):
        steps = tf.while_loop(going, lambda i: i + 1, [0])
    with tf.control_dependencies(tf.nest.flatten(steps)):
        return x * count.read_value()


def branches_give_refs(x):
    first, second = (v1.Variable([1.0, i, 2.0], use_resource=False) for i in range(2))
    with tf.control_dependencies([first.initializer, second.initializer]):
        row = tf.identity(x[0])
    same = tf.cond(row[0] > 0, lambda: v1.assign(first, row), lambda: v1.assign_add(first, row))
    row = v1.assign_add(same, [1.0, 1.0, 1.0]) * 2
    return tf.cond(row[1] > 3, lambda: v1.assign(first, row), lambda: v1.assign(second, -row)) * 1


def view_of_ref(x):
    variable = v1.Variable(tf.zeros([300, 300]), use_resource=False)
    with tf.control_dependencies([v1.assign(variable, tf.fill([300, 300], x[0, 0]))]):
        view = variable.read_value()
    slow = tf.linalg.matmul(tf.tanh(tf.linalg.matmul(view, view)), view)[0, 0]
    with tf.control_dependencies([slow]):
        return slow, v1.assign_add(variable, tf.ones([300, 300]))[0, 0]


def flow_in_library_function(x):
    @Defun(tf.float32)
    def halve(value):
        def step(v):
            return tf.cond(tf.reduce_max(v) > 0, lambda: v * 0.5, lambda: v * 0.25)

        return tf.while_loop(lambda v: tf.norm(v) > 0.3, step, [value])

    return halve(x) + halve(x * 3)


def gradient_penalty(x):
    y = tf.cond(x[0, 0] > 0, lambda: tf.cond(x[0, 1] > 0, lambda: x**3, lambda: x), lambda: x * x)
    (slope,) = tf.gradients(tf.sin(y), x)
    return tf.gradients(slope * slope, x)[0]


def symbolic_gradient(x):
    @Defun(tf.float32, tf.float32)
    def steep(value, slope):
        return slope * 7

    @Defun(tf.float32, grad_func=steep)
    def square(value):
        return value * value

    @Defun(tf.float32)
    def outer(value):
        return tf.tanh(square(value))

    return tf.gradients(outer(x), x)[0]


def merge_index(x):
    no, yes = tf.raw_ops.Switch(data=x, pred=x[0, 0] > 0)
    low, high = tf.raw_ops.Switch(data=yes, pred=x[0, 1] > 0)
    return tuple(tf.raw_ops.Merge(inputs=[high * 2, no - 1, -low]))


def predicates_in_either_order(x):
    p, q = x[0, 0] > 0, x[0, 1] > 0
    by_p, by_q = tf.raw_ops.Switch(data=x, pred=p), tf.raw_ops.Switch(data=x + 1, pred=q)
    sums = [[a * (i + 2) + b * (j + 1) for j, b in enumerate(by_q)] for i, a in enumerate(by_p)]
    columns = [tf.raw_ops.Merge(inputs=list(pair))[0] for pair in zip(*sums, strict=True)]
    return tf.raw_ops.Merge(inputs=columns)[0]


@pytest.mark.parametrize(
    "model",
    [
        recurrent_network,
        gradient_of_branches,
        gradient_of_loop_in_branch,
        loop_in_condition,
        condition_shares_with_body,
        writes_in_condition,
        branches_give_refs,
        view_of_ref,
        flow_in_library_function,
        gradient_penalty,
        symbolic_gradient,
        merge_index,
        predicates_in_either_order,
    ],
)
def test_dataflow_graph(model):
    v1.disable_control_flow_v2()
    try:
        with tf.Graph().as_default() as graph:
            values = tf.nest.flatten(model(v1.placeholder(tf.float32, [None, 3], "x")))
            outputs = [tf.identity(v, name=f"out{i}").op.name for i, v in enumerate(values)]
    finally:
        v1.enable_control_flow_v2()
    check(graph.as_graph_def(), outputs)
