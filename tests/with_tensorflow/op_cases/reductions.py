"""Reductions, scans and segments."""

from itertools import product

import numpy as np
from op_oracle import call, cases, edges, grid, sample, tensors

from tf_translate.dialect.ir import dtypes


@cases("Sum Prod Mean", ulps=8, scaled=True)
@cases("Max Min All Any", either_zero=True)
def reduction(dtype):
    for x, axes in product(tensors(dtype), (1, [0, -1], [], [0, 1, 2], [1, 1], 3)):
        yield call(x, axes, keep_dims=axes == 1)
    yield from (call(x, 0) for x in (edges(dtype), edges(dtype)[:9]))


@cases("ArgMax ArgMin")
def position(dtype):
    ties = np.random.default_rng(0).choice(edges(dtype)[:3], (4, 9))
    for x, axis in product([*tensors(dtype), ties], (0, -1, 1, 3)):
        yield call(x, axis, output_type=dtypes.INT32 if axis else dtypes.INT64)
    yield from (call(x, 0) for x in (edges(dtype), edges(dtype)[::-1]))


@cases("Cumsum Cumprod CumulativeLogsumexp", ulps=8, scaled=True)
def scan(dtype):
    flags = grid(exclusive=[False, True], reverse=[False, True])
    for x, axis, attrs in product(tensors(dtype)[::2], (1, -1), flags):
        yield call(x, axis, **attrs)
    yield from (call(sample(dtype, 2), axis) for axis in (1, [0]))


@cases("UnsortedSegmentSum UnsortedSegmentProd", ulps=8, scaled=True)
@cases("UnsortedSegmentMax UnsortedSegmentMin")
def segments(dtype):
    ids = [3, 0], [[1, -1, 1], [0, 1, 3]], [-1, -2], 2, [0, 4], [0, 0, 0]
    yield from (call(sample(dtype, 2, 3, 4), each, 4) for each in ids)
    yield from (call(sample(dtype, 0, 2), [], count) for count in (2, 0, -1))
