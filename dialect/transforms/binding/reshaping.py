"""Give inputs new shapes, and forget what rested on the old ones."""

from collections.abc import Mapping, Sequence

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation, SSAValue

from tf_translate.dialect.ir.functions import functions_of, nested_ops
from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.ir.tensors import shape_admits, shapes_agree, spec_of
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_type import Shape, shape_text
from tf_translate.dialect.shapes import analyze
from tf_translate.dialect.shapes.claims import Claims
from tf_translate.dialect.shapes.lattice import blank
from tf_translate.dialect.shapes.program import Program, programs_of
from tf_translate.dialect.shapes.retyping import write_types
from tf_translate.dialect.shapes.solver import Solution


def reshape_inputs(module: ModuleOp, shapes: Mapping[SSAValue, Shape]) -> None:
    """Give arguments and Placeholders shapes. Raises TranslateError if the model cannot take them.

    Types stay where a shape only got sharper; downstream of any other they become unranked.
    """
    compiled = [
        (function, op, [spec_of(operand.type).shape for operand in op.operands])
        for function in functions_of(module).values()
        for op in nested_ops(function)
        if op.name == "tf.XlaCallModule"
    ]
    _write_shapes(module, shapes)
    for value, shape in shapes.items():
        if isinstance(value.owner, TFOp):
            value.owner.set_attr("shape", shape)
    if compiled:
        facts = analyze(module, refine_arguments=True)
        for function, op, fixed in compiled:
            _check_compiled(op, fixed, [facts.of(function, value).shape for value in op.operands])


def _check_compiled(op: Operation, fixed: Sequence[Shape], given: Sequence[Shape]) -> None:
    """The program inside an XlaCallModule takes only the sizes that it was compiled for."""
    for index, (old, new) in enumerate(zip(fixed, given, strict=True)):
        if not shapes_agree(old, new):
            sizes = f"{shape_text(new)}, but it was compiled for {shape_text(old)}"
            hint = "export the model again with this shape, or a symbolic one"
            raise error_at(op, f"input {index} would be {sizes}", hint=hint)


def _write_shapes(module: ModuleOp, shapes: Mapping[SSAValue, Shape]) -> None:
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
