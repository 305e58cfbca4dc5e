"""Infer the shapes of a whole module."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, ModuleOp, SymbolRefAttr
from xdsl.ir import Attribute

from tf_translate.dialect.ir.attributes import python_value
from tf_translate.dialect.ir.conventions import OUTPUT_SHAPES
from tf_translate.dialect.ir.functions import (
    LIBRARY_GRADIENTS,
    OPAQUE_FUNCTIONS,
    is_public,
    original_name,
)
from tf_translate.dialect.ir.locations import place_of
from tf_translate.dialect.ir.tf_type import FuncAttr
from tf_translate.dialect.shapes import findings
from tf_translate.dialect.shapes.findings import Finding
from tf_translate.dialect.shapes.hints import CALL_SHAPES, listed
from tf_translate.dialect.shapes.lattice import describe, either
from tf_translate.dialect.shapes.program import Program, Step, programs_of
from tf_translate.dialect.shapes.retyping import write_types
from tf_translate.dialect.shapes.single_op import conflict_error, producer_version
from tf_translate.dialect.shapes.solver import Contradiction, Solution, Solver, Tensors
from tf_translate.dialect.shapes.trust import Trust
from tf_translate.dialect.support.diagnostics import TranslateError, TranslateWarning, plural, warn


def infer_module(module: ModuleOp, *, refine_arguments: bool = False) -> None:
    """Sharpen every type in place, and consume the `_output_shapes` hints.

    With `refine_arguments`, a private function's arguments take on what all its callers pass.
    Raises TranslateError, and changes nothing, if an op that always runs has conflicting inputs.
    """
    programs, other_ops = programs_of(module)
    producer = producer_version(module)
    refinable = _refinable(module, programs) if refine_arguments else set()
    trust = Trust(programs)
    trust.doubt_loosened_placeholders(producer)
    stale: dict[Step, Contradiction] = {}
    blamed_on_hints: TranslateError | None = None
    while True:  # Each round but the last withdraws some claims. Nearly always there is just one.
        solver = Solver(programs, producer, trust.reshaped)
        roots = _solve_all(solver, programs, refinable)
        solutions = solver.solutions
        if trust.loosen_reshaped_variables(solutions) or _withdraw(trust, solutions, stale):
            continue
        conflicts = list(findings.conflicts(roots)) if any(s.conflicts for s in solutions) else []
        fatal = next((_error(found) for found in conflicts if found.guards == 0), None)
        if fatal is None:
            break
        if not trust.drop_hints():
            raise fatal
        blamed_on_hints = fatal
    if stale:
        _warn_of_stale(stale)
    if blamed_on_hints is not None:
        _warn(blamed_on_hints, f"this follows from {OUTPUT_SHAPES} alone, so all hints are ignored")
    for found in {found.step: found for found in conflicts}.values():
        _warn(_error(found), "the graph fails if it ever runs this node")
    write_types(roots, other_ops)


def _solve_all(
    solver: Solver, programs: Sequence[Program], refinable: set[Program]
) -> list[Solution]:
    """The solution that each function is typed by. Callers go first if they decide arguments."""
    waiting = Counter(c for p in programs for step in p.calls for c in step.callees)
    ready = [program for program in programs if program not in refinable]
    passed: dict[Program, Tensors] = {}
    solutions: dict[Program, Solution] = {}
    for program in ready:
        solution = solver.solve(program, passed.get(program, tuple(program.arguments)))
        solutions[program] = solution
        for calls in solution.calls.values():
            for callee, arguments, _ in calls:
                if callee in refinable:
                    passed[callee] = tuple(map(either, passed.get(callee, arguments), arguments))
                    waiting[callee] -= 1
                    if not waiting[callee]:
                        ready.append(callee)
    # What is left is part of a recursion, or called from one.
    return [solutions.get(p) or solver.solve(p, tuple(p.arguments)) for p in programs]


def _refinable(module: ModuleOp, programs: Sequence[Program]) -> set[Program]:
    """The private functions that nothing names but the calls that the solver follows."""
    calls = Counter(c for program in programs for step in program.calls for c in step.callees)
    if not calls:
        return set()
    mentions = Counter(_mentioned_functions(module))
    unparsed = [module.attributes.get(name) for name in (OPAQUE_FUNCTIONS, LIBRARY_GRADIENTS)]
    hidden = repr([python_value(attribute) for attribute in unparsed if attribute is not None])
    refinable = set()
    for callee, count in calls.items():
        names = {callee.function.sym_name.data, original_name(callee.function)}
        if (
            not is_public(callee.function)
            and sum(mentions[name] for name in names) == count
            and original_name(callee.function) not in hidden
        ):
            refinable.add(callee)
    return refinable


def _mentioned_functions(module: ModuleOp) -> Iterator[str]:
    """Every symbol use, and every library name in a function attribute that is not one."""
    for op in module.walk():
        pending: list[Attribute] = [*op.attributes.values(), *op.properties.values()]
        while pending:
            attribute: Any = pending.pop()
            if type(attribute) is SymbolRefAttr:
                yield attribute.root_reference.data
            elif type(attribute) is FuncAttr:
                yield attribute.data[0]
                pending.append(attribute.data[1])
            elif type(attribute) is ArrayAttr:
                pending += attribute.data
            elif type(attribute) is DictionaryAttr:
                pending += attribute.data.values()


def _withdraw(
    trust: Trust, solutions: Iterable[Solution], stale: dict[Step, Contradiction]
) -> bool:
    """Stop believing whatever was contradicted, and note where each such trouble begins."""
    withdrew = False
    for solution in solutions:
        for step, contradictions in solution.contradictions.items():
            if trust.doubt(solution.program, step):
                stale[step] = contradictions[0]
                withdrew = True
    return withdrew


def _warn_of_stale(stale: dict[Step, Contradiction]) -> None:
    step, found = next(iter(stale.items()))
    if found.callee is not None:
        claim = f"function '{original_name(found.callee.function)}' says that argument"
    else:
        hints = (name for name in (OUTPUT_SHAPES, CALL_SHAPES) if listed(step.op, name))
        claim = f"{next(hints, 'its type')} says that output"
    others = f" (and at {plural(len(stale) - 1, 'more node')})" if len(stale) > 1 else ""
    warn(
        f"{claim} {found.position} is {describe(found.claimed)}, but it is "
        f"{describe(found.inferred)}; recorded shapes are ignored from here on{others}",
        place_of(step.op),
    )


def _error(found: Finding) -> TranslateError:
    solution, step, _ = found
    return conflict_error(step.op, solution.conflicts[step], solution.at(step.inputs))


def _warn(error: TranslateError, hint: str) -> None:
    warning = TranslateWarning(error.cause, error.place, hint=hint, notes=error.notes)
    warnings.warn(warning, stacklevel=3)
