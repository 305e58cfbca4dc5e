"""The tf dialect. Each op is a thin class made from its signature on first use: `tf.MatMulOp`."""

from __future__ import annotations

import keyword
import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, ClassVar, Self

from xdsl.dialects.builtin import (
    DenseArrayBase,
    DenseIntOrFPElementsAttr,
    LocationAttr,
    StringAttr,
    i32,
)
from xdsl.ir import Attribute, Operation, OpTraits, SSAValue
from xdsl.utils.exceptions import VerifyException

from tf_translate.dialect.ir.attributes import python_value, to_attribute
from tf_translate.dialect.ir.constants import ConstantAttr, TensorAttr
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.op_checks import CheckedOp
from tf_translate.dialect.ir.schema import REQUIRED, ArgSchema, OpSchema, find_schema
from tf_translate.dialect.ir.signatures import (
    OPERAND_SEGMENTS,
    RESULT_SEGMENTS,
    check_signature,
    grouped,
    list_lengths,
    typing_values,
)
from tf_translate.dialect.ir.tensors import (
    TensorSpec,
    spec_of,
    specs_agree,
)
from tf_translate.dialect.ir.traits import traits_of
from tf_translate.dialect.ir.xdsl_compat import (
    UNKNOWN_LOCATION,
    item_at,
    new_op,
    operands_of,
    type_of,
)


class TFOp(CheckedOp):
    """A TensorFlow op. Its inputs, outputs and attributes are Python attributes of their names."""

    schema: ClassVar[OpSchema]

    @classmethod
    def create(cls, **parts: Any) -> Self:
        """What xDSL's tools call. Constants become ours, and each property goes to its place."""
        properties, attributes = (
            {name: _adopted(value) for name, value in parts.pop(key, {}).items()}
            for key in ("properties", "attributes")
        )
        if not cls.schema.is_opaque:
            properties, attributes = split_attrs(cls.schema, attributes | properties)
        return super().create(properties=properties, attributes=attributes, **parts)

    def attr(self, name: str, default: Any = REQUIRED) -> Any:
        """An attribute as a Python value, whether it is written, derived or at its default."""
        attribute = self.properties.get(name)
        if attribute is None:
            attribute = self.attributes.get(name)
        if attribute is not None:
            return python_value(attribute)
        if name in self.schema.typing_attrs or name in self.schema.derived:
            derived = self.derived_attrs()
            if name in derived:
                return derived[name]
        declared = self.schema.attr.get(name)
        if declared is not None and declared.default is not REQUIRED:
            if "tensor" in declared.kind:
                return python_value(to_attribute(declared.default, declared.kind))
            return declared.default
        if default is REQUIRED:
            raise AttributeError(f"{self.name} has no attribute '{name}'")
        return default

    def set_attr(self, name: str, value: Any) -> None:
        """Set an attribute from a Python value or an xDSL attribute."""
        declared = self.schema.attr.get(name)
        store = self.properties if name in self.schema.properties else self.attributes
        store[name] = to_attribute(value, declared.kind if declared else None)

    def written_attrs(self) -> dict[str, Attribute]:
        return self.attributes | self.properties

    def derived_attrs(self) -> dict[str, Any]:
        """The attributes that follow from the operand and result types, as Python values."""
        schema = self.schema
        if schema.is_opaque:
            return {}
        operands, results = _specs(operands_of(self)), _specs(self.results)
        values = typing_values(schema, self.written_attrs(), _dtypes(operands), _dtypes(results))
        for name in schema.derived:
            if name not in schema.typing_attrs and name in schema.attr:
                derive = _DERIVED_FROM_SHAPES.get((schema.name, name), _from_results)
                value = derive(schema.attr[name].kind, operands, results)
                if value is not REQUIRED:
                    values[name] = value
        return values

    def list_lengths(self) -> dict[str, int]:
        if not self.schema.has_lists:
            return {}
        counts = len(operands_of(self)), len(self.results)
        return list_lengths(self.schema, self.written_attrs(), *counts)

    def named_operands(self) -> dict[str, Any]:
        """Each input's value, or tuple of values if it is a list."""
        return self._named(self.schema.inputs, self.operands)

    def named_results(self) -> dict[str, Any]:
        return self._named(self.schema.outputs, self.results)

    def _named(self, args: Sequence[ArgSchema], values: Sequence[SSAValue]) -> dict[str, Any]:
        groups = grouped(args, self.list_lengths(), tuple(values))
        return {arg.name: group if arg.size_attr else group[0] for arg, group in groups}

    def check(self, *, strict: bool = True) -> None:
        """Raise ValueError if the op does not fit its signature."""
        if self.schema.is_opaque:
            return
        operands, results = _specs(operands_of(self)), _specs(self.results)
        attrs = self.written_attrs()
        if not strict:
            attrs = {key: value for key, value in attrs.items() if key not in self.schema.derived}
        check_signature(self.schema, attrs, _dtypes(operands), _dtypes(results), strict=strict)
        if self.schema.name == "Const" and strict:
            _check_constant(attrs["value"], results[0])


