"""Every shape rule against TensorFlow: never wrong, exact where it can be, and never vaguer.

SHAPE_SEED and SHAPE_DRAWS give other and more inputs than the usual ones.
"""

import os
from fnmatch import fnmatchcase
from random import Random

import numpy as np
import pytest
from shape_cases import CONTRADICTED, INPUTS, UNEXERCISED, VAGUER
from shape_cases.draw import Draw, Leaf, call, pick_dtype
from shape_oracle import imported_results, leaves, our_results, partly, run, their_shapes, whole

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.attributes import item_kind
from tf_translate.dialect.ir.schema import REQUIRED, builtin_names, find_schema
from tf_translate.dialect.ir.tensors import shape_admits, shapes_agree
from tf_translate.dialect.shapes.algebra import ShapeError, Tensor, show

SEED = os.environ.get("SHAPE_SEED", "0")
DRAWS = int(os.environ.get("SHAPE_DRAWS", "7"))
HIDINGS = 4


def described(case, views):
    inputs = (f"{show(x.shape)}{'' if x.values is None else x.values[:8]}" for x in views.values())
    return f"{case.op}({', '.join(inputs)}) {case.attrs}"


def may_be_vaguer(op):
    return op not in UNEXERCISED and any(fnmatchcase(op, pattern) for pattern in VAGUER)


def assert_no_vaguer(case, views, ours, theirs):
    for index, (our, their) in enumerate(zip(ours, theirs, strict=True)):
        assert shape_admits(their, our.shape), (
            f"result {index} is {show(our.shape)}, but TensorFlow infers {show(their)}: "
            + described(case, views)
        )


def assert_true(case, views, ours, real, exact):
    for index, (our, array) in enumerate(zip(ours, real, strict=True)):
        assert our.shape == array.shape if exact else shape_admits(our.shape, array.shape), (
            f"result {index} is {show(our.shape)}, but really {show(array.shape)}: "
            + described(case, views)
        )
        if our.values is not None:
            pairs = zip(our.values, array.ravel().tolist(), strict=True)
            assert all(value is None or value == actual for value, actual in pairs), (
                f"result {index} holds {our.values}, but really {array}: {described(case, views)}"
            )


def hidings(case, random):
    """Ways to see the inputs, the first with nothing hidden."""
    inputs = leaves(case)
    yield {leaf: whole(leaf) for leaf in inputs}
    for _ in range(HIDINGS if inputs else 0):
        yield {leaf: partly(leaf, random) for leaf in inputs}


@pytest.mark.parametrize("op", sorted(INPUTS))
def test_rule_on_random_inputs(op):
    for entry in INPUTS[op]:
        random = Random(f"{SEED} {op} {entry.text}")
        cases = [Draw(random, op).evaluate(entry.text) for _ in range(DRAWS)]
        questions = [(case, views) for case in cases for views in hidings(case, random)]
        questions.append((cases[0], {x: Tensor(dtype=x.dtype) for x in leaves(cases[0])}))
        real = {} if "static" in entry.flags else dict(zip(cases, run(cases), strict=True))
        complete = {}
        for (case, views), theirs in zip(questions, their_shapes(questions), strict=True):
            # The long way round shows that a rule gets its attributes from the IR too.
            is_imported = case is cases[0] and not find_schema(op).function_attrs
            try:
                ours = (imported_results if is_imported else our_results)(case, views)
            except ShapeError as error:
                pytest.fail(f"valid inputs are refused, as {error}: {described(case, views)}")
            if real:
                exact = case not in complete and "data" not in entry.flags
                assert_true(case, views, ours, real[case], exact)
            reference = complete.setdefault(case, theirs)
            if not real:
                assert reference is not None, f"TensorFlow rejects {described(case, views)}"
                shapes = [our.shape for our in ours]
                assert all(map(shapes_agree, shapes, reference)), described(case, views)
            elif theirs and op in CONTRADICTED:
                pairs = zip(theirs, real[case], strict=True)
                theirs = [shape if shape_admits(shape, x.shape) else None for shape, x in pairs]
            if theirs and "vaguer" not in entry.flags:
                assert_no_vaguer(case, views, ours, theirs)


def any_value(declared, kind):
    """A value for an attribute. All lists are equally long, as those of one op often must be."""
    if inner := item_kind(kind):
        return [any_value(declared, inner)] * max(declared.minimum or 0, 2)
    if kind == "type":
        return pick_dtype(declared._replace(default=REQUIRED))
    plain = {"int": max(declared.minimum or 0, 2), "float": 1.0, "bool": False, "shape": (3, 5)}
    return declared.allowed[0] if declared.allowed else plain.get(kind, "x")


def any_call(op):
    """A call that fits the signature, and need not make sense."""
    schema = find_schema(op)
    attrs = {
        a.name: any_value(a, a.kind)
        for a in schema.attrs
        if a.default is REQUIRED or a.kind in ("type", "list(type)", "list(shape)")
    }
    inputs = []
    for arg in schema.inputs:
        single = arg.dtype or attrs.get(arg.type_attr)
        length = (
            attrs.get(arg.number_attr, schema.attr[arg.number_attr].default)
            if arg.number_attr
            else 1
        )
        types = attrs.get(arg.type_list_attr, [single] * length)
        group = [Leaf(np.empty(0), dtype, "ref" * arg.is_ref) for dtype in types]
        inputs.append(group if arg.size_attr else group[0])
    return call(op, *inputs, **attrs).call


OTHER_OPS = [op for op in builtin_names() if op not in INPUTS and find_schema(op).outputs]


@pytest.mark.parametrize("op", [op for op in OTHER_OPS if not may_be_vaguer(op)])
def test_other_op_is_no_vaguer_than_its_shape_function(op):
    case = any_call(op)
    for shape in (None, (), (2,), (2, 2)):
        views = {
            leaf: Tensor(None if leaf.dtype is dtypes.RESOURCE else shape, dtype=leaf.dtype)
            for leaf in leaves(case)
        }
        if theirs := their_shapes([(case, views)])[0]:
            assert_no_vaguer(case, views, our_results(case, views), theirs)
