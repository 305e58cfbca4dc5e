"""Nesting deeper than Python's recursion limit goes through the standard pipeline."""

import sys
from collections import Counter

from tf_translate.dialect import run_passes
from tf_translate.translate import protos
from tf_translate.translate.importer.graphs import import_graph_def
from tf_translate.translate.importer.options import ImportOptions

DEPTH = sys.getrecursionlimit() + 10
FLOAT = 1


def add(nodes, name, op, *inputs, typed=True):
    node = nodes.add(name=name, op=op, input=inputs)
    if typed:
        node.attr["T"].type = FLOAT
    return node


def ops_after_pipeline(graph, output):
    add(graph.node, "x", "Placeholder", typed=False).attr["dtype"].type = FLOAT
    module = import_graph_def(graph, ImportOptions(inputs=["x"], outputs=[output]))
    run_passes(module, "tf-standard-pipeline")
    return Counter(op.name for op in module.walk())


def test_nested_loops():
    graph = protos.GraphDef()
    nodes = graph.node
    for i in range(DEPTH):
        start = f"switch{i - 1}:1" if i else "x"
        following = f"exit{i + 1}" if i + 1 < DEPTH else f"switch{i}:1"
        add(nodes, f"enter{i}", "Enter", start).attr["frame_name"].s = b"frame%d" % i
        add(nodes, f"merge{i}", "Merge", f"enter{i}", f"next{i}").attr["N"].i = 2
        add(nodes, f"test{i}", "IsNan", f"merge{i}")
        add(nodes, f"cond{i}", "LoopCond", f"test{i}", typed=False)
        add(nodes, f"switch{i}", "Switch", f"merge{i}", f"cond{i}")
        add(nodes, f"next{i}", "NextIteration", following)
        add(nodes, f"exit{i}", "Exit", f"switch{i}")
    assert ops_after_pipeline(graph, "exit0")["tf.While"] == DEPTH


def test_nested_calls():
    graph = protos.GraphDef()
    for i in range(DEPTH):
        function = graph.library.function.add()
        function.signature.name = f"f{i}_"
        function.signature.input_arg.add(name="a", type=FLOAT)
        function.signature.output_arg.add(name="r", type=FLOAT)
        add(function.node_def, "s", "Sin", "a")
        function.ret["r"] = "s:y:0"
        if i + 1 < DEPTH:
            add(function.node_def, "c", f"f{i + 1}_", "s:y:0", typed=False)
            function.ret["r"] = "c:r:0"
    add(graph.node, "call", "f0_", "x", typed=False)
    ops = ops_after_pipeline(graph, "call")
    assert (ops["tf.Sin"], ops["func.func"]) == (DEPTH, 1)
