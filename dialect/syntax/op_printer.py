"""Print ops in generic form, and the regions, blocks and locations that all forms share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import IO, Literal, get_args

from xdsl.dialects.builtin import ModuleOp, NameLoc, UnregisteredOp
from xdsl.ir import Attribute, BlockArgument, Operation, Region

from tf_translate.dialect.ir.locations import location_name
from tf_translate.dialect.ir.strings import quoted
from tf_translate.dialect.ir.tf_executor import YieldOp
from tf_translate.dialect.ir.xdsl_compat import operands_of, ops_of, type_of
from tf_translate.dialect.syntax.attribute_text import AttributeText
from tf_translate.dialect.syntax.location_text import LocationAliases, inline_location
from tf_translate.dialect.syntax.value_names import ValueNames

_PIECES_PER_WRITE = 2000
_Locations = Literal["names", "none", "inline", "aliases"]


@dataclass(frozen=True, kw_only=True)
class PrintOptions:
    locations: _Locations = "names"
    """`names` prints only the locations that hold a node name; the last two print them all."""
    legacy_syntax: bool = False
    """The spelling of 2020: `func @f`, `!tf.resource`, no properties."""
    elide_above: int | None = None
    """Leave out the values of a constant with more elements than this."""

    def __post_init__(self) -> None:
        if self.locations not in get_args(_Locations):
            raise ValueError(f"locations is one of {get_args(_Locations)}, not {self.locations!r}")


class OpPrinter:
    def __init__(
        self,
        root: Operation,
        stream: IO[str],
        options: PrintOptions,
        custom_forms: Mapping[type[Operation], Callable[..., None]],
    ) -> None:
        self._custom_forms = custom_forms
        self._root = root
        self._stream = stream
        self.legacy = options.legacy_syntax
        self._locations = options.locations
        self._pieces: list[str] = []
        self.write = self._pieces.append
        self._indent = ""
        self.names = ValueNames()
        self.attributes = AttributeText(legacy=self.legacy, elide_above=options.elide_above)
        self._aliases = LocationAliases(root) if options.locations == "aliases" else None
        self._signatures: dict[tuple[int, ...], str] = {}

    def run(self) -> int:
        if self._aliases:
            self._pieces += self._aliases.definitions(early=True)
        self.names.name_results(self._root)
        self._ops([self._root])
        if self._aliases:
            self._pieces += self._aliases.definitions(early=False)
        self._flush()
        return self.attributes.elided_count

    def _flush(self) -> None:
        for piece in self.attributes.expanded("".join(self._pieces)):
            self._stream.write(piece)
        self._pieces.clear()

    def _ops(self, ops: Sequence[Operation]) -> None:
        for op in ops:
            self.write(self._indent + self.names.definition(op))
            self._custom_forms.get(type(op), OpPrinter.generic_op)(self, op)
            self.write(f"{self._location(op)}\n")
            if len(self._pieces) > _PIECES_PER_WRITE:
                self._flush()

    def _location(self, op: Operation) -> str:
        location = op.location
        if self._locations == "names":
            has_name = type(location) is NameLoc or location_name(location) is not None
            if not has_name or type(op) is YieldOp:
                return ""
        elif self._locations == "none":
            return ""
        return (
            f" loc({self._aliases.alias(location) if self._aliases else inline_location(location)})"
        )

    def region(self, region: Region) -> None:
        with self.names.scope(region):
            self.blocks(region, label_entry=True)

    def blocks(self, region: Region, *, label_entry: bool) -> None:
        self.write("{\n")
        outer = self._indent
        for index, block in enumerate(region.blocks):
            # Without its label, an empty first block would read back as no block at all.
            would_vanish = block.first_op is None and type(region.parent) is not ModuleOp
            if index or (label_entry and (block.args or would_vanish)):
                arguments = f"({', '.join(map(self.argument, block.args))})" if block.args else ""
                self.write(f"{outer}{self.names.label(block)}{arguments}:\n")
            self._indent = f"{outer}  "
            self._ops(ops_of(block))
        self._indent = outer
        self.write(f"{outer}}}")

    def argument(self, argument: BlockArgument, attrs: str = "") -> str:
        text = f"{self.names.use(argument)}: {self.attributes.text(argument.type)}{attrs}"
        is_named = self._locations == "names" and location_name(argument.location) is not None
        if is_named or self._locations in ("inline", "aliases"):
            text += f" loc({inline_location(argument.location)})"
        return text

    def dictionary(self, attrs: Mapping[str, Attribute], keyword: str = "") -> str:
        return f" {keyword}{self.attributes.dictionary(attrs)}" if attrs else ""

    def generic_op(self, op: Operation) -> None:
        name, properties, attrs = op.name, op.properties, op.attributes
        if name == UnregisteredOp.name and isinstance(op, UnregisteredOp):
            name = op.op_name.data
            attrs = {key: value for key, value in attrs.items() if key != "op_name__"}
        if self.legacy:
            properties, attrs = {}, attrs | properties
        text = f"{quoted(name)}({self.names.uses(operands_of(op))})"
        if op.successors:
            text += f"[{', '.join(map(self.names.label, op.successors))}]"
        if properties:
            text += f" <{self.attributes.dictionary(properties)}>"
        for index, region in enumerate(op.regions):
            self.write(f"{text}{', ' if index else ' ('}")
            self.region(region)
            text = ")" if index == len(op.regions) - 1 else ""
        self.write(f"{text}{self.dictionary(attrs)} : {self.signature(op)}")

    def signature(self, op: Operation) -> str:
        inputs, results = list(map(type_of, operands_of(op))), list(map(type_of, op.results))
        key = (len(inputs), *map(id, inputs), *map(id, results))
        known = self._signatures.get(key)
        if known is None:
            known = self._signatures[key] = self.attributes.function_type(inputs, results)
        return known
