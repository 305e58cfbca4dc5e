"""The passes that bring a frozen module into the form that every lowering starts from."""

from xdsl.dialects.builtin import ModuleOp

from tf_translate.dialect import ops
from tf_translate.dialect.ir.functions import nested_ops
from tf_translate.dialect.ir.locations import place_of
from tf_translate.dialect.pipeline.running import run_passes
from tf_translate.dialect.support.diagnostics import plural, warn

_STEPS = (
    "tf-strip-training",
    "tf-standard-pipeline",
)


def prepare_for_lowering(module: ModuleOp) -> None:
    """No target can stop a run with a message, so checks are left out, with a warning."""
    kinds = ops.AssertOp, ops.CheckNumericsOp, ops.CheckNumericsV2Op
    if checks := [op for op in nested_ops(module) if isinstance(op, kinds)]:
        cause = f"the converted model leaves out {plural(len(checks), 'run-time check')}, like this"
        warn(cause, place_of(checks[0]))
    run_passes(module, _STEPS)
