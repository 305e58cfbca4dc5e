"""Take nodes out of a module, and give their users something else to use."""

from collections.abc import Iterator, Sequence

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, OpResult, SSAValue
from xdsl.traits import IsTerminator

from tf_translate.dialect.analysis.call_graph import CallGraph
from tf_translate.dialect.analysis.graph_view import CONTAINERS, members_of, unwrapped, values_used
from tf_translate.dialect.ir.editing import erase_ops
from tf_translate.dialect.ir.functions import enclosing_function, functions_of, nested_ops
from tf_translate.dialect.ir.tensors import find_spec
from tf_translate.dialect.ir.tf import create_op
from tf_translate.dialect.ir.tf_executor import (
    GraphOp,
    IslandOp,
    NextIterationSinkOp,
    NextIterationSourceOp,
    is_control,
)
from tf_translate.dialect.ir.tf_saved_model import exported_names
from tf_translate.dialect.ir.xdsl_compat import replace_values
from tf_translate.dialect.support.reachability import reach
from tf_translate.tools.reducing.signatures import (
    add_arguments,
    add_results,
    drop_operands,
    island_around,
)


def uncalled_functions(module: ModuleOp) -> list[FuncOp]:
    """The functions whose signatures can change, since nothing else names them."""
    named = set(CallGraph(module).named_by(nested_ops(module)))
    functions = functions_of(module).items()
    return [f for name, f in functions if name not in named and len(f.body.blocks) == 1]


def nodes_of(module: ModuleOp) -> list[Operation]:
    """What can be removed as one, in the order of the text. An island goes with its only op."""
    bodies = (op for f in functions_of(module).values() for op in nested_ops(f) if op is not f)
    return [op for op in bodies if _is_node(op)]


def _is_node(op: Operation) -> bool:
    if isinstance(op, CONTAINERS):
        return not members_of(op) or unwrapped(op) is not op
    is_part_of_another = island_around(op) or isinstance(op, NextIterationSinkOp)
    return not (is_part_of_another or op.has_trait(IsTerminator))


def unneeded_nodes(module: ModuleOp) -> list[Operation]:
    """The nodes that no result and no target depends on."""

    def sources(op: Operation) -> Iterator[Operation]:
        yield from (value.op for value in op.operands if isinstance(value, OpResult))
        yield from (b.last_op for region in op.regions for b in region.blocks if b.last_op)
        if isinstance(op, NextIterationSourceOp):
            yield op.sink

    needed = set(reach(module.body.ops, sources))
    return [node for node in nodes_of(module) if node not in needed]


def bypasses(node: Operation, *, last: bool = False) -> dict[SSAValue, SSAValue] | None:
    """For each used result, the first or last operand of its type. None if one has none."""
    operands = unwrapped(node).operands
    by_type = {value.type: value for value in (operands if last else reversed(operands))}
    used = [result for result in node.results if result.uses and not is_control(result)]
    if used and all(result.type in by_type for result in used):
        return {result: by_type[result.type] for result in used}
    return None


def bypass(module: ModuleOp, nodes: Sequence[Operation], *, last: bool = False) -> None:
    """Connect the users of each node to its operands."""
    for node in nodes:
        replace_values(bypasses(node, last=last) or {})
    remove(module, nodes)


def cut(module: ModuleOp, nodes: Sequence[Operation]) -> None:
    """Remove nodes, and return what only they used, so that a pass does not take it for dead."""
    used = dict.fromkeys(v for n in nodes for v in values_used(n) if isinstance(v, OpResult))
    remove(module, nodes)
    loose = [value for value in used if not value.uses and find_spec(value.type)]
    for function in _open_functions(module):
        values = [value for value in loose if enclosing_function(value.op) is function]
        if values and function.function_type.outputs:  # Without results, a graph keeps all nodes.
            add_results(function, values)


def remove(module: ModuleOp, nodes: Sequence[Operation]) -> None:
    """A result that is still used becomes an argument, or in a called function a Placeholder."""
    open_functions = set(_open_functions(module))
    doomed = [*nodes, *(node.sink for node in nodes if isinstance(node, NextIterationSourceOp))]
    gone = {op for node in doomed for op in nested_ops(node)}
    outermost = [node for node in doomed if node.parent_op() not in gone]
    waiting: dict[Operation, set[int]] = {}
    orphaned: dict[FuncOp | None, list[OpResult]] = {}
    for result in (result for node in outermost for result in node.results):
        uses = [use for use in result.uses if use.operation not in gone]
        if is_control(result):
            for use in uses:
                waiting.setdefault(use.operation, set()).add(use.index)
        elif uses:
            orphaned.setdefault(enclosing_function(result.op), []).append(result)
    for op, indices in waiting.items():
        drop_operands(op, indices)
    for function, values in orphaned.items():
        if function is not None and function in open_functions:
            stand_ins = add_arguments(function, values)
        else:
            stand_ins = [_placeholder_for(value) for value in values]
        replace_values(dict(zip(values, stand_ins, strict=True)))
    erase_ops(outermost)


def _open_functions(module: ModuleOp) -> list[FuncOp]:
    """Those that can take new arguments and results. A SavedModel would need paths for them."""
    return [function for function in uncalled_functions(module) if not exported_names(function)]


def _placeholder_for(value: OpResult) -> SSAValue:
    node = value.op
    new: Operation = create_op("Placeholder", (), [value.type])
    if isinstance(node.parent_op(), GraphOp):
        new = IslandOp.wrapping(new)
    assert node.parent is not None
    node.parent.insert_op_before(new, node)
    return new.results[0]
