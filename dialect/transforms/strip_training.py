"""Removal of the ops that only serve training and debugging."""

from dataclasses import dataclass
from typing import TypeAlias

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from tf_translate.dialect import ops
from tf_translate.dialect.analysis.call_graph import CallGraph
from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.ir.functions import functions_of
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.rewriting.driver import Driver, pattern
from tf_translate.dialect.rewriting.editor import Editor
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.dialect.transforms.dropout import DROPOUT_PATTERNS

_Marker: TypeAlias = (
    ops.CheckNumericsOp
    | ops.CheckNumericsV2Op
    | ops.StopGradientOp
    | ops.PreventGradientOp
    | ops.DebugGradientIdentityOp
    | ops.DebugIdentityOp
    | ops.DebugIdentityV2Op
    | ops.DebugIdentityV3Op
)
_REPORTS = frozenset(
    {
        *("Assert", "ScalarSummary", "HistogramSummary", "ImageSummary", "MergeSummary"),
        *("AudioSummary", "AudioSummaryV2", "TensorSummary", "TensorSummaryV2"),
        *("WriteSummary", "WriteScalarSummary", "WriteHistogramSummary", "WriteImageSummary"),
        *("WriteAudioSummary", "WriteGraphSummary", "WriteRawProtoSummary", "ImportEvent"),
        *("CreateSummaryFileWriter", "CreateSummaryDbWriter", "SummaryWriter"),
        *("FlushSummaryWriter", "CloseSummaryWriter"),
    }
)


@dataclass(frozen=True)
class StripTrainingPass(ModulePass):
    """Remove asserts, numeric checks, summaries and gradient markers."""

    name = "tf-strip-training"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        differentiated = CallGraph(op).differentiated()  # There, gradient markers still count.
        driver, effects = (
            Driver([_skip_marker, _skip_custom_gradient, _drop_report, *DROPOUT_PATTERNS]),
            Effects(op),
        )
        for name, function in functions_of(op).items():
            if name not in differentiated:
                with Editor(function, effects) as editor:
                    driver.sweep(editor)


@pattern
def _skip_marker(op: _Marker, rewriter: GraphRewriter) -> None:
    rewriter.forward(op, op.operands[:1])


@pattern
def _skip_custom_gradient(op: ops.IdentityNOp, rewriter: GraphRewriter) -> None:
    """`tf.custom_gradient` passes a function's results and inputs through a marked IdentityN."""
    if op.attributes.pop("_gradient_op_type", None) is not None:
        rewriter.forward(op, list(op.operands))


@pattern
def _drop_report(op: TFOp, rewriter: GraphRewriter) -> None:
    editor = rewriter.editor
    if op.schema.name not in _REPORTS or any(result.first_use for result in op.results):
        return
    if op.results and editor.outputs.is_named(op):
        return
    inputs = list(op.operands)
    rewriter.erase(op)
    for value in inputs:  # The list grows: a summary is unread once its MergeSummary has gone.
        source = value.owner
        if not isinstance(source, TFOp) or source.parent is None or not editor.is_unused(source):
            continue
        if source.schema.name in _REPORTS and not rewriter.is_output(source):
            inputs += source.operands
            rewriter.erase(source)
        elif editor.outputs.are_undeclared and rewriter.constant(value) is None:
            editor.outputs.add(source)  # What only a summary consumed may be the model's output.
