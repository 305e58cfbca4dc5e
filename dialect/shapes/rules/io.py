"""Files, readers, checkpoints, summaries and other dealings with the runtime."""

import re

from tf_translate.dialect.shapes.algebra import Shape, Tensor
from tf_translate.dialect.shapes.notation import pattern_rules
from tf_translate.dialect.shapes.registry import Results, shape_rule

pattern_rules(
    {
        """
        ReadFile ShardedFilename ShardedFilespec
        FixedLengthRecordReaderV2 IdentityReaderV2 TextLineReaderV2 TFRecordReaderV2
        WholeFileReaderV2 ReaderRead ReaderReadV2 ReaderNumRecordsProduced
        ReaderNumRecordsProducedV2 ReaderNumWorkUnitsCompleted ReaderNumWorkUnitsCompletedV2
        ReaderSerializeState ReaderSerializeStateV2
        AudioSummary AudioSummaryV2 HistogramSummary ImageSummary MergeSummary ScalarSummary
        TensorSummary TensorSummaryV2 SummaryWriter
        GetSessionHandle GetSessionHandleV2 MutexV2 MutexLock Timestamp DeviceIndex
        IsTensorFloat32Enabled ToBool
        """: "-> []",
        """
        FixedLengthRecordReader IdentityReader LMDBReader TextLineReader TFRecordReader
        WholeFileReader
        """: "-> [2]",
        "MatchingFiles ReaderReadUpTo ReaderReadUpToV2": "-> [?]",
        "DebugNanCount": "-> [1]",
        "DebugNumericSummary": "-> [?]",
        "_HostCast CheckPinned": "[*s] -> [*s]",
        "_ScopedAllocator _ScopedAllocatorConcat": "-> [*@shape]",
        "RecordInput": "-> [@batch_size]",
    }
)

_SLICE = re.compile(rb"((?:\d+ )+)((?:-|\d+,\d+)(?::(?:-|\d+,\d+))*)")


def _slice_shape(spec: bytes | None) -> Shape:
    """The shape of a slice written as `4 6 0,2:-`: all sizes, then start and length per axis."""
    match = _SLICE.fullmatch(spec or b"")
    if match is None:
        return None
    sizes, extents = match[1].split(), match[2].split(b":")
    if len(sizes) != len(extents):
        return None
    pairs = zip(sizes, extents, strict=True)
    return tuple(int(extent.partition(b",")[2] or size) for size, extent in pairs)


@shape_rule("RestoreV2", "RestoreSlice")
def restore(prefix: Tensor, names: Tensor, slices: Tensor) -> Results:
    return [_slice_shape(spec) for spec in slices.values or ()]
