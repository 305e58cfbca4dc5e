"""The passes that bring a frozen module into the form that every lowering starts from."""

from collections.abc import Callable
from functools import partial

from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from tf_translate.dialect import ops
from tf_translate.dialect.ir.context import new_context
from tf_translate.dialect.ir.functions import nested_ops
from tf_translate.dialect.ir.locations import place_of
from tf_translate.dialect.pipeline.running import run_steps
from tf_translate.dialect.rewriting.driver import apply_patterns, pattern
from tf_translate.dialect.rewriting.fixups import apply_fixups
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.dialect.support.diagnostics import plural, warn

_STEPS = (
    "tf-inline{force=true},tf-strip-training,tf-inline{force=true},tf-standard-pipeline,"
    "tf-fuse-dilated-convolutions{conv3d=true},tf-constant-fold"
)


def prepare_for_lowering(
    module: ModuleOp, *then: ModulePass, on_lists: Callable[[], ModulePass] | None = None
) -> None:
    """No target can stop a run with a message, so checks are left out, with a warning.

    A target's own passes run last, but for that of `on_lists`, which sees the TensorLists.
    """
    kinds = ops.AssertOp, ops.CheckNumericsOp, ops.CheckNumericsV2Op
    if checks := [op for op in nested_ops(module) if isinstance(op, kinds)]:
        cause = f"the converted model leaves out {plural(len(checks), 'run-time check')}, like this"
        warn(cause, place_of(checks[0]))
    if any(isinstance(op, ops.PrintOp | ops.PrintV2Op) for op in nested_ops(module)):
        apply_patterns(module, _drop_print)
    run = partial(run_steps, new_context(), module)
    run(_STEPS)
    if on_lists and _has_lists(module):
        run([on_lists()])
    if _has_lists(module):
        run("tf-lower-tensor-lists,tf-standard-pipeline")
    run(then)
    apply_fixups(module)


def _has_lists(module: ModuleOp) -> bool:
    return any("TensorList" in op.name or "TensorArray" in op.name for op in nested_ops(module))


@pattern
def _drop_print(op: ops.PrintOp | ops.PrintV2Op, rewriter: GraphRewriter) -> None:
    if op.results:
        rewriter.forward(op, op.operands[:1])
    else:
        rewriter.erase(op)