def _adopted(attribute: Attribute) -> Attribute:
    if not isinstance(attribute, DenseIntOrFPElementsAttr):
        return attribute
    constant = TensorAttr.from_builtin(attribute)
    if constant and constant.data.dtype.part.kind == "float":
        # xDSL takes `0x7F800000` for the number 2139095040, and no trace tells the two apart.
        bits = constant.data.dtype.part.bits
        parts = (part for value in constant.stored_values() for part in (value.real, value.imag))
        if any(2 ** (bits - 2) <= part <= 2**bits or part == math.inf for part in parts):
            raise VerifyException("xDSL may have misread a hexadecimal float; read with -f tf")
    return constant or attribute


def _specs(values: Sequence[SSAValue]) -> list[TensorSpec]:
    return list(map(spec_of, map(type_of, values)))


def _dtypes(specs: Sequence[TensorSpec]) -> list[DType]:
    return [spec.dtype for spec in specs]


def _check_constant(value: Attribute, result: TensorSpec) -> None:
    if not isinstance(value, ConstantAttr):
        raise ValueError("the value must be a tensor, not a placeholder")
    held = value.spec
    if not specs_agree(held, result):
        raise ValueError(f"the value is a {held}, but the result is a {result}")


_Specs = Sequence[TensorSpec]


def _describe(kind: str, specs: _Specs) -> Any:
    values = tuple(spec.shape if "shape" in kind else spec.dtype.base for spec in specs)
    if kind.startswith("list("):
        return values
    return values[0] if values else REQUIRED


def _from_results(kind: str, operands: _Specs, results: _Specs) -> Any:
    return _describe(kind, results) if "shape" in kind or "type" in kind else REQUIRED


def _from_result_subtypes(kind: str, operands: _Specs, results: _Specs) -> Any:
    return _describe(kind, results[0].subtypes)


_DERIVED_FROM_SHAPES: dict[tuple[str, str], Callable[[str, _Specs, _Specs], Any]] = {
    ("VarHandleOp", "dtype"): _from_result_subtypes,
    ("VarHandleOp", "shape"): _from_result_subtypes,
    ("EmptyTensorList", "element_dtype"): _from_result_subtypes,
    ("TensorListReserve", "element_dtype"): _from_result_subtypes,
}


def python_name(name: str) -> str:
    """The member name for an input, output or attribute: `name` itself unless that is taken."""
    taken = keyword.iskeyword(name) or hasattr(TFOp, name) or name in _INSTANCE_MEMBERS
    return f"{name}_" if taken else name


_INSTANCE_MEMBERS = {"name", "schema", "traits", "properties", "attributes", "location"}


def _member(read: Callable[[TFOp, str], Any], name: str) -> property:
    return property(lambda op: read(op, name))


