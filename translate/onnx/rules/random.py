"""Random ops without a seed. ONNX Runtime draws from the same distributions."""

from functools import partial

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.translate.onnx.arrays import expand
from tf_translate.translate.onnx.builder import Value, cast, constant, node, nodes
from tf_translate.translate.onnx.registry import onnx_rule
from tf_translate.translate.onnx.signatures import element_type


def _draw(op_type: str, shape: Value, *, dtype: DType, seed: int, seed2: int) -> Value:
    decline_unless(seed == seed2 == 0, "its seed fixes numbers that ONNX cannot draw")
    # Rounding a uniform float32 to 16 bits could give 1.
    decline_unless(dtype.bits >= 32, f"ONNX Runtime has no {op_type} for {dtype}")
    like = expand(constant(0, dtype), shape)
    return nodes(op_type, like, count=1, result_dtype=dtype, dtype=element_type(dtype))[0]


onnx_rule("RandomUniform")(partial(_draw, "RandomUniformLike"))
onnx_rule("RandomStandardNormal")(partial(_draw, "RandomNormalLike"))


@onnx_rule("RandomUniformInt")
def uniform_integers(shape: Value, minval: Value, maxval: Value, *, seed: int, seed2: int) -> Value:
    fractions = _draw("RandomUniformLike", shape, dtype=dtypes.FLOAT64, seed=seed, seed2=seed2)
    span = cast(maxval, dtypes.FLOAT64) - cast(minval, dtypes.FLOAT64)
    return node("Min", minval + cast(fractions * span, minval.dtype), maxval - 1)
