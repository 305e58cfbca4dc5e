"""tf-ref-variables-to-resources

A ref is both a variable and its value, so each one is split in two. The node that gave the ref
keeps its name and gives the value, and a new node beside it gives the handle:

    v = VariableV2()               v/handle = VarHandleOp()
    set = Assign(v, x)      =>     set/write = AssignVariableOp(v/handle, x)
    y = Neg(set)                   set = ReadVariableOp(v/handle, ^set/write)
                                   y = Neg(set)
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation, OpResult, SSAValue
from xdsl.passes import ModulePass

from tf_translate.dialect.analysis.graph_view import (
    all_graphs,
    captured_values,
    inner_value,
    members_of,
    unwrapped,
)
from tf_translate.dialect.analysis.pruning import unneeded_nodes
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir import tf_executor as executor
from tf_translate.dialect.ir.editing import (
    copy_op,
    derived_location,
    erase_ops,
    pin_shared_name,
    replace_operands,
    retype_results,
)
from tf_translate.dialect.ir.functions import nested_ops
from tf_translate.dialect.ir.locations import error_at, node_name
from tf_translate.dialect.ir.schema import find_schema
from tf_translate.dialect.ir.tensors import TensorSpec, element_type, spec_of, tensor_type
from tf_translate.dialect.ir.tf import TFOp, create_op
from tf_translate.dialect.ir.tf_executor import ExecutorOp, GraphOp, IslandOp, is_control
from tf_translate.dialect.ir.tf_regions import RegionOp
from tf_translate.dialect.ir.traits import CallLike, is_ref_variable, trait_of
from tf_translate.dialect.ir.xdsl_compat import replace_values
from tf_translate.dialect.support.diagnostics import TranslateError
from tf_translate.dialect.support.reachability import reach
from tf_translate.dialect.transforms.executor_break_up_islands import BreakUpIslandsPass
from tf_translate.dialect.transforms.executor_to_functional_conversion import (
    ExecutorToFunctionalPass,
)
from tf_translate.dialect.transforms.region_control_flow import outline_regions

_IDENTITIES = ("tf.Identity", "tf.RefIdentity", "tf.DebugGradientRefIdentity")
_FORWARDERS = executor.SwitchOp, executor.SwitchNOp, executor.EnterOp, executor.ExitOp
_MERGES = executor.MergeOp, executor.NextIterationSinkOp
# The others are called Resource and then their own name.
_RESOURCE_OPS = {
    "Assign": "AssignVariableOp",
    "AssignAdd": "AssignAddVariableOp",
    "AssignSub": "AssignSubVariableOp",
    "IsVariableInitialized": "VarIsInitializedOp",
}


@dataclass(frozen=True)
class RefVariablesToResourcesPass(ModulePass):
    """Turn TF1's ref variables, and the ops that write to them, into their resource forms."""

    name = "tf-ref-variables-to-resources"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        if not any(map(is_ref_variable, nested_ops(op))):
            return
        _copy_variables_into_regions(op)
        outline_regions(op)
        was_plain = not all_graphs(op)
        BreakUpIslandsPass().apply(ctx, op)
        for function, graph in all_graphs(op):
            _Conversion(graph).run(function)
        if was_plain:
            ExecutorToFunctionalPass().apply(ctx, op)


def _copy_variables_into_regions(module: ModuleOp) -> None:
    """A function takes no ref, but it can name the same variable itself."""
    for op in [op for op in nested_ops(module) if isinstance(op, RegionOp)]:
        for ref in captured_values(op):
            variable = inner_value(ref).owner
            if isinstance(variable, Operation) and is_ref_variable(variable):
                pin_shared_name(variable)
                for block in op.blocks:
                    copy, users = copy_op(variable, ()), list(block.ops)
                    block.insert_op_before(copy, users[0])
                    replace_operands(users, {ref: copy.results[0]})


class _Handle(NamedTuple):
    value: SSAValue
    waits: Sequence[SSAValue] = ()
    """The control of the write that gave the ref."""


