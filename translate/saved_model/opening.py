"""Any model as a module with its weights: a SavedModel, a graph and its checkpoint, or IR."""

import warnings
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from xdsl.dialects.builtin import ModuleOp, StringAttr

from tf_translate.dialect.analysis.pruning import lacks_outputs
from tf_translate.dialect.ir import tf_saved_model as dialect
from tf_translate.dialect.ir.editing import cloned, erase_ops
from tf_translate.dialect.ir.functions import (
    MAIN,
    EntryNames,
    entry_names,
    functions_of,
    nested_ops,
)
from tf_translate.dialect.ir.traits import LookupTable, Variable, trait_of
from tf_translate.dialect.pipeline.progress import showing_progress
from tf_translate.dialect.shapes.verification import verify_module
from tf_translate.dialect.support.diagnostics import (
    TranslateError,
    TranslateWarning,
    did_you_mean,
    locating,
    warn,
)
from tf_translate.dialect.transforms.declare_outputs import declare_outputs
from tf_translate.translate.importer.files import Input, parsed
from tf_translate.translate.importer.options import ImportOptions, feeds_of, names_endpoints
from tf_translate.translate.reading import looks_like_ir
from tf_translate.translate.saved_model.cutting import cut, drop_unused_state
from tf_translate.translate.saved_model.graph import Graph
from tf_translate.translate.saved_model.importing import ModelImporter
from tf_translate.translate.saved_model.initializers import main_ops
from tf_translate.translate.saved_model.loading import (
    PathLike,
    Selection,
    StoredModel,
    read_input,
    stored_model,
)
from tf_translate.translate.saved_model.signatures import DEFAULT_SIGNATURE


def import_saved_model(
    path: PathLike,
    options: ImportOptions | None = None,
    *,
    tags: Collection[str] | None = None,
    exported_names: Sequence[str] = (),
    checkpoint: PathLike | None = None,
    op_defs: Iterable[Input] = (),
    allow_unknown_fields: bool = False,
    progress: bool = False,
) -> ModuleOp:
    """Import a SavedModel, or a .meta file and its checkpoint, with the values of its variables.

    The module has a public function for each signature, or for each of `exported_names`. The
    inputs and outputs in `options` are a signature's keys, nodes inside it, or else tensors that
    make an @main.
    """
    selection = Selection(
        options=options or ImportOptions(),
        tags=tags,
        names=exported_names,
        checkpoint=checkpoint,
        op_defs=op_defs,
        allow_unknown_fields=allow_unknown_fields,
    )
    with (
        showing_progress("importing", wanted=progress),
        opened(path, selection, single=False) as module,
    ):
        return module


@contextmanager
def opened(given: Input | ModuleOp, selection: Selection, *, single: bool) -> Iterator[ModuleOp]:
    """A new module. With `single` it has one signature, and no state that the signature lacks.

    Diagnostics made inside the block point into the input.
    """
    selection = replace(selection, op_defs=_reusable(selection.op_defs))
    if isinstance(given, ModuleOp):
        verify_module(given, strict=False)
        yield _from_ir(cloned(given), "<module>", selection, single=single)
        return
    source, folder = read_input(given)
    if not looks_like_ir(source):
        model = stored_model(source, folder, selection)
        with locating(source.locate):
            yield _from_protos(model, selection, single=single)
        return
    with parsed(source) as module:
        yield _from_ir(module, source.name, selection, single=single)


def _reusable(op_defs: Iterable[Input]) -> Iterable[Input]:
    return list(op_defs) if isinstance(op_defs, Iterator) else op_defs


def _from_protos(model: StoredModel, selection: Selection, *, single: bool) -> ModuleOp:
    importer, options = ModelImporter(model, selection), selection.options
    is_asked = (
        importer.catalog.names or selection.names or options.outputs or options.control_outputs
    )
    if not is_asked and model.folder is None:
        module = importer.whole_graph()
        has_state = _has_state(module)
        declare_outputs(module)
        if not has_state:
            return module
        selection = _with_ends_of(module, model, selection)
        importer = ModelImporter(model, selection)
    entries, is_cut_inside = importer.catalog.choose(selection, single=single)
    if not entries:
        hint = "name tensors with -tf-output-arrays, or save the model with a signature"
        warn("the model has no signature and no traced function to import", hint=hint)
    module = importer.module(entries, whole_initializer=not single)
    if is_cut_inside:
        cut(module, functions_of(module)[entries[0].name], selection.options)
    if not single:
        importer.warn_of_missing_values()
    return module


