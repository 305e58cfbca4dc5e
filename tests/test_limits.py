"""Many items that are each under a limit add up. The limits are lowered, to keep this quick."""

from pathlib import Path

import pytest

from tf_translate.dialect import TranslateError, parse_module
from tf_translate.dialect.support import limits
from tf_translate.translate import export_graph_def, import_graph

LIMITS = {name: value for name, value in vars(limits).items() if isinstance(value, limits.Limit)}
X = 'node { name: "x" op: "Placeholder" attr { key: "dtype" value { type: DT_FLOAT } } }'
pytestmark = pytest.mark.filterwarnings("ignore:.*kept opaque")


def number(name, value):
    return f'attr {{ key: "{name}" value {{ i: {value} }} }}'


def constant(i, dtype, size, values):
    tensor = f"dtype: {dtype} tensor_shape {{ dim {{ size: {size} }} }} {values}"
    value = f'attr {{ key: "value" value {{ tensor {{ {tensor} }} }} }}'
    return f'node {{ name: "c{i}" op: "Const" {value} }}'


def function(name, nodes, parameters=""):
    signature = f'name: "{name}" input_arg {{ name: "a" type: DT_FLOAT }} {parameters}'
    return f"function {{ signature {{ {signature} }} {nodes} }}"


def whole_lists(count):
    nodes = f'node_def {{ name: "u" op: "Unpack" input: "a" {number("num", 250)} }}'
    nodes += "".join(f'node_def {{ name: "s{i}" op: "AddN" input: "u:output" }}' for i in count)
    return f'node {{ name: "y" op: "f" input: "x" }} library {{ {function("f", nodes)} }}'


def instances(count):
    nodes = "".join(f'node_def {{ name: "n{i}" op: "NoOp" }}' for i in range(400))
    calls = "".join(f'node {{ name: "y{i}" op: "f" input: "x" {number("N", i)} }}' for i in count)
    template = function("f", nodes, 'attr { name: "N" type: "int" }')
    return f"{calls} library {{ {template} }}"


def each(node):
    return lambda count: "".join(map(node, count))


GRAPHS = {
    "splits": (
        "LISTED_TENSORS",
        each(lambda i: f'node {{ name: "u{i}" op: "Unpack" input: "x" {number("num", 400)} }}'),
    ),
    "ports of unknown ops": (
        "LISTED_TENSORS",
        each(
            lambda i: (
                f'node {{ name: "o{i}" op: "Acme" }} '
                f'node {{ name: "n{i}" op: "Neg" input: "o{i}:400" }}'
            )
        ),
    ),
    "edges that name whole lists": ("LISTED_TENSORS", whole_lists),
    "padded numbers": (
        "EXPANDED_BYTES",
        each(lambda i: constant(i, "DT_INT32", 110, "int_val: [1, 2]")),
    ),
    "padded strings": (
        "EXPANDED_BYTES",
        each(lambda i: constant(i, "DT_STRING", 4, f'string_val: ["{i}", "{"s" * 150}"]')),
    ),
    "instances": ("INSTANTIATED_NODES", instances),
}


def lower(monkeypatch, name):
    monkeypatch.setattr(limits, name, LIMITS[name]._replace(most=1000))


@pytest.mark.parametrize("kind", GRAPHS)
def test_import_adds_up_per_module(kind, monkeypatch):
    name, graph = GRAPHS[kind]
    lower(monkeypatch, name)
    for _ in range(2):  # Each module starts afresh.
        import_graph((X + graph(range(2))).encode())
    with pytest.raises(TranslateError, match=r"node '\w+' .* past the limit of 1,000"):
        import_graph((X + graph(range(4))).encode())


def test_export_adds_up_the_splats_that_it_must_expand(monkeypatch):
    lower(monkeypatch, "EXPANDED_BYTES")
    nan = '"tf.Const"() {value = dense<0x7FC00001> : tensor<200xf32>} : () -> tensor<200xf32>'
    export_graph_def(parse_module(f"func.func @main() {{ %0 = {nan} return }}"))
    with pytest.raises(TranslateError, match="past the limit of 1,000"):
        export_graph_def(parse_module(f"func.func @main() {{ %0 = {nan} %1 = {nan} return }}"))


@pytest.mark.parametrize("name", LIMITS)
def test_limit_is_documented(name):
    subject, most = LIMITS[name]
    page = (Path(__file__).parents[1] / "docs/limits.md").read_text().lower()
    assert f"| {subject} | {most:,} |" in page
