"""Which variables some nodes stand for, and their values."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from tf_translate.dialect.analysis.constants import constant_of
from tf_translate.dialect.ir.constants import ConstantAttr, TensorAttr
from tf_translate.dialect.ir.functions import MAIN, functions_of, returned_values
from tf_translate.dialect.ir.tensors import TensorSpec, shapes_agree
from tf_translate.dialect.pipeline.running import run_passes
from tf_translate.dialect.support.diagnostics import Place, TranslateError, abridged, plural, warn
from tf_translate.dialect.transforms.variables.binding import bind_constants
from tf_translate.translate import protos
from tf_translate.translate.importer.graphs import import_entries
from tf_translate.translate.importer.options import ImportOptions
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import attr_of
from tf_translate.translate.protos.tensor_protos import read_dtype, read_shape, read_tensor
from tf_translate.translate.saved_model.frames import Site, Untraceable
from tf_translate.translate.saved_model.graph import Graph
from tf_translate.translate.saved_model.initializers import shared_name
from tf_translate.translate.saved_model.loading import StoredModel
from tf_translate.translate.saved_model.objects import stored_attributes
from tf_translate.translate.saved_model.restoring import RestoreGraph, Stored, untraceable_error

_MOST_NAMES = 5
_FOLD_ALL = f"tf-executor-to-functional-conversion,tf-constant-fold{{max_bytes={1 << 62}}}"


@dataclass
class Variable:
    name: str
    spec: TensorSpec
    source: Stored | Site | None
    """Its tensor in the checkpoint, or the saver's assignment of a value that it computes."""
    nodes: list[Proto] = field(default_factory=list)
    """Those that stand for it."""


