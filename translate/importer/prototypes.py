"""What a node becomes, apart from its edges. Nodes that are alike share one prototype."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from xdsl.dialects.builtin import ArrayAttr
from xdsl.ir import Attribute, Operation

from tf_translate.dialect.ir import tf
from tf_translate.dialect.ir.attributes import (
    FALSE,
    UNIT,
    has_kind,
    item_kind,
    python_value,
    string_attr,
    to_attribute,
)
from tf_translate.dialect.ir.conventions import COLOCATION, OUTPUT_SHAPES
from tf_translate.dialect.ir.dtypes import UNKNOWN, DType
from tf_translate.dialect.ir.functions import OUTPUT_NAMES, OWN_DEVICE
from tf_translate.dialect.ir.schema import OpSchema, builtin_names
from tf_translate.dialect.ir.signatures import check_signature
from tf_translate.dialect.ir.tensors import dtypes_agree, tensor_type
from tf_translate.dialect.ir.tf_executor import NODE_CLASSES
from tf_translate.dialect.ir.tf_type import PlaceholderAttr
from tf_translate.dialect.support.diagnostics import Place, TranslateError, did_you_mean, warn
from tf_translate.translate import protos
from tf_translate.translate.graphdef.templates import typing_proto
from tf_translate.translate.graphdef.typing_attrs import (
    arg_dtypes,
    counted_results,
    default_attrs,
    output_names,
    require_output_types,
    typing_of,
)
from tf_translate.translate.graphdef.wiring import Node
from tf_translate.translate.importer.functions import FunctionQueue
from tf_translate.translate.importer.op_classes import MERGED_OPS, choose_class
from tf_translate.translate.importer.options import ImportOptions, policy_of
from tf_translate.translate.importer.subgraphs import Subgraph
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import read_attr

_MOST_SHARED_ELEMENTS = 100


@dataclass
class Prototype:
    cls: type[Operation]
    properties: dict[str, Attribute]
    attributes: dict[str, Attribute]
    result_dtypes: Sequence[DType] = ()
    result_types: Sequence[Attribute] = ()
    is_executor_op: bool = False
    is_opaque: bool = False
    listed_tensors: int = 0
    """How many of the results a count such as `num_split` asks for."""
    needs_refs: Sequence[int] = ()
    """The operands that should be refs and are not."""
    mistyped: Mapping[int, DType] = field(default_factory=dict)
    """The operands whose dtype is not the one that the attributes ask for."""


class Prototypes:
    def __init__(self, functions: FunctionQueue, options: ImportOptions) -> None:
        self._functions = functions
        self._policy = policy_of(options)
        self.options = options
        self._prototypes: dict[tuple[object, ...], Prototype] = {}
        self._attributes: dict[bytes, Attribute] = {}
        self._unknown_ops: set[str] = set()
        self.colocations: set[str] = set()
        """The nodes that `_class` attributes have named so far."""

    def of(self, body: Subgraph, node: Node, operands: Sequence[DType]) -> Prototype:
        """Raises ValueError for a malformed node. A Const's prototype lacks its value."""
        proto = node.proto
        written = proto.attr
        if node.op != "Const":
            encoded = {name: written[name].SerializeToString() for name in written}
        else:
            encoded = {n: written[n].SerializeToString() for n in written if n != "value"}
            if "dtype" not in encoded and "value" in written:
                dtype = protos.AttrValue(type=written["value"].tensor.dtype)
                encoded["dtype"] = dtype.SerializeToString()
        is_stale = node in body.stale
        key = (node.op, proto.device, body.function is None, is_stale, *operands, *encoded.items())
        prototype = self._prototypes.get(key)
        if prototype is None:
            attrs = {name: self._attribute(name, encoded[name]) for name in sorted(encoded)}
            prototype = self._prototypes[key] = self._make(body, node, attrs, operands)
        return prototype

    def constant(self, value: Proto) -> Attribute:
        """Small constants repeat, and sharing them saves work in all that follows."""
        if not value.HasField("tensor"):
            _require_bound("value", read_attr(value))
        count = math.prod([dim.size for dim in value.tensor.tensor_shape.dim])
        if not 0 <= count <= _MOST_SHARED_ELEMENTS:
            return read_attr(value)
        encoded = value.SerializeToString()
        if encoded not in self._attributes:
            self._attributes[encoded] = read_attr(value)
        return self._attributes[encoded]

    def _attribute(self, name: str, encoded: bytes) -> Attribute:
        if encoded not in self._attributes:
            try:
                self._attributes[encoded] = read_attr(protos.AttrValue.FromString(encoded))
            except ValueError as error:
                if name == OUTPUT_SHAPES:
                    return UNIT
                raise ValueError(f"attribute '{name}': {error}") from None
        return self._attributes[encoded]

    def _make(
        self, body: Subgraph, node: Node, attrs: dict[str, Attribute], operands: Sequence[DType]
    ) -> Prototype:
        schema = body.index.schema(node.op)
        self._note_colocations(attrs.get("_class"))
        hint = attrs.pop(OUTPUT_SHAPES, None)
        if node in body.stale:
            hint = None
        for name, value in attrs.items():
            if schema and name in schema.attr:
                _require_bound(name, value)
        if schema is None:
            self._report_unknown(node, body.place(node))
            prototype = Prototype(tf.op_class(node.op), {}, attrs, is_opaque=True)
            self._functions.link(node.proto, None, attrs)
        else:
            for name, declared in schema.attr.items():  # Old writers left an empty list unset.
                is_needed = self._policy.mends_nodes or name in schema.typing_attrs
                if attrs.get(name) is UNIT and item_kind(declared.kind) and is_needed:
                    attrs[name] = ArrayAttr(())
            if node.op in self._functions.definitions:
                prototype = self._call_prototype(node, schema, attrs, operands)
            else:
                prototype = self._op_prototype(body, node, schema, attrs, operands)
        attrs = prototype.attributes
        if node in body.stale and node.op in MERGED_OPS:
            attrs["output_shapes"] = ArrayAttr(())
        wants_hints = self.options.infer_shapes or self.options.trust_output_shapes
        if hint is not None and wants_hints and has_kind(hint, "list(shape)"):
            attrs[OUTPUT_SHAPES] = hint
        if "device" in attrs:  # The op's own attribute must not be lost to the field.
            attrs[OWN_DEVICE] = attrs["device"]
        attrs["device"] = string_attr(node.proto.device)
        if issubclass(prototype.cls, tf.TFOp):
            prototype.properties, prototype.attributes = tf.split_attrs(prototype.cls.schema, attrs)
        return prototype

    def _call_prototype(
        self, node: Node, schema: OpSchema, attrs: dict[str, Attribute], operands: Sequence[DType]
    ) -> Prototype:
        """For a node whose op is a function of the library."""
        typing = typing_of(schema, attrs, operands)
        prototype = _typed_prototype(schema, typing, operands)
        bindings = {name: typing_proto(value) for name, value in typing.items()}
        callee = self._functions.function(node.op, bindings | dict(node.proto.attr))
        symbol = self._functions.require(callee)
        self._functions.link(node.proto, schema, attrs)
        attrs["f"] = symbol
        attrs.setdefault("_disable_call_shape_inference", FALSE)
        prototype.cls, prototype.attributes = tf.op_class("LegacyCall"), attrs
        return prototype

    def _op_prototype(
        self,
        body: Subgraph,
        node: Node,
        schema: OpSchema,
        attrs: dict[str, Attribute],
        operands: Sequence[DType],
    ) -> Prototype:
        typing = typing_of(schema, attrs, operands)
        prototype = _typed_prototype(schema, typing, operands)
        inferred = {n: to_attribute(typing[n], schema.attr[n].kind) for n in typing.keys() - attrs}
        attrs = prototype.attributes = default_attrs(schema) | attrs | inferred
        self._functions.link(node.proto, schema, attrs)
        results = prototype.result_dtypes
        prototype.is_executor_op = node.op in NODE_CLASSES
        if prototype.is_executor_op and not prototype.mistyped:  # The verifier lacks its signature.
            check_signature(schema, attrs, operands, results, strict=self._policy.checks_signatures)
        prototype.cls = choose_class(schema, attrs, typing, operands, results)
        if body.function is not None and node.op not in builtin_names():
            attrs[OUTPUT_NAMES] = to_attribute(output_names(schema, typing), "list(string)")
        return prototype

    def _note_colocations(self, groups: Attribute | None) -> None:
        if groups is not None and has_kind(groups, "list(string)"):
            for group in map(str, python_value(groups)):
                if group.startswith(COLOCATION):
                    self.colocations.add(group.removeprefix(COLOCATION))

    def _report_unknown(self, node: Node, place: Place) -> None:
        if node.op in self._unknown_ops:
            return
        self._unknown_ops.add(node.op)
        hint = "give its signature with -tf-extra-opdefs=FILE"
        if not self._policy.mends_nodes:
            raise TranslateError(
                f"unknown op '{node.op}'", place, hint=f"{hint}, or use -graphdef-to-ir"
            )
        mistyped = [name for name in builtin_names() if name.lower() == node.op.lower()]
        hint = did_you_mean(node.op, mistyped) or hint
        warn(f"unknown op '{node.op}' is kept opaque", place, hint=hint)


def _require_bound(name: str, value: Attribute) -> None:
    if isinstance(value, PlaceholderAttr):
        raise ValueError(f"attribute '{name}' is '${value.data}', which nothing gives a value")


def _typed_prototype(
    schema: OpSchema, typing: Mapping[str, Any], operands: Sequence[DType]
) -> Prototype:
    require_output_types(schema, typing)
    results = arg_dtypes(schema.outputs, typing)
    pairs = list(enumerate(zip(arg_dtypes(schema.inputs, typing), operands, strict=True)))
    return Prototype(
        tf.class_for(schema),
        {},
        {},
        results,
        [tensor_type(dtype) for dtype in results],
        listed_tensors=counted_results(schema, typing),
        needs_refs=[i for i, (a, b) in pairs if a.is_ref and not b.is_ref and b is not UNKNOWN],
        mistyped={index: a.base for index, (a, b) in pairs if not dtypes_agree(a, b)},
    )
