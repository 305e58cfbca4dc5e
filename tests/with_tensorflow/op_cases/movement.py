"""Ops that make, rearrange, join and slice tensors."""

from functools import partial
from itertools import product

import numpy as np
import op_oracle
from op_oracle import ONE_OF_EACH_KIND, call, edges, named, sample, splat, tensors

from tf_translate.dialect.ir import dtypes

cases = partial(op_oracle.cases, dtypes=ONE_OF_EACH_KIND)
NUMBERS_AND_TEXT = named("float32 string")
AXES = 0, 1, -1, 3, -4


@cases("Identity StopGradient PreventGradient Snapshot GuaranteeConst DeepCopy _EagerConst")
@cases("DebugGradientIdentity Shape Size Rank ZerosLike OnesLike")
@cases("ToBool", dtypes=named("float32 int64 bool string"))
def of_one_tensor(dtype):
    return map(call, [*tensors(dtype), *(edges(dtype)[i, ...] for i in (0, 1))])


@cases("IdentityN ShapeN")
def of_a_list(dtype):
    yield call(tensors(dtype))


@cases("EnsureShape")
def ensure_shape(dtype):
    for x, shape in product(tensors(dtype), [None, (), (2, None, 4), (2, 3, 4)]):
        yield call(x, shape=shape)


@cases("CheckNumerics CheckNumericsV2")
def check_numerics(dtype):
    for x in (*tensors(dtype), edges(dtype)[:-1], edges(dtype)[-1:]):
        yield call(x, message="here")


@cases("Fill")
def fill(dtype):
    yield from (call(dims, sample(dtype)) for dims in ([2, 3], [], [0, 2], [-1], [[2, 2]], 3))
    yield call([2], sample(dtype, 2))


@cases("Empty", typed_by="dtype")
def empty(dtype):
    return (call(shape, dtype=dtype, init=True) for shape in ([2, 3], [], [-1]))


@op_oracle.cases("Range", ulps=2, scaled=True)
def range_(dtype):
    triples = [(0, 5, 1), (7, -3, -3), (2, 2, 1), (0, 5, 0), (5, 0, 1), (0, 10, 3)]
    if dtype.kind == "float":
        triples += [(0, 1, 0.1), (0.3, 90, 0.7), (1, 1.3, 0.1), (0, np.inf, 1)]
    return (call(*np.array(triple).astype(dtype.numpy)) for triple in triples)


@cases("OneHot")
def one_hot(dtype):
    picks = [0, 2, -1, 5], 1, np.array([[1], [255]], np.uint8)
    for indices, depth, axis in product(picks, (3, 0, -1), (-1, 0, 1)):
        yield call(indices, depth, sample(dtype), sample(dtype, seed=1), axis=axis)


@cases("BroadcastArgs")
def broadcast_args(dtype):
    for pair in product([[], [1], [3, 1], [2, 1, 4], [0], [3, 3, 2]], repeat=2):
        yield call(*(np.array(vector, dtype.numpy) for vector in pair))


@cases("InvertPermutation")
def invert_permutation(dtype):
    return (call(np.array(order, dtype.numpy)) for order in ([2, 0, 1], [], [0, 0], [1, -1], [[0]]))


def _with_second(names, *choices, **attrs):
    @cases(names)
    def with_integers(dtype):
        return (call(x, second, **attrs) for x, second in product(tensors(dtype), choices))


NEW_SHAPES = [4, 6], [-1], [], [1, 1], [-1, -1], [2, -1, 5], [-2, 12], [8, 0], [0, -1], 24
_with_second("Reshape", *NEW_SHAPES)
_with_second("ExpandDims", 0, 3, -1, -4, 4, -5, [1], [0, 1])
_with_second("Transpose", [2, 0, 1], [0, 1, 2], [], [0, 0, 1], [-1, 0, 1], [1, 0])
_with_second("ReverseV2", [0], [-1, 1], [], [0, -3], [3])
_with_second("BroadcastTo", [5, 2, 3, 4], [2, 3, 4], [2, 0, 4], [], [3, 4], [-1], [0])
_with_second("Tile", [1, 2, 3], [1, 1, 1], [0, 1, 1], [], [2], [1, -1, 1])
PADDINGS = [[1, 0], [0, 2], [1, 1]], [[0, 0]] * 3, [[0, -1]] * 3, np.zeros((0, 2), np.int32)
_with_second("Pad", *PADDINGS)
_with_second("MirrorPad", *PADDINGS, [[2, 2], [0, 0], [4, 3]], mode="SYMMETRIC")
_with_second("MirrorPad", *PADDINGS, [[2, 2], [0, 0], [3, 3]], mode="REFLECT")


