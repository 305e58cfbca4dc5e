"""tf-standard-pipeline"""

from collections import Counter
from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from tf_translate.dialect.ir.functions import functions_of, nested_ops
from tf_translate.dialect.pipeline.running import run_steps
from tf_translate.dialect.support.diagnostics import TranslateError
from tf_translate.dialect.transforms.declare_outputs import declare_outputs
from tf_translate.dialect.transforms.region_control_flow import outline_regions

_FLATTEN = "tf-functionalize-control-flow,tf-executor-to-functional-conversion"
_FOLD = "tf-constant-fold"
_SIMPLIFY = "tf-canonicalize,tf-cse,tf-dce,tf-remove-unused-functions"
_MOST_ROUNDS = 20


@dataclass(frozen=True)
class StandardPipelinePass(ModulePass):
    """Go from any imported graph to flat, inlined, shaped and folded functions."""

    name = "tf-standard-pipeline"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        flatten(ctx, op)
        for _ in range(_MOST_ROUNDS):
            run_steps(ctx, op, "tf-inline,tf-shape-inference")
            has_folded = _changes_ops(ctx, op, _FOLD)
            has_simplified = _changes_ops(ctx, op, _SIMPLIFY)
            # A folded constant can settle a shape or a branch, and a dead call a callee's shapes.
            if has_folded or (has_simplified and len(functions_of(op)) > 1):
                continue
            if not (has_simplified and _changes_ops(ctx, op, _FOLD)):
                break


def flatten(ctx: Context, module: ModuleOp) -> None:
    """Turn each graph into a plain function, and change no more than that takes."""
    outline_regions(module)
    declare_outputs(module)
    run_steps(ctx, module, "tf-executor-graph-pruning,tf-remove-unused-functions")
    try:
        run_steps(ctx, module, _FLATTEN)
    except TranslateError:  # A branch that a constant decides needs no Merge to end it.
        run_steps(ctx, module, f"{_FOLD},{_FLATTEN}")


def _changes_ops(ctx: Context, module: ModuleOp, pipeline: str) -> bool:
    """Run some steps, and tell whether the module then has more or fewer ops of any kind."""
    before = Counter(map(type, nested_ops(module)))
    run_steps(ctx, module, pipeline)
    return Counter(map(type, nested_ops(module))) != before
