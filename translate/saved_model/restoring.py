"""What a saver's restore op does to each variable and table, learnt by following its dataflow."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable
from functools import cached_property
from typing import NamedTuple

from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.traits import Effect, HasEffect, Placeholder, ops_with
from tf_translate.dialect.support.diagnostics import Place, TranslateError
from tf_translate.dialect.support.reachability import reach
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import attr_of
from tf_translate.translate.protos.tensor_protos import read_tensor
from tf_translate.translate.saved_model.frames import Frames, Origin, Site, Untraceable
from tf_translate.translate.saved_model.graph import Graph, data_inputs, node_of
from tf_translate.translate.saved_model.initializers import is_state

_RESTORE_OPS = ("RestoreV2", "RestoreSlice", "Restore")
_ASSIGNMENTS = ("Assign", "AssignVariableOp")
_HARMLESS = ops_with(HasEffect(Effect.READS)) | {"Identity", "IdentityN", "DisableCopyOnRead"}


class Stored(NamedTuple):
    """Where a value is in a checkpoint."""

    key: str
    part: str = ""
    """The slice that a partition of a variable takes."""


class RestoreGraph:
    """Without a SaverDef to name the restore op, the ops of every saver in the graph count."""

    def __init__(self, graph: Graph, saver_def: Proto) -> None:
        self._graph = graph
        self._frames = Frames(graph)
        self._saver_def = saver_def
        self._strings: dict[Site, tuple[str, ...]] = {}
        self.has_saver_def = node_of(saver_def.restore_op_name) in graph.nodes

    @cached_property
    def writes(self) -> dict[str, list[Site]]:
        """The ops that change each piece of state, by the name of its top-level node."""
        graph = self._graph
        roots = graph.upstream([self._saver_def.restore_op_name]) or self._fed_by_restore_ops()
        writes: dict[str, list[Site]] = defaultdict(list)
        for site in self._frames.walk(roots):
            if site.node.op not in _HARMLESS:
                for index, origin in enumerate(self._frames.inputs(site)):
                    if origin and self._may_change(site.node, index, origin.site):
                        writes[origin.site.name].append(site)
        return dict(writes)

    def _fed_by_restore_ops(self) -> Iterable[str]:
        nodes = self._graph.nodes
        roots = [name for name, node in nodes.items() if self._restores(node)]
        users = defaultdict(list)
        for name, node in nodes.items() if roots else ():
            for edge in data_inputs(node):
                users[node_of(edge)].append(name)
        return reach(roots, lambda name: () if nodes[name].op in _ASSIGNMENTS else users[name])

    @cached_property
    def _restoring_functions(self) -> set[str]:
        graph = self._graph
        direct = {body.name for body, node in graph.all_nodes() if node.op in _RESTORE_OPS}
        if not direct - {None}:
            return set()
        callers = defaultdict(list)
        for name in graph.functions:
            for callee in graph.functions_used_by(name):
                callers[callee].append(name)
        return set(reach(filter(None, direct), callers.__getitem__))

    def _restores(self, node: Proto) -> bool:
        """Whether a node reads a checkpoint, itself or in its functions."""
        functions = self._restoring_functions
        named = self._graph.functions_named_by([node]) if functions else ()
        return node.op in _RESTORE_OPS or not functions.isdisjoint(named)

    def _is_state(self, site: Site) -> bool:
        is_top = site.frame is self._frames.top
        return is_top and (is_state(site.node) or self._frames.gives_handle(site.node))

    def _may_change(self, user: Proto, index: int, source: Site) -> bool:
        if not self._is_state(source):
            return False
        # A ref variable is also a value, which any op may take.
        schema = self._graph.schema(user.op) if source.node.op.startswith("Variable") else None
        return schema is None or any(arg.is_ref for arg in schema.inputs[index : index + 1])

    def write_to(self, name: str, checkpoint: Container[str]) -> Site | None:
        """The one op that restores some state. Raises Untraceable if it is not clear which."""
        writes = self.writes.get(name, [])
        if len(writes) > 1 and not self.has_saver_def:
            by_source = {tuple(self.sources(write)): write for write in reversed(writes)}
            held = [keys for keys in by_source if all(stored.key in checkpoint for stored in keys)]
            own = [keys for keys in held if [stored.key for stored in keys] == [name]]
            writes = [by_source[keys] for keys in own or held] or writes[:1]
        if len(writes) > 1:
            raise Untraceable(f"both '{writes[0].name}' and '{writes[1].name}' restore it")
        return next(iter(writes), None)

    def assigned(self, write: Site) -> Stored | None:
        """What a variable gets, if that is a stored tensor as it is. None if it is computed."""
        inputs = self._frames.inputs(write)
        if write.node.op not in _ASSIGNMENTS or len(inputs) != 2:
            raise Untraceable(f"'{write.name}' ({write.node.op}) changes it in some other way")
        value = inputs[1]
        return self.stored(value) if value and value.site.node.op in _RESTORE_OPS else None

    def sources(self, write: Site) -> list[Stored]:
        """The stored tensors that a write depends on."""
        users = [write, *self._frames.upstream(write, self._is_given)]
        origins = (
            o for user in users if not self._is_given(user) for o in self._frames.inputs(user)
        )
        return [self.stored(o) for o in origins if o and o.site.node.op in _RESTORE_OPS]

    def _is_given(self, site: Site) -> bool:
        return site.node.op in _RESTORE_OPS or self._is_state(site)

    def copy_inputs(
        self, write: Site, target: Graph, edge_for: Callable[[Stored, int], str]
    ) -> list[str]:
        """Compute the inputs of a write in a graph. `edge_for` gets a tensor's place and dtype."""
        for site in (write, *self._frames.upstream(write, self._is_given)):
            node = site.node
            if not self._is_given(site) and (
                node.op in ops_with(Placeholder) or self._restores(node)
            ):
                raise Untraceable(f"it depends on what '{site.name}' ({node.op}) gives at run time")

        def given(origin: Origin) -> str:
            node = origin.site.node
            if node.op not in _RESTORE_OPS:
                return f"{node.name}:{origin.port}"
            dtypes = attr_of(node, "dtypes").list.type or [attr_of(node, "dt").type]
            return edge_for(self.stored(origin), dtypes[min(origin.port, len(dtypes) - 1)])

        return self._frames.copy_inputs(write, target, self._is_given, given)

    def stored(self, origin: Origin) -> Stored:
        """For a result of a restore op."""
        site, frames = origin.site, self._frames
        file, keys, parts, *_ = *frames.inputs(site), None, None, None
        own_file = frames.origin(frames.top, self._saver_def.filename_tensor_name)
        if own_file is not None and file != own_file:
            raise Untraceable(f"'{site.name}' reads another file than the checkpoint")
        key = self._string_at(site, keys, origin.port)
        return Stored(
            key, "" if site.node.op == "Restore" else self._string_at(site, parts, origin.port)
        )

    def _string_at(self, user: Site, constant: Origin | None, index: int) -> str:
        if constant is not None and constant.site not in self._strings:
            self._strings[constant.site] = _strings_of(constant.site.node)
        strings = self._strings[constant.site] if constant else ()
        if len(strings) != 1 and index >= len(strings):  # A splat holds one string.
            raise Untraceable(f"the keys that '{user.name}' reads are not constants")
        return strings[index % len(strings)]


def untraceable_error(node: Proto, name: str, reason: Untraceable) -> TranslateError:
    cause = f"cannot tell what the checkpoint gives '{name}': {reason}"
    hint = "load the model in TensorFlow, and save it again with a plain saver"
    return TranslateError(cause, Place(node=node.name, op=node.op), hint=hint)


def _strings_of(node: Proto) -> tuple[str, ...]:
    try:
        value = read_tensor(attr_of(node, "value").tensor) if node.op == "Const" else None
    except ValueError:
        return ()
    if not isinstance(value, TensorAttr) or not isinstance(value.data.content, tuple):
        return ()
    return tuple(text.decode(errors="surrogateescape") for text in value.data.content)