class Weights:
    def __init__(
        self, model: StoredModel, restores: RestoreGraph, captured: Mapping[str, int]
    ) -> None:
        """`captured` has the id in the object graph of each node that a function captures."""
        self.checkpoint = model.checkpoint
        self._objects = model.meta_graph.object_graph_def.nodes
        self._is_own = model.folder is not None and model.given_checkpoint is None
        self._restores = restores
        self._captured = captured
        self._assigned: dict[str, Stored] = {}
        self._renamings: list[str] = []
        """A sentence for each variable whose value was saved under another name."""

    def assign(self, node: str, stored: Stored) -> None:
        """Say where the value of a variable is that the model itself does not have."""
        self._assigned[node] = stored

    def variables(self, variable_nodes: Iterable[Proto]) -> list[Variable]:
        sharers: dict[object, list[Proto]] = {}
        for node in variable_nodes:
            own = self._captured.get(node.name)
            shared = (attr_of(node, "container").s, shared_name(node))
            sharers.setdefault(shared if own is None else own, []).append(node)
        variables: dict[object, Variable] = {}
        for identity, nodes in sharers.items():
            name = self._name_of(nodes[0].name)
            try:
                source = self._source_of(name, nodes) if self.checkpoint else None
            except Untraceable as reason:
                raise untraceable_error(nodes[0], name, reason) from None
            made = Variable(name, _declared_spec(nodes[0]), source)
            variables.setdefault(source or identity, made).nodes += nodes
        self._warn_of_renamings()
        return sorted(variables.values(), key=lambda variable: variable.name)

    def _name_of(self, node: str) -> str:
        """The name that Python knows. A TF2 graph numbers the nodes of namesakes."""
        object_id = self._captured.get(node, -1)
        is_known = 0 <= object_id < len(self._objects)
        return (is_known and self._objects[object_id].variable.name) or node

    def _source_of(self, name: str, nodes: list[Proto]) -> Stored | Site | None:
        """By the object graph, then by the saver, and last by name."""
        assert self.checkpoint is not None
        if nodes[0].name in self._assigned:
            return self._assigned[nodes[0].name]
        names = [node.name for node in nodes]
        listed = next((a for a in self._attributes(nodes[0]) if a.name == "VARIABLE_VALUE"), None)
        if listed is None:
            names.append(shared_name(nodes[0]).decode(errors="replace"))
        write = next(
            filter(None, (self._restores.write_to(n, self.checkpoint) for n in names)), None
        )
        restored = write and (self._restores.assigned(write) or write)
        if isinstance(restored, Site):
            return restored
        if listed is not None:
            if self._is_another_name(name, listed.full_name):
                self._renamings.append(
                    f"'{name}' gets the value that was saved as '{listed.full_name}'"
                )
            return Stored(listed.checkpoint_key)
        if (self._is_own and self._restores.writes) or (
            restored and restored.key in self.checkpoint
        ):
            return restored
        # The graph has no saver for it, or the checkpoint was written by another.
        for each in names:
            key = each if each in self.checkpoint else self._keys_by_name.get(each)
            if key is not None and key not in self._claimed_keys:
                if restored and restored.key != each and key == each:
                    self._renamings.append(
                        f"'{name}' gets '{key}', as there is no '{restored.key}'"
                    )
                return Stored(key)
        return restored

    def _is_another_name(self, name: str, stored_name: str) -> bool:
        """Building a model twice only numbers its layers anew: `dense_1/bias`, `dense_5/bias`."""
        if self._is_own or stored_name in ("", name):
            return False
        stems = {re.sub(r"_\d+\b", "", each) for each in (name, stored_name)}
        return len(stems) > 1 or (stored_name in self._model_names and name in self._keys_by_name)

    def _warn_of_renamings(self) -> None:
        if self._renamings and self.checkpoint:
            listed = "; ".join(abridged(self._renamings, _MOST_NAMES))
            count = plural(len(self._renamings), "variable")
            hint = f"is {self.checkpoint.prefix} a checkpoint of this very model?"
            warn(f"the checkpoint has other names for {count}: {listed}", hint=hint)

    def table_prefix(self, table: Proto) -> str | None:
        """The key of a table's contents, without the `-keys` and `-values` that end it."""
        listed = (each.checkpoint_key.removesuffix("-keys") for each in self._attributes(table))
        named = () if self._restores.writes else (table.name, shared_name(table).decode("latin-1"))
        return next((p for p in (*listed, *named) if f"{p}-keys" in (self.checkpoint or ())), None)

    def _attributes(self, node: Proto) -> Iterable[Proto]:
        is_object = self.checkpoint is not None and node.name in self._captured
        return self._by_object.get(self._captured[node.name], ()) if is_object else ()

    @cached_property
    def _by_object(self) -> dict[int, Proto]:
        assert self.checkpoint is not None
        return stored_attributes(self._objects, self.checkpoint.objects)

    @cached_property
    def _model_names(self) -> set[str]:
        return {each.variable.name for each in self._objects}

    @cached_property
    def _claimed_keys(self) -> set[str]:
        """Those that the saver gives to some variable."""
        keys = set()
        for write in (write for writes in self._restores.writes.values() for write in writes):
            try:
                keys |= {stored.key for stored in self._restores.sources(write)}
            except Untraceable:
                continue
        return keys

    @cached_property
    def _keys_by_name(self) -> dict[str, str]:
        assert self.checkpoint is not None
        return {name: key for key, name in self.checkpoint.variable_names().items()}

    def value(self, variable: Variable) -> ConstantAttr[Any] | None:
        if self.checkpoint is None or variable.source is None:
            return None
        if isinstance(variable.source, Stored):
            value = self.checkpoint.read(*variable.source)
            subject = f"'{variable.source.key}' in the checkpoint is"
        else:
            try:
                value, subject = self._computed(variable.source), "the saver gives it"
            except Untraceable as reason:
                raise untraceable_error(variable.nodes[0], variable.name, reason) from None
        (dtype, shape, _), declared = value.data, variable.spec
        if dtype is not declared.dtype or not shapes_agree(shape, declared.shape):
            raise TranslateError(
                f"the variable '{variable.name}' is a {declared}, but {subject} a {value.spec}",
                hint=f"is {self.checkpoint.prefix} the checkpoint of this graph?",
            )
        if dtype.kind != "quantized":
            return value
        # MLIR has no dense form for these.
        dims = {"dim": [{"size": size} for size in shape]}
        content = value.numpy().tobytes()
        return read_tensor(
            protos.TensorProto(dtype=dtype.number, tensor_shape=dims, tensor_content=content)
        )

    def _computed(self, assignment: Site) -> TensorAttr:
        """Fold the ops between the restore op and an assignment, such as a Reshape or a Cast."""
        graph = Graph(protos.GraphDef())
        fed: dict[str, TensorAttr] = {}

        def add_feed(stored: Stored, dtype: int) -> str:
            assert self.checkpoint is not None
            value = self.checkpoint.read(*stored)
            if value.data.dtype.number != dtype:
                raise Untraceable(f"'{stored.key}' is a {value.spec}, which the saver cannot read")
            name = graph.add("stored", "Placeholder", dtype={"type": dtype}).name
            fed[name] = value
            return str(name)

        _, result = self._restores.copy_inputs(assignment, graph, add_feed)
        try:
            options = ImportOptions(inputs=list(fed), outputs=[result], infer_shapes=False)
            module = import_entries(graph.graph_def, {MAIN: options})
            main = functions_of(module)[MAIN]
            main.attributes.clear()
            bind_constants(main, zip(main.args, fed, fed.values(), strict=True))
            run_passes(module, _FOLD_ALL)
            value = constant_of(returned_values(main)[0])
        except TranslateError:
            value = None
        if value is None:
            ops = ", ".join(sorted({n.op for n in graph.nodes.values()} - {"Placeholder", "Const"}))
            raise Untraceable(f"the saver computes it by {ops}, which does not fold to a constant")
        return value


def _declared_spec(node: Proto) -> TensorSpec:
    try:
        if not attr_of(node, "dtype").type:
            raise ValueError("the required attribute 'dtype' is missing")
        shape = read_shape(node.attr["shape"].shape) if "shape" in node.attr else None
        if node.op == "Variable":  # It spells an unknown shape as a scalar.
            shape = shape or None
        return TensorSpec(read_dtype(node.attr["dtype"].type).base, shape)
    except ValueError as error:
        raise TranslateError(str(error), Place(node=node.name, op=node.op)) from None
