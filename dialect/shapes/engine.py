"""Infer the shapes of a whole module."""

import warnings
from collections import Counter
from collections.abc import Iterable, Sequence

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue

from tf_translate.dialect.analysis.call_graph import CallGraph
from tf_translate.dialect.ir.conventions import CALL_SHAPES, OUTPUT_SHAPES
from tf_translate.dialect.ir.functions import original_name
from tf_translate.dialect.ir.locations import place_of
from tf_translate.dialect.shapes.algebra import Tensor
from tf_translate.dialect.shapes.claims import Claims
from tf_translate.dialect.shapes.conflicts import Conflict, reachable_conflicts
from tf_translate.dialect.shapes.hints import listed
from tf_translate.dialect.shapes.lattice import describe, either, from_type
from tf_translate.dialect.shapes.program import Program, Step, programs_of
from tf_translate.dialect.shapes.retyping import write_types
from tf_translate.dialect.shapes.single_op import conflict_error, producer_version
from tf_translate.dialect.shapes.solver import Contradiction, Solution, Solver, Tensors
from tf_translate.dialect.support.diagnostics import TranslateError, TranslateWarning, plural, warn


class ShapeFacts:
    """What is known of each value in a module's functions, also where no type could say it."""

    def __init__(self, solutions: Sequence[Solution], other_ops: Sequence[Operation]) -> None:
        self._solutions = {solution.program.function: solution for solution in solutions}
        self._other_ops = other_ops

    def of(self, function: FuncOp, value: SSAValue) -> Tensor:
        solution = self._solutions.get(function)
        return from_type(value.type) if solution is None else solution.of(value)

    def write_types(self) -> None:
        """Sharpen every type in place, and consume the `_output_shapes` hints."""
        write_types(list(self._solutions.values()), self._other_ops)


def infer_module(module: ModuleOp, *, refine_arguments: bool = False) -> None:
    analyze(module, refine_arguments=refine_arguments).write_types()


def refresh_stale_types(module: ModuleOp) -> None:
    """Infer, but only if some type contradicts what leads up to it."""
    programs, _ = programs_of(module)
    solver = Solver(programs, producer_version(module), {})
    _solve_all(solver, programs, set())
    if any(solution.contradictions for solution in solver.solutions):
        infer_module(module)


def analyze(module: ModuleOp, *, refine_arguments: bool = False) -> ShapeFacts:
    """Infer without changing the module.

    With `refine_arguments`, a private function's arguments take on what all its callers pass.
    Raises TranslateError if an op that always runs has conflicting inputs.
    """
    programs, other_ops = programs_of(module)
    producer = producer_version(module)
    refinable = _refinable(module, programs) if refine_arguments else set()
    claims = Claims(programs)
    claims.invalidate_loosened_placeholders(producer)
    stale: dict[Step, Contradiction] = {}
    blamed_on_hints: TranslateError | None = None
    while True:  # Each round but the last invalidates some claims. Usually there is just one.
        solver = Solver(programs, producer, claims.reshaped)
        roots = _solve_all(solver, programs, refinable)
        solutions = solver.solutions
        if claims.loosen_variables(solutions) or _invalidate_stale(claims, solutions, stale):
            continue
        has_conflicts = any(solution.conflicts for solution in solutions)
        conflicts = list(reachable_conflicts(roots)) if has_conflicts else []
        fatal = next((_error(found) for found in conflicts if found.guards == 0), None)
        if fatal is None:
            break
        if not claims.drop_hints():
            raise fatal
        blamed_on_hints = fatal
    if stale:
        _warn_of_stale(stale)
    if blamed_on_hints is not None:
        _warn(blamed_on_hints, f"this follows from {OUTPUT_SHAPES} alone, so all hints are ignored")
    for found in {found.step: found for found in conflicts}.values():
        _warn(_error(found), "the graph fails if it ever runs this node")
    return ShapeFacts(roots, other_ops)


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
    uses = CallGraph(module).use_counts()
    return {callee for callee, n in calls.items() if uses[callee.function.sym_name.data] == n}


def _invalidate_stale(
    claims: Claims, solutions: Iterable[Solution], stale: dict[Step, Contradiction]
) -> bool:
    """Stop believing whatever was contradicted, and note where each such trouble begins."""
    found_new = False
    for solution in solutions:
        for step, contradictions in solution.contradictions.items():
            if claims.invalidate(solution.program, step):
                stale[step] = contradictions[0]
                found_new = True
    return found_new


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


def _error(found: Conflict) -> TranslateError:
    solution, step, _ = found
    return conflict_error(step.op, solution.conflicts[step], solution.at(step.inputs))


def _warn(error: TranslateError, hint: str) -> None:
    warning = TranslateWarning(error.cause, error.place, hint=hint, notes=error.notes)
    warnings.warn(warning, stacklevel=3)
