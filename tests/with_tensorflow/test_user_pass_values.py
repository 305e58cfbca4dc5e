"""A user's pass keeps a graph's values, in TF1 branches and loops too."""

import runpy
from pathlib import Path

import pytest
import random_programs
import tensorflow as tf
from test_control_flow import SEEDS
from test_simplifying import FORMS, ops_after
from xdsl.passes import ModulePass

from tf_translate.dialect import apply_patterns, ops, pattern, rewrite, run_passes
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


@rewrite(lambda x: ops.tanh(x))
def tanh_by_sigmoid(x):
    return ops.sub(ops.mul(ops.sigmoid(ops.mul(x, 2)), 2), 1)


@rewrite(lambda x, y: ops.sin(ops.add_v2(x, y)), allow_shared=True)
def sine_of_sum(x, y):
    return ops.add_v2(ops.mul(ops.sin(x), ops.cos(y)), ops.mul(ops.cos(x), ops.sin(y)))


@rewrite(lambda x, c: ops.add_v2(x, ops.const(c)))
def subtract_instead(x, c):
    return ops.sub(x, -c)


@pattern
def check_reversed(op: ops.ReverseV2Op, rewriter):
    if not op.attr("_checked", False):
        op.set_attr("_checked", True)
        rewriter.insert(ops.assert_(True, [op.tensor]))


class Expand(ModulePass):
    name = "expand"

    def apply(self, ctx, module):
        apply_patterns(module, tanh_by_sigmoid, sine_of_sum, subtract_instead, check_reversed)


@pytest.mark.parametrize("state", ["resource", "ref", "gradient"])
@pytest.mark.parametrize("seed", list(SEEDS)[:4])
def test_new_ops_join_the_frames_and_branches_of_a_random_program(seed, state):
    graph_def, outputs = random_programs.build(seed, dataflow=True, state=state)
    for first in ([], [FORMS["coarse"].rstrip(",")]):
        pipeline = [*first, Expand(), "tf-executor-graph-pruning"]
        assert ops_after(graph_def, outputs, pipeline, 1e-3)["Tanh"] == 0
