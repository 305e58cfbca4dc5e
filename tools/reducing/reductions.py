"""The ways to make a module smaller. Each lists its chances, and can take any part of them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation

from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.editing import erase_ops
from tf_translate.dialect.ir.functions import (
    functions_of,
    nested_ops,
    referenced_symbols,
)
from tf_translate.dialect.ir.schema import REQUIRED
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_executor import MergeOp, is_control
from tf_translate.dialect.ir.tf_saved_model import SEMANTICS, SavedModelOp
from tf_translate.dialect.pipeline.running import run_passes
from tf_translate.tools.reducing import calls, nodes, signatures

Owner = TypeVar("Owner", bound=Operation)


class Reduction(NamedTuple):
    """A result may be invalid, or no smaller. The search passes over those."""

    action: str
    chances: Callable[[ModuleOp], Sequence[Any]]
    take: Callable[[ModuleOp, Sequence[Any]], object]


def _by_owner(
    drop: Callable[[Owner, set[int]], None],
) -> Callable[[ModuleOp, Sequence[tuple[Owner, int]]], None]:
    """Positions shift as they are dropped, so all those of one op or function go at once."""

    def take(_: ModuleOp, positions: Sequence[tuple[Owner, int]]) -> None:
        grouped: dict[Owner, set[int]] = {}
        for owner, index in positions:
            grouped.setdefault(owner, set()).add(index)
        for owner, indices in grouped.items():
            drop(owner, indices)

    return take


def _drop_saved_model(module: ModuleOp, _: Sequence[object]) -> None:
    erase_ops([op for op in module.body.ops if isinstance(op, SavedModelOp)])
    for op in (module, *functions_of(module).values()):
        op.attributes = {k: v for k, v in op.attributes.items() if "tf_saved_model." not in k}
        if isinstance(op, FuncOp):
            op.arg_attrs = op.res_attrs = None


def _unnamed_definitions(module: ModuleOp) -> list[Operation]:
    """The functions that no op names, and the other ops of the module."""
    named = {symbol for op in nested_ops(module) for symbol in referenced_symbols(op)}
    needed = {function for name, function in functions_of(module).items() if name in named}
    return [op for op in module.body.ops if op not in needed]


def _results(module: ModuleOp) -> list[tuple[FuncOp, int]]:
    functions = nodes.uncalled_functions(module)
    return [(f, index) for f in functions for index in range(len(f.function_type.outputs))]


def _unused_arguments(module: ModuleOp) -> list[tuple[FuncOp, int]]:
    return [(f, a.index) for f in nodes.uncalled_functions(module) for a in f.args if not a.uses]


def _with_bypass(module: ModuleOp) -> list[Operation]:
    return [node for node in nodes.nodes_of(module) if nodes.bypasses(node)]


def _with_second_bypass(module: ModuleOp) -> list[Operation]:
    return [n for n in _with_bypass(module) if nodes.bypasses(n) != nodes.bypasses(n, last=True)]


def _control_edges(module: ModuleOp) -> list[tuple[Operation, int]]:
    ops = nested_ops(module)
    return [(op, index) for op in ops for index, v in enumerate(op.operands) if is_control(v)]


def _list_operands(module: ModuleOp) -> Iterator[tuple[Operation, int]]:
    """All but the first of the operands of which an op takes any number, as AddN does."""
    for op in nested_ops(module):
        if isinstance(op, MergeOp):
            yield from ((op, index) for index in range(1, len(op.data_operands)))
        elif isinstance(op, TFOp):
            lists = [i for i, argument in enumerate(op.schema.inputs) if argument.size_attr]
            if len(lists) == 1 and op.schema.inputs[lists[0]].number_attr:
                length = len(op.operands) - len(op.schema.inputs) + 1
                yield from ((op, lists[0] + index) for index in range(1, length))


def _shorten_list(op: Operation, dropped: set[int]) -> None:
    signatures.drop_operands(op, dropped)
    if isinstance(op, TFOp):
        (name,) = (argument.number_attr for argument in op.schema.inputs if argument.number_attr)
        if name in op.written_attrs():
            op.set_attr(name, op.attr(name) - len(dropped))


def _optional_attributes(module: ModuleOp) -> list[tuple[Operation, str]]:
    """Sorted by name, since an attribute that matters on one op tends to matter on others."""

    def is_optional(op: Operation, name: str) -> bool:
        if not isinstance(op, TFOp):
            return name in op.attributes
        declared = op.schema.attr.get(name)
        return declared.default is not REQUIRED if declared else name in op.attributes

    written = ((op, name) for op in nested_ops(module) for name in op.attributes | op.properties)
    return sorted((each for each in written if is_optional(*each)), key=lambda each: each[1])


def _drop_attributes(_: ModuleOp, attributes: Sequence[tuple[Operation, str]]) -> None:
    for op, name in attributes:
        op.attributes.pop(name, None)
        op.properties.pop(name, None)


def _varied_constants(module: ModuleOp) -> list[Operation]:
    values = ((op, op.properties.get("value")) for op in nested_ops(module))
    return [op for op, v in values if isinstance(v, TensorAttr) and v.size and not v.is_splat]


def _make_splats(_: ModuleOp, ops: Sequence[Operation]) -> None:
    for op in ops:
        value = op.properties["value"]
        assert isinstance(value, TensorAttr)
        dtype, shape, content = value.data
        op.properties["value"] = TensorAttr.of(dtype, shape, content[: dtype.itemsize or 1])


# Those that remove the most come first.
REDUCTIONS = (
    Reduction("made constants splats", _varied_constants, _make_splats),
    Reduction(
        "dropped the SavedModel's exports",
        lambda module: [module] if SEMANTICS in module.attributes else [],
        _drop_saved_model,
    ),
    Reduction("removed functions", _unnamed_definitions, lambda _, ops: erase_ops(ops)),
    Reduction("left the islands", lambda _: ["tf-executor-to-functional-conversion"], run_passes),
    Reduction("inlined calls", lambda _: ["tf-inline,tf-remove-unused-functions"], run_passes),
    Reduction("dropped results", _results, _by_owner(signatures.drop_results)),
    Reduction("removed unneeded ops", nodes.unneeded_nodes, nodes.remove),
    Reduction("cut out ops", nodes.nodes_of, nodes.cut),
    Reduction("bypassed ops", _with_bypass, nodes.bypass),
    Reduction("bypassed ops", _with_second_bypass, partial(nodes.bypass, last=True)),
    Reduction("dropped control edges", _control_edges, _by_owner(signatures.drop_operands)),
    Reduction("shortened operand lists", lambda m: [*_list_operands(m)], _by_owner(_shorten_list)),
    Reduction("dropped arguments", _unused_arguments, _by_owner(signatures.drop_arguments)),
    Reduction("passed fewer values", calls.unused_passed_values, calls.drop_passed_values),
    Reduction("dropped attributes", _optional_attributes, _drop_attributes),
)
