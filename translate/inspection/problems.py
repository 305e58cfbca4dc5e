"""All that is wrong with a graph, where the importer would stop at the first."""

from collections import Counter
from collections.abc import Iterator

from xdsl.ir import Attribute

from tf_translate.dialect.ir.constants import ElidedTensorAttr
from tf_translate.dialect.ir.dtypes import UNKNOWN, DType
from tf_translate.dialect.ir.schema import OpSchema
from tf_translate.dialect.ir.signatures import check_signature
from tf_translate.dialect.ir.tf_type import PlaceholderAttr
from tf_translate.dialect.support.diagnostics import Place, TranslateError, plural
from tf_translate.translate.graphdef.typing_attrs import arg_dtypes, require_output_types, typing_of
from tf_translate.translate.importer.nodes import NEXT_ITERATIONS
from tf_translate.translate.importer.order import CycleError
from tf_translate.translate.inspection.index import (
    Body,
    Edge,
    GraphIndex,
)
from tf_translate.translate.inspection.weights import is_sound_weight
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import read_attr
from tf_translate.translate.protos.tensor_protos import read_tensor, spec_from

_Outputs = dict[str, list[DType]]
"""The dtypes of each named output, and under the empty name those of all."""


def find_problems(index: GraphIndex) -> Iterator[TranslateError]:
    for name, count in Counter(body.name for body in index.bodies).items():
        if count > 1:
            yield TranslateError(f"it is defined {count} times", Place(function=name))
    for body in index.bodies:
        yield from _Checker(index, body).problems()


class _Checker:
    def __init__(self, index: GraphIndex, body: Body) -> None:
        self._index, self._body = index, body
        arguments = body.function.signature.input_arg if body.function else ()
        self._arguments = {argument.name for argument in arguments}
        self._outputs: dict[str, _Outputs | None] = {}

    def problems(self) -> Iterator[TranslateError]:
        body = self._body
        read = [_read_attrs(node) for node in body.nodes]
        for node, (attrs, _) in zip(body.nodes, read, strict=True):
            self._outputs.setdefault(node.name, _output_dtypes(self._index.schema(node.op), attrs))
        counts = Counter(node.name for node in body.nodes)
        cycles = dict(_cycles(body))
        for node, (attrs, faults) in zip(body.nodes, read, strict=True):
            causes = [*faults, *self._node_faults(node, None if faults else attrs)]
            if (count := counts.pop(node.name, 1)) > 1:
                causes.append(f"duplicate name: {count} nodes have it")
            place = Place(node=node.name, op=node.op, function=body.name)
            yield from (TranslateError(cause, place) for cause in causes)
            if cycle := cycles.pop(node.name, None):
                yield CycleError(f"it is on a cycle: {cycle}", place)
        for cause in self._result_faults():
            yield TranslateError(cause, Place(function=body.name))

    def _node_faults(self, node: Proto, attrs: dict[str, Attribute] | None) -> Iterator[str]:
        yield from (f"it has no {part}" for part in ("name", "op") if not getattr(node, part))
        operands = []
        for text in node.input:
            edge, dtype = self._body.edge(text), UNKNOWN
            try:
                dtype = self._dtype_of(edge)
            except LookupError as error:
                yield f"{'control ' if edge.is_control else ''}input '{text}' {error.args[0]}"
            if not edge.is_control:
                operands.append(dtype)
        schema = self._index.schema(node.op)
        if schema is None:
            return
        for key in schema.function_attrs:
            for name in _named_functions(node, key):
                if name not in self._index.functions and not self._index.schema(name):
                    yield f"attribute '{key}' names '{name}', which is not in the library"
        outputs = self._outputs[node.name]
        if attrs is not None and outputs is not None and self._body.by_name[node.name] is node:
            try:
                require_output_types(schema, typing_of(schema, attrs, operands))
                check_signature(schema, attrs, operands, outputs[""])
            except ValueError as error:
                yield str(error).replace("operand", "input")

    def _dtype_of(self, edge: Edge) -> DType:
        """Raises LookupError for an edge that leads nowhere."""
        if edge.source in self._arguments:
            return UNKNOWN
        if edge.source not in self._outputs:
            raise LookupError("names no node")
        outputs = self._outputs[edge.source]
        if edge.is_control or outputs is None:
            return UNKNOWN
        name, _, position = edge.output.rpartition(":")
        if position and position in outputs:  # A whole list.
            return UNKNOWN
        if name not in outputs:
            raise LookupError(f"names no output; its source has {sorted(filter(None, outputs))}")
        group = outputs[name]
        position = position or "0"
        if not (position.isdecimal() and len(position) < 10 and int(position) < len(group)):
            raise LookupError(f"names no output; its source has {plural(len(group), 'output')}")
        return group[int(position)]

    def _result_faults(self) -> Iterator[str]:
        function = self._body.function
        if function is None:
            return
        for output in function.signature.output_arg:
            if output.name not in function.ret:
                yield f"nothing is returned for the output '{output.name}'"
        controls = (f"^{name}" for name in sorted(function.control_ret.values()))
        for text in (*sorted(function.ret.values()), *controls):
            try:
                self._dtype_of(self._body.edge(text))
            except LookupError as error:
                yield f"the result '{text}' {error.args[0]}"


def _named_functions(node: Proto, key: str) -> list[str]:
    if key not in node.attr:
        return []
    return [func.name for func in (node.attr[key].func, *node.attr[key].list.func) if func.name]


def _read_attrs(node: Proto) -> tuple[dict[str, Attribute], list[str]]:
    """The attributes that can be read, with tensors left alone, and the faults of the others."""
    attrs: dict[str, Attribute] = {}
    faults = []
    for name, value in sorted(node.attr.items()):
        try:
            attrs[name] = _measured(value.tensor) if value.HasField("tensor") else read_attr(value)
        except ValueError as error:
            faults.append(f"attribute '{name}': {error}")
    return attrs, faults


def _measured(tensor: Proto) -> Attribute:
    spec = spec_from(tensor.dtype, tensor.tensor_shape)
    return ElidedTensorAttr(spec) if is_sound_weight(tensor, spec) else read_tensor(tensor)


def _output_dtypes(schema: OpSchema | None, attrs: dict[str, Attribute]) -> _Outputs | None:
    """None if not even their number is known."""
    if schema is None or any(type(value) is PlaceholderAttr for value in attrs.values()):
        return None
    try:
        typing = typing_of(schema, attrs, None)
        named = {arg.name: arg_dtypes([arg], typing) for arg in schema.outputs}
        return named | {"": arg_dtypes(schema.outputs, typing)}
    except ValueError:
        return None


def _cycles(body: Body) -> Iterator[tuple[str, str]]:
    """A node of each cycle that is not a loop's, and the way round. No two cycles share a node."""
    done = {name for name, node in body.by_name.items() if node.op in NEXT_ITERATIONS}
    for root in (node.name for node in body.nodes):
        path: list[str] = []
        positions: dict[str, int] = {}
        pending = [iter([root])]
        reported = 0  # How much of the path ends in a cycle that was reported.
        while pending:
            name = next(pending[-1], None)
            if name is None:
                pending.pop()
                if path:
                    done.add(path.pop())
                    reported = min(reported, len(path))
            elif name in done or name not in body.by_name:
                continue
            elif name in positions:
                if positions[name] >= reported:
                    reported = len(path)
                    names = [name, *reversed(path[positions[name] :])]
                    yield name, " -> ".join(names if len(names) < 8 else [*names[:6], "...", name])
            else:
                positions[name] = len(path)
                path.append(name)
                pending.append(iter([edge.source for edge in body.inputs[name]]))
