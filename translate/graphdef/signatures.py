"""The signatures of a MetaGraphDef, as lists of dense tensors."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from tf_translate.dialect.ir.dtypes import INT64
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.support.names import path_key
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.tensor_protos import spec_from

INIT_SIGNATURE = "__saved_model_init_op"
_NOT_ENTRY_POINTS = (INIT_SIGNATURE, "__saved_model_train_op")
SPARSE_PARTS = ("indices", "values", "dense_shape")


class SignatureTensor(NamedTuple):
    path: tuple[str | int, ...]
    """The signature's key, and then the component if the value is sparse or ragged."""
    name: str
    spec: TensorSpec
    """As the signature declares it."""

    @property
    def key(self) -> str:
        return path_key(self.path)


def entry_points(meta_graph: Proto) -> dict[str, Proto]:
    """The SignatureDefs that can be served, sorted by name."""
    signatures = meta_graph.signature_def
    return {name: signatures[name] for name in sorted(signatures) if name not in _NOT_ENTRY_POINTS}


def dense_tensors(infos: Mapping[str, Proto]) -> list[SignatureTensor]:
    """The inputs or the outputs of a SignatureDef, sorted by key."""
    return [tensor for key in sorted(infos) for tensor in _components((key,), infos[key])]


def _components(path: tuple[str | int, ...], info: Proto) -> Iterator[SignatureTensor]:
    spec = spec_from(info.dtype, info.tensor_shape)
    if info.HasField("coo_sparse"):
        rank = len(spec.shape) if spec.shape else None
        specs = (
            TensorSpec(INT64, (None, rank)),
            TensorSpec(spec.dtype, (None,)),
            TensorSpec(INT64, (rank,)),
        )
        for part, part_spec in zip(SPARSE_PARTS, specs, strict=True):
            name = getattr(info.coo_sparse, f"{part}_tensor_name")
            yield SignatureTensor((*path, part), name, part_spec)
    elif info.HasField("composite_tensor"):
        composite = info.composite_tensor
        for label, component in zip(_part_names(composite), composite.components, strict=True):
            yield from _components((*path, label), component)
    else:
        yield SignatureTensor(path, info.name, spec)


def _part_names(composite: Proto) -> Sequence[str | int]:
    spec, count = composite.type_spec, len(composite.components)
    if spec.type_spec_class == spec.SPARSE_TENSOR_SPEC and count == len(SPARSE_PARTS):
        return SPARSE_PARTS
    if spec.type_spec_class == spec.RAGGED_TENSOR_SPEC and count > 1:
        return ragged_parts(count)
    return range(count)


def ragged_parts(count: int) -> list[str]:
    return ["values", "row_splits", *(f"row_splits_{level}" for level in range(1, count - 1))]
