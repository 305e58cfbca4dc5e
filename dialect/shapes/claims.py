"""Claims are what types and hints say of shapes. A stale one is invalidated, with all after it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.conventions import OUTPUT_SHAPES, is_legacy_unknown
from tf_translate.dialect.ir.tensors import TensorSpec, shape_admits, shapes_agree
from tf_translate.dialect.ir.traits import Placeholder, Variable, trait_of
from tf_translate.dialect.shapes.algebra import Shape, Tensor, join
from tf_translate.dialect.shapes.hints import listed
from tf_translate.dialect.shapes.lattice import blank
from tf_translate.dialect.shapes.program import Program, Step, StepKind
from tf_translate.dialect.shapes.single_op import checked_attr
from tf_translate.dialect.shapes.solver import Solution

_ASSIGNMENTS = "tf.Assign", "tf.AssignVariableOp"


class Claims:
    def __init__(self, programs: Sequence[Program]) -> None:
        self._programs = programs
        self._invalid: set[Step] = set()
        self._invalid_programs: set[Program] = set()
        self.reshaped: dict[Step, Tensor] = {}
        """Variables that are assigned other shapes than their own, and what is left to know."""

    def invalidate(self, program: Program, step: Step) -> bool:
        """Drop the claims of a step and of all downstream of it. False if that was done before."""
        is_new = step not in self._invalid
        self._spread([(program, step)])
        return is_new

    def _spread(self, pending: list[tuple[Program, Step]]) -> None:
        while pending:
            program, step = pending.pop()
            if step in self._invalid:
                continue
            self._invalid.add(step)
            if step.op not in program.opaque_ops:  # Only its own dialect could retype such an op.
                step.claims = None
            pending += [(program, program.steps[i]) for s in step.outputs for i in program.users[s]]
            for callee in step.callees:
                pending += self._enter(callee)

    def _enter(self, program: Program) -> Iterator[tuple[Program, Step]]:
        if program not in self._invalid_programs:
            self._invalid_programs.add(program)
            program.arguments = [blank(argument) for argument in program.arguments]
            for users in program.users[: len(program.arguments)]:
                yield from ((program, program.steps[index]) for index in users)

    def invalidate_loosened_placeholders(self, producer: int | None) -> None:
        """A Placeholder that accepts more than its hint says was edited after the hints were."""
        for program in self._programs:
            for step in program.hinted:
                op = step.op
                if not trait_of(op, Placeholder):
                    continue
                shape, hints = checked_attr(op, "shape", None), listed(op, OUTPUT_SHAPES)
                if len(hints) != 1 or is_legacy_unknown(shape, producer):
                    continue
                if shapes_agree(hints[0], shape) and not shape_admits(hints[0], shape):
                    self.invalidate(program, step)

    def drop_hints(self) -> bool:
        """Keep only what the types say. False if the hints said no more than that."""
        dropped = False
        for program in self._programs:
            for step in program.hinted:
                declared = [program.declared[slot] for slot in step.outputs]
                if step.claims is not None and list(step.claims) != declared:
                    step.claims, dropped = declared, True
        return dropped

    def loosen_variables(self, solutions: Iterable[Solution]) -> bool:
        """Forget the sizes of variables that an assignment changes. False if there are none."""
        loosened = False
        for solution in solutions:
            for step in self._assignments[solution.program]:
                variable, value = solution.at(step.inputs)
                if _changes_shape(step, variable, value):
                    loosened |= self._loosen(solution.program, step.inputs[0], value.shape)
        return loosened

    @cached_property
    def _assignments(self) -> dict[Program, list[Step]]:
        return {p: [s for s in p.steps if _is_assignment(s)] for p in self._programs}

    @cached_property
    def _callers(self) -> dict[Program, list[tuple[Program, Step]]]:
        callers = defaultdict(list)
        for program in self._programs:
            for step in program.calls:
                for callee in step.callees:
                    callers[callee].append((program, step))
        return callers

    @cached_property
    def _variables(self) -> dict[object, list[tuple[Program, Step]]]:
        variables = defaultdict(list)
        for program in self._programs:
            for step in program.steps:
                if _is_variable(step):
                    variables[_variable_identity(step)].append((program, step))
        return variables

    def _loosen(self, program: Program, slot: int, assigned: Shape) -> bool:
        """Walk back from a handle to every variable and argument that it may stand for."""
        before = len(self._invalid)
        changed = False
        dtype = program.declared[slot].dtype
        pending, seen = [(program, slot)], set()
        while pending:
            program, slot = place = pending.pop()
            if place in seen or program.declared[slot].dtype is not dtype:
                continue
            seen.add(place)
            step = program.producers.get(slot)
            if step is None:
                changed |= self._reshape_argument(program, slot, assigned)
                pending += [(p, call.arguments[slot]) for p, call in self._callers[program]]
            elif _is_variable(step):
                for owner, alias in self._variables[_variable_identity(step)]:
                    changed |= self._reshape(alias, assigned)
                    self.invalidate(owner, alias)
            else:
                self.invalidate(program, step)
                updates_ref = step.kind is StepKind.RULE and dtype is not dtypes.RESOURCE
                pending += [(program, s) for s in (step.inputs[:1] if updates_ref else step.inputs)]
                pending += [(callee, s) for callee in step.callees for s in callee.results]
        return changed or before != len(self._invalid)

    def _reshape_argument(self, program: Program, slot: int, assigned: Shape) -> bool:
        old = program.arguments[slot]
        new = old._replace(shape=join(old.shape, assigned))
        if old.dtype is dtypes.RESOURCE:
            held = (TensorSpec(spec.dtype, join(spec.shape, assigned)) for spec in old.subtypes)
            new = old._replace(subtypes=tuple(held))
        program.arguments[slot] = new
        self._spread([(program, program.steps[index]) for index in program.users[slot]])
        return new != old

    def _reshape(self, step: Step, assigned: Shape) -> bool:
        op = step.op
        old = self.reshaped.get(step)
        shape = join(checked_attr(op, "shape", None) if old is None else _held_shape(old), assigned)
        new = Tensor(shape, dtype=checked_attr(op, "dtype", dtypes.UNKNOWN).base)
        if op.name == "tf.VarHandleOp":
            new = Tensor((), None, (TensorSpec(new.dtype, shape),), dtypes.RESOURCE)
        self.reshaped[step] = new
        return new != old


def _is_variable(step: Step) -> bool:
    return trait_of(step.op, Variable) is not None and len(step.outputs) == 1


def _is_assignment(step: Step) -> bool:
    return step.op.name in _ASSIGNMENTS and len(step.inputs) == 2


def _variable_identity(step: Step) -> object:
    return checked_attr(step.op, "shared_name", "") or step


def _held_shape(variable: Tensor) -> Shape:
    if variable.dtype is not dtypes.RESOURCE:
        return variable.shape
    return variable.subtypes[0].shape if variable.subtypes else None


def _changes_shape(step: Step, variable: Tensor, value: Tensor) -> bool:
    op = step.op
    if checked_attr(op, "validate_shape", True):
        return False
    # Not validating is a choice on a ref variable, but just the default on a resource.
    fits = shape_admits if op.name == "tf.Assign" else shapes_agree
    return not fits(_held_shape(variable), value.shape)
