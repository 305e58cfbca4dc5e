"""Prove how sizes relate that only a run can tell, such as that one is twice another."""

import math
from collections.abc import Callable, Hashable, Sequence
from functools import wraps
from typing import Any, NamedTuple, TypeAlias

from xdsl.ir import SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.analysis.constants import constant_of
from tf_translate.dialect.decompositions.values import dtype_of
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.tensors import MAX_RANK
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.traits import Elementwise, trait_of
from tf_translate.dialect.rewriting.driver import Pattern, pattern
from tf_translate.dialect.rewriting.queries import rank_of, shape_of
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.translate.onnx.passes.matching import ACTIVATIONS

_MAX_DEPTH = 40
_KEEPING_SHAPE = ("BiasAdd", "Softmax", "ReverseV2", "OnnxLayerNormalization", *ACTIVATIONS)


class Size(NamedTuple):
    """`offset + factor * unit`, where the unit stands for the unknown size of some axis."""

    offset: int
    factor: int = 0
    unit: Hashable = None

    def scaled(self, factor: int) -> "Size":
        return Size(self.offset * factor, self.factor * factor, self.unit) if factor else Size(0)

    def plus(self, other: "Size") -> "Size | None":
        if self.factor and other.factor and self.unit != other.unit:
            return None
        factor = self.factor + other.factor
        return Size(self.offset + other.offset, factor, self.unit or other.unit if factor else None)


_Partial: TypeAlias = Sequence[Size | None]


class Sizes:
    """Answers are kept, so ask from the inputs of a function towards its outputs."""

    def __init__(self) -> None:
        self._shapes: dict[SSAValue, list[Size]] = {}
        self._elements: dict[SSAValue, _Partial] = {}

    def bound(self, function: Callable[[Any, GraphRewriter, "Sizes"], None]) -> Pattern:
        """A pattern of a function that also takes these sizes."""

        @wraps(function)
        def with_sizes(op: TFOp, rewriter: GraphRewriter) -> None:
            function(op, rewriter, self)

        return pattern(with_sizes)

    def of(self, value: SSAValue, depth: int = 0) -> list[Size]:
        """The size of each axis. It is empty if the rank is unknown."""
        if value not in self._shapes:
            shape, op = shape_of(value) or (), value.owner
            is_derived = None in shape and depth < _MAX_DEPTH and isinstance(op, TFOp)
            derived = dict(enumerate(self._derived(value, depth + 1) if is_derived else ()))
            self._shapes[value] = [
                derived.get(axis) or Size(0, 1, (value, axis)) if size is None else Size(size)
                for axis, size in enumerate(shape)
            ]
        return self._shapes[value]

    def elements(self, value: SSAValue, depth: int = 0) -> _Partial:
        """What a scalar or a short vector of integers holds. It is empty for any other value."""
        if value not in self._elements:
            shape = shape_of(value)
            count = 0 if shape is None or len(shape) > 1 else shape[0] if shape else 1
            if not count or count > MAX_RANK or dtype_of(value) not in (dtypes.INT32, dtypes.INT64):
                return []
            found = self._computed(value, depth + 1) if depth < _MAX_DEPTH else []
            self._elements[value] = found if len(found) == count else [None] * count
        return self._elements[value]

    def _derived(self, value: SSAValue, depth: int) -> _Partial:
        op, rank = value.owner, rank_of(value) or 0
        assert isinstance(op, TFOp)
        if isinstance(op, ops.FillOp):
            return self.elements(op.dims, depth)
        if not op.operands or any(rank_of(operand) is None for operand in op.operands):
            return []
        if trait_of(op, Elementwise):
            return _broadcast([self.of(operand, depth) for operand in op.operands], rank)
        first = self.of(op.operands[0], depth)
        if op.schema.name in _KEEPING_SHAPE:
            return first
        if isinstance(op, ops.TransposeOp):
            return [first[axis] for axis in _numbers(op.perm)]
        if isinstance(op, ops.ExpandDimsOp) and (added := _numbers(op.dim)):
            return [*first[: added[0] % rank], Size(1), *first[added[0] % rank :]]
        if isinstance(op, ops.SqueezeOp) and op.squeeze_dims:
            dropped = {axis % len(first) for axis in op.squeeze_dims}
            return [size for axis, size in enumerate(first) if axis not in dropped]
        if isinstance(op, ops.TileOp):
            return list(map(Size.scaled, first, _numbers(op.multiples)))
        if isinstance(op, ops.ReshapeOp):
            return _reshaped(first, self.elements(op.shape, depth))
        if isinstance(op, ops.GatherV2Op) and _numbers(op.axis) == [0] and not op.batch_dims:
            return [*self.of(op.indices, depth), *first[1:]]
        if isinstance(op, ops.BatchMatMulV2Op) and not op.adj_x:
            return [*_broadcast([first[:-2], self.of(op.y, depth)[:-2]], rank - 2), first[-2]]
        return []

    def _computed(self, value: SSAValue, depth: int) -> _Partial:
        op = value.owner
        if numbers := _numbers(value):
            return list(map(Size, numbers))
        if isinstance(op, ops.ShapeOp):
            return self.of(op.input, depth)
        if isinstance(op, ops.PackOp | ops.ConcatV2Op):
            return [size for part in op.values for size in self.elements(part, depth)]
        if isinstance(op, ops.CastOp):
            return self.elements(op.x, depth)
        if isinstance(op, ops.GatherV2Op):
            listed = dict(enumerate(self.elements(op.params, depth)))
            return [listed.get(index) for index in _numbers(op.indices)]
        if isinstance(op, ops.StridedSliceOp):
            return _sliced(op, self.elements(op.input, depth))
        if isinstance(op, ops.AddOp | ops.AddV2Op | ops.SubOp | ops.MulOp):
            x, y = (self.elements(operand, depth) for operand in op.operands)
            count = max(len(x), len(y)) if x and y else 0
            return [_combined(op, x[i % len(x)], y[i % len(y)]) for i in range(count)]
        return []


