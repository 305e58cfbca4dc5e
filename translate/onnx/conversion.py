"""A frozen module to an ONNX model."""

import onnx
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from tf_translate.dialect.analysis.interface import named_inputs, output_names
from tf_translate.dialect.ir.functions import MAIN, functions_of
from tf_translate.dialect.pipeline.lowering import prepare_for_lowering
from tf_translate.translate.onnx.lowering import OnnxLowering
from tf_translate.translate.onnx.passes.network import FuseLayersPass
from tf_translate.translate.onnx.passes.tidying import tidy
from tf_translate.translate.onnx.protos import model_proto


def _recurrence_pass() -> ModulePass:
    from tf_translate.translate.onnx.passes.recurrent import FuseRecurrencesPass

    return FuseRecurrencesPass()


def convert(module: ModuleOp, opset: int) -> onnx.ModelProto:
    prepare_for_lowering(module, FuseLayersPass(), on_lists=_recurrence_pass)
    function = functions_of(module)[MAIN]
    graph = OnnxLowering(module, opset).graph_of(function)
    tidy(graph)
    return model_proto(graph, list(named_inputs(function)), output_names(function), opset)