@cases("PadV2")
def pad_v2(dtype):
    return (call(x, pads, sample(dtype, seed=1)) for x, pads in product(tensors(dtype), PADDINGS))


@cases("Squeeze")
def squeeze(dtype):
    for axes in [], [0], [-1, 0], [0, 0]:
        yield from (call(sample(dtype, size, 3, 1), squeeze_dims=axes) for size in (1, 2))


@cases("Roll")
def roll(dtype):
    for x, shift, axis in product(tensors(dtype)[:3], (1, -7, [1, 2]), (0, 3, [-1, -1])):
        yield call(x, shift, axis)


def _lists(dtype):
    yield from ([x, x] for x in tensors(dtype))
    yield [sample(dtype, 2, 3), sample(dtype, 1, 3), splat(dtype, 4, 3)]
    yield [sample(dtype, 2, 3), sample(dtype, 3)]


@cases("ConcatV2")
def concat_v2(dtype):
    return (call(parts, axis) for parts in _lists(dtype) for axis in AXES)


@cases("Concat")
def concat(dtype):
    return (call(*inputs[::-1]) for inputs, _ in concat_v2(dtype))


@cases("Pack")
def pack(dtype):
    return (call(parts, axis=axis) for parts in _lists(dtype) for axis in AXES)


@cases("Unpack", dtypes=NUMBERS_AND_TEXT)
def unpack(dtype):
    for x, axis, count in product([sample(dtype, 2), *tensors(dtype)], AXES, (2, 4)):
        yield call(x, axis=axis, num=count)


@cases("Split", dtypes=NUMBERS_AND_TEXT)
def split(dtype):
    for x, axis, count in product(tensors(dtype), AXES, (1, 2)):
        yield call(axis, x, num_split=count)


@cases("SplitV", dtypes=NUMBERS_AND_TEXT)
def split_v(dtype):
    splits = [1, 3], [-1, 1], [0, 2], [-1, -1], [5, -1], [4], [-1]
    for x, axis, sizes in product(tensors(dtype), (0, -1, 3), splits):
        yield call(x, sizes, axis, num_split=len(sizes))


@cases("Select SelectV2")
def select(dtype):
    for shape, other in product([(), (2,), (3,), (2, 3), (2, 1)], [(2, 3), (3,)]):
        yield call(sample(dtypes.BOOL, *shape), sample(dtype, 2, 3), sample(dtype, *other, seed=1))


@cases("Slice", dtypes=NUMBERS_AND_TEXT)
def slice_(dtype):
    begins, sizes = ([0, 0, 1], [2, 0, 4], [-1, 0, 0], []), ([-1] * 3, [1, 0, 2], [3, 1, 1], [])
    return (call(*each) for each in product(tensors(dtype), begins, sizes))


def _strided_slices(dtype, rounds):
    rng = np.random.default_rng(dtype.number)
    masks = "begin_mask", "end_mask", "ellipsis_mask", "new_axis_mask", "shrink_axis_mask"
    for x in tensors(dtype) * rounds:
        count = int(rng.integers(0, 5))
        begin, end = rng.integers(-5, 6, (2, count))
        strides = rng.choice([1, 1, 1, 1, 2, -1, -3, 0], count)
        bits = np.bitwise_and.reduce(rng.integers(1 << count, size=(3, len(masks))))
        yield (x, begin, end, strides), dict(zip(masks, bits.tolist(), strict=True))


@cases("StridedSlice", dtypes=NUMBERS_AND_TEXT)
def strided_slice(dtype):
    return _strided_slices(dtype, 80)


@cases("TensorStridedSliceUpdate", dtypes=NUMBERS_AND_TEXT)
def strided_slice_update(dtype):
    for shape in (), (4,), (2, 3, 4), (1, 2, 4), (5,):
        yield call(sample(dtype, 2, 3, 4), [1, 2], [2, -9], [1, -2], sample(dtype, *shape, seed=1))
    for inputs, attrs in _strided_slices(dtype, 20):
        yield call(*inputs, sample(dtype, seed=1), **attrs)
