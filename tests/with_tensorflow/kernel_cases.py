"""For each folding kernel, a function from a dtype to operands and attributes to try it on.

Cases that TensorFlow refuses are welcome: the kernel must then decline to fold.
"""

import itertools

import ml_dtypes
import numpy as np

from tf_translate.dialect.ir import dtypes

_NAMES = "float16 bfloat16 float32 float64 int8 int16 int32 int64 uint8 uint16 uint32 uint64 bool"
REAL = [dtypes.as_dtype(name) for name in _NAMES.split()]
CASES = {}


def cases(names):
    def register(function):
        CASES.update(dict.fromkeys(names.split(), function))
        return function

    return register


def ints(*values):
    return np.array(values, np.int32)


def index(value):
    return np.array(value, np.int32)


def edges(dtype, *, subnormals=True):
    if dtype is dtypes.STRING:
        return np.array([b"", b"a", b"a\0", b"\xff", b"ab"], object)
    if dtype is dtypes.BOOL:
        return np.array([False, True])
    if dtype.is_integer:
        limits = np.iinfo(dtype.numpy)
        values = [0, 1, 2, 3, 7, 8, 100, -1, -2, -7, limits.min, limits.min + 1, limits.max]
        values += [2**24 + 1, 2**24 + 2**16 + 1, 2**53 + 1]
        return np.array([v for v in values if limits.min <= v <= limits.max], dtype.numpy)
    limits = ml_dtypes.finfo(dtype.numpy)
    sizes = [0, 0.1, 0.5, 1, 1.5, 2, 2.5, 3, 6.5, 20, 127.5, 255.9, 1 + 2**-11 + 2**-30, np.inf]
    sizes += [float(limits.max), float(limits.tiny)]
    sizes += [float(limits.smallest_subnormal)] * subnormals
    return np.array([*sizes, *(-float(size) for size in sizes), np.nan]).astype(dtype.numpy)


def sample(dtype, *shape, seed=0):
    """Ordinary numbers; integers span their whole range, so that they wrap around."""
    rng = np.random.default_rng([seed, *shape])
    if dtype.is_integer:
        limits = np.iinfo(dtype.numpy)
        return np.array(rng.integers(limits.min, limits.max, shape, dtype.numpy, endpoint=True))
    if dtype.kind in ("float", "complex"):
        return np.array(
            rng.uniform(0.5, 2, shape) * (1 + 1j if dtype.kind == "complex" else 1), dtype.numpy
        )
    return np.array(rng.choice(edges(dtype), shape), dtype.numpy)


def splat(dtype, *shape):
    return np.broadcast_to(sample(dtype), shape)


def tensors(dtype):
    return [sample(dtype, 2, 3, 4), splat(dtype, 2, 3, 4), sample(dtype, 2, 0, 4), sample(dtype)]


@cases(
    "Square Neg Abs Sqrt Rsqrt Reciprocal Inv Exp Expm1 Log Log1p Sin Cos Tanh Sigmoid Floor "
    "Ceil Rint Round IsNan IsInf IsFinite LogicalNot Invert Sign Relu Relu6 ZerosLike OnesLike "
    "Identity StopGradient PreventGradient"
)
def unary(dtype):
    singles = [value[0, ...] for value in edges(dtype).reshape(-1, 1)]
    for x in (edges(dtype), *singles, *tensors(dtype)):
        yield [x], {}


