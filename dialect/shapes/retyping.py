"""Write solutions back as types, keeping equal all the types that MLIR wants equal."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import reduce
from typing import TypeAlias

from xdsl.dialects.func import CallOp
from xdsl.ir import Attribute, Operation

from tf_translate.dialect.ir.attributes import to_attribute
from tf_translate.dialect.ir.conventions import CALL_SHAPES, OUTPUT_SHAPES
from tf_translate.dialect.ir.editing import update_signature
from tf_translate.dialect.ir.tensors import shape_admits
from tf_translate.dialect.ir.xdsl_compat import set_type, type_of
from tf_translate.dialect.shapes.algebra import Tensor
from tf_translate.dialect.shapes.hints import listed
from tf_translate.dialect.shapes.lattice import either, retyped
from tf_translate.dialect.shapes.program import Program, StepKind
from tf_translate.dialect.shapes.solver import Solution
from tf_translate.dialect.support.reachability import components

_Slot: TypeAlias = tuple[Program, int]


def write_types(solutions: Sequence[Solution], other_ops: Sequence[Operation]) -> None:
    facts = {solution.program: list(solution.facts) for solution in solutions}
    for solution in solutions:
        for slot, tensor in solution.loose.items():
            facts[solution.program][slot] = tensor
    for program, slot in _kept_slots(solutions, other_ops):
        facts[program][slot] = _within(program.declared[slot], facts[program][slot])
    for group in _tied_slots(facts):
        shared = reduce(either, (facts[program][slot] for program, slot in group))
        for program, slot in group:
            facts[program][slot] = shared
    types: dict[tuple[int, int], tuple[Attribute, Attribute]] = {}
    for program, tensors in facts.items():
        for value, slot in zip(program.values, program.slots.values(), strict=True):
            old, tensor = type_of(value), tensors[slot]
            known = types.get((id(old), id(tensor)))
            if known is None:  # The old type is held on to, so that its id stays its own.
                known = types[id(old), id(tensor)] = retyped(old, tensor), old
            set_type(value, known[0])
        update_signature(program.function)
        for step in program.hinted:
            step.op.attributes.pop(OUTPUT_SHAPES, None)
            if step.kind is not StepKind.RULE:
                _correct_call_shapes(step.op, [tensors[slot] for slot in step.outputs])


def _within(declared: Tensor, inferred: Tensor) -> Tensor:
    """The declared type, unless that was stale."""
    loosened = either(declared, inferred)
    return declared if loosened.shape == declared.shape else loosened


def _kept_slots(solutions: Sequence[Solution], other_ops: Sequence[Operation]) -> Iterator[_Slot]:
    """The slots whose types must not become sharper."""
    programs = {solution.program.function.sym_name.data: solution.program for solution in solutions}
    opaque_ops = list(other_ops)
    for solution in solutions:
        program = solution.program
        opaque_ops += program.opaque_ops
        for op in (inner for outer in program.opaque_ops for inner in outer.walk()):
            slots = (program.slots.get(id(value)) for value in op.operands)
            yield from ((program, slot) for slot in slots if slot is not None)
        # An op in a branch that cannot run must still pass the verifier.
        for slot in (slot for step in solution.conflicts for slot in step.inputs):
            producer = program.producers.get(slot)
            if (producer is None or producer.inputs) and not solution.facts[slot].subtypes:
                yield program, slot
    for op in (inner for outer in opaque_ops for inner in outer.walk()):
        if isinstance(op, CallOp) and (callee := programs.get(op.callee.root_reference.data)):
            yield from ((callee, slot) for slot in (*range(len(callee.arguments)), *callee.results))


def _tied_slots(programs: Collection[Program]) -> Iterator[list[_Slot]]:
    """Groups that need one type: the ends of a back edge, and the two sides of a func.call."""
    ties: dict[_Slot, list[_Slot]] = defaultdict(list)
    for program in programs:
        pairs = [(s.inputs[0], (program, s.outputs[0])) for s in program.back_edges]
        for step in program.calls:
            if isinstance(step.op, CallOp):
                (callee,) = step.callees
                inner = (*range(len(step.inputs)), *callee.results)
                outer = (*step.inputs, *step.outputs)
                pairs += [(a, (callee, b)) for a, b in zip(outer, inner, strict=True)]
        for slot, other in pairs:
            ties[program, slot].append(other)
            ties[other].append((program, slot))
    return components(ties, ties.__getitem__)


def _correct_call_shapes(op: Operation, results: Sequence[Tensor]) -> None:
    """A stale `output_shapes` would be believed by the next reader, once the evidence is gone."""
    shapes = [result.shape for result in results]
    written = listed(op, CALL_SHAPES)
    if not all(map(shape_admits, written, shapes)):
        op.attributes[CALL_SHAPES] = to_attribute(shapes, "list(shape)")
