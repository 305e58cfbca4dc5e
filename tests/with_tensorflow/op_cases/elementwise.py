"""Arithmetic, comparisons, logic and casts."""

import ml_dtypes
import numpy as np
from op_oracle import ALL, call, cases, edges, named, sample, splat, tensors

from tf_translate.dialect.ir import dtypes

NARROW = named("float8_e5m2 float8_e4m3fn int4 uint4")


@cases("Neg Floor Ceil Round Rint IsNan IsInf IsFinite LogicalNot Invert PopulationCount")
@cases("Conj")
@cases("Relu Relu6", either_zero=True)
@cases("Abs Sign Square Sqrt Rsqrt", ulps=4)
@cases("Exp Expm1 Log Log1p Tanh Sigmoid Asin Acos Atan Sinh Cosh Asinh Acosh Atanh", ulps=8)
def unary(dtype):
    for x in (edges(dtype), *tensors(dtype)):
        yield call(x)


@cases("Reciprocal Inv", ulps=4)
def reciprocal(dtype):
    """Which mix of NaN and infinity a complex division by zero gives is not specified."""
    values = edges(dtype)[1:] if dtype.kind == "complex" else edges(dtype)
    return map(call, (values, *tensors(dtype)))


@cases("Sin Cos Tan", ulps=8)
def periodic(dtype):
    yield from (call(x) for x in (edges(dtype), sample(dtype, 99, low=-20, high=20), sample(dtype)))


@cases("Real Imag ComplexAbs Angle", ulps=4)
def parts(dtype):
    yield from (call(x, Tout=dtype.part) for x in (edges(dtype), *tensors(dtype)))


def _pairs(dtype, values):
    yield call(np.repeat(values, len(values)), np.tile(values, len(values)))
    for position in (0, 1, 3, -1)[: len(values)]:
        yield call(values, values[position, ...])
    yield call(sample(dtype, 3, 1), sample(dtype, 4))
    yield call(splat(dtype, 3, 4), sample(dtype, 4))
    yield call(splat(dtype, 3), sample(dtype, 4))
    yield call(sample(dtype, 0), sample(dtype))
    yield call(sample(dtype), sample(dtype, seed=1))


REAL = tuple(dtype for dtype in ALL if dtype.kind != "complex")
COMPLEX = named("complex64 complex128")


@cases("AddV2 Add Sub Less LessEqual Greater GreaterEqual Equal NotEqual LogicalAnd LogicalOr")
@cases("BitwiseAnd BitwiseOr BitwiseXor LeftShift RightShift NextAfter")
@cases("Mul MulNoNan DivNoNan SquaredDifference", dtypes=REAL)
@cases("Mul MulNoNan DivNoNan SquaredDifference", dtypes=COMPLEX, ulps=4)
@cases("Maximum Minimum", either_zero=True)
@cases("Atan2", ulps=8)
def binary(dtype):
    return _pairs(dtype, edges(dtype))


@cases("RealDiv Div TruncateDiv FloorDiv Mod TruncateMod FloorMod", dtypes=REAL)
@cases("RealDiv Div", dtypes=COMPLEX, ulps=4)
def division(dtype):
    values = edges(dtype)
    yield from _pairs(dtype, values[values != 0])
    yield call(np.zeros_like(values[1:]), values[1:])
    if dtype.kind != "complex":
        yield call(values, np.zeros((), dtype.numpy))


@cases("Pow", ulps=16)
def power(dtype):
    values = edges(dtype)[1:] if dtype.kind == "complex" else edges(dtype)
    for exponent in values[:10]:
        yield call(values, exponent)
    yield call(sample(dtype, 3, 1), sample(dtype, 4, low=0, high=5))
    if dtype.kind == "float":
        yield from _pairs(dtype, values)


SUBNORMAL = {"dtypes": named("float32 float64 bfloat16"), "folded_only": True, "ulps": 8}


def _subnormal(dtype):
    return np.array(float(ml_dtypes.finfo(dtype.numpy).tiny) / 4).astype(dtype.numpy)


@cases("Log Sqrt Rsqrt Sign Floor Ceil Reciprocal Abs Where", **SUBNORMAL)
def of_a_subnormal(dtype):
    return (call(x[None]) for x in (_subnormal(dtype), -_subnormal(dtype)))


@cases("AddV2 Mul RealDiv FloorDiv Pow Greater Equal Maximum DivNoNan", **SUBNORMAL)
def with_a_subnormal(dtype):
    for other in edges(dtype):
        yield from (call(_subnormal(dtype), other), call(other, _subnormal(dtype)))


@cases("Equal NotEqual")
def incompatible_shapes(dtype):
    for size in (1, 3, 4):
        yield call(sample(dtype, 2, 3), sample(dtype, size), incompatible_shape_error=False)


@cases("Complex")
def complex_(dtype):
    for inputs, _ in binary(dtype):
        yield call(*inputs, Tout=dtypes.as_dtype(f"complex{2 * dtype.bits}"))


def _in_range(x, target):
    """C++ leaves a cast of other floats to an integer undefined."""
    if x.dtype.kind in "iub" or not target.is_integer:
        return x
    wide = x.real.astype(np.float64)
    lowest, highest = -7 if target.kind == "int" else 0, 7 if target in NARROW else 127.9
    lowest, highest = -7 if target.kind == "int" else 0, 7 if target in NARROW else 127.9
    return x[(wide >= lowest) & (wide <= highest)]


@cases("Cast", dtypes=ALL[:-1])
def cast(dtype):
    for target in (*ALL[:-1], *NARROW):
        x = _in_range(edges(dtype), target)
        yield call(x, DstT=target)
        if dtype.kind == target.kind == "float":
            yield call(np.concatenate([x, sample(dtype, 20)]), DstT=target, Truncate=True)


@cases("Cast", dtypes=NARROW)
def cast_of_narrow(dtype):
    for target in named("float32 float16 int8 int32 uint64"):
        yield call(np.arange(8).astype(dtype.numpy), DstT=target)


@cases("Bitcast", dtypes=named("uint8 int16 float32 bfloat16 float64 complex64"))
def bitcast(dtype):
    for target in named("uint8 int16 int32 uint64"):
        yield from (call(x, type=target) for x in (*tensors(dtype), sample(dtype, 3, 2)))


@cases("AddN", ulps=2, scaled=True)
def add_n(dtype):
    yield call([sample(dtype, 5, seed=seed) for seed in range(3)])
    yield call([sample(dtype, 5), sample(dtype)])


@cases("BiasAdd")
def bias_add(dtype):
    for shape in (3,), (2, 3), (2, 3, 4), (0, 3, 4, 4):
        for size, layout in (1, "NHWC"), (3, "NHWC"), (4, "NHWC"), (3, "NCHW"):
            yield call(sample(dtype, *shape), sample(dtype, size), data_format=layout)


@cases("ClipByValue", dtypes=REAL)
def clip_by_value(dtype):
    x = np.array([0, 2, 7]).astype(dtype.numpy)
    for low, high in (1, 3), (5, 3), ([0, 1, 2], 3), (1, [2, 2, 9]), ([1], 3):
        yield call(x, low, high)
