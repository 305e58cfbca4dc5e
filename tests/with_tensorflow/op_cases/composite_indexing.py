"""Diagonals, blocks, segments and other decompositions that move or count elements."""

from itertools import product

import numpy as np
from op_oracle import ONE_OF_EACH_KIND, call, cases, edges, grid, named, sample

MOVES = {"dtypes": ONE_OF_EACH_KIND}
ONE = {"dtypes": named("float32")}
SUMS = {"dtypes": named("float32 float16 float64 int32 uint8 complex64"), "ulps": 8, "scaled": True}
FLAGS = False, True
ALIGNMENTS = "LEFT_LEFT", "LEFT_RIGHT", "RIGHT_LEFT", "RIGHT_RIGHT"
BANDS = [0], [2], [-1], [1, 1], [-2, 1], [1, 3], [-2, -1], [1, 0], [5]


@cases("MatrixDiag MatrixDiagPart Diag DiagPart", **MOVES)
def main_diagonal(dtype):
    for shape in (3,), (3, 3), (2, 3, 4), (2, 3, 2, 3), (2, 0), (0, 2, 2), ():
        yield call(sample(dtype, *shape))


@cases("MatrixSetDiag", **MOVES)
def set_main_diagonal(dtype):
    for a, b in ((2, 3, 4), (2, 3)), ((4, 3), (3,)), ((3, 3), (2,)), ((2, 0), (0,)):
        yield call(sample(dtype, *a), sample(dtype, *b, seed=1))


def _bands(dtype):
    """Matrices, some of their diagonals, and a tensor of the shape that those are packed in."""
    for (rows, columns), k in product([(3, 4), (4, 4), (5, 4)], BANDS):
        longest = max(min(rows + min(k[-1], 0), columns - max(k[0], 0)), 0)
        count = [abs(k[-1] - k[0]) + 1] if k[0] != k[-1] else []
        yield sample(dtype, 2, rows, columns), k, sample(dtype, 2, *count, longest, seed=1)


def _aligned(generate):
    def with_each_alignment(dtype):
        for index, (inputs, _) in enumerate(generate(dtype)):
            yield call(*inputs, align=ALIGNMENTS[index % 4])

    return with_each_alignment


@cases("MatrixDiagPartV2", **ONE)
def diagonal_part(dtype):
    for x, k, _ in _bands(dtype):
        yield call(x, k, sample(dtype))


@cases("MatrixSetDiagV2", **ONE)
def set_diagonals(dtype):
    for x, k, packed in _bands(dtype):
        yield call(x, packed, k)


@cases("MatrixDiagV2", **ONE)
def from_diagonals(dtype):
    for index, (x, k, packed) in enumerate(_bands(dtype)):
        rows, columns = x.shape[1:]
        for sizes in [(-1, -1), (rows, columns), [(rows, -1), (-1, columns), (9, 9)][index % 3]]:
            yield call(packed, k, *sizes, sample(dtype))


cases("MatrixDiagPartV3", dtypes=named("int64 string"))(_aligned(diagonal_part))
cases("MatrixSetDiagV3", dtypes=named("int64 bool"))(_aligned(set_diagonals))
cases("MatrixDiagV3", dtypes=named("int64"))(_aligned(from_diagonals))


@cases("MatrixBandPart", **MOVES)
def band_part(dtype):
    for lower, upper in (0, 0), (-1, 0), (0, -1), (1, 2), (-3, -1), (4, 0), (0, 5):
        yield call(sample(dtype, 2, 3, 4), lower, upper)


@cases("SpaceToBatchND", **MOVES)
def space_to_batch_nd(dtype):
    x = sample(dtype, 2, 5, 4, 3)
    yield call(x, [2, 3], [[1, 0], [0, 2]])
    yield call(x, [3], [[1, 3]])
    yield call(x, [1, 2, 2], [[0, 0], [0, 0], [1, 0]])
    yield call(x[:0], [5], [[0, 0]])
    yield call(x, [2], [[0, 0]])
    yield call(x, [2], [[-1, 0]])


@cases("BatchToSpaceND", **MOVES)
def batch_to_space_nd(dtype):
    for blocks, crops in (
        ([2, 3], [[1, 0], [2, 3]]),
        ([4], [[3, 5]]),
        ([5], [[0, 0]]),
        ([2], [[5, 0]]),
    ):
        yield call(sample(dtype, 12, 2, 3, 2), blocks, crops)


@cases("SpaceToBatch BatchToSpace", **ONE)
def square_blocks(dtype):
    yield call(sample(dtype, 4, 3, 4, 2), [[1, 0], [1, 1]], block_size=2)


@cases("SpaceToDepth DepthToSpace", **MOVES)
def depth(dtype):
    for shape, block in product([(2, 6, 12, 36), (0, 2, 2, 4), (1, 3, 2, 5)], [2, 3]):
        yield call(sample(dtype, *shape), block_size=block)


@cases("Reverse", **MOVES)
def reverse(dtype):
    for dims in [True, False, True], [False] * 3, [True]:
        yield call(sample(dtype, 2, 3, 4), dims)


@cases("ReverseSequence", **MOVES)
def reverse_sequence(dtype):
    for lengths, (batch, seq) in product([[0, 2, 3], [1, 5, 1], [-1, 0, 0]], [(0, 1), (2, 0)]):
        yield call(sample(dtype, 3, 4, 3), lengths, seq_dim=seq, batch_dim=batch)


