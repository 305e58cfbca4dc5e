"""The options that the flags of importing and exporting stand for, and the file of a graph."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from tf_translate.tools.feed_flags import feeds
from tf_translate.tools.flags import Args, given_options
from tf_translate.tools.formats import TEXT_PROTO_SUFFIXES
from tf_translate.tools.output import binary_output
from tf_translate.translate.importer.options import ImportOptions
from tf_translate.translate.protos import Proto

if TYPE_CHECKING:
    from tf_translate.translate.exporter import ExportOptions

_IMPORT_FIELDS = {
    "outputs": "tf_output_arrays",
    "control_outputs": "tf_control_output_arrays",
    "prune_unused_nodes": "tf_prune_unused_nodes",
    "graph_as_function": "tf_graph_as_function",
    "convert_legacy_fed_inputs": "tf_convert_legacy_fed_inputs",
    "upgrade_legacy": "tf_upgrade_legacy",
    "infer_shapes": "tf_enable_shape_inference_on_import",
    "trust_output_shapes": "tf_enable_unconditionally_use_set_output_shapes_on_import",
    "original_function_names": "tf_set_original_tf_func_name_on_import",
    "soft_placement": "tf_enable_soft_placement_on_import",
    "xla_compile_device_type": "tf_xla_compile_device_type",
}
_EXPORT_FIELDS = {
    "output_shapes": "tf_export_output_shapes",
    "full_constants": "tf_export_full_constants",
    "strip_defaults": "tf_strip_default_attrs",
    "graph_as_function": "tf_graph_as_function",
    "entry_to_library": "tf_export_entry_func_to_flib",
    "original_function_names": "tf_export_original_func_name",
}
_TEXT_SUFFIXES = (*TEXT_PROTO_SUFFIXES, ".txt")


def import_options(args: Args, preset: ImportOptions | None = None) -> ImportOptions:
    changes = given_options(args, _IMPORT_FIELDS)
    changes["inputs"] = feeds(args.tf_input_arrays, args.tf_input_data_types, args.tf_input_shapes)
    if args.mlir_print_debuginfo:
        changes["full_locations"] = True
    return replace(preset or ImportOptions(), **changes)


def export_options(args: Args, *, upstream: bool = False) -> ExportOptions:
    from tf_translate.translate.exporter import ExportOptions

    preset = ExportOptions.upstream() if upstream else ExportOptions()
    return replace(preset, **given_options(args, _EXPORT_FIELDS))


def write_proto(message: Proto, args: Args, *, always_text: bool = False) -> None:
    """Text on standard output and for a name like `.pbtxt`; binary for any other."""
    from tf_translate.translate.exporter.writing import serialized, write_text

    path = args.o
    with binary_output(path) as stream:
        if always_text or path == "-" or path.lower().endswith(_TEXT_SUFFIXES):
            write_text(message, stream)
        else:
            stream.write(serialized(message))
