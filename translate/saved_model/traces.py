"""The traced functions of a TF2 model, as entry points for when it has no signature."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.conventions import (
    INPUT_SHAPES,
)
from tf_translate.dialect.support.diagnostics import Place, TranslateError
from tf_translate.dialect.support.names import NameSupply
from tf_translate.translate import protos
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import listed_shapes
from tf_translate.translate.protos.tensor_protos import spec_from
from tf_translate.translate.saved_model.graph import Entry, Graph, Port
from tf_translate.translate.saved_model.objects import asset_tensor, bind_captures

_UNKNOWN_SHAPE = protos.TensorShapeProto(unknown_rank=True)
_RESOURCE_METHODS = ("_create_resource", "_initialize", "_destroy_resource")


class Trace(NamedTuple):
    attribute: str
    """How Python reaches the function from the loaded model, as in `encoder.__call__`."""
    function: str


def find_traces(graph: Graph, object_graph: Proto) -> dict[str, Trace]:
    """By name. The traces of a function that has several are numbered: `f_0`, `f_1`."""
    traces = {}
    names, seen = NameSupply(), set()
    for path, saved in _named_objects(object_graph):
        known = [name for name in _concrete_functions(saved) if name in graph.functions]
        for number, function in enumerate(known):
            if function in object_graph.concrete_functions and function not in seen:
                seen.add(function)
                wanted = f"{path}_{number}" if len(known) > 1 else path
                traces[names.fresh(wanted)] = Trace(path, function)
    return traces


def _named_objects(object_graph: Proto) -> Iterator[tuple[str, Proto]]:
    """Each under its shortest path, without signatures and the workings of tables."""
    objects = object_graph.nodes
    pending, seen = [("", 0)] if objects else [], {0}
    for path, object_id in pending:
        yield path, objects[object_id]
        for child in objects[object_id].children:
            name = f"{path}.{child.local_name}" if path else child.local_name
            is_internal = name == "signatures" or child.local_name in _RESOURCE_METHODS
            if not is_internal and 0 <= child.node_id < len(objects) and child.node_id not in seen:
                seen.add(child.node_id)
                pending.append((name, child.node_id))


def _concrete_functions(saved: Proto) -> list[str]:
    if saved.HasField("bare_concrete_function"):
        return [saved.bare_concrete_function.concrete_function_name]
    return list(saved.function.concrete_functions)


class TraceCaller:
    """Adds the nodes that call a traced function, as TensorFlow does for a signature."""

    def __init__(self, graph: Graph, meta_graph: Proto) -> None:
        self._graph = graph
        self._meta_graph = meta_graph
        self._objects = meta_graph.object_graph_def
        self._captured: dict[int, str] = {}

    @cached_property
    def _nodes_by_object(self) -> dict[int, str]:
        captured = bind_captures(self._graph, self._meta_graph)
        return {object_id: name for name, object_id in captured.items()}

    def _arguments(self, trace: Trace) -> list[Proto]:
        """Those that the caller gives. The captured ones follow them."""
        arguments = self._graph.functions[trace.function].function_def.signature.input_arg
        captured = len(self._objects.concrete_functions[trace.function].bound_inputs)
        return list(arguments[: max(len(arguments) - captured, 0)])

    def parameters(self, trace: Trace) -> str:
        """For messages: `x: tensor<?x3xf32>`."""
        function, described = self._graph.functions[trace.function].function_def, []
        for index, argument in enumerate(self._arguments(trace)):
            spec = spec_from(argument.type, _shape_of(function, index))
            described.append(f"{argument.name}: {spec}")
        return ", ".join(described)

    def entry(self, name: str, trace: Trace) -> Entry:
        function = self._graph.functions[trace.function].function_def
        concrete = self._objects.concrete_functions[trace.function]
        inputs = []
        for index, argument in enumerate(self._arguments(trace)):
            key = argument.name
            dtype, shape = {"type": argument.type}, {"shape": _shape_of(function, index)}
            node = self._graph.add(f"{name}_{key}", "Placeholder", dtype=dtype, shape=shape)
            inputs.append(Port((key,), node.name))
        call = self._call(name, trace.function, [port.tensor for port in inputs])
        count = len(function.signature.output_arg)
        keys = _dictionary_keys(concrete.output_signature)
        keys = keys if len(keys) == count else [f"output_{index}" for index in range(count)]
        outputs = (Port((key,), f"{call}:{index}") for index, key in enumerate(keys))
        return Entry(name, tuple(inputs), tuple(outputs), () if count else (call,))

    def _call(self, name: str, callee: str, inputs: list[str]) -> str:
        signature = self._graph.functions[callee].function_def.signature
        bound = self._objects.concrete_functions[callee].bound_inputs
        call = self._graph.add(
            f"{name}/call",
            "StatefulPartitionedCall" if signature.is_stateful else "PartitionedCall",
            [*inputs, *(self._capture(object_id, callee) for object_id in bound)],
            f={"func": {"name": callee}},
            Tin={"list": {"type": [argument.type for argument in signature.input_arg]}},
            Tout={"list": {"type": [result.type for result in signature.output_arg]}},
        )
        return str(call.name)

    def _capture(self, object_id: int, callee: str) -> str:
        if object_id not in self._captured:
            self._captured[object_id] = ""  # An object that needs itself is refused below.
            if 0 <= object_id < len(self._objects.nodes):
                self._captured[object_id] = self._tensor_of(object_id)
        if not self._captured[object_id]:
            cause = (
                f"it captures object {object_id}, which is no variable, constant, asset or table"
            )
            hint = "choose other functions with -tf-savedmodel-exported-names"
            raise TranslateError(cause, Place(function=callee), hint=hint)
        return self._captured[object_id]

    def _tensor_of(self, object_id: int) -> str:
        saved = self._objects.nodes[object_id]
        if saved.HasField("variable"):
            variable = saved.variable
            name = variable.name or "variable"
            dtype, shape = {"type": variable.dtype}, {"shape": variable.shape}
            return str(self._graph.add(name, "VarHandleOp", dtype=dtype, shape=shape).name)
        # Calling the creator of an anonymous table again would give another, empty one.
        if saved.HasField("resource") and object_id in self._nodes_by_object:
            return self._nodes_by_object[object_id]
        for child in saved.children:
            if child.local_name == "_create_resource" and child.node_id < len(self._objects.nodes):
                for creator in _concrete_functions(self._objects.nodes[child.node_id]):
                    if creator in self._graph.functions:
                        return self._call("resource", creator, [])
        return str(saved.constant.operation or asset_tensor(self._meta_graph, object_id) or "")


def _shape_of(function: Proto, index: int) -> Proto:
    if function.signature.input_arg[index].type == dtypes.RESOURCE.number:
        return protos.TensorShapeProto()
    shapes = listed_shapes(function.attr, INPUT_SHAPES)
    if index < len(shapes):
        return shapes[index]
    if index in function.arg_attr:
        shapes = listed_shapes(function.arg_attr[index].attr)
        return shapes[0] if shapes else _UNKNOWN_SHAPE
    return _UNKNOWN_SHAPE


def _dictionary_keys(structure: Proto) -> list[str]:
    """The keys of a result that is a dictionary of tensors, in the order of its outputs."""
    fields = structure.dict_value.fields
    return sorted(fields) if all(v.HasField("tensor_spec_value") for v in fields.values()) else []
