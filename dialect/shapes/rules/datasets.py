"""Datasets, iterators, optionals and feeds."""

import re
from collections.abc import Sequence

from tf_translate.dialect.ir.schema import builtin_names
from tf_translate.dialect.shapes.algebra import Shape, Tensor, concat, merge_dims
from tf_translate.dialect.shapes.notation import pattern_rules
from tf_translate.dialect.shapes.registry import Results, shape_rule

_MAKES_DATASET = re.compile(r"(?!SaveDataset$|ReduceDataset$|InitializeTable)\w*Dataset(V\d)?")

pattern_rules(
    {
        " ".join(filter(_MAKES_DATASET.fullmatch, builtin_names())): "-> []",
        """
        DatasetFromGraph DatasetToGraph DatasetToGraphV2 DatasetCardinality DatasetFingerprint
        ExperimentalDatasetCardinality ComputeBatchSize GetOptions WrapDatasetVariant
        UnwrapDatasetVariant SnapshotDatasetReader SnapshotNestedDatasetReader WindowOp
        CompressElement CompositeTensorVariantFromComponents
        Iterator IteratorV2 OneShotIterator AnonymousIterator AnonymousIteratorV2
        AnonymousIteratorV3 IteratorToStringHandle IteratorFromStringHandle
        IteratorFromStringHandleV2 IteratorGetDevice ExperimentalIteratorGetDevice
        IteratorGetModelProto IteratorGetNextAsOptional
        MultiDeviceIterator AnonymousMultiDeviceIterator AnonymousMultiDeviceIteratorV3
        MultiDeviceIteratorInit MultiDeviceIteratorToStringHandle
        MultiDeviceIteratorFromStringHandle
        OptionalFromValue OptionalNone OptionalHasValue
        AnonymousMemoryCache AnonymousSeedGenerator AnonymousRandomSeedGenerator
        DummyMemoryCache DummySeedGenerator DummyIterationCounter
        StatsAggregatorHandle StatsAggregatorHandleV2 StatsAggregatorSummary ThreadPoolHandle
        ExperimentalStatsAggregatorHandle ExperimentalStatsAggregatorSummary
        ExperimentalThreadPoolHandle Prelinearize PrelinearizeTuple
        """: "-> []",
        "SerializeIterator": "-> [?]",
        "InfeedDequeue OutfeedDequeue OutfeedDequeueV2": "-> [*@shape]",
    }
)


@shape_rule("IteratorGetNext", "IteratorGetNextSync", "MultiDeviceIteratorGetNextFromShard")
@shape_rule("DatasetToSingleElement", "GetElementAtIndex", "ReduceDataset")
@shape_rule("OptionalGetValue", "UncompressElement")
def element(*, output_shapes: Sequence[Shape]) -> Results:
    return list(output_shapes)


@shape_rule("InfeedDequeueTuple", "OutfeedDequeueTuple", "OutfeedDequeueTupleV2")
@shape_rule("_ScopedAllocatorSplit")
def declared_results(*, shapes: Sequence[Shape]) -> Results:
    return list(shapes)


@shape_rule("MapDefun")
def map_rows(arguments: Sequence[Tensor], *, output_shapes: Sequence[Shape]) -> Results:
    rows = merge_dims(*(x.dim(0) for x in arguments))
    return [concat((rows,), shape) for shape in output_shapes]
