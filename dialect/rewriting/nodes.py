"""One view of an op, whether it stands in a plain block or alone in an island."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from xdsl.dialects.builtin import StringAttr
from xdsl.ir import Block, Operation, SSAValue

from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.tensors import TensorSpec, spec_of
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_executor import ExecutorOp, GraphOp, IslandOp
from tf_translate.dialect.ir.xdsl_compat import item_at, operands_of, type_of


class Node(NamedTuple):
    op: Operation
    holder: Operation
    """What stands in the block: the island around the op, or the op itself."""
    kind: str
    """`MatMul` for a tf.MatMul; empty for an op of another dialect."""
    in_graph: bool

    @classmethod
    def of(cls, holder: Operation) -> Node:
        op = holder
        if type(holder) is IslandOp:
            wrapped = holder.wrapped
            if wrapped is not None and not wrapped.regions:
                op = wrapped
        kind = op.schema.name if isinstance(op, TFOp) else ""
        in_graph = not kind or op is not holder
        in_graph = in_graph and isinstance(holder, ExecutorOp) and type(holder) is not GraphOp
        return cls(op, holder, kind, in_graph)

    @classmethod
    def giving(cls, value: SSAValue) -> Node | None:
        """The node that has this result; None for an argument."""
        owner = value.owner
        return None if type(owner) is Block else cls.of(owner)  # type: ignore[arg-type]

    @property
    def tf(self) -> TFOp:
        assert isinstance(self.op, TFOp)
        return self.op

    @property
    def name(self) -> str | None:
        return node_name(self.op)

    @property
    def device(self) -> str:
        device = self.op.get_attr_or_prop("device")
        return device.data if type(device) is StringAttr else ""

    @property
    def operands(self) -> Sequence[SSAValue]:
        if not self.kind and isinstance(self.op, ExecutorOp):
            return self.op.data_operands
        return tuple(operands_of(self.op))

    @property
    def results(self) -> Sequence[SSAValue]:
        """The data results, as other nodes see them."""
        results = tuple(self.holder.results)
        return results[:-1] if self.in_graph else results

    @property
    def controls(self) -> Sequence[SSAValue]:
        if self.op is not self.holder:
            return tuple(operands_of(self.holder))
        return self.op.control_operands if isinstance(self.op, ExecutorOp) else ()

    @property
    def control(self) -> SSAValue:
        """The control result of a node in a graph."""
        return item_at(self.holder.results, -1)


def spec(value: SSAValue) -> TensorSpec:
    return spec_of(type_of(value))


def inputs_of(holder: Operation) -> list[SSAValue]:
    """All that an op waits for: its operands, and what its regions use from outside."""
    if not holder.regions:
        return list(operands_of(holder))
    node = Node.of(holder)
    if node.op is not holder:
        return [*operands_of(holder), *operands_of(node.op)]
    inside = list(holder.walk())
    defined = {id(result) for op in inside for result in op.results}
    return [value for op in inside for value in operands_of(op) if id(value) not in defined]