@cases(
    "AddV2 Add Sub Mul RealDiv Less LessEqual Greater GreaterEqual Equal NotEqual LogicalAnd "
    "LogicalOr BitwiseAnd BitwiseOr BitwiseXor Maximum Minimum SquaredDifference MulNoNan DivNoNan "
    "Div TruncateDiv FloorDiv Mod TruncateMod FloorMod Pow LeftShift RightShift"
)
def binary(dtype):
    values, normal = edges(dtype), edges(dtype, subnormals=False)
    for position in range(len(values)):
        yield [normal, values[position, ...]], {}
    yield [np.repeat(values, len(values)), np.tile(values, len(values))], {}
    yield [sample(dtype, 3, 1), sample(dtype, 4)], {}
    yield [splat(dtype, 3, 4), sample(dtype, 4)], {}
    yield [splat(dtype, 3), splat(dtype, 4)], {}
    yield [sample(dtype, 0), sample(dtype)], {}
    yield [sample(dtype, 2, 1, 2, 1, 2, 1), sample(dtype, 1, 2, 1, 2, 1, 2)], {}


@cases("Erf")
def erf(dtype):
    """Eigen's polynomial for doubles overflows to NaN on larger numbers."""
    yield [np.clip(edges(dtype), -1e4, 1e4).astype(dtype.numpy)], {}


@cases("Cast")
def cast(dtype):
    values = edges(dtype)
    for target in REAL:
        refuses_some = dtype.kind == "float" and target.kind != "float"
        for x in values.reshape(-1, 1) if refuses_some else [values]:
            yield [x], {"DstT": target}
        yield [values], {"DstT": target, "Truncate": True}


@cases("Bitcast")
def bitcast(dtype):
    for target in (dtypes.UINT8, dtypes.INT16, dtypes.INT32, dtypes.UINT64):
        for x in tensors(dtype):
            yield [x], {"type": target}


@cases("AddN")
def add_n(dtype):
    yield [[sample(dtype, 5, seed=seed) for seed in range(3)]], {}
    yield [[sample(dtype, 5), sample(dtype)]], {}


@cases("BiasAdd")
def bias_add(dtype):
    for shape, size, layout in itertools.product(
        [(3,), (2, 3), (2, 3, 4), (2, 3, 4, 4)], (1, 3, 4), ("NHWC", "NCHW")
    ):
        yield [sample(dtype, *shape), sample(dtype, size)], {"data_format": layout}


@cases("Fill")
def fill(dtype):
    for dims in (ints(2, 3), ints(), ints(0, 2), ints(-1), ints(2, 2).reshape(1, 2)):
        yield [dims, sample(dtype)], {}
    yield [ints(2), sample(dtype, 2)], {}


@cases("Range")
def range_(dtype):
    triples = [(0, 5, 1), (7, -3, -3), (2, 2, 1), (0, 5, 0), (5, 0, 1), (0, 10, 3)]
    if dtype.kind == "float":
        triples += [(0, 1, 0.1), (0.3, 900, 0.7), (1, 1.3, 0.1), (0, np.inf, 1), (0, np.nan, 1)]
    for triple in triples:
        yield [np.array(value).astype(dtype.numpy) for value in triple], {}


@cases("OneHot")
def one_hot(dtype):
    for indices, depth, axis in itertools.product(
        (ints(0, 2, -1, 5), index(1), np.array([[1], [255]], np.uint8)), (3, 0, -1), (-1, 0, 1, -2)
    ):
        yield [indices, index(depth), sample(dtype), sample(dtype, seed=1)], {"axis": axis}


@cases("BroadcastArgs ListDiff")
def two_vectors(dtype):
    vectors = [[], [1], [3, 1], [2, 1, 4], [0], [3, 3, 2]]
    for pair in itertools.product(vectors, repeat=2):
        yield [np.array(vector, dtype.numpy) for vector in pair], {}


@cases("InvertPermutation")
def invert_permutation(dtype):
    for order in ([2, 0, 1], [], [0, 0], [1, -1], [[0]]):
        yield [np.array(order, dtype.numpy)], {}


@cases("Where")
def where(dtype):
    for x in (edges(dtype), *tensors(dtype)):
        yield [x], {}


def _with_second(names, *choices):
    """Register ops that take a tensor and one operand of integers."""

    @cases(names)
    def generate(dtype):
        for x, second in itertools.product(tensors(dtype), choices):
            yield [x, index(second)], {}


