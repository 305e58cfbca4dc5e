"""Comparing random graphs with their disguises, and with copies that have one change."""

import random

import numpy as np
import pytest

from tf_translate.dialect import parse_module
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.translate import import_graph, protos
from tf_translate.translate.inspection.differences import compare
from tf_translate.translate.inspection.value_gaps import ValueGap, value_gap

SEEDS = range(40)


def random_graph(rng):
    """Few ops and values, so that many nodes look alike. Everything leads to `y`."""
    graph = protos.GraphDef()
    graph.node.add(name="x", op="Placeholder").attr["dtype"].type = 1
    for index in range(rng.randrange(5, 40)):
        names = [node.name for node in graph.node]
        op, arity = rng.choice([("Const", 0), ("Neg", 1), ("LeakyRelu", 1), ("Sub", 2)])
        node = graph.node.add(name=f"n{index}", op=op, input=rng.choices(names, k=arity))
        if op == "Const":
            node.attr["value"].tensor.dtype = 1
            node.attr["value"].tensor.float_val.append(rng.randrange(2))
        if rng.random() < 0.2:
            node.input.append(f"^{rng.choice(names)}")
    used = {edge for node in graph.node for edge in node.input}
    graph.node.add(name="y", op="AddN", input=[n.name for n in graph.node if n.name not in used])
    return graph


def disguised(graph, rng):
    """In another order, and with the inner names dealt out anew."""
    inner = [node.name for node in graph.node if node.name not in ("x", "y")]
    names = dict(zip(inner, rng.sample(inner, len(inner)), strict=True))
    names |= {f"^{old}": f"^{new}" for old, new in names.items()}
    result = protos.GraphDef(node=rng.sample(list(graph.node), len(graph.node)))
    for node in result.node:
        node.name = names.get(node.name, node.name)
        node.input[:] = [names.get(edge, edge) for edge in node.input]
    return result


def differences(old, new):
    found = compare(import_graph(old), import_graph(new)).differences
    return [(item.change, item.node, item.subject) for item in found]


@pytest.mark.parametrize("seed", SEEDS)
def test_order_and_inner_names_do_not_matter(seed):
    rng = random.Random(seed)
    graph = random_graph(rng)
    assert differences(graph, disguised(graph, rng)) == []


@pytest.mark.parametrize("seed", SEEDS)
def test_one_change_is_one_difference(seed):
    rng = random.Random(seed)
    old = random_graph(rng)
    new = protos.GraphDef(node=old.node)
    node = rng.choice(new.node[1:-1])
    if node.op == "Const":
        node.attr["value"].tensor.float_val[0], subject = 7, "value"
    elif node.op == "LeakyRelu":
        node.attr["alpha"].f, subject = 0.5, "attribute 'alpha'"
    else:
        node.op, subject = {"Neg": "Abs", "Sub": "Mul"}[node.op], "op"
    assert differences(old, new) == [("changed", node.name, subject)]
    assert differences(old, disguised(new, rng)) != []


@pytest.mark.parametrize(
    ("old", "new", "dtype", "expected"),
    [
        ([1, 2, 3], [1, 2.5, 1], "float32", ValueGap(3, 2, 2.0)),
        ([1, 1], [1, 3], "bfloat16", ValueGap(2, 1, 2.0)),
        ([0.0, np.nan], [-0.0, np.nan], "float32", ValueGap(2, 1, 0.0)),
        ([1, np.nan], [2, 0], "float64", ValueGap(2, 2, None)),
        ([0, 255], [255, 254], "uint8", ValueGap(2, 2, 255.0)),
        ([2**62, 5], [2**62 + 1, 5], "int64", ValueGap(2, 1, 1.0)),
        ([-(2**63)], [2**63 - 1], "int64", ValueGap(1, 1, 2.0**64)),
        ([3j], [4], "complex64", ValueGap(1, 1, 5.0)),
        ([True, False], [True, True], "bool", ValueGap(2, 1, 1.0)),
        ([b"a", b"b"], [b"a", b"c"], "string", ValueGap(2, 1, None)),
    ],
)
def test_value_gap(old, new, dtype, expected):
    old, new = (TensorAttr.from_numpy(values, dtypes.as_dtype(dtype)) for values in (old, new))
    assert value_gap(old, new) == expected


def test_a_name_may_be_fetched_twice():
    text = """func.func @main(%a: tensor<f32>, %b: tensor<i1>) -> (tensor<f32>, tensor<i1>)
        attributes {tf.entry_function = {inputs = "a,b", outputs = "y,y"}} {
      return %a, %b : tensor<f32>, tensor<i1>
    }"""
    assert compare(parse_module(text), parse_module(text)).differences == []


def test_splats_are_compared_without_being_expanded():
    old, new = (TensorAttr.of(dtypes.INT8, (10**6, 10**6), value) for value in (b"\1", b"\4"))
    assert value_gap(old, new) == ValueGap(10**12, 10**12, 3.0)
