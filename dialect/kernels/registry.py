"""The table of kernels, and how one is run.

A kernel never writes into an operand, and may return a view of one. It need not give its results
their dtypes. It raises KernelError where TensorFlow would fail, unless NumPy fails with a clear
message anyway, and Declined for what it does not implement.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from tf_translate.dialect.ir.dtypes import RESOURCE, UNKNOWN, VARIANT
from tf_translate.dialect.ir.rules import Declined, FunctionT, RuleTable, by_input, op_keyword
from tf_translate.dialect.ir.tensors import spec_of
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.kernels.arrays import Array, KernelError

KERNELS = RuleTable("tf_translate.dialect.kernels.rules")
kernel = KERNELS.register
ELEMENTWISE: set[str] = set()
"""The ops whose operands broadcast, and whose results depend on one element of each."""


def elementwise(*op_names: str) -> Callable[[FunctionT], FunctionT]:
    """As `kernel`, for an op that belongs in ELEMENTWISE."""
    ELEMENTWISE.update(op_names)
    return kernel(*op_names)


class PreparedKernel:
    """An op's kernel with its attributes read, to be called with an array for each operand."""

    def __init__(self, op: TFOp, /, **extras: Any) -> None:
        """`extras` are keywords that the caller offers to every kernel."""
        rule = KERNELS.rules.get(op.schema.name)
        if rule is None:
            raise Declined("it has no kernel")
        keywords = rule.keyword_values(
            lambda name, default: extras[name] if name in extras else op_keyword(op, name, default)
        )
        self._function = partial(rule.function, **keywords)
        self._positions = by_input(op, range(len(op.operands)))[: rule.input_count]
        dtypes = (spec_of(result.type).dtype.base for result in op.results)
        self._dtypes = [None if d in (RESOURCE, VARIANT, UNKNOWN) else d.numpy for d in dtypes]

    def __call__(self, operands: Sequence[Array]) -> list[Array]:
        inputs = [
            operands[at] if isinstance(at, int) else tuple(operands[each] for each in at)
            for at in self._positions
        ]
        try:
            with np.errstate(all="ignore"):
                returned = self._function(*inputs)
                if not isinstance(returned, list):
                    returned = [returned] if self._dtypes else []
                return [
                    result if dtype is None else np.asarray(result, dtype)
                    for result, dtype in zip(returned, self._dtypes, strict=True)
                ]
        except (ValueError, IndexError, OverflowError) as error:
            raise KernelError(str(error).strip()) from error
