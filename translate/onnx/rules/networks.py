"""Products of matrices, and the composites of networks that ONNX has natively."""

from collections.abc import Sequence
from functools import partial

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.translate.onnx.arrays import move_axis, reshape, transpose
from tf_translate.translate.onnx.builder import Value, cast, int64, node
from tf_translate.translate.onnx.registry import onnx_rule
from tf_translate.translate.onnx.windows import Layout


@onnx_rule("MatMul")
def matmul(a: Value, b: Value, *, transpose_a: bool, transpose_b: bool) -> Value:
    a = transpose(a, [1, 0]) if transpose_a else a
    return node("MatMul", a, transpose(b, [1, 0]) if transpose_b else b)


@onnx_rule("BatchMatMul", "BatchMatMulV2", "BatchMatMulV3")
def batch_matmul(
    x: Value, y: Value, *, adj_x: bool, adj_y: bool, result_specs: Sequence[TensorSpec]
) -> Value:
    x, y = (cast(each, result_specs[0].dtype) for each in (x, y))
    return node(
        "MatMul", move_axis(x, -1, -2) if adj_x else x, move_axis(y, -1, -2) if adj_y else y
    )


@onnx_rule("Einsum")
def einsum(inputs: Sequence[Value], *, equation: str) -> Value:
    # The runtime packs the weights of a MatMul ahead of time, which makes it twice as fast.
    has_weights = len(inputs) == 2 and any(x.constant is not None for x in inputs)
    decline_unless(not (has_weights and inputs[0].dtype is dtypes.FLOAT32), "a MatMul is faster")
    # The runtime needs each ellipsis to stand for as many axes as the others.
    given, _, output = equation.partition("->")
    labels, letters = given.split(","), output.replace(".", "")
    decline_unless(len(set(letters)) == len(letters), "its output repeats a label")
    spans = {x.rank - len(own) for x, own in zip(inputs, labels, strict=True) if "." in own}
    decline_unless(len(spans) <= 1, "its operands broadcast across ranks")
    return node("Einsum", *inputs, equation=equation)


@onnx_rule("MatrixDeterminant")
def determinant(x: Value) -> Value:
    return node("Det", x)


@onnx_rule("Softmax")
def softmax(logits: Value) -> Value:
    return node("Softmax", logits, axis=-1)


@onnx_rule("LogSoftmax")
def log_softmax(logits: Value) -> Value:
    decline_unless(logits.dtype is not dtypes.FLOAT64, "the runtime would lose a NaN")
    return node("LogSoftmax", logits, axis=-1)


@onnx_rule("FusedBatchNorm", "FusedBatchNormV2", "FusedBatchNormV3")
def batch_norm(
    x: Value, *statistics: Value, epsilon: float, data_format: str, is_training: bool
) -> Value:
    decline_unless(not is_training, "it is in training mode")
    layout = Layout(data_format)
    wide = cast(layout.to_onnx(x), statistics[0].dtype)
    normalized = node("BatchNormalization", wide, *statistics, epsilon=epsilon)
    return layout.from_onnx(cast(normalized, x.dtype))


@onnx_rule("LRN")
def local_response_norm(
    x: Value,
    *,
    depth_radius: int,
    bias: float,
    alpha: float,
    beta: float,
    data_format: str = "NHWC",
) -> Value:
    decline_unless(alpha > 0 and beta > 0, "alpha or beta is not positive")
    layout, size = Layout(data_format), 2 * depth_radius + 1
    channels = layout.ranked(x).shape[data_format.index("C")]
    decline_unless(channels and size <= channels, "its window may be wider than its channels")
    result = node("LRN", layout.to_onnx(x), size=size, bias=bias, alpha=alpha * size, beta=beta)
    return layout.from_onnx(result)


def _blocks(op_type: str, x: Value, *, block_size: int, data_format: str) -> Value:
    layout = Layout(data_format)
    return layout.from_onnx(node(op_type, layout.to_onnx(x), blocksize=block_size))


for _name in "DepthToSpace", "SpaceToDepth":
    onnx_rule(_name)(partial(_blocks, _name))


@onnx_rule("ResizeBilinear")
def resize_bilinear(
    images: Value,
    size: Value,
    *,
    align_corners: bool,
    half_pixel_centers: bool,
    data_format: str = "NHWC",
) -> Value:
    size = int64(size) if size.spec.shape == (2,) else reshape(int64(size), [2])
    mode = (
        "align_corners" if align_corners else "half_pixel" if half_pixel_centers else "asymmetric"
    )
    return node(
        "Resize",
        *(cast(images, dtypes.FLOAT32), None, None, size),
        axes=list(Layout(data_format).axes),
        mode="linear",
        coordinate_transformation_mode=mode,
    )
