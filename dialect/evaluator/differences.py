"""Whether two runs gave the same values, and at which node they part."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
from xdsl.ir import Operation, OpResult, SSAValue

from tf_translate.dialect.analysis.call_graph import CallGraph
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.functions import nested_ops, returned_values
from tf_translate.dialect.ir.tensors import find_spec
from tf_translate.dialect.kernels import Array
from tf_translate.dialect.kernels.resources import is_handle
from tf_translate.dialect.support.reachability import reach

_TOLERANCES = {
    dtypes.FLOAT64: 1e-9,
    dtypes.COMPLEX128: 1e-9,
    dtypes.FLOAT32: 1e-4,
    dtypes.COMPLEX64: 1e-4,
    dtypes.FLOAT16: 1e-2,
    dtypes.BFLOAT16: 1e-1,
}
_TOLERANCE_OF_NARROWER_FLOATS = 0.5


def tolerance_for(roots: Iterable[Operation]) -> float:
    """That of the narrowest float that the ops compute with, since its rounding spreads."""
    types = {result.type for root in roots for op in nested_ops(root) for result in op.results}
    used = {spec.dtype.base for spec in map(find_spec, types) if spec is not None}
    floats = [dtype for dtype in used if dtype.kind in ("float", "complex")]
    return max((_TOLERANCES.get(d, _TOLERANCE_OF_NARROWER_FLOATS) for d in floats), default=0.0)


def _is_inexact(array: Array) -> bool:
    return "float" in array.dtype.name or array.dtype.kind == "c"


def difference(expected: Array, actual: Array, tolerance: float) -> str | None:
    """How two arrays differ, if they do. `tolerance` is relative to the largest finite value."""
    if is_handle(expected) or is_handle(actual):
        return None
    if expected.shape != actual.shape:
        return f"its shape is {list(actual.shape)} in place of {list(expected.shape)}"
    if _is_inexact(expected) and _is_inexact(actual):
        wide = np.complex128 if "c" in (expected.dtype.kind, actual.dtype.kind) else np.float64
        expected, actual = expected.astype(wide), actual.astype(wide)
        # A result near zero may come from cancelling terms, so the scale is at least theirs.
        scale = np.abs(expected[np.isfinite(expected)]).max(initial=1e-2)
        is_wrong = ~np.isclose(actual, expected, rtol=0, atol=tolerance * scale, equal_nan=True)
    elif expected.dtype != actual.dtype:
        return f"its dtype is {actual.dtype} in place of {expected.dtype}"
    else:
        is_wrong = np.asarray(actual != expected)
    if not is_wrong.any():
        return None
    wanted, got = expected[is_wrong], actual[is_wrong]
    count = f"{wanted.size} of {expected.size} values differ"
    if wanted.dtype.kind in "Ob":
        return f"{count}, such as {got.tolist()[0]!r} in place of {wanted.tolist()[0]!r}"
    gaps = np.abs(got.astype(np.complex128) - wanted.astype(np.complex128))
    worst = int(np.argmax(gaps))
    return f"{count}, by up to {gaps[worst]:.3g} ({got[worst]:.6g} in place of {wanted[worst]:.6g})"


class Trace:
    """What each op gave when it first ran. Pass `record` to an Interpreter as `observe`."""

    def __init__(self) -> None:
        self.values: dict[SSAValue, Array] = {}

    def record(self, op: Operation, results: Sequence[Array]) -> None:
        for result, array in zip(op.results, results, strict=True):
            self.values.setdefault(result, array)


def first_to_differ(
    outputs: Sequence[SSAValue], differs: Callable[[SSAValue], bool | None], calls: CallGraph
) -> OpResult | None:
    """Go back from wrong outputs, through wrong values, to one whose own inputs are right.

    `differs` gives None for a value that has no counterpart in the other run.
    """

    def sources(value: SSAValue) -> Iterator[SSAValue]:
        if isinstance(value, OpResult):
            yield from value.op.operands
            for callee in calls.callees(value.op) or ():
                yield from returned_values(callee)

    def suspects(value: SSAValue) -> Iterable[SSAValue]:
        return () if differs(value) is False else sources(value)

    wrong = [v for v in reach(outputs, suspects) if isinstance(v, OpResult) and differs(v)]
    for value in reversed(wrong):
        nearest = reach(sources(value), lambda v: sources(v) if differs(v) is None else ())
        if not any(differs(each) for each in nearest if each is not value):
            return value
    return wrong[-1] if wrong else None
