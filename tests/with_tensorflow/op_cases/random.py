"""The stateless random ops that give TensorFlow's samples."""

import numpy as np
from op_oracle import call, cases, named, sample

SHAPES = [], [0, 2], [7], [3, 101], [-1]
SEEDS = np.int32([0, 0]), np.int32([-1, 7]), np.int64([2**40, -(2**62)]), np.int32([1])
KEYED = np.uint64([2**64 - 5]), np.uint64([2**64 - 2, 9])
FLOATS = {"dtypes": named("float32 float64 float16 bfloat16"), "typed_by": "dtype"}


@cases("StatelessRandomUniform StatelessRandomUniformFullInt", typed_by="dtype")
@cases("StatelessRandomNormal StatelessTruncatedNormal", ulps=4, scaled=True, **FLOATS)
def seeded(dtype):
    for shape in SHAPES:
        for seed in SEEDS:
            yield call(shape, seed, dtype=dtype)


@cases("StatelessRandomUniformV2 StatelessRandomUniformFullIntV2", typed_by="dtype")
@cases("StatelessRandomNormalV2 StatelessTruncatedNormalV2", ulps=4, scaled=True, **FLOATS)
def keyed(dtype):
    for shape in SHAPES:
        yield call(shape, *KEYED, 1, dtype=dtype)
    yield call([3], *KEYED, 3, dtype=dtype)
    yield call([3], *KEYED, 2, dtype=dtype)


def bounds(dtype):
    limits = np.iinfo(dtype.numpy)
    pairs = (3, 10), (limits.min, limits.max), (4, 4)
    return [list(map(dtype.numpy.type, pair)) for pair in pairs]


@cases("StatelessRandomUniformInt", typed_by="dtype")
def seeded_integers(dtype):
    for pair in bounds(dtype):
        yield call([9], SEEDS[1], *pair)


@cases("StatelessRandomUniformIntV2", typed_by="dtype")
def keyed_integers(dtype):
    for pair in bounds(dtype):
        yield call([9], *KEYED, 1, *pair)


@cases("StatelessRandomGetKeyCounter StatelessRandomGetKeyCounterAlg")
def key_and_counter(_):
    yield from map(call, SEEDS)


@cases("StatelessShuffle", dtypes=named("float32 int64 string"))
def shuffle(dtype):
    for shape in (), (1, 3), (0,), (11, 2):
        yield call(sample(dtype, *shape), *KEYED, 1)
