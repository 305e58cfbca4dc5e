"""Without `strict`, the verifier refuses an op only if TensorFlow's MLIR refuses it too."""

import random

import pytest
from damaged_ops import damaged_op
from shape_cases import INPUTS
from tensorflow.python import pywrap_mlir

from tf_translate.dialect import TranslateError, module_text, parse_module, verify_module
from tf_translate.dialect.ir.schema import find_schema
from tf_translate.dialect.shapes.mlir_checks import has_own_checks, is_checked

CHECKED = [schema for schema in map(find_schema, INPUTS) if is_checked(schema)]


def is_refused(module):
    try:
        verify_module(module, strict=False)
    except TranslateError:
        return True
    return False


def tensorflow_refuses(text):
    try:
        pywrap_mlir.experimental_run_pass_pipeline(text, "", False)
    except Exception:
        return True
    return False


@pytest.mark.parametrize("schema", CHECKED, ids=lambda schema: schema.name)
def test_tensorflow_refuses_what_we_refuse(schema):
    seeds = range(20 if has_own_checks(schema) else 4)
    for module in filter(is_refused, (damaged_op(schema.name, seed) for seed in seeds)):
        assert tensorflow_refuses(module_text(module)), module_text(module)


FAMILIES = [
    ["2xf32", "2xf32", "?xf32", "*xf32", "3xf32", "2xi32"],
    [f"!tf_type.resource{held}" for held in ("", "<tensor<2xf32>>", "<tensor<3xf32>>")],
    [f"!tf_type.variant{held}" for held in ("", "<tensor<2xf32>>", "<tensor<3xi32>>")],
]
CALLS = {
    "If": ("%p, %x", "then_branch = @first, else_branch = @second"),
    "Case": ("%i, %x", "branches = [@first, @second]"),
    "While": ("%x", "cond = @test, body = @second"),
    "PartitionedCall": ("%x", "f = @first"),
    "WhileRegion": ("%x", "parallel_iterations = 1"),
}


def control_flow(rng, name):
    """The op, with a random type for its operand, its result and each end of its functions."""
    family = rng.choice(FAMILIES)
    x, y, a, b, c, d = (f"tensor<{rng.choice(family)}>" for _ in range(6))
    operands, attrs = CALLS[name]
    types = operands.replace("%p", "tensor<i1>").replace("%i", "tensor<i32>").replace("%x", x)
    attrs += rng.choice(["", ", shape_invariant"]) + ", is_stateless = true"
    regions = f"""({{^bb0(%a: {a}): "tf.Yield"(%p) : (tensor<i1>) -> ()}},
        {{^bb0(%c: {c}): "tf.Yield"(%d) : ({d}) -> ()}})"""
    return f"""
        func.func private @first({a}) -> {b}
        func.func private @second({c}) -> {d}
        func.func private @test({a}) -> tensor<i1>
        func.func @main(%p: tensor<i1>, %i: tensor<i32>, %x: {x}, %d: {d}) {{
          %y = "tf.{name}"({operands}) {regions if name == "WhileRegion" else ""}
            {{{attrs}}} : ({types}) -> {y}
          return
        }}"""


@pytest.mark.parametrize("name", CALLS)
def test_control_flow_is_judged_as_by_tensorflow(name):
    rng = random.Random(name)
    for text in (control_flow(rng, name) for _ in range(80)):
        assert is_refused(parse_module(text)) == tensorflow_refuses(text), text
