"""The private ops that the passes in `passes/` make of a network's layers."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.translate.onnx.builder import Value, node, nodes
from tf_translate.translate.onnx.registry import onnx_rule
from tf_translate.translate.onnx.rules.convolution import convolution, onnx_weights
from tf_translate.translate.onnx.rules.networks import local_response_norm, resize_bilinear
from tf_translate.translate.onnx.rules.pooling import pool
from tf_translate.translate.onnx.windows import Layout

_FIRST_WITH_GELU = 20


def _layout(op: TFOp) -> Layout:
    decline_unless(not op.attr("channels_last"), "its channels are last")
    return Layout("NC" + "DHW"[-len(op.attr("window")) :])


def _windowing(op: TFOp) -> dict[str, Any]:
    """A layer's attributes, as a channels-first op of TensorFlow has them."""
    widths = [
        width for pair in zip(op.attr("before"), op.attr("after"), strict=True) for width in pair
    ]
    return {
        "data_format": _layout(op).data_format,
        "strides": [1, 1, *op.attr("strides")],
        "padding": "SAME" if op.attr("is_same") else "EXPLICIT" if any(widths) else "VALID",
        "explicit_paddings": [0, 0, 0, 0, *widths],
    }


@onnx_rule("OnnxConv")
def conv(
    x: Value, parameters: Sequence[Value], *, dilations: Sequence[int], groups: int, op: TFOp
) -> Value:
    return convolution(
        x, *parameters, dilations=[1, 1, *dilations], groups=groups, **_windowing(op)
    )


@onnx_rule("OnnxConvTranspose")
def conv_transpose(
    x: Value, parameters: Sequence[Value], *, after: Sequence[int], groups: int, op: TFOp
) -> Value:
    filter, *bias = parameters
    return node(
        "ConvTranspose",
        *(x, onnx_weights(filter, _layout(op)), *bias),
        kernel_shape=op.attr("window"),
        strides=op.attr("strides"),
        dilations=op.attr("dilations"),
        group=groups,
        pads=[*op.attr("before"), *(max(width, 0) for width in after)],
        output_padding=[max(-width, 0) for width in after] if min(after) < 0 else None,
    )


def _pool(op_type: str, x: Value, *, window: Sequence[int], op: TFOp) -> Value:
    return pool(op_type, x, ksize=[1, 1, *window], **_windowing(op))


for _name in "MaxPool", "AveragePool":
    onnx_rule(f"Onnx{_name}")(partial(_pool, _name))
onnx_rule("OnnxLRN")(partial(local_response_norm, data_format="NCHW"))
onnx_rule("OnnxResizeBilinear")(resize_bilinear)


@onnx_rule("OnnxGlobalAveragePool")
def global_average_pool(x: Value) -> Value:
    return node("GlobalAveragePool", x)


@onnx_rule("OnnxRepeat")
def repeat(x: Value, *, counts: Sequence[int]) -> Value:
    attrs = {"coordinate_transformation_mode": "half_pixel", "nearest_mode": "round_prefer_floor"}
    return node("Resize", x, None, list(map(float, counts)), mode="nearest", **attrs)


@onnx_rule("OnnxReshape")
def reshape(x: Value, *, sizes: Sequence[int]) -> Value:
    return node("Flatten", x) if list(sizes) == [0, -1] else node("Reshape", x, list(sizes))


@onnx_rule("OnnxGemm")
def gemm(a: Value, b: Value, bias: Value, *, transpose_a: bool, transpose_b: bool) -> Value:
    return node(
        "Gemm", a, b, bias, transA=int(transpose_a) or None, transB=int(transpose_b) or None
    )


@onnx_rule("OnnxGelu")
def gelu(x: Value, *, approximate: bool, opset: int) -> Value:
    decline_unless(opset >= _FIRST_WITH_GELU, f"opset {opset} has no Gelu")
    return node("Gelu", x, approximate="tanh" if approximate else None)


@onnx_rule("OnnxPRelu")
def prelu(x: Value, slope: Value) -> Value:
    return node("PRelu", x, slope)


@onnx_rule("OnnxHardSigmoid")
def hard_sigmoid(x: Value) -> Value:
    return node("HardSigmoid", x, alpha=1 / 6, beta=0.5)


@onnx_rule("OnnxLayerNormalization")
def layer_norm(x: Value, scale: Value, bias: Sequence[Value], *, epsilon: float) -> Value:
    return node("LayerNormalization", x, scale, *bias, axis=-scale.rank, epsilon=epsilon)


@onnx_rule("OnnxRecurrence")
def recurrence(
    x: Value,
    input_weights: Value,
    state_weights: Value,
    bias: Value,
    initial: Sequence[Value],
    *,
    kind: str,
    direction: str,
    linear_before_reset: bool,
) -> list[Value]:
    return nodes(
        kind,
        *(x, input_weights, state_weights, bias, None, *initial),
        count=3 if kind == "LSTM" else 2,
        hidden_size=state_weights.shape[-1],
        direction=direction,
        linear_before_reset=int(linear_before_reset) or None,
    )
