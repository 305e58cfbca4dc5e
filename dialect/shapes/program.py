"""A function as a flat list of steps over numbered slots, with its graphs and islands dissolved."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import Any

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Block, Operation, SSAValue

from tf_translate.dialect.analysis.call_graph import callee_names
from tf_translate.dialect.analysis.graph_view import CONTAINERS, opened_ops
from tf_translate.dialect.ir import tf_executor as executor
from tf_translate.dialect.ir.conventions import HANDLE_DTYPES
from tf_translate.dialect.ir.functions import functions_of
from tf_translate.dialect.ir.signatures import OPERAND_SEGMENTS
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_regions import RegionOp, RegionYieldOp, WhileRegionOp, yielded
from tf_translate.dialect.ir.traits import PLAIN_CALLS, CallKind, CallLike, trait_of
from tf_translate.dialect.ir.xdsl_compat import body_of, operands_of, type_of
from tf_translate.dialect.shapes.algebra import Tensor
from tf_translate.dialect.shapes.hints import HINT_ATTRS, with_hints
from tf_translate.dialect.shapes.lattice import blank, from_type
from tf_translate.dialect.shapes.registry import SHAPE_RULES


class StepKind(Enum):
    """How a step is solved, unless it is a call, branch or loop, which goes by its CallKind."""

    RULE = auto()
    FORWARD = auto()
    """Every result is the first input."""
    MERGE = auto()
    FOREIGN = auto()
    """Nothing is known of the op, not even which types it accepts."""


@dataclass(slots=True, eq=False)
class Step:
    op: Operation
    kind: StepKind | CallKind
    inputs: tuple[int, ...]
    outputs: range
    claims: Sequence[Tensor] | None
    """What the op's types and hints say of its results, if anything."""
    key: tuple[Any, ...] = ()
    """Equal for steps whose rule gives equal results for equal inputs."""
    callees: tuple[Program, ...] = ()

    @property
    def arguments(self) -> tuple[int, ...]:
        """The inputs that are passed on to the callees."""
        return self.inputs[1:] if self.kind in (CallKind.IF, CallKind.CASE) else self.inputs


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
    builder = _ProgramBuilder(programs)
    for program in programs.values():
        builder.fill(program)
    covered = {program.function for program in programs.values()}
    return list(programs.values()), [op for op in module.body.block.ops if op not in covered]


