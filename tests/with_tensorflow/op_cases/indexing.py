"""Ops that gather, scatter, sort and search."""

from itertools import product

import numpy as np
from op_oracle import ALL, ONE_OF_EACH_KIND, call, cases, edges, grid, sample, tensors

from tf_translate.dialect.ir import dtypes

PICKS = 1, [[1, 0], [0, 0]], [], [2], [-1]
POLICIES = grid(bad_indices_policy=["", "IGNORE"])


@cases("Gather", dtypes=ONE_OF_EACH_KIND)
def gather(dtype):
    return (call(*each) for each in product(tensors(dtype), PICKS))


@cases("GatherV2", dtypes=ONE_OF_EACH_KIND)
def gather_v2(dtype):
    yield from (call(*each) for each in product(tensors(dtype), PICKS, (0, -1, 3)))
    for shape, axis, batch_dims in product([(2,), (2, 3), (2, 3, 5)], (1, 2, -1), (1, 2, -1)):
        indices = sample(dtypes.INT64, *shape, low=0, high=3)
        yield call(sample(dtype, 2, 3, 4, 3), indices, axis, batch_dims=batch_dims)


@cases("GatherNd", dtypes=ONE_OF_EACH_KIND)
def gather_nd(dtype):
    points = [1, 2, 3], [[1], [0]], [[[1, 2]]], [[2], [1]], [[-1]], [0] * 4, [], [[], []], 0
    for x, indices, attrs in product(tensors(dtype), points, POLICIES):
        yield call(x, indices, **attrs)


@cases("TensorScatterUpdate TensorScatterAdd TensorScatterMax TensorScatterMin")
def tensor_scatter(dtype):
    rows = [[1], [0]], [[1], [1]], [[0, 2], [1, 0]], [[2], [0]], [[-1], [0]]
    for indices, attrs in product(rows, POLICIES):
        shape = (2, 3) if len(indices[0]) == 1 else (2,)
        yield call(sample(dtype, 2, 3), indices, sample(dtype, *shape, seed=1), **attrs)
    yield call(sample(dtype, 2, 3), [[1], [0]], sample(dtype, 3))
    yield call(sample(dtype, 2, 3), np.zeros((0, 1), np.int32), sample(dtype, 0, 3))


@cases("ScatterNd")
def scatter(dtype):
    for (x, indices, updates), attrs in tensor_scatter(dtype):
        yield call(indices, updates, list(x.shape), **attrs)


@cases("DynamicPartition", dtypes=ONE_OF_EACH_KIND)
def dynamic_partition(dtype):
    for x, parts in product(tensors(dtype), ([2, 0], [[0, 2, 0], [2, 2, 0]], 1, [0, 3], [0] * 3)):
        yield call(x, parts, num_partitions=3)


@cases("DynamicStitch ParallelDynamicStitch", dtypes=ONE_OF_EACH_KIND)
def dynamic_stitch(dtype):
    yield from (call([[2, 0, 1], n], [sample(dtype, 3, 2), sample(dtype, 2)]) for n in (3, -1))
    yield call([[[1], [0]], []], [sample(dtype, 2, 1), sample(dtype, 0)])
    yield call([[1, 0]], [sample(dtype, 3)])


@cases("DynamicStitch", dtypes=ONE_OF_EACH_KIND)
def last_index_wins(dtype):
    yield call([[2, 0, 1], 1], [sample(dtype, 3, 2), sample(dtype, 2)])


def _with_ties(dtype, *shape):
    return np.random.default_rng(0).choice(edges(dtype)[:5], shape)


def _ordered_edges(dtype):
    return edges(dtype)[:-1] if dtype.kind == "float" else edges(dtype)


@cases("TopKV2", either_zero=True)
def top_k(dtype):
    for x, k in product([*tensors(dtype), _with_ties(dtype, 3, 9)], (0, 1, 3, 9, -1)):
        yield call(x, k)
    yield call(_ordered_edges(dtype), np.int64(6), index_type=dtypes.INT64)


@cases("LowerBound UpperBound", dtypes=ALL[:12])
def search(dtype):
    rows = np.sort(_with_ties(dtype, 2, 9).astype(np.float64)).astype(dtype.numpy)
    yield call(rows, np.stack([edges(dtype)] * 2), out_type=dtypes.INT64)
    yield call(rows[:, :0], sample(dtype, 2, 3))
    yield call(rows, sample(dtype, 3, 3))


@cases("Where")
def where(dtype):
    return map(call, (edges(dtype), *tensors(dtype)))


@cases("ListDiff")
def list_diff(dtype):
    x = np.tile(edges(dtype), 2)
    return (call(x, y) for y in (x[:0], x[1:3], x[-1:], x, x[None]))


@cases("Unique UniqueWithCounts")
def unique(dtype):
    values = edges(dtype)
    if dtype.bits == 16:  # TensorFlow hashes these by their bits, so 0.0 may or may not be -0.0.
        values = values[1:]
    for x in np.tile(values, 2), _with_ties(dtype, 20), sample(dtype, 0), sample(dtype, 2, 2):
        yield call(x)


@cases("UniqueV2 UniqueWithCountsV2")
def unique_slices(dtype):
    x = np.random.default_rng(0).choice(edges(dtype)[:2], (7, 2, 1))
    yield from (call(x, axis, out_idx=dtypes.INT64) for axis in ([0], [-2], [], [3], [0, 1]))
    yield call(_with_ties(dtype, 9), [])
