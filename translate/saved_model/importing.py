"""A model to a module with an exported function for each entry point."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from xdsl.dialects.builtin import ModuleOp, SymbolRefAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir import tf_saved_model as dialect
from tf_translate.dialect.ir.attributes import UNIT, to_attribute
from tf_translate.dialect.ir.context import new_context
from tf_translate.dialect.ir.functions import MAIN, EntryNames, functions_of, set_entry_names
from tf_translate.dialect.ir.traits import SAVED_VARIABLE_OPS, Placeholder, ops_with
from tf_translate.dialect.pipeline.progress import step
from tf_translate.dialect.support.diagnostics import Place, abridged, plural, warn
from tf_translate.dialect.support.names import NameSupply
from tf_translate.dialect.transforms.ref_variables_to_resources import RefVariablesToResourcesPass
from tf_translate.dialect.transforms.variables.binding import bind_handles
from tf_translate.translate import protos
from tf_translate.translate.graphdef.meta_graph import TAGS, attach_meta_graph
from tf_translate.translate.importer.files import read_op_defs
from tf_translate.translate.importer.graphs import import_entries, import_graph_def
from tf_translate.translate.importer.options import Feed, ImportOptions
from tf_translate.translate.protos import Proto
from tf_translate.translate.saved_model import initializers
from tf_translate.translate.saved_model.graph import Entry, Graph, node_of, rebuild
from tf_translate.translate.saved_model.initializers import INITIALIZER
from tf_translate.translate.saved_model.loading import (
    ASSET_FOLDER,
    METHOD_NAME,
    PREDICT,
    Selection,
    StoredModel,
)
from tf_translate.translate.saved_model.objects import bind_captures
from tf_translate.translate.saved_model.restoring import RestoreGraph
from tf_translate.translate.saved_model.signatures import SignatureCatalog
from tf_translate.translate.saved_model.tables import Refills, inline_creators
from tf_translate.translate.saved_model.weights import Weights


class ModelImporter:
    def __init__(self, model: StoredModel, selection: Selection) -> None:
        self._model = model
        self._options = selection.options
        self._op_defs = [
            *model.meta_graph.meta_info_def.stripped_op_list.op,
            *read_op_defs(selection.op_defs),
        ]
        self._graph = Graph(model.meta_graph.graph_def, self._op_defs)
        self.catalog = SignatureCatalog(self._graph, model)
        self._valueless: list[str] = []

    def whole_graph(self) -> ModuleOp:
        """The graph as it is, with its saver's names, from which its outputs can be guessed."""
        module = import_graph_def(self._graph.graph_def, self._options, op_defs=self._op_defs)
        attach_meta_graph(module, protos.MetaGraphDef(saver_def=self._model.meta_graph.saver_def))
        return module

    def module(self, entries: Sequence[Entry], *, whole_initializer: bool) -> ModuleOp:
        """Without `whole_initializer`, only what the entries depend on is set up."""
        graph, meta_graph = self._graph, self._model.meta_graph
        captured = bind_captures(graph, meta_graph)
        inline_creators(graph)
        restores = RestoreGraph(graph, meta_graph.saver_def)
        weights = Weights(self._model, restores, captured)
        needed = graph.needed_by(*entries)
        steps = initializers.ungrouped(graph, initializers.main_ops(graph, meta_graph))
        wanted_assets = self._model.assets if whole_initializer else None
        steps = initializers.relevant_steps(graph, steps, needed, wanted_assets)
        set_up = graph.upstream(f"^{name}" for name in steps)
        steps += Refills(graph, restores, weights).add(needed | set_up, set_up.values())
        # The importer numbers the functions of the library, and freezing makes an @main.
        numbered = (f"{name}0" for name in graph.functions)
        symbols = NameSupply([MAIN, *numbered, *(entry.name for entry in entries)])
        initializer = self._initializer(symbols.fresh(INITIALIZER), steps) if steps else None
        if initializer is not None:
            entries = [*entries, initializer]
            needed = graph.needed_by(*entries)
        variables = self._global_tensors(needed, initializer, weights, symbols)
        if not whole_initializer:
            self._drop_gradients()
        return self._assemble(entries, self._assets(needed, symbols), variables, initializer)

    def _drop_gradients(self) -> None:
        """The importer would bring each function's gradient along, though nothing calls it."""
        graph = self._graph
        if graph.gradients and all(node.op != "SymbolicGradient" for _, node in graph.all_nodes()):
            graph.graph_def.library.ClearField("gradient")

    def _initializer(self, symbol: str, steps: Sequence[str]) -> Entry:
        awaited = [f"^{name}" for name in steps]
        for node in filter(initializers.is_state, self._graph.upstream(awaited).values()):
            initializers.share_by_name(node)
        return Entry(symbol, targets=(self._graph.add(INITIALIZER, "NoOp", awaited).name,))

    def _assets(
        self, needed: Mapping[str, Proto], symbols: NameSupply
    ) -> dict[str, dialect.AssetOp]:
        """By the Placeholder that is made to stand for each."""
        string = {"type": dtypes.STRING.number}
        placeholders: dict[str, str] = {}
        for name, filename in self._model.assets.items():
            if name in needed:
                first = placeholders.setdefault(self._model.asset_path(filename), name)
                if first == name:
                    rebuild(needed[name], "Placeholder", (), dtype=string, shape={"shape": {}})
                else:
                    rebuild(needed[name], "Identity", [first], T=string)
        return {
            n: dialect.AssetOp.of(symbols.fresh(path), path) for path, n in placeholders.items()
        }

    def _global_tensors(
        self,
        needed: Mapping[str, Proto],
        initializer: Entry | None,
        weights: Weights,
        symbols: NameSupply,
    ) -> list[dialect.GlobalTensorOp]:
        """Each one's symbol becomes the shared name of the nodes that stand for it."""
        nodes = [node for node in needed.values() if node.op in SAVED_VARIABLE_OPS]
        variables = weights.variables([*nodes, *self._variables_in_functions(needed, nodes)])
        set_up = self._graph.needed_by(initializer) if initializer else {}
        made = []
        for count, variable in enumerate(variables, 1):
            with step(f"reading variable {count} of {len(variables)}"):
                symbol, value = symbols.fresh(variable.name), weights.value(variable)
            made.append(dialect.GlobalTensorOp.of(symbol, variable.spec, value))
            for node in variable.nodes:
                node.attr["shared_name"].s = symbol.encode()
            if value is None and not any(node.name in set_up for node in variable.nodes):
                self._valueless.append(variable.name)
        return made

    def _variables_in_functions(
        self, needed: Mapping[str, Proto], outer: Sequence[Proto]
    ) -> list[Proto]:
        """The nodes by which a function opens a variable of the graph or the checkpoint by name."""
        graph, checkpoint = self._graph, self._model.checkpoint or ()
        names = set(map(initializers.shared_name, outer))
        called = sorted(graph.reachable(needed.values())) if outer or checkpoint else ()
        inner = (node for name in called for node in graph.functions[name].node_defs)
        return [
            node
            for node in inner
            if node.op in SAVED_VARIABLE_OPS
            if (name := initializers.shared_name(node)) in names or os.fsdecode(name) in checkpoint
        ]

    def _assemble(
        self,
        entries: Sequence[Entry],
        assets: Mapping[str, dialect.AssetOp],
        variables: Sequence[dialect.GlobalTensorOp],
        initializer: Entry | None,
    ) -> ModuleOp:
        fed: dict[str, list[str]] = {}
        for entry in entries:
            needed = self._graph.needed_by(entry) if assets or entry.has_keys else {}
            fed[entry.name] = [name for name in assets if name in needed]
            _warn_of_open_inputs(entry, (n for n in needed.values() if n.name not in assets))
        cuts = {entry.name: self._cut(entry, fed[entry.name]) for entry in entries}
        with step("importing"):
            module = import_entries(self._graph.graph_def, cuts, op_defs=self._op_defs)
        RefVariablesToResourcesPass().apply(new_context(), module)
        functions = functions_of(module)
        for entry in entries:
            _export(functions[entry.name], entry, [assets[name].symbol for name in fed[entry.name]])
            bind_handles(functions[entry.name], variables)
        self._note_serving_details(module)
        heading: list[Operation] = [*assets.values(), *variables]
        if initializer is not None:
            heading.insert(0, dialect.SessionInitializerOp.of([initializer.name]))
            attrs = functions[initializer.name].attributes
            attrs[dialect.INITIALIZER_TYPE] = to_attribute("init_op")
        if (first := module.body.block.first_op) is not None:
            module.body.block.insert_ops_before(heading, first)
        module.attributes[dialect.SEMANTICS] = UNIT
        if assets and self._model.folder is not None:
            module.attributes[ASSET_FOLDER] = to_attribute(
                os.fsencode(self._model.folder.resolve())
            )
        return module

    def _note_serving_details(self, module: ModuleOp) -> None:
        """The tags and method names, where they are not the usual ones."""
        meta_graph, functions = self._model.meta_graph, functions_of(module)
        if (tags := list(meta_graph.meta_info_def.tags)) not in ([], ["serve"]):
            module.attributes[TAGS] = to_attribute(tags)
        for name, signature in meta_graph.signature_def.items():
            if name in functions and signature.method_name not in ("", PREDICT):
                functions[name].attributes[METHOD_NAME] = to_attribute(signature.method_name)

    def _cut(self, entry: Entry, assets: Sequence[str]) -> ImportOptions:
        feeds = [port.feed or Feed(port.tensor) for port in entry.inputs]
        # With nothing to keep, pruning would keep everything.
        targets = entry.targets or (
            () if entry.outputs else [self._graph.add("empty", "NoOp").name]
        )
        return replace(
            self._options,
            inputs=[*feeds, *assets],
            outputs=[port.tensor for port in entry.outputs],
            control_outputs=targets,
            prune_unused_nodes=True,
        )

    def warn_of_missing_values(self) -> None:
        if not self._valueless:
            return
        count, checkpoint = plural(len(self._valueless), "variable"), self._model.checkpoint
        if checkpoint is not None:
            names = ", ".join(abridged([f"'{name}'" for name in self._valueless], 5))
            warn(f"the checkpoint has no value for {count}: {names}")
        elif self._model.folder is not None:
            cause = f"there is no variables folder, so the structure is imported with {count}"
            warn(f"{cause} but no values", Place(str(self._model.folder)))
        else:
            warn(f"there are no values for {count}", hint="give them with -tf-checkpoint")


