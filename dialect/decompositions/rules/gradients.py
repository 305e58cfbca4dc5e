"""The gradients of elementwise ops and of slices, as models that serve a derivative have them."""

from tf_translate.dialect import ops
from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.rules.activations import SELU_SATURATION, SELU_SCALE
from tf_translate.dialect.decompositions.shaping import fill, flatten, positions, reshape, sum_into
from tf_translate.dialect.decompositions.sizes import product, sizes_in, sizes_of, vector
from tf_translate.dialect.decompositions.values import Value, cast, conjugate, rank_of, zero_of
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.shapes.windows import channel_axis


@decomposition("ReluGrad")
def relu_grad(dy: Value, x: Value, *, T: DType) -> Value:
    return ops.mul(dy, cast(ops.greater(x, 0), T))


@decomposition("Relu6Grad")
def relu6_grad(dy: Value, x: Value, *, T: DType) -> Value:
    return ops.mul(dy, cast(ops.logical_and(ops.greater(x, 0), ops.less(x, 6)), T))


@decomposition("LeakyReluGrad")
def leaky_relu_grad(dy: Value, x: Value, *, alpha: float) -> Value:
    return ops.select_v2(ops.greater(x, 0), dy, ops.mul(dy, alpha))


@decomposition("EluGrad")
def elu_grad(dy: Value, y: Value) -> Value:
    return ops.select_v2(ops.less(y, 0), ops.mul(ops.add_v2(y, 1), dy), dy)


@decomposition("SeluGrad")
def selu_grad(dy: Value, y: Value) -> Value:
    slope = ops.select_v2(ops.greater_equal(y, 0), SELU_SCALE, ops.add_v2(y, SELU_SATURATION))
    return ops.mul(dy, slope)


@decomposition("SoftplusGrad")
def softplus_grad(dy: Value, x: Value) -> Value:
    return ops.real_div(dy, ops.add_v2(ops.exp(ops.neg(x)), 1))


@decomposition("SoftsignGrad")
def softsign_grad(dy: Value, x: Value) -> Value:
    return ops.real_div(dy, ops.square(ops.add_v2(ops.abs_(x), 1)))


@decomposition("SigmoidGrad")
def sigmoid_grad(y: Value, dy: Value) -> Value:
    return ops.mul(ops.mul(dy, y), ops.sub(1, y))


@decomposition("TanhGrad")
def tanh_grad(y: Value, dy: Value) -> Value:
    return ops.mul(dy, ops.sub(1, ops.square(y)))


@decomposition("SqrtGrad")
def sqrt_grad(y: Value, dy: Value) -> Value:
    return ops.xdivy(ops.mul(dy, 0.5), conjugate(y))


@decomposition("RsqrtGrad")
def rsqrt_grad(y: Value, dy: Value) -> Value:
    y = conjugate(y)
    return ops.mul_no_nan(ops.mul(ops.mul(y, -0.5), ops.square(y)), dy)


@decomposition("ReciprocalGrad", "InvGrad")
def reciprocal_grad(y: Value, dy: Value) -> Value:
    return ops.mul_no_nan(ops.neg(ops.square(conjugate(y))), dy)


@decomposition("BiasAddGrad")
def bias_add_grad(dy: Value, *, data_format: str) -> Value:
    channels = channel_axis(data_format) % rank_of(dy)
    return ops.sum_(dy, [axis for axis in range(rank_of(dy)) if axis != channels])


# Moving a tensor of positions as the forward op does tells where each element of dy came from.


@decomposition("StridedSliceGrad")
def strided_slice_grad(
    shape: Value,
    begin: Value,
    end: Value,
    strides: Value,
    dy: Value,
    *,
    begin_mask: int,
    end_mask: int,
    ellipsis_mask: int,
    new_axis_mask: int,
    shrink_axis_mask: int,
) -> Value:
    sizes = sizes_in(shape)
    masks = begin_mask, end_mask, ellipsis_mask, new_axis_mask, shrink_axis_mask
    sources = ops.reshape(ops.strided_slice(positions(sizes), begin, end, strides, *masks), [-1, 1])
    zeros = fill([product(sizes)], zero_of(dy))
    return reshape(ops.tensor_scatter_update(zeros, sources, flatten(dy)), sizes)


@decomposition("MirrorPadGrad")
def mirror_pad_grad(dy: Value, paddings: Value, *, mode: str) -> Value:
    widths = sizes_in(paddings)
    sizes = [size - widths[2 * i] - widths[2 * i + 1] for i, size in enumerate(sizes_of(dy))]
    return sum_into(sizes, ops.mirror_pad(positions(sizes), paddings, mode), dy)


@decomposition("ResizeNearestNeighborGrad")
def resize_nearest_grad(
    dy: Value, size: Value, *, align_corners: bool, half_pixel_centers: bool
) -> Value:
    batch, height, width, channels = sizes_of(dy)
    sizes = [batch, *sizes_in(size), channels]
    sources = ops.resize_nearest_neighbor(
        positions(sizes), vector([height, width]), align_corners, half_pixel_centers
    )
    return sum_into(sizes, sources, dy)
