"""Pools."""

import math
from collections.abc import Sequence
from functools import partial

from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.rules import Declined
from tf_translate.translate.onnx.arrays import expand, shape_of, size_of, vector
from tf_translate.translate.onnx.builder import Value, cast, constant, node, nodes
from tf_translate.translate.onnx.registry import onnx_rule
from tf_translate.translate.onnx.windows import Layout, Window


def pool(
    op_type: str,
    x: Value,
    *,
    ksize: Sequence[int],
    strides: Sequence[int],
    padding: str,
    data_format: str,
    explicit_paddings: Sequence[int] = (),
) -> Value:
    layout = Layout(data_format)
    x, sizes = layout.to_onnx(x), layout.spatial(ksize)
    window = Window(sizes, layout.spatial(strides), [1] * len(sizes))
    pooled = partial(node, op_type, kernel_shape=sizes, strides=window.strides)
    if padding != "SAME":
        result = pooled(x, pads=layout.pads(explicit_paddings) if padding == "EXPLICIT" else None)
    elif (attrs := window.same_attrs(x)) is not None:
        result = pooled(x, **attrs)
    elif op_type == "MaxPool":
        lowest = node("ReduceMin", x, keepdims=0) if x.dtype.is_integer else -math.inf
        result = pooled(window.pad_same(x, vector(sizes), lowest))
    else:  # An average leaves the padding out of its count.
        ones = expand(constant(1, x.dtype), vector(1, 1, shape_of(x, 2)))
        total, share = (pooled(window.pad_same(each, vector(sizes))) for each in (x, ones))
        result = total / share
    return layout.from_onnx(result)


onnx_rule("MaxPool", "MaxPool3D")(partial(pool, "MaxPool"))
onnx_rule("AvgPool", "AvgPool3D")(partial(pool, "AveragePool"))


@onnx_rule("MaxPoolWithArgmax")
def max_pool_with_argmax(
    x: Value,
    *,
    ksize: Sequence[int],
    strides: Sequence[int],
    padding: str,
    include_batch_in_index: bool,
    Targmax: DType,
) -> list[Value]:
    layout = Layout("NHWC")
    x, sizes = layout.to_onnx(x), layout.spatial(ksize)
    window = Window(sizes, layout.spatial(strides), [1, 1])
    attrs = window.same_attrs(x) if padding == "SAME" else {}
    if attrs is None:
        raise Declined("its padding depends on a size that is unknown")
    values, found = nodes(
        "MaxPool", x, count=2, kernel_shape=sizes, strides=window.strides, **attrs
    )
    # ONNX counts elements with the channels first, and TensorFlow with the channels last.
    channels, pixels = size_of(x, 1), size_of(x, 2) * size_of(x, 3)
    plane = found / pixels
    index = found % pixels * channels + plane % channels
    if include_batch_in_index:
        index = index + plane / channels * pixels * channels
    return [layout.from_onnx(values), layout.from_onnx(cast(index, Targmax))]
