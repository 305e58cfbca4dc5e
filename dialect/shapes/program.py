"""A function as a flat list of steps over numbered slots, with its graphs and islands dissolved."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any

from xdsl.dialects.builtin import ArrayAttr, ModuleOp, SymbolRefAttr
from xdsl.dialects.func import CallOp, FuncOp, ReturnOp
from xdsl.ir import Attribute, Block, Operation, SSAValue

from tf_translate.dialect.ir import tf_executor as executor
from tf_translate.dialect.ir.functions import functions_of
from tf_translate.dialect.ir.signatures import OPERAND_SEGMENTS
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.xdsl_compat import body_of, item_at, operands_of, ops_of, type_of
from tf_translate.dialect.shapes.algebra import Tensor
from tf_translate.dialect.shapes.hints import HINT_ATTRS, with_hints
from tf_translate.dialect.shapes.lattice import from_type
from tf_translate.dialect.shapes.registry import all_rules, parameters_of


class Kind(Enum):
    RULE = auto()
    FORWARD = auto()
    """Every result is the first input."""
    MERGE = auto()
    CALL = auto()
    BRANCH = auto()
    """The first input picks the callee that gets the others."""
    LOOP = auto()
    """The callees are the condition and the body."""
    FOREIGN = auto()
    """Nothing is known of the op, not even which types it accepts."""


_CALLS = "PartitionedCall", "StatefulPartitionedCall", "LegacyCall"
_CALLERS: dict[str, tuple[Kind, tuple[str, ...]]] = {
    **dict.fromkeys(_CALLS, (Kind.CALL, ("f",))),
    **dict.fromkeys(("If", "StatelessIf", "_If"), (Kind.BRANCH, ("else_branch", "then_branch"))),
    **dict.fromkeys(("Case", "StatelessCase"), (Kind.BRANCH, ("branches",))),
    **dict.fromkeys(("While", "StatelessWhile", "_While"), (Kind.LOOP, ("cond", "body"))),
    "XlaIf": (Kind.BRANCH, ("else_branch", "then_branch")),
    "XlaWhile": (Kind.LOOP, ("cond", "body")),
}
_CONTAINERS = executor.IslandOp, executor.GraphOp


@dataclass(slots=True, eq=False)
class Step:
    op: Operation
    kind: Kind
    inputs: tuple[int, ...]
    outputs: range
    claims: Sequence[Tensor] | None
    """What the op's types and hints say of its results, if anything."""
    key: tuple[Any, ...] = ()
    """Equal for steps whose rule gives equal results for equal inputs."""
    callees: tuple[Program, ...] = ()

    @property
    def arguments(self) -> tuple[int, ...]:
        return self.inputs[1:] if self.kind is Kind.BRANCH else self.inputs


class Program:
    """The arguments have the first slots. Each other slot is the output of one step."""

    def __init__(self, function: FuncOp) -> None:
        self.function = function
        self.arguments = [from_type(t) for t in function.function_type.inputs]
        """What the signature claims."""
        self.steps: list[Step] = []
        self.results: tuple[int, ...] = ()
        self.declared: list[Tensor] = list(self.arguments)
        """What the type of each slot says."""
        self.values: list[SSAValue] = []
        self.slots: dict[int, int] = {}
        """The slot of each of `values`, by its id, in the same order."""
        self.back_edges: list[Step] = []
        self.hinted: list[Step] = []
        self.opaque_ops: set[Operation] = set()
        """Ops whose operands and callees must keep their types."""

    @cached_property
    def users(self) -> list[list[int]]:
        """For each slot, the indices of the steps that read it."""
        users: list[list[int]] = [[] for _ in self.declared]
        for index, step in enumerate(self.steps):
            for slot in step.inputs:
                users[slot].append(index)
        return users

    @cached_property
    def producers(self) -> dict[int, Step]:
        return {slot: step for step in self.steps for slot in step.outputs}

    @cached_property
    def calls(self) -> list[Step]:
        return [step for step in self.steps if step.callees]

    @cached_property
    def unchanged(self) -> list[bool]:
        """For each result, whether it is just the argument at the same position."""
        origins: dict[int, int] = {}
        for step in self.steps:
            if step.op.name == "tf.Identity":
                origins[step.outputs[0]] = origins.get(step.inputs[0], step.inputs[0])
        return [origins.get(slot, slot) == index for index, slot in enumerate(self.results)]


def programs_of(module: ModuleOp) -> tuple[list[Program], list[Operation]]:
    """A program for each function of one block, and the module's other ops."""
    programs = {
        name: Program(function)
        for name, function in functions_of(module).items()
        if len(function.body.blocks) == 1 and isinstance(function.body.block.last_op, ReturnOp)
    }
    flattener = _Flattener(programs)
    for program in programs.values():
        flattener.fill(program)
    covered = {id(program.function) for program in programs.values()}
    return list(programs.values()), [op for op in module.body.block.ops if id(op) not in covered]