@cache
def class_for(schema: OpSchema) -> type[TFOp]:
    """The op class of a signature, registered or not."""
    members: dict[str, Any] = {}
    readers: list[tuple[Sequence[Any], Callable[[TFOp, str], Any]]] = [
        (schema.inputs, lambda op, name: op.named_operands()[name]),
        (schema.attrs, TFOp.attr),
        (schema.outputs, lambda op, name: op.named_results()[name]),
    ]
    if not schema.has_lists:  # Patterns read operands all the time, and each is at a fixed place.
        places = {arg.name: index for index, arg in enumerate(schema.inputs)}
        readers[0] = schema.inputs, lambda op, name: item_at(operands_of(op), places[name])
    for records, read in readers:
        for record in records:
            member = python_name(record.name)
            members[f"{member}_" if member in members else member] = _member(read, record.name)
    members |= {
        "name": f"tf.{schema.name}",
        "schema": schema,
        "traits": OpTraits(lambda: traits_of(schema)),
        "__module__": __name__,
    }
    return type(f"{schema.name}Op", (TFOp,), members)


@cache
def _opaque_schema(name: str) -> OpSchema:
    return OpSchema(name, is_stateful=True, is_opaque=True)


def op_class(name: str) -> type[TFOp]:
    """The class of the op called `name`, without `tf.`. An unknown op gets an opaque one."""
    return class_for(find_schema(name) or _opaque_schema(name))


def split_attrs(
    schema: OpSchema, attrs: Mapping[str, Attribute]
) -> tuple[dict[str, Attribute], dict[str, Attribute]]:
    """Sort attributes into properties and the rest."""
    properties = {name: value for name, value in attrs.items() if name in schema.properties}
    return properties, {name: value for name, value in attrs.items() if name not in properties}


def segment_sizes(schema: OpSchema, lengths: Mapping[str, int]) -> dict[str, Attribute]:
    """The properties by which MLIR tells several lists of operands or results apart."""
    sides = {OPERAND_SEGMENTS: schema.inputs, RESULT_SEGMENTS: schema.outputs}
    return {
        name: DenseArrayBase.from_list(i32, [lengths.get(arg.size_attr, 1) for arg in args])
        for name, args in sides.items()
        if name in schema.properties
    }


def create_op(
    name: str,
    operands: Sequence[SSAValue],
    result_types: Sequence[Attribute],
    attrs: Mapping[str, Any] | None = None,
    location: LocationAttr = UNKNOWN_LOCATION,
) -> TFOp:
    """Make an op as the importer would write it, from Python values or xDSL attributes.

    Defaults are added, and `T`, `N` and their like are written only where MLIR needs them.
    An op with several lists of operands needs their size attributes in `attrs`.
    """
    cls = op_class(name)
    schema = cls.schema
    op = new_op(cls, operands, result_types, {}, {}, location)
    for key, value in (attrs or {}).items():
        op.set_attr(key, value)
    if schema.is_opaque:
        return op
    op.properties |= segment_sizes(schema, op.list_lengths())
    # Working the types out takes most of the time, and most ops neither have nor need them.
    typing = schema.typing_attrs
    is_settled = typing.issubset(schema.derived) and typing.isdisjoint(op.attributes)
    implied = {} if is_settled else op.derived_attrs()
    for declared in schema.attrs:
        key = declared.name
        if key in schema.derived:
            if key in implied and key in schema.typing_attrs:
                op.attributes.pop(key, None)
        elif op.get_attr_or_prop(key) is None:
            value = implied.get(key, declared.default)
            if value is not REQUIRED:
                op.set_attr(key, value)
    return op


def device_of(op: object) -> str:
    """Empty for an op that is not placed, and for the block that owns an argument."""
    device = op.get_attr_or_prop("device") if isinstance(op, Operation) else None
    return device.data if type(device) is StringAttr else ""


def __getattr__(name: str) -> type[TFOp]:
    schema = find_schema(name.removesuffix("Op")) if name.endswith("Op") else None
    if schema is None:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return class_for(schema)
