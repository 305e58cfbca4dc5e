"""Stop passing a value to or from the functions of a call, a conditional or a loop."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation

from tf_translate.dialect.analysis.call_graph import CallGraph
from tf_translate.dialect.analysis.graph_view import inner_value
from tf_translate.dialect.ir.functions import nested_ops
from tf_translate.dialect.ir.traits import CallKind, CallLike, trait_of
from tf_translate.tools.reducing import signatures


class PassedValue(NamedTuple):
    op: Operation
    position: int
    is_argument: bool
    is_result: bool
    """A loop's variable is both."""


def unused_passed_values(module: ModuleOp) -> list[PassedValue]:
    graph = CallGraph(module)
    counts = graph.use_counts()

    def is_private_to_one_op(function: FuncOp) -> bool:
        return counts[function.sym_name.data] == 1 and len(function.body.blocks) == 1

    found: list[PassedValue] = []
    for op in nested_ops(module):
        call, callees = trait_of(op, CallLike), graph.callees(op)
        if call and callees and all(map(is_private_to_one_op, callees)):
            found += _unused(op, call.kind, callees)
    return found


def _unused(op: Operation, kind: CallKind, callees: Sequence[FuncOp]) -> Iterator[PassedValue]:
    unused_results = [r.index for r in signatures.outer_results(op) if not r.uses]
    if kind is CallKind.WHILE:
        condition, body = callees
        for index in unused_results:
            variable, returned = body.args[index], signatures.returning_op(body).operands[index]
            is_only_returned = variable.has_one_use() and inner_value(returned) is variable
            if not condition.args[index].uses and (is_only_returned or not variable.uses):
                yield PassedValue(op, index, is_argument=True, is_result=True)
    elif kind in (CallKind.CALL, CallKind.IF, CallKind.CASE):
        for index in unused_results:
            yield PassedValue(op, index, is_argument=False, is_result=True)
        for index in range(len(callees[0].args)):
            if not any(function.args[index].uses for function in callees):
                yield PassedValue(op, index, is_argument=True, is_result=False)


def drop_passed_values(module: ModuleOp, values: Sequence[PassedValue]) -> None:
    graph = CallGraph(module)
    for op in dict.fromkeys(value.op for value in values):
        call, callees = trait_of(op, CallLike), graph.callees(op)
        assert call and callees
        arguments = {value.position for value in values if value.op is op and value.is_argument}
        results = {value.position for value in values if value.op is op and value.is_result}
        for function in callees[1:] if call.kind is CallKind.WHILE else callees:
            signatures.drop_results(function, results)
        for function in callees:
            signatures.drop_arguments(function, arguments)
        signatures.drop_operands(op, {call.own_operands + index for index in arguments})
        signatures.drop_op_results(op, results)
