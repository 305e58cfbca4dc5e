import acme_ops
from xdsl.passes import ModulePass
from xdsl.pattern_rewriter import RewritePattern

from tf_translate.dialect.rewriting.driver import apply_patterns
from tf_translate.dialect.shapes import shape_rule


@shape_rule("AcmeLRNWarp")
def warp(image, flow):
    return image.shape


class WidenRadius(RewritePattern):
    def match_and_rewrite(self, op, rewriter):
        if isinstance(op, acme_ops.AcmeLRNWarpOp) and op.radius < 9:
            rewriter.replace(op, acme_ops.acme_lrn_warp(op.image, op.flow, radius=9))


class Widen(ModulePass):
    name = "widen"

    def apply(self, ctx, module):
        apply_patterns(module, WidenRadius())
