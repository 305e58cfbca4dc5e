"""Whole models, run in TensorFlow with an EnsureShape of the inferred shape on every edge.

That checks each tensor at each iteration, inside loops, branches and functions too.
"""

import warnings
from functools import partial

import numpy as np
import pytest
import tensorflow as tf
import tf_keras as keras
from tensorflow.python.framework.convert_to_constants import convert_variables_to_constants_v2
from xdsl.dialects.func import FuncOp

from tf_translate.dialect.ir.functions import functions_of, original_name
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.tensors import find_spec, spec_of
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_executor import EnterOp, ExitOp, MergeOp, SwitchOp
from tf_translate.dialect.shapes import infer_module
from tf_translate.dialect.shapes.verification import verify_module
from tf_translate.dialect.syntax.printer import module_text
from tf_translate.translate.importer.files import import_graph
from tf_translate.translate.importer.options import Feed, ImportOptions

v1 = tf.compat.v1
layers = keras.layers


def feed(*shape, name="x"):
    return v1.placeholder(tf.float32, shape, name)


def branches_of_different_shapes():
    x = feed(None, 3)
    positive = tf.reduce_sum(x) > 0
    rows = tf.cond(positive, lambda: x[:1], lambda: tf.concat([x, x], 0))
    ranks = tf.cond(positive, lambda: x, lambda: x[0])
    size = tf.cond(positive, lambda: tf.constant([2, 3]), lambda: tf.constant([2, 5]))
    return rows, ranks, tf.zeros(size)


def constant_predicate():
    x = feed(2, 3)
    return tf.cond(tf.equal(tf.rank(x), 2), lambda: tf.transpose(x), lambda: x[0]) * 2


def case():
    x = feed(4, 3)
    pick = tf.argmax(x[0], output_type=tf.int32)
    return tf.switch_case(pick, [lambda: x[:1], lambda: x[:2], lambda: -x])


def growing_loop():
    x = feed(2, 3)
    return tf.while_loop(
        lambda i, *_: i < 3,
        lambda i, grown, same: (i + 1, tf.concat([grown, tf.ones([i, 3])], 0), same + 1),
        [0, x, x],
        [tf.TensorShape([]), tf.TensorShape(None), tf.TensorShape(None)],
    )


def rotating_loop():
    """A change of shape takes three iterations to reach the last variable."""
    x = feed(2, 3)
    return tf.while_loop(
        lambda i, *_: i < 5,
        lambda i, a, b, c: (i + 1, x[:1], a, b),
        [0, x, x, x],
        [tf.TensorShape(None)] * 4,
    )


def shape_carried_by_a_loop():
    x = feed(2)
    _, size = tf.while_loop(
        lambda i, _: i < 3, lambda i, n: (i + 1, n * [1, 2]), [0, tf.ones(2, "int32")]
    )
    return tf.fill(size, x[0])


def nested_loops():
    x = feed(4)

    def outer(i, rows):
        def inner(j, row):
            return j + 1, tf.cond(j % 2 > 0, lambda: row + x, lambda: row * 0.5)

        row = tf.while_loop(lambda j, _: j < i, inner, [0, x])[1]
        return i + 1, tf.concat([rows, row[None]], 0)

    return tf.while_loop(lambda i, _: i < 3, outer, [0, x[None]], [tf.TensorShape(None)] * 2)[1]


def recurrence(batch=None):
    x = feed(5, batch, 3)
    steps = tf.TensorArray(tf.float32, 5).unstack(x)

    def step(t, state, outputs):
        state = tf.tanh(steps.read(t) + state)
        return t + 1, state, outputs.write(t, state)

    start = [0, tf.zeros_like(x[0]), tf.TensorArray(tf.float32, 5)]
    return tf.while_loop(lambda t, *_: t < 5, step, start)[2].stack()


def recurrence_gradient():
    result = recurrence(2)
    return tf.gradients(result, v1.get_default_graph().get_tensor_by_name("x:0"))


def mixed_elements():
    x = feed(4, 3)
    array = tf.TensorArray(tf.float32, 0, True, False, infer_shape=False)
    body = lambda i, array: (i + 1, array.write(i, x[: i + 1]))  # noqa: E731
    array = tf.while_loop(lambda i, _: i < 3, body, [0, array])[1].write(3, x)
    return array.read(0), array.read(3), array.concat(), tf.zeros([array.size()])


def map_and_scan():
    x = feed(None, 3)
    return tf.map_fn(lambda row: row[:2] * 2, x), tf.scan(tf.add, x), tf.foldl(tf.maximum, x)


