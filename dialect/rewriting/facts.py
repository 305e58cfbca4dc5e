"""What a sweep knows of a function's values: which are constant, and which may stand for which."""

from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue

from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.tensors import shape_admits
from tf_translate.dialect.ir.tf_executor import EnterOp, FetchOp, SwitchOp, YieldOp
from tf_translate.dialect.ir.xdsl_compat import ops_of, type_of
from tf_translate.dialect.rewriting.nodes import Node, spec


class Facts:
    def __init__(self, function: FuncOp) -> None:
        self.exactly_typed: set[SSAValue] = set()
        """Values whose type a terminator, or an op of another dialect, repeats."""
        self._overwritten: set[int] = set()
        self._passed_constants: dict[int, TensorAttr] = {}
        self._survey(function)

    def _survey(self, op: Operation) -> None:
        blocks = [block for region in op.regions for block in region.blocks]
        for node in (Node.of(inner) for block in blocks for inner in ops_of(block)):
            if node.kind.startswith("Inplace"):
                self._overwritten.add(id(node.operands[0].owner))
            elif not node.kind and (not node.in_graph or type(node.op) in (FetchOp, YieldOp)):
                self.exactly_typed.update(node.operands)
            if node.op.regions:
                self._survey(node.op)

    def record(self, node: Node) -> None:
        """Note a node, after those that it uses."""
        op = node.op
        passes_on = type(op) is SwitchOp or (type(op) is EnterOp and op.is_constant)
        if passes_on or node.kind == "Identity":
            constant = self.constant(node.operands[0])
            if constant is not None:
                self._passed_constants[id(node.holder)] = constant

    def forget(self, node: Node) -> None:
        self._passed_constants.pop(id(node.holder), None)
        self._overwritten.discard(id(node.holder))

    def is_overwritten(self, node: Node) -> bool:
        """Whether an op such as InplaceUpdate writes into the node's result."""
        return id(node.holder) in self._overwritten

    def constant(self, value: SSAValue) -> TensorAttr | None:
        """What a value always is, seen through Identity, Switch and a loop's constant Enter."""
        node = Node.giving(value)
        if node is None or self.is_overwritten(node):
            return None
        if node.kind != "Const":
            return self._passed_constants.get(id(node.holder))
        held = node.op.properties.get("value")
        return held if type(held) is TensorAttr else None

    def can_stand_for(self, new: SSAValue, old: SSAValue) -> bool:
        """Whether the users of `old` can take `new`, and know no less for it."""
        if type_of(new) is type_of(old):
            return True
        given, wanted = spec(new), spec(old)
        if old in self.exactly_typed or given.dtype is not wanted.dtype:
            return given == wanted
        return shape_admits(wanted.shape, given.shape) and wanted.subtypes in ((), given.subtypes)