_with_second("Reshape", [4, 6], [-1], [], [1, 1], [-1, -1], [0, -1], [2, -1, 5], [-2, 12], [8, 0])
_with_second("ExpandDims", 0, 3, -1, -4, 4, -5, [1], [0, 1])
_with_second("Transpose", [2, 0, 1], [0, 1, 2], [], [0, 0, 1], [-1, 0, 1], [1, 0])
_with_second("ReverseV2", [0], [-1, 1], [], [0, -3], [3])
_with_second("BroadcastTo", [5, 2, 3, 4], [2, 3, 4], [2, 0, 4], [], [3, 4], [-1], [0])
_with_second("Tile", [1, 2, 3], [1, 1, 1], [0, 1, 1], [], [2], [1, -1, 1])
_with_second(
    "Pad", [[1, 0], [0, 2], [1, 1]], [[0, 0]] * 3, [[0, -1]] * 3, [[1, 1]], np.zeros((0, 2))
)
_with_second("Gather", 1, [[1, 0], [0, 0]], [], [2], [-1])
_with_second("GatherNd", [1, 2, 3], [[1], [0]], [[[1, 2]]], [[2]], [[-1]], [0] * 4, [], 0)
_with_second("ArgMax ArgMin", 0, -1, 1, 3, [0])


@cases("PadV2")
def pad_v2(dtype):
    for operands, attrs in CASES["Pad"](dtype):
        yield [*operands, sample(dtype, seed=1)], attrs


@cases("Squeeze")
def squeeze(dtype):
    for axes in ([], [0], [-1, 0], [0, 0], [1], [3]):
        yield [sample(dtype, 1, 3, 1)], {"squeeze_dims": axes}


def _lists(dtype):
    yield from ([x, x] for x in tensors(dtype))
    yield [sample(dtype, 2, 3), sample(dtype, 1, 3), splat(dtype, 4, 3)]
    yield [sample(dtype, 2, 3), sample(dtype, 3)]


_AXES = (0, 1, -1, 3, -4)


@cases("ConcatV2")
def concat_v2(dtype):
    return (([parts, index(axis)], {}) for parts in _lists(dtype) for axis in _AXES)


@cases("Concat")
def concat(dtype):
    return ((operands[::-1], attrs) for operands, attrs in concat_v2(dtype))


@cases("Pack")
def pack(dtype):
    return (([parts], {"axis": axis}) for parts in _lists(dtype) for axis in _AXES)


@cases("Unpack")
def unpack(dtype):
    for x, axis, count in itertools.product([sample(dtype, 2), *tensors(dtype)], _AXES, (2, 4)):
        yield [x], {"axis": axis, "num": count}


@cases("Split")
def split(dtype):
    for x, axis, count in itertools.product(tensors(dtype), _AXES, (1, 2)):
        yield [index(axis), x], {"num_split": count}


@cases("SplitV")
def split_v(dtype):
    for x, axis, sizes in itertools.product(
        tensors(dtype), (0, -1, 3), ([1, 3], [-1, 1], [0, 2], [-1, -1], [5, -1], [-1])
    ):
        yield [x, ints(*sizes), index(axis)], {"num_split": len(sizes)}


@cases("Select SelectV2")
def select(dtype):
    for shape, other in itertools.product([(), (2,), (3,), (2, 3), (2, 1)], [(2, 3), (3,)]):
        yield [sample(dtypes.BOOL, *shape), sample(dtype, 2, 3), sample(dtype, *other, seed=1)], {}


@cases("DynamicStitch")
def dynamic_stitch(dtype):
    for last in (1, 2, 5, -1):
        yield [[ints(2, 0, 1), index(last)], [sample(dtype, 3, 2), sample(dtype, 2)]], {}


