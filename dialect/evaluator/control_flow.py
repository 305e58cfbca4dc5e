"""Calls, branches and loops.

Each is a generator that yields the calls it needs and is sent their results. The interpreter
keeps the stack, so functions may nest more deeply than Python's own calls can.
"""

from collections.abc import Callable, Generator, Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np

from tf_translate.dialect.ir.conventions import branch_taken
from tf_translate.dialect.ir.traits import CallKind
from tf_translate.dialect.kernels.arrays import Array, require, scalar

Callee = TypeVar("Callee")
Calls: TypeAlias = Generator[tuple[Callee, list[Array]], list[Array], list[Array]]


def _is_true(condition: Array) -> bool:
    """A scalar is true unless it is zero or the empty string; any other tensor, unless empty."""
    return bool(condition.item() if condition.ndim == 0 else condition.size)


def _call(callees: Sequence[Callee], operands: list[Array]) -> Calls[Callee]:
    return (yield callees[0], operands)


def _if(callees: Sequence[Callee], operands: list[Array]) -> Calls[Callee]:
    then_branch, else_branch = callees
    condition, *arguments = operands
    return (yield then_branch if _is_true(condition) else else_branch, arguments)


def _case(callees: Sequence[Callee], operands: list[Array]) -> Calls[Callee]:
    index = scalar(operands[0], "the branch index")
    return (yield callees[branch_taken(index, len(callees))], operands[1:])


def _while(callees: Sequence[Callee], operands: list[Array]) -> Calls[Callee]:
    condition, body = callees
    while _is_true((yield condition, operands)[0]):
        operands = yield body, operands
    return operands


def _for(callees: Sequence[Callee], operands: list[Array]) -> Calls[Callee]:
    start, limit, step = (scalar(operand, "each bound of the loop") for operand in operands[:3])
    require(step != 0 or start == limit, "the loop's step is zero")
    values = operands[3:]
    for counter in range(start, limit, step or 1):
        values = yield callees[0], [np.array(counter, np.int32), *values]
    return values


CONTROL_FLOW: dict[CallKind, Callable[[Sequence[Any], list[Array]], Calls[Any]]] = {
    CallKind.CALL: _call,
    CallKind.BATCH: _call,  # A batch of one run.
    CallKind.IF: _if,
    CallKind.CASE: _case,
    CallKind.WHILE: _while,
    CallKind.FOR: _for,
}
