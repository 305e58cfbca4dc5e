"""Queues, barriers, staging areas and batching. A queue's subtypes are those of one element."""

from collections.abc import Sequence

from tf_translate.dialect.ir.dtypes import INT64, DType
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.shapes.algebra import Shape, Tensor, concat, unknown, with_dim
from tf_translate.dialect.shapes.notation import pattern_rules
from tf_translate.dialect.shapes.registry import Results, shape_rule

pattern_rules(
    {
        "FIFOQueue PaddingFIFOQueue PriorityQueue RandomShuffleQueue FakeQueue Barrier": "-> [2]",
        """
        QueueSize QueueSizeV2 QueueIsClosed QueueIsClosedV2 BarrierReadySize BarrierIncompleteSize
        StageSize MapSize MapIncompleteSize OrderedMapSize OrderedMapIncompleteSize
        """: "-> []",
        "Unbatch": "[?,*s] -> [?,*s]",
    }
)


@shape_rule("FIFOQueueV2", "PaddingFIFOQueueV2", "RandomShuffleQueueV2")
def queue(*, component_types: Sequence[DType], shapes: Sequence[Shape]) -> Tensor:
    described = len(shapes) == len(component_types)
    return Tensor((), subtypes=tuple(map(TensorSpec, component_types, shapes)) if described else ())


@shape_rule("PriorityQueueV2")
def priority_queue(*, component_types: Sequence[DType], shapes: Sequence[Shape]) -> Tensor:
    return queue(component_types=(INT64, *component_types), shapes=((), *shapes))


@shape_rule("QueueDequeueV2")
def dequeue(queue: Tensor) -> Results:
    return [spec.shape for spec in queue.subtypes]


@shape_rule("QueueDequeueManyV2")
def dequeue_many(queue: Tensor, count: Tensor) -> Results:
    return [concat((count.scalar,), spec.shape) for spec in queue.subtypes]


@shape_rule("QueueDequeueUpToV2")
def dequeue_some(queue: Tensor) -> Results:
    return dequeue_many(queue, Tensor())


@shape_rule("Batch")
def batch(inputs: Sequence[Tensor]) -> Results:
    return [*(with_dim(x.shape, 0, None) for x in inputs), (None, 3), ()]


@shape_rule("UnbatchGrad")
def unbatch_gradient(original: Tensor, index: Tensor, gradient: Tensor) -> Shape:
    return unknown(gradient.rank)