class _Conversion:
    def __init__(self, graph: GraphOp) -> None:
        self._graph = graph
        self._members = members_of(graph)
        variables: list[SSAValue] = [
            m.results[0] for m in self._members if is_ref_variable(unwrapped(m))
        ]
        self._refs = set(reach(variables, _passed_on))
        """With the results of `v/read` and its like, which share the variable's memory."""
        self._after_write = set(reach(filter(_may_write, self._members), _users))
        self._handles: dict[SSAValue, _Handle] = {}
        self._replacements: dict[SSAValue, SSAValue] = {}
        self._replaced: list[Operation] = []
        self._optional: set[Operation] = set()
        """The nodes that go if nothing needs them in the end."""
        self._writes: list[tuple[Operation, Operation]] = []

    def run(self, function: FuncOp) -> None:
        for member in self._members:
            op = unwrapped(member)
            if is_ref_variable(op):
                self._convert_variable(member)
            elif _forwarded(op) and _forwarded(op)[0] in self._refs:
                self._convert_forwarder(member)
            elif not self._refs.isdisjoint(_ref_operands(op).values()):
                self._convert_writer(member)
            elif not self._refs.isdisjoint(op.operands):
                op.operands = self._current_values(member)
        replace_values(self._replacements)
        erase_ops(self._replaced)
        kept = [op for op in self._graph.body.ops if op not in self._optional]
        erase_ops(unneeded_nodes(self._graph, kept))
        for write, read in self._writes:
            if read.parent is None:
                write.location = unwrapped(write).location = read.location
        retype_results(function)

    def _convert_variable(self, member: Operation) -> None:
        op = unwrapped(member)
        assert isinstance(op, TFOp)
        attrs = {"container": op.attr("container")}
        attrs["shared_name"] = op.attr("shared_name") or node_name(op) or ""
        types = [_handle_type(op.results[0])]
        handle = self._add(member, "handle", "VarHandleOp", (), types, member.operands, **attrs)
        self._handles[member.results[0]] = _Handle(handle.results[0])
        self._replace(member, [self._read(member, member.results[0]), handle.control])

    def _convert_writer(self, member: Operation) -> None:
        op = unwrapped(member)
        assert isinstance(op, TFOp)
        schema = find_schema(_RESOURCE_OPS.get(op.schema.name, f"Resource{op.schema.name}"))
        if schema is None:
            raise _unconvertible(op, "the op has no form that takes a resource variable")
        operands, controls = self._current_values(member), list(member.operands)
        for index, ref in _ref_operands(op).items():
            operands[index], waits = self._handle(op, ref)
            controls += waits
        carried = schema.attr.keys() & op.schema.attr.keys() - op.schema.typing_attrs
        attrs = {name: op.attr(name) for name in sorted(carried)}
        if schema.outputs:
            new = self._add(member, "", schema.name, operands, op.result_types, controls, **attrs)
            self._replace(member, new.results)
            return
        write = self._add(member, "write", schema.name, operands, (), controls, **attrs)
        self._optional.remove(write)
        self._handles[member.results[0]] = _Handle(operands[0], [write.control])
        value = self._read(member, member.results[0])
        self._replace(member, [value, write.control])
        self._writes.append((write, value.op))

    def _convert_forwarder(self, member: Operation) -> None:
        """The handle goes through a twin of the node, into the same frame and branch."""
        op = unwrapped(member)
        if isinstance(op, ExecutorOp):
            twin = self._add_twin(op)
        else:
            twin = self._pass_handle(member, op.operands[0], member.operands)
        pairs = list(zip(member.results, twin.results, strict=True))
        self._handles |= {old: _Handle(new) for old, new in pairs}
        if _is_ref(_forwarded(op)[0]):
            results = [self._read(member, old) if old in self._refs else new for old, new in pairs]
            self._replace(member, results)
        else:
            op.operands = self._current_values(member)
            if _users(member):
                self._optional.add(member)

    def _add_twin(self, op: ExecutorOp) -> Operation:
        operands = self._current_values(op)
        for index, operand in enumerate(op.operands):
            if operand.type == executor.TOKEN:
                operands[index] = self._handles[operand].value
            elif index == 0 or (isinstance(op, _MERGES) and not is_control(operand)):
                handle, waits = self._handle(op, operand)
                operands[index] = self._pass_handle(op, operand).results[0] if waits else handle
        types = [_handle_type(old) if old in self._refs else old.type for old in op.data_results]
        attrs = {k: v for k, v in op.attributes.items() if k in ("N", "device")} | op.properties
        attrs["T"] = element_type(dtypes.RESOURCE)
        twin = executor.create_node(
            type(op), operands, types, attrs, derived_location(op, "handle")
        )
        self._graph.body.insert_op_before(twin, op)
        self._optional.add(twin)
        return twin

    def _pass_handle(
        self, user: Operation, ref: SSAValue, controls: Sequence[SSAValue] = ()
    ) -> IslandOp:
        handle, waits = self._handle(unwrapped(user), ref)
        return self._add(user, "handle", "Identity", [handle], [handle.type], [*controls, *waits])

    def _current_values(self, member: Operation) -> list[SSAValue]:
        """The operands. A ref is read when its user runs, so after the writes that it waits for."""
        op = unwrapped(member)
        inputs = dict.fromkeys([*op.operands, *member.operands])
        late = (
            [] if isinstance(op, _MERGES) else [v for v in inputs if v.owner in self._after_write]
        )
        values = list(op.operands)
        for index, ref in enumerate(values):
            if ref in self._refs and (others := [value for value in late if value is not ref]):
                controls = [control for value in others for control in self._controls_for(value)]
                values[index] = self._read(member, ref, "read", controls)
        return values

    def _controls_for(self, value: SSAValue) -> list[SSAValue]:
        source, waits = self._handles.get(value, _Handle(value))
        assert isinstance(source.owner, ExecutorOp)
        return [*waits, source.owner.control]

    def _handle(self, user: Operation, ref: SSAValue) -> _Handle:
        if ref not in self._refs:
            raise _unconvertible(user, "one of its refs is not a variable")
        return self._handles[ref]

    def _read(
        self, user: Operation, ref: SSAValue, suffix: str = "", controls: Sequence[SSAValue] = ()
    ) -> OpResult:
        (handle, waits), types = self._handles[ref], [tensor_type(*_value_spec(ref))]
        read = self._add(user, suffix, "ReadVariableOp", [handle], types, [*waits, *controls])
        return read.results[0]

    def _replace(self, old: Operation, results: Sequence[OpResult]) -> None:
        self._replacements.update(zip(old.results, results, strict=True))
        self._replaced.append(old)
        if results and not _users(old):  # It may be an output.
            self._optional.discard(results[0].op)

    def _add(
        self,
        before: Operation,
        suffix: str,
        name: str,
        operands: Sequence[SSAValue],
        types: Sequence[Attribute],
        controls: Sequence[SSAValue],
        **attrs: Any,
    ) -> IslandOp:
        """A node on the device of another, and named after it."""
        served = unwrapped(before)
        if "device" in served.attributes:
            attrs["device"] = served.attributes["device"]
        location = derived_location(served, suffix) if suffix else served.location
        op = create_op(name, operands, types, attrs, location)
        island = IslandOp.wrapping(op, list(dict.fromkeys(controls)))
        self._graph.body.insert_op_before(island, before)
        self._optional.add(island)
        return island


