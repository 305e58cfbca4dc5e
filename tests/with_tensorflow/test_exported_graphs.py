"""TensorFlow loads what is exported, and computes from it what the IR says."""

import io
import random

import numpy as np
import pytest
import tensorflow as tf
from google.protobuf import text_format
from random_graphs import VALUE_DTYPES, fill_tensor
from tensorflow.core.protobuf import meta_graph_pb2
from tensorflow.python.framework import op_def_registry

from tf_translate.dialect.shapes.verification import verify_module
from tf_translate.dialect.support.diagnostics import TranslateWarning
from tf_translate.dialect.syntax.parser import parse_module
from tf_translate.dialect.syntax.printer import module_text
from tf_translate.translate import ImportOptions, import_graph, protos
from tf_translate.translate.exporter import ExportOptions, export_graph_def
from tf_translate.translate.exporter.meta_graphs import export_meta_graph
from tf_translate.translate.exporter.writing import write_text

v1 = tf.compat.v1
ALIASES = "!v = tensor<!tf_type.resource<tensor<i64>>>\n!s = tensor<i64>\n"


def session_for(graph_def, config=None):
    with tf.Graph().as_default() as graph:
        tf.import_graph_def(v1.GraphDef.FromString(graph_def.SerializeToString()), name="")
    return v1.Session(graph=graph, config=config)


def exported(text, options=None):
    module = parse_module(ALIASES + text)
    verify_module(module)
    return export_graph_def(module, options)


