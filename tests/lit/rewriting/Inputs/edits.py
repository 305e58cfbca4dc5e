"""Patterns in xDSL's own style. Each acts on the ops that a test marks with `_do`."""

from xdsl.dialects.builtin import Float32Type, f16
from xdsl.passes import ModulePass
from xdsl.pattern_rewriter import TypeConversionPattern, attr_type_rewrite_pattern
from xdsl.rewriter import InsertPoint

from tf_translate.dialect import apply_patterns, error_at, ops, pattern, rewrite


def check(value):
    return ops.assert_(ops.is_finite(value), [value])


def assert_before(op, rewriter):
    rewriter.insert(check(op.x))


def assert_after(op, rewriter):
    rewriter.insert(check(op.y), InsertPoint.after(op))


def assert_and_skip(op, rewriter):
    rewriter.insert(check(op.x))
    rewriter.replace(op, [], [op.x])


def replace_and_assert(op, rewriter):
    new = ops.abs_(op.x)
    rewriter.replace(op, [new, check(new.y)], new.results)


def move_uses_and_erase(op, rewriter):
    rewriter.replace_all_uses_with(op.results[0], rewriter.insert(ops.abs_(op.operands[0])).y)
    rewriter.erase(op)


def skip(op, rewriter):
    rewriter.replace_all_uses_with(op.results[0], op.operands[0])
    rewriter.erase(op)


def erase(op, rewriter):
    rewriter.erase(op)


def change_operand(op, rewriter):
    op.operands[1] = rewriter.insert(ops.const(3.0)).output
    rewriter.notify_op_modified(op)


def expand(op, rewriter):
    rewriter.replace(op, ops.mul(ops.exp(op.x), 2))


def reorder_results(op, rewriter):
    rewriter.replace(op, [], [ops.identity_n([op.x, op.x]).output[1]])


@pattern
def marked(op, rewriter):
    if action := op.attributes.pop("_do", None):
        globals()[action.data](op, rewriter)


class Edit(ModulePass):
    name = "edit"

    def apply(self, ctx, module):
        apply_patterns(module, marked)


class ToHalf(TypeConversionPattern):
    @attr_type_rewrite_pattern
    def convert_type(self, typ: Float32Type):
        return f16


class Half(ModulePass):
    name = "half"

    def apply(self, ctx, module):
        apply_patterns(module, ToHalf(recursive=True))


@rewrite(lambda x: ops.sinh(x))
def there(x):
    return ops.cosh(x)


@rewrite(lambda x: ops.cosh(x))
def back(x):
    return ops.sinh(x)


@rewrite(lambda x: ops.neg(x))
def wrong_shape(x):
    return ops.sum_(x, [0])


@rewrite(lambda x: ops.erf(x))
def wrong_count(x):
    return x, x


@rewrite(lambda x: ops.floor(x))
def to_ceiling(x):
    return ops.add_v2(ops.ceil(x), -1)


@pattern
def no_ceiling(op: ops.CeilOp, rewriter):
    raise error_at(op, "no ceiling")


@pattern
def misspelt(op: ops.MatMulOp, rewriter):
    op.set_attr("tranpose_a", True)


class Mistakes(ModulePass):
    name = "mistakes"

    def apply(self, ctx, module):
        patterns = there, back, wrong_shape, wrong_count, to_ceiling, no_ceiling, misspelt
        apply_patterns(module, *patterns)