def _is_ref(value: SSAValue) -> bool:
    return spec_of(value.type).dtype.is_ref


def _value_spec(ref: SSAValue) -> TensorSpec:
    spec = spec_of(ref.type)
    return spec._replace(dtype=spec.dtype.base)


def _handle_type(ref: SSAValue) -> Attribute:
    return tensor_type(dtypes.RESOURCE, (), (_value_spec(ref),))


def _ref_operands(op: Operation) -> dict[int, SSAValue]:
    """Those that the op takes as variables, not as values."""
    inputs = op.schema.inputs if isinstance(op, TFOp) else ()
    pairs = enumerate(zip(inputs, op.operands, strict=False))
    return {index: value for index, (declared, value) in pairs if declared.is_ref}


def _forwarded(op: Operation) -> Sequence[SSAValue]:
    """The results, as other nodes see them, in which an op passes on what it is given."""
    if op.name in _IDENTITIES and (island := op.parent_op()):
        return island.results[:1]
    if isinstance(op, executor.NextIterationSinkOp):
        return [op.source.output]
    if isinstance(op, executor.MergeOp | executor.NextIterationSourceOp):
        return [op.output]
    return op.data_results if isinstance(op, _FORWARDERS) else ()


def _passed_on(ref: SSAValue) -> Iterator[SSAValue]:
    for use in ref.uses:
        op, island = use.operation, use.operation.parent_op()
        if isinstance(op, _MERGES):
            yield from filter(_is_ref, _forwarded(op))
        elif use.index == 0 and _forwarded(op):
            yield from _forwarded(op)
        elif use.index == 0 and _ref_operands(op) and island is not None:
            yield from filter(_is_ref, island.results[:-1][:1])


def _may_write(member: Operation) -> bool:
    op = unwrapped(member)
    is_reader = op.name in (*_IDENTITIES, "tf.IsVariableInitialized")
    return bool(trait_of(op, CallLike) or (_ref_operands(op) and not is_reader))


def _users(member: Operation) -> list[Operation]:
    if isinstance(member, executor.NextIterationSinkOp):
        return [member.source]
    users = (use.operation for result in member.results for use in result.uses)
    return [op if isinstance(op, ExecutorOp) else op.parent_op() or op for op in users]


def _unconvertible(op: Operation, cause: str) -> TranslateError:
    return error_at(op, f"cannot convert this use of a ref variable: {cause}")