class _ProgramBuilder:
    def __init__(self, programs: dict[str, Program]) -> None:
        self._programs = programs
        self._tensors: dict[int, Tensor] = {}
        self._claims: dict[tuple[int, ...], list[Tensor]] = {}
        self._keyed_attrs: dict[type, tuple[str, ...] | None] = {}

    def fill(self, program: Program) -> None:
        self._program = program
        block = body_of(program.function)
        for slot, argument in enumerate(block.args):
            program.slots[id(argument)] = slot
            program.values.append(argument)
        self._add_block(block)
        if program.back_edges:
            program.steps = _with_back_edges(program)

    def _add_block(self, block: Block) -> None:
        program = self._program
        for op in opened_ops(block):
            if type(op) not in self._keyed_attrs:
                self._keyed_attrs[type(op)] = _keyed_attrs(op)
            if (keyed := self._keyed_attrs[type(op)]) is not None and not op.regions:
                self._add_rule(op, keyed)
            elif isinstance(op, CONTAINERS):
                for result, inner in zip(op.results, operands_of(op.terminator), strict=False):
                    program.slots[id(result)] = program.slots[id(inner)]
                    program.values.append(result)
            elif isinstance(op, ReturnOp):
                program.results = tuple(program.slots[id(value)] for value in op.operands)
            elif isinstance(op, WhileRegionOp):
                self._add_loop_regions(op)
            elif isinstance(op, RegionOp):
                self._add_branch_regions(op)
            elif not isinstance(op, RegionYieldOp):
                self._add_special(op)

    def _add_branch_regions(self, op: RegionOp) -> None:
        """The regions are solved in place, and each result is a Merge of what they yield."""
        for block in op.blocks:
            self._add_block(block)
        for result, *options in zip(op.results, *map(yielded, op.blocks), strict=True):
            self._add_step(op, StepKind.MERGE, options, [result])

    def _add_loop_regions(self, op: WhileRegionOp) -> None:
        """As a TF1 loop: each argument of the body is a Merge of an operand and a back edge."""
        program = self._program
        first_edge = len(program.declared)
        program.declared += [blank(from_type(operand.type)) for operand in op.operands]
        for index, argument in enumerate(op.body.args):
            merge = self._add_step(op, StepKind.MERGE, [op.operands[index]], [argument])
            merge.inputs += (first_edge + index,)
            self._add_step(op, StepKind.FORWARD, [argument], [op.condition.args[index]])
        self._add_block(op.condition)
        self._add_block(op.body)
        for index, value in enumerate(yielded(op.body)):
            inputs, edge = (program.slots[id(value)],), first_edge + index
            program.back_edges.append(
                Step(op, StepKind.FORWARD, inputs, range(edge, edge + 1), None)
            )
            self._add_step(op, StepKind.FORWARD, [op.body.args[index]], [op.results[index]])

    def _add_rule(self, op: Operation, keyed: Sequence[str]) -> None:
        step = self._add_step(op, StepKind.RULE, operands_of(op), op.results)
        # Types and attributes are interned, and their ids are far cheaper than their hashes.
        key = [type(op), *map(id, map(type_of, op.results))]
        for name in keyed:
            written = op.properties.get(name)
            key.append(id(op.attributes.get(name) if written is None else written))
        step.key = tuple(key)

    def _add_step(
        self,
        op: Operation,
        kind: StepKind | CallKind,
        operands: Sequence[SSAValue],
        results: Sequence[SSAValue],
    ) -> Step:
        program = self._program
        slots, declared = program.slots, program.declared
        inputs = tuple([slots[id(value)] for value in operands])
        first = len(declared)
        has_claims = False
        for result in results:
            tensor = self._tensors.get(id(type_of(result)))
            if tensor is None:
                tensor = self._tensors[id(type_of(result))] = from_type(type_of(result))
            has_claims = has_claims or tensor.shape is not None or bool(tensor.subtypes)
            slots[id(result)] = len(declared)
            declared.append(tensor)
            program.values.append(result)
        step = Step(op, kind, inputs, range(first, len(declared)), None)
        if has_claims:
            step.claims = declared[first:]
        if not HINT_ATTRS.isdisjoint(op.attributes):
            step.claims = self._hinted(op, declared[first:], is_call=kind is not StepKind.RULE)
            program.hinted.append(step)
        program.steps.append(step)
        return step

    def _hinted(self, op: Operation, declared: list[Tensor], *, is_call: bool) -> list[Tensor]:
        """A SavedModel has a hint on every node, and the same few come again and again."""
        hints = map(op.attributes.get, (*HINT_ATTRS, HANDLE_DTYPES))
        key = (is_call, *map(id, hints), *map(id, declared))
        if key not in self._claims:
            self._claims[key] = with_hints(op, declared, is_call=is_call)
        return list(self._claims[key])

    def _add_special(self, op: Operation) -> None:
        program = self._program
        operands = [value for value in operands_of(op) if not executor.is_control(value)]
        results = [value for value in op.results if not executor.is_control(value)]
        if isinstance(op, executor.NextIterationSourceOp):
            self._add_step(op, StepKind.FORWARD, (), [op.output])
            program.steps.pop()  # Its sink writes the slot.
        elif isinstance(op, executor.NextIterationSinkOp):
            slot = program.slots[id(op.source.output)]
            inputs = (program.slots[id(op.data)],)
            step = Step(op, StepKind.FORWARD, inputs, range(slot, slot + 1), None)
            program.back_edges.append(step)
            program.hinted.append(step)
        elif isinstance(op, executor.ExecutorOp):
            kind = StepKind.MERGE if isinstance(op, executor.MergeOp) else StepKind.FORWARD
            self._add_step(op, kind, operands, results)
        else:
            call_kind, callees = self._callees(op)
            self._add_step(op, call_kind, operands, results).callees = callees
            if not callees and (op.regions or not isinstance(op, TFOp)):
                program.opaque_ops.add(op)

    def _callees(self, op: Operation) -> tuple[StepKind | CallKind, tuple[Program, ...]]:
        """FOREIGN, unless the op calls functions of the module that fit it."""
        call, names = trait_of(op, CallLike), callee_names(op)
        if call is None or not names or any(name not in self._programs for name in names):
            return StepKind.FOREIGN, ()
        callees = tuple(self._programs[name] for name in names)
        argument_count = len(op.operands) - call.own_operands
        is_loop = call.kind is CallKind.WHILE
        returning = callees[1:] if is_loop else callees  # A condition's result is not the op's.
        fits = (
            all(len(callee.arguments) == argument_count for callee in callees)
            and all(len(c.function.function_type.outputs) == len(op.results) for c in returning)
            and (not is_loop or argument_count == len(op.results))
        )
        return (call.kind, callees) if fits else (StepKind.FOREIGN, ())


def _with_back_edges(program: Program) -> list[Step]:
    """Put a loop's back edges together at its end, so that it settles before what follows it."""
    position = {slot: i for i, step in enumerate(program.steps) for slot in step.outputs}
    frames: dict[int, object] = {}
    for step in program.steps:
        if step.kind is StepKind.MERGE:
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


def _keyed_attrs(op: Operation) -> tuple[str, ...] | None:
    """The attributes that an op's rule can depend on; None for an op that needs the solver."""
    call = trait_of(op, CallLike)
    if not isinstance(op, TFOp) or (call and call.kind in PLAIN_CALLS):
        return None
    rule = SHAPE_RULES.rules.get(op.schema.name)
    if rule is None:
        return ()
    sizes = [arg.size_attr for arg in op.schema.inputs if arg.size_attr]
    return *rule.keywords, *([*sizes, OPERAND_SEGMENTS] if len(sizes) > 1 else ())
