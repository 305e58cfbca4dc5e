"""Passes that keep every dtype, but break a shape."""

from xdsl.passes import ModulePass

from tf_translate.dialect import ops


class FlipKeepDims(ModulePass):
    name = "flip-keep-dims"

    def apply(self, ctx, op):
        for each in op.walk():
            if isinstance(each, ops.SumOp):
                each.set_attr("keep_dims", not each.keep_dims)


class SwapOperands(ModulePass):
    name = "swap-operands"

    def apply(self, ctx, op):
        for each in op.walk():
            if isinstance(each, ops.MatMulOp):
                each.operands = [each.b, each.a]
