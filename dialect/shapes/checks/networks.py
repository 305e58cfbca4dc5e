"""Elementwise ops, matrix products, windows and fake quantization."""

from collections.abc import Sequence

from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.shapes.algebra import (
    Shape,
    Tensor,
    add,
    broadcast,
    concat,
    divide,
    merge,
    merge_dims,
    multiply,
    require,
    sub_shape,
    unknown,
    with_min_rank,
    with_rank,
)
from tf_translate.dialect.shapes.mlir_checks import check, check_broadcast


@check("Equal", "NotEqual")
def equal(
    x: Tensor, y: Tensor, *, incompatible_shape_error: bool, result_specs: Sequence[TensorSpec]
) -> None:
    if incompatible_shape_error:
        check_broadcast([x, y], Tensor(result_specs[0].shape, dtype=result_specs[0].dtype))


def _batches(x: Tensor) -> Shape:
    return sub_shape(with_min_rank(x.shape, 2), 0, -2)


def _matrix(x: Tensor, y: Tensor, adj_x: bool, adj_y: bool) -> Shape:
    return x.dim(-1 if adj_x else -2), y.dim(-2 if adj_y else -1)


@check("BatchMatMulV2")
def batch_matmul_v2(x: Tensor, y: Tensor, *, adj_x: bool, adj_y: bool) -> Shape:
    return concat(broadcast(_batches(x), _batches(y)), _matrix(x, y, adj_x, adj_y))


@check("BatchMatMul")
def batch_matmul(x: Tensor, y: Tensor, *, adj_x: bool, adj_y: bool) -> Shape:
    first, second = _batches(x), _batches(y)
    if first is None or second is None:
        return None
    for sizes in zip(first, second, strict=False):
        merge_dims(*sizes)
    return concat(unknown(max(len(first), len(second))), _matrix(x, y, adj_x, adj_y))


@check("SoftmaxCrossEntropyWithLogits")
def cross_entropy(features: Tensor, labels: Tensor) -> None:
    with_rank(broadcast(features.shape, labels.shape), 2)


@check("Einsum")
def einsum(inputs: Sequence[Tensor]) -> None:
    require(len(inputs) <= 2, "takes at most 2 operands")


@check("BiasAdd", "BiasAddGrad")
def bias_add(x: Tensor, *, data_format: str) -> None:
    with_min_rank(x.shape, 3 if data_format == "NCHW" else 2)


def _check_window(rank: int, strides: Sequence[int], dilations: Sequence[int]) -> None:
    for name, steps in (("strides", strides), ("dilations", dilations)):
        require(len(steps) == rank and min(steps) > 0, f"'{name}' must be {rank} positive numbers")


@check("Conv2DBackpropInput")
def conv_2d_backprop_input(*, strides: Sequence[int], dilations: Sequence[int]) -> None:
    _check_window(4, strides, dilations)


@check("Conv2D")
def conv_2d(
    *,
    strides: Sequence[int],
    dilations: Sequence[int],
    padding: str,
    explicit_paddings: Sequence[int],
) -> None:
    _check_window(4, strides, dilations)
    if padding == "EXPLICIT":
        is_valid = len(explicit_paddings) == 8 and min(explicit_paddings) >= 0
        require(is_valid, "'explicit_paddings' must be 8 numbers, none of them negative")


@check("Conv3D")
def conv_3d(*, strides: Sequence[int], dilations: Sequence[int]) -> None:
    _check_window(5, strides, dilations)


@check("BatchToSpace")
def batch_to_space(
    x: Tensor, crops: Tensor, *, block_size: int, result_specs: Sequence[TensorSpec]
) -> Shape:
    merge(crops.shape, (2, 2))
    require(min(crops.constant or [0]) >= 0, "a crop cannot be negative")
    result = Tensor(with_rank(result_specs[0].shape, 4))
    for axis in (1, 2):
        size, most = result.dim(axis), multiply(x.dim(axis), block_size)
        require(
            size is None or most is None or size <= most, f"axis {axis} has at most size {most}"
        )
    return divide(x.dim(0), block_size**2), None, None, x.dim(3)


@check("BatchToSpaceND")
def batch_to_space_nd(x: Tensor, block_shape: Tensor, crops: Tensor) -> None:
    if block_shape.size and block_shape.rank and crops.size:
        merge(crops.shape, (block_shape.dim(0), 2))


@check("SpaceToBatchND")
def space_to_batch_nd(x: Tensor, block_shape: Tensor, paddings: Tensor) -> None:
    merge_dims(paddings.dim(1), 2)
    if block_shape.size is not None and paddings.size is not None:
        merge_dims(block_shape.size, paddings.dim(0))
    with_min_rank(x.shape, 1 + (block_shape.size or 0))
    blocks, pads = block_shape.values or (), paddings.values or ()
    require(min(blocks, default=1) >= 1, "a block's size must be at least 1")
    require(min(pads, default=0) >= 0, "a padding cannot be negative")
    for axis, block in enumerate(blocks if pads and x.size else ()):
        divide(add(x.dim(axis + 1), *pads[2 * axis : 2 * axis + 2]), block)


@check("FakeQuantWithMinMaxVars")
def fake_quant(*, num_bits: int) -> None:
    require(2 <= num_bits <= 16, f"'num_bits' is {num_bits}, but must be from 2 to 16")


@check("FakeQuantWithMinMaxArgs")
def fake_quant_args(*, num_bits: int, min: float, max: float) -> None:
    fake_quant(num_bits=num_bits)
    require(min < max, "'min' must be less than 'max'")


@check("FakeQuantWithMinMaxVarsPerChannel")
def fake_quant_per_channel(x: Tensor, least: Tensor, most: Tensor, *, num_bits: int) -> None:
    fake_quant(num_bits=num_bits)
    if x.shape is not None:
        merge_dims(x.dim(-1), least.size, most.size)
