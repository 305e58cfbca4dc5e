"""Sparse and ragged tensors, counts and sets."""

import numpy as np
from op_oracle import call, cases, grid, named, sample

from tf_translate.dialect.ir import dtypes

MOVED = {"dtypes": named("float32 int64 string")}
SUMMED = {"dtypes": named("float32 float64 int32 complex64"), "ulps": 8, "scaled": True}


def sparse(dtype, *shape, seed=0, share=0.4, shuffled=False):
    rng = np.random.default_rng(seed)
    indices = np.argwhere(rng.random(shape) < share)
    values = sample(dtype, len(indices), seed=seed, low=-3, high=4)
    return rng.permutation(indices) if shuffled else indices, values, np.int64(shape)


def assorted(dtype):
    yield sparse(dtype, 5, 2, 3, shuffled=True)
    yield sparse(dtype, 6, 2, share=0.2)
    yield sparse(dtype, 3, 2, share=0)
    yield sparse(dtype, 7)


@cases("SparseReorder", **MOVED)
@cases("SparseSoftmax", ulps=8, dtypes=named("float32 float64"))
def unary(dtype):
    for x in assorted(dtype):
        yield call(*x)


@cases("SparseReshape")
def reshape(_):
    for indices, _, shape in assorted(dtypes.INT32):
        for new_shape in [-1], [3, -1, 2], [-1, -1], [30], [0, -1], [-2, -3]:
            yield call(indices, shape, new_shape)


@cases("SparseFillEmptyRows", **MOVED)
def fill_empty_rows(dtype):
    for x in *assorted(dtype), sparse(dtype, 0, 2):
        yield call(*x, sample(dtype))


@cases("RaggedFillEmptyRows", **MOVED)
def fill_ragged_rows(dtype):
    for rows in [1, 1, 3], [3, 0, 3], [0, 1, 5]:
        yield call(rows, sample(dtype, 3), 5, sample(dtype))


@cases("SparseConcat", **MOVED)
def concat(dtype):
    for other in sparse(dtype, 3, 4, seed=1), sparse(dtype, 3, 2, share=0):
        for axis in 0, -1, 2:
            yield call(*map(list, zip(sparse(dtype, 3, 4), other, strict=True)), concat_dim=axis)


@cases("SparseSlice", **MOVED)
def slice_(dtype):
    for start, size in ([1, 1], [2, 9]), ([5, 0], [1, 1]), ([0, 0], [0, 4]), ([0], [1]):
        yield call(*sparse(dtype, 4, 4), start, size)


@cases("SparseSplit", **MOVED)
def split(dtype):
    for axis in 0, -1, 2:
        for count in 1, 3, 6:
            yield call(axis, *sparse(dtype, 5, 7), num_split=count)


@cases("SparseReduceSum SparseReduceSumSparse SparseReduceMax SparseReduceMaxSparse", **SUMMED)
def reduce(dtype):
    for x in assorted(dtype):
        for axes in [0], [-1], [1, 0], np.int32([]):
            for attrs in grid(keep_dims=[True, False]):
                yield call(*x, axes, **attrs)


@cases("SparseTensorDenseAdd SparseDenseCwiseAdd SparseDenseCwiseMul SparseDenseCwiseDiv", **SUMMED)
def with_dense(dtype):
    for x in assorted(dtype):
        for shape in x[2].tolist(), x[2].tolist()[-1:], [11]:
            yield call(*x, sample(dtype, *shape, low=1, high=4))


@cases("SparseTensorDenseMatMul", **SUMMED)
def matmul(dtype):
    for attrs in grid(adjoint_a=[True, False], adjoint_b=[True, False]):
        for x in sparse(dtype, 4, 4, shuffled=True), sparse(dtype, 3, 4), sparse(dtype, 0, 4):
            yield call(*x, sample(dtype, 4, 4, low=-9, high=9), **attrs)


def pairs(dtype):
    for other in sparse(dtype, 4, 2, 5, seed=1), sparse(dtype, 4, 2, 5, share=0), sparse(dtype, 4):
        yield *sparse(dtype, 4, 2, 5), *other


@cases("SparseAdd", dtypes=named("float32 int32"))
def add(dtype):
    for operands in pairs(dtype):
        yield call(*operands, dtype.numpy.type(2))


@cases("SparseSparseMaximum SparseSparseMinimum", dtypes=named("float32 int32"))
def extremum(dtype):
    for operands in pairs(dtype):
        yield call(*operands)


SETS = {"dtypes": named("int8 int64 string")}
OPERATIONS = grid(set_operation=["a-b", "b-a", "intersection", "union"])


@cases("SetSize", **SETS)
def set_size(dtype):
    for x in assorted(dtype):
        yield call(*x)


