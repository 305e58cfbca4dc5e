"""A module as a SavedModel.

Each signature becomes a function of the library. The graph around them has the variables, a saver,
the assets and the init op, in the form that the loaders of both TF1 and TF2 read.
"""

import shutil
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from xdsl.dialects.builtin import ModuleOp, StringAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute

from tf_translate.dialect.analysis.call_graph import module_table
from tf_translate.dialect.analysis.graph_view import sole_graph
from tf_translate.dialect.analysis.interface import named_inputs, output_names
from tf_translate.dialect.analysis.ordering import Ordering
from tf_translate.dialect.ir import functions
from tf_translate.dialect.ir import tf_saved_model as dialect
from tf_translate.dialect.ir.attributes import UNIT, has_kind, python_value
from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.ir.tensors import TensorSpec, spec_of
from tf_translate.dialect.ir.traits import must_be_fed
from tf_translate.dialect.pipeline.progress import step
from tf_translate.dialect.pipeline.running import run_passes
from tf_translate.dialect.support.diagnostics import Place, TranslateError
from tf_translate.dialect.support.names import NameSupply
from tf_translate.dialect.transforms.declare_outputs import feed_placeholders
from tf_translate.dialect.transforms.executor_break_up_islands import break_up
from tf_translate.dialect.transforms.variables.binding import refuse_second_handles
from tf_translate.dialect.transforms.variables.values import written_variables
from tf_translate.translate import protos
from tf_translate.translate.checkpoint.files import MODEL_FILES, find_model_file, variables_prefix
from tf_translate.translate.checkpoint.writing import write_checkpoint
from tf_translate.translate.exporter import ExportOptions, export_graph_def
from tf_translate.translate.exporter.meta_graphs import list_used_ops
from tf_translate.translate.exporter.writing import serialized
from tf_translate.translate.graphdef.meta_graph import TAGS
from tf_translate.translate.saved_model.graph import valid_name
from tf_translate.translate.saved_model.loading import (
    METHOD_NAME,
    PREDICT,
    asset_file,
    asset_folder,
)
from tf_translate.translate.saved_model.named_weights import spelt_out
from tf_translate.translate.saved_model.serving_graph import Call, End, ServingGraph
from tf_translate.translate.saved_model.signatures import DEFAULT_SIGNATURE

FOLDER_MEMBERS = (
    *MODEL_FILES,
    "variables",
    "assets",
    "fingerprint.pb",
    "keras_metadata.pb",
    "debug",
)
"""What a SavedModel's folder holds, without `assets.extra`, which nothing would write again."""


def write_saved_model(module: ModuleOp, folder: Path, options: ExportOptions) -> None:
    """Fill an empty folder. The module is used up."""
    variables, assets = dialect.global_tensors_of(module), dialect.assets_of(module)
    _require_values(module, variables)
    refuse_second_handles(module, variables)
    values = spelt_out((s, op.value) for s, op in variables.items() if op.value is not None)
    filenames = _copy_assets(module, assets, folder / "assets")
    if not dialect.signatures_of(module):
        raise TranslateError("the module has no public function to make a signature of")
    run_passes(module, "tf-executor-graph-pruning")
    symbols = _LibrarySymbols(module)
    signatures = {
        names: symbols.take(function)
        for function in dialect.signatures_of(module).values()
        if (names := _serving_names(function))
    }
    initializers = [
        symbols.take(symbols.functions[name]) for name in dialect.initializer_names(module)
    ]

    with step("exporting"):
        library = export_graph_def(
            module, replace(options, entry_to_library=True, graph_as_function=False)
        )
    saved_model = protos.SavedModel(saved_model_schema_version=1)
    meta_graph = saved_model.meta_graphs.add(graph_def=library)
    del library
    graph = ServingGraph(meta_graph)
    graph.add_variables({symbol: op.spec for symbol, op in variables.items()}, values.keys())
    graph.add_assets(filenames)
    for names, call in signatures.items():
        graph.add_signature(names, call)
    graph.add_init_op(initializers)
    tags = module.attributes.get(TAGS)
    is_tagged = tags is not None and has_kind(tags, "list(string)") and python_value(tags)
    meta_graph.meta_info_def.tags.extend(is_tagged or ["serve"])
    list_used_ops(meta_graph, module)
    with step("writing"):
        (folder / MODEL_FILES[0]).write_bytes(serialized(saved_model))
        variables_prefix(folder).parent.mkdir()
        if values:
            write_checkpoint(variables_prefix(folder), values)


