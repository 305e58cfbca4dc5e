"""The nodes of a function that someone outside it may ask for by name."""

from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation

from tf_translate.dialect.analysis.pruning import lacks_outputs
from tf_translate.dialect.ir.functions import entry_names
from tf_translate.dialect.ir.tf_executor import FetchOp, GraphOp, is_control
from tf_translate.dialect.ir.xdsl_compat import operands_of, ops_of
from tf_translate.dialect.rewriting.nodes import Node


class Outputs:
    """Fetches and targets. Where none are declared, every node that nothing consumes is one."""

    def __init__(self, function: FuncOp) -> None:
        entry = entry_names(function)
        declared = [*entry.outputs, *entry.control_outputs] if entry else []
        self._names = {name.partition(":")[0] for name in declared}
        ops = [op for block in function.body.blocks for op in ops_of(block)]
        ops += [inner for op in ops if type(op) is GraphOp for inner in ops_of(op.body)]
        fetched = [value for op in ops if type(op) is FetchOp for value in operands_of(op)]
        # By id, with the op kept so that its id is not used again.
        self._targets: dict[int, object] = {id(v.owner): v.owner for v in fetched if is_control(v)}
        self.are_undeclared = not declared and lacks_outputs(function)
        self._unconsumed: dict[int, object] = {
            id(op): op for op in (ops if self.are_undeclared else ()) if _is_unconsumed(op)
        }

    def is_named(self, node: Node) -> bool:
        return bool(self._names) and node.name in self._names

    def is_declared(self, node: Node) -> bool:
        return id(node.holder) in self._targets or self.is_named(node)

    def __contains__(self, node: Node) -> bool:
        return id(node.holder) in self._unconsumed or self.is_declared(node)

    def pass_on(self, old: Node, new: Node) -> None:
        for group in (self._targets, self._unconsumed):
            if id(old.holder) in group:
                group[id(new.holder)] = new.holder


def _is_unconsumed(op: Operation) -> bool:
    return all(result.first_use is None for result in op.results)
