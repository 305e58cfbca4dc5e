"""Choose the entry points of a model: signatures, traced functions, or tensors by name."""

from collections.abc import Sequence
from dataclasses import replace

from tf_translate.dialect.ir.functions import MAIN
from tf_translate.dialect.ir.schema import find_schema
from tf_translate.dialect.support.diagnostics import TranslateError, did_you_mean, warn
from tf_translate.dialect.support.names import TensorName
from tf_translate.translate.graphdef.signatures import SignatureTensor, dense_tensors, entry_points
from tf_translate.translate.importer.options import Feed, ImportOptions, feeds_of
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import attr_of
from tf_translate.translate.saved_model.graph import Entry, Graph, Port, node_of
from tf_translate.translate.saved_model.traces import TraceCaller, find_traces

DEFAULT_SIGNATURE = "serving_default"
_MOST_LISTED = 30


class SignatureCatalog:
    """What a model can be asked for."""

    def __init__(self, graph: Graph, meta_graph: Proto) -> None:
        self._graph = graph
        self._signatures = entry_points(meta_graph)
        self._traces = find_traces(graph, meta_graph.object_graph_def)
        self._caller = TraceCaller(graph, meta_graph)

    @property
    def names(self) -> list[str]:
        return list(self._signatures or self._traces)

    def entries(self, names: Sequence[str]) -> list[Entry]:
        """The name of a function with several traces stands for them all."""
        chosen: list[str] = []
        for name in names:
            is_known = name in self._signatures or name in self._traces
            traces = [name] if is_known else self._traces_of(name)
            if not traces:
                raise self._unknown(f"the model has no signature '{name}'", name)
            chosen += traces
        return list(map(self._entry, dict.fromkeys(chosen)))

    def single_entry(self, name: str | None) -> Entry:
        if name is None:
            name = self.names[0] if len(self.names) == 1 else DEFAULT_SIGNATURE
        entry, *others = self.entries([name])
        if others:
            raise self._unknown(f"'{name}' was traced {len(others) + 1} times; choose one", name)
        return entry

    def _traces_of(self, attribute: str) -> list[str]:
        return [name for name, trace in self._traces.items() if trace.attribute == attribute]

    def _unknown(self, cause: str, name: str) -> TranslateError:
        if not self.names:
            return TranslateError(cause, hint="it has none; name tensors with -tf-output-arrays")
        notes = [] if self._signatures else ["it has these traced functions instead:"]
        notes += [self._summary(known) for known in self.names[:_MOST_LISTED]]
        if len(self.names) > _MOST_LISTED:
            notes.append(f"and {len(self.names) - _MOST_LISTED} more")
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


def entry_of_tensors(options: ImportOptions) -> Entry:
    """The part of the graph that feeds and fetches cut out."""
    return Entry(
        MAIN,
        tuple(Port((feed.name,), feed.name, feed) for feed in feeds_of(options)),
        tuple(Port((name,), name) for name in options.outputs),
        tuple(options.control_outputs),
        has_keys=False,
    )


def has_outputs(entry: Entry, keys: Sequence[str]) -> bool:
    return set(keys) <= {port.key for port in entry.outputs}


def narrowed(entries: Sequence[Entry], options: ImportOptions) -> list[Entry]:
    """With the shapes that feeds give some inputs, and only the outputs that are asked for."""
    feeds = {feed.name: feed for feed in feeds_of(options)}
    _check_keys("input", list(feeds), [port for entry in entries for port in entry.inputs])
    for entry in entries:
        _check_keys("output", options.outputs, entry.outputs)

    def fed(port: Port) -> Port:
        if port.key not in feeds:
            return port
        return port._replace(feed=replace(feeds[port.key], name=port.tensor))

    return [
        entry._replace(
            inputs=tuple(map(fed, entry.inputs)),
            outputs=tuple(p for p in entry.outputs if p.key in (options.outputs or [p.key])),
        )
        for entry in entries
    ]


def _check_keys(role: str, wanted: Sequence[str], ports: Sequence[Port]) -> None:
    keys = dict.fromkeys(port.key for port in ports)
    for name in wanted:
        if name not in keys:
            hint = f"its {role}s are: {', '.join(keys)}" if keys else None
            raise TranslateError(f"the signature has no {role} '{name}'", hint=hint)