class _Flattener:
    def __init__(self, programs: dict[str, Program]) -> None:
        self._programs = programs
        self._tensors: dict[int, Tensor] = {}
        self._keyed_attrs: dict[type, tuple[str, ...] | None] = {}

    def fill(self, program: Program) -> None:
        self._program = program
        block = body_of(program.function)
        for slot, argument in enumerate(block.args):
            program.slots[id(argument)] = slot
            program.values.append(argument)
        program.results = tuple(program.slots[id(value)] for value in self._add_block(block))
        if program.back_edges:
            program.steps = _with_back_edges(program)

    def _add_block(self, block: Block) -> Sequence[SSAValue]:
        """Add the ops of a block, and give the operands of its terminator."""
        slots, values = self._program.slots, self._program.values
        ops = ops_of(block)
        terminator = ops.pop()
        for op in ops:
            if type(op) in _CONTAINERS:
                given = self._add_block(body_of(op))
                for result, inner in zip(op.results, given, strict=False):
                    slots[id(result)] = slots[id(inner)]
                    values.append(result)
                continue
            keyed = self._keyed_attrs.get(type(op))
            if keyed is None:
                keyed = self._keyed_attrs[type(op)] = _keyed_attrs(type(op))
            if keyed is None or op.regions:
                self._add_special(op)
                continue
            step = self._add_step(op, Kind.RULE, operands_of(op), op.results)
            key = [type(op), *map(id, map(type_of, op.results))]
            for name in keyed:
                written = op.properties.get(name)
                key.append(id(op.attributes.get(name) if written is None else written))
            step.key = tuple(key)
        return operands_of(terminator)

    def _add_step(
        self, op: Operation, kind: Kind, operands: Sequence[SSAValue], results: Sequence[SSAValue]
    ) -> Step:
        program = self._program
        slots, declared = program.slots, program.declared
        inputs = tuple([slots[id(value)] for value in operands])
        first = len(declared)
        has_claims = False
        for result in results:
            tensor = self._tensors.get(id(type_of(result))) or self._tensor(type_of(result))
            has_claims = has_claims or tensor.shape is not None or bool(tensor.subtypes)
            slots[id(result)] = len(declared)
            declared.append(tensor)
            program.values.append(result)
        step = Step(op, kind, inputs, range(first, len(declared)), None)
        if has_claims:
            step.claims = declared[first:]
        if not HINT_ATTRS.isdisjoint(op.attributes):
            step.claims = with_hints(op, declared[first:], is_call=kind is not Kind.RULE)
            program.hinted.append(step)
        program.steps.append(step)
        return step

    def _tensor(self, attribute: Attribute) -> Tensor:
        tensor = self._tensors[id(attribute)] = from_type(attribute)
        return tensor

    def _add_special(self, op: Operation) -> None:
        program = self._program
        operands = [value for value in operands_of(op) if not executor.is_control(value)]
        results = [value for value in op.results if not executor.is_control(value)]
        if isinstance(op, executor.NextIterationSourceOp):
            self._add_step(op, Kind.FORWARD, (), results[:1])
            program.steps.pop()  # Its sink writes the slot.
        elif isinstance(op, executor.NextIterationSinkOp):
            slot = program.slots[id(item_at(op.source.results, 0))]
            inputs = (program.slots[id(operands[1])],)
            step = Step(op, Kind.FORWARD, inputs, range(slot, slot + 1), None)
            program.back_edges.append(step)
            program.hinted.append(step)
        elif isinstance(op, executor.ExecutorOp):
            kind = Kind.MERGE if isinstance(op, executor.MergeOp) else Kind.FORWARD
            self._add_step(op, kind, operands, results)
        else:
            kind, callees = self._callees(op)
            self._add_step(op, kind, operands, results).callees = callees
            if kind is Kind.FOREIGN and (op.regions or not isinstance(op, TFOp)):
                program.opaque_ops.add(op)

    def _callees(self, op: Operation) -> tuple[Kind, tuple[Program, ...]]:
        kind, names = Kind.CALL, ("callee",) * isinstance(op, CallOp)
        if isinstance(op, TFOp) and not op.regions:
            kind, names = _CALLERS[op.schema.name]
        callees = []
        for name in names:
            written = op.get_attr_or_prop(name)
            for symbol in written.data if isinstance(written, ArrayAttr) else (written,):
                target = symbol.root_reference.data if type(symbol) is SymbolRefAttr else None
                if target not in self._programs:
                    return Kind.FOREIGN, ()
                callees.append(self._programs[target])
        argument_count = len(operands_of(op)) - (kind is Kind.BRANCH)
        is_loop = kind is Kind.LOOP
        fits = (
            all(len(callee.arguments) == argument_count for callee in callees)
            and all(
                len(c.function.function_type.outputs) == len(op.results) for c in callees[is_loop:]
            )
            and (not is_loop or argument_count == len(op.results))
        )
        return (kind, tuple(callees)) if callees and fits else (Kind.FOREIGN, ())


def _with_back_edges(program: Program) -> list[Step]:
    """Put a loop's back edges together at its end, so that it settles before what follows it."""
    position = {slot: i for i, step in enumerate(program.steps) for slot in step.outputs}
    frames: dict[int, object] = {}
    for step in program.steps:
        if step.kind is Kind.MERGE:
            sources = (program.steps[position[s]].op for s in step.inputs if s in position)
            names = [op.frame_name for op in sources if isinstance(op, executor.EnterOp)]
            frames |= dict.fromkeys(step.inputs, names[0] if names else step)
    ends: dict[object, int] = {}
    for edge in program.back_edges:
        frame = frames.get(edge.outputs[0])
        ends[frame] = max(ends.get(frame, -1), position.get(edge.inputs[0], -1))
    order = list(enumerate(program.steps))
    order += [(ends[frames.get(edge.outputs[0])], edge) for edge in program.back_edges]
    return [step for _, step in sorted(order, key=lambda pair: pair[0])]


def _keyed_attrs(cls: type[Operation]) -> tuple[str, ...] | None:
    """The attributes that an op's rule can depend on; None for an op that needs the solver."""
    if not issubclass(cls, TFOp) or cls.schema.name in _CALLERS:
        return None
    rule = all_rules().get(cls.schema.name)
    if rule is None:
        return ()
    sizes = [arg.size_attr for arg in cls.schema.inputs if arg.size_attr]
    return *parameters_of(rule).keywords, *([*sizes, OPERAND_SEGMENTS] if len(sizes) > 1 else ())
