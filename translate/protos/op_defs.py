"""OpDef to signature."""

from typing import Any

from xdsl.dialects.builtin import ArrayAttr
from xdsl.ir import Attribute

from tf_translate.dialect.ir.attributes import has_kind, python_value
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.schema import REQUIRED, ArgSchema, AttrSchema, OpSchema
from tf_translate.dialect.ir.tf_type import FuncAttr
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import read_attr
from tf_translate.translate.protos.tensor_protos import read_dtype

_ITEM_KINDS = ("string", "int", "float", "bool", "type", "shape", "tensor", "func")
_KINDS = {*_ITEM_KINDS, *(f"list({kind})" for kind in _ITEM_KINDS)}
_TYPING_KINDS = {"type_attr": "type", "number_attr": "int", "type_list_attr": "list(type)"}


def read_op_def(op_def: Proto) -> OpSchema:
    """Raises ValueError for an OpDef that contradicts itself."""
    attrs = tuple(map(_read_attr_def, op_def.attr))
    kinds = {attr.name: attr.kind for attr in attrs}
    return OpSchema(
        op_def.name,
        tuple(_read_arg_def(arg, kinds) for arg in op_def.input_arg),
        tuple(_read_arg_def(arg, kinds) for arg in op_def.output_arg),
        attrs,
        is_stateful=op_def.is_stateful,
        is_commutative=op_def.is_commutative,
    )


def _read_arg_def(arg: Proto, kinds: dict[str, str]) -> ArgSchema:
    for field, kind in _TYPING_KINDS.items():
        name = getattr(arg, field)
        if name and kinds.get(name) != kind:
            raise ValueError(f"argument '{arg.name}' needs an attribute '{name}' of kind {kind}")
    if not (arg.type or arg.type_attr or arg.type_list_attr):
        raise ValueError(f"argument '{arg.name}' has no type")
    dtype = read_dtype(arg.type) if arg.type else None
    return ArgSchema(
        arg.name, dtype, arg.type_attr, arg.number_attr, arg.type_list_attr, arg.is_ref
    )


def _read_attr_def(attr: Proto) -> AttrSchema:
    if attr.type not in _KINDS:
        raise ValueError(f"attribute '{attr.name}' has the unknown kind '{attr.type}'")
    default = REQUIRED
    if attr.default_value.WhichOneof("value"):
        written = read_attr(attr.default_value)
        if not has_kind(written, attr.type):
            raise ValueError(f"the default of attribute '{attr.name}' is not of kind {attr.type}")
        default = _plain(written)
    allowed = _plain(read_attr(attr.allowed_values)) if attr.allowed_values.HasField("list") else ()
    has_minimum = attr.has_minimum and (attr.type == "int" or attr.type.startswith("list("))
    return AttrSchema(attr.name, attr.type, default, allowed, attr.minimum if has_minimum else None)


def _plain(attribute: Attribute) -> Any:
    if isinstance(attribute, ArrayAttr):
        return tuple(map(_plain, attribute.data))
    if isinstance(attribute, FuncAttr):
        return attribute.data[0]
    return attribute.data if isinstance(attribute, TensorAttr) else python_value(attribute)
