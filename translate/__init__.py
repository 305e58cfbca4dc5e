"""Files to IR and back. docs/python.md describes the public names."""

from typing import TYPE_CHECKING

from tf_translate.dialect.support.lazy import lazy_names

if TYPE_CHECKING:
    from tf_translate.translate.exporter import ExportOptions, export_graph_def
    from tf_translate.translate.exporter.meta_graphs import export_meta_graph
    from tf_translate.translate.importer.files import import_graph
    from tf_translate.translate.importer.options import Feed, ImportOptions
    from tf_translate.translate.models import run_model, to_onnx, to_stablehlo
    from tf_translate.translate.onnx.registry import onnx_node, onnx_rule
    from tf_translate.translate.saved_model import FrozenGraph, freeze, import_saved_model
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "exporter": "ExportOptions export_graph_def",
            "exporter.meta_graphs": "export_meta_graph",
            "importer.files": "import_graph",
            "importer.options": "Feed ImportOptions",
            "models": "run_model to_onnx to_stablehlo",
            "onnx.registry": "onnx_node onnx_rule",
            "saved_model": "FrozenGraph freeze import_saved_model",
        },
    )

__all__ = [
    "ExportOptions",
    "Feed",
    "FrozenGraph",
    "ImportOptions",
    "export_graph_def",
    "export_meta_graph",
    "freeze",
    "import_graph",
    "import_saved_model",
    "onnx_node",
    "onnx_rule",
    "run_model",
    "to_onnx",
    "to_stablehlo",
]
