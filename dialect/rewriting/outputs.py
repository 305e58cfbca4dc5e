"""The nodes of a function that someone outside it may ask for by name."""

from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, OpResult

from tf_translate.dialect.analysis.graph_view import graphs_of, members_of, unwrapped
from tf_translate.dialect.analysis.pruning import lacks_outputs
from tf_translate.dialect.ir.functions import EntryNames, entry_names
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.support.names import TensorName


class Outputs:
    """Fetches and targets. Where none are declared, every node that nothing consumes is one."""

    def __init__(self, function: Operation) -> None:
        self.are_undeclared = False
        self._names: set[str] = set()
        self._target_names: set[str] = set()
        self._targets: set[Operation] = set()
        self._unconsumed: set[Operation] = set()
        if isinstance(function, FuncOp):
            self._survey(function)

    def _survey(self, function: FuncOp) -> None:
        names = entry_names(function) or EntryNames()
        self._target_names = set(names.control_outputs)
        self._names = self._target_names | {TensorName.parse(name).node for name in names.outputs}
        graphs = graphs_of(function)
        awaited = (value for graph in graphs for value in graph.terminator.control_operands)
        self._targets = {unwrapped(value.op) for value in awaited if isinstance(value, OpResult)}
        self.are_undeclared = not names.outputs and lacks_outputs(function)
        if self.are_undeclared:
            ops = [op for block in function.body.blocks for op in block.ops]
            ops += [op for graph in graphs for op in members_of(graph)]
            self._unconsumed = {unwrapped(op) for op in ops if _is_unconsumed(op)}

    def is_named(self, op: Operation) -> bool:
        """Whether the function's signature has the op's name."""
        return bool(self._names) and node_name(op) in self._names

    def is_target(self, op: Operation) -> bool:
        return op in self._targets or node_name(op) in self._target_names

    def __contains__(self, op: Operation) -> bool:
        return op in self._unconsumed or op in self._targets or self.is_named(op)

    def add(self, op: Operation) -> None:
        """Keep a node as if nothing had consumed it from the start."""
        self._unconsumed.add(op)

    def pass_on(self, old: Operation, new: Operation) -> None:
        for group in (self._targets, self._unconsumed):
            if old in group:
                group.remove(old)
                group.add(new)


def _is_unconsumed(op: Operation) -> bool:
    return all(result.first_use is None for result in op.results)
