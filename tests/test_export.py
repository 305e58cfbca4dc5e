"""Import, print, parse and export give a graph back; and what export does at its limits."""

import io
import warnings

import pytest
from google.protobuf import text_format
from random_graphs import meaning, random_graph

from tf_translate.dialect.ir.attributes import UNIT
from tf_translate.dialect.shapes.verification import verify_module
from tf_translate.dialect.support.diagnostics import TranslateError, TranslateWarning
from tf_translate.dialect.syntax.parser import parse_module
from tf_translate.dialect.syntax.printer import module_text
from tf_translate.translate import ImportOptions, import_graph, protos
from tf_translate.translate.exporter import ExportOptions, export_graph_def, values, writing
from tf_translate.translate.exporter.meta_graphs import export_meta_graph
from tf_translate.translate.reading import read_model, read_source

pytestmark = pytest.mark.filterwarnings("ignore:.*unknown op")


def reparsed(module):
    module = parse_module(module_text(module))
    verify_module(module)
    return module


def text_of(message):
    stream = io.BytesIO()
    writing.write_text(message, stream)
    return stream.getvalue()


def graph_of(text):
    return text_format.Parse(text, protos.GraphDef())


@pytest.mark.parametrize("first", range(0, 200, 20))
def test_round_trip_loses_nothing(first):
    for seed in range(first, first + 20):
        graph = random_graph(seed)
        options = ImportOptions(full_locations=seed % 4 == 0)
        exported = export_graph_def(reparsed(import_graph(graph, options)))
        assert meaning(exported) == meaning(graph), seed


@pytest.mark.parametrize("first", range(0, 100, 20))
def test_text_output_is_exact(first):
    for seed in range(first, first + 20):
        exported = export_graph_def(import_graph(random_graph(seed)))
        text = text_of(exported)
        for read in (graph_of(text), read_model(read_source(text)).graph_def):
            assert writing.serialized(read) == writing.serialized(exported), seed


def test_export_leaves_the_module_alone():
    for seed in range(20):
        graph = random_graph(seed)
        module = import_graph(graph)
        before = module_text(module)
        for options in (ExportOptions(output_shapes=True), ExportOptions.upstream()):
            first, second = (export_graph_def(module, options) for _ in range(2))
            assert writing.serialized(first) == writing.serialized(second)
        assert module_text(module) == before
        verify_module(module)


def constant_module(value):
    held = value.rpartition(" : ")[2]
    return parse_module(
        f'func.func @main() {{ %0 = "tf.Const"() {{value = {value}}} : () -> {held} loc("w")\n'
        "return }"
    )


def test_a_splat_is_not_expanded():
    graph = export_graph_def(constant_module("dense<0xFFC00000> : tensor<1000000x1000000xf32>"))
    assert graph.ByteSize() < 100
    assert b"float_val: -nan" in text_of(graph)


def test_packed_strings_are_packed_again():
    value = f'dense<["a", "{"b" * 130}"]> : tensor<2x!tf_type.string>'
    module = constant_module(value)
    next(op for op in module.walk() if op.name == "tf.Const").attributes["tf.packed_strings"] = UNIT
    tensor = export_graph_def(module).node[0].attr["value"].tensor
    assert (tensor.tensor_content, tensor.string_val) == (b"\x01\x82\x01a" + b"b" * 130, [])


def test_a_graph_past_two_gigabytes_is_refused_before_it_is_built():
    module = constant_module("dense<0x7FC00001> : tensor<1000000000xf32>")
    with pytest.raises(TranslateError, match=r"node 'w'.*4,000,000,000 bytes.*2 GB"):
        export_graph_def(module)


def test_the_limit_counts_all_constants_and_the_whole_message(monkeypatch):
    graph = protos.GraphDef()
    for name in "abc":
        tensor = graph.node.add(name=name, op="Const").attr["value"].tensor
        tensor.dtype, tensor.tensor_content = 4, bytes(range(40))
        tensor.tensor_shape.dim.add(size=40)
    module = import_graph(graph)
    exported = export_graph_def(module)
    monkeypatch.setattr(values, "MAX_PROTO_BYTES", 100)
    monkeypatch.setattr(writing, "MAX_PROTO_BYTES", 150)
    with pytest.raises(TranslateError, match="bring the constants to 120"):
        export_graph_def(module)
    with pytest.raises(TranslateError, match="2 GB"):
        writing.serialized(exported)


def test_long_chains_of_effects_need_few_control_edges():
    resource, scalar = "tensor<!tf_type.resource>", "tensor<f32>"
    steps = "\n".join(
        f'%r{i} = "tf.ReadVariableOp"(%v) : ({resource}) -> {scalar}\n'
        + f'"tf.AssignVariableOp"(%v, %r{i}) : ({resource}, {scalar}) -> ()' * (i % 50 == 49)
        for i in range(2000)
    )
    module = parse_module(f"func.func @main(%v: {resource}) {{ {steps}\nreturn }}")
    nodes = export_graph_def(module).node
    assert len(nodes) == 2041
    assert sum(name.startswith("^") for node in nodes for name in node.input) < 2 * len(nodes)


