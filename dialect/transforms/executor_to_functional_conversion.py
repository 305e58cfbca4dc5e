"""tf-executor-to-functional-conversion"""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation, SSAValue
from xdsl.passes import ModulePass

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.analysis.graph_view import all_graphs, members_of, tf1_control_flow_in
from tf_translate.dialect.ir.editing import erase_ops, take_ops
from tf_translate.dialect.ir.functions import nested_ops
from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.ir.tf_executor import GraphOp
from tf_translate.dialect.ir.xdsl_compat import body_of, operands_of, replace_values
from tf_translate.dialect.transforms.executor_graph_pruning import prune


@dataclass(frozen=True)
class ExecutorToFunctionalPass(ModulePass):
    """Replace each graph of islands by its ops, in an order that keeps every control edge."""

    name = "tf-executor-to-functional-conversion"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        effects = Effects(op)
        for function, graph in all_graphs(op):
            prune(function, graph, effects)  # In a plain function every op runs.
            if node := tf1_control_flow_in(graph):
                hint = "run tf-functionalize-control-flow first"
                raise error_at(node, "TF1 control flow has no meaning outside a graph", hint=hint)
            _flatten(graph)


def _flatten(graph: GraphOp) -> None:
    ops: list[Operation] = []
    inner: dict[int, SSAValue] = {}
    for island in members_of(graph):
        *body, end = take_ops(body_of(island))
        for op in body:
            for user in nested_ops(op) if op.regions else (op,):
                if operands := operands_of(user):
                    user.operands = [inner.get(id(value), value) for value in operands]
        for result, value in zip(island.results, operands_of(end), strict=False):
            inner[id(result)] = inner.get(id(value), value)
        erase_ops([end])
        ops += body
    fetched = [inner.get(id(value), value) for value in graph.terminator.data_operands]
    assert graph.parent is not None
    graph.parent.insert_ops_before(ops, graph)
    replace_values(dict(zip(graph.results, fetched, strict=True)))
    erase_ops([graph])
