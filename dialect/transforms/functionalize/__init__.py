"""tf-functionalize-control-flow: takes any form, and changes only graphs with TF1 control flow.

It works on a light copy of the graph, in stages of one module each. Take `p ? Exp(x) : x`:

    s = Switch(x, p)
    e = Exp(s:true)
    m = Merge(s:false, e)

`reading` makes a GATE of each output of a Switch that is used:

    f = GATE(x, p, branch 0)    t = GATE(x, p, branch 1)    e = Exp(t)    m = MERGE(f, e)

`loops` would gather each frame into one WHILE node, with subgraphs for its condition and body.

`guards` finds the branches that each node runs in. A GATE is then only a FORWARD with a guard,
and a MERGE becomes a SELECT between inputs whose guards differ in one predicate:

    f = FORWARD(x) if not p     t = FORWARD(x) if p     e = Exp(t) if p     m = SELECT(f, e) on p

`branches`, with `clusters`, moves the nodes that have a guard into the subgraphs of an IF:

    c = IF(p) else {f} then {t, e}      m = SELECT(f, e) of c

`wiring` turns the edges that cross the border of a subgraph into arguments and results:

    c = IF(p, x) else (a) {return a} then (a) {return Exp(a)}       m = FORWARD(c:0)

`writing` makes a function of each subgraph, and an op of each node that is left:

    %c = "tf.If"(%p, %x) <{else_branch = @if_else, then_branch = @if_then}>
    %m = "tf.Identity"(%c)
"""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import SSAValue
from xdsl.passes import ModulePass

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.analysis.graph_view import graphs_of, tf1_control_flow_in
from tf_translate.dialect.analysis.ordering import Ordering
from tf_translate.dialect.ir.editing import replace_graph, retype_results
from tf_translate.dialect.ir.functions import functions_of
from tf_translate.dialect.ir.tf_executor import GraphOp
from tf_translate.dialect.support.diagnostics import TranslateError
from tf_translate.dialect.transforms.executor_break_up_islands import (
    break_up,
    spell_out_argument_controls,
)
from tf_translate.dialect.transforms.executor_graph_pruning import prune
from tf_translate.dialect.transforms.functionalize.branches import nest_subgraphs
from tf_translate.dialect.transforms.functionalize.loops import gather_loops
from tf_translate.dialect.transforms.functionalize.nodes import Subgraph
from tf_translate.dialect.transforms.functionalize.reading import read_graph
from tf_translate.dialect.transforms.functionalize.wiring import wire_subgraphs
from tf_translate.dialect.transforms.functionalize.writing import Writer


@dataclass(frozen=True)
class FunctionalizeControlFlowPass(ModulePass):
    """Turn TF1 Switch, Merge, Enter and Exit nodes into tf.If, tf.Case and tf.While."""

    name = "tf-functionalize-control-flow"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        functionalize(op)


def functionalize(module: ModuleOp) -> None:
    """Convert the TF1 control flow of every function. Other graphs are left as they are."""
    ordering = Ordering(module)
    effects = ordering.effects
    writer = Writer(module, effects)
    for function in functions_of(module).values():
        for graph in _tf1_graphs(function):
            prune(function, graph, effects)  # Or idle nodes would run with their branch or loop.
        if _tf1_graphs(function):
            break_up(function, ordering)
        for graph in _tf1_graphs(function):
            spell_out_argument_controls(function, graph, effects)
            try:
                subgraphs, arguments = _structure(graph, effects, constants_decide=False)
            except TranslateError:  # Folding may have removed the live half of a conditional.
                subgraphs, arguments = _structure(graph, effects, constants_decide=True)
            wire_subgraphs(subgraphs, awaits_arguments=effects.arguments_carry_order(function))
            replace_graph(graph, writer.write(subgraphs, arguments))
            retype_results(function)


def _structure(
    graph: GraphOp, effects: Effects, *, constants_decide: bool
) -> tuple[list[Subgraph], list[SSAValue]]:
    top, arguments = read_graph(graph, effects)
    gather_loops(top)
    return nest_subgraphs(top, constants_decide=constants_decide), arguments


def _tf1_graphs(function: FuncOp) -> list[GraphOp]:
    return [graph for graph in graphs_of(function) if tf1_control_flow_in(graph)]