@cases("Slice")
def slice_(dtype):
    for x, begin, size in itertools.product(
        tensors(dtype), ([0, 0, 1], [2, 0, 4], [-1, 0, 0], []), ([-1] * 3, [1, 0, 2], [3, 1, 1], [])
    ):
        yield [x, ints(*begin), ints(*size)], {}


@cases("StridedSlice")
def strided_slice(dtype):
    rng = np.random.default_rng(dtype.number)
    masks = ("begin_mask", "end_mask", "ellipsis_mask", "new_axis_mask", "shrink_axis_mask")
    for x in tensors(dtype) * 40:
        count = int(rng.integers(0, 5))
        bounds = [rng.integers(-5, 6, count) for _ in range(2)]
        strides = rng.choice([1, 1, 1, 1, 2, -1, -3, 0], count)
        attrs = {
            mask: int(rng.integers(16) & rng.integers(16) & rng.integers(16)) for mask in masks
        }
        yield [x, *map(index, (*bounds, strides))], attrs


@cases("GatherV2")
def gather_v2(dtype):
    for (operands, _), axis in itertools.product(CASES["Gather"](dtype), (0, -1, 3)):
        yield [*operands, index(axis)], {}
    yield [sample(dtype, 2, 3), index([[1], [0]]), index(1)], {"batch_dims": 1}


@cases("TopKV2")
def top_k(dtype):
    ties = sample(dtype, 3, 9) % 3
    for x, k in itertools.product([*tensors(dtype), ties, edges(dtype)], (0, 1, 3, 9, -1)):
        yield [x, index(k)], {}


@cases("Roll")
def roll(dtype):
    for x, shift, axis in itertools.product(tensors(dtype), (1, -7, [1, 2]), (0, 3, [-1, -1])):
        yield [x, index(shift), index(axis)], {}


@cases("ClipByValue")
def clip_by_value(dtype):
    for low, high in itertools.product((-1, 5, [0, 1, 2], [1]), (3, [2, 2, 9])):
        yield [np.array(x).astype(dtype.numpy) for x in ([-5, 2, 7], low, high)], {}


@cases("TensorScatterUpdate TensorScatterAdd")
def tensor_scatter(dtype):
    rows = ([[1], [0]], [[1], [1]], [[0, 2], [1, 0]], [[2], [0]], [[-1], [0]], [1, 0])
    for indices, shape in itertools.product(rows, [(2, 3), (2,), (3,)]):
        yield [sample(dtype, 2, 3), index(indices), sample(dtype, *shape, seed=1)], {}


@cases("ScatterNd")
def scatter(dtype):
    for (x, indices, updates), attrs in tensor_scatter(dtype):
        yield [indices, updates, index(x.shape)], attrs


@cases("Sum Prod Max Min All Any Mean")
def reduction(dtype):
    for x, axes in itertools.product(tensors(dtype), (1, [0, -1], [], [0, 1, 2], [1, 1], 3)):
        yield [x, index(axes)], {"keep_dims": np.ndim(axes) == 0}
    for x in (edges(dtype), edges(dtype)[:-1], edges(dtype)[:10]):
        yield [x, index(0)], {}


@cases("Cumsum Cumprod")
def scan(dtype):
    flags = (False, True)
    for x, axis, exclusive, reverse in itertools.product(tensors(dtype), (1, -1, 3), flags, flags):
        yield [x, index(axis)], {"exclusive": exclusive, "reverse": reverse}


def _products(dtype, first_flag, second_flag):
    shapes = [(2, 3), (3, 2), (3, 0), (4, 3, 3), (3,)]
    for a, b, *flags in itertools.product(shapes, shapes, (False, True), (False, True)):
        attrs = dict(zip((first_flag, second_flag), flags, strict=True))
        yield [sample(dtype, *a), sample(dtype, *b, seed=1)], attrs


cases("MatMul")(lambda dtype: _products(dtype, "transpose_a", "transpose_b"))
cases("BatchMatMulV2")(lambda dtype: _products(dtype, "adj_x", "adj_y"))
