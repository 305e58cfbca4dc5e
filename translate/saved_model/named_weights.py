"""The weights of any model, under the names that a person knows them by."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from xdsl.dialects.builtin import ModuleOp
from xdsl.traits import ConstantLike

from tf_translate.dialect.ir.constants import ConstantAttr, TensorAttr
from tf_translate.dialect.ir.dtypes import STRING
from tf_translate.dialect.ir.functions import nested_ops
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.quantized import readable
from tf_translate.dialect.ir.tensors import element_count
from tf_translate.dialect.ir.tf_saved_model import global_tensors_of
from tf_translate.dialect.ir.traits import ops_with, trait_of
from tf_translate.dialect.support import limits
from tf_translate.dialect.support.diagnostics import Place, TranslateError, locating, warn
from tf_translate.dialect.support.names import NameSupply
from tf_translate.translate.checkpoint import Checkpoint, checkpoint_prefix
from tf_translate.translate.checkpoint.bundle import OBJECT_GRAPH_KEY
from tf_translate.translate.checkpoint.files import find_model_file, is_checkpoint_name
from tf_translate.translate.graphdef.index import GraphIndex
from tf_translate.translate.importer.files import parsed
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import attr_of
from tf_translate.translate.protos.tensor_protos import read_tensor
from tf_translate.translate.reading import looks_like_ir
from tf_translate.translate.saved_model.loading import Selection, read_input, stored_model

_MOST_INDICES = 64
"""A constant of integers or strings up to this size is taken for a shape, an axis or a message."""
_ATTRIBUTES = "/.ATTRIBUTES/"


def weights_in_file(path: str, selection: Selection) -> dict[str, TensorAttr]:
    """The tensors of a checkpoint, if the model has one, or else its large constants."""
    is_folder = os.path.isdir(path)  # noqa: PTH112
    if not find_model_file(Path(path)) if is_folder else is_checkpoint_name(path):
        return _stored(Checkpoint(checkpoint_prefix(path), mapped=selection.maps_weights))
    source, folder = read_input(path)
    if looks_like_ir(source):
        with parsed(source) as module:
            return weights_in_module(module)
    model = stored_model(source, folder, selection)
    with locating(source.locate):
        stored = _stored(model.checkpoint) if model.checkpoint else {}
        return stored or spelt_out(_constants_of_graph(model.meta_graph.graph_def))


def weights_in_module(module: ModuleOp) -> dict[str, TensorAttr]:
    """The global tensors and the large constants."""
    variables = global_tensors_of(module).values()
    named = [(op.symbol, op.value) for op in variables if op.value is not None]
    for op in nested_ops(module):
        value = op.get_attr_or_prop("value") if trait_of(op, ConstantLike) else None
        if isinstance(value, ConstantAttr) and _is_large(value):
            named.append((node_name(op) or "Const", value))
    return spelt_out(named)


def _stored(checkpoint: Checkpoint) -> dict[str, TensorAttr]:
    """A TF2 key is a path of attributes, so a variable's own name is better where it is unique."""
    names, supply, tensors = checkpoint.variable_names(), NameSupply(), {}
    for key, spec in checkpoint.specs().items():
        if key == OBJECT_GRAPH_KEY or key.endswith(f"{_ATTRIBUTES}OBJECT_CONFIG_JSON"):
            continue
        path = key.removesuffix(f"{_ATTRIBUTES}VARIABLE_VALUE").replace(_ATTRIBUTES, "/")
        if spec.dtype.itemsize or spec.dtype is STRING:
            tensors[supply.fresh(names.get(key, path))] = checkpoint.read(key)
        else:
            warn(f"'{path}' is left out: it is a {spec}, which only TensorFlow can decode")
    return tensors


def _constants_of_graph(graph_def: Proto) -> Iterator[tuple[str, ConstantAttr[Any]]]:
    for body, node in GraphIndex(graph_def).all_nodes():
        if node.op in ops_with(ConstantLike):
            try:
                value = read_tensor(attr_of(node, "value").tensor)
            except ValueError as error:
                place = Place(node=node.name, op=node.op, function=body.name)
                raise TranslateError(str(error), place) from None
            if _is_large(value):
                yield node.name, value


def _is_large(value: ConstantAttr[Any]) -> bool:
    dtype, shape, _ = value.spec
    count = element_count(shape)
    is_inexact = dtype.kind in ("float", "complex", "quantized")
    return bool(dtype.itemsize or dtype is STRING) and count > (1 if is_inexact else _MOST_INDICES)


def spelt_out(named: Iterable[tuple[str, ConstantAttr[Any]]]) -> dict[str, TensorAttr]:
    """Constants that are to be written in full, under unique names."""
    supply, tensors = NameSupply(), {}
    with limits.fresh_budgets():
        for name, value in named:
            try:
                if (tensor := readable(value)) is None:
                    raise ValueError("its values are not in the IR")
                if tensor.is_splat and tensor.size > 1:
                    width = tensor.data.dtype.itemsize or len(tensor.stored_values()[0]) + 1
                    limits.spend(limits.EXPANDED_BYTES, tensor.size * width)
            except ValueError as error:
                raise TranslateError(f"cannot write '{name}': {error}") from None
            tensors[supply.fresh(name)] = tensor
    return tensors
