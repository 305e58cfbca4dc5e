"""Print a module as TensorFlow's MLIR does."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from io import StringIO
from typing import IO, Any, Literal, get_args

from xdsl.dialects.builtin import (
    ArrayAttr,
    DictionaryAttr,
    FunctionType,
    ModuleOp,
    NameLoc,
    UnknownLoc,
    UnregisteredOp,
)
from xdsl.dialects.func import CallOp, FuncOp, ReturnOp
from xdsl.ir import Attribute, Block, BlockArgument, Operation, Region

from tf_translate.dialect.ir.locations import location_name
from tf_translate.dialect.ir.tf_executor import GraphOp, IslandOp, YieldOp
from tf_translate.dialect.ir.xdsl_compat import operands_of, ops_of, type_of
from tf_translate.dialect.syntax.attribute_text import AttributeText
from tf_translate.dialect.syntax.executor_text import ExecutorText
from tf_translate.dialect.syntax.location_text import LocationAliases, inline_location
from tf_translate.dialect.syntax.strings import bare_or_quoted, quoted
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


def print_module(module: Operation, stream: IO[str], options: PrintOptions | None = None) -> int:
    """Write the text of a module, or of any op. Returns how many constants were elided."""
    return _Printer(module, stream, options or PrintOptions()).run()


def module_text(module: Operation, options: PrintOptions | None = None) -> str:
    stream = StringIO()
    print_module(module, stream, options)
    return stream.getvalue()


class _Printer:
    def __init__(self, root: Operation, stream: IO[str], options: PrintOptions) -> None:
        self._root = root
        self._stream = stream
        self._legacy = options.legacy_syntax
        self._locations = options.locations
        self._pieces: list[str] = []
        self._write = self._pieces.append
        self._indent = ""
        self._names = ValueNames()
        self._attributes = AttributeText(legacy=self._legacy, elide_above=options.elide_above)
        self._executor = ExecutorText(self._names, self._attributes)
        self._aliases = LocationAliases(root) if options.locations == "aliases" else None
        self._signatures: dict[tuple[int, ...], str] = {}
        self._custom: dict[type[Operation], Callable[[Any], None]] = {
            ModuleOp: self._module,
            FuncOp: self._function,
            ReturnOp: self._return,
            CallOp: self._call,
            GraphOp: self._graph,
            IslandOp: self._island,
            **dict.fromkeys(self._executor.forms, self._node),
        }

    def run(self) -> int:
        if self._aliases:
            self._pieces += self._aliases.definitions(early=True)
        self._names.name_results(self._root)
        self._ops([self._root])
        if self._aliases:
            self._pieces += self._aliases.definitions(early=False)
        self._flush()
        return self._attributes.elided_count

    def _flush(self) -> None:
        for piece in self._attributes.expanded("".join(self._pieces)):
            self._stream.write(piece)
        self._pieces.clear()

    def _ops(self, ops: Sequence[Operation]) -> None:
        for op in ops:
            self._write(self._indent + self._names.definition(op))
            self._custom.get(type(op), self._generic)(op)
            self._write(f"{self._location(op)}\n")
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

    def _region(self, region: Region) -> None:
        with self._names.scope(region):
            self._blocks(region, label_entry=True)

    def _blocks(self, region: Region, *, label_entry: bool) -> None:
        self._write("{\n")
        outer = self._indent
        for index, block in enumerate(region.blocks):
            if index or (label_entry and block.args):
                arguments = ", ".join(self._argument(argument) for argument in block.args)
                self._write(f"{outer}^bb{index}{f'({arguments})' if arguments else ''}:\n")
            self._indent = f"{outer}  "
            self._ops(ops_of(block))
        self._indent = outer
        self._write(f"{outer}}}")

    def _argument(self, argument: BlockArgument, attrs: str = "") -> str:
        text = f"{self._names.use(argument)}: {self._attributes.text(argument.type)}{attrs}"
        is_named = self._locations == "names" and location_name(argument.location) is not None
        if is_named or self._locations in ("inline", "aliases"):
            text += f" loc({inline_location(argument.location)})"
        return text

    def _dictionary(self, attrs: Mapping[str, Attribute], keyword: str = "") -> str:
        return f" {keyword}{self._attributes.dictionary(attrs)}" if attrs else ""

    def _generic(self, op: Operation) -> None:
        name, properties, attrs = op.name, op.properties, op.attributes
        if name == UnregisteredOp.name and isinstance(op, UnregisteredOp):
            name = op.op_name.data
            attrs = {key: value for key, value in attrs.items() if key != "op_name__"}
        if self._legacy:
            properties, attrs = {}, attrs | properties
        text = f"{quoted(name)}({self._names.uses(operands_of(op))})"
        if op.successors:
            text += f"[{', '.join(map(_label, op.successors))}]"
        if properties:
            text += f" <{self._attributes.dictionary(properties)}>"
        for index, region in enumerate(op.regions):
            self._write(f"{text}{', ' if index else ' ('}")
            self._region(region)
            text = ")" if index == len(op.regions) - 1 else ""
        self._write(f"{text}{self._dictionary(attrs)} : {self._signature(op)}")

    def _signature(self, op: Operation) -> str:
        inputs, results = list(map(type_of, operands_of(op))), list(map(type_of, op.results))
        key = (len(inputs), *map(id, inputs), *map(id, results))
        known = self._signatures.get(key)
        if known is None:
            known = self._signatures[key] = self._attributes.function_type(inputs, results)
        return known

    def _module(self, op: ModuleOp) -> None:
        name = f" @{bare_or_quoted(op.sym_name.data)}" if op.sym_name else ""
        self._write(f"module{name}{self._dictionary(op.attributes, 'attributes ')} ")
        self._region(op.body)

    def _function(self, op: FuncOp) -> None:
        attrs = dict(op.attributes)
        keyword = "func" if self._legacy else "func.func"
        if op.sym_visibility and op.sym_visibility.data != "public":
            if self._legacy:
                attrs["sym_visibility"] = op.sym_visibility
            else:
                keyword += f" {op.sym_visibility.data}"
        inputs, outputs = op.function_type.inputs.data, op.function_type.outputs.data
        argument_attrs = self._each_dictionary(op.arg_attrs, len(inputs))
        with self._names.scope(op.body):
            if op.is_declaration:
                arguments = self._with_attrs(inputs, argument_attrs)
            else:
                arguments = ", ".join(map(self._argument, op.args, argument_attrs))
            self._write(f"{keyword} @{bare_or_quoted(op.sym_name.data)}({arguments})")
            if outputs:
                result_attrs = self._each_dictionary(op.res_attrs, len(outputs))
                results = self._with_attrs(outputs, result_attrs)
                is_bare = result_attrs == [""] and not isinstance(outputs[0], FunctionType)
                self._write(f" -> {results}" if is_bare else f" -> ({results})")
            self._write(self._dictionary(attrs, "attributes "))
            if not op.is_declaration:
                self._write(" ")
                self._blocks(op.body, label_entry=False)

    def _each_dictionary(self, attrs: ArrayAttr[DictionaryAttr] | None, count: int) -> list[str]:
        texts = [self._dictionary(item.data) for item in attrs or ()]
        return (texts + [""] * count)[:count]

    def _with_attrs(self, types: Sequence[Attribute], attrs: Sequence[str]) -> str:
        return ", ".join(self._attributes.text(t) + a for t, a in zip(types, attrs, strict=True))

    def _func_keyword(self, op: Operation) -> str:
        is_implied = self._legacy or isinstance(op.parent_op(), FuncOp)
        return op.name.removeprefix("func.") if is_implied else op.name

    def _return(self, op: ReturnOp) -> None:
        attrs = self._dictionary(op.attributes)
        self._write(f"{self._func_keyword(op)}{attrs}{self._executor.typed_operands(op)}")

    def _call(self, op: CallOp) -> None:
        callee = f"{self._attributes.text(op.callee)}({self._names.uses(op.arguments)})"
        attrs = self._dictionary(op.attributes)
        self._write(f"{self._func_keyword(op)} {callee}{attrs} : {self._signature(op)}")

    def _graph(self, op: GraphOp) -> None:
        self._write(f"{op.name} ")
        self._region(op.regions[0])
        self._write(self._dictionary(op.attributes))

    def _island(self, op: IslandOp) -> None:
        controls = operands_of(op)
        head = f"{op.name}({self._names.uses(controls)})" if controls else op.name
        inner = None if op.attributes else op.wrapped
        # The short form has room for one location only.
        if inner is not None and (
            inner.location is op.location
            or type(inner.location) is UnknownLoc
            or inner.location == op.location
        ):
            self._write(f"{head} wraps ")
            self._generic(inner)
            return
        self._write(f"{head} ")
        self._region(op.regions[0])
        self._write(self._dictionary(op.attributes))

    def _node(self, op: Operation) -> None:
        text = self._executor.forms[type(op)](op)
        if text is None:
            self._generic(op)
        else:
            self._write(f"{op.name}{text}{self._dictionary(op.attributes)}")


def _label(block: Block) -> str:
    return f"^bb{block.parent.get_block_index(block)}" if block.parent else "^bb"
