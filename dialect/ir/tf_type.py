"""The tf_type dialect: the element types and attributes that builtin MLIR lacks."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

from xdsl.dialects.builtin import DictionaryAttr
from xdsl.ir import Attribute, Data, Dialect, TypeAttribute

from tf_translate.dialect.ir import dtypes

if TYPE_CHECKING:
    from xdsl.parser import AttrParser
    from xdsl.printer import Printer

Shape: TypeAlias = tuple[int | None, ...] | None
"""`None` is an unknown rank; inside the tuple it is an unknown size."""


def shape_text(shape: Shape) -> str:
    """`2x?x3`, with `*` for an unknown rank and nothing for a scalar."""
    return "*" if shape is None else "x".join("?" if size is None else str(size) for size in shape)


class PlainType(Data[None], TypeAttribute):
    """A type without parameters, such as `!tf_type.string`."""

    def __init__(self, data: None = None) -> None:
        super().__init__(data)

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> None:
        return None

    def print_parameter(self, printer: Printer) -> None:
        pass


class HandleType(Data[tuple[Attribute, ...]], TypeAttribute):
    """A handle, with the tensor types of what it holds where those are known."""

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> tuple[Attribute, ...]:
        angles = parser.Delimiter.ANGLE
        return tuple(parser.parse_optional_comma_separated_list(angles, parser.parse_type) or ())

    def print_parameter(self, printer: Printer) -> None:
        if self.data:
            with printer.in_angle_brackets():
                printer.print_list(self.data, printer.print_attribute)


class ResourceType(HandleType):
    name = "tf_type.resource"


class VariantType(HandleType):
    name = "tf_type.variant"


PLAIN_TYPES: dict[dtypes.DType, type[PlainType]] = {
    dtype: type(
        f"{dtype.name.title().replace('_', '')}Type", (PlainType,), {"name": dtype.mlir[1:]}
    )
    for dtype in dtypes.BY_NUMBER.values()
    if dtype.mlir.startswith("!") and dtype not in (dtypes.RESOURCE, dtypes.VARIANT)
}


class ShapeAttr(Data[Shape]):
    """`#tf_type.shape<2x?>`"""

    name = "tf_type.shape"

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> Shape:
        with parser.in_angle_brackets():
            if parser.parse_optional_punctuation("*"):
                return None
            return tuple(None if size < 0 else size for size in parser.parse_dimension_list())

    def print_parameter(self, printer: Printer) -> None:
        printer.print_string(f"<{shape_text(self.data)}>")


class FuncAttr(Data[tuple[str, DictionaryAttr]]):
    """`#tf_type.func<@name, {key = value}>`: a name with attributes. It is not a symbol use."""

    name = "tf_type.func"

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> tuple[str, DictionaryAttr]:
        with parser.in_angle_brackets():
            name = parser.parse_optional_str_literal()
            if name is None:
                name = parser.parse_symbol_name().data
            parser.parse_punctuation(",")
            return name, DictionaryAttr(parser.parse_optional_dictionary_attr_dict())

    def print_parameter(self, printer: Printer) -> None:
        name, attributes = self.data
        with printer.in_angle_brackets():
            (printer.print_symbol_name if name else printer.print_string_literal)(name)
            printer.print_string(", ")
            printer.print_attribute(attributes)


class PlaceholderAttr(Data[str]):
    """`#tf_type.placeholder<"T">`: stands for a parameter of the enclosing function."""

    name = "tf_type.placeholder"

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> str:
        with parser.in_angle_brackets():
            return parser.parse_str_literal()

    def print_parameter(self, printer: Printer) -> None:
        with printer.in_angle_brackets():
            printer.print_string_literal(self.data)


TFType = Dialect(
    "tf_type",
    [],
    [*PLAIN_TYPES.values(), ResourceType, VariantType, ShapeAttr, FuncAttr, PlaceholderAttr],
)
