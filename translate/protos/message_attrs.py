"""Any message as a dictionary attribute with its field names, and back.

Dtypes and shapes take their MLIR form, other enums are their names, and a map is a dictionary.
"""

from typing import Any

from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, FloatAttr, f64
from xdsl.ir import Attribute

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.attributes import python_value, to_attribute
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.tensors import MAX_RANK
from tf_translate.dialect.ir.tf_type import ShapeAttr
from tf_translate.translate.protos import Proto, is_map
from tf_translate.translate.protos.tensor_protos import read_shape, write_shape


def message_attr(message: Proto, skipped: str = "") -> DictionaryAttr:
    names = (field.name for field, _ in message.ListFields() if field.name != skipped)
    return DictionaryAttr({name: field_attr(message, name) for name in names})


def field_attr(message: Proto, name: str) -> Attribute:
    field, value = message.DESCRIPTOR.fields_by_name[name], getattr(message, name)
    if is_map(field):
        value_field = field.message_type.fields_by_name["value"]
        items = {key: _item_attr(value_field, value[key]) for key in sorted(value)}
        if all(key and isinstance(key, str) for key in items):
            return DictionaryAttr(items)
        return to_attribute(list(items.items()))  # MLIR's keys are names, so these go in pairs.
    if hasattr(value, "extend"):
        return ArrayAttr(_item_attr(field, item) for item in value)
    return _item_attr(field, value)


def _item_attr(field: Any, value: Any) -> Attribute:
    if field.message_type is not None:
        is_shape = field.message_type.name == "TensorShapeProto" and len(value.dim) <= MAX_RANK
        return ShapeAttr(read_shape(value)) if is_shape else message_attr(value)
    if field.enum_type is not None and value in field.enum_type.values_by_number:
        is_dtype = field.enum_type.name == "DataType" and value in dtypes.BY_NUMBER
        value = (
            dtypes.BY_NUMBER[value] if is_dtype else field.enum_type.values_by_number[value].name
        )
    if field.type == field.TYPE_UINT64 and value >= 1 << 63:
        value -= 1 << 64
    return FloatAttr(value, f64) if field.type == field.TYPE_DOUBLE else to_attribute(value)


def set_fields(message: Proto, attribute: Attribute) -> None:
    """Raises TypeError or ValueError for an attribute that does not fit the message."""
    message.SetInParent()
    if isinstance(attribute, ShapeAttr) and message.DESCRIPTOR.name == "TensorShapeProto":
        write_shape(attribute.data, message)
    elif isinstance(attribute, DictionaryAttr):
        for name, value in attribute.data.items():
            set_field(message, name, value)
    else:
        raise ValueError(f"a {message.DESCRIPTOR.name} must be a dictionary")


def set_field(message: Proto, name: str, attribute: Attribute) -> None:
    field = message.DESCRIPTOR.fields_by_name.get(name)
    if field is None:
        raise ValueError(f"a {message.DESCRIPTOR.name} has no field '{name}'")
    message.SetInParent()
    target = getattr(message, name)
    if is_map(field):
        value_field = field.message_type.fields_by_name["value"]
        for key, item in _pairs(attribute):
            if value_field.message_type is None:
                target[key] = _scalar(value_field, item)
            else:
                set_fields(target[key], item)
    elif hasattr(target, "extend"):
        for item in _items(attribute):
            if field.message_type is None:
                target.append(_scalar(field, item))
            else:
                set_fields(target.add(), item)
    elif field.message_type is None:
        setattr(message, name, _scalar(field, attribute))
    else:
        set_fields(target, attribute)


def _items(attribute: Attribute) -> tuple[Attribute, ...]:
    if not isinstance(attribute, ArrayAttr):
        raise ValueError(f"{attribute!s:.40} must be a list")
    return attribute.data


def _pairs(attribute: Attribute) -> list[tuple[Any, Attribute]]:
    if isinstance(attribute, DictionaryAttr):
        return list(attribute.data.items())
    return [(python_value(key), value) for key, value in map(_items, _items(attribute))]


def _scalar(field: Any, attribute: Attribute) -> Any:
    value = python_value(attribute)
    if isinstance(value, DType):
        return value.number
    if field.type == field.TYPE_UINT64 and isinstance(value, int):
        return value % (1 << 64)
    return value.encode() if field.type == field.TYPE_BYTES and isinstance(value, str) else value
