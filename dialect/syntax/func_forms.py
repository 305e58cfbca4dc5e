"""The custom syntax of modules, functions, calls and returns: how each is read and printed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from xdsl.dialects.builtin import (
    ArrayAttr,
    DictionaryAttr,
    FunctionType,
    ModuleOp,
    StringAttr,
    SymbolRefAttr,
)
from xdsl.dialects.func import CallOp, FuncOp
from xdsl.ir import Attribute, Operation, Region

from tf_translate.dialect.ir.constants import ConstantAttr
from tf_translate.dialect.ir.functions import is_public
from tf_translate.dialect.ir.strings import bare_or_quoted
from tf_translate.dialect.ir.tensors import tensor_type
from tf_translate.dialect.ir.tf_saved_model import argument_attrs, result_attrs

if TYPE_CHECKING:
    from tf_translate.dialect.syntax.op_parser import Argument, Attributes, OpParser
    from tf_translate.dialect.syntax.op_printer import OpPrinter


def parse_module(parser: OpParser) -> Operation:
    """`module @name attributes {...} {...}`"""
    name: Attributes = {"sym_name": StringAttr(parser.symbol())} if parser.at("@") else {}
    module = parser.build(ModuleOp, (), (), parser.more_attributes(name, "attributes"))
    module.add_region(parser.body(isolated=True))
    return module


def print_module(printer: OpPrinter, op: ModuleOp) -> None:
    name = f" @{bare_or_quoted(op.sym_name.data)}" if op.sym_name else ""
    printer.write(f"module{name}{printer.dictionary(op.attributes, 'attributes ')} ")
    printer.region(op.body)


def parse_function(parser: OpParser) -> Operation:
    """`func.func private @name(%x: type {...}) -> (type {...}) attributes {...} {...}`"""
    spelled: Attributes = {}
    if parser.peek_word() in ("private", "public", "nested"):
        spelled["sym_visibility"] = StringAttr(parser.name("a visibility"))
    spelled["sym_name"] = StringAttr(parser.symbol())
    arguments: list[Argument] = []

    def annotated_type() -> tuple[Attribute, Attributes]:
        return parser.type(), parser.optional_dictionary()

    def parameter() -> tuple[Attribute, Attributes]:
        name = parser.argument_name() if parser.at("%") else None
        written_type, attrs = annotated_type()
        location = parser.optional_location()
        if name:
            arguments.append((name, written_type, location))
        return written_type, attrs

    start = parser.position
    inputs = parser.items("(", parameter, ")")
    outputs = []
    if parser.accept("->"):
        is_list = parser.at("(")
        outputs = parser.items("(", annotated_type, ")") if is_list else [(parser.type(), {})]
    types = ([each for each, _ in side] for side in (inputs, outputs))
    spelled["function_type"] = FunctionType.from_lists(*types)
    for name, side in (("arg_attrs", inputs), ("res_attrs", outputs)):
        if any(attrs for _, attrs in side):
            spelled[name] = ArrayAttr(DictionaryAttr(attrs) for _, attrs in side)
    function = parser.build(FuncOp, (), (), parser.more_attributes(spelled, "attributes"))
    has_body = parser.at("{") and not parser.at("{-#")
    if has_body and arguments and len(arguments) != len(inputs):
        parser.fail("either all arguments have names, or none has", start)
    function.add_region(parser.body(arguments, isolated=True) if has_body else Region())
    return function


def print_function(printer: OpPrinter, op: FuncOp) -> None:
    attrs = dict(op.attributes)
    keyword = "func" if printer.legacy else "func.func"
    if op.sym_visibility and not is_public(op):
        if printer.legacy:
            attrs["sym_visibility"] = op.sym_visibility
        else:
            keyword += f" {op.sym_visibility.data}"

    def annotated(types: Sequence[Attribute], dictionaries: Sequence[str]) -> str:
        return ", ".join(map(str.__add__, map(printer.attributes.text, types), dictionaries))

    inputs, outputs = op.function_type.inputs.data, op.function_type.outputs.data
    input_attrs = list(map(printer.dictionary, argument_attrs(op)))
    output_attrs = list(map(printer.dictionary, result_attrs(op)))
    with printer.names.scope(op.body):
        if op.is_declaration:
            arguments = annotated(inputs, input_attrs)
        else:
            arguments = ", ".join(map(printer.argument, op.args, input_attrs))
        printer.write(f"{keyword} @{bare_or_quoted(op.sym_name.data)}({arguments})")
        if outputs:
            results = annotated(outputs, output_attrs)
            is_bare = output_attrs == [""] and not isinstance(outputs[0], FunctionType)
            printer.write(f" -> {results}" if is_bare else f" -> ({results})")
        printer.write(printer.dictionary(attrs, "attributes "))
        if not op.is_declaration:
            printer.write(" ")
            printer.blocks(op.body, label_entry=False)


def parse_call(parser: OpParser) -> Operation:
    """`call @name(%x) {...} : (type) -> type`"""
    callee: Attributes = {"callee": SymbolRefAttr(parser.symbol())}
    operands = parser.operands_in_parentheses()
    attributes = parser.more_attributes(callee)
    return parser.build(CallOp, operands, parser.result_types(operands), attributes)


def print_call(printer: OpPrinter, op: CallOp) -> None:
    callee = f"{printer.attributes.text(op.callee)}({printer.names.uses(op.arguments)})"
    attrs = printer.dictionary(op.attributes)
    printer.write(f"{_keyword(printer, op)} {callee}{attrs} : {printer.signature(op)}")


def parse_terminator(cls: type[Operation], parser: OpParser) -> Operation:
    """`return %x, %y : type, type`, with attributes at either end. So are fetch and yield."""
    attributes = parser.optional_dictionary()
    operands = parser.operands()
    if operands:
        parser.expect(":")
        start = parser.position
        parser.check_types(operands, parser.types(), start)
    return parser.build(cls, operands, (), parser.more_attributes(attributes))


def print_terminator(printer: OpPrinter, op: Operation) -> None:
    types = printer.attributes.joined(op.operand_types)
    operands = f" {printer.names.uses(op.operands)} : {types}" if types else ""
    attrs = printer.dictionary(op.attributes)
    rest = attrs + operands if op.dialect_name() == "func" else operands + attrs
    printer.write(_keyword(printer, op) + rest)


def _keyword(printer: OpPrinter, op: Operation) -> str:
    """Directly inside a function, the func dialect's name is left out."""
    is_implied = printer.legacy or isinstance(op.parent_op(), FuncOp)
    return op.name.removeprefix("func.") if is_implied else op.name


def parse_constant(parser: OpParser) -> Operation:
    """`arith.constant dense<1.0> : type`, whose hexadecimal floats xDSL's parser would misread."""
    start = parser.position
    attributes = parser.optional_dictionary()
    value = attributes["value"] = parser.attribute()
    if isinstance(value, ConstantAttr):
        result = tensor_type(*value.spec)
    else:
        result = getattr(value, "type", None) or parser.fail("this value has no type", start)
    with parser.blaming(start):
        return parser.build(parser.op_class("arith.constant", start), (), (result,), attributes)
