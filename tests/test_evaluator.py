import io
import tracemalloc
from itertools import pairwise

import ml_dtypes
import numpy as np
import pytest

from tf_translate.dialect import TranslateError, parse_module
from tf_translate.dialect.evaluator.differences import difference
from tf_translate.dialect.evaluator.session import main_session
from tf_translate.translate import run_model
from tf_translate.translate.checkpoint.npz import write_npz

F, I, B = "tensor<f32>", "tensor<i32>", "tensor<i1>"  # noqa: E741


def function(name, arguments, results, *lines):
    visibility = "" if name == "main" else "private "
    listed = ", ".join(f"%{key}: {value}" for key, value in arguments.items())
    return f"func.func {visibility}@{name}({listed}) -> ({results}) {{\n" + "\n".join(lines) + "}\n"


def unary(name, op):
    return function(name, {"x": F}, F, f'%y = "tf.{op}"(%x) : ({F}) -> {F}', f"return %y : {F}")


def run(text, *feeds):
    session = main_session(parse_module(text))
    return list(session.run(dict(zip(session.inputs, feeds, strict=True))).values())


def identity_of(tensor_type):
    return function("main", {"x": tensor_type}, tensor_type, f"return %x : {tensor_type}")


@pytest.mark.parametrize(("index", "expected"), [(0, -3), (1, 9), (-1, 9), (5, 9)])
def test_a_case_out_of_range_takes_the_last_branch(index, expected):
    case = (
        f'%y = "tf.Case"(%i, %x) <{{branches = [@a, @b], is_stateless = true}}> : ({I}, {F}) -> {F}'
    )
    text = function("main", {"i": I, "x": F}, F, case, f"return %y : {F}")
    assert run(text + unary("a", "Neg") + unary("b", "Square"), index, 3) == [expected]


def branch_on(condition_type, then_branch="a", else_branch="b"):
    names = f"then_branch = @{then_branch}, else_branch = @{else_branch}, is_stateless = true"
    return f'%y = "tf.If"(%p, %x) <{{{names}}}> : ({condition_type}, {F}) -> {F}'


@pytest.mark.parametrize(
    ("dtype", "condition", "is_true"),
    [("f32", 0.5, True), ("f32", [0], True), ("f32", [], False), ("!tf_type.string", "", False)],
)
def test_what_counts_as_true(dtype, condition, is_true):
    kind = f"tensor<*x{dtype}>"
    text = function("main", {"p": kind, "x": F}, F, branch_on(kind), f"return %y : {F}")
    results = run(text + unary("a", "Neg") + unary("b", "Square"), condition, 3)
    assert results == [-3 if is_true else 9]


def call_of(name):
    return f'%y = "tf.PartitionedCall"(%x) <{{f = @{name}}}> : ({F}) -> {F}', f"return %y : {F}"


def test_calls_nest_more_deeply_than_pythons():
    names = ["main", *(f"f{i}" for i in range(1500))]
    calls = (function(a, {"x": F}, F, *call_of(b)) for a, b in pairwise(names))
    assert run("".join(calls) + unary(names[-1], "Neg"), 3) == [-3]


def test_endless_recursion_is_an_error():
    text = function("main", {"x": F}, F, *call_of("f")) + function("f", {"x": F}, F, *call_of("f"))
    with pytest.raises(TranslateError, match="nest more than 10,000 deep"):
        run(text, 1)


def test_a_value_is_freed_after_its_last_use():
    kind, x = "tensor<250000xf32>", np.zeros(250_000, np.float32)
    lines = [f'%v{i + 1} = "tf.Neg"(%v{i}) : ({kind}) -> {kind}' for i in range(40)]
    text = function("main", {"v0": kind}, kind, *lines, f"return %v40 : {kind}")
    run(text, x)
    tracemalloc.start()
    run(text, x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5 * x.nbytes


@pytest.mark.parametrize(
    ("dtype", "feed", "cause"),
    [
        ("i32", 1.5, "has values that are not"),
        ("ui8", 300, "has values that are not"),
        ("i32", np.int64(1), "is int64"),
        ("f32", "1", "holds something else"),
        ("!tf_type.string", 1, "is int"),
    ],
)
def test_no_feed_changes_its_value(dtype, feed, cause):
    with pytest.raises(TranslateError, match=f"the feed 'input_0' must be .*, but {cause}"):
        run(identity_of(f"tensor<{dtype}>"), feed)


def test_run_model_leaves_a_module_as_it_was():
    module = parse_module(identity_of("tensor<2x!tf_type.string>"))
    before = str(module)
    (result,) = run_model(module, {"input_0": np.array(["é", "b"])}).values()
    assert result.tolist() == ["é".encode(), b"b"]
    assert str(module) == before


def test_npz_files_hold_any_name_and_narrow_floats():
    stream = io.BytesIO()
    write_npz({"file": np.array([1.5], ml_dtypes.bfloat16), "s": np.array(b"a", object)}, stream)
    stream.seek(0)
    assert {k: (v.dtype.str, v.tolist()) for k, v in np.load(stream).items()} == {
        "file": ("<f4", [1.5]),
        "s": ("|S1", b"a"),
    }
    with pytest.raises(TranslateError, match="ends in a zero byte"):
        write_npz({"s": np.array([b"a\0"], object)}, stream)


@pytest.mark.parametrize(
    ("expected", "actual", "said"),
    [
        ([np.nan, np.inf, 100.0], [np.nan, np.inf, 100.001], None),
        ([1.0, 2.0], [1.0, np.nan], "1 of 2 values differ"),
        ([np.inf], [-np.inf], "1 of 1 values differ"),
        ([2**60], [2**60 + 1], "1 of 1 values differ"),
        ([True], [False], "such as False in place of True"),
        ([1.0], [[1.0]], "its shape is [1, 1] in place of [1]"),
    ],
)
def test_differences(expected, actual, said):
    how = difference(np.array(expected), np.array(actual), 1e-4)
    assert how is None if said is None else said in how


@pytest.mark.parametrize("is_called", [False, True])
def test_an_error_names_its_line_after_the_module_was_copied_and_inlined(is_called):
    types = {"x": "tensor<2xf32>", "i": I}
    signature = f"({', '.join(types.values())}) -> {F}"
    pick = f'%y = "tf.Gather"(%x, %i) : {signature} loc("y")'
    text = function("pick" if is_called else "main", types, F, pick, f"return %y : {F}")
    if is_called:
        call = f"%y = func.call @pick(%x, %i) : {signature}"
        text += function("main", types, F, call, f"return %y : {F}")
    with pytest.raises(TranslateError, match="index 5") as caught:
        run_model(parse_module(text, "pick.mlir"), {"input_0": [1.0, 2.0], "input_1": 5})
    assert (caught.value.place.file, caught.value.place.line) == ("pick.mlir", 2)
