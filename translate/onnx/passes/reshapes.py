"""Reshapes with constant shapes, so that the arithmetic that worked those out can go."""

from xdsl.ir import OpResult, SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.builders import build
from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.sizes import size_of, vector
from tf_translate.dialect.decompositions.values import Value
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.rewriting.driver import pattern
from tf_translate.dialect.rewriting.queries import permutation_of, shape_of
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.dialect.shapes.algebra import Dims, Shape, Tensor
from tf_translate.dialect.shapes.registry import shape_rule
from tf_translate.translate.onnx.passes.private_ops import Ints, private_op
from tf_translate.translate.onnx.passes.sizes import Size, Sizes


@private_op
class OnnxReshape(TFOp):
    """A size of 0 stands for that of the same axis of `x`."""

    x: SSAValue
    sizes: Ints
    y: OpResult


@shape_rule("OnnxReshape")
def _reshape_shape(x: Tensor, *, sizes: Ints) -> Shape:
    return tuple(None if size < 0 else size or x.dim(axis) for axis, size in enumerate(sizes))


@decomposition("OnnxReshape")
def _reshape(x: Value, *, sizes: Ints) -> Value:
    return ops.reshape(x, vector(size or size_of(x, axis) for axis, size in enumerate(sizes)))


def reshape_target(shape: Dims) -> list[int] | None:
    """A shape as a Reshape's constant, if -1 can stand for all that is unknown of it."""
    return None if shape.count(None) > 1 or 0 in shape else [size or -1 for size in shape]


@pattern
def transpose_by_reshaping(op: ops.TransposeOp, rewriter: GraphRewriter) -> None:
    """A Transpose that moves only axes of size 1 leaves the elements in their order."""
    shape, order = shape_of(op.x), permutation_of(op, rewriter)
    if shape and order and (target := reshape_target(tuple(shape[axis] for axis in order))):
        long_axes = [axis for axis in order if shape[axis] != 1]
        if long_axes == sorted(long_axes):
            rewriter.replace(op, ops.reshape(op.x, target))


def skip_idle_reshape(op: ops.ReshapeOp, rewriter: GraphRewriter, sizes: Sizes) -> None:
    """Also where the Reshape undoes another."""
    source = op.tensor.owner
    for x in [op.tensor, *([source.tensor] if isinstance(source, ops.ReshapeOp) else [])]:
        if (own := sizes.of(x)) and own == sizes.of(op.output):
            rewriter.replace(op, [], [x])
            return


def fold_shape(op: ops.ReshapeOp, rewriter: GraphRewriter, sizes: Sizes) -> None:
    shape = shape_of(op.output)
    if not shape or 0 in shape or rewriter.constant(op.shape) is not None:
        return
    if target := reshape_target(shape):
        rewriter.replace(op, ops.reshape(op.tensor, target))
        return
    old = dict(enumerate(sizes.of(op.tensor)))
    asked = dict(enumerate(sizes.elements(op.shape)))
    written = []
    for axis, size in enumerate(sizes.of(op.output)):
        if not size.factor and size.offset > 0:  # A 0 would stand for another size.
            written.append(size.offset)
        elif size == old.get(axis):
            written.append(0)
        elif asked.get(axis) == Size(-1) and (written, len(shape)) == ([0], 2):
            # ONNX cannot work out a -1 beside a copied size that is 0, but its Flatten need not.
            written.append(-1)
        else:
            return
    rewriter.replace(op, build(OnnxReshape, [op.tensor], {"sizes": written}))
