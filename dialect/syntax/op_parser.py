"""Read ops in generic form, and the regions, blocks and values that all forms share."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from xdsl.dialects.builtin import (
    DenseArrayBase,
    DenseIntOrFPElementsAttr,
    FunctionType,
    LocationAttr,
    ModuleOp,
    StringAttr,
    SymbolRefAttr,
    i32,
)
from xdsl.dialects.func import CallOp, FuncOp, ReturnOp
from xdsl.ir import Attribute, Block, Operation, Region, SSAValue
from xdsl.irdl import IRDLOperation

from tf_translate.dialect.ir import tf
from tf_translate.dialect.ir.locations import remember_position
from tf_translate.dialect.ir.op_checks import CheckedOp
from tf_translate.dialect.ir.signatures import LEGACY_SEGMENTS
from tf_translate.dialect.ir.tf_executor import TFExecutor
from tf_translate.dialect.ir.tf_regions import REGION_OPS
from tf_translate.dialect.ir.tf_saved_model import TFSavedModel
from tf_translate.dialect.ir.xdsl_compat import (
    add_arguments,
    append_ops,
    file_location,
    new_op,
    type_of,
)
from tf_translate.dialect.support.diagnostics import did_you_mean, plural
from tf_translate.dialect.syntax.attribute_parser import AttributeParser
from tf_translate.dialect.syntax.foreign import UNREGISTERED_HINT, as_builtin
from tf_translate.dialect.syntax.scanner import SPACE, SUFFIX_NAME, WORD, token

_USE = token(rf"%({SUFFIX_NAME})(?:#(\d{{1,18}}+))?{SPACE}(,?)")
_RESULT = token(rf"%({SUFFIX_NAME}){SPACE}(?::{SPACE}(\d{{1,18}}+){SPACE})?([,=])")
_VALUE_NAME = token(f"%({SUFFIX_NAME})")
_LABEL = token(rf"\^({SUFFIX_NAME})")
_RESULT_NAME = rf"%{SUFFIX_NAME}(?::\d++)?{SPACE}"
_RESULTS = token(rf"{_RESULT_NAME}(?:,{SPACE}{_RESULT_NAME})*+=")
_OTHER_OPS: list[type[Operation]] = [ModuleOp, FuncOp, ReturnOp, CallOp, *REGION_OPS]
_CLASSES = {c.name: c for c in (*_OTHER_OPS, *TFExecutor.operations, *TFSavedModel.operations)}
_FULL_NAMES = {
    "module": ModuleOp.name,
    "constant": "arith.constant",
    **dict.fromkeys(("func", "builtin.func"), FuncOp.name),
    **dict.fromkeys(("return", "std.return"), ReturnOp.name),
    **dict.fromkeys(("call", "std.call"), CallOp.name),
}
"""For the names that leave the dialect out, and those of older releases."""
_REQUIRED: dict[type[Operation], dict[str, type[Attribute]]] = {
    FuncOp: {"sym_name": StringAttr, "function_type": FunctionType},
    CallOp: {"callee": SymbolRefAttr},
}
_VISIBILITIES = tuple(map(StringAttr, ("public", "private", "nested")))

Attributes: TypeAlias = dict[str, Attribute]
Argument: TypeAlias = tuple[re.Match[str], Attribute, LocationAttr | None]
"""The name, type and location of a block's argument."""