def _numbers(value: SSAValue) -> list[int]:
    constant = constant_of(value)
    return [] if constant is None or constant.size > MAX_RANK else constant.numpy().ravel().tolist()


def _broadcast(shapes: Sequence[Sequence[Size]], rank: int) -> _Partial:
    choices = (
        {shape[axis] for shape in shapes if len(shape) >= -axis} - {Size(1)}
        for axis in range(-rank, 0)
    )
    return [sizes.pop() if len(sizes) == 1 else None for sizes in choices]


def _reshaped(old: Sequence[Size], wanted: _Partial) -> _Partial:
    """A size that may be -1 is unknown, unless all the others cancel."""
    new = [size if size and size.offset >= 0 and size.factor >= 0 else None for size in wanted]
    given = [size for size in new if size]
    left = [size for size in old if size.factor]
    for size in given:
        if size.factor and size not in left:
            return new
        if size.factor:
            left.remove(size)
    known = {math.prod(s.offset for s in sizes if not s.factor) for sizes in (old, given)}
    if len(given) == len(new) - 1 and len(left) == len(known) == 1 and 0 not in known:
        return [
            left[0] if asked == Size(-1) else size for asked, size in zip(wanted, new, strict=True)
        ]
    return new


def _sliced(op: ops.StridedSliceOp, items: _Partial) -> _Partial:
    bounds = [*_numbers(op.begin), *_numbers(op.end), *_numbers(op.strides)]
    if rank_of(op.input) != 1 or shape_of(op.begin) != (1,) or len(bounds) != 3:
        return []
    start, stop, step = bounds
    if op.ellipsis_mask or op.new_axis_mask or step != 1:
        return []
    if op.shrink_axis_mask:
        return items[start:][:1]
    return items[None if op.begin_mask else start : None if op.end_mask else stop]


def _combined(op: TFOp, x: Size | None, y: Size | None) -> Size | None:
    if x is None or y is None:
        return None
    if not isinstance(op, ops.MulOp):
        return x.plus(y.scaled(-1) if isinstance(op, ops.SubOp) else y)
    return y.scaled(x.offset) if not x.factor else None if y.factor else x.scaled(y.offset)
