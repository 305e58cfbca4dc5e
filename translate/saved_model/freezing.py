"""A model to a GraphDef without variables: tf-freeze-variables, the standard pipeline, export."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from xdsl.dialects.builtin import ModuleOp, StringAttr

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir import tf_saved_model as dialect
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.context import new_context
from tf_translate.dialect.ir.functions import (
    MAIN,
    EntryNames,
    entry_names,
    functions_of,
    set_entry_names,
)
from tf_translate.dialect.ir.traits import Effect
from tf_translate.dialect.pipeline.running import PassRefusal, observing, run_passes
from tf_translate.dialect.support.diagnostics import TranslateError, locating, warn
from tf_translate.dialect.support.names import NameSupply, TensorName
from tf_translate.dialect.transforms.freeze_variables import CannotFreeze, FreezeVariablesPass
from tf_translate.dialect.transforms.functionalize import FunctionalizeControlFlowPass
from tf_translate.dialect.transforms.variables.binding import bind_constants
from tf_translate.translate.exporter import ExportOptions, export_graph_def
from tf_translate.translate.importer.files import Input
from tf_translate.translate.importer.options import ImportOptions
from tf_translate.translate.protos import Proto
from tf_translate.translate.saved_model.graph import Entry, node_of, valid_name
from tf_translate.translate.saved_model.importing import INITIALIZER, ModelImporter
from tf_translate.translate.saved_model.loading import PathLike, load_model
from tf_translate.translate.saved_model.progress import progress_bar

_IN_GRAPH_FORM = (
    "tf-inline,tf-shape-inference,tf-canonicalize,tf-constant-fold,tf-cse,tf-dce,"
    "tf-executor-graph-pruning,tf-remove-unused-functions"
)


class FrozenGraph(NamedTuple):
    graph_def: Proto
    initializer: str | None
    """The node to run once before the outputs, if the graph has tables to fill."""


def freeze(
    path: PathLike,
    options: ImportOptions | None = None,
    *,
    tags: Collection[str] | None = None,
    signature: str | None = None,
    checkpoint: PathLike | None = None,
    transform: Callable[[ModuleOp], object] | None = None,
    export_options: ExportOptions | None = None,
    op_defs: Iterable[Input] = (),
    allow_unknown_fields: bool = False,
    progress: bool = False,
) -> FrozenGraph:
    """Freeze one signature of a SavedModel, or the outputs in `options` of a graph.

    The inputs and outputs are named by the signature's keys. `transform` may change the module
    after the standard pipeline. Raises TranslateError if a variable is written or has no value.
    """
    options = options or ImportOptions()
    model = load_model(path, tags, checkpoint, allow_unknown_fields=allow_unknown_fields)
    with locating(model.source.locate):
        importer = ModelImporter(model, options, op_defs, progress=progress)
        entry = importer.single_entry(signature)
        module = importer.module([entry], whole_initializer=False)
        if model.folder is not None:
            _bind_assets(module, model.folder)
        function = functions_of(module)[entry.name]
        function.sym_name = StringAttr(MAIN)
        if entry.has_keys:
            set_entry_names(function, _node_names(entry))
        with _showing_passes(wanted=progress):
            _freeze_variables(module)
            _simplify(module)
        if transform is not None:
            transform(module)
        initializer = _settle_initializer(module)
        return FrozenGraph(export_graph_def(module, export_options), initializer)


@contextmanager
def _showing_passes(*, wanted: bool) -> Iterator[None]:
    with progress_bar("freezing", wanted=wanted, unit=" passes") as advance:

        @contextmanager
        def counted(*_: object) -> Iterator[None]:
            yield
            advance(1)

        with observing(counted):
            yield


def _bind_assets(module: ModuleOp, folder: Path) -> None:
    """A GraphDef has no folder of its own, so an asset becomes its absolute path."""
    paths = {}
    for symbol, op in dialect.bindables_of(module).items():
        if isinstance(op, dialect.AssetOp):
            path = os.fsencode(folder.resolve() / op.filename)
            paths[symbol] = TensorAttr.of(dtypes.STRING, (), (path,))
            module.body.block.detach_op(op)
    for function in functions_of(module).values():
        bound = dialect.bound_arguments(function)
        if assets := [(argument, s, paths[s]) for argument, s in bound if s in paths]:
            bind_constants(function, assets)


def _freeze_variables(module: ModuleOp) -> None:
    try:
        FreezeVariablesPass().apply(new_context(), module)
        if not dialect.bindables_of(module):
            return
    except CannotFreeze:
        pass
    # The write may be on a branch that is never taken, or be of a value that folds to a constant.
    _simplify(module)
    FreezeVariablesPass().apply(new_context(), module)
    for symbol in dialect.bindables_of(module):
        cause = "the initializer needs it, and it has no constant value"
        raise TranslateError(f"cannot freeze the variable '{symbol}': {cause}")


def _simplify(module: ModuleOp) -> None:
    """The standard pipeline, or what is possible of it if Switch and Merge make no If or While."""
    try:
        run_passes(module, "tf-standard-pipeline")
    except PassRefusal as error:
        if error.pass_name != FunctionalizeControlFlowPass.name:
            raise
        warn(f"{error.cause}; the graph keeps its TF1 control flow", error.place)
        run_passes(module, _IN_GRAPH_FORM)


def _node_names(entry: Entry) -> EntryNames:
    """The keys, changed only where they cannot name a node or name two different tensors."""
    ports = [*entry.inputs, *entry.outputs]
    supply = NameSupply([port.key for port in ports])
    owners: dict[str, TensorName] = {}
    names = []
    for index, port in enumerate(ports):
        name, tensor = valid_name(port.key), TensorName.parse(port.tensor)
        is_taken = name == port.key and owners.setdefault(name, tensor) != tensor
        if is_taken or name != port.key:
            name = supply.fresh(name)
            role = "input" if index < len(entry.inputs) else "output"
            reason = "another tensor has that name" if is_taken else "a node cannot have that name"
            warn(f"the {role} '{port.key}' is called '{name}' in the frozen graph: {reason}")
        names.append(name)
    return EntryNames(names[: len(entry.inputs)], names[len(entry.inputs) :], entry.targets)


def _settle_initializer(module: ModuleOp) -> str | None:
    """The name of the node that runs the initializer. One that only set variables is dropped."""
    functions = functions_of(module)
    for symbol in dialect.initializer_names(module):
        if Effects(module).of_function(symbol) is Effect.WRITES:
            taken = chain.from_iterable(entry_names(functions[MAIN]) or ())
            name = NameSupply(list(map(node_of, taken))).fresh(INITIALIZER)
            set_entry_names(functions[symbol], EntryNames(control_outputs=[name]))
            return name
        for op in list(module.body.block.ops):
            if op is functions[symbol] or isinstance(op, dialect.SessionInitializerOp):
                module.body.block.detach_op(op)
        run_passes(module, "tf-remove-unused-functions")
    return None
