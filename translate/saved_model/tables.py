"""Lookup tables, and other state that is no variable: find what makes it, and refill it."""

from collections.abc import Collection, Iterable, Mapping

from tf_translate.dialect.ir.traits import SAVED_VARIABLE_OPS, LookupTable, ops_with
from tf_translate.dialect.support.diagnostics import Place, warn
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import attr_of
from tf_translate.translate.saved_model.frames import Frames, Site, Untraceable
from tf_translate.translate.saved_model.graph import Graph, data_inputs, plain_attrs, rebuild
from tf_translate.translate.saved_model.initializers import SharedState, is_state
from tf_translate.translate.saved_model.restoring import RestoreGraph, Stored, untraceable_error
from tf_translate.translate.saved_model.weights import Weights

_PLUMBING = ("Identity", "IdentityN", "NoOp", "Const")


def inline_creators(graph: Graph) -> None:
    """Put the op that makes a table in the place of each call that does nothing but run that op.

    A model that was loaded and saved again has such calls.
    """
    frames = Frames(graph)
    for call in [node for node in graph.nodes.values() if frames.gives_handle(node)]:
        working = [site for site in frames.walk([call.name]) if site.node.op not in _PLUMBING]
        frame = frames.enter(Site(frames.top, call.name))
        returned = frame and frames.returned(frame, 0)
        origin = frames.origin(*returned) if returned else None
        if origin is None or working != [origin.site] or not is_state(origin.site.node):
            continue
        try:
            inputs = frames.copy_inputs(
                origin.site,
                graph,
                lambda site: site.frame is frames.top,
                lambda given: f"{given.site.name}:{given.port}",
            )
        except Untraceable:
            continue  # The importer says what is wrong with the function.
        controls = [edge for edge in call.input if edge.startswith("^")]
        creator = origin.site.node
        rebuild(call, creator.op, [*inputs, *controls], **plain_attrs(creator))


class Refills:
    """Adds the steps that put a checkpoint's contents into tables."""

    def __init__(self, graph: Graph, restores: RestoreGraph, weights: Weights) -> None:
        self._graph = graph
        self._restores = restores
        self._weights = weights
        self._state = SharedState(graph)
        self._added: dict[bytes, str] = {}
        """The step for each shared name."""

    def add(self, used: Mapping[str, Proto], later: Collection[Proto]) -> list[str]:
        """Steps for the state that the `used` nodes have. They run before the `later` nodes."""
        restored = (self._graph.nodes[name] for name in self._restores.writes)
        tables = [node for node in restored if node.op not in SAVED_VARIABLE_OPS]
        wanted = self._names_of(used.values()) if tables else set()
        set_up = self._names_of(later)
        for node in tables:
            names = self._state.of(node)
            if names & wanted - self._added.keys():
                self._added |= dict.fromkeys(names, self._repeat_restore(node))
        for node in used.values():
            is_mutable = node.op in ops_with(LookupTable) and "Mutable" in node.op
            if is_mutable and (names := self._state.of(node) - self._added.keys()):
                if step := self._import_contents(node):
                    self._added |= dict.fromkeys(names, step)
                elif self._weights.checkpoint and not self._restores.writes and not names & set_up:
                    cause = "the checkpoint holds nothing for this table, so it is empty"
                    warn(cause, Place(node=node.name, op=node.op))
        for node in later if self._added else ():
            sources = filter(None, map(self._graph.main.source, data_inputs(node)))
            steps = {self._added[name] for name in self._names_of(sources) & self._added.keys()}
            node.input.extend(f"^{step}" for step in sorted(steps))
        return list(dict.fromkeys(self._added.values()))

    def _names_of(self, nodes: Iterable[Proto]) -> set[bytes]:
        return {name for node in nodes for name in self._state.of(node)}

    def _repeat_restore(self, table: Proto) -> str:
        """Do as the saver does, with a new variable for each tensor that it reads."""
        try:
            write = self._restores.write_to(table.name, self._weights.checkpoint or ())
            assert write is not None
            inputs = self._restores.copy_inputs(
                write, self._graph, lambda stored, dtype: self._read(table, stored, dtype)
            )
        except Untraceable as reason:
            raise untraceable_error(table, table.name, reason) from None
        name, attrs = f"{table.name}/restore", plain_attrs(write.node)
        return str(self._graph.add(name, write.node.op, inputs, **attrs).name)

    def _import_contents(self, table: Proto) -> str | None:
        """For a table that no saver in the graph restores."""
        prefix = self._weights.table_prefix(table)
        if prefix is None:
            return None
        keys, values = (attr_of(table, f"{side}_dtype") for side in ("key", "value"))
        inputs = [
            table.name,
            self._read(table, Stored(f"{prefix}-keys"), keys.type),
            self._read(table, Stored(f"{prefix}-values"), values.type),
        ]
        is_ref = not table.op.endswith("V2") and not table.op.startswith("Anonymous")
        op = "LookupTableImport" if is_ref else "LookupTableImportV2"
        return str(self._graph.add(f"{table.name}/restore", op, inputs, Tin=keys, Tout=values).name)

    def _read(self, table: Proto, stored: Stored, dtype: int) -> str:
        name = f"{table.name}/{stored.key.rpartition('/')[2]}"
        kind, shape = {"type": dtype}, {"shape": {"unknown_rank": True}}
        handle = self._graph.add(name, "VarHandleOp", dtype=kind, shape=shape).name
        self._weights.assign(handle, stored)
        read = self._graph.add(f"{handle}/read", "ReadVariableOp", [handle], dtype=kind)
        if "Dense" in table.op:
            # Its buckets are matrices, which TensorFlow imports only if it cannot see their rank.
            name, inputs = f"{handle}/unranked", [read.name]
            read = self._graph.add(name, "PlaceholderWithDefault", inputs, dtype=kind, shape=shape)
        return str(read.name)
