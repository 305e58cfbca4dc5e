"""Programs on lists give TensorFlow's values after tf-lower-tensor-lists."""

import numpy as np
import pytest
import tensorflow as tf
from tensorflow.python.ops import list_ops as lists

from tf_translate.dialect import run_passes
from tf_translate.translate import protos
from tf_translate.translate.exporter import export_graph_def
from tf_translate.translate.importer.graphs import import_graph_def
from tf_translate.translate.importer.options import ImportOptions

v1 = tf.compat.v1
FLOAT = tf.float32
FEEDS = [
    {"x:0": np.arange(24, dtype=np.float32).reshape(4, 3, 2), "n:0": 4},
    {"x:0": np.arange(24, dtype=np.float32).reshape(4, 3, 2)[::-1], "n:0": 1},
]
LOWERED, KEPT = [], []


def case(group):
    def register(function):
        group.append(function)
        return function

    return register


def loop(n, body, start):
    return tf.while_loop(lambda i, _: i < n, lambda i, state: (i + 1, body(i, state)), [0, start])[
        1
    ]


@case(LOWERED)
def partly_written(x, n):
    blank = lists.tensor_list_reserve(None, 5, FLOAT)
    filled = loop(n, lambda i, rows: lists.tensor_list_set_item(rows, i, x[i] * 2), blank)
    return lists.tensor_list_stack(filled, FLOAT)


@case(LOWERED)
def never_written_but_told(x, n):
    blank = lists.tensor_list_reserve(tf.shape(x)[1:], n, FLOAT)
    filled = loop(n - 1, lambda i, rows: lists.tensor_list_set_item(rows, i, x[i]), blank)
    return lists.tensor_list_stack(filled, FLOAT)


@case(LOWERED)
def told_by_the_reader(x, n):
    blank = lists.tensor_list_reserve(None, n, FLOAT)
    return lists.tensor_list_get_item(blank, 0, FLOAT, element_shape=tf.shape(x)[1:])


@case(LOWERED)
def pushed_in_a_branch(x, n):
    def step(i, rows):
        return tf.cond(i % 2 < 1, lambda: lists.tensor_list_push_back(rows, x[i]), lambda: rows)

    return lists.tensor_list_stack(loop(n, step, lists.empty_tensor_list(None, FLOAT)), FLOAT)


@case(LOWERED)
def popped_and_resized(x, n):
    rows, last = lists.tensor_list_pop_back(lists.tensor_list_from_tensor(x, None), FLOAT)
    return (
        lists.tensor_list_stack(tf.raw_ops.TensorListResize(input_handle=rows, size=n), FLOAT)
        + last
    )


@case(LOWERED)
def scattered(x, n):
    rows = lists.tensor_list_scatter(x, [n + 3, 0, 2, 1], None)
    return lists.tensor_list_gather(rows, [n + 3, 3, 1], FLOAT)


@case(LOWERED)
def scattered_into_a_list(x, n):
    rows = lists.tensor_list_from_tensor(x, None)
    return lists.tensor_list_stack(lists.tensor_list_scatter(x[:2], [4, n - 1], None, rows), FLOAT)


@case(LOWERED)
def written_past_the_end(x, n):
    rows = lists.tensor_list_reserve(None, 2, FLOAT)
    rows = lists.tensor_list_set_item(rows, n, x[0], resize_if_index_out_of_bounds=True)
    return lists.tensor_list_stack(rows, FLOAT)


@case(LOWERED)
def split_and_concatenated(x, n):
    rows = lists.tensor_list_split(x, None, tf.constant([2, 2], tf.int64))
    return lists.tensor_list_concat(rows, FLOAT) + lists.tensor_list_get_item(rows, n % 2, FLOAT)[0]


@case(LOWERED)
def strings_and_booleans(x, n):
    def filled(item):
        rows = lists.tensor_list_set_item(lists.tensor_list_reserve(None, 5, item.dtype), n, item)
        return lists.tensor_list_stack(rows, item.dtype)

    return tf.strings.length(filled(tf.as_string(x[0]))) + tf.cast(filled(x[1] > 8), tf.int32)


@case(LOWERED)
def mapped_twice(x, n):
    return tf.map_fn(lambda row: tf.map_fn(tf.sin, row), x[:n])


@case(LOWERED)
def growing_array(x, n):
    array = tf.TensorArray(FLOAT, 0, dynamic_size=True)
    return loop(n, lambda i, rows: rows.write(2 * i, x[i]), array).stack()


@case(LOWERED)
def split_array(x, n):
    return tf.TensorArray(FLOAT, 2).split(x, [2, 2]).concat()


@case(KEPT)
def ragged_elements(x, n):
    array = tf.TensorArray(FLOAT, n, infer_shape=False)
    return loop(n, lambda i, rows: rows.write(i, x[: i + 1]), array).concat()


@case(KEPT)
def replaced_by_another_shape(x, n):
    rows = lists.tensor_list_set_item(lists.tensor_list_from_tensor(x, None), 0, x[0, :2])
    return lists.tensor_list_get_item(rows, n % 2, FLOAT)


def values(graph_def):
    with tf.Graph().as_default(), v1.Session() as session:
        tf.import_graph_def(graph_def, name="")
        return [session.run("y:0", feeds) for feeds in FEEDS]


@pytest.fixture(params=["lists", "arrays"])
def control_flow(request):
    """TF1 control flow comes with TensorArrays."""
    (v1.disable_control_flow_v2 if request.param == "arrays" else v1.enable_control_flow_v2)()
    yield
    v1.enable_control_flow_v2()


@pytest.mark.usefixtures("control_flow")
@pytest.mark.parametrize("shape", [(4, 3, 2), (None, None, None)], ids=["static", "dynamic"])
@pytest.mark.parametrize("program", [*LOWERED, *KEPT], ids=lambda program: program.__name__)
def test_values(program, shape):
    with tf.Graph().as_default() as graph:
        x, n = v1.placeholder(FLOAT, shape, "x"), v1.placeholder(tf.int32, [], "n")
        tf.identity(program(x, n), name="y")
    given = protos.GraphDef.FromString(graph.as_graph_def().SerializeToString())
    module = import_graph_def(given, ImportOptions(inputs=["x", "n"], outputs=["y"]))
    run_passes(module, "tf-standard-pipeline,tf-lower-tensor-lists,tf-standard-pipeline")
    left = {op.name for op in module.walk() if "TensorList" in op.name or "TensorArray" in op.name}
    assert bool(left) == (program in KEPT)
    lowered = v1.GraphDef.FromString(export_graph_def(module).SerializeToString())
    for want, got in zip(values(graph.as_graph_def()), values(lowered), strict=True):
        np.testing.assert_array_equal(got, want, strict=True)
