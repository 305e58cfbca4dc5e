"""How large the constants and variables are, from their shapes alone."""

import heapq
from collections.abc import Iterator

from tf_translate.dialect.ir.dtypes import STRING
from tf_translate.dialect.ir.tensors import TensorSpec, element_count
from tf_translate.dialect.ir.traits import SAVED_VARIABLE_OPS
from tf_translate.translate.checkpoint import Checkpoint
from tf_translate.translate.checkpoint.bundle import OBJECT_GRAPH_KEY
from tf_translate.translate.graphdef.index import GraphIndex
from tf_translate.translate.inspection.nodes import declared_spec, is_variable_argument
from tf_translate.translate.inspection.report import Tensor, Weight, Weights
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import attr_of
from tf_translate.translate.protos.tensor_protos import spec_from

_LARGEST = 5
_MOST_SHAPE_ELEMENTS = 1024


def is_sound_weight(tensor: Proto, spec: TensorSpec) -> bool:
    """Whether a constant is too large to matter to shapes, and its stored size is right."""
    count, width = element_count(spec.shape), spec.dtype.itemsize
    if not (width and _MOST_SHAPE_ELEMENTS < count < 1 << 63):
        return False
    return len(tensor.tensor_content) in (0, count * width)


def _weight(name: str, op: str | None, function: str | None, spec: TensorSpec) -> Weight:
    count = element_count(spec.shape)
    tensor = vars(Tensor.of(name, op, spec))
    return Weight(**tensor, function=function, parameters=count, bytes=count * spec.dtype.itemsize)


def _total(weights: list[Weight]) -> Weights:
    return Weights(
        len(weights),
        sum(weight.parameters for weight in weights),
        sum(weight.bytes for weight in weights),
        heapq.nlargest(_LARGEST, weights, key=lambda weight: weight.bytes),
    )


def constant_tensors(index: GraphIndex) -> Iterator[tuple[str | None, Proto, Proto, TensorSpec]]:
    """Each Const's function, node, TensorProto and type."""
    for body, node in index.all_nodes():
        if node.op == "Const" and "value" in node.attr and node.attr["value"].HasField("tensor"):
            tensor = node.attr["value"].tensor
            yield body.name, node, tensor, spec_from(tensor.dtype, tensor.tensor_shape)


def constants(index: GraphIndex) -> Weights:
    weights = []
    for function, node, tensor, spec in constant_tensors(index):
        weight = _weight(node.name, node.op, function, spec)
        if spec.dtype is STRING:
            # A short list repeats its last string.
            sizes = [*map(len, tensor.string_val[: weight.parameters])] or [0]
            weight.bytes = sum(sizes) + sizes[-1] * (weight.parameters - len(sizes))
            weight.bytes = len(tensor.tensor_content) or weight.bytes
        weights.append(weight)
    return _total(weights)


def variables(index: GraphIndex) -> Weights:
    weights: dict[object, Weight] = {}
    for body, node in index.all_nodes():
        if node.op in SAVED_VARIABLE_OPS or is_variable_argument(node):
            container, shared = attr_of(node, "container").s, attr_of(node, "shared_name").s
            # Eager handles all carry one and the same placeholder for a name.
            is_shared = shared and not shared.startswith(b"cd2c89b7-88b7-44c8-ad83-06c2a9158347")
            key = (container, shared) if is_shared else (body.name, node.name)
            weights.setdefault(key, _weight(node.name, node.op, body.name, declared_spec(node)))
    return _total(list(weights.values()))


def saved(checkpoint: Checkpoint) -> Weights:
    specs = checkpoint.specs()
    specs.pop(OBJECT_GRAPH_KEY, None)
    return _total([_weight(name, None, None, spec) for name, spec in specs.items()])
