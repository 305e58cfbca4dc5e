"""Import a GraphDef: build the module, verify it, and infer its shapes."""

import warnings
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from xdsl.dialects.builtin import ModuleOp

from tf_translate.dialect.ir.conventions import GRAPH_VERSION
from tf_translate.dialect.ir.functions import MAIN, functions_of
from tf_translate.dialect.ir.tensors import TensorSpec, spec_of
from tf_translate.dialect.ir.verify import verify_structure
from tf_translate.dialect.shapes import infer_module
from tf_translate.dialect.shapes.verification import verify_imported
from tf_translate.dialect.support.diagnostics import TranslateError, TranslateWarning, warn
from tf_translate.dialect.support.limits import fresh_budgets
from tf_translate.dialect.support.reachability import reach
from tf_translate.translate.graphdef.index import GraphIndex
from tf_translate.translate.importer.legacy import upgrade_legacy
from tf_translate.translate.importer.modules import ModuleBuilder
from tf_translate.translate.importer.options import ImportOptions, feeds_of, new_shapes, policy_of
from tf_translate.translate.importer.upstream import drop_derived_attrs, to_upstream_form
from tf_translate.translate.protos import Proto

_MOST_RETRIES = 8


def import_graph_def(
    graph_def: Proto,
    options: ImportOptions | None = None,
    *,
    op_defs: Iterable[Proto] = (),
    debug_info: Proto = None,
) -> ModuleOp:
    """A verified module with the graph as @main. `op_defs` are OpDefs of custom ops."""
    options = options or ImportOptions()
    op_defs = list(op_defs)
    _warn_of_versions(graph_def.versions)
    skipped: set[str] = set()
    retries = 0
    while True:
        try:
            return _import(graph_def, {MAIN: options}, op_defs, debug_info, skipped)
        except TranslateError as error:
            # TensorFlow never looks into an unused function, so a broken one must not stop us.
            index = GraphIndex(graph_def)
            unused = index.functions.keys() - index.reachable(graph_def.node)
            broken = error.place.function
            if broken is None or broken not in unused - skipped:
                raise
            warn(f"{error.cause}; the function is unused, and is kept as it is", error.place)
            retries += 1
            skipped |= _with_users(index, broken) if retries < _MOST_RETRIES else unused


def import_entries(
    graph_def: Proto, entries: Mapping[str, ImportOptions], *, op_defs: Iterable[Proto] = ()
) -> ModuleOp:
    """A public function for each entry, and only the library functions that they reach.

    The entries may differ in their feeds, fetches, targets and pruning. The first decides the rest.
    """
    return _import(graph_def, entries, list(op_defs), None, None)


@fresh_budgets()
def _import(
    graph_def: Proto,
    entries: Mapping[str, ImportOptions],
    op_defs: Sequence[Proto],
    debug_info: Proto,
    skipped: Collection[str] | None,
) -> ModuleOp:
    """`skipped` are the unused functions not to convert. With None, all of them are dropped."""
    options = next(iter(entries.values()), ImportOptions())
    index, policy = GraphIndex(graph_def, op_defs), policy_of(options)
    if options.lossless:
        _check_compiled_shapes(index, entries, op_defs)
    builder = ModuleBuilder(index, entries, options, debug_info)
    for symbol, entry in entries.items():
        builder.add_entry(symbol, entry, partial(_infer_specs, graph_def, op_defs, entry))
    builder.add_reached_functions()
    skipped = skipped if policy.keeps_unused else None
    if skipped is not None:
        builder.add_unused_functions(skipped)
    module = builder.module(whole_library=skipped is not None)
    if not options.lossless:
        to_upstream_form(module, index, original_names=options.original_function_names)
    groups = verify_structure(module, strict=policy.checks_signatures)[module]
    if options.upgrade_legacy:
        upgrade_legacy(module, builder.library_names)
        groups = verify_structure(module, strict=False)[module]
    if options.infer_shapes:
        infer_module(module)
    if not options.lossless:
        drop_derived_attrs(module)
    verify_imported(module, groups, is_inferred=options.infer_shapes)
    return module


def _check_compiled_shapes(
    index: GraphIndex, entries: Mapping[str, ImportOptions], op_defs: Sequence[Proto]
) -> None:
    """An XlaCallModule takes only the sizes that reach it in the graph as it was saved."""
    reshaped = {s: e for s, e in entries.items() if any(f.shape is not ... for f in feeds_of(e))}
    if not reshaped or all(node.op != "XlaCallModule" for _, node in index.all_nodes()):
        return
    from tf_translate.dialect.transforms.binding.reshaping import reshape_inputs

    for symbol, entry in reshaped.items():
        feeds = feeds_of(entry)
        as_saved = replace(entry, inputs=[replace(feed, shape=...) for feed in feeds])
        with warnings.catch_warnings(action="ignore", category=TranslateWarning):
            module = _import(index.graph_def, {symbol: as_saved}, op_defs, None, None)
        pairs = zip(functions_of(module)[symbol].args, feeds, strict=True)
        reshape_inputs(module, new_shapes(pairs))


def _infer_specs(
    graph_def: Proto, op_defs: Sequence[Proto], options: ImportOptions, tensors: Sequence[str]
) -> list[TensorSpec] | None:
    others = [feed for feed in feeds_of(options) if feed.name not in tensors]
    probe = ImportOptions(inputs=others, outputs=tensors, prune_unused_nodes=True)
    try:
        with warnings.catch_warnings(action="ignore", category=TranslateWarning):
            module = _import(graph_def, {MAIN: probe}, op_defs, None, None)
    except TranslateError:  # Cutting a broken part away is one reason to feed a tensor.
        return None
    return [spec_of(result) for result in functions_of(module)[MAIN].function_type.outputs]


def _with_users(index: GraphIndex, name: str) -> set[str]:
    users: dict[str, list[str]] = {}
    for user in index.functions:
        for used in index.functions_used_by(user):
            users.setdefault(used, []).append(user)
    return set(reach([name], lambda used: users.get(used, ())))


def _warn_of_versions(versions: Proto) -> None:
    ours = f"tf-translate follows version {GRAPH_VERSION} (TensorFlow 2.22)"
    if versions.min_consumer > GRAPH_VERSION:
        warn(f"the graph needs a reader of version {versions.min_consumer} or later; {ours}")
    elif GRAPH_VERSION in versions.bad_consumers:
        warn(f"the graph lists version {GRAPH_VERSION} among its bad consumers; {ours}")
