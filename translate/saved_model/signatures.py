"""Choose the entry points of a model: signatures, traced functions, or tensors by name."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from tf_translate.dialect.ir.functions import MAIN
from tf_translate.dialect.ir.schema import find_schema
from tf_translate.dialect.support.diagnostics import TranslateError, did_you_mean, warn
from tf_translate.translate.importer.options import Feed, ImportOptions, feeds_of
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import attr_of
from tf_translate.translate.protos.tensor_protos import MAX_RANK, read_shape
from tf_translate.translate.saved_model.graph import Entry, Graph, Port, node_of, output_of
from tf_translate.translate.saved_model.initializers import INIT_SIGNATURE
from tf_translate.translate.saved_model.traces import TraceCaller, find_traces

DEFAULT_SIGNATURE = "serving_default"
_NOT_SIGNATURES = (INIT_SIGNATURE, "__saved_model_train_op")
_SPARSE_PARTS = ("indices", "values", "dense_shape")
_MOST_LISTED = 30


class Offer:
    """What a model can be asked for."""

    def __init__(self, graph: Graph, meta_graph: Proto) -> None:
        self._graph = graph
        self._signatures = {
            name: meta_graph.signature_def[name]
            for name in sorted(meta_graph.signature_def)
            if name not in _NOT_SIGNATURES
        }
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
        inputs, outputs = list(_flatten(signature.inputs)), list(_flatten(signature.outputs))
        for path, info in (*inputs, *outputs):
            if node_of(info.name) not in self._graph.nodes:
                key = Port(path, info.name).key
                cause = f"'{key}' of the signature '{name}' is '{info.name}', which is not a node"
                raise TranslateError(cause, hint=did_you_mean(info.name, self._graph.nodes))
        ports = [Port(path, info.name, self._feed(info)) for path, info in inputs]
        results = (Port(path, info.name) for path, info in outputs if not self._is_step(info))
        targets = dict.fromkeys(node_of(info.name) for _, info in outputs if self._is_step(info))
        return Entry(name, self._distinct(name, ports), tuple(results), tuple(targets))

    def _is_step(self, info: Proto) -> bool:
        """A TF1 signature can list an op to run among its outputs."""
        schema = find_schema(self._graph.nodes[node_of(info.name)].op)
        return schema is not None and not schema.outputs

    def _feed(self, info: Proto) -> Feed:
        """TensorFlow enforces the graph's own shape, so a signature's only fills in."""
        node = self._graph.nodes[node_of(info.name)]
        is_open = node.op == "Placeholder" and attr_of(node, "shape").shape.unknown_rank
        if is_open and 0 < len(info.tensor_shape.dim) <= MAX_RANK:
            return Feed(info.name, shape=read_shape(info.tensor_shape))
        return Feed(info.name)

    def _distinct(self, name: str, ports: Sequence[Port]) -> tuple[Port, ...]:
        """Of keys for one tensor the last feeds it, as in TensorFlow. The rest feed a spare."""
        last = {output_of(port.tensor): port for port in ports}
        distinct = []
        for port in ports:
            winner = last[output_of(port.tensor)]
            if winner is not port:
                warn(
                    f"the inputs '{port.key}' and '{winner.key}' of the signature '{name}' are "
                    f"the same tensor, so '{port.key}' has no effect"
                )
                spare = self._graph.add("unused_input", "Identity", [port.tensor]).name
                port = Port(port.path, spare)
            distinct.append(port)
        return tuple(distinct)


def _flatten(infos: Mapping[str, Proto]) -> Iterator[tuple[tuple[str | int, ...], Proto]]:
    """The dense tensors of a signature, each with its path."""
    pending: list[tuple[tuple[str | int, ...], Proto]] = [
        ((key,), infos[key]) for key in sorted(infos, reverse=True)
    ]
    while pending:
        path, info = pending.pop()
        if info.HasField("coo_sparse"):
            for part in _SPARSE_PARTS:
                yield (
                    (*path, part),
                    type(info)(name=getattr(info.coo_sparse, f"{part}_tensor_name")),
                )
        elif info.HasField("composite_tensor"):
            components = info.composite_tensor.components
            named = zip(_part_names(info.composite_tensor), components, strict=True)
            pending += reversed([((*path, part), component) for part, component in named])
        else:
            yield path, info


def _part_names(composite: Proto) -> Sequence[str | int]:
    spec, count = composite.type_spec, len(composite.components)
    if spec.type_spec_class == spec.SPARSE_TENSOR_SPEC and count == len(_SPARSE_PARTS):
        return _SPARSE_PARTS
    if spec.type_spec_class == spec.RAGGED_TENSOR_SPEC and count > 1:
        return ["values", "row_splits", *(f"row_splits_{level}" for level in range(1, count - 1))]
    return range(count)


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