class Program:
    """Random reads and writes of two variables, as IR and as the Python that means the same."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.functions = []

    def body(self, depth):
        """IR lines over %a, %b, %x and %p, the name of a value, and a function that computes it."""
        rng, lines, steps = self.rng, [], []
        names = ["%x"]
        for index in range(rng.randint(2, 7)):
            result, variable, used = f"%t{index}", rng.choice("ab"), rng.choice(names)
            kind = rng.choice(
                ["read", "set", "add", "sum", *["call", "legacy", "if"] * (depth < 2)]
            )
            callees = []
            arguments = f"%a, %b, {used}, %p"
            types = "!v, !v, !s, tensor<i1>"
            if kind == "read":
                lines.append(f'{result} = "tf.ReadVariableOp"(%{variable}) : (!v) -> !s')
            elif kind in ("set", "add"):
                op = "AssignVariableOp" if kind == "set" else "AssignAddVariableOp"
                lines.append(f'"tf.{op}"(%{variable}, {used}) : (!v, !s) -> ()')
            elif kind == "sum":
                lines.append(f'{result} = "tf.AddV2"({used}, %x) : (!s, !s) -> !s loc("out")')
            elif kind == "if":
                callees = [self.function(depth + 1) for _ in range(2)]
                attrs = f"then_branch = {callees[0][0]}, else_branch = {callees[1][0]}"
                lines.append(
                    f'{result} = "tf.If"(%p, {arguments}) {{{attrs}, is_stateless = false}}'
                    f" : (tensor<i1>, {types}) -> !s"
                )
            else:
                callees = [self.function(depth + 1)]
                op = "StatefulPartitionedCall" if kind == "call" else "LegacyCall"
                lines.append(
                    f'{result} = "tf.{op}"({arguments}) {{f = {callees[0][0]}}} : ({types}) -> !s'
                )
            steps.append((kind, result, variable, used, callees))
            if kind not in ("set", "add"):
                names.append(result)
        chosen = rng.choice(names)

        def run(state, x, p):
            values = {"%x": x}
            for kind, result, variable, used, callees in steps:
                if kind in ("set", "add"):
                    state[variable] = values[used] + state[variable] * (kind == "add")
                elif callees:
                    values[result] = callees[0 if p else -1][1](state, values[used], p)
                else:
                    values[result] = state[variable] if kind == "read" else values[used] + x
            return values[chosen]

        return lines, chosen, run

    def wrapped(self, lines, chosen):
        """The body as a plain function, or as one island."""
        text = "\n".join(lines)
        if self.rng.random() < 0.6:
            return f"{{\n{text}\nreturn {chosen} : !s }}"
        return (
            f"{{ %g = tf_executor.graph {{ %i:2 = tf_executor.island {{\n{text}\n"
            f"tf_executor.yield {chosen} : !s }}\ntf_executor.fetch %i#0 : !s }}\nreturn %g : !s }}"
        )

    def function(self, depth):
        lines, chosen, run = self.body(depth)
        name = f"@f{len(self.functions)}"
        head = f"func.func private {name}(%a: !v, %b: !v, %x: !s, %p: tensor<i1>) -> !s"
        self.functions.append(f"{head} {self.wrapped(lines, chosen)}")
        return name, run

    def main(self):
        lines, chosen, run = self.body(0)
        handles = [
            f'%{n} = "tf.VarHandleOp"() {{shared_name = "{n}"}} : () -> !v loc("{n}")' for n in "ab"
        ]
        head = (
            "func.func @main(%x: !s, %p: tensor<i1>) -> !s "
            'attributes {tf.entry_function = {inputs = "x,p", outputs = "out"}}'
        )
        return "\n".join([f"{head} {self.wrapped(handles + lines, chosen)}", *self.functions]), run


@pytest.mark.parametrize("seed", range(24))
def test_effects_keep_their_order_and_all_run(seed):
    text, run = Program(seed).main()
    options = ExportOptions(strip_defaults=seed % 3 == 0, output_shapes=seed % 2 == 0)
    with session_for(exported(text, options)) as session, session.graph.as_default():
        handles = {name: session.graph.get_tensor_by_name(f"{name}:0") for name in "ab"}
        state = {"a": 100, "b": 2000}
        for name, handle in handles.items():
            value = tf.constant(state[name], tf.int64)
            session.run(tf.raw_ops.AssignVariableOp(resource=handle, value=value))
        reads = {
            name: tf.raw_ops.ReadVariableOp(resource=handle, dtype=tf.int64)
            for name, handle in handles.items()
        }
        for x, p in ((3, True), (7, False), (11, True)):
            assert session.run("out:0", {"x:0": x, "p:0": p}) == run(state, x, p), text
            assert session.run(reads) == state, text


def test_feeds_and_fetches_work_by_their_names():
    graph_def = exported(
        """func.func @main(%x: !s, %z0: !s, %z2: !s) -> (!s, !s, !s, !s, !s) attributes {
          tf.entry_function = {inputs = "x,z:0,z:2", outputs = "y:1,same,x,z:2,again"}} {
          %0 = "tf.Sub"(%z0, %z2) : (!s, !s) -> !s loc("x")
          %1 = "tf.Mul"(%0, %x) : (!s, !s) -> !s loc("again")
          return %1, %x, %x, %z2, %0 : !s, !s, !s, !s, !s
        }"""
    )
    with session_for(graph_def) as session:
        fetches = ["y:1", "same:0", "x:0", "z:2", "again:0"]
        assert session.run(fetches, {"x:0": 2, "z:0": 10, "z:2": 3}) == [14, 2, 2, 3, 7]


def test_an_island_in_a_loop_runs_once_per_iteration():
    graph_def = exported(
        """func.func @main(%n: !s) -> !s {
          %0 = tf_executor.graph {
            %next:3 = tf_executor.NextIteration.Source : !s
            %start:2 = tf_executor.Enter %n frame "loop" : !s
            %i:3 = tf_executor.Merge %start#0, %next#0 : !s
            %more:2 = tf_executor.island {
              %limit = "tf.Const"() {value = dense<100> : !s} : () -> !s
              %less = "tf.Less"(%i#0, %limit) : (!s, !s) -> tensor<i1>
              tf_executor.yield %less : tensor<i1>
            }
            %go:2 = tf_executor.LoopCond %more#0 : tensor<i1>
            %side:3 = tf_executor.Switch %i#0, %go#0 : !s
            %tripled:2 = tf_executor.island {
              %three = "tf.Const"() {value = dense<3> : !s} : () -> !s
              %product = "tf.Mul"(%side#1, %three) : (!s, !s) -> !s
              tf_executor.yield %product : !s
            }
            tf_executor.NextIteration.Sink [%next#1] %tripled#0 : !s
            %end:2 = tf_executor.Exit %side#0 : !s
            tf_executor.fetch %end#0 : !s
          }
          return %0 : !s
        }"""
    )
    with session_for(graph_def) as session:
        assert session.run("output_0:0", {"input_0:0": 2}) == 162


def test_tensorflow_reads_the_same_bits_from_binary_and_text():
    def bits(tensor):
        array = np.asarray(tf.io.parse_tensor(tensor.SerializeToString(), tensor.dtype).numpy())
        is_padded = array.dtype.name in ("int2", "int4")  # The bits above the value are free.
        return (
            array.shape,
            array.tolist() if array.dtype.kind in "OS" or is_padded else array.tobytes(),
        )

    rng, graph = random.Random(0), protos.GraphDef()
    for dtype in VALUE_DTYPES:
        for _ in range(12):
            node = graph.node.add(name=f"c{len(graph.node)}", op="Const")
            fill_tensor(rng, node.attr["value"].tensor, dtype)
    expected = {node.name: bits(node.attr["value"].tensor) for node in graph.node}
    binary, stream = export_graph_def(import_graph(graph)), io.BytesIO()
    write_text(binary, stream)
    for result in (binary, text_format.Parse(stream.getvalue(), v1.GraphDef())):
        assert {node.name: bits(node.attr["value"].tensor) for node in result.node} == expected


def training_meta_graph(resource):
    with tf.Graph().as_default():
        x = v1.placeholder(tf.float32, [], name="x")
        weight = v1.Variable(2.0, name="weight", use_resource=resource)
        v1.Variable(0, name="seen", collections=[v1.GraphKeys.LOCAL_VARIABLES])
        v1.disable_control_flow_v2()
        try:
            y = tf.cond(x > 0, lambda: x * weight, lambda: -x)
            y = tf.while_loop(lambda t: t < 10, lambda t: t * 2, [y])
        finally:
            v1.enable_control_flow_v2()
        v1.add_to_collection("outputs", tf.identity(tf.nest.flatten(y)[0], name="y"))
        v1.add_to_collection("rates", 0.5)
        return v1.train.Saver().export_meta_graph()


def as_theirs(meta_graph):
    return meta_graph_pb2.MetaGraphDef.FromString(meta_graph.SerializeToString())


@pytest.mark.parametrize("resource", [False, True])
def test_a_meta_graph_loads_with_its_collections_and_saver(resource, tmp_path):
    original = training_meta_graph(resource)
    text = module_text(import_graph(original))
    assert "tf.collections" in tf.mlir.experimental.run_pass_pipeline(text, "")
    result = as_theirs(export_meta_graph(parse_module(text)))
    assert result.collection_def.keys() == original.collection_def.keys()
    assert result.saver_def == original.saver_def
    ours, theirs = (m.meta_info_def.stripped_op_list.op for m in (result, original))
    assert [op.name for op in ours] == [op.name for op in theirs]
    for op in ours:
        registered = op_def_registry.get(op.name)
        assert [(a.name, a.type, a.default_value) for a in op.attr] == [
            (a.name, a.type, a.default_value) for a in registered.attr
        ]
    with tf.Graph().as_default(), v1.Session() as session:
        saver = v1.train.import_meta_graph(result)
        assert [variable.name for variable in v1.local_variables()] == ["seen:0"]
        assert v1.get_collection("rates") == [0.5]
        assert len(v1.get_collection("cond_context")) == 2
        session.run(v1.global_variables_initializer())
        saver.restore(session, saver.save(session, str(tmp_path / "model")))
        np.testing.assert_equal(session.run(v1.get_collection("outputs"), {"x:0": 1.5}), [12.0])


def test_a_pruned_meta_graph_still_loads():
    options = ImportOptions(inputs=["x"], outputs=["y"], prune_unused_nodes=True)
    module = import_graph(training_meta_graph(resource=False), options)
    with pytest.warns(TranslateWarning, match="dropped"):
        result = as_theirs(export_meta_graph(module))
    with tf.Graph().as_default():
        v1.train.import_meta_graph(result)
        assert [tensor.name for tensor in v1.get_collection("outputs")] == ["y:0"]
        assert not v1.global_variables()
