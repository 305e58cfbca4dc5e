"""The ops that Grappler fuses, taken apart again."""

import math
from collections.abc import Sequence
from functools import partial, reduce
from typing import Any

from tf_translate.dialect import ops
from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.values import Value, build_like, dtype_of
from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.dialect.ir.schema import find_schema
from tf_translate.dialect.shapes.algebra import require
from tf_translate.dialect.shapes.windows import channels_first


def _gelu(x: Value, *, is_exact: bool) -> Value:
    if is_exact:
        curve: Value = ops.erf(ops.mul(x, math.sqrt(0.5)))
    else:
        cubic = ops.add_v2(x, ops.mul(ops.mul(ops.square(x), x), 0.044715))
        curve = ops.tanh(ops.mul(cubic, math.sqrt(2 / math.pi)))
    return ops.mul(ops.mul(x, 0.5), ops.add_v2(curve, 1))


def _unary(name: str, x: Value) -> Value:
    """An op by its name, or an activation that only fusions have a name for."""
    if name in ("GeluExact", "GeluApproximate"):
        return _gelu(x, is_exact=name == "GeluExact")
    if name == "_MklSwish":
        return ops.mul(x, ops.sigmoid(x))
    schema = find_schema(name)
    is_unary = schema is not None and len(schema.inputs) == len(schema.outputs) == 1
    decline_unless(is_unary, f"it is fused with {name}")
    return build_like(name, [x], {})


def _fused(
    core: str, x: Value, weights: Value, extras: Sequence[Value], *, attributes: dict[str, Any]
) -> Value:
    data_format, remaining = attributes.get("data_format", "NHWC"), list(extras)
    is_plain = dtype_of(x).kind == "float" and attributes.get("filter_format", "HWIO") == "HWIO"
    decline_unless(is_plain and not attributes.get("padding_list"), "its layout is a device's own")

    def take(count: int) -> list[Value]:
        require(len(remaining) >= count, "it has too few arguments for its fused ops")
        return [remaining.pop(0) for _ in range(count)]

    y: Value = build_like(core, [x, weights], attributes)
    for name in attributes["fused_ops"]:
        if name == "BiasAdd":
            y = ops.bias_add(y, take(1)[0], "NCHW" if channels_first(data_format) else "NHWC")
        elif name == "Add":
            y = ops.add_v2(y, take(1)[0])
        elif name == "FusedBatchNorm":
            y = _batch_norm([y, *take(4)], attributes | {"is_training": False})[0]
        elif name == "LeakyRelu":
            y = ops.leaky_relu(y, attributes["leakyrelu_alpha"])
        else:
            y = _unary(name, y)
    return y


for _core in "Conv2D", "Conv3D", "DepthwiseConv2dNative", "MatMul":
    decomposition(f"_Fused{_core}")(partial(_fused, _core))


def _batch_norm(operands: Sequence[Value], attributes: dict[str, Any]) -> list[Value]:
    return list(build_like("FusedBatchNormV3", operands, attributes).results)


@decomposition("_FusedBatchNormEx")
def fused_batch_norm_ex(*operands: Any, attributes: dict[str, Any]) -> list[Value]:
    *inputs, side_inputs = operands
    y, *statistics = _batch_norm(inputs, attributes)
    return [_unary(attributes["activation_mode"], reduce(ops.add_v2, side_inputs, y)), *statistics]


@decomposition("_UnaryOpsComposition")
def unary_composition(x: Value, *, op_names: Sequence[str]) -> Value:
    for name in op_names:
        x = _unary(name, x)
    return x
