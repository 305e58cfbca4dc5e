"""The importer through the Python API: malformed graphs, and what cannot be shown in lit."""

import random
import warnings
from pathlib import Path

import pytest
from google.protobuf import text_format
from xdsl.dialects.builtin import ModuleOp

from tf_translate.dialect import TranslateError, TranslateWarning, module_text
from tf_translate.translate import Feed, ImportOptions, import_graph, protos
from tf_translate.translate.importer.upstream import canonical_device

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "examples" / "conditional.pbtxt"
X = 'node { name: "x" op: "Placeholder" attr { key: "dtype" value { type: DT_FLOAT } } }'


def attr(name, value):
    return f'attr {{ key: "{name}" value {{ {value} }} }}'


def node(op, *parts, name="n"):
    return f'node {{ name: "{name}" op: "{op}" {" ".join(parts)} }}'


def const(tensor):
    return node("Const", attr("value", f"tensor {{ {tensor} }}"))


def called(body, result="DT_FLOAT"):
    signature = 'name: "f" input_arg { name: "a" type: DT_FLOAT } '
    signature += f'output_arg {{ name: "r" type: {result} }}'
    return (
        node("f", 'input: "x"') + f"library {{ function {{ signature {{ {signature} }} {body} }} }}"
    )


NEG = 'node_def { name: "m" op: "Neg" input: "a" }'
MALFORMED = {
    "has no name": 'node { op: "NoOp" }',
    "has no op": 'node { name: "n" }',
    "control input 'y' is not in the graph": node("NoOp", 'input: "^y"'),
    "'x:1' does not exist": node("Neg", 'input: "x:1"'),
    "needs 2 inputs, but has 1": node("AddV2", 'input: "x"'),
    "needs 3 inputs, but has 1": node("AddN", 'input: "x"', attr("N", "i: 3")),
    "is float32, but must be int32": node("Shape", 'input: "x"', attr("T", "type: DT_INT32")),
    "'T' must be of kind type": node("Neg", 'input: "x"', attr("T", "i: 1")),
    "'axis' must be of kind int": node("Pack", 'input: "x"', attr("axis", 's: "0"')),
    "'T' is float32, but must be one of": node("BitwiseOr", 'input: ["x", "x"]'),
    "'DstT' is missing": node("Cast", 'input: "x"'),
    "'message' is missing": node("CheckNumerics", 'input: "x"'),
    "'frame_name' is missing": node("Enter", 'input: "x"'),
    "not from 0 to 1000000": node("Unpack", 'input: "x"', attr("num", "i: 9000000000")),
    "needs a static shape": const("dtype: DT_FLOAT tensor_shape { dim { size: -1 } }"),
    "the tensor has no dtype": node("NoOp", attr("_t", "tensor { }")),
    "77 is not a dtype": node("NoOp", attr("_t", "type: 77")),
    "past the limit": const(
        "dtype: DT_INT32 tensor_shape { dim { size: 9999999999 } } int_val: [1, 2]"
    ),
    "'value' is '$v', which nothing gives a value": node(
        "Const", attr("dtype", "type: DT_FLOAT"), attr("value", 'placeholder: "v"')
    ),
    "'axis' is '$a', which nothing": node("Pack", 'input: "x"', attr("axis", 'placeholder: "a"')),
    "no entry in 'ret'": called(""),
    "Neg has no output 'z'": called(NEG + 'ret { key: "r" value: "m:z:0" }'),
    "'y' has only 1 tensor": called(NEG + 'ret { key: "r" value: "m:y:1" }'),
    "declared int32, but is given float32": called('ret { key: "r" value: "a" }', "DT_INT32"),
    "control output 'q'": called('ret { key: "r" value: "a" } control_ret { key: "c" value: "q" }'),
}


@pytest.mark.parametrize("cause", MALFORMED)
def test_malformed_graph_names_the_cause(cause):
    with pytest.raises(TranslateError) as raised:
        import_graph((X + MALFORMED[cause]).encode())
    assert cause in str(raised.value)


