"""Turn ops that run in order into one island each, ordered by control edges."""

from collections.abc import Sequence

from xdsl.dialects.builtin import ArrayAttr
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Operation, OpResult, SSAValue

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.analysis.graph_view import graphs_of, members_of, values_used
from tf_translate.dialect.analysis.ref_views import readers_of_views
from tf_translate.dialect.ir.editing import derived_location, erase_ops, no_op, take_ops
from tf_translate.dialect.ir.functions import (
    ARGUMENT_CONTROLS,
    INPUT_NAMES,
    enclosing_function,
    nested_ops,
    referenced_symbols,
)
from tf_translate.dialect.ir.tensors import find_spec, spec_of
from tf_translate.dialect.ir.tf import create_op
from tf_translate.dialect.ir.tf_executor import GraphOp, IslandOp
from tf_translate.dialect.ir.traits import Effect
from tf_translate.dialect.ir.xdsl_compat import (
    UNKNOWN_LOCATION,
    append_ops,
    body_of,
    operands_of,
    ops_of,
    replace_values,
    type_of,
)


class _Sequence:
    """Islands for ops that ran one after another. Reads may overlap, but nothing passes a write."""

    def __init__(self, effects: Effects, readers: set[int], *, calls_graphs: bool) -> None:
        self._effects, self._readers, self._calls_graphs = effects, readers, calls_graphs
        self._outer: dict[int, SSAValue] = {}
        self._last_write: list[SSAValue] = []
        self._reads: list[SSAValue] = []
        self._after_effects: set[int] = set()
        """The values that come after the latest effect."""
        self.islands: list[IslandOp] = []

    def value(self, inner: SSAValue) -> SSAValue:
        return self._outer.get(id(inner), inner)

    def follows_another(self, op: Operation) -> bool:
        return any(id(value) in self._outer for value in values_used(op))

    @property
    def pending_effects(self) -> list[SSAValue]:
        return self._reads or self._last_write

    def add(self, op: Operation, controls: Sequence[SSAValue] = ()) -> IslandOp:
        effect = max(self._effects.of(op), Effect.READS if id(op) in self._readers else Effect.PURE)
        if effect is not Effect.PURE:
            earlier = self.pending_effects if effect is Effect.WRITES else self._last_write
            controls = list({id(control): control for control in (*controls, *earlier)}.values())
        for user in nested_ops(op):
            if any(id(value) in self._outer for value in operands_of(user)):
                user.operands = [self.value(value) for value in operands_of(user)]
        island = self.append(op, controls)
        self._outer.update(zip(map(id, op.results), island.results, strict=False))
        # Without operands a read only names a feed or a piece of state, at no one moment.
        if effect is Effect.WRITES or (effect is Effect.READS and operands_of(op)):
            self._record(effect, op, island)
        elif not self._after_effects.isdisjoint(map(id, values_used(island))):
            self._after_effects.update(map(id, island.results))
        return island

    def _record(self, effect: Effect, op: Operation, island: IslandOp) -> None:
        end, results = island.control, island.data_results
        is_call = any(referenced_symbols(op))
        if is_call and results and (self._calls_graphs or id(op) in self._readers):
            # Only a call's results wait for its reads of a view, or for some effects of a graph.
            ready = create_op("IdentityN", results, list(map(type_of, results)))
            end = self.append(ready, [end]).control
        if effect is Effect.WRITES:
            self._last_write, self._reads = [end], []
        else:
            self._reads.append(end)
        # Once TensorFlow inlines a call, its results may come before its end.
        self._after_effects = {id(end), *(() if is_call else map(id, results))}

    def finished(self, values: Sequence[SSAValue]) -> list[SSAValue]:
        """The values, each ready only when the effects are over: a user may rely on data alone."""
        pending, settled = self.pending_effects, self._after_effects
        if len(pending) > 1 and values:
            pending, settled = [self.append(no_op(UNKNOWN_LOCATION), pending).control], set()
        return [
            self.append(_pass_on(value), pending).results[0]
            if pending and id(value) not in settled and find_spec(type_of(value))
            else value
            for value in map(self.value, values)
        ]

    def append(self, op: Operation, controls: Sequence[SSAValue] = ()) -> IslandOp:
        """Add an op that takes no part in the order."""
        self.islands.append(IslandOp.wrapping(op, controls))
        return self.islands[-1]


def _pass_on(value: SSAValue) -> Operation:
    name = "RefIdentity" if spec_of(type_of(value)).dtype.is_ref else "Identity"
    return create_op(name, [value], [type_of(value)])


