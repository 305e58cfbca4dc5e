from dataclasses import dataclass

from xdsl.dialects.builtin import StringAttr
from xdsl.passes import ModulePass

from tf_translate.dialect import ops, run_passes


@dataclass(frozen=True)
class Stamp(ModulePass):
    """Write the options on the module."""

    name = "stamp"
    words: tuple[str, ...] = ()
    times: int = 1

    def apply(self, ctx, module):
        before = module.attributes.get("stamps", StringAttr("")).data
        module.attributes["stamps"] = StringAttr(before + "|".join(self.words * self.times) + ";")


class Twice(ModulePass):
    name = "twice"

    def apply(self, ctx, module):
        run_passes(module, ["stamp{words=a}", Stamp(("b",))])


class Crash(ModulePass):
    name = "crash"

    def apply(self, ctx, module):
        return {}["absent"]


class Spoil(ModulePass):
    name = "spoil"

    def apply(self, ctx, module):
        for op in module.walk():
            if isinstance(op, ops.NegOp):
                op.operands = []
