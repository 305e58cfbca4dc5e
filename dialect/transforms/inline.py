"""tf-inline"""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.transforms.calls.inlining import Inliner
from tf_translate.dialect.transforms.calls.references import References, on_cycles


@dataclass(frozen=True)
class InlinePass(ModulePass):
    """Replace calls by the ops of their callees, unless those are recursive or `_noinline`."""

    name = "tf-inline"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        references = References(op)
        functions = references.functions
        runs = {name: references.run_by(name) for name in functions}
        inliner = Inliner(functions, on_cycles(runs), Effects(op))
        differentiated = references.differentiated()  # A call there may have its own gradient.
        # From the callers down, so that a long chain of calls is copied once, not at every link.
        entry_points = references.entry_points()
        unvisited = set(functions)
        spare = sorted(references.unused() & unvisited)
        for name in references.reachable([*entry_points, *spare]):
            unvisited.discard(name)
            if name in functions and name not in differentiated:
                inliner.inline_into(functions[name])
        references.remove(unvisited)
