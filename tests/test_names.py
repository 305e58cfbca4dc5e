import pytest

from tf_translate.dialect.support.names import WHOLE_LIST, TensorName, common_scope


@pytest.mark.parametrize(
    ("text", "in_graph", "in_function"),
    [
        ("x", ("x",), ("x",)),
        ("x:10000", ("x", 10000), ("x", 10000)),
        ("^x", ("x", 0, "", True), ("x", 0, "", True)),
        ("a:b:1", ("a:b", 1), ("a", 1, "b")),
        ("a:b", ("a:b",), ("a", WHOLE_LIST, "b")),
        ("a:1:2", ("a:1", 2), ("a:1", 2)),
        (":1", (":1",), (":1",)),
        ("x:²", ("x:²",), ("x:²",)),
        ("x:" + "9" * 10, ("x:" + "9" * 10,), ("x:" + "9" * 10,)),
    ],
)
def test_tensor_name_parses_and_prints(text, in_graph, in_function):
    assert TensorName.parse(text) == TensorName(*in_graph)
    assert TensorName.parse(text, in_function=True) == TensorName(*in_function)
    assert str(TensorName(*in_graph)) == str(TensorName(*in_function)) == text


def test_common_scope_holds_whole_scopes():
    assert common_scope(["a/bc/d", "a/bd/d", "a/b"]) == "a/"
    assert common_scope(["a", "a/b"]) == ""
