"""The tf_type dialect: the element types and attributes that builtin MLIR lacks.

A class says what its parameters are. xDSL's parser and printer, and ours, only handle the list.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from xdsl.dialects.builtin import BytesAttr, DictionaryAttr, StringAttr, SymbolRefAttr
from xdsl.ir import Attribute, Data, Dialect, TypeAttribute

from tf_translate.dialect.ir import dtypes

if TYPE_CHECKING:
    from xdsl.parser import AttrParser
    from xdsl.printer import Printer

Payload = TypeVar("Payload")
Shape: TypeAlias = tuple[int | None, ...] | None
"""`None` is an unknown rank; inside the tuple it is an unknown size."""


def shape_text(shape: Shape) -> str:
    """`2x?x3`, with `*` for an unknown rank and nothing for a scalar."""
    return "*" if shape is None else "x".join("?" if size is None else str(size) for size in shape)


class TFAttribute(Data[Payload]):
    """A type or attribute that is written as its name and then `<parameters>`, if it has any."""

    @property
    def parameters(self) -> Sequence[Attribute]:
        return ()

    @classmethod
    def data_from(cls, parameters: Sequence[Attribute]) -> Payload:
        """Raises ValueError for parameters that do not fit."""
        raise NotImplementedError

    def parameter_text(self, spell: Callable[[Attribute], str]) -> str:
        return f"<{', '.join(map(spell, self.parameters))}>" if self.parameters else ""

    def print_parameter(self, printer: Printer) -> None:
        printer.print_string(self.parameter_text(str))

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> Payload:
        angles = parser.Delimiter.ANGLE
        parameters = parser.parse_optional_comma_separated_list(angles, parser.parse_attribute)
        try:
            return cls.data_from(parameters or ())
        except ValueError as error:
            parser.raise_error(str(error))


class PlainType(TFAttribute[None], TypeAttribute):
    """A type without parameters, such as `!tf_type.string`."""

    def __init__(self, data: None = None) -> None:
        super().__init__(data)

    @classmethod
    def data_from(cls, parameters: Sequence[Attribute]) -> None:
        if parameters:
            raise ValueError(f"!{cls.name} has no parameters")


class HandleType(TFAttribute[tuple[Attribute, ...]], TypeAttribute):
    """`!tf_type.resource<tensor<f32>>`: a handle, with the types of what it holds if known."""

    @property
    def parameters(self) -> Sequence[Attribute]:
        return self.data

    @classmethod
    def data_from(cls, parameters: Sequence[Attribute]) -> tuple[Attribute, ...]:
        if not all(isinstance(parameter, TypeAttribute) for parameter in parameters):
            raise ValueError(f"the parameters of !{cls.name} must be types")
        return tuple(parameters)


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


class ShapeAttr(TFAttribute[Shape]):
    """`#tf_type.shape<2x?>`. Its parameter is no attribute: it is read as a tensor type's is."""

    name = "tf_type.shape"

    def parameter_text(self, spell: Callable[[Attribute], str]) -> str:
        return f"<{shape_text(self.data)}>"

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> Shape:
        with parser.in_angle_brackets():
            if parser.parse_optional_punctuation("*"):
                return None
            return tuple(None if size < 0 else size for size in parser.parse_dimension_list())


class FuncAttr(TFAttribute[tuple[str, DictionaryAttr]]):
    """`#tf_type.func<@name, {key = value}>`: a name with attributes. It is not a symbol use."""

    name = "tf_type.func"

    @property
    def parameters(self) -> Sequence[Attribute]:
        name, attributes = self.data
        return SymbolRefAttr(name) if name else StringAttr(""), attributes

    @classmethod
    def data_from(cls, parameters: Sequence[Attribute]) -> tuple[str, DictionaryAttr]:
        match parameters:
            case [SymbolRefAttr() as ref, DictionaryAttr() as attrs] if not ref.nested_references:
                return ref.root_reference.data, attrs
            case [StringAttr() as name, DictionaryAttr() as attributes]:
                return name.data, attributes
        raise ValueError("#tf_type.func takes a name and a dictionary")


class PlaceholderAttr(TFAttribute[str]):
    """`#tf_type.placeholder<"T">`: stands for a parameter of the enclosing function."""

    name = "tf_type.placeholder"

    @property
    def parameters(self) -> Sequence[Attribute]:
        return (StringAttr(self.data),)

    @classmethod
    def data_from(cls, parameters: Sequence[Attribute]) -> str:
        match parameters:
            case [StringAttr() as name]:
                return name.data
            case [BytesAttr() as encoded]:  # xDSL's parser makes this of what is not ASCII.
                return encoded.data.decode()
        raise ValueError("#tf_type.placeholder takes one string")


TFType = Dialect(
    "tf_type",
    [],
    [*PLAIN_TYPES.values(), ResourceType, VariantType, ShapeAttr, FuncAttr, PlaceholderAttr],
)
