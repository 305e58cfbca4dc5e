"""The tutorial's pass keeps a graph's values, in TF1 branches and loops too."""

import runpy
from pathlib import Path

import pytest
import tensorflow as tf

from tf_translate.dialect import run_passes
from tf_translate.translate.exporter import ExportOptions, export_graph_def
from tf_translate.translate.importer.files import import_graph

DivToMul = runpy.run_path(Path(__file__).parents[2] / "examples/div_to_mul.py")["DivToMul"]


def outputs(graph_def):
    with tf.Graph().as_default(), tf.compat.v1.Session() as session:
        tf.import_graph_def(graph_def, name="")
        return [session.run("out:0", {"x:0": x}) for x in (-8.0, 64.0)]


@pytest.mark.parametrize("version", [1, 2])
def test_values_are_kept(version):
    if version == 1:
        tf.compat.v1.disable_control_flow_v2()
    try:
        with tf.Graph().as_default() as graph:
            x = tf.compat.v1.placeholder(tf.float32, [], name="x") / 2.0
            x = tf.cond(x > 0, lambda: x / 4.0, lambda: x / -0.5)
            x = tf.while_loop(lambda i, _: i < 3, lambda i, y: (i + 1, y / 2.0), (0, x))[1]
            tf.realdiv(x, 8.0, name="out")
    finally:
        tf.compat.v1.enable_control_flow_v2()
    module = import_graph(graph.as_graph_def())
    run_passes(module, DivToMul())
    assert "tf.RealDiv" not in {op.name for op in module.walk()}
    exported = export_graph_def(module, ExportOptions()).SerializeToString()
    assert outputs(tf.compat.v1.GraphDef.FromString(exported)) == outputs(graph.as_graph_def())