@cases("DenseToDenseSetOperation", **SETS)
def dense_sets(dtype):
    for attrs in OPERATIONS:
        for shape in (2, 3, 2), (2, 3, 0), (2, 2):
            yield call(
                sample(dtype, 2, 3, 4, low=-2, high=3),
                sample(dtype, *shape, low=-2, high=3),
                **attrs,
            )


@cases("DenseToSparseSetOperation", **SETS)
def mixed_sets(dtype):
    for attrs in OPERATIONS:
        yield call(sample(dtype, 4, 3, low=-2, high=3), *sparse(dtype, 4, 5), **attrs)


@cases("SparseToSparseSetOperation", **SETS)
def sparse_sets(dtype):
    for attrs in OPERATIONS:
        for operands in pairs(dtype):
            yield call(*operands, **attrs)


@cases("EditDistance", ulps=1, **SETS)
def edit_distance(dtype):
    for attrs in grid(normalize=[True, False]):
        yield call(*sparse(dtype, 4, 5, 3), *sparse(dtype, 5, 4, 4, seed=1), **attrs)
        yield call(*sparse(dtype, 3, 30), *sparse(dtype, 3, 30, seed=1), **attrs)


BINARY = grid(binary_output=[True, False])
LENGTHS = grid(binary_output=[True, False], minlength=[-1, 9], maxlength=[-1, 0, 3])
COUNTED, SPLITS = np.int64([1, 4, 1, 0, 2, 2]), np.int64([0, 3, 3, 6])
PLACES = [
    (np.int64([[0, 0], [0, 1], [0, 2], [2, 0], [2, 1], [2, 3]]), np.int64([4, 4])),
    (np.arange(6)[:, None], np.int64([6])),
]


def weights(dtype):
    return sample(dtype, 0), sample(dtype, 6, low=-3, high=4)


@cases("RaggedBincount")
def ragged_bincount(dtype):
    for weight in weights(dtype):
        for attrs in BINARY:
            yield call(SPLITS, COUNTED, 3, weight, **attrs)
    yield call(SPLITS, -COUNTED, 3, sample(dtype, 0))


@cases("SparseBincount")
def sparse_bincount(dtype):
    for weight in weights(dtype):
        for indices, shape in PLACES:
            for attrs in BINARY:
                yield call(indices, COUNTED, shape, 3, weight, **attrs)


@cases("DenseCountSparseOutput", typed_by="output_type")
def count_dense(dtype):
    for attrs in LENGTHS:
        yield call(COUNTED, sample(dtype, 0), **attrs)
        yield call(COUNTED.reshape(2, 3), sample(dtype, 2, 3), **attrs)


@cases("RaggedCountSparseOutput", typed_by="output_type")
def count_ragged(dtype):
    for weight in weights(dtype):
        for attrs in LENGTHS:
            yield call(SPLITS, COUNTED, weight, **attrs)


@cases("SparseCountSparseOutput", typed_by="output_type")
def count_sparse(dtype):
    for indices, shape in PLACES:
        for attrs in LENGTHS:
            yield call(indices, COUNTED, shape, weights(dtype)[1], **attrs)


NESTED = [np.int64([0, 2, 2, 3]), SPLITS]


@cases("RaggedTensorToSparse", **MOVED)
def to_sparse(dtype):
    for splits in NESTED, [SPLITS], [SPLITS[::-1]]:
        for shape in (6,), (6, 2, 3), (6, 0):
            yield call(splits, sample(dtype, *shape))
    yield call([np.int64([0])], sample(dtype, 0))


@cases("RaggedTensorToTensor", **MOVED)
def to_tensor(dtype):
    by_ids = [np.int64(4), np.int64([0, 0, 2]), np.int64([0, 0, 0, 2, 2, 2])]
    for partitions, kinds in [
        (NESTED, ["ROW_SPLITS"] * 2),
        (by_ids, ["FIRST_DIM_SIZE", "VALUE_ROWIDS", "VALUE_ROWIDS"]),
    ]:
        for shape in -1, [2, -1, 5, 2], [5, 1, 2, -1], [0, 1, 1, 2], [1, 1, 1, 3], [1]:
            for default in sample(dtype), sample(dtype, 2):
                inputs = np.int64(shape), sample(dtype, 6, 2), default, partitions
                yield call(*inputs, row_partition_types=kinds)


@cases("RaggedGather", **MOVED)
def gather(dtype):
    for indices in np.int32([2, 0, 1, 0]), np.int64([[2], [0]]), np.int32([]), np.int32([3]):
        yield call(NESTED, sample(dtype, 6, 2), indices, OUTPUT_RAGGED_RANK=indices.ndim + 1)


@cases("RaggedRange")
def range_(dtype):
    step = 1 if dtype.is_integer else 0.3
    for bounds in ([0, 5, 7], [4, 5, -2], [step, 1, -2]), (2, [9, 0], 3), ([], 1, 1), (0, 1, 0):
        yield call(*(np.array(each, dtype.numpy) for each in bounds))
