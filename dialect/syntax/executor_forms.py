"""The custom syntax of the tf_executor ops: how each is read and printed.

A node's short form names one type and implies the rest. Where that would not read back as the
same op, it prints all its types, or in generic form if its syntax has no room for them.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from xdsl.dialects.builtin import ModuleOp, UnknownLoc
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation, SSAValue

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir import tf_executor as executor
from tf_translate.dialect.ir.attributes import FALSE, TRUE, int_attr, string_attr
from tf_translate.dialect.ir.tensors import spec_of, tensor_type
from tf_translate.dialect.ir.tf_executor import CONTROL, TOKEN, ExecutorOp, GraphOp, IslandOp
from tf_translate.dialect.ir.xdsl_compat import operands_of
from tf_translate.dialect.support import limits

if TYPE_CHECKING:
    from tf_translate.dialect.syntax.op_parser import Attributes, OpParser
    from tf_translate.dialect.syntax.op_printer import OpPrinter

_Types = Sequence[Attribute]

_PREDICATE, _INDEX = tensor_type(dtypes.BOOL, ()), tensor_type(dtypes.INT32, ())
SHORT_FORMS: dict[type[ExecutorOp], Callable[[Attribute], tuple[_Types, _Types]]] = {
    executor.SwitchOp: lambda data: ((data, _PREDICATE), (data, data)),
    executor.MergeOp: lambda data: ((data, data), (data, _INDEX)),
    executor.EnterOp: lambda data: ((data,), (data,)),
    executor.ExitOp: lambda data: ((data,), (data,)),
    executor.LoopCondOp: lambda data: ((data,), (data,)),
    executor.NextIterationSourceOp: lambda data: ((), (data, TOKEN)),
}
"""From the one type that is written, the types of the data operands and data results."""


def parse_container(
    cls: type[GraphOp | IslandOp], parser: OpParser, controls: Sequence[SSAValue] = ()
) -> Operation:
    """`{ops} {attributes}`. The terminator tells the results; without any it may be left out."""
    region = parser.body()
    block = region.blocks[-1]
    terminator = block.last_op
    if not isinstance(terminator, cls.terminator_class):
        terminator = executor.create_node(cls.terminator_class, (), (), {})
        block.add_op(terminator)
        parser.implied_ops = (terminator,)
    types = [value.type for value in terminator.data_operands]
    op = executor.create_node(cls, controls, types, parser.optional_dictionary())
    op.add_region(region)
    return op


def print_container(printer: OpPrinter, op: Operation, head: str = GraphOp.name) -> None:
    printer.write(f"{head} ")
    printer.region(op.regions[0])
    printer.write(printer.dictionary(op.attributes))


def parse_island(parser: OpParser) -> Operation:
    """`(%controls)`, and then a body or `wraps` and one op in generic form."""
    controls = parser.operands_in_parentheses() if parser.at("(") else ()
    if not parser.accept("wraps"):
        return parse_container(IslandOp, parser, controls)
    start = parser.position
    op = parser.generic_op()
    if type(op) in (FuncOp, ModuleOp):
        parser.fail(f"an island cannot wrap a {op.name}", start)
    island = IslandOp.wrapping(op, controls)
    parser.implied_ops = op, island.terminator
    return island


def print_island(printer: OpPrinter, op: IslandOp) -> None:
    controls = operands_of(op)
    head = f"{op.name}({printer.names.uses(controls)})" if controls else op.name
    inner = None if op.attributes else op.wrapped
    # The short form has room for one location only.
    if inner is not None and (
        inner.location is op.location
        or isinstance(inner.location, UnknownLoc)
        or inner.location == op.location
    ):
        printer.write(f"{head} wraps ")
        printer.generic_op(inner)
    else:
        print_container(printer, op, head)


def parse_node(cls: type[ExecutorOp], parser: OpParser) -> Operation:
    """`%operands : type {attributes}`, with a function type or the one type of the short form."""
    return _parse_types(cls, parser, parser.operands(), {})


def print_node(printer: OpPrinter, op: ExecutorOp, keywords: str = "") -> None:
    data = op.results[0].type
    if _has_types(op, *SHORT_FORMS[type(op)](data)):
        types = printer.attributes.text(data)
    elif isinstance(op, executor.ExitOp | executor.NextIterationSourceOp):
        printer.generic_op(op)
        return
    else:
        types = printer.signature(op)
    operands = f" {printer.names.uses(op.operands)}" if op.operands else ""
    _print(printer, op, f"{operands}{keywords} : {types}")


def parse_enter(parser: OpParser) -> Operation:
    """`%data frame "name" parallel_iterations 10 constant : type`"""
    operands = parser.operands()
    parser.expect_word("frame")
    spelled = {"frame_name": string_attr(parser.string())}
    iterations = executor.DEFAULT_PARALLEL_ITERATIONS
    if parser.accept_word("parallel_iterations"):
        iterations = parser.decimal(signed=True)
    spelled["parallel_iterations"] = int_attr(iterations)
    spelled["is_constant"] = TRUE if parser.accept_word("constant") else FALSE
    return _parse_types(executor.EnterOp, parser, operands, spelled)


def print_enter(printer: OpPrinter, op: executor.EnterOp) -> None:
    keywords = f" frame {printer.attributes.text(op.properties['frame_name'])}"
    if op.parallel_iterations != executor.DEFAULT_PARALLEL_ITERATIONS:
        keywords += f" parallel_iterations {op.parallel_iterations}"
    print_node(printer, op, f"{keywords} constant " if op.is_constant else keywords)


def parse_switch_n(parser: OpParser) -> Operation:
    """`%data, %index of 3 (%controls) : type`. The type is that of the results."""
    operands = parser.operands()
    parser.expect_word("of")
    start = parser.position
    count = parser.decimal()
    with parser.blaming(start):
        limits.spend(limits.LISTED_TENSORS, count)
    if parser.at("("):
        operands += parser.operands_in_parentheses()
    parser.expect(":")
    results = [parser.type()] * count
    attributes = parser.more_attributes({"num_outs": int_attr(count)})
    return executor.create_node(executor.SwitchNOp, operands, results, attributes)


def print_switch_n(printer: OpPrinter, op: executor.SwitchNOp) -> None:
    data, count = op.results[0].type, len(op.data_results)
    # Before inference TensorFlow prints this form too, though it cannot read it back.
    is_uninferred = spec_of(data).shape is None and op.data.type != data
    operand_types = (op.data.type, op.index.type) if is_uninferred else (data, _INDEX)
    if not _has_types(op, operand_types, [data] * count):
        printer.generic_op(op)
        return
    controls = f" ({printer.names.uses(op.control_operands)})" if op.control_operands else ""
    operands = printer.names.uses(op.data_operands)
    _print(printer, op, f" {operands} of {count}{controls} : {printer.attributes.text(data)}")


def parse_sink(parser: OpParser) -> Operation:
    """`[%token] %data, %controls : type`"""
    parser.expect("[")
    operands = parser.operands()
    parser.expect("]")
    operands += parser.operands()
    parser.expect(":")
    start = parser.position
    parser.check_types(operands[:2], (TOKEN, parser.type()), start)
    attributes = parser.optional_dictionary()
    return executor.create_node(executor.NextIterationSinkOp, operands, (), attributes)


def print_sink(printer: OpPrinter, op: executor.NextIterationSinkOp) -> None:
    token, others = printer.names.use(op.token), printer.names.uses(op.operands[1:])
    _print(printer, op, f"[{token}] {others} : {printer.attributes.text(op.data.type)}")


def parse_control_trigger(parser: OpParser) -> Operation:
    """`%controls`. Without any, what follows may be the results of the next op."""
    operands = () if parser.at_results() else parser.operands()
    attributes = parser.optional_dictionary()
    return executor.create_node(executor.ControlTriggerOp, operands, (), attributes)


def print_control_trigger(printer: OpPrinter, op: Operation) -> None:
    _print(printer, op, f" {printer.names.uses(op.operands)}")


def _parse_types(
    cls: type[ExecutorOp], parser: OpParser, operands: Sequence[SSAValue], spelled: Attributes
) -> Operation:
    parser.expect(":")
    start = parser.position
    inputs: _Types
    if parser.at("("):
        inputs, results = parser.signature()
    else:
        implied_inputs, data_results = SHORT_FORMS[cls](parser.type())
        # Only the first operand must have the very type. The verifier checks the others.
        inputs, results = implied_inputs[:1], [*data_results, CONTROL]
    parser.check_types(operands[: len(inputs)], inputs, start)
    return parser.build(cls, operands, results, parser.more_attributes(spelled))


def _print(printer: OpPrinter, op: Operation, middle: str) -> None:
    printer.write(f"{op.name}{middle}{printer.dictionary(op.attributes)}")


def _has_types(op: ExecutorOp, operands: _Types, results: _Types) -> bool:
    actual = [value.type for value in op.data_operands], [value.type for value in op.data_results]
    return actual == (list(operands), list(results))
