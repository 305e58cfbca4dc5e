"""Apply a signature to a node's attributes, to learn its input and output dtypes."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from xdsl.ir import Attribute

from tf_translate.dialect.ir.attributes import UNIT, has_kind, python_value, to_attribute
from tf_translate.dialect.ir.dtypes import UNKNOWN, DType
from tf_translate.dialect.ir.schema import REQUIRED, ArgSchema, OpSchema
from tf_translate.dialect.ir.signatures import SignatureError, grouped, list_lengths
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import read_attr

MAX_LIST_LENGTH = 1_000_000


@cache
def default_attrs(schema: OpSchema) -> dict[str, Attribute]:
    declared = (attr for attr in schema.attrs if attr.default is not REQUIRED)
    return {attr.name: to_attribute(attr.default, attr.kind) for attr in declared}


def typing_of(
    schema: OpSchema, attrs: Mapping[str, Attribute], operands: Sequence[DType] | None
) -> dict[str, Any]:
    """The value of each typing attribute: as written, else from the operands, else the default."""
    values: dict[str, Any] = {}
    for name in schema.typing_attrs & attrs.keys():
        kind = schema.attr[name].kind
        if attrs[name] is UNIT and kind == "list(type)":
            values[name] = ()
            continue
        if not has_kind(attrs[name], kind):
            raise SignatureError(f"attribute '{name}' must be of kind {kind}")
        value = values[name] = python_value(attrs[name])
        if kind == "int" and not 0 <= value <= MAX_LIST_LENGTH:
            raise SignatureError(f"attribute '{name}' is {value}, not from 0 to {MAX_LIST_LENGTH}")
    defaults = default_attrs(schema)
    if operands is not None:
        for arg, group in grouped(schema.inputs, _lengths(schema, attrs, len(operands)), operands):
            known = [dtype.base for dtype in group if dtype is not UNKNOWN]
            if arg.number_attr:
                values.setdefault(arg.number_attr, len(group))
            if arg.type_list_attr:
                values.setdefault(arg.type_list_attr, tuple(dtype.base for dtype in group))
            elif arg.type_attr and known:
                values.setdefault(arg.type_attr, known[0])
    for name in schema.typing_attrs & defaults.keys():
        values.setdefault(name, python_value(defaults[name]))
    return values


def node_typing(schema: OpSchema, node_def: Proto, operand_count: int | None) -> dict[str, Any]:
    """The typing that a node tells before the dtypes of its inputs are known.

    Their number, if it is given, can tell the length of a list.
    """
    written = node_def.attr
    attrs = {name: read_attr(written[name]) for name in schema.typing_attrs if name in written}
    return typing_of(schema, attrs, None if operand_count is None else [UNKNOWN] * operand_count)


def _lengths(schema: OpSchema, attrs: Mapping[str, Attribute], count: int) -> dict[str, int]:
    try:
        try:
            return list_lengths(schema, {**default_attrs(schema), **attrs}, count, None)
        except SignatureError:  # A default length does not fit; the inputs may still tell it.
            return list_lengths(schema, attrs, count, None)
    except SignatureError as error:
        raise SignatureError(str(error).replace("operand", "input")) from None


def arg_length(arg: ArgSchema, typing: Mapping[str, Any]) -> int:
    if not arg.size_attr:
        return 1
    if arg.size_attr not in typing:
        raise SignatureError(f"the required attribute '{arg.size_attr}' is missing")
    return int(typing[arg.number_attr]) if arg.number_attr else len(typing[arg.type_list_attr])


def counted_results(schema: OpSchema, typing: Mapping[str, Any]) -> int:
    """How many results a number such as `num_split` asks for, which costs a file nothing."""
    return sum(arg_length(arg, typing) for arg in schema.outputs if arg.number_attr)


def output_names(schema: OpSchema, typing: Mapping[str, Any]) -> list[str]:
    """How an edge inside a function names each result: `y:0`."""
    return [f"{arg.name}:{i}" for arg in schema.outputs for i in range(arg_length(arg, typing))]


def arg_dtypes(args: Sequence[ArgSchema], typing: Mapping[str, Any]) -> list[DType]:
    """A dtype for each tensor, UNKNOWN where the type attribute has no value."""
    dtypes: list[DType] = []
    for arg in args:
        length = arg_length(arg, typing)
        if arg.type_list_attr:
            group = typing[arg.type_list_attr]
        else:
            group = [arg.dtype or typing.get(arg.type_attr, UNKNOWN)] * length
        dtypes += (dtype.ref for dtype in group) if arg.is_ref else group
    return dtypes


def require_output_types(schema: OpSchema, typing: Mapping[str, Any]) -> None:
    """An output's type may stay unknown only because an operand's is."""
    from_inputs = {arg.type_attr for arg in schema.inputs}
    for arg in schema.outputs:
        if arg.type_attr and arg.type_attr not in typing and arg.type_attr not in from_inputs:
            raise SignatureError(f"the required attribute '{arg.type_attr}' is missing")
