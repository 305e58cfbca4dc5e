"""Pools."""

import math
from collections.abc import Sequence
from functools import partial

from tf_translate.translate.onnx.arrays import expand, shape_of, vector
from tf_translate.translate.onnx.builder import Value, constant, node
from tf_translate.translate.onnx.registry import onnx_rule
from tf_translate.translate.onnx.windows import Layout, Window


def _pool(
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
    pool = partial(node, op_type, kernel_shape=sizes, strides=window.strides)
    if padding != "SAME":
        result = pool(x, pads=layout.pads(explicit_paddings) if padding == "EXPLICIT" else None)
    elif (attrs := window.same_attrs(x)) is not None:
        result = pool(x, **attrs)
    elif op_type == "MaxPool":
        lowest = node("ReduceMin", x, keepdims=0) if x.dtype.is_integer else -math.inf
        result = pool(window.pad_same(x, vector(sizes), lowest))
    else:  # An average leaves the padding out of its count.
        ones = expand(constant(1, x.dtype), vector(1, 1, shape_of(x, 2)))
        total, share = (pool(window.pad_same(each, vector(sizes))) for each in (x, ones))
        result = total / share
    return layout.from_onnx(result)


onnx_rule("MaxPool", "MaxPool3D")(partial(_pool, "MaxPool"))
onnx_rule("AvgPool", "AvgPool3D")(partial(_pool, "AveragePool"))