def lists():
    x, raw = feed(4, 3), tf.raw_ops
    read = {"element_shape": -1, "element_dtype": tf.float32}
    pushed = raw.EmptyTensorList(max_num_elements=-1, **read)
    for item in (x, x[0], x[:2]):
        pushed = raw.TensorListPushBack(input_handle=pushed, tensor=item)
    rest, last = raw.TensorListPopBack(input_handle=pushed, **read)
    sparse = raw.TensorListReserve(num_elements=3, **read)
    sparse = raw.TensorListSetItem(input_handle=sparse, index=1, item=x)
    rows = raw.TensorListFromTensor(tensor=x, element_shape=[-1])
    scattered = raw.TensorListScatterV2(
        tensor=x, indices=[5, 0, 1, 2], element_shape=-1, num_elements=-1
    )
    pieces = raw.TensorListSplit(
        tensor=x, element_shape=[-1, 3], lengths=tf.constant([1, 3], "int64")
    )
    return (
        last,
        raw.TensorListGetItem(input_handle=rest, index=1, **read),
        raw.TensorListStack(input_handle=sparse, **read),
        raw.TensorListGetItem(
            input_handle=sparse, index=0, element_shape=[7], element_dtype=tf.float32
        ),
        raw.TensorListStack(input_handle=raw.TensorListResize(input_handle=rows, size=6), **read),
        raw.TensorListGather(input_handle=rows, indices=[0, 0], **read),
        raw.TensorListStack(input_handle=scattered, **read),
        *raw.TensorListConcatV2(input_handle=pieces, leading_dims=tf.zeros([0], "int64"), **read),
        *raw.TensorListConcatV2(input_handle=rows, leading_dims=tf.zeros([0], "int64"), **read),
        raw.TensorListElementShape(input_handle=rows, shape_type=tf.int32),
    )


def function_with_several_callers():
    @tf.function(input_signature=[tf.TensorSpec(None)])
    def doubled(value):
        return tf.concat([value, value], 0)

    x = feed(2, 3)
    return doubled(x), doubled(doubled(x[:1]))


def reshaped_ref_variable():
    x = feed(2)
    variable = tf.raw_ops.VariableV2(shape=[2], dtype=tf.float32)
    with tf.control_dependencies(
        [tf.raw_ops.Assign(ref=variable, value=tf.tile(x, [2]), validate_shape=False)]
    ):
        return tf.identity(variable) * 2


def flatten():
    x = feed(None, 4, 3)
    return tf.reshape(x, [tf.shape(x)[0], -1]), tf.reshape(x, [tf.shape(x)[0], -1, 2])


