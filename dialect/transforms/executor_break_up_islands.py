"""tf-executor-break-up-islands: from any form to graphs with one op in each island."""

from collections.abc import Sequence
from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ArrayAttr, ModuleOp
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Operation, SSAValue
from xdsl.passes import ModulePass

from tf_translate.dialect.analysis.dataflow import Dataflow, Node, Port
from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.analysis.graph_view import (
    captured_values,
    graphs_of,
    members_of,
    unwrapped,
)
from tf_translate.dialect.analysis.ordering import Ordering
from tf_translate.dialect.ir.editing import (
    detached,
    erase_ops,
    identity,
    replace_graph,
    replace_operands,
)
from tf_translate.dialect.ir.functions import (
    ARGUMENT_CONTROLS,
    INPUT_NAMES,
    NEEDED_BY,
    functions_of,
    is_public,
)
from tf_translate.dialect.ir.locations import node_name, set_node_name
from tf_translate.dialect.ir.tensors import tensor_type
from tf_translate.dialect.ir.tf import create_op
from tf_translate.dialect.ir.tf_executor import (
    ExecutorOp,
    GraphOp,
    IslandOp,
    NextIterationSinkOp,
)
from tf_translate.dialect.ir.xdsl_compat import UNKNOWN_LOCATION


@dataclass(frozen=True)
class BreakUpIslandsPass(ModulePass):
    """Give each op an island of its own; control edges keep the order of stateful ops."""

    name = "tf-executor-break-up-islands"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        ordering = Ordering(op)
        for function in functions_of(op).values():
            break_up(function, ordering)


def break_up(function: FuncOp, ordering: Ordering) -> None:
    """Make the body of a plain function a graph, or split the islands of the graphs that it has."""
    graphs = graphs_of(function)
    for graph in graphs:
        if any(isinstance(op, IslandOp) and op.wrapped is None for op in members_of(graph)):
            flow = ordering.of_graph(function, graph)
            replace_graph(graph, _as_graph(flow, captured_values(graph)))
    if not graphs and len(function.body.blocks) == 1:
        block = function.body.block
        graph = _as_graph(ordering.of(function), block.args)
        erase_ops(list(block.ops))
        block.add_ops([graph, ReturnOp(*graph.results)])


def _as_graph(flow: Dataflow, arguments: Sequence[SSAValue]) -> GraphOp:
    """Move the ops of a dataflow into a new graph."""
    results: dict[Node, Sequence[SSAValue]] = {
        node: [value] for node, value in zip(flow.arguments, arguments, strict=True)
    }
    members: list[Operation] = []
    for node in flow.nodes:
        if isinstance(node.op, NextIterationSinkOp):  # The Source comes before the loop's Merge.
            members.append(detached(node.op.source))
            results[node] = node.op.source.results

    def values(ports: Sequence[Port]) -> list[SSAValue]:
        return [results[source][index] for source, index in ports]

    def controls(nodes: Sequence[Node]) -> list[SSAValue]:
        return [results[source][-1] for source in dict.fromkeys(nodes)]

    for node in flow.nodes:
        members.append(_as_member(node, values(node.inputs), controls(node.controls)))
        results.setdefault(node, members[-1].results)
    awaited = flow.must_run if is_public(flow.function) else [*flow.must_run, *flow.last_reads]
    return GraphOp.around(members, [*values(flow.results), *controls(awaited)])


def _as_member(node: Node, inputs: list[SSAValue], controls: list[SSAValue]) -> Operation:
    op = node.op
    if op is None:
        op = create_op(node.kind, inputs, [tensor_type(*spec) for spec in node.outputs])
    elif isinstance(op, ExecutorOp):
        token = [op.token] if isinstance(op, NextIterationSinkOp) else []
        op.operands = [*token, *inputs, *controls]
        return detached(op)
    else:
        replace_operands([op], dict(zip([*op.operands, *captured_values(op)], inputs, strict=True)))
    op.attributes.pop(NEEDED_BY, None)  # The edges say it now.
    if node.name and node.name != node_name(op):
        set_node_name(op, node.name)
    return IslandOp.wrapping(detached(op), controls)


def spell_out_argument_controls(function: FuncOp, graph: GraphOp, effects: Effects) -> None:
    """Turn each control edge from an argument, which is only an attribute, into a real edge."""
    names = function.attributes.get(INPUT_NAMES)
    if not isinstance(names, ArrayAttr) or len(names) != len(function.args):
        return
    arguments = dict(zip(names.data, function.args, strict=True))
    pivots: dict[SSAValue, IslandOp] = {}
    for member in members_of(graph):
        attributes = unwrapped(member).attributes
        awaited = attributes.get(ARGUMENT_CONTROLS)
        if isinstance(awaited, ArrayAttr) and effects.arguments_carry_order(function):
            del attributes[ARGUMENT_CONTROLS]
            for value in (arguments[name] for name in awaited.data if name in arguments):
                if value not in pivots:
                    pivots[value] = IslandOp.wrapping(identity(value, UNKNOWN_LOCATION))
                    graph.body.insert_op_before(pivots[value], member)
                member.operands = [*member.operands, pivots[value].control]
