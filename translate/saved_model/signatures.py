"""Choose the entry points of a model: signatures, traced functions, or tensors by name."""

from collections.abc import Sequence
from dataclasses import replace

from tf_translate.dialect.ir.functions import MAIN
from tf_translate.dialect.ir.schema import find_schema
from tf_translate.dialect.ir.traits import Placeholder, ops_with
from tf_translate.dialect.support.diagnostics import TranslateError, abridged, did_you_mean, warn
from tf_translate.dialect.support.names import TensorName
from tf_translate.translate.graphdef.signatures import SignatureTensor, dense_tensors, entry_points
from tf_translate.translate.importer.options import Feed, ImportOptions, feeds_of
from tf_translate.translate.protos.attr_values import attr_of
from tf_translate.translate.saved_model.graph import Entry, Graph, Port, node_of
from tf_translate.translate.saved_model.loading import Selection, StoredModel
from tf_translate.translate.saved_model.traces import TraceCaller, find_traces

DEFAULT_SIGNATURE = "serving_default"
_MOST_LISTED = 30


class SignatureCatalog:
    """What a model can be asked for."""

    def __init__(self, graph: Graph, model: StoredModel) -> None:
        meta_graph = model.meta_graph
        self._graph = graph
        self._prefers_keys = model.folder is not None
        self._entries: dict[str, Entry] = {}
        self._signatures = entry_points(meta_graph)
        self._traces = find_traces(graph, meta_graph.object_graph_def)
        self._caller = TraceCaller(graph, meta_graph)

    @property
    def names(self) -> list[str]:
        return list(self._signatures or self._traces)

    def choose(self, selection: Selection, *, single: bool) -> tuple[list[Entry], bool]:
        """The entry points, and whether the feeds and fetches are yet to be found inside them."""
        options, names = selection.options, selection.names
        feeds = [feed.name for feed in feeds_of(options)]
        ends = [*options.outputs, *options.control_outputs]
        are_tensors = all(self._graph.main.source(name) for name in (*feeds, *ends))
        if ends and not names and (not self.names or (are_tensors and not self._are_keys(options))):
            return [self._entry_of_tensors(options, feeds_all=single)], False
        chosen = self._named(names or self.names)
        if options.outputs and not names:
            chosen = [n for n in chosen if _has_outputs(self._entry(n), options.outputs)] or chosen
        if single:
            chosen = [self._only(chosen, names)]
        entries = list(map(self._entry, chosen))
        keys = {port.key for entry in entries for port in entry.inputs}
        has_outputs = all(_has_outputs(entry, options.outputs) for entry in entries)
        if has_outputs and keys.issuperset(feeds) and not options.control_outputs:
            return [_narrowed(entry, options) for entry in entries], False
        return [self._entry(self._only(chosen, names))], True

    def _are_keys(self, options: ImportOptions) -> bool:
        """In a SavedModel a signature's key comes before a tensor of the same name."""
        entries = map(self._entry, self.names if self._prefers_keys else ())
        return not options.control_outputs and any(
            _has_outputs(e, options.outputs) for e in entries
        )

    def _named(self, names: Sequence[str]) -> list[str]:
        """The name of a function with several traces stands for them all."""
        chosen: list[str] = []
        for name in names:
            is_known = name in self._signatures or name in self._traces
            traces = [name] if is_known else self._traces_of(name)
            if not traces:
                raise self._unknown(f"the model has no signature '{name}'", name)
            chosen += traces
        return list(dict.fromkeys(chosen))

    def _only(self, chosen: Sequence[str], asked: Sequence[str]) -> str:
        if len(chosen) == 1:
            return chosen[0]
        if asked:
            raise self._unknown(
                f"'{asked[0]}' stands for {len(chosen)} functions; choose one", asked[0]
            )
        if DEFAULT_SIGNATURE not in chosen:
            raise self._unknown(
                f"the model has no signature '{DEFAULT_SIGNATURE}'", DEFAULT_SIGNATURE
            )
        return DEFAULT_SIGNATURE

    def _entry_of_tensors(self, options: ImportOptions, *, feeds_all: bool) -> Entry:
        """The part that feeds and fetches cut out. With `feeds_all`, each Placeholder is a feed."""
        entry = Entry(
            MAIN,
            tuple(Port((feed.name,), feed.name, feed) for feed in feeds_of(options)),
            tuple(Port((name,), name) for name in options.outputs),
            tuple(options.control_outputs),
            has_keys=False,
        )
        needed = self._graph.needed_by(entry) if feeds_all else {}
        fed = {self._graph.main.tensor(port.tensor).node for port in entry.inputs}
        unfed = (
            Port((name,), name)
            for name, node in self._graph.nodes.items()
            if name in needed and name not in fed and node.op in ops_with(Placeholder())
        )
        return entry._replace(inputs=(*entry.inputs, *unfed))

    def _traces_of(self, attribute: str) -> list[str]:
        return [name for name, trace in self._traces.items() if trace.attribute == attribute]

    def _unknown(self, cause: str, name: str) -> TranslateError:
        if not self.names:
            return TranslateError(cause, hint="it has none; name tensors with -tf-output-arrays")
        notes = [] if self._signatures else ["it has these traced functions instead:"]
        notes += abridged(list(map(self._summary, self.names)), _MOST_LISTED)
        hint = did_you_mean(name, self._signatures | self._traces)
        return TranslateError(
            cause, notes=notes, hint=hint or "choose with -tf-savedmodel-exported-names"
        )

    def _summary(self, name: str) -> str:
        if name not in self._signatures:
            return f"{name}({self._caller.parameters(self._traces[name])})"
        inputs, outputs = self._signatures[name].inputs, self._signatures[name].outputs
        return f"{name}({', '.join(sorted(inputs))}) -> {', '.join(sorted(outputs))}"

    def _entry(self, name: str) -> Entry:
        if name not in self._entries:
            self._entries[name] = self._new_entry(name)
        return self._entries[name]

    def _new_entry(self, name: str) -> Entry:
        if name not in self._signatures:
            return self._caller.entry(name, self._traces[name])
        signature = self._signatures[name]
        inputs, outputs = dense_tensors(signature.inputs), dense_tensors(signature.outputs)
        for tensor in (*inputs, *outputs):
            if node_of(tensor.name) not in self._graph.nodes:
                cause = f"'{tensor.key}' of the signature '{name}' is '{tensor.name}'"
                hint = did_you_mean(tensor.name, self._graph.nodes)
                raise TranslateError(f"{cause}, which is not a node", hint=hint)
        ports = [Port(tensor.path, tensor.name, self._feed(tensor)) for tensor in inputs]
        results = (Port(t.path, t.name) for t in outputs if not self._is_target(t))
        targets = dict.fromkeys(node_of(t.name) for t in outputs if self._is_target(t))
        return Entry(name, self._distinct(name, ports), tuple(results), tuple(targets))

    def _is_target(self, output: SignatureTensor) -> bool:
        """A TF1 signature can list an op to run among its outputs."""
        schema = find_schema(self._graph.nodes[node_of(output.name)].op)
        return schema is not None and not schema.outputs

    def _feed(self, tensor: SignatureTensor) -> Feed:
        """TensorFlow enforces the graph's own shape, so a signature's only fills in."""
        node = self._graph.nodes[node_of(tensor.name)]
        is_open = node.op == "Placeholder" and attr_of(node, "shape").shape.unknown_rank
        return Feed(tensor.name, shape=tensor.spec.shape if is_open and tensor.spec.shape else ...)

    def _distinct(self, name: str, ports: Sequence[Port]) -> tuple[Port, ...]:
        """Of keys for one tensor the last feeds it, as in TensorFlow. The rest feed a spare."""
        last = {TensorName.parse(port.tensor): port for port in ports}
        distinct = []
        for port in ports:
            winner = last[TensorName.parse(port.tensor)]
            if winner is not port:
                warn(
                    f"the inputs '{port.key}' and '{winner.key}' of the signature '{name}' are "
                    f"the same tensor, so '{port.key}' has no effect"
                )
                spare = self._graph.add("unused_input", "Identity", [port.tensor]).name
                port = Port(port.path, spare)
            distinct.append(port)
        return tuple(distinct)


def _has_outputs(entry: Entry, keys: Sequence[str]) -> bool:
    return set(keys) <= {port.key for port in entry.outputs}


def _narrowed(entry: Entry, options: ImportOptions) -> Entry:
    """With the shapes that feeds give some inputs, and only the outputs that are asked for."""
    feeds = {feed.name: feed for feed in feeds_of(options)}

    def fed(port: Port) -> Port:
        if port.key not in feeds:
            return port
        return port._replace(feed=replace(feeds[port.key], name=port.tensor))

    return entry._replace(
        inputs=tuple(map(fed, entry.inputs)),
        outputs=tuple(p for p in entry.outputs if p.key in (options.outputs or [p.key])),
    )