def shape_arithmetic():
    x = feed(None, 6, 4, 2)
    shape = tf.shape(x)
    scaled = tf.cast(tf.math.ceil(tf.cast(shape[1:3], tf.float32) * 1.3), tf.int32)
    return (
        tf.image.resize(x, scaled),
        tf.tensordot(x, tf.ones([4, 2, 5]), 2),
        tf.reshape(x, [-1, tf.reduce_prod(shape[2:])]),
        tf.zeros(tf.cumsum(shape[1:])),
        tf.zeros(tf.sort(tf.tensor_scatter_nd_update(shape[1:], [[0]], [3]))),
        tf.zeros(tf.reduce_sum(tf.stack([shape[1:], shape[1:] // 2]), 0)),
        tf.repeat(x, 2, axis=1),
        tf.linspace(0.0, 1.0, shape[1]),
        tf.gradients(tf.reduce_mean(tf.nn.moments(x, [1, 2])[1]), x),
    )


def trace(build, dataflow=False):
    (v1.disable_control_flow_v2 if dataflow else v1.enable_control_flow_v2)()
    try:
        with tf.Graph().as_default() as graph:
            for index, value in enumerate(tf.nest.flatten(build())):
                tf.identity(value, name=f"out{index}")
    finally:
        v1.enable_control_flow_v2()
    return graph.as_graph_def()


def frozen(shape, *stack):
    model = keras.Sequential([layers.Input(shape[1:]), *stack])
    call = tf.function(lambda x: tf.identity(model(x), name="out0"))
    concrete = call.get_concrete_function(tf.TensorSpec(shape, name="x"))
    return convert_variables_to_constants_v2(
        concrete, lower_control_flow=False
    ).graph.as_graph_def()


def lstm():
    return frozen((None, 5, 3), layers.LSTM(4), layers.Dense(2))


def convnet():
    stack = layers.Conv2D(4, 3, strides=2), layers.BatchNormalization(), layers.MaxPool2D()
    return frozen((None, 11, 11, 3), *stack, layers.Flatten(), layers.Dense(5, "softmax"))


def bidirectional_gru():
    gru = layers.GRU(4, return_sequences=True)
    return frozen((2, None, 3), layers.Masking(), layers.Bidirectional(gru))


IN_BOTH_STYLES = [
    (branches_of_different_shapes, [(None, 3), None, (2, None)]),
    (growing_loop, [(), (None, 3), (2, 3)]),
    (rotating_loop, [(), (None, 3), (None, 3), (None, 3)]),
    (shape_carried_by_a_loop, [(1, None)]),
    (nested_loops, [(None, 4)]),
    (recurrence, [(5, None, 3)]),
    (recurrence_gradient, None),
    (mixed_elements, None),
    (map_and_scan, [(None, 2), (None, 3), (3,)]),
    (constant_predicate, [(3, 2)]),
]
IN_ONE_STYLE = [
    (case, [(None, 3)]),
    (
        lists,
        [
            None,
            None,
            (3, 4, 3),
            None,
            (6, None),
            (2, 3),
            (6, 3),
            (None, 3),
            (2,),
            (12,),
            (4,),
            (1,),
        ],
    ),
    (function_with_several_callers, [(4, 3), (4, 3)]),
    (reshaped_ref_variable, [(None,)]),
    (flatten, [(None, 12), (None, 6, 2)]),
    (
        shape_arithmetic,
        [
            (None, 8, 6, 2),
            (None, 6, 5),
            (None, 8),
            (6, 10, 12),
            (2, 3, 4),
            (9, 6, 3),
            (None, 12, 4, 2),
            (6,),
            (None, 6, 4, 2),
        ],
    ),
]
MODELS = {
    **{f.__name__: (partial(trace, f), shapes) for f, shapes in IN_BOTH_STYLES + IN_ONE_STYLE},
    **{f"{f.__name__}_tf1": (partial(trace, f, True), shapes) for f, shapes in IN_BOTH_STYLES},
    "lstm": (lstm, [(None, 2)]),
    "convnet": (convnet, [(None, 5)]),
    "bidirectional_gru": (bidirectional_gru, [(2, None, 8)]),
}


def edge_specs(function: FuncOp):
    """The inferred type of each tensor, by every name that an input of a node can give it."""
    names = [name.data for name in function.attributes.get("tf.input_names", ())]
    values = dict(zip(names, function.args, strict=False))
    for op in function.walk():
        if isinstance(op, TFOp | SwitchOp | MergeOp | EnterOp | ExitOp) and op.results:
            values[node_name(op)] = op.results[0]
            values |= {f"{node_name(op)}:{result.index}": result for result in op.results}
        if isinstance(op, TFOp):
            for output, group in op.named_results().items():
                for index, result in enumerate(group if isinstance(group, tuple) else [group]):
                    values[f"{node_name(op)}:{output}:{index}"] = result
    return {name: find_spec(value.type) for name, value in values.items()}


def is_plain(dtype):
    return not dtype.is_ref and dtype.kind != "resource"


def with_checks(graph_def, module):
    checked = v1.GraphDef()
    checked.CopyFrom(graph_def)
    bodies = {f.signature.name: f.node_def for f in checked.library.function}
    for function in functions_of(module).values():
        specs = edge_specs(function)
        nodes = bodies.get(original_name(function), checked.node)
        for node in list(nodes):
            for index, edge in enumerate(node.input):
                spec = specs.get(edge)
                if spec and spec.shape is not None and is_plain(spec.dtype):
                    check = nodes.add(
                        name=f"{node.name}/check{index}", op="EnsureShape", input=[edge]
                    )
                    check.attr["T"].type = spec.dtype.number
                    check.attr["shape"].shape.CopyFrom(tf.TensorShape(spec.shape).as_proto())
                    node.input[index] = check.name + ("" if nodes is checked.node else ":output:0")
    return checked


def run(graph_def):
    config = v1.ConfigProto()
    config.graph_options.rewrite_options.disable_meta_optimizer = True
    config.graph_options.optimizer_options.opt_level = v1.OptimizerOptions.L0
    with tf.Graph().as_default() as graph, v1.Session(config=config) as session:
        tf.import_graph_def(graph_def, name="")
        x = graph.get_tensor_by_name("x:0")
        outputs = [f"{node.name}:0" for node in graph_def.node if node.name[3:].isdigit()]
        for seed, sign in enumerate((1, -1, 1)):
            values = np.random.default_rng(seed).random([size or seed + 1 for size in x.shape])
            session.run(outputs, {x: sign * values})


def output_shapes(module):
    specs = edge_specs(functions_of(module)["main"])
    return [specs[f"out{i}"].shape for i in range(len(specs)) if f"out{i}" in specs]


@pytest.mark.parametrize("name", MODELS)
def test_every_tensor_has_its_inferred_shape(name):
    build, expected = MODELS[name]
    graph_def = build()
    with warnings.catch_warnings(action="error"):
        module = import_graph(graph_def)
        imported = module_text(module)
        infer_module(module, refine_arguments=True)
    verify_module(module)
    for text in (imported, module_text(module)):
        tf.mlir.experimental.run_pass_pipeline(text, "")
    run(with_checks(graph_def, module))
    assert expected in (None, output_shapes(module))


def test_a_wrong_shape_would_be_noticed():
    graph_def = trace(growing_loop)
    module = import_graph(graph_def)
    infer_module(module, refine_arguments=True)
    checked = with_checks(graph_def, module)
    for function in checked.library.function:
        for node in function.node_def:
            if node.name.endswith("concat_0/check0"):
                node.attr["shape"].shape.CopyFrom(tf.TensorShape([2, 3]).as_proto())
    with pytest.raises(tf.errors.InvalidArgumentError, match="not compatible"):
        run(checked)


def test_an_lstm_with_a_fixed_input_has_a_static_result():
    options = ImportOptions(inputs=[Feed("x", shape=(1, 5, 3))], outputs=["out0"])
    module = import_graph(lstm(), options)
    assert spec_of(functions_of(module)["main"].function_type.outputs.data[0]).shape == (1, 2)
