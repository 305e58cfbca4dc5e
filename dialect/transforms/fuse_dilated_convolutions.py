"""SpaceToBatch, a convolution and BatchToSpace, as `tf.nn.convolution` writes a dilated one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation, SSAValue
from xdsl.passes import ModulePass

from tf_translate.dialect import ops
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.kernels import Array
from tf_translate.dialect.rewriting.declarative import rewrite
from tf_translate.dialect.rewriting.driver import apply_patterns
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.dialect.rewriting.values import static_shape
from tf_translate.dialect.transforms.linear_forms import constant_difference


@dataclass(frozen=True)
class FuseDilatedConvolutionsPass(ModulePass):
    """Turn SpaceToBatch, a convolution and BatchToSpace into one dilated convolution."""

    name = "tf-fuse-dilated-convolutions"
    trusts_types = True

    conv3d: bool = False
    """Also make dilated Conv3D ops, which TensorFlow cannot run on a CPU."""

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        patterns = [dilated_conv2d, dilated_conv1d]
        apply_patterns(op, *patterns, *([dilated_conv3d] if self.conv3d else []))


def _in_blocks(convolve: Callable[..., Any]) -> list[Callable[..., Any]]:
    """The sources in which a convolution runs on the interleaved blocks of `x`."""

    def any_rank(x: Any, block: Any, paddings: Any, crops: Any, w: Any, layout: Any) -> Any:
        blocks = ops.space_to_batch_nd(x, ops.const(block), paddings)
        return ops.batch_to_space_nd(convolve(blocks, w, layout), ops.const(block), crops)

    def square(x: Any, block: Any, paddings: Any, crops: Any, w: Any, layout: Any) -> Any:
        blocks = ops.space_to_batch(x, paddings, block)
        return ops.batch_to_space(convolve(blocks, w, layout), crops, block)

    return [any_rank, square]


def _conv2d(x: Any, w: Any, layout: Any) -> Any:
    anything: Any = ...
    return ops.conv2d(x, w, [1] * 4, "VALID", use_cudnn_on_gpu=anything, data_format=layout)


def _depthwise(x: Any, w: Any, layout: Any) -> Any:
    return ops.depthwise_conv2d_native(x, w, [1] * 4, "VALID", data_format=layout)


def _conv3d(x: Any, w: Any, layout: Any) -> Any:
    return ops.conv3d(x, w, [1] * 5, "VALID", data_format=layout)


def dilated_convolution(
    x: SSAValue,
    block: Any,
    paddings: SSAValue,
    crops: SSAValue,
    w: SSAValue,
    layout: str,
    op: TFOp,
    rewriter: GraphRewriter,
) -> Operation | None:
    geometry = _Geometry.of(block, constant_difference(paddings, crops, rewriter), layout)
    if geometry is None:
        return None
    # TensorFlow's depthwise kernel has no dilations, but a group for each channel is the same.
    if isinstance(op.operands[0].owner, ops.DepthwiseConv2dNativeOp):
        if (shape := static_shape(w)) is None:
            return None
        w = ops.reshape(w, [*shape[:2], 1, shape[2] * shape[3]]).output
    return geometry.convolve(x, w)


dilated_conv2d = rewrite(*_in_blocks(_conv2d), *_in_blocks(_depthwise))(dilated_convolution)
dilated_conv3d = rewrite(*_in_blocks(_conv3d))(dilated_convolution)


def _conv1d(
    x: Any, block: Any, paddings: Any, crops: Any, w: Any, layout: Any, axis: Any, squeezed: Any
) -> Any:
    image = ops.expand_dims(ops.space_to_batch_nd(x, ops.const(block), paddings), ops.const(axis))
    row = ops.squeeze(_conv2d(image, w, layout), squeezed)
    return ops.batch_to_space_nd(row, ops.const(block), crops)


@rewrite(_conv1d)
def dilated_conv1d(
    x: SSAValue,
    block: Any,
    paddings: SSAValue,
    crops: SSAValue,
    w: SSAValue,
    layout: str,
    axis: Array,
    squeezed: Sequence[int],
    rewriter: GraphRewriter,
) -> Operation | None:
    """A one-dimensional convolution is one on an image of height 1."""
    height = layout.index("H")
    padding = constant_difference(paddings, crops, rewriter)
    if padding is None or [each % 4 for each in (*axis.flat, *squeezed)] != [height, height]:
        return None
    if np.size(block) != height or np.shape(padding) != (height, 2):
        return None
    blocks, padding = np.insert(block, height - 1, 1), np.insert(padding, height - 1, 0, axis=0)
    geometry = _Geometry.of(blocks, padding, layout)
    return geometry and ops.squeeze(
        geometry.convolve(ops.expand_dims(x, height).output, w), [height]
    )


class _Geometry(NamedTuple):
    """Of the whole convolution, with an entry for each axis of its input."""

    layout: str
    dilations: list[int]
    padding: list[list[int]]

    @classmethod
    def of(cls, block: Any, padding: Array | None, layout: str) -> "_Geometry | None":
        """`padding` is what SpaceToBatch adds, less what BatchToSpace crops."""
        blocks = [int(block)] * 2 if np.ndim(block) == 0 else np.ravel(block).tolist()
        rest = len(layout) - 1 - len(blocks)
        if padding is None or padding.shape != (len(blocks), 2) or rest < 0 or (padding < 0).any():
            return None
        geometry = cls(
            layout, [1, *blocks, *[1] * rest], [[0, 0], *padding.tolist(), *[[0, 0]] * rest]
        )
        channels = layout.index("C")
        is_spatial = geometry.dilations[channels] == 1 and geometry.padding[channels] == [0, 0]
        return geometry if is_spatial else None

    def convolve(self, x: SSAValue, w: SSAValue) -> Operation:
        padding = "SAME" if self._is_same(w) else "VALID"
        if padding == "VALID" and np.any(self.padding):
            x = ops.pad(x, self.padding).output
        strides = [1] * len(self.layout)
        builder = ops.conv2d if len(self.layout) == 4 else ops.conv3d
        return builder(x, w, strides, padding, data_format=self.layout, dilations=self.dilations)

    def _is_same(self, w: SSAValue) -> bool:
        shape = static_shape(w)
        spatial = [axis for axis, letter in enumerate(self.layout) if letter not in "NC"]
        if shape is None or not np.any(self.padding):
            return False
        totals = [
            (size - 1) * self.dilations[axis] for size, axis in zip(shape, spatial, strict=False)
        ]
        return [self.padding[axis] for axis in spatial] == [[t // 2, t - t // 2] for t in totals]
