"""Dense layers: one MatMul at any rank, a Gemm with its bias, and no Transpose before them."""

import math
from typing import Any

from xdsl.ir import OpResult, SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.builders import build
from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.values import Value
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.kernels import Array
from tf_translate.dialect.rewriting.declarative import rewrite
from tf_translate.dialect.rewriting.queries import keeps_shape, rank_of, shape_of
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.dialect.rewriting.sources import trace
from tf_translate.dialect.shapes.algebra import Shape, Tensor
from tf_translate.dialect.shapes.registry import shape_rule
from tf_translate.dialect.transforms.sink_transposes.planning import inverse, order_of
from tf_translate.dialect.transforms.sink_transposes.rules import Order
from tf_translate.translate.onnx.passes.matching import ANY, captures, is_float, nearby_sources
from tf_translate.translate.onnx.passes.private_ops import private_op
from tf_translate.translate.onnx.passes.reshapes import reshape_target


@private_op
class OnnxGemm(TFOp):
    a: SSAValue
    b: SSAValue
    bias: SSAValue
    transpose_a: bool
    transpose_b: bool
    y: OpResult


@shape_rule("OnnxGemm")
def _gemm_shape(a: Tensor, b: Tensor, *, transpose_a: bool, transpose_b: bool) -> Shape:
    return a.dim(1 if transpose_a else 0), b.dim(0 if transpose_b else 1)


@decomposition("OnnxGemm")
def _gemm(a: Value, b: Value, bias: Value, *, transpose_a: bool, transpose_b: bool) -> Value:
    return ops.add_v2(ops.mat_mul(a, b, transpose_a=transpose_a, transpose_b=transpose_b), bias)


def _biased(add: Any) -> Any:
    return lambda a, b, bias, transpose_a, transpose_b: add(
        ops.mat_mul(a, b, transpose_a=transpose_a, transpose_b=transpose_b), bias
    )


@rewrite(_biased(ops.bias_add), _biased(ops.add_v2))
def fuse_gemm(
    a: SSAValue,
    b: SSAValue,
    bias: SSAValue,
    transpose_a: bool,
    transpose_b: bool,
    op: TFOp,
    rewriter: GraphRewriter,
) -> TFOp | None:
    product = op.operands[1] if op.operands[0] is bias else op.operands[0]
    if not is_float(a) or rewriter.constant(bias) is None or not keeps_shape(product, bias):
        return None
    return build(OnnxGemm, [a, b, bias], {"transpose_a": transpose_a, "transpose_b": transpose_b})


_LEADING_SIZES = trace(
    lambda x, axes: ops.concat_v2([ops.gather_v2(ops.shape(x), ops.const(axes), 0), ANY], 0)
)


@rewrite(
    lambda x, weights, shape: ops.reshape(ops.mat_mul(ops.reshape(x, ANY), weights), shape),
    allow_shared=True,  # The queries, keys and values of attention flatten one tensor.
)
def unflatten_matmul(
    x: SSAValue, weights: SSAValue, shape: SSAValue, op: ops.ReshapeOp, rewriter: GraphRewriter
) -> TFOp | None:
    """tf.tensordot flattens all axes but the last, which ONNX's MatMul has no need of."""
    rows, columns = shape_of(weights) or (None, None)
    if not rows or not columns or not is_float(x) or not op.tensor.has_one_use():
        return None
    wanted = shape_of(op.output) or ()
    for found in captures(_LEADING_SIZES, shape, rewriter):
        # Two Reshapes in a row have been joined, so the tensor that was flattened may be another.
        meant, leading = found["x"], list(range(len(wanted) - 1))
        is_same_data = meant is x or _is_reshape_of(meant, x)
        is_whole = rank_of(meant) == len(wanted) and found["axes"].tolist() == leading
        if is_same_data and is_whole and _ends_in(meant, rows) and wanted[-1] == columns:
            return ops.batch_mat_mul_v2(meant, weights)
    if _ends_in(x, rows):
        return ops.reshape(ops.batch_mat_mul_v2(x, weights), shape)
    if len(wanted) > 2 and wanted[-1] == columns and (outer := reshape_target(wanted[:-1])):
        return ops.batch_mat_mul_v2(ops.reshape(x, [*outer, rows]), weights)
    return None


@rewrite(
    lambda x, weights, bias, shape: ops.reshape(
        ops.add_v2(ops.mat_mul(ops.reshape(x, ANY), weights), bias), shape
    )
)
def unflatten_biased_matmul(
    x: SSAValue, weights: SSAValue, bias: SSAValue, shape: SSAValue
) -> TFOp | None:
    """As GPT-2 has it."""
    rows, columns = shape_of(weights) or (None, None)
    if not rows or not columns or not is_float(x) or not _ends_in(x, rows):
        return None
    if shape_of(bias) not in ((columns,), (1, columns)):
        return None
    return ops.reshape(ops.add_v2(ops.batch_mat_mul_v2(x, weights), bias), shape)


def _is_reshape_of(value: SSAValue, x: SSAValue) -> bool:
    return isinstance(value.owner, ops.ReshapeOp) and value.owner.tensor is x


def _ends_in(x: SSAValue, size: int) -> bool:
    shape = shape_of(x) or ()
    return len(shape) > 2 and shape[-1] == size


@rewrite(lambda x, weights: ops.mat_mul(ops.reshape(x, ANY), ops.const(weights)))
def reorder_flattened(x: SSAValue, weights: Array, rewriter: GraphRewriter) -> TFOp | None:
    """After a Flatten, the rows of the weights can be put in another order in place of the data.

    The new Transpose undoes one upstream, and tf-sink-transposes cancels the two.
    """
    sizes = [size or 0 for size in (shape_of(x) or ())[1:]]
    order = _nearest_order(x, rewriter)
    if len(order) != len(sizes) + 1 or order[0] != 0 or not 0 < math.prod(sizes) == len(weights):
        return None
    undoing = inverse(order)
    if isinstance(x.owner, ops.TransposeOp) and _nearest_order(x.owner.x, rewriter) == undoing:
        return None  # This is such a pair already.
    by_axis = weights.reshape(1, *sizes, -1)
    reordered = by_axis.transpose(*undoing, -1).reshape(weights.shape)
    return ops.mat_mul(ops.reshape(ops.transpose(x, undoing), [-1, len(weights)]), reordered)


def _nearest_order(x: SSAValue, rewriter: GraphRewriter) -> Order:
    """The permutation of a Transpose that a value comes from, or else ()."""
    return next(filter(None, (order_of(op, rewriter) for op in nearby_sources(x))), ())
