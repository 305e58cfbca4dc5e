"""Give inputs new shapes, and forget what rested on the old ones."""

from collections.abc import Mapping

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import SSAValue

from tf_translate.dialect.ir.tensors import shape_admits
from tf_translate.dialect.ir.tf_type import Shape
from tf_translate.dialect.shapes.claims import Claims
from tf_translate.dialect.shapes.lattice import blank
from tf_translate.dialect.shapes.program import Program, programs_of
from tf_translate.dialect.shapes.retyping import write_types
from tf_translate.dialect.shapes.solver import Solution


def reshape_inputs(module: ModuleOp, shapes: Mapping[SSAValue, Shape]) -> None:
    """Types stay where a shape only got sharper; downstream of any other they become unranked."""
    programs, other_ops = programs_of(module)
    claims = Claims(programs)
    changed: dict[Program, dict[int, Shape]] = {program: {} for program in programs}
    for program in programs:
        for value, slot in zip(program.values, program.slots.values(), strict=True):
            if value in shapes:
                changed[program][slot] = shapes[value]
                if not shape_admits(program.declared[slot].shape, shapes[value]):
                    for user in program.users[slot]:
                        claims.invalidate(program, program.steps[user])
    solutions = []
    for program in programs:
        facts = [*program.arguments, *program.declared[len(program.arguments) :]]
        for step in program.steps:
            if step.claims is None:
                for slot in step.outputs:
                    facts[slot] = blank(facts[slot])
            else:  # With the hints, which write_types removes.
                facts[step.outputs.start : step.outputs.stop] = step.claims
        for slot, shape in changed[program].items():
            facts[slot] = facts[slot]._replace(shape=shape)
        solutions.append(Solution(program, facts))
    write_types(solutions, other_ops)
