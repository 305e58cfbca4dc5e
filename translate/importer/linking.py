"""Resolve the functions that the attributes of a node name."""

from xdsl.dialects.builtin import ArrayAttr, SymbolRefAttr
from xdsl.ir import Attribute

from tf_translate.dialect.ir.attributes import (
    has_kind,
)
from tf_translate.dialect.ir.schema import OpSchema, find_schema
from tf_translate.dialect.ir.tf_type import FuncAttr
from tf_translate.translate.importer.library import Function, Library
from tf_translate.translate.protos import Proto


def link_functions(
    library: Library, proto: Proto, schema: OpSchema | None, attrs: dict[str, Attribute]
) -> list[Function]:
    """Turn the attributes that name functions into symbols, and return those functions."""
    declared = schema.function_attrs if schema else ()
    linked: list[Function] = []

    def link(name: str, func: Proto) -> SymbolRefAttr | None:
        # SymbolicGradient may name an op, and an undeclared attribute may be a mere note.
        is_other = name not in declared or find_schema(func.name) is not None
        if func.name not in library.definitions and is_other:
            return None
        linked.append(library.function(func.name, func.attr))
        return SymbolRefAttr(linked[-1].symbol)

    for name, value in list(attrs.items()):
        if isinstance(value, ArrayAttr) and value.data and has_kind(value, "list(func)"):
            items = zip(value.data, proto.attr[name].list.func, strict=True)
            attrs[name] = ArrayAttr(
                symbol if (symbol := link(name, func)) and not func.attr else item
                for item, func in items
            )
    for name, value in list(attrs.items()):
        if not isinstance(value, FuncAttr):
            continue
        if not value.data[0] and name in declared:
            del attrs[name]
        elif symbol := link(name, proto.attr[name].func):
            attrs[name] = symbol
            attrs |= {f"{name}.{key}": inner for key, inner in value.data[1].data.items()}
    return linked