def wrap_in_graph(function: FuncOp, effects: Effects, *, calls_graphs: bool = False) -> None:
    """Make the body of a plain function a graph, which fetches its last effects as controls."""
    if len(function.body.blocks) != 1 or graphs_of(function):
        return
    block = body_of(function)
    sequence = _Sequence(effects, readers_of_views(function, effects), calls_graphs=calls_graphs)
    *ops, end = take_ops(block)
    for op in ops:
        sequence.add(op)
    fetches = [*sequence.finished(operands_of(end)), *sequence.pending_effects]
    graph = GraphOp.around(sequence.islands, fetches)
    erase_ops([end])
    append_ops(block, [graph, ReturnOp(*graph.results)])


def spell_out_argument_controls(function: FuncOp, graph: GraphOp, effects: Effects) -> None:
    """Turn each control edge from an argument, which is only an attribute, into a real edge."""
    names = function.attributes.get(INPUT_NAMES)
    if not isinstance(names, ArrayAttr) or len(names) != len(function.args):
        return
    arguments = dict(zip(names.data, function.args, strict=True))
    pivots: dict[SSAValue, IslandOp] = {}
    for node in members_of(graph):
        op = (node.wrapped if type(node) is IslandOp else None) or node
        awaited = op.attributes.get(ARGUMENT_CONTROLS)
        if isinstance(awaited, ArrayAttr) and effects.arguments_carry_order(function):
            del op.attributes[ARGUMENT_CONTROLS]
            for value in (arguments[name] for name in awaited.data if name in arguments):
                if value not in pivots:
                    pivots[value] = IslandOp.wrapping(_pass_on(value))
                    body_of(graph).insert_op_before(pivots[value], node)
                node.operands = [*operands_of(node), pivots[value].control]


def split_islands(graph: GraphOp, effects: Effects) -> None:
    """Leave each island of a graph with exactly one op."""
    if not any(type(node) is IslandOp and node.wrapped is None for node in members_of(graph)):
        return
    nodes: list[Operation] = []
    replaced: dict[SSAValue, SSAValue] = {}
    function = enclosing_function(graph)
    assert function is not None
    readers = readers_of_views(function, effects)
    awaits_arguments = effects.arguments_carry_order(function)
    split: list[Operation] = []
    members = {id(node) for node in members_of(graph)}
    for node in take_ops(graph.body):
        if type(node) is not IslandOp or node.wrapped is not None:
            nodes.append(node)
            continue
        sequence = _Sequence(effects, readers, calls_graphs=True)
        results = _split(node, members, sequence, awaits_arguments=awaits_arguments)
        nodes += sequence.islands
        replaced.update(zip(node.results, results, strict=False))
        split.append(node)
    append_ops(graph.body, nodes)
    erase_ops(split)
    replace_values(replaced)


def _split(
    island: IslandOp, members: set[int], sequence: _Sequence, *, awaits_arguments: bool
) -> list[SSAValue]:
    """Move an island's ops to `sequence`. Returns the new results, and control if that is used."""
    inputs = {
        id(value): value
        for op in ops_of(island.body)
        for value in values_used(op)
        if (id(value.op) in members if type(value) is OpResult else awaits_arguments)
    }
    *ops, end = take_ops(island.body)
    # An island starts, or is dead, as a whole: so all waits for one op that waits for all inputs.
    gate = list(operands_of(island))
    if gate or inputs:
        leads = bool(ops) and not any(referenced_symbols(ops[0]))  # A call may start early.
        for value in values_used(ops[0]) if leads else ():
            inputs.pop(id(value), None)
        for value in inputs.values():
            gate.append(sequence.append(_pass_on(value)).control)
        first = ops.pop(0) if leads else no_op(derived_location(island, "start"))
        gate = [sequence.add(first, gate).control]
    for op in ops:
        is_held = sequence.follows_another(op) and not any(referenced_symbols(op))
        sequence.add(op, () if is_held else gate)
    results = [
        sequence.append(_pass_on(value), gate).results[0] if gate and value is given else value
        for value, given in zip(sequence.finished(operands_of(end)), operands_of(end), strict=True)
    ]
    erase_ops([end])
    if island.control.first_use is not None:
        controls = [*sequence.pending_effects] or gate
        if len(controls) != 1:
            controls = [sequence.add(no_op(derived_location(island, "done")), controls).control]
        results += controls
    return results
