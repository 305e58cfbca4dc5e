"""Nodes to NodeDefs: the op, the attributes that MLIR leaves out, and the names of edges."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, SymbolRefAttr
from xdsl.dialects.func import CallOp
from xdsl.ir import Attribute, Operation

from tf_translate.dialect.analysis.dataflow import Dataflow, Node, Port
from tf_translate.dialect.ir import functions
from tf_translate.dialect.ir.attributes import (
    FALSE,
    TRUE,
    has_kind,
    int_attr,
    python_value,
    to_attribute,
)
from tf_translate.dialect.ir.constants import ConstantAttr, TensorAttr
from tf_translate.dialect.ir.conventions import OUTPUT_SHAPES
from tf_translate.dialect.ir.dtypes import UNKNOWN
from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.ir.schema import REQUIRED, AttrSchema, OpSchema, find_schema
from tf_translate.dialect.ir.signatures import grouped
from tf_translate.dialect.ir.tensors import TensorSpec, element_type, spec_of
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_executor import ExecutorOp, MergeOp, NextIterationSinkOp
from tf_translate.dialect.ir.tf_type import FuncAttr
from tf_translate.dialect.ir.xdsl_compat import operands_of, type_of
from tf_translate.translate import protos
from tf_translate.translate.exporter.library import Callee, Library, names_in
from tf_translate.translate.exporter.options import ExportOptions
from tf_translate.translate.exporter.values import (
    ValueWriter,
    demangled,
    pack_strings,
    write_full_type,
)
from tf_translate.translate.protos import Proto

Attrs = dict[str, Attribute]
CALL_FLAG = "_disable_call_shape_inference"
_NO_FUNCTION = FuncAttr(("", DictionaryAttr({})))


def output_shapes(specs: Sequence[TensorSpec]) -> Attribute:
    return to_attribute([spec.shape for spec in specs], "list(shape)")


def flat_edge(port: Port) -> str:
    return f"{port[0].name}:{port[1]}" if port[1] else port[0].name


class NodeWriter:
    def __init__(self, library: Library, options: ExportOptions) -> None:
        self._library = library
        self._options = options
        self._values = ValueWriter(library.mention, full_constants=options.full_constants)
        self._encoded: dict[tuple[object, ...], bytes] = {}
        self._output_names: dict[object, Sequence[str]] = {}

    def write(
        self,
        flow: Dataflow,
        nodes: Sequence[Node],
        node_defs: Proto,
        edge: Callable[[Port], str],
        arguments: Mapping[str, Node],
    ) -> None:
        """`arguments` are the nodes that `tf.argument_controls` may name."""
        for node in nodes:
            op = node.op
            inputs = list(map(edge, node.inputs))
            controls = node.controls
            if op is not None and functions.ARGUMENT_CONTROLS in op.attributes:
                named = names_in(op, functions.ARGUMENT_CONTROLS) or ()
                controls = [*controls, *(arguments[name] for name in named if name in arguments)]
            if controls:
                inputs += dict.fromkeys([f"^{control.name}" for control in controls])
            node_def = node_defs.add(name=node.name, input=inputs)
            try:
                if op is None:
                    self._fill(node_def, node.kind, dict(node.attrs), node.outputs)
                else:
                    self.write_op(node, op, node_def)
            except ValueError as error:
                raise error_at(op or flow.function, str(error)) from None

    def write_attrs(self, attrs: Mapping[str, Attribute], values: Proto) -> None:
        for name, attribute in attrs.items():
            try:
                self._values.write(attribute, values[name])
            except ValueError as error:
                raise ValueError(f"attribute '{name}': {error}") from None

    def write_op(self, node: Node, op: Operation, node_def: Proto) -> None:
        """Nodes that are alike but for their edges and their constant are encoded once."""
        attrs = op.attributes | op.properties
        constant = attrs.pop("value") if op.name == "tf.Const" and "value" in attrs else None
        key = (
            type(op),
            len(op.results),
            *map(id, map(type_of, operands_of(op) + op.results)),
            *attrs,
            *map(id, attrs.values()),
        )
        encoded = self._encoded.get(key)
        if encoded is None or isinstance(op, NextIterationSinkOp):
            shared = protos.NodeDef()
            if functions.FULL_TYPE in attrs:
                write_full_type(attrs[functions.FULL_TYPE], shared.experimental_type)
            specs = node.output_specs() if op.results else ()
            self._fill(shared, *self.op_and_attrs(op, attrs), specs)
            encoded = self._encoded[key] = shared.SerializeToString()
        node_def.MergeFromString(encoded)
        if constant is not None:
            self.write_attrs({"value": constant}, node_def.attr)
            if functions.PACKED_STRINGS in attrs and isinstance(constant, TensorAttr):
                pack_strings(constant, node_def.attr["value"].tensor)

    def _fill(self, node_def: Proto, kind: str, attrs: Attrs, specs: Sequence[TensorSpec]) -> None:
        options, schema = self._options, find_schema(kind)
        node_def.op = kind
        if (device := attrs.pop("device", None)) is not None:
            if not isinstance(python_value(device), str):
                raise ValueError("attribute 'device' must be a string")
            node_def.device = python_value(device)
        if functions.OWN_DEVICE in attrs:
            attrs["device"] = attrs.pop(functions.OWN_DEVICE)
        if specs and options.output_shapes:
            attrs[OUTPUT_SHAPES] = output_shapes(specs)
        for declared in schema.attrs if schema else ():
            name = declared.name
            if name in attrs and "string" not in declared.kind:
                attrs[name] = demangled(attrs[name])
            if declared.default is REQUIRED:
                if "type" in declared.kind and name not in attrs:
                    raise ValueError(f"nothing tells the value of attribute '{name}'")
            elif options.strip_defaults and name in attrs and _is_default(attrs[name], declared):
                del attrs[name]
        self.write_attrs(attrs, node_def.attr)

    def op_and_attrs(self, op: Operation, written: Attrs) -> tuple[str, Attrs]:
        attrs = {
            k: v for k, v in written.items() if not k.startswith("tf.") or k == functions.OWN_DEVICE
        }
        if isinstance(op, ExecutorOp):
            kind = _executor_kind(op, attrs)
        elif isinstance(op, CallOp):
            kind, attrs = "StatefulPartitionedCall", {"f": op.callee}
            for name, values in (("Tin", op.operands), ("Tout", op.results)):
                attrs[name] = ArrayAttr(_base_type(value.type) for value in values)
        else:
            assert isinstance(op, TFOp)
            kind = _tf_kind(op, attrs)
        if kind == "LegacyCall":
            callee = self._callee(attrs.pop("f"))
            if attrs.get(CALL_FLAG) == FALSE:
                del attrs[CALL_FLAG]
            kind, attrs = callee.name, _bound(callee, attrs)
        self._link_functions(attrs)
        return kind, attrs

    def _callee(self, symbol: Attribute) -> Callee:
        name = symbol.data[0] if isinstance(symbol, FuncAttr) else python_value(symbol)
        if name not in self._library.callees:
            raise ValueError(f"@{name} is not a function that the library can hold")
        return self._library.callees[name]

    def _link_functions(self, attrs: Attrs) -> None:
        """A symbol `f` and the attributes `f.KEY` become one function with attributes."""

        def linked(symbol: Attribute, inner: Attrs) -> Attribute:
            callee = self._callee(symbol)
            return FuncAttr((callee.name, DictionaryAttr(_bound(callee, inner))))

        for name, value in list(attrs.items()):
            if isinstance(value, SymbolRefAttr) and name in attrs:
                keys = [key for key in attrs if key.startswith(f"{name}.")]
                attrs[name] = linked(value, {key[len(name) + 1 :]: attrs.pop(key) for key in keys})
            elif isinstance(value, ArrayAttr) and SymbolRefAttr in map(type, value.data):
                attrs[name] = ArrayAttr(
                    linked(item, {}) if isinstance(item, SymbolRefAttr) else item
                    for item in value.data
                )

    def function_edge(self, port: Port) -> str:
        """Inside a function an edge is `argument` or `node:output:index`."""
        node, index = port
        op = node.op
        if op is None:
            return node.name if node.kind == "_Arg" else f"{node.name}:output:{index}"
        schema = getattr(op, "schema", None)
        is_fixed = schema and not (schema.has_lists or schema.is_opaque)
        key = schema if is_fixed else node
        if key not in self._output_names:
            self._output_names[key] = self._outputs_of(op, len(node.output_specs()))
        return f"{node.name}:{self._output_names[key][index]}"

    def _outputs_of(self, op: Operation, count: int) -> Sequence[str]:
        lengths = {"num_outs": count, "Tout": count}
        schema: OpSchema | None
        if op.name == "tf.LegacyCall":
            return self._callee(op.properties["f"]).outputs
        if isinstance(op, TFOp):
            if op.schema.is_opaque:
                return _opaque_outputs(op)
            schema, lengths = op.schema, op.list_lengths()
        else:
            schema = find_schema(
                "PartitionedCall" if isinstance(op, CallOp) else op.name.split(".")[1]
            )
        assert schema is not None
        groups = grouped(schema.outputs, lengths, range(count))
        return [f"{arg.name}:{index}" for arg, group in groups for index in range(len(group))]


def _opaque_outputs(op: Operation) -> Sequence[str]:
    names = names_in(op, functions.OUTPUT_NAMES, len(op.results))
    if names is None:
        raise error_at(
            op,
            "an edge inside a function must name its output, but the op has no signature",
            hint="import it with -tf-extra-opdefs=FILE, or give the op "
            f'{functions.OUTPUT_NAMES} = ["NAME:0"]',
        )
    return names


def _bound(callee: Callee, attrs: Attrs) -> Attrs:
    return {k: v for k, v in {**callee.bindings, **attrs}.items() if k not in callee.unbound}


def _is_default(written: Attribute, declared: AttrSchema) -> bool:
    default = to_attribute(declared.default, declared.kind)
    if isinstance(written, FuncAttr):
        return isinstance(default, SymbolRefAttr) and written.data == (
            default.root_reference.data,
            DictionaryAttr({}),
        )
    if isinstance(written, ConstantAttr):
        return written == default
    return repr(python_value(written)) == repr(python_value(default))  # Tells 0.0 from -0.0.


def _base_type(tensor: Attribute) -> Attribute:
    return element_type(spec_of(tensor).dtype.base)


def _executor_kind(op: ExecutorOp, attrs: Attrs) -> str:
    kind = op.name.split(".")[1]
    if kind in ("LoopCond", "ControlTrigger"):
        return kind
    operand = spec_of((op.data if isinstance(op, NextIterationSinkOp) else op.operands[0]).type)
    result = spec_of((op.source if isinstance(op, NextIterationSinkOp) else op).results[0].type)
    if result.dtype is not UNKNOWN:
        attrs.setdefault("T", element_type(result.dtype.base))
    if isinstance(op, MergeOp):
        attrs["N"] = int_attr(len(op.data_operands))
    original = op.attributes.get(functions.ORIGINAL_OP)
    if original is not None and not str(python_value(original)).startswith("Ref"):
        return str(python_value(original))
    was_ref = operand.dtype.is_ref or original is not None
    has_ref_form = result.dtype.is_ref and find_schema(f"Ref{kind}") is not None
    return f"Ref{kind}" if has_ref_form and was_ref else kind


def _tf_kind(op: TFOp, attrs: Attrs) -> str:
    """The node's op. Also turns `attrs` from the attributes of the op into those of the node."""
    schema = op.schema
    kind = schema.name
    if "strtemplate" in attrs and kind == "StringFormat":
        attrs.setdefault("template", attrs["strtemplate"])
    for name in schema.properties:
        if name not in schema.attr and not name.startswith("_"):
            attrs.pop(name, None)
    if kind == "LegacyCall":
        return kind
    for name, value in op.derived_attrs().items():
        if name not in attrs or _is_stale(attrs[name], value):
            attrs[name] = to_attribute(value, schema.attr[name].kind)
    for name in schema.function_attrs:
        if schema.attr[name].kind == "func":
            attrs.setdefault(name, _NO_FUNCTION)
    if kind == "Placeholder" and "shape" not in attrs:
        attrs["shape"] = to_attribute(spec_of(op.results[0].type).shape, "shape")
    if kind in ("If", "While", "Case") and attrs.pop("is_stateless", FALSE) == TRUE:
        return f"Stateless{kind}"
    return kind


def _is_stale(written: Attribute, derived: Any) -> bool:
    """Whether a list with an item per result has been left behind by a pass."""
    if not (isinstance(written, ArrayAttr) and has_kind(written, "list(shape)")):
        return False
    return isinstance(derived, tuple) and len(written) not in (0, len(derived))
