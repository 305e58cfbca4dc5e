"""The Python interface of shape inference, and its work on graphs of awkward structure."""

import re
from pathlib import Path

import pytest

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.attributes import string_attr
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.functions import functions_of
from tf_translate.dialect.ir.tensors import spec_of, tensor_type
from tf_translate.dialect.ir.tf import create_op
from tf_translate.dialect.shapes import infer_module, infer_op, solver
from tf_translate.dialect.shapes.verification import verify_module
from tf_translate.dialect.support.diagnostics import TranslateError
from tf_translate.dialect.syntax.parser import parse_module
from tf_translate.dialect.syntax.printer import module_text

T = "tensor<*xf32>"
ANY = tensor_type(dtypes.FLOAT32)


def function(name, body, result="%r", argument=T):
    private = "" if name == "main" else "private "
    return (
        f"func.func {private}@{name}(%x: {argument}) -> {T} {{\n{body}\nreturn {result} : {T}\n}}\n"
    )


def main(body, shape="2x3"):
    entry = f'%a = "tf.Neg"(%x) : (tensor<{shape}xf32>) -> {T}\n'
    return function("main", entry + body, argument=f"tensor<{shape}xf32>")


def call(result, callee, operand):
    return f'{result} = "tf.PartitionedCall"({operand}) {{f = @{callee}}} : ({T}) -> {T}\n'


def inferred(text):
    module = parse_module(text)
    infer_module(module, refine_arguments=True)
    verify_module(module)
    return spec_of(functions_of(module)["main"].function_type.outputs.data[0]).shape


@pytest.fixture
def solved(monkeypatch):
    """Grows by one for each function that is solved."""
    made, real = [], solver.Solution
    monkeypatch.setattr(solver, "Solution", lambda *args: made.append(1) or real(*args))
    return made


def test_the_documented_rule():
    page = Path(__file__).parents[1].joinpath("docs/shapes.md").read_text()
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], {})
    op = f'%r = "tf.AcmeUpsample"(%a) {{factor = 3}} : ({T}) -> {T}'
    assert inferred(main(op, "1x?x5x2")) == (1, None, 15, 2)
    with pytest.raises(TranslateError, match="must have rank 4"):
        inferred(main(op))


def test_an_error_changes_nothing():
    module = parse_module(main(f'%r = "tf.Squeeze"(%a) {{squeeze_dims = [0]}} : ({T}) -> {T}'))
    before = module_text(module)
    with pytest.raises(TranslateError, match=r"cannot squeeze axis 0 of \[2, 3\]"):
        infer_module(module)
    assert module_text(module) == before


def test_one_op_is_typed_from_constants():
    sizes = create_op(
        "Const", [], [tensor_type(dtypes.INT32)], {"value": TensorAttr.from_numpy([2, 5])}
    )
    one = create_op("Const", [], [ANY], {"value": TensorAttr.from_numpy(1.0)})
    fill = create_op("Fill", [sizes.output, one.output], [ANY])
    infer_op(fill)
    assert spec_of(fill.output.type).shape == (2, 5)


def source_spec(op, producer=None):
    infer_op(op, producer)
    return spec_of(op.results[0].type)


def test_sources():
    attrs = {"dtype": dtypes.FLOAT32, "shape": (4,)}
    handle = create_op("VarHandleOp", [], [tensor_type(dtypes.RESOURCE)], attrs)
    assert str(source_spec(handle)) == "tensor<!tf_type.resource<tensor<4xf32>>>"
    placeholder = create_op("Placeholder", [], [ANY], {"shape": ()})
    assert [source_spec(placeholder, v).shape for v in (21, 22)] == [None, ()]


def test_a_deep_chain_of_calls(solved):
    chain = "".join(function(f"f{i}", call("%r", f"f{i + 1}", "%x")) for i in range(2000))
    assert inferred(main(call("%r", "f0", "%a")) + chain + function("f2000", "", "%x")) == (2, 3)
    assert len(solved) == 2002


