"""tf-standard-pipeline"""

from collections import Counter
from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from tf_translate.dialect.ir.functions import nested_ops
from tf_translate.dialect.pipeline.running import run_steps
from tf_translate.dialect.support.diagnostics import TranslateError
from tf_translate.dialect.transforms.declare_outputs import declare_outputs
from tf_translate.dialect.transforms.region_control_flow import outline_regions

_PRUNE = "tf-executor-graph-pruning,tf-remove-unused-functions"
_FLATTEN = "tf-functionalize-control-flow,tf-executor-to-functional-conversion"
_SIMPLIFY = "tf-constant-fold,tf-canonicalize,tf-cse,tf-dce,tf-remove-unused-functions"
_MOST_ROUNDS = 20


@dataclass(frozen=True)
class StandardPipelinePass(ModulePass):
    """Go from any imported graph to flat, inlined, shaped and folded functions."""

    name = "tf-standard-pipeline"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        flatten(ctx, op)
        # A folded constant can settle a shape or a branch, and those can fold more.
        for _ in range(_MOST_ROUNDS):
            run_steps(ctx, op, "tf-inline,tf-shape-inference")
            before = _census(op)
            run_steps(ctx, op, _SIMPLIFY)
            if _census(op) == before:
                break


def flatten(ctx: Context, module: ModuleOp) -> None:
    """Turn each graph into a plain function, and change no more than that takes."""
    outline_regions(module)
    declare_outputs(module)
    run_steps(ctx, module, _PRUNE)
    try:
        run_steps(ctx, module, _FLATTEN)
    except TranslateError:  # A branch that a constant decides needs no Merge to end it.
        run_steps(ctx, module, f"tf-constant-fold,{_FLATTEN}")


def _census(module: ModuleOp) -> Counter[str]:
    return Counter(op.name for op in nested_ops(module))
