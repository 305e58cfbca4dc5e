"""StableHLO's own attributes, and how each kind of attribute holds a Python value."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from xdsl.dialects.builtin import DenseArrayBase, i64
from xdsl.ir import Attribute, Data, SpacedOpaqueSyntaxAttribute

from tf_translate.dialect.ir.attributes import has_kind, python_value, to_attribute
from tf_translate.dialect.ir.constants import ConstantAttr, TensorAttr
from tf_translate.dialect.ir.dtypes import INT64

if TYPE_CHECKING:
    from xdsl.parser import AttrParser
    from xdsl.printer import Printer

Axes = Sequence[int]


class DotAxes(NamedTuple):
    lhs_batching_dimensions: Axes = ()
    rhs_batching_dimensions: Axes = ()
    lhs_contracting_dimensions: Axes = ()
    rhs_contracting_dimensions: Axes = ()


class GatherAxes(NamedTuple):
    offset_dims: Axes = ()
    collapsed_slice_dims: Axes = ()
    operand_batching_dims: Axes = ()
    start_indices_batching_dims: Axes = ()
    start_index_map: Axes = ()
    index_vector_dim: int = 0


class ScatterAxes(NamedTuple):
    """Field by field, these mean for the updates what GatherAxes mean for the result."""

    update_window_dims: Axes = ()
    inserted_window_dims: Axes = ()
    input_batching_dims: Axes = ()
    scatter_indices_batching_dims: Axes = ()
    scatter_dims_to_operand_dims: Axes = ()
    index_vector_dim: int = 0


class ConvolutionAxes(NamedTuple):
    """A character for each axis: batch, feature, input, output, or the number of a spatial one."""

    input: str
    """Such as `b01f`."""
    kernel: str
    """Such as `01io`."""
    output: str


class _Choice(Data[str], SpacedOpaqueSyntaxAttribute):
    """`#stablehlo<comparison_direction LT>`"""

    choices: ClassVar[Sequence[str]]

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> str:
        word = parser.parse_identifier()
        if word not in cls.choices:
            parser.raise_error(f"expected one of {', '.join(cls.choices)}")
        return word

    def print_parameter(self, printer: Printer) -> None:
        printer.print_string(self.data)


class _Fields(Data[Any]):
    """`#stablehlo.dot<lhs_contracting_dimensions = [1]>`, without the lists that are empty."""

    record: ClassVar[Any]

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> Any:
        def field() -> tuple[str, int | tuple[int, ...]]:
            name = parser.parse_identifier()
            if name not in cls.record._fields:
                parser.raise_error(f"#{cls.name} has no field '{name}'")
            parser.parse_punctuation("=")
            if name == "index_vector_dim":
                return name, parser.parse_integer()
            axes = parser.parse_comma_separated_list(parser.Delimiter.SQUARE, parser.parse_integer)
            return name, tuple(axes)

        return cls.record(**dict(parser.parse_comma_separated_list(parser.Delimiter.ANGLE, field)))

    def print_parameter(self, printer: Printer) -> None:
        fields = (
            f"{name} = {value if isinstance(value, int) else list(value)}"
            for name, value in self.data._asdict().items()
            if value != ()
        )
        printer.print_string(f"<{', '.join(fields)}>")


class _ConvolutionAttr(Data[ConvolutionAxes]):
    """`#stablehlo.conv<[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]>`"""

    name = "stablehlo.conv"

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> ConvolutionAxes:
        def label() -> str:
            return parser.parse_optional_identifier() or str(parser.parse_integer())

        def layout(ending: str) -> str:
            labels = parser.parse_comma_separated_list(parser.Delimiter.SQUARE, label)
            parser.parse_characters(ending)
            return "".join(labels)

        parser.parse_punctuation("<")
        return ConvolutionAxes(layout("x"), layout("->"), layout(">"))

    def print_parameter(self, printer: Printer) -> None:
        printer.print_string("<[{}]x[{}]->[{}]>".format(*map(", ".join, self.data)))


class Kind(NamedTuple):
    """A kind of attribute."""

    description: str
    admits: Callable[[Any], bool]
    wrap: Callable[[Any], Attribute]
    unwrap: Callable[[Any], Any] = python_value


ATTRIBUTES: list[type[Attribute]] = []


def _own_kind(cls: type[Data[Any]], normalize: Callable[[Any], Any]) -> Kind:
    ATTRIBUTES.append(cls)
    return Kind(
        f"a #{cls.name}",
        lambda attribute: isinstance(attribute, cls),
        lambda value: cls(normalize(value)),
        lambda attribute: attribute.data,
    )


def _choice(name: str, words: str) -> Kind:
    def checked(word: str) -> str:
        if word not in words.split():
            raise ValueError(f"a {name} is one of {', '.join(words.split())}, not {word!r}")
        return word

    members = {"name": f"stablehlo.{name}", "choices": words.split()}
    return _own_kind(type(name, (_Choice,), members), checked)


def _fields(name: str, record: Any) -> Kind:
    def frozen(fields: Sequence[Any]) -> Any:
        return record(*(each if isinstance(each, int) else tuple(each) for each in fields))

    members = {"name": f"stablehlo.{name}", "record": record}
    return _own_kind(type(name, (_Fields,), members), frozen)


def _plain(description: str, kind: str) -> Kind:
    return Kind(description, lambda a: has_kind(a, kind), lambda value: to_attribute(value, kind))


def _is_pairs(attribute: Attribute) -> bool:
    spec = attribute.spec if isinstance(attribute, TensorAttr) else None
    return spec is not None and spec.dtype is INT64 and (spec.shape or ())[1:] == (2,)


def _pairs(pairs: Sequence[Sequence[int]]) -> Attribute:
    return TensorAttr.from_numpy(pairs, INT64) if pairs else TensorAttr.of(INT64, (0, 2), b"")


INTEGER = _plain("an integer", "int")
FLAG = _plain("true or false", "bool")
TENSOR = Kind("a constant", lambda a: isinstance(a, ConstantAttr), lambda a: a, lambda a: a)
INTEGERS = Kind(
    "an array<i64>",
    lambda attribute: isinstance(attribute, DenseArrayBase) and attribute.elt_type == i64,
    lambda values: DenseArrayBase.from_list(i64, list(values)),
)
PAIRS = Kind("a tensor<Nx2xi64>", _is_pairs, _pairs, lambda attribute: attribute.numpy().tolist())
DIRECTION = _choice("comparison_direction", "EQ NE GE GT LE LT")
COMPARISON = _choice("comparison_type", "NOTYPE FLOAT TOTALORDER SIGNED UNSIGNED")
FFT_TYPE = _choice("fft_type", "FFT IFFT RFFT IRFFT")
TRANSPOSITION = _choice("transpose", "NO_TRANSPOSE TRANSPOSE ADJOINT")
DOT_AXES = _fields("dot", DotAxes)
GATHER_AXES = _fields("gather", GatherAxes)
SCATTER_AXES = _fields("scatter", ScatterAxes)
CONVOLUTION_AXES = _own_kind(_ConvolutionAttr, ConvolutionAxes._make)
