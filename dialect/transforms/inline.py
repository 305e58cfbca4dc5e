"""tf-inline"""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from tf_translate.dialect.analysis.call_graph import CallGraph
from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.transforms.calls.inlining import Inliner
from tf_translate.dialect.transforms.remove_unused_functions import remove_functions


@dataclass(frozen=True)
class InlinePass(ModulePass):
    """Replace calls by the ops of their callees, unless those are recursive or `_noinline`."""

    name = "tf-inline"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        references = CallGraph(op)
        functions = references.functions
        inliner = Inliner(functions, references.recursive(), Effects(op))
        differentiated = references.differentiated()  # A call there may have its own gradient.
        # From the callers down, so that a long chain of calls is copied once, not at every link.
        entry_points = references.entry_points()
        unvisited = set(functions)
        spare = sorted(references.unused() & unvisited)
        for name in references.reachable([*entry_points, *spare]):
            unvisited.discard(name)
            if name in functions and name not in differentiated:
                inliner.inline_into(functions[name])
        remove_functions(op, unvisited)
