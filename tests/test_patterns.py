"""The Python side of patterns. tests/lit/rewriting has what they do to IR."""

import pytest
from xdsl.dialects.func import ReturnOp

from tf_translate.dialect import (
    CallGraph,
    Effect,
    Effects,
    apply_patterns,
    constant_value,
    module_text,
    node_name,
    ops,
    parse_module,
    pattern,
    producer_of,
    rewrite,
    run_passes,
    static_shape,
    users_of,
    verify_module,
)

PROGRAM = """
func.func @main(%x: tensor<2xf32>, %y: tensor<?xf32>) -> tensor<2xf32> {
  %c = "tf.Const"() <{value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("c")
  %r = "tf.Identity"(%c) : (tensor<2xf32>) -> tensor<2xf32> loc("read")
  %s = "tf.Mul"(%r, %r) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32> loc("square")
  %t = "tf.AddV2"(%r, %y) : (tensor<2xf32>, tensor<?xf32>) -> tensor<2xf32> loc("sum")
  %u = "tf.PartitionedCall"(%s, %t) <{f = @noisy}>
      : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32> loc("call")
  return %u : tensor<2xf32>
}
func.func private @noisy(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Acme"(%a) : (tensor<2xf32>) -> tensor<2xf32> loc("last")
  return %0 : tensor<2xf32>
}
"""


@pytest.mark.parametrize("form", ["tf-clear-devices", "tf-executor-break-up-islands"])
def test_questions_have_one_answer_in_both_forms(form):
    module = parse_module(PROGRAM)
    run_passes(module, form)
    nodes = {node_name(op): op for op in module.walk() if op.name.startswith("tf.")}
    total, call = nodes["sum"], nodes["call"]
    assert constant_value(total.x).tolist() == [1, 2]
    assert constant_value(total.y) is None
    assert (static_shape(total.x), static_shape(total.y)) == ((2,), None)
    assert (producer_of(total.x), producer_of(total.y)) == (nodes["read"], None)
    assert sorted(map(node_name, users_of(total.x))) == ["square", "sum"]
    assert [type(user) for user in users_of(nodes["last"].results[0])] == [ReturnOp]
    assert [Effects(module).of(op) for op in (total, call)] == [Effect.PURE, Effect.WRITES]
    assert [f.sym_name.data for f in CallGraph(module).callees(call)] == ["noisy"]
    assert CallGraph(module).callees(total) is None


@pytest.mark.parametrize(
    ("source", "replacement", "message"),
    [
        (lambda x: x, lambda x: x, "must return what builders give"),
        (lambda x, y: ops.neg(x), lambda x: x, "does not use its parameter 'y'"),
        (lambda x: ops.neg(x), lambda y: y, "takes 'y', but a source does not"),
        (lambda x: ops.neg(ops.top_kv2(x, 1)), lambda x: x, "several results; choose one"),
        (lambda x, n: ops.split(0, x, n).output[0], lambda x: x, "must tell 'num_split'"),
    ],
)
def test_a_malformed_pattern_is_refused_where_it_is_written(source, replacement, message):
    with pytest.raises(ValueError, match=message):
        rewrite(source)(replacement)
    assert ops.const(1).name == "tf.Const"  # Builders build again.


def test_patterns_in_a_list_are_refused():
    with pytest.raises(TypeError, match="a module and then each pattern, but got: ModuleOp, list"):
        apply_patterns(parse_module("module {}"), [])


def test_a_pattern_sees_only_its_ops_and_the_result_says_if_any_acted():
    offered = []

    @pattern
    def watch(op: ops.MulOp | ops.AddV2Op, rewriter):
        offered.append(node_name(op))

    @rewrite(lambda x: ops.mul(x, x))
    def square(x):
        return ops.square(x)

    module = parse_module(PROGRAM)
    assert not apply_patterns(module, watch)
    assert offered == ["square", "sum"]
    assert apply_patterns(module, square)


def test_a_failing_pattern_leaves_the_islands_whole():
    @pattern
    def fail(op: ops.MulOp, rewriter):
        raise KeyError

    module = parse_module(PROGRAM)
    run_passes(module, "tf-executor-break-up-islands")
    before = module_text(module)
    with pytest.raises(KeyError):
        apply_patterns(module, fail)
    assert module_text(module) == before


def test_an_op_with_many_operands_is_up_to_date_after_each_rewrite():
    count, tensor = 100, "tensor<f32>"
    lines = [f'%{i} = "tf.Neg"(%x) : ({tensor}) -> {tensor}' for i in range(count)]
    terms = ", ".join(f"%{i}" for i in range(count))
    lines.append(f'%sum = "tf.AddN"({terms}) : ({", ".join([tensor] * count)}) -> {tensor}')
    body = "\n".join(lines)
    module = parse_module(
        f"func.func @f(%x: {tensor}) -> {tensor} {{ {body} return %sum : {tensor} }}"
    )
    seen = []

    @pattern
    def replace(op: ops.NegOp, rewriter):
        (total,) = users_of(op.y)
        seen.append(sum(isinstance(value.owner, ops.AbsOp) for value in total.operands))
        rewriter.replace(op, ops.abs_(op.x))

    apply_patterns(module, replace)
    verify_module(module)
    assert seen == list(range(count))