def _from_ir(module: ModuleOp, file: str, selection: Selection, *, single: bool) -> ModuleOp:
    options = selection.options
    is_cut = names_endpoints(options)
    if selection.tags is not None:
        warn("the input is IR, so its tags are not looked at")
    chosen = _keep_signatures(module, selection.names, single=single or is_cut)
    if dialect.SEMANTICS in module.attributes:
        if selection.checkpoint is not None:
            hint = "give -tf-checkpoint to -savedmodel-to-ir instead"
            raise TranslateError("the IR of a SavedModel takes no checkpoint", hint=hint)
        if is_cut:
            cut(module, functions_of(module)[chosen[0]], options)
        elif single or selection.names:
            drop_unused_state(module)
        return module
    if not (is_cut or _has_state(module)):
        declare_outputs(module)
        return module
    # Savers, initializers and the names of tensors are all understood in a graph.
    from tf_translate.translate.exporter.meta_graphs import export_meta_graph

    with warnings.catch_warnings():  # Collections of variables and contexts are not needed here.
        warnings.filterwarnings("ignore", r".* in collection '", TranslateWarning)
        meta_graph = export_meta_graph(module)
    model = StoredModel(file, meta_graph, None, selection.checkpoint, selection.maps_weights)
    if not (options.outputs or options.control_outputs):
        selection = _with_ends_of(module, model, selection)
    return _from_protos(model, replace(selection, names=()), single=single)


def _has_state(module: ModuleOp) -> bool:
    return any(trait_of(op, Variable) or trait_of(op, LookupTable) for op in nested_ops(module))


def _with_ends_of(module: ModuleOp, model: StoredModel, selection: Selection) -> Selection:
    """Ask for the inputs, outputs and targets that a module declares, but for its initializers."""
    from tf_translate.translate.exporter.entry import tensor_names

    signatures = dialect.signatures_of(module)
    function = signatures.get(MAIN) or next(iter(signatures.values()))
    if lacks_outputs(function):
        return selection
    inputs, outputs = tensor_names(function)
    targets = (entry_names(function) or EntryNames()).control_outputs
    graph = Graph(model.meta_graph.graph_def)
    set_up = graph.upstream(f"^{name}" for name in main_ops(graph, model.meta_graph))
    given = {feed.name: feed for feed in feeds_of(selection.options)}
    options = replace(
        selection.options,
        inputs=list((dict(zip(inputs, inputs, strict=True)) | given).values()),
        outputs=outputs,
        control_outputs=[name for name in targets if name not in set_up or not outputs],
    )
    return replace(selection, options=options)


def _keep_signatures(module: ModuleOp, names: Sequence[str], *, single: bool) -> list[str]:
    """Erase the public functions that are not asked for. Gives the symbols of the rest."""
    signatures = dialect.signatures_of(module)
    symbols = {
        name: symbol
        for symbol, function in signatures.items()
        if not function.is_declaration
        for name in dialect.signature_names(function)
    }
    if not names and (len(signatures) == 1 or not single) and symbols:
        return list(signatures)
    chosen = []
    for name in names or [MAIN if MAIN in symbols else DEFAULT_SIGNATURE]:
        if name not in symbols:
            hint = f"-tf-savedmodel-exported-names can be {' or '.join(map(repr, symbols))}"
            hint = did_you_mean(name, symbols) or (hint if symbols else "it has no public function")
            raise TranslateError(f"the module has no signature '{name}'", hint=hint)
        chosen.append(symbols[name])
    if single and len(set(chosen)) > 1:
        raise TranslateError("feeds and fetches apply to one signature, not to several")
    if dialect.SEMANTICS in module.attributes:
        erase_ops(function for symbol, function in signatures.items() if symbol not in chosen)
    else:  # There a public function may be called too.
        for symbol in signatures.keys() - chosen:
            signatures[symbol].sym_visibility = StringAttr("private")
    return chosen
