"""Find the AttrValues of a node, and turn them and FullTypeDefs into attributes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr
from xdsl.ir import Attribute

from tf_translate.dialect.ir.attributes import UNIT, string_attr, to_attribute
from tf_translate.dialect.ir.conventions import OUTPUT_SHAPES
from tf_translate.dialect.ir.tensors import element_type
from tf_translate.dialect.ir.tf_type import FuncAttr, PlaceholderAttr, ShapeAttr
from tf_translate.translate import protos
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.tensor_protos import read_dtype, read_shape, read_tensor


def attr_of(node: Proto, name: str) -> Proto:
    """An attribute, or an empty value. `node.attr[name]` would add that value to the node."""
    return node.attr.get(name) or node.attr.GetEntryClass()().value


def listed_shapes(attrs: Mapping[str, Proto], name: str = OUTPUT_SHAPES) -> Sequence[Proto]:
    """The TensorShapeProtos in one of a node's attributes; none if it is absent."""
    return attrs[name].list.shape if name in attrs else ()


def functions_in(attrs: Mapping[str, Proto]) -> Iterator[Proto]:
    """The NameAttrLists among some attributes, and among their own attributes in turn."""
    pending = list(attrs.values())
    while pending:
        value = pending.pop()
        for function in [value.func] if value.HasField("func") else value.list.func:
            yield function
            pending += function.attr.values()


def read_func(proto: Proto) -> FuncAttr:
    attrs = {name: read_attr(proto.attr[name]) for name in sorted(proto.attr)}
    return FuncAttr((proto.name, DictionaryAttr(attrs)))


def _read_list(proto: Proto) -> Attribute:
    fields = proto.ListFields()
    return ArrayAttr(_READERS[field.name](item) for field, items in fields for item in items)


_READERS: dict[str | None, Callable[[Any], Attribute]] = {
    "s": string_attr,
    "i": lambda value: to_attribute(value, "int"),
    "f": lambda value: to_attribute(value, "float"),
    "b": lambda value: to_attribute(value, "bool"),
    "type": lambda number: element_type(read_dtype(number)),
    "shape": lambda shape: ShapeAttr(read_shape(shape)),
    "tensor": read_tensor,
    "func": read_func,
    "placeholder": PlaceholderAttr,
    "list": _read_list,
}


def read_attr(value: Proto) -> Attribute:
    """A function becomes a FuncAttr: only the importer knows which names are symbols."""
    field = value.WhichOneof("value")
    return UNIT if field is None else _READERS[field](getattr(value, field))


def read_full_type(proto: Proto) -> Attribute:
    """`["PRODUCT", ["TENSOR", ["FLOAT"]]]`: a name, its attribute if any, its arguments."""
    known = protos.POOL.FindEnumTypeByName("tensorflow.FullTypeId").values_by_number
    number = proto.type_id
    head = [known[number].name.removeprefix("TFT_") if number in known else number]
    if field := proto.WhichOneof("attr"):
        head.append(getattr(proto, field))
    return ArrayAttr([*map(to_attribute, head), *map(read_full_type, proto.args)])
