"""A box for each node of the IR and an arrow for each edge. Islands are seen through."""

from collections.abc import Sequence
from typing import NamedTuple

from xdsl.dialects.builtin import ArrayAttr, ModuleOp, SymbolRefAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue
from xdsl.traits import IsTerminator

from tf_translate.dialect.ir import dtypes, functions
from tf_translate.dialect.ir import tf_executor as executor
from tf_translate.dialect.ir.attributes import python_value
from tf_translate.dialect.ir.conventions import (
    VARIABLE_OPS,
)
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.tensors import find_spec
from tf_translate.dialect.ir.tf_saved_model import BOUND_INPUT, INDEX_PATH
from tf_translate.dialect.ir.xdsl_compat import operands_of, ops_of, type_of
from tf_translate.translate.drawing.labels import constant_label, type_label
from tf_translate.translate.drawing.picture import Arrow, Box, Panel, Role

_ROLES: dict[str, Role] = {
    **dict.fromkeys(("Placeholder", "PlaceholderV2", "PlaceholderWithDefault", "_Arg"), "input"),
    **dict.fromkeys(VARIABLE_OPS, "variable"),
    **dict.fromkeys(("Const", "HostConst"), "constant"),
    "_Retval": "output",
}


def panels_of(module: ModuleOp) -> list[Panel]:
    return [
        _Tracer(symbol, function).panel
        for symbol, function in functions.functions_of(module).items()
        if function.body.blocks
    ]


class _Port(NamedTuple):
    box: Box
    branch: str = ""
    is_back: bool = False


class _Tracer:
    def __init__(self, symbol: str, function: FuncOp) -> None:
        is_entry = functions.is_public(function)
        self.panel = Panel(symbol, functions.original_name(function), is_entry)
        self._ports: dict[int, _Port] = {}
        self._function = function
        arguments = function.body.blocks[0].args
        self._arguments: dict[str, Box] = {}
        for name, argument in zip(self._names("inputs", len(arguments)), arguments, strict=True):
            box = self._arguments[name] = self._add(Box(name, "argument", "input"))
            self._ports[id(argument)] = _Port(box)
            _describe_source(box, argument)
        for op in _ops_in(function):
            if op.has_trait(IsTerminator, value_if_unregistered=False):
                self._add_results(operands_of(op))
            else:
                self._trace(op)

    def _names(self, side: str, count: int) -> list[str]:
        """What the function calls its `inputs` or its `outputs`."""
        function, is_input = self._function, side == "inputs"
        listed = function.attributes.get(
            functions.INPUT_NAMES if is_input else functions.OUTPUT_NAMES
        )
        entry = functions.entry_names(function)
        names = python_value(listed) if isinstance(listed, ArrayAttr) else getattr(entry, side, ())
        if len(names) != count:
            names = [f"{'arg' if is_input else 'result'}{index}" for index in range(count)]
        result = list(map(str, names))
        attrs = function.arg_attrs if is_input else function.res_attrs
        for index, named in enumerate(attrs.data[:count] if attrs else ()):
            if known := named.data.get(INDEX_PATH) or named.data.get(BOUND_INPUT):
                path = python_value(known)
                result[index] = ".".join(map(str, path)) if isinstance(path, tuple) else str(path)
        return result

    def _add(self, box: Box) -> Box:
        self.panel.boxes.append(box)
        return box

    def _connect(self, values: Sequence[SSAValue], head: Box) -> None:
        for value in values:
            if port := self._ports.get(id(value)):
                tensor = None if executor.is_control(value) else type_label(type_of(value))
                self.panel.arrows.append(Arrow(port.box, head, tensor, port.branch, port.is_back))

    def _add_results(self, values: Sequence[SSAValue]) -> None:
        for name, value in zip(self._names("outputs", len(values)), values, strict=True):
            self._connect([value], self._add(Box(name, "result", "output")))

    def _trace(self, op: Operation) -> None:
        if type(op) is executor.NextIterationSinkOp:
            self._connect(operands_of(op)[1:], self._ports[id(operands_of(op)[0])].box)
        elif type(op) is executor.GraphOp or type(op) is executor.IslandOp:
            self._trace_container(op)
        else:
            self._trace_node(op)

    def _trace_container(self, op: executor.GraphOp | executor.IslandOp) -> None:
        boxes = self.panel.boxes
        first = len(boxes)
        for inner in ops_of(op.body)[:-1]:
            self._trace(inner)
        for outer, given in zip(op.data_results, op.terminator.data_operands, strict=True):
            if port := self._ports.get(id(given)):
                self._ports[id(outer)] = port
        if isinstance(op, executor.IslandOp):
            if len(boxes) == first:
                self._add(Box(node_name(op) or "", "island", "flow"))
            # An island runs its ops in order, so control enters the first and leaves the last.
            self._connect(operands_of(op), boxes[first])
            self._ports[id(op.control)] = _Port(boxes[-1])
        elif targets := op.terminator.control_operands:
            self._connect(targets, self._add(Box("", "control outputs", "output")))

    def _trace_node(self, op: Operation) -> None:
        box = self._add(_box_for(op))
        self._connect(operands_of(op), box)
        if awaited := op.attributes.get(functions.ARGUMENT_CONTROLS):
            for name in python_value(awaited) if isinstance(awaited, ArrayAttr) else ():
                if argument := self._arguments.get(name) or self._arguments.get(f"{name}:0"):
                    self.panel.arrows.append(Arrow(argument, box, None))
        branches: Sequence[str] = ()
        if type(op) is executor.SwitchOp:
            branches = ("false", "true")
        elif type(op) is executor.SwitchNOp:
            branches = [f"case {index}" for index in range(len(op.results) - 1)]
        is_back = type(op) is executor.NextIterationSourceOp
        for index, result in enumerate(op.results):
            branch = branches[index] if index < len(branches) else ""
            self._ports[id(result)] = _Port(box, branch, is_back)
        for inner in _ops_in(op):
            for value in inner.parent.args if inner.parent and not inner.prev_op else ():
                self._ports[id(value)] = _Port(box)
            if inner.next_op is None:
                self._connect(operands_of(inner), box)
            else:
                self._trace(inner)


def _ops_in(op: Operation) -> list[Operation]:
    return [inner for region in op.regions for block in region.blocks for inner in ops_of(block)]


def _box_for(op: Operation) -> Box:
    kind = op.name.removeprefix("tf.").removeprefix("tf_executor.").removesuffix(".Source")
    box = Box(node_name(op) or "", kind, _ROLES.get(kind, "op"))
    attrs = op.attributes | op.properties
    for name in sorted(attrs):
        attribute = attrs[name]
        if type(attribute) is SymbolRefAttr:
            box.calls.append((name, python_value(attribute)))
        elif type(attribute) is ArrayAttr:
            items = enumerate(attribute.data)
            box.calls += [
                (f"{name}[{i}]", python_value(f)) for i, f in items if type(f) is SymbolRefAttr
            ]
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
    spec = find_spec(type_of(value))
    box.value = type_label(type_of(value))
    if spec and spec.dtype is dtypes.RESOURCE:
        box.role = "variable"
        box.value = box.value.removeprefix("resource<").removesuffix(">")