META_GRAPH = r"""
meta_info_def { tags: "serve" tags: "gpu" tensorflow_version: "1.15.0"
  function_aliases { key: "f" value: "alias" } any_info { type_url: "t/x" value: "\377" } }
graph_def {
  node { name: "x" op: "Placeholder" attr { key: "dtype" value { type: DT_FLOAT } } }
  node { name: "v" op: "VariableV2" attr { key: "dtype" value { type: DT_FLOAT } }
         attr { key: "shape" value { shape {} } } }
  node { name: "y" op: "Neg" input: "x" attr { key: "T" value { type: DT_FLOAT } } }
}
saver_def { filename_tensor_name: "x:0" restore_op_name: "v" version: V2
            keep_checkpoint_every_n_hours: 0.1 }
collection_def { key: "" value { int64_list { value: -1 value: 9223372036854775807 } } }
collection_def { key: "('__store',)" value { bytes_list { value: "\377" value: "text" } } }
collection_def { key: "anything" value { any_list { value { type_url: "a/b" value: "\001" } } } }
collection_def { key: "empty" value { node_list {} } }
collection_def { key: "rates" value { float_list { value: 0.1 value: -0.0 } } }
collection_def { key: "outputs" value { node_list { value: "y:0" value: "v" } } }
collection_def { key: "variables" value { bytes_list { value: "\n\003v:08\001" } } }
collection_def { key: "trainable_variables" value { bytes_list { value: "\370\177\001" } } }
collection_def { key: "unset" value {} }
signature_def { key: "serving_default" value { method_name: "predict"
  inputs { key: "" value { name: "x:0" dtype: DT_FLOAT tensor_shape { dim { size: -1 } } } }
  outputs { key: "y" value { coo_sparse { values_tensor_name: "y:0" } tensor_shape {} } } } }
signature_def { key: "weights" value { outputs { key: "v" value { name: "v:0" } } } }
asset_file_def { tensor_info { name: "x:0" } filename: "vocabulary.txt" }
"""


def test_a_meta_graph_comes_back_through_text():
    original = text_format.Parse(META_GRAPH, protos.MetaGraphDef())
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        exported = export_meta_graph(reparsed(import_graph(original)))
    used = [op.name for op in exported.meta_info_def.stripped_op_list.op]
    assert used == ["Neg", "Placeholder", "VariableV2"]
    exported.meta_info_def.ClearField("stripped_op_list")
    for meta_graph in (original, exported):
        meta_graph.ClearField("graph_def")
    assert meaning(exported) == meaning(original)


def test_a_meta_graph_drops_what_has_lost_its_nodes():
    original = text_format.Parse(META_GRAPH, protos.MetaGraphDef())
    module = import_graph(original, ImportOptions(outputs=["y"], prune_unused_nodes=True))
    with pytest.warns(TranslateWarning) as caught:
        exported = export_meta_graph(module)
    assert len(caught) == 4
    assert list(exported.collection_def["outputs"].node_list.value) == ["y:0"]
    assert "variables" not in exported.collection_def
    assert list(exported.signature_def) == ["serving_default"]
    assert not exported.HasField("saver_def")
    assert len(exported.asset_file_def) == 1


SCALAR = "tensor<f32>"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("func.func private @f() { return }", "no function @main"),
        ("func.func @main() { return }\nfunc.func private @f()", "no body has no graph form"),
        ("func.func @main(%x: i32) { return }", "a value of type i32 has no graph form"),
        ("func.func @main() { return }\nmodule {}", "'builtin.module' has no graph form"),
        (
            'func.func @main() { "tf.Mystery"() ({}) : () -> ()\nreturn }',
            "an op with regions has no graph form",
        ),
        (
            'func.func @main() { "tf.NoOp"() {_a = [[1]]} : () -> ()\nreturn }',
            "attribute '_a': .* has no graph form",
        ),
        (
            'func.func @main() { "tf.NoOp"() {_f = @main} : () -> ()\nreturn }',
            "@main is not a function that the library can hold",
        ),
        (
            'func.func @main() attributes {tf.entry_function = {inputs = "a,b"}} { return }',
            "names 2 inputs, but there are 0",
        ),
        (
            f"func.func @main() {{ return }}\nfunc.func private @f() -> {SCALAR} {{\n"
            f'%0 = "tf.Mystery"() : () -> {SCALAR}\nreturn %0 : {SCALAR} }}',
            "must name its output, but the op has no signature",
        ),
        (
            'module attributes {tf.versions = {producer = "new"}} { func.func @main() { return } }',
            "'tf.versions' must hold the numbers",
        ),
        (
            'module attributes {tf.opaque_functions = {f = "\\FF"}} { func.func @main() {return} }',
            "'tf.opaque_functions' is damaged",
        ),
        (
            "module attributes {tf.saver = {colour = 1}} { func.func @main() { return } }",
            "a SaverDef has no field 'colour'",
        ),
        (
            "module attributes {tf.collections = 1} { func.func @main() { return } }",
            "'tf.collections' is malformed",
        ),
    ],
)
def test_what_has_no_graph_form_is_an_error(text, cause):
    with pytest.raises(TranslateError, match=cause):
        export_meta_graph(parse_module(text))
