"""Nesting deeper than Python's recursion limit goes through the standard pipeline."""

import sys
from collections import Counter

import pytest

from tf_translate.dialect import TranslateError, run_passes
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.transforms.functionalize import functionalize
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


def imported(graph, output):
    add(graph.node, "x", "Placeholder", typed=False).attr["dtype"].type = FLOAT
    return import_graph_def(graph, ImportOptions(inputs=["x"], outputs=[output]))


def ops_after_pipeline(graph, output):
    module = imported(graph, output)
    run_passes(module, "tf-standard-pipeline")
    return Counter(op.name for op in module.walk())


def nested_conditionals(depth):
    """Each level also takes a value from outside all of them."""
    graph = protos.GraphDef()
    nodes, value = graph.node, "x"
    for i in range(depth):
        add(nodes, f"test{i}", "IsNan", value)
        add(nodes, f"switch{i}", "Switch", value, f"test{i}")
        add(nodes, f"sum{i}", "AddV2", f"switch{i}:1", "x")
        value = f"sum{i}"
    for i in reversed(range(depth)):
        add(nodes, f"merge{i}", "Merge", f"switch{i}", value).attr["N"].i = 2
        value = f"merge{i}"
    return graph


def lines_run(action):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    sys.settrace(trace)
    try:
        action()
    finally:
        sys.settrace(None)
    return count


def test_nested_conditionals():
    assert ops_after_pipeline(nested_conditionals(DEPTH), "merge0")["tf.If"] == DEPTH


def test_work_is_linear_in_the_depth_of_conditionals():
    def work(depth):
        module = imported(nested_conditionals(depth), "merge0")
        return lines_run(lambda: functionalize(module))

    assert work(200) < 4.3 * work(50)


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


def call_tower(depth, calls):
    """Each function takes a sine and then calls the next, `calls` times in a row."""
    graph = protos.GraphDef()
    for i in range(depth):
        function = graph.library.function.add()
        function.signature.name = f"f{i}_"
        function.signature.input_arg.add(name="a", type=FLOAT)
        function.signature.output_arg.add(name="r", type=FLOAT)
        add(function.node_def, "s", "Sin", "a")
        function.ret["r"] = "s:y:0"
        for call in range(calls if i + 1 < depth else 0):
            add(function.node_def, f"c{call}", f"f{i + 1}_", function.ret["r"], typed=False)
            function.ret["r"] = f"c{call}:r:0"
    add(graph.node, "call", "f0_", "x", typed=False)
    return imported(graph, "call")


def test_nested_calls():
    module = call_tower(DEPTH, calls=1)
    run_passes(module, "tf-standard-pipeline")
    (function,) = module.ops
    names = [node_name(op) for op in function.walk() if op.name == "tf.Sin"]
    assert len(set(names)) == DEPTH
    assert names[2] == "call/c0/c0/s"
    assert max(map(len, names)) < 410


def test_calls_that_double_are_refused_before_any_is_copied():
    module = call_tower(40, calls=2)
    before = len(list(module.walk()))
    with pytest.raises(TranslateError, match=r"node 'call'.*ops that inlining copies.*500,000"):
        run_passes(module, "tf-inline")
    assert len(list(module.walk())) == before