def _require_values(module: ModuleOp, variables: Mapping[str, dialect.GlobalTensorOp]) -> None:
    """One that the model gives a value itself needs none."""
    if valueless := {symbol for symbol, op in variables.items() if op.value is None}:
        every = functions.functions_of(module)
        for name in sorted(valueless - written_variables(module, every)):
            hint = "the checkpoint is missing, or does not hold this variable"
            raise error_at(variables[name], f"the variable '{name}' has no value", hint=hint)


def _copy_assets(
    module: ModuleOp, assets: Mapping[str, dialect.AssetOp], target: Path
) -> dict[str, str]:
    """Gives each one's name in the new `assets` folder."""
    filenames, supply = {}, NameSupply()
    for symbol, asset in assets.items():
        source, home = asset_file(module, asset), asset_folder(module, asset)
        if not find_model_file(home):  # IR must not be able to pack up any file of this machine.
            raise error_at(asset, f"the asset's folder '{home}' is not a SavedModel")
        is_inside = source.resolve().is_relative_to(home.resolve() / "assets")
        name = source.resolve().relative_to(home.resolve() / "assets") if is_inside else source.name
        filenames[symbol] = supply.fresh(Path(name).as_posix())
        copy = target / filenames[symbol]
        copy.parent.mkdir(parents=True, exist_ok=True)
        if not source.exists():
            raise TranslateError("the asset is missing", Place(str(source)))
        if source.is_dir():
            shutil.copytree(source, copy, symlinks=True, dirs_exist_ok=True)
        else:
            shutil.copyfile(source, copy)
    return filenames


def _serving_names(function: FuncOp) -> tuple[str, ...]:
    names = () if function.is_declaration else dialect.signature_names(function)
    return tuple(DEFAULT_SIGNATURE if name == functions.MAIN else name for name in names)


class _LibrarySymbols:
    def __init__(self, module: ModuleOp) -> None:
        self._module = module
        self.functions = functions.functions_of(module)
        known = map(functions.original_name, self.functions.values())
        opaque = module_table(module, functions.OPAQUE_FUNCTIONS)
        self._names = NameSupply([*self.functions, *known, *opaque])

    def take(self, function: FuncOp) -> Call:
        """Make a public function one of the library, and say how the graph calls it."""
        keys = dict(zip(named_inputs(function).values(), named_inputs(function), strict=True))
        bound, count = dict(dialect.bound_arguments(function)), len(function.args)
        if names := self._feed_placeholders(function):
            keys.update(zip(function.args[count:], names, strict=True))
        inputs = [
            bound.get(argument) or _end(keys[argument], attrs, spec_of(argument.type))
            for argument, attrs in zip(function.args, dialect.argument_attrs(function), strict=True)
        ]
        results = zip(
            output_names(function),
            dialect.result_attrs(function),
            function.function_type.outputs,
            strict=True,
        )
        outputs = [_end(key, attrs, spec_of(result)) for key, attrs, result in results]
        method = function.attributes.get(METHOD_NAME)
        name = self._names.fresh(
            valid_name(f"signature_{function.sym_name.data}").replace("/", "_")
        )
        function.attributes = {
            functions.ORIGINAL_NAME: StringAttr(name),
            functions.IS_STATEFUL: UNIT,
        }
        function.sym_visibility = StringAttr("private")
        return Call(
            name, inputs, outputs, method.data if isinstance(method, StringAttr) else PREDICT
        )

    def _feed_placeholders(self, function: FuncOp) -> list[str]:
        """Nothing can feed a node inside a function, so each Placeholder becomes an input."""
        if not any(map(must_be_fed, functions.nested_ops(function))):
            return []
        break_up(function, Ordering(self._module))
        names = feed_placeholders(function, graph) if (graph := sole_graph(function)) else []
        for op in filter(must_be_fed, functions.nested_ops(function)):
            hint = "name it with -tf-input-arrays"
            raise error_at(op, "this Placeholder cannot become an input", hint=hint)
        return names


def _end(key: str, attrs: Mapping[str, Attribute], spec: TensorSpec) -> End:
    path = python_value(attrs[dialect.INDEX_PATH]) if dialect.INDEX_PATH in attrs else ()
    return End(tuple(path) if len(path) > 1 else (key.removesuffix(":0"),), spec)
