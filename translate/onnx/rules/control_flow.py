"""If, Case and While, as nodes with subgraphs."""

from collections.abc import Callable, Sequence

from tf_translate.dialect.decompositions.lowering import Callee
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.translate.onnx.arrays import equal, expand, vector
from tf_translate.translate.onnx.builder import (
    Value,
    append,
    cast,
    constant,
    new_value,
    node,
    subgraph,
)
from tf_translate.translate.onnx.registry import onnx_rule

_Branch = Callable[[], Sequence[Value]]


@onnx_rule("ToBool")
def to_bool(x: Value) -> Value:
    """A scalar is true unless it is zero; any other tensor, unless it is empty."""
    if x.dtype is dtypes.STRING and x.rank == 0:
        return ~equal(x, b"")
    return cast(x, dtypes.BOOL) if x.rank == 0 else node("Size", x) > 0


@onnx_rule("FakeParam")
def fake_param(*, result_specs: Sequence[TensorSpec]) -> Value:
    """What one branch gives in the place of a value that only the other computes."""
    dtype, shape, _ = result_specs[0]
    return expand(constant(0, dtype), vector([size or 0 for size in shape or ()]))


def _choose(
    condition: Value, then: _Branch, otherwise: _Branch, specs: Sequence[TensorSpec]
) -> list[Value]:
    results = list(map(new_value, specs))
    branches = {"then_branch": subgraph([], then), "else_branch": subgraph([], otherwise)}
    append("If", [condition], results, branches)
    return results


@onnx_rule("If", "StatelessIf")
def if_(
    cond: Value,
    inputs: Sequence[Value],
    *,
    callees: Sequence[Callee[Value]],
    result_specs: Sequence[TensorSpec],
) -> list[Value]:
    then, otherwise = callees
    return _choose(
        to_bool(cond), lambda: then.lower(inputs), lambda: otherwise.lower(inputs), result_specs
    )


@onnx_rule("Case", "StatelessCase")
def case(
    index: Value,
    inputs: Sequence[Value],
    *,
    callees: Sequence[Callee[Value]],
    result_specs: Sequence[TensorSpec],
) -> list[Value]:
    """A search by halves, so that many branches need little nesting."""
    last = len(callees) - 1
    chosen = node("Where", index < 0, last, index)

    def among(low: int, high: int) -> list[Value]:
        if low == high:
            return callees[low].lower(inputs)
        middle = (low + high) // 2
        halves = (lambda: among(low, middle)), (lambda: among(middle + 1, high))
        return _choose(chosen <= middle, *halves, result_specs)

    return among(0, last)


@onnx_rule("While", "StatelessWhile")
def while_(
    inputs: Sequence[Value], *, callees: Sequence[Callee[Value]], result_specs: Sequence[TensorSpec]
) -> list[Value]:
    """What the body never changes is used from outside, so that weights stay constants."""
    condition, body = callees
    carried = [index for index in range(len(inputs)) if index not in body.passed_through]

    def with_carried(values: Sequence[Value]) -> list[Value]:
        changed = dict(zip(carried, values, strict=True))
        return [changed.get(index, value) for index, value in enumerate(inputs)]

    def goes_on(values: Sequence[Value]) -> Value:
        return to_bool(condition.lower(values)[0]).with_shape([])

    def iteration(_counter: Value, _flag: Value, *values: Value) -> list[Value]:
        results = body.lower(with_carried(values))
        return [goes_on(results), *(results[index] for index in carried)]

    own = TensorSpec(dtypes.INT64, ()), TensorSpec(dtypes.BOOL, ())
    graph = subgraph([*own, *(body.argument_specs[index] for index in carried)], iteration)
    results = [new_value(result_specs[index]) for index in carried]
    append("Loop", [None, goes_on(inputs), *(inputs[i] for i in carried)], results, {"body": graph})
    return with_carried(results)
