from xdsl.passes import ModulePass
from xdsl.pattern_rewriter import PatternRewriteWalker, RewritePattern

from tf_translate.dialect import ops
from tf_translate.dialect.rewriting.driver import apply_patterns


class DoubleNegation(RewritePattern):
    def match_and_rewrite(self, op, rewriter):
        if isinstance(op, ops.NegOp) and isinstance(inner := op.x.owner, ops.NegOp):
            rewriter.replace(op, [], [inner.x])


class ExpandSoftplus(RewritePattern):
    def match_and_rewrite(self, op, rewriter):
        if isinstance(op, ops.SoftplusOp):
            rewriter.replace(op, ops.log(ops.add_v2(ops.exp(op.features), 1)))


class Misfit(RewritePattern):
    def match_and_rewrite(self, op, rewriter):
        if isinstance(op, ops.NegOp):
            rewriter.replace(op, ops.logical_not(op.x))


class Simplify(ModulePass):
    name = "simplify"

    def apply(self, ctx, module):
        apply_patterns(module, DoubleNegation(), ExpandSoftplus())


class Stock(ModulePass):
    name = "stock"

    def apply(self, ctx, module):
        PatternRewriteWalker(ExpandSoftplus()).rewrite_module(module)


class Fail(ModulePass):
    name = "fail"

    def apply(self, ctx, module):
        apply_patterns(module, Misfit())
