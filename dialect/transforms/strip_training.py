"""Removal of the ops that only serve training and debugging."""

from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from tf_translate.dialect.analysis.call_graph import CallGraph
from tf_translate.dialect.rewriting.editor import Editor, editors
from tf_translate.dialect.rewriting.nodes import Node

_PASS_ON_OPERAND = frozenset(
    {
        *("CheckNumerics", "CheckNumericsV2", "StopGradient", "PreventGradient"),
        *("DebugGradientIdentity", "DebugIdentity", "DebugIdentityV2", "DebugIdentityV3"),
    }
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
        for editor in editors(op):
            if editor.function.sym_name.data not in differentiated:
                editor.sweep(_strip)


def _strip(editor: Editor, node: Node) -> None:
    if node.kind in _PASS_ON_OPERAND:
        editor.forward(node, node.operands[:1])
    elif node.kind in _REPORTS and _is_unread(editor, node):
        inputs = editor.remove(node)
        for value in inputs:  # The list grows: a summary is unread once its MergeSummary has gone.
            source = Node.giving(value)
            if source and source.kind in _REPORTS and _is_orphan(editor, source):
                inputs += editor.erase(source)
        # Where no outputs are declared, what only a summary consumed may be the model's output.
        if editor.outputs.are_undeclared:
            inputs = [value for value in inputs if editor.constant(value) is not None]
        editor.erase_unused(inputs)


def _is_unread(editor: Editor, node: Node) -> bool:
    is_fetched = bool(node.results) and editor.outputs.is_named(node)
    return not is_fetched and not any(map(editor.uses.is_used, node.results))


def _is_orphan(editor: Editor, node: Node) -> bool:
    return node.holder.parent is not None and editor.is_unused(node) and node not in editor.outputs
