"""Collectives, replication and TPU housekeeping."""

from collections.abc import Mapping, Sequence

from tf_translate.dialect.ir.dtypes import RESOURCE
from tf_translate.dialect.shapes.algebra import (
    Dim,
    Shape,
    Tensor,
    divide,
    merge,
    multiply,
    with_dim,
)
from tf_translate.dialect.shapes.notation import pattern_rules
from tf_translate.dialect.shapes.registry import Results, shape_rule

pattern_rules(
    {
        """
        CollectiveReduce CollectiveReduceV2 CollectiveReduceV3 CollectiveAllToAllV2
        CollectiveAllToAllV3 CollectiveBcastSendV2 CollectivePermute CrossReplicaSum
        NcclAllReduce NcclBroadcast NcclReduce _NcclReduceRecv
        CopyToMesh CopyToMeshGrad Relayout RelayoutLike DTensorAllReduce TPUEmbeddingActivations
        _CopyFromGpuToHost _CopyFromHostToGpu
        """: "[*s] -> [*s]",
        "CollectiveBcastSend CollectiveBcastRecv TPUDummyInput": "-> [*@shape]",
        "CollectiveBcastRecvV2": "_ _ _ $[*s] -> [*s]",
        "_NcclBroadcastRecv": "$[*s] -> [*s]",
        """
        CollectiveInitializeCommunicator CollectiveAssignGroupV2 TPUCompilationResult TPURoundRobin
        GetTpuTaskId GlobalIterId IsTPUEmbeddingInitialized ShutdownTPUSystem WorkerHeartbeat
        _ConfigureDistributedTPU _WaitForDistributedTPU
        """: "-> []",
        """
        TPUOrdinalSelector ConfigureAndInitializeGlobalTPU _InitializeHostForDistributedTPU
        """: "-> [?]",
        "_XlaCompileMlirPlaceholderProgramKey": "-> [3]",
    }
)


def _gathered(shape: Shape, axis: int, parts: Dim) -> Shape:
    return with_dim(shape, axis, multiply(Tensor(shape).dim(axis), parts))


def _scattered(shape: Shape, axis: int, parts: Dim) -> Shape:
    return with_dim(shape, axis, divide(Tensor(shape).dim(axis), parts))


@shape_rule("CollectiveGather")
def gather(x: Tensor, *, group_size: int) -> Shape:
    return _gathered(x.shape, 0, group_size)


@shape_rule("CollectiveGatherV2")
def gather_group(x: Tensor, group_size: Tensor) -> Shape:
    return _gathered(x.shape, 0, group_size.scalar)


@shape_rule("CollectiveReduceScatterV2")
def reduce_scatter(x: Tensor, group_size: Tensor) -> Shape:
    return _scattered(x.shape, 0, group_size.scalar)


@shape_rule("AllToAll")
def all_to_all(
    x: Tensor, *, concat_dimension: int, split_dimension: int, split_count: int
) -> Shape:
    shape = _gathered(x.shape, concat_dimension, split_count)
    return _scattered(shape, split_dimension, split_count)


def _assembled(parts: Sequence[Tensor], counts: Mapping[int, int]) -> Tensor:
    """The whole tensor or variable, given how many parts lie along each axis."""

    def whole(shape: Shape) -> Shape:
        for axis, count in counts.items():
            shape = _gathered(shape, axis, count)
        return shape

    shape = merge(*(x.shape for x in parts))
    if parts[0].dtype is not RESOURCE:
        return Tensor(whole(shape))
    held = {x.subtypes for x in parts if x.subtypes}
    subtypes = held.pop() if len(held) == 1 else ()
    return Tensor(shape, subtypes=tuple(s._replace(shape=whole(s.shape)) for s in subtypes))


@shape_rule("TPUReplicatedInput", "TPUPartitionedInput")
def partitioned_input(parts: Sequence[Tensor], *, partition_dim: int = -1) -> Tensor:
    return _assembled(parts, {} if partition_dim == -1 else {partition_dim: len(parts)})


@shape_rule("TPUPartitionedInputV2")
def tiled_input(parts: Sequence[Tensor], *, partition_dims: Sequence[int]) -> Tensor:
    return _assembled(parts, dict(enumerate(partition_dims)))


@shape_rule("TPUReplicatedOutput", "TPUPartitionedOutput")
def partitioned_output(x: Tensor, *, partition_dim: int = -1, num_splits: int = 1) -> Shape:
    return x.shape if partition_dim == -1 else _scattered(x.shape, partition_dim, num_splits)


@shape_rule("TPUPartitionedOutputV2")
def tiled_output(x: Tensor, *, partition_dims: Sequence[int]) -> Shape:
    shape = x.shape
    for axis, count in enumerate(partition_dims):
        shape = _scattered(shape, axis, count)
    return shape


@shape_rule("TPUCompile", "_TPUCompileMlir")
def compile_programs(*, num_computations: int) -> Results:
    return [(), *[(3,)] * num_computations, *[()] * num_computations]