@cases("ConjugateTranspose", **MOVES)
def conjugate_transpose(dtype):
    yield call(sample(dtype, 2, 3, 4), [2, 0, 1])


@cases("TensorScatterSub", **SUMS)
def scatter_sub(dtype):
    for last, policy in product([0, 3], ["", "IGNORE"]):
        updates = sample(dtype, 3, 2, seed=1)
        yield call(sample(dtype, 3, 2), [[0], [2], [last]], updates, bad_indices_policy=policy)


@cases("SparseToDense", **MOVES)
def sparse_to_dense(dtype):
    default = sample(dtype, seed=2)
    for second, validate in product([[1, 0], [0, 1], [0, 0], [2, 0], [0, 3]], FLAGS):
        yield call([[0, 1], second], [2, 3], sample(dtype, 2), default, validate_indices=validate)
    for indices in 2, [1, 3], np.zeros((0, 1), np.int32):
        yield call(indices, [4], sample(dtype), default)


@cases("UnravelIndex")
def unravel_index(dtype):
    for indices, dims in product([7, [0, 23, 5], [24]], [[2, 3, 4], [2, 0]]):
        yield call(np.array(indices, dtype.numpy), dims)


@cases("BroadcastGradientArgs")
def broadcast_gradient_args(dtype):
    for a, b in product([[], [1], [2, 1, 3], [1, 1], [4, 1], [2]], repeat=2):
        yield call(np.array(a, dtype.numpy), np.array(b, dtype.numpy))


@cases("ConcatOffset", typed_by="shape_type")
def concat_offset(dtype):
    for axis in 1, -2, 0, 3:
        yield call(axis, list(np.array([[2, 3, 4], [2, 0, 4], [2, 5, 4]], dtype.numpy)))


@cases("StridedSliceGrad", either_zero=True, **MOVES)
def strided_slice_grad(dtype):
    yield call([4, 5], [1, 4], [3, 0], [1, -2], sample(dtype, 2, 2))
    masks = {"new_axis_mask": 1, "ellipsis_mask": 2, "shrink_axis_mask": 4}
    yield call([4, 5], [0, 0, -1], [0, 0, 0], [1, 1, 1], sample(dtype, 1, 4), **masks)


@cases("MirrorPadGrad", **SUMS)
def mirror_pad_grad(dtype):
    for mode in "REFLECT", "SYMMETRIC":
        yield call(sample(dtype, 6, 5), [[1, 2], [0, 1]], mode=mode)


_IDS = [0, 0, 2, 2, 2], [1, 1, 1, 3, 4], [0, 2, 1, 3, 3], [-1, 0, 0, 0, 0], []


@cases("SegmentSum SegmentProd SegmentMean SegmentMax SegmentMin", **SUMS)
def segments(dtype):
    for ids in [*_IDS, sorted(list(range(0, 40, 2)) * 2)]:
        yield call(sample(dtype, len(ids), 2, low=-3, high=4), ids)


@cases("SegmentMax SegmentMin", **ONE)
def infinite_segments(dtype):
    yield call(np.array([np.inf, -np.inf, 1, np.inf, -np.inf, 1], dtype.numpy), [0, 1, 2, 2, 4, 4])


@cases("SparseSegmentSum SparseSegmentMean SparseSegmentSqrtN", **SUMS)
def sparse_segments(dtype):
    for ids in _IDS:
        yield call(sample(dtype, 4, 2), [3, 0, 0, 1, 2][: len(ids)], ids)
    yield call(sample(dtype, 4, 2), [4], [0])


@cases("SparseSegmentSumWithNumSegments SparseSegmentMeanWithNumSegments", **SUMS)
@cases("SparseSegmentSqrtNWithNumSegments", **SUMS)
def counted_sparse_segments(dtype):
    for ids, count in product(_IDS[:3], [4, 7]):
        yield call(sample(dtype, 4, 2), [3, 0, 0, 1, 2], ids, count)


@cases("SparseSegmentSumGrad SparseSegmentMeanGrad SparseSegmentSqrtNGrad", **SUMS)
def sparse_segment_grads(dtype):
    for rows in 5, 3:
        yield call(sample(dtype, 3, 2), [3, 0, 0, 1, 3], _IDS[0], rows)


@cases("Bincount", ulps=4)
def bincount(dtype):
    for values, size in product([[1, 1, 4, 0], [1, -1, 0, 0]], [3, 6, 0]):
        for weights in sample(dtype, 4), sample(dtype, 0):
            yield call(values, size, weights)


@cases("DenseBincount", ulps=4)
def dense_bincount(dtype):
    for values in np.array([1, 1, 4, 0]), np.array([[1, 1, 3], [0, 2, 7]], np.int32):
        for weights in sample(dtype, *values.shape), sample(dtype, 0):
            for attrs in grid(binary_output=FLAGS):
                yield call(values, 3, weights, **attrs)


@cases("HistogramFixedWidth")
def histogram(dtype):
    for limits, bins in product([[0, 8], [-2, 100], [3, 3]], [1, 5]):
        yield call(edges(dtype)[:10].reshape(2, 5), limits, bins)
    yield call(sample(dtype, 0), [0, 1], 2)
