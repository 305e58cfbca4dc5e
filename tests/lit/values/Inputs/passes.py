"""Passes that are wrong, each in a way of its own."""

from xdsl.passes import ModulePass
from xdsl.pattern_rewriter import RewritePattern

from tf_translate.dialect import apply_patterns, ops


class Replacing(RewritePattern):
    def __init__(self, root, build):
        self.root, self.build = root, build

    def match_and_rewrite(self, op, rewriter):
        if isinstance(op, self.root):
            rewriter.replace(op, self.build(op))


class SinToCos(ModulePass):
    name = "sin-to-cos"

    def apply(self, ctx, module):
        apply_patterns(module, Replacing(ops.SinOp, lambda op: ops.cos(op.x)))


class AbsToIdentity(ModulePass):
    name = "abs-to-identity"

    def apply(self, ctx, module):
        apply_patterns(module, Replacing(ops.AbsOp, lambda op: ops.identity(op.x)))


class FloorToTruncate(ModulePass):
    name = "floor-to-truncate"

    def apply(self, ctx, module):
        apply_patterns(module, Replacing(ops.FloorDivOp, lambda op: ops.truncate_div(op.x, op.y)))


class NegToGather(ModulePass):
    name = "neg-to-gather"

    def apply(self, ctx, module):
        def gather(op):
            return ops.gather_v2(op.x, ops.add_v2(op.x, 100), 0)

        apply_patterns(module, Replacing(ops.NegOp, gather))


class Intended(SinToCos):
    name = "intended"
    preserves_values = False
