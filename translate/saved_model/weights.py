"""Which variables some nodes stand for, and their values."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from tf_translate.dialect.ir.constants import ConstantAttr
from tf_translate.dialect.ir.tensors import TensorSpec, shapes_agree
from tf_translate.dialect.support.diagnostics import Place, TranslateError
from tf_translate.translate import protos
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import attr_of
from tf_translate.translate.protos.tensor_protos import read_dtype, read_shape, read_tensor
from tf_translate.translate.saved_model.initializers import shared_name
from tf_translate.translate.saved_model.loading import StoredModel
from tf_translate.translate.saved_model.objects import checkpoint_keys
from tf_translate.translate.saved_model.restoring import Restores, Stored


@dataclass
class Variable:
    name: str
    spec: TensorSpec
    stored: Stored | None
    nodes: list[Proto] = field(default_factory=list)
    """Those that stand for it."""


class Weights:
    def __init__(self, model: StoredModel, restores: Restores, captured: Mapping[str, int]) -> None:
        """`captured` has the id in the object graph of each node that a function captures."""
        self._model = model
        self._restored = restores.variables
        self._claimed = {stored.key for stored in self._restored.values()}
        self._captured = captured

    def variables(self, variable_nodes: Iterable[Proto]) -> list[Variable]:
        sharers: dict[object, list[Proto]] = {}
        for node in variable_nodes:
            own = self._captured.get(node.name)
            shared = (attr_of(node, "container").s, shared_name(node))
            sharers.setdefault(shared if own is None else own, []).append(node)
        variables: dict[object, Variable] = {}
        for identity, nodes in sharers.items():
            names = [node.name for node in nodes]
            stored = self._find([*names, shared_name(nodes[0]).decode(errors="replace")])
            made = Variable(self._name_of(names[0]), _declared_spec(nodes[0]), stored)
            variables.setdefault(stored or identity, made).nodes += nodes
        return sorted(variables.values(), key=lambda variable: variable.name)

    def _name_of(self, node: str) -> str:
        """The name that Python knows. A TF2 graph numbers the nodes of namesakes."""
        objects = self._model.meta_graph.object_graph_def.nodes
        object_id = self._captured.get(node, -1)
        return objects[object_id].variable.name or node if 0 <= object_id < len(objects) else node

    def _find(self, names: list[str]) -> Stored | None:
        checkpoint = self._model.checkpoint
        if checkpoint is None:
            return None
        for name in names:
            if name in self._captured and self._captured[name] in self._object_keys:
                return Stored(self._object_keys[self._captured[name]])
        restored = next(filter(None, map(self._restored.get, names)), None)
        is_own = self._model.folder is not None and self._model.given_checkpoint is None
        if (is_own and self._restored) or (restored is not None and restored.key in checkpoint):
            return restored
        # The graph has no saver for it, or the checkpoint was written by another.
        for name in names:
            key = name if name in checkpoint else self._keys_by_name.get(name)
            if key is not None and key not in self._claimed:
                return Stored(key)
        return restored

    @cached_property
    def _object_keys(self) -> dict[int, str]:
        assert self._model.checkpoint is not None
        saved = self._model.meta_graph.object_graph_def.nodes
        return checkpoint_keys(saved, self._model.checkpoint.objects)

    @cached_property
    def _keys_by_name(self) -> dict[str, str]:
        """A TF2 checkpoint notes the name that each variable had, which need not be unique."""
        assert self._model.checkpoint is not None
        values = [value for each in self._model.checkpoint.objects for value in each.attributes]
        counts = Counter(value.full_name for value in values)
        return {v.full_name: v.checkpoint_key for v in values if counts[v.full_name] == 1}

    def value(self, variable: Variable) -> ConstantAttr[Any] | None:
        checkpoint = self._model.checkpoint
        if checkpoint is None or variable.stored is None:
            return None
        value = checkpoint.read(*variable.stored)
        (dtype, shape, _), declared = value.data, variable.spec
        if dtype is not declared.dtype or not shapes_agree(shape, declared.shape):
            raise TranslateError(
                f"the variable '{variable.name}' is a {declared}, "
                f"but '{variable.stored.key}' in the checkpoint is a {value.spec}",
                hint=f"is {checkpoint.prefix} the checkpoint of this graph?",
            )
        if dtype.kind != "quantized":
            return value
        # MLIR has no dense form for these.
        dims = {"dim": [{"size": size} for size in shape]}
        content = value.numpy().tobytes()
        return read_tensor(
            protos.TensorProto(dtype=dtype.number, tensor_shape=dims, tensor_content=content)
        )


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
