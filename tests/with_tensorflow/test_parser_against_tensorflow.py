"""What TensorFlow's own printer emits is read bit for bit, and TensorFlow reads ours the same."""

import numpy as np
import pytest
import tensorflow as tf
from tensorflow.python import pywrap_mlir

from tf_translate.dialect.ir.constants import TensorAttr, TensorProtoAttr
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.shapes.verification import verify_module
from tf_translate.dialect.syntax.parser import parse_module
from tf_translate.dialect.syntax.printer import PrintOptions, module_text

DTYPES = [
    *(tf.bool, tf.int8, tf.uint8, tf.int16, tf.uint16, tf.int32, tf.uint32, tf.int64, tf.uint64),
    *(tf.half, tf.bfloat16, tf.float32, tf.float64, tf.complex64, tf.complex128),
]


def printed_by_tensorflow(graph, passes=""):
    return tf.mlir.experimental.convert_graph_def(graph.as_graph_def(), passes, True)


def reprinted_by_tensorflow(text):
    return pywrap_mlir.experimental_run_pass_pipeline(text, "", False)


def values_by_name(text):
    ops = parse_module(text).walk()
    return {node_name(op): op.properties["value"] for op in ops if op.name == "tf.Const"}


def test_constants():
    rng = np.random.default_rng(0)
    given = {"text": np.array([b'0x"\\', bytes(range(256)), b""], dtype=object)}
    for dtype in DTYPES:
        for size in (0, 1, 6, 300):
            noise = rng.integers(0, 2 if dtype == tf.bool else 256, size * dtype.size, np.uint8)
            values = noise.view(dtype.as_numpy_dtype)
            if dtype.is_complex:  # TensorFlow's importer drops the payloads of their NaNs.
                values = np.nan_to_num(values)
            given[f"{dtype.name}_{size}"] = values.reshape(-1, 3) if size > 1 else values
        given[f"{dtype.name}_splat"] = np.ones((200, 2), dtype.as_numpy_dtype)
        if dtype.is_floating:
            edges = [np.inf, -np.inf, np.nan, -0.0, 0.0, 0.1, 6e4, 1e-7]
            given[f"{dtype.name}_edges"] = np.array(edges).astype(dtype.as_numpy_dtype)
    with tf.Graph().as_default() as graph:
        for name, values in given.items():
            tf.constant(values, name=name)
        tf.constant([(1,), (2,)], tf.qint8, name="quantized")
    found = values_by_name(printed_by_tensorflow(graph))
    assert isinstance(found.pop("quantized"), TensorProtoAttr)
    stored = {node.name: node.attr["value"].tensor for node in graph.as_graph_def().node}
    assert found == {name: TensorAttr.from_numpy(tf.make_ndarray(stored[name])) for name in given}


def control_flow(version):
    toggle = tf.compat.v1.enable_control_flow_v2, tf.compat.v1.disable_control_flow_v2
    toggle[version == 1]()
    try:
        with tf.Graph().as_default() as graph:
            x = tf.compat.v1.placeholder(tf.float32, [None, 2], name="x")
            index = tf.compat.v1.placeholder(tf.int32, [], name="index")
            variable = tf.Variable([1.0, 2.0])
            rows = tf.TensorArray(tf.float32, size=3)

            def body(i, rows):
                return i + 1, rows.write(i, tf.cond(i > 1, lambda: x * variable, lambda: -x))

            rows = tf.while_loop(lambda i, _: i < 3, body, (0, rows), parallel_iterations=2)[1]
            tf.switch_case(index, [rows.stack, lambda: tf.zeros([1, 1, 2]), lambda: x[None]])
    finally:
        toggle[0]()
    return graph


@pytest.mark.parametrize(
    ("version", "passes"),
    [
        (1, ""),
        (2, ""),
        (2, "func.func(tf-executor-island-coarsening)"),
        (2, "tf-functional-control-flow-to-regions"),
    ],
)
def test_graphs_survive_our_parser(version, passes):
    text = printed_by_tensorflow(control_flow(version), passes)
    module = parse_module(text)
    verify_module(module, strict=False)
    assert {"x", "index"} <= set(map(node_name, module.walk()))
    ours = module_text(module, PrintOptions(locations="aliases"))
    assert reprinted_by_tensorflow(ours) == reprinted_by_tensorflow(text)


FLOAT_TYPES = ["f16", "bf16", "f32", "f64", "f8E5M2", "f8E4M3FN", "f8E4M3FNUZ", "f8E5M2FNUZ"]
LITERALS = {
    "8xi1": ['"0x00"', '"0x01"', '"0xFE"', '"0x0200FF0003000100"', "1", "-1", "true"],
    **{f"2x{t}": ['"0x01"', '"0xF1"', '"0xFF7E"', "[-2, 1]", "0x3"] for t in ("i2", "i4")},
    **{f"2x{t}": ['"0x01"', '"0x0301"', "[1, 3]"] for t in ("ui2", "ui4")},
    "2xi8": ["255", "-128", "0xFF", "-0x1", "007", "- 1"],
    "2xi64": ["18446744073709551615", "-9223372036854775808"],
    **{
        f"2x{t}": [
            "1.",
            "1.e2",
            "0.1",
            "-0.0",
            "1.0e39",
            "1.0e-400",
            "470.0",
            "0x7F",
            "1.003906251",
        ]
        for t in FLOAT_TYPES
    },
    "2xcomplex<f32>": ["(1.0, 2.0)", "[(0x7F800000, -0.0), (1.0, 2.0)]", '"0x0000803F00000040"'],
    "2x!tf_type.string": ['"0x41"', '["a//b", ">"]', r'"\n\t\\\"\00\ff"', '"é"', '""'],
    "2x0xf32": ["", "[[], []]"],
}
ATTRIBUTES = [
    *(f"dense<{text}> : tensor<{shape}>" for shape, texts in LITERALS.items() for text in texts),
    *("255 : i8", "-0x10", "1 : i1", "0xFF800000 : f32", "0.1 : bf16", "[unit, 1.0, 1 : i32]"),
    *("array<f16: 0.1>", "array<f32: 0x7F800000>", "array<i8: 255>", "array<i1: true>"),
    *(r'"\n\ff"', '@"a b"::@c', "#tf_type.version<producer = 1, min_consumer = 0>"),
]


def test_literals_mean_what_they_do_to_tensorflow():
    entries = ", ".join(f"x.a{index} = {text}" for index, text in enumerate(ATTRIBUTES))
    text = f"module attributes {{{entries}}} {{}}"
    ours, theirs = module_text(parse_module(text)), reprinted_by_tensorflow(text)
    assert ours.strip().split(", x.") == theirs.strip().split(", x.")
