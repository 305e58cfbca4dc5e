"""A box for each node of the IR and an arrow for each edge. Islands are seen through."""

from collections.abc import Sequence
from typing import NamedTuple

from xdsl.dialects.builtin import ArrayAttr, ModuleOp, SymbolRefAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue
from xdsl.traits import ConstantLike

from tf_translate.dialect.analysis.graph_view import GraphView, Node, inner_value
from tf_translate.dialect.analysis.interface import argument_names, output_names
from tf_translate.dialect.ir import dtypes, functions
from tf_translate.dialect.ir import tf_executor as executor
from tf_translate.dialect.ir.attributes import python_value
from tf_translate.dialect.ir.tensors import find_spec
from tf_translate.dialect.ir.traits import Placeholder, Variable, ops_with
from tf_translate.translate.drawing.labels import constant_label, type_label
from tf_translate.translate.drawing.picture import Arrow, Box, Panel, Role

_ROLES: dict[str, Role] = {
    **dict.fromkeys(ops_with(Placeholder), "input"),
    **dict.fromkeys(ops_with(Variable), "variable"),
    **dict.fromkeys(ops_with(ConstantLike), "constant"),
    "_Arg": "input",
    "_Retval": "output",
}


def panels_of(module: ModuleOp) -> list[Panel]:
    return [
        _PanelBuilder(symbol, function).panel
        for symbol, function in functions.functions_of(module).items()
        if function.body.blocks
    ]


class _Outlet(NamedTuple):
    box: Box
    branch: str = ""
    is_back: bool = False


class _PanelBuilder:
    def __init__(self, symbol: str, function: FuncOp) -> None:
        is_entry = functions.is_public(function)
        self.panel = Panel(symbol, functions.original_name(function), is_entry)
        self._outlets: dict[SSAValue, _Outlet] = {}
        self._arguments: dict[str, Box] = {}
        arguments = function.body.blocks[0].args
        for name, argument in zip(argument_names(function), arguments, strict=True):
            box = self._arguments[name] = self._add(Box(name, "argument", "input"))
            self._outlets[argument] = _Outlet(box)
            _describe_source(box, argument)
        view = GraphView(function)
        boxes = self._add_nodes(view)
        if view.targets:
            head = self._add(Box("", "control outputs", "output"))
            self.panel.arrows += (Arrow(boxes[op], head, None) for op in view.targets)
        for name, value in zip(output_names(function), view.results, strict=False):
            self._connect([value], self._add(Box(name, "result", "output")))

    def _add(self, box: Box) -> Box:
        self.panel.boxes.append(box)
        return box

    def _connect(self, values: Sequence[SSAValue], head: Box) -> None:
        for value in values:
            if outlet := self._outlets.get(inner_value(value)):
                tail, branch, is_back = outlet
                self.panel.arrows.append(Arrow(tail, head, type_label(value.type), branch, is_back))

    def _add_nodes(self, view: GraphView, owner: Box | None = None) -> dict[Operation, Box]:
        """`owner` is the box of the op whose regions hold the nodes, and takes what they yield."""
        boxes = {}
        for op, node in view.nodes.items():
            is_yield = op.next_op is None
            box = boxes[op] = owner if owner and is_yield else self._add(_box_for(node))
            for value, branch in zip(node.results, _branch_labels(node), strict=True):
                self._outlets[value] = _Outlet(box, branch, node.kind == "NextIteration")
        for op, node in view.nodes.items():
            box = boxes[op]
            self._connect(node.inputs, box)
            self.panel.arrows += (Arrow(boxes[source], box, None) for source in node.controls)
            awaited = op.attributes.get(functions.ARGUMENT_CONTROLS)
            for name in python_value(awaited) if isinstance(awaited, ArrayAttr) else ():
                if argument := self._arguments.get(name) or self._arguments.get(f"{name}:0"):
                    self.panel.arrows.append(Arrow(argument, box, None))
            if op.regions:
                blocks = (block for region in op.regions for block in region.blocks)
                self._outlets |= {value: _Outlet(box) for block in blocks for value in block.args}
                self._add_nodes(GraphView(op), box)
        return boxes


def _branch_labels(node: Node) -> Sequence[str]:
    if isinstance(node.op, executor.SwitchOp):
        return "false", "true"
    return [f"case {i}" if node.kind == "_SwitchN" else "" for i in range(len(node.results))]


def _box_for(node: Node) -> Box:
    op = node.op
    box = Box(node.name or "", node.kind, _ROLES.get(node.kind, "op"))
    attrs = op.attributes | op.properties
    for name in sorted(attrs):
        attribute = attrs[name]
        if isinstance(attribute, SymbolRefAttr):
            box.calls.append((name, python_value(attribute)))
        elif isinstance(attribute, ArrayAttr):
            for index, item in enumerate(attribute.data):
                if isinstance(item, SymbolRefAttr):
                    box.calls.append((f"{name}[{index}]", python_value(item)))
    if box.calls:
        box.role = "call"
    elif isinstance(op, executor.ExecutorOp):
        box.role = "flow"
    elif box.role in ("input", "variable", "constant") and op.results:
        _describe_source(box, op.results[0])
        if box.role == "constant" and (value := constant_label(attrs.get("value"))):
            box.value = value
            box.details.append(f"= {value}")
    return box


def _describe_source(box: Box, value: SSAValue) -> None:
    spec = find_spec(value.type)
    box.value = type_label(value.type)
    if spec and spec.dtype is dtypes.RESOURCE:
        box.role = "variable"
        box.value = box.value.removeprefix("resource<").removesuffix(">")