def test_exponentially_many_signatures_are_cut_off(solved, monkeypatch):
    monkeypatch.setattr(solver, "_BASE_BUDGET", 0)

    def level(i):
        left, right = (
            f'"tf.Pack"({xs}) : ({ts}) -> {T}' for xs, ts in [("%x", T), ("%x, %x", f"{T}, {T}")]
        )
        calls = call("%c", f"f{i + 1}", "%a") + call("%r", f"f{i + 1}", "%b")
        return function(f"f{i}", f"%a = {left}\n%b = {right}\n{calls}")

    text = main(call("%r", "f0", "%a")) + "".join(map(level, range(60))) + function("f60", "", "%x")
    assert inferred(text) is None
    assert len(solved) < 10_000


def test_deeply_nested_loops(solved):
    def loop(operand, body):
        return f'%r = "tf.While"({operand}) {{cond = @more, body = @{body}}} : ({T}) -> {T}'

    axis = '%axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>\n'
    grow = f'%r = "tf.ConcatV2"(%x, %x, %axis) : ({T}, {T}, tensor<i32>) -> {T}'
    bodies = "".join(function(f"f{i}", loop("%x", f"f{i + 1}")) for i in range(100))
    text = (
        main(loop("%a", "f0")) + bodies + function("f100", axis + grow) + function("more", "", "%x")
    )
    assert inferred(text) == (None, 3)
    assert len(solved) < 300


def test_a_row_of_dataflow_loops_settles_one_by_one(monkeypatch):
    runs, real = [], solver._control_flow
    monkeypatch.setattr(solver, "_control_flow", lambda *args: runs.append(1) or real(*args))
    count = 60

    def open_at(axis):
        return "x".join("?" if other == axis else "1" for other in range(count))

    sources = [
        f"%n{i}, %t{i}, %c{i} = tf_executor.NextIteration.Source : {T}" for i in range(count)
    ]
    loops = [
        f"%m{i + 1}, %i{i}, %d{i} = tf_executor.Merge %m{i}, %n{i} : {T}\n"
        f'%y{i}, %e{i} = tf_executor.island wraps "tf.Custom"(%m{i + 1}) '
        f"{{_output_shapes = [#tf_type.shape<{open_at(i)}>]}}"
        f" : ({T}) -> {T}"
        for i in range(count)
    ]
    sinks = [f"tf_executor.NextIteration.Sink [%t{i}] %y{i} : {T}" for i in range(count)]
    start = f'%m0, %s = tf_executor.island wraps "tf.Neg"(%a) : ({T}) -> {T}'
    nodes = "\n".join([start, *sources, *loops, *sinks, f"tf_executor.fetch %m{count} : {T}"])
    graph = f"%r = tf_executor.graph {{\n{nodes}\n}}"
    assert inferred(main(graph, "x".join("1" * count))) == (None,) * count
    assert len(runs) < 5 * count


def test_an_attribute_of_the_wrong_kind_gives_an_unknown_shape():
    attrs = {"dtype": dtypes.FLOAT32, "shape": string_attr("2x3")}
    variable = create_op("VariableV2", [], [tensor_type(dtypes.FLOAT32.ref)], attrs)
    assert source_spec(variable).shape is None


def test_a_wide_dataflow_loop_takes_few_rounds(monkeypatch):
    applied, real = [], solver.apply_rule
    monkeypatch.setattr(
        solver, "apply_rule", lambda op, *rest: applied.append(op.name) or real(op, *rest)
    )
    each = range(50)
    types = ", ".join(T for _ in each)
    lines = [f"%n{i}, %t{i}, %c{i} = tf_executor.NextIteration.Source : {T}" for i in each]
    lines += [f'%e, %ce = tf_executor.Enter %a frame "loop" : {T}']
    lines += [f"%m{i}, %i{i}, %d{i} = tf_executor.Merge %e, %n{i} : {T}" for i in each]
    merged = ", ".join(f"%m{i}" for i in each)
    lines += [
        f'%w:50, %cw = tf_executor.island wraps "tf.IdentityN"({merged}) : ({types}) -> ({types})'
    ]
    for i in each:
        lines += [f'%y{i}, %f{i} = tf_executor.island wraps "tf.Custom"(%w#{i}) : ({T}) -> {T}']
        lines += [f"tf_executor.NextIteration.Sink [%t{i}] %y{i} : {T}"]
    nodes = "\n".join([*lines, f"tf_executor.fetch %m0 : {T}"])
    assert inferred(main(f"%r = tf_executor.graph {{\n{nodes}\n}}")) is None
    assert applied.count("tf.IdentityN") == 2
