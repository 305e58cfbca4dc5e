"""Functions to FunctionDefs."""

from xdsl.dialects.builtin import ArrayAttr, ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute

from tf_translate.dialect.analysis.dataflow import Dataflow, spec_at
from tf_translate.dialect.analysis.graph_view import sole_graph
from tf_translate.dialect.ir import dtypes, functions
from tf_translate.dialect.ir.attributes import has_kind, python_value
from tf_translate.dialect.ir.conventions import INPUT_SHAPES, OUTPUT_SHAPES, RESOURCE_ID
from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.ir.tensors import TensorSpec, shapes_agree, spec_of
from tf_translate.dialect.ir.tf_saved_model import argument_attrs
from tf_translate.dialect.ir.traits import Effect
from tf_translate.dialect.support.names import NameSupply
from tf_translate.translate.exporter.dataflow import Dataflows
from tf_translate.translate.exporter.entry import boundary_attrs, type_attrs
from tf_translate.translate.exporter.library import Library, strings_in
from tf_translate.translate.exporter.names import name_nodes
from tf_translate.translate.exporter.nodes import NodeWriter, output_shapes
from tf_translate.translate.protos import Proto

BOOKKEEPING = {
    functions.ENTRY_FUNCTION,
    functions.IS_STATEFUL,
    functions.GRADIENT,
    functions.INPUT_NAMES,
    functions.OUTPUT_NAMES,
    functions.CONTROL_OUTPUT_NAMES,
    functions.INSTANCE_OF,
}


class FunctionWriter:
    def __init__(self, library: Library, flows: Dataflows, nodes: NodeWriter) -> None:
        self._library = library
        self._flows = flows
        self._nodes = nodes

    def write_library(self, module: ModuleOp, proto: Proto) -> None:
        library = self._library
        gradients = dict(strings_in(module, functions.LIBRARY_GRADIENTS))
        for symbol, function in library.defined.items():
            if functions.GRADIENT in function.attributes:
                gradient = python_value(function.attributes[functions.GRADIENT])
                if not isinstance(gradient, str) or gradient not in library.callees:
                    raise error_at(function, f"its gradient @{gradient} is not a library function")
                gradients[library.callees[symbol].name] = library.callees[gradient].name
            self.write(function, proto.function.add())
        for definition in library.opaque.values():
            proto.function.append(definition)
        for name, gradient in gradients.items():
            proto.gradient.add(function_name=name, gradient_func=gradient)

    def write(self, function: FuncOp, definition: Proto) -> None:
        flow = self._flows.of(function)
        inputs, outputs = self._library.signature_names(function)
        targets = {node: node.name for node in (*flow.must_run, *flow.last_reads)}
        for node, name in zip(flow.arguments, inputs, strict=True):
            node.name = name
        self.name_nodes(flow, inputs, outputs)
        signature, edge = definition.signature, self._nodes.function_edge
        signature.name = self._library.callees[function.sym_name.data].name
        signature.is_stateful = self.is_stateful(flow)
        try:
            self._write_arguments(flow, definition)
            for name, port in zip(outputs, flow.results, strict=True):
                _add_arg_def(signature.output_arg, name, spec_at(port), keeps_ref=False)
                definition.ret[name] = edge(port)
            self._nodes.write_attrs(self.function_attrs(function), definition.attr)
        except ValueError as error:
            raise error_at(function, str(error)) from None
        arguments = dict(zip(inputs, flow.arguments, strict=True))
        self._nodes.write(flow, flow.nodes, definition.node_def, edge, arguments)
        keys, supply = strings_in(function, functions.CONTROL_OUTPUT_NAMES), NameSupply()
        for node, wanted in targets.items():
            if node.kind != "_Arg":
                definition.control_ret[supply.fresh(str(keys.get(wanted, node.name)))] = node.name
        signature.control_output.extend(sorted(definition.control_ret))

    def name_nodes(self, flow: Dataflow, inputs: list[str], outputs: list[str]) -> None:
        name_nodes(flow.nodes, inputs)

    def is_stateful(self, flow: Dataflow) -> bool:
        attrs = flow.function.attributes
        is_imported = functions.ORIGINAL_NAME in attrs or functions.INSTANCE_OF in attrs
        if functions.IS_STATEFUL in attrs:
            return True
        may_have_changed = not sole_graph(flow.function) or not is_imported
        symbol = flow.function.sym_name.data
        return may_have_changed and self._flows.effects.of_function(symbol) is not Effect.PURE

    def _write_arguments(self, flow: Dataflow, definition: Proto) -> None:
        pairs = zip(flow.arguments, argument_attrs(flow.function), strict=True)
        for index, (node, written) in enumerate(pairs):
            spec = node.outputs[0]
            _add_arg_def(definition.signature.input_arg, node.name, spec, keeps_ref=True)
            attrs = self.argument_type_attrs(spec) | boundary_attrs(written)
            attrs.pop("device", None)
            if RESOURCE_ID in attrs and has_kind(attrs[RESOURCE_ID], "int"):
                definition.resource_arg_unique_id[index] = python_value(attrs[RESOURCE_ID])
            if attrs:
                self._nodes.write_attrs(attrs, definition.arg_attr[index].attr)

    def argument_type_attrs(self, spec: TensorSpec) -> dict[str, Attribute]:
        attrs = type_attrs(spec)
        # On a resource, some releases take this for the shape of the variable.
        if spec.shape is None or spec.dtype is dtypes.RESOURCE:
            del attrs[OUTPUT_SHAPES]
        return attrs

    def function_attrs(self, function: FuncOp) -> dict[str, Attribute]:
        attrs = {
            name.removeprefix("tf."): value
            for name, value in function.attributes.items()
            if name.startswith("tf.") and name not in (*BOOKKEEPING, functions.ORIGINAL_NAME)
        }
        specs = [spec_of(argument) for argument in function.function_type.inputs]
        if INPUT_SHAPES in attrs and not _fits(attrs[INPUT_SHAPES], specs):
            attrs[INPUT_SHAPES] = output_shapes(specs)
        return attrs


def _add_arg_def(args: Proto, name: str, spec: TensorSpec, *, keeps_ref: bool) -> None:
    if spec.dtype is dtypes.UNKNOWN:
        raise ValueError(f"nothing tells the dtype of '{name}'")
    args.add(name=name, type=spec.dtype.base.number, is_ref=keeps_ref and spec.dtype.is_ref)


def _fits(shapes: Attribute, specs: list[TensorSpec]) -> bool:
    """Whether `_input_shapes` still describes the arguments, which a pass may have changed."""
    if not (isinstance(shapes, ArrayAttr) and has_kind(shapes, "list(shape)") and shapes.data):
        return True
    return len(shapes) == len(specs) and all(
        spec.dtype is dtypes.RESOURCE or shapes_agree(shape, spec.shape)
        for shape, spec in zip(python_value(shapes), specs, strict=True)
    )
