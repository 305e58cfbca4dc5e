"""Quantized ops. Most are a plain op whose result is followed by the two ends of its range."""

from collections.abc import Sequence

from tf_translate.dialect.ir.schema import builtin_names
from tf_translate.dialect.shapes.algebra import Shape, Tensor, broadcast, merge, merge_dims
from tf_translate.dialect.shapes.notation import pattern_rules
from tf_translate.dialect.shapes.registry import Results, shape_rule
from tf_translate.dialect.shapes.rules.arrays import reshape
from tf_translate.dialect.shapes.rules.convolution import convolution, depthwise_convolution
from tf_translate.dialect.shapes.rules.joining import concat_v2
from tf_translate.dialect.shapes.rules.matmul import matmul
from tf_translate.dialect.shapes.rules.pooling import pool

Ints = Sequence[int]

pattern_rules(
    {
        """
        Dequantize QuantizeAndDequantize QuantizeAndDequantizeV2 QuantizeAndDequantizeV3
        QuantizeAndDequantizeV4 FakeQuantWithMinMaxArgs FakeQuantWithMinMaxArgsGradient
        FakeQuantWithMinMaxVars UniformQuantize UniformDequantize UniformRequantize
        UniformQuantizedClipByValue
        """: "[*s] -> [*s]",
        """
        QuantizedRelu QuantizedRelu6 QuantizedReluX QuantizedInstanceNorm Requantize
        RequantizePerChannel QuantizeDownAndShrinkRange
        """: "[*s] -> [*s] [] []",
        "RequantizationRange RequantizationRangePerChannel": "-> []",
        "FakeQuantWithMinMaxVarsGradient": "[*s] [*s] -> [*s] [] []",
        "FakeQuantWithMinMaxVarsPerChannel": "[*s,c] [c] [c] -> [*s,c]",
        "FakeQuantWithMinMaxVarsPerChannelGradient": "[*s,c] [*s,c] [c] [c] -> [*s,c] [c] [c]",
        "QuantizedBiasAdd": "[*s,c] [c] -> [*s,c] [] []",
        "QuantizedResizeBilinear": "[b,?,?,c] $[h,w] -> [b,h,w,c] [] []",
        "QuantizedBatchNormWithGlobalNormalization": (
            "[b,h,w,c] _ _ [c] _ _ [c] _ _ [c] _ _ [c] -> [b,h,w,c] [] []"
        ),
        "UniformQuantizedDot UniformQuantizedDotHybrid": "[m,k] [k,n] -> [m,n]",
        "CustomAggregator": "[*s] -> [*s] [] [] [@num_bins]",
    }
)


def _with_range(shape: Shape, ends: Shape = ()) -> Results:
    return [shape, ends, ends]


@shape_rule("QuantizeV2")
def quantize(x: Tensor, low: Tensor, high: Tensor, *, axis: int) -> Results:
    if axis == -1:
        return _with_range(x.shape)
    slices = merge_dims(x.dim(axis), low.size, high.size)
    return _with_range(x.shape, None if slices is None else () if slices == 1 else (slices,))


@shape_rule("QuantizeAndDequantizeV4Grad")
def rounding_gradient(gradient: Tensor, x: Tensor, *ends: Tensor, axis: int) -> Results:
    both = Tensor(merge(gradient.shape, x.shape))
    slices = () if axis == -1 else (merge_dims(both.dim(axis), *(end.size for end in ends)),)
    return _with_range(both.shape, slices)


@shape_rule("QuantizedAdd", "QuantizedMul", "UniformQuantizedAdd")
def quantized_binary(x: Tensor, y: Tensor) -> Results:
    return _with_range(broadcast(x.shape, y.shape))


@shape_rule("QuantizedReshape")
def quantized_reshape(x: Tensor, shape: Tensor) -> Results:
    return _with_range(reshape(x, shape).shape)


@shape_rule("QuantizedConcat")
def quantized_concat(axis: Tensor, values: Sequence[Tensor]) -> Results:
    return _with_range(concat_v2(values, axis).shape)


@shape_rule("QuantizedConcatV2")
def quantized_concat_axis_last(values: Sequence[Tensor], axis: Tensor) -> Results:
    return quantized_concat(axis, values)


@shape_rule("QuantizedAvgPool", "QuantizedMaxPool")
def quantized_pool(x: Tensor, *, ksize: Ints, strides: Ints, padding: str) -> Results:
    return _with_range(pool(x, ksize=ksize, strides=strides, padding=padding))


@shape_rule("QuantizedMatMul", "QuantizedMatMulWithBias", "QuantizedMatMulWithBiasAndRelu")
@shape_rule("QuantizedMatMulWithBiasAndRequantize", "QuantizedMatMulWithBiasAndReluAndRequantize")
@shape_rule("QuantizedMatMulWithBiasAndDequantize")
def quantized_matmul(a: Tensor, b: Tensor, *, transpose_a: bool, transpose_b: bool) -> Results:
    return _with_range(matmul(a, b, transpose_a=transpose_a, transpose_b=transpose_b))


def _convolution_rule(op_name: str) -> None:
    plain = depthwise_convolution if "Depthwise" in op_name else convolution
    has_one_range = op_name == "QuantizedConv2D" or op_name.endswith("Requantize")
    filter_range = 5 if "Bias" in op_name else 4

    @shape_rule(op_name)
    def quantized_convolution(
        *inputs: Tensor, strides: Ints, padding: str, dilations: Ints, padding_list: Ints = ()
    ) -> Results:
        shape = plain(
            *inputs[:2],
            strides=strides,
            padding="EXPLICIT" if padding_list else padding,
            dilations=dilations,
            explicit_paddings=padding_list,
        )
        ends = (x.shape for x in inputs[filter_range : filter_range + 2])
        return _with_range(shape, () if has_one_range else merge(*ends))


for _name in builtin_names():
    if _name.startswith(("QuantizedConv2D", "QuantizedDepthwiseConv2D")):
        _convolution_rule(_name)