def test_path_bytes_and_message_give_the_same_module():
    message = text_format.Parse(EXAMPLE.read_text(), protos.GraphDef())
    inputs = (EXAMPLE, str(EXAMPLE), EXAMPLE.read_bytes(), message, message.SerializeToString())
    modules = [import_graph(given) for given in inputs]
    assert all(isinstance(module, ModuleOp) for module in modules)
    assert len(set(map(module_text, modules))) == 1


def test_imported_module_passes_xdsls_own_verifier_and_clones():
    module = import_graph(ROOT / "tests/lit/import/functions.pbtxt")
    module.verify()
    assert module_text(module.clone()) == module_text(module)


def test_feed_takes_python_spellings():
    options = ImportOptions(inputs=[Feed("x", "float32", [-1, 3]), "positive"], outputs=["y"])
    header = "@main(%arg0: tensor<?x3xf32>, %arg1: tensor<i1>) -> tensor<?x3xf32>"
    assert header in module_text(import_graph(EXAMPLE, options))


def test_warning_is_a_python_warning_with_a_place():
    with pytest.warns(TranslateWarning) as caught:
        import_graph((X + "\n" + node("Acme", 'input: "x"')).encode())
    assert (caught[0].message.place.line, caught[0].message.place.node) == (2, "n")


def test_reshaped_feed_outdates_the_shapes_of_called_functions():
    shapes = attr("_input_shapes", "list { shape { dim { size: 1 } } }")
    graph = X + called(shapes + 'ret { key: "r" value: "a" }')
    options = ImportOptions(inputs=[Feed("x", shape=[8])], outputs=["n"])
    text = module_text(import_graph(graph.encode(), options))
    assert "@main(%arg0: tensor<8xf32>) -> tensor<8xf32>" in text
    assert "tensor<1xf32>" not in text


@pytest.mark.parametrize(
    ("written", "completed"),
    [
        ("", ""),
        ("/cpu:0", "/device:CPU:0"),
        ("/job:worker", "/job:worker/device:CPU:0"),
        ("/task:1/job:ps/device:TPU:*", "/job:ps/task:1/device:TPU:0"),
    ],
)
def test_device_is_completed(written, completed):
    assert canonical_device(written) == completed


def _damage(graph, rng):
    functions = list(graph.library.function)
    nodes = [*graph.node, *(n for function in functions for n in function.node_def)]
    victim, other = rng.choice(nodes), rng.choice(nodes)
    kind = rng.randrange(6)
    if kind == 0:
        victim.op = other.op
    elif kind == 1 and victim.input:
        del victim.input[rng.randrange(len(victim.input))]
    elif kind == 2:
        victim.input.append(rng.choice(["", "^"]) + other.name + rng.choice(["", ":1", ":y:0"]))
    elif kind == 3 and victim.attr:
        del victim.attr[rng.choice(sorted(victim.attr))]
    elif kind == 4 and other.attr and victim is not other:
        key = rng.choice([*sorted(victim.attr), "T", "_output_shapes"])
        victim.attr[key].CopyFrom(other.attr[rng.choice(sorted(other.attr))])
    elif kind == 5 and functions:
        rng.choice(functions).signature.ClearField(rng.choice(["input_arg", "output_arg", "attr"]))


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("tests/lit/import/*.pbtxt")), ids=lambda p: p.stem
)
def test_damaged_graph_imports_or_gets_a_diagnostic(path):
    try:
        original = text_format.Parse(path.read_text(encoding="utf-8"), protos.GraphDef())
    except text_format.ParseError:
        pytest.skip("not a plain GraphDef")
    if not original.node:
        pytest.skip("no nodes to damage")
    rng = random.Random(path.name)
    for _ in range(60):
        graph = protos.GraphDef.FromString(original.SerializeToString())
        _damage(graph, rng)
        options = rng.choice([ImportOptions(), ImportOptions.upstream()])
        with warnings.catch_warnings(action="ignore", category=TranslateWarning):
            try:
                outcome = module_text(import_graph(graph, options))
            except TranslateError as error:
                outcome = str(error)
        assert outcome.startswith("module") or "error: " in outcome