def _warn_of_open_inputs(entry: Entry, needed: Iterable[Proto]) -> None:
    fed = {node_of(port.tensor) for port in entry.inputs}
    for node in needed if entry.has_keys else ():
        if node.op in ops_with(Placeholder()) and node.name not in fed:
            cause = f"'{entry.name}' needs this node fed, but does not list it as an input"
            warn(cause, Place(node=node.name, op=node.op))


def _export(function: FuncOp, entry: Entry, bound: Sequence[str]) -> None:
    function.attributes[dialect.EXPORTED_NAMES] = to_attribute([entry.name])
    inputs, outputs = ([port.tensor for port in ports] for ports in (entry.inputs, entry.outputs))
    set_entry_names(function, EntryNames(inputs, outputs, entry.targets))
    added: list[Mapping[str, Attribute]] = [
        *({dialect.INDEX_PATH: to_attribute(port.path)} for port in entry.inputs),
        *({dialect.BOUND_INPUT: SymbolRefAttr(symbol)} for symbol in bound),
    ]
    pairs = zip(dialect.argument_attrs(function), added, strict=True)
    dialect.set_argument_attrs(function, [{**own, **more} for own, more in pairs])
    paths = [{dialect.INDEX_PATH: to_attribute(port.path)} for port in entry.outputs]
    dialect.set_result_attrs(function, paths)