class OpParser(AttributeParser):
    def __init__(
        self,
        text: str,
        filename: str,
        allow_unregistered: bool,
        custom_forms: Mapping[str, Callable[..., Operation]],
    ) -> None:
        super().__init__(text, filename, allow_unregistered)
        self._custom_forms = custom_forms
        self._file = StringAttr(filename)
        self._classes = dict(_CLASSES)
        self.values: dict[str, Sequence[SSAValue]] = {}
        self.implied_ops: Sequence[Operation] = ()
        """The ops inside the one just read that have no text of their own for a location."""
        self._blocks: dict[str, tuple[Block, int]] = {}

    def operation(self) -> Operation:
        names: list[re.Match[str]] = []
        if self.at("%"):
            while not names or names[-1][3] == ",":
                names.append(self.require(_RESULT, "results such as '%name ='"))
        start = self.position
        line, column = self.line_and_column(start)
        if self.at('"'):
            op = self.generic_op()
        else:
            op = self.custom_op(self.require(WORD, "an op")[1], start)
        written = self.optional_location()
        location = written or file_location(self._file, line, column)
        for each in (op, *self.implied_ops):
            each.location = location
            if written:
                remember_position(each, self.filename, line, column)
        self.implied_ops = ()
        if type(op) is FuncOp or type(op) is ModuleOp:
            self._check_container(op, start)
        if names:
            self._name_results(names, op)
        return op

    def at_results(self) -> bool:
        return bool(_RESULTS.match(self.text, self.position))

    def _name_results(self, names: list[re.Match[str]], op: Operation) -> None:
        results = tuple(op.results)
        first = 0
        for name in names:
            count = int(name[2]) if name[2] else 1
            if not count:
                self.fail("a name must stand for at least 1 result", name.start())
            self._bind(name, results[first : first + count])
            first += count
        if first != len(results):
            cause = f"{op.name} has {plural(len(results), 'result')}, but this names {first}"
            self.fail(cause, names[0].start())

    def _bind(self, name: re.Match[str], values: Sequence[SSAValue]) -> None:
        if name[1] in self.values:
            self.fail(f"%{name[1]} is defined twice", name.start())
        self.values[name[1]] = values

    def operands(self) -> list[SSAValue]:
        """Any number of values, with commas."""
        found: list[SSAValue] = []
        while use := self.match(_USE):
            name, number, comma = use.groups()
            values = self.values.get(name)
            if values is None:
                self.fail(f"%{name} is not defined before this use", use.start())
            index = int(number) if number else 0
            if index >= len(values):
                cause = f"there is no %{name}#{index}: %{name} has {plural(len(values), 'result')}"
                self.fail(cause, use.start())
            found.append(values[index])
            if not comma:
                return found
        return self.expected("a value such as %0") if found else found

    def operands_in_parentheses(self) -> list[SSAValue]:
        self.expect("(")
        found = self.operands()
        self.expect(")")
        return found

    def check_types(self, values: Sequence[SSAValue], types: Sequence[Attribute], at: int) -> None:
        if len(values) != len(types):
            cause = f"{plural(len(types), 'type')} given for {plural(len(values), 'operand')}"
            self.fail(cause, at)
        for index, value in enumerate(values):
            if type_of(value) is not types[index] and type_of(value) != types[index]:
                self.fail(f"operand {index} is {value.type}, but is used as {types[index]}", at)

    def result_types(self, operands: Sequence[SSAValue]) -> list[Attribute]:
        """Read `: (inputs) -> results`, and check the inputs."""
        self.expect(":")
        start = self.position
        inputs, results = self.signature()
        self.check_types(operands, inputs, start)
        return results

    def more_attributes(self, spelled: Attributes, keyword: str = "") -> Attributes:
        """What an op's syntax has spelled out, with the dictionary that may follow `keyword`."""
        start = self.position
        is_there = self.accept_word(keyword) if keyword else self.at("{")
        written = self.dictionary() if is_there else {}
        if twice := spelled.keys() & written.keys():
            self.fail(f"the attribute '{min(twice)}' is given twice", start)
        return spelled | written

    def custom_op(self, name: str, start: int) -> Operation:
        """An op in its own syntax, from just after its name."""
        if parse := self._custom_forms.get(_FULL_NAMES.get(name, name)):
            return parse(self)
        cls = None if name.startswith("tf.") else self.op_class(name, start)
        if cls is None or not issubclass(cls, IRDLOperation):
            hint = f'write it in generic form: "{name}"(operands) : (types) -> types'
            self.fail(f"{name} has no custom form", start, hint=hint)
        return self.foreign.custom_op(cls, self.values, self._block_named)

    def op_class(self, name: str, start: int) -> type[Operation]:
        cls = self._classes.get(_FULL_NAMES.get(name, name))
        if cls is None:
            dialect, _, short_name = name.partition(".")
            if dialect == "tf" and short_name and "\0" not in name:
                cls = tf.op_class(short_name)
            elif dialect not in ("tf", "tf_executor", "tf_saved_model"):
                cls = self.foreign.op_class(name)
            if cls is None:
                hint = did_you_mean(name, _CLASSES) or UNREGISTERED_HINT
                self.fail(f"unknown op '{name}'", start, hint=hint)
            self._classes[name] = cls
        return cls

    def generic_op(self) -> Operation:
        start = self.position
        cls = self.op_class(self.quoted_name(), start)
        operands = self.operands_in_parentheses()
        successors = self.items("[", self._successor, "]") if self.at("[") else ()
        properties = {}
        if self.accept("<"):
            properties = self.dictionary()
            self.expect(">")
        regions: Sequence[Region] = ()
        if self.at("("):
            regions = self.items("(", lambda: self.region(isolated=cls in (FuncOp, ModuleOp)), ")")
        attributes = self.optional_dictionary()
        if twice := properties.keys() & attributes.keys():
            self.fail(f"the attribute '{min(twice)}' is given twice", start)
        result_types = self.result_types(operands)
        try:
            op = self.build(cls, operands, result_types, attributes, properties)
        except ValueError as error:
            self.fail(str(error), start)
        for region in regions:
            op.add_region(region)
        if successors:
            op.successors = successors
        return op

    def _check_container(self, op: Operation, start: int) -> None:
        """What all code takes for granted of a module or function, the verifier included."""
        if op.operands or op.results or len(op.regions) != 1:
            self.fail(f"{op.name} needs one region, and has no operands or results", start)
        if type(op) is ModuleOp and (len(_with_block(op.body).blocks) != 1 or op.body.block.args):
            self.fail("a module needs one block, without arguments", start)
        if not isinstance(op.properties.get("sym_name", self._file), StringAttr):
            self.fail(f"{op.name} needs a valid 'sym_name'", start)
        visibility = op.properties.get("sym_visibility")
        if visibility is not None and visibility not in _VISIBILITIES:
            self.fail("the visibility must be public, private or nested", start)

    def body(self, arguments: Sequence[Argument] = (), *, isolated: bool = False) -> Region:
        """A region that has a block even if it is written `{}`."""
        return _with_block(self.region(arguments, isolated=isolated))

    def region(self, arguments: Sequence[Argument] = (), *, isolated: bool = False) -> Region:
        outer_values, outer_blocks = self.values, self._blocks
        if isolated:
            self.values = {}
        visible = len(self.values)
        self._blocks = {}
        region = Region()
        self.expect("{")
        self.descend()
        if arguments or not self.at(("}", "^")):
            region.add_block(self._fill(Block(), arguments))
        while not self.accept("}"):
            block = self._successor()
            if block.parent is not None:
                self.fail("this block is defined twice")
            named = self.items("(", self._block_argument, ")") if self.at("(") else ()
            self.expect(":")
            region.add_block(self._fill(block, named))
        self.ascend()
        for label, (block, position) in self._blocks.items():
            if block.parent is None:
                self.fail(f"^{label} is not defined in this region", position)
        while len(self.values) > visible:
            self.values.popitem()
        self.values, self._blocks = outer_values, outer_blocks
        return region

    def argument_name(self) -> re.Match[str]:
        name = self.require(_VALUE_NAME, "an argument such as %arg0")
        self.expect(":")
        return name

    def _block_argument(self) -> Argument:
        return self.argument_name(), self.type(), self.optional_location()

    def _successor(self) -> Block:
        label = self.require(_LABEL, "a block such as ^bb0")
        return self._block_named(label[1], label.start())

    def _block_named(self, label: str, position: int) -> Block:
        return self._blocks.setdefault(label, (Block(), position))[0]

    def _fill(self, block: Block, arguments: Sequence[Argument]) -> Block:
        add_arguments(block, [argument_type for _, argument_type, _ in arguments])
        for (name, _, location), value in zip(arguments, block.args, strict=True):
            value.location = location or value.location
            self._bind(name, (value,))
        ops = []
        while not self.at(("}", "^")):
            if self.position == len(self.text):
                self.expected("'}'")
            ops.append(self.operation())
        append_ops(block, ops)
        return block

    @staticmethod
    def build(
        cls: type[Operation],
        operands: Sequence[SSAValue],
        result_types: Sequence[Attribute],
        attributes: Attributes,
        properties: Attributes | None = None,
    ) -> Operation:
        """Make an op. Its class says what is a property, whichever dictionary it was written in."""
        properties = properties or {}
        written = properties | attributes
        declared: Any
        if schema := getattr(cls, "schema", None):
            declared = schema.properties
            if schema.is_opaque:
                return new_op(cls, operands, result_types, properties, attributes)
        elif issubclass(cls, CheckedOp):
            declared = cls.property_kinds
        elif issubclass(cls, IRDLOperation):
            declared = cls.get_irdl_definition().properties
            written |= {name: as_builtin(written[name]) for name in declared if name in written}
        else:
            return cls.create(
                operands=operands,
                result_types=result_types,
                properties=properties,
                attributes=attributes,
            )
        for name, kind in _REQUIRED.get(cls, {}).items():
            if not isinstance(written.get(name), kind):
                raise ValueError(f"{cls.name} needs a valid '{name}'")
        for name, legacy in LEGACY_SEGMENTS.items():
            if legacy in written and name in declared:
                written[name] = _as_array(written.pop(legacy))
        properties = {name: written.pop(name) for name in declared if name in written}
        op = new_op(cls, operands, result_types, properties, written)
        op.__post_init__()  # type: ignore[no-untyped-call]
        return op


def _with_block(region: Region) -> Region:
    if region.first_block is None:
        region.add_block(Block())
    return region


def _as_array(sizes: Attribute) -> Attribute:
    if isinstance(sizes, DenseIntOrFPElementsAttr) and sizes.get_element_type() == i32:
        return DenseArrayBase.from_list(i32, list(map(int, sizes.get_values())))
    return sizes
