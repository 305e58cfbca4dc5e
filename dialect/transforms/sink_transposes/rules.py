"""How each op computes on operands whose axes are in another order.

A value is `Transpose(stored, order)`: its axis `i` is axis `order[i]` of what is stored. A rule
says what the op needs in order to take the stored operands, and to give a stored result.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from xdsl.ir import SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.traits import Elementwise, trait_of
from tf_translate.dialect.rewriting.queries import rank_of, splat_of, vector_of
from tf_translate.dialect.rewriting.rewriter import GraphRewriter

Order: TypeAlias = tuple[int, ...]
_Item = TypeVar("_Item")
_MASKS = "begin_mask", "end_mask", "shrink_axis_mask"


class Sinking(NamedTuple):
    result_order: Order
    constants: Mapping[int, Any] = {}
    """The new data of operands that speak of axes, by position."""
    attrs: Mapping[str, Any] = {}


_Rule: TypeAlias = Callable[[Any, Order, GraphRewriter], Sinking | None]
_RULES: dict[str, tuple[slice, _Rule]] = {}
_FIRST = slice(1)


def data_positions(op: TFOp) -> range:
    """The operands that are laid out alike; none if the op has no rule."""
    positions = range(len(op.operands))
    if trait_of(op, Elementwise):
        return positions
    return positions[_RULES[op.schema.name][0]] if op.schema.name in _RULES else range(0)


def sinking(op: TFOp, order: Order, rewriter: GraphRewriter) -> Sinking | None:
    ranks = [rank_of(op.operands[position]) for position in data_positions(op)]
    if any(rank is None or rank > len(order) for rank in ranks):
        return None
    if trait_of(op, Elementwise):
        is_comparison_of_shapes = not op.attr("incompatible_shape_error", True)
        return None if is_comparison_of_shapes else Sinking(order)
    return _RULES[op.schema.name][1](op, order, rewriter)


def stored(items: Sequence[_Item], order: Order) -> list[_Item]:
    """From one item for each axis of a value, one for each axis of what is stored."""
    return [items[order.index(axis)] for axis in range(len(order))]


def sinking_rule(*names: str, data: slice = _FIRST) -> Callable[[_Rule], _Rule]:
    def register(rule: _Rule) -> _Rule:
        _RULES.update(dict.fromkeys(names, (data, rule)))
        return rule

    return register


def _stored_axes(axes: Sequence[int] | None, order: Order) -> list[int] | None:
    if axes is None or not all(-len(order) <= axis < len(order) for axis in axes):
        return None
    return [order[axis] for axis in axes]


def _constant_axes(value: SSAValue, order: Order, rewriter: GraphRewriter) -> list[int] | None:
    """The stored axes that a scalar or a vector names."""
    if rank_of(value) == 0 and (axis := splat_of(value, rewriter)) is not None:
        return _stored_axes([axis], order)
    return _stored_axes(vector_of(value, rewriter), order)


def _without(order: Order, dropped: Collection[int]) -> Order:
    """The order of a result that lacks some of the stored axes."""
    remaining = sorted(axis for axis in order if axis not in dropped)
    return tuple(remaining.index(axis) for axis in order if axis not in dropped)


def _along(position: int, op: TFOp, order: Order, rewriter: GraphRewriter) -> Sinking | None:
    """For an op that keeps its axes, and has one operand that names some."""
    operand = op.operands[position]
    axes = _constant_axes(operand, order, rewriter)
    if axes is None:
        return None
    return Sinking(order, {position: axes[0] if rank_of(operand) == 0 else axes})


sinking_rule("ConcatV2", data=slice(-1))(lambda op, *rest: _along(len(op.operands) - 1, op, *rest))
sinking_rule("Split", data=slice(1, 2))(partial(_along, 0))
sinking_rule("SplitV")(partial(_along, 2))
sinking_rule("ReverseV2", "Cumsum", "Cumprod")(partial(_along, 1))


def _per_axis(positions: range, op: TFOp, order: Order, rewriter: GraphRewriter) -> Sinking | None:
    """For an op whose constant operands have a row for each axis."""
    constants = {}
    for position in positions:
        constant = rewriter.constant(op.operands[position])
        if constant is None or constant.data.shape[:1] != (len(order),):
            return None
        constants[position] = stored(constant.numpy().tolist(), order)
    return Sinking(order, constants)


sinking_rule("Pad", "PadV2", "MirrorPad", "Tile")(partial(_per_axis, range(1, 2)))
sinking_rule("Slice")(partial(_per_axis, range(1, 3)))


@sinking_rule("BiasAdd")
def _bias_add(op: ops.BiasAddOp, order: Order, rewriter: GraphRewriter) -> Sinking | None:
    if len(order) < 2:
        return None
    channels = order[1 if op.data_format == "NCHW" else -1]
    data_format = {1: "NCHW", len(order) - 1: "NHWC"}.get(channels)
    return Sinking(order, attrs={"data_format": data_format}) if data_format else None


@sinking_rule("Sum", "Mean", "Prod", "Max", "Min", "All", "Any", "ArgMax", "ArgMin")
def _reduction(op: TFOp, order: Order, rewriter: GraphRewriter) -> Sinking | None:
    along = _along(1, op, order, rewriter)
    if along is None or op.attr("keep_dims", False):
        return along
    return along._replace(result_order=_without(order, np.ravel(along.constants[1]).tolist()))


@sinking_rule("Squeeze")
def _squeeze(op: ops.SqueezeOp, order: Order, rewriter: GraphRewriter) -> Sinking | None:
    axes = _stored_axes(op.squeeze_dims, order)
    return Sinking(_without(order, axes), attrs={"squeeze_dims": axes}) if axes else None


@sinking_rule("Unpack")
def _unpack(op: ops.UnpackOp, order: Order, rewriter: GraphRewriter) -> Sinking | None:
    axes = _stored_axes([op.axis], order)
    return Sinking(_without(order, axes), attrs={"axis": axes[0]}) if axes else None


@sinking_rule("StridedSlice")
def _strided_slice(op: ops.StridedSliceOp, order: Order, rewriter: GraphRewriter) -> Sinking | None:
    begin, end, strides = (vector_of(value, rewriter) for value in (op.begin, op.end, op.strides))
    if begin is None or end is None or strides is None or op.new_axis_mask:
        return None
    if not len(begin) == len(end) == len(strides):
        return None
    # Each row is a begin, an end, a stride and a bit of each mask.
    rows = [
        (begin[i], end[i], strides[i], *(op.attr(mask) >> i & 1 for mask in _MASKS))
        for i in range(len(begin))
    ]
    ellipsis = next((i for i in range(len(rows)) if op.ellipsis_mask >> i & 1), len(rows))
    before, after = rows[:ellipsis], rows[ellipsis + 1 :]
    rows = [*before, *[(0, 0, 1, 1, 1, 0)] * (len(order) - len(before) - len(after)), *after]
    if len(rows) != len(order):
        return None
    columns = list(zip(*stored(rows, order), strict=True))
    masks = {
        name: sum(bit << axis for axis, bit in enumerate(bits))
        for name, bits in zip(_MASKS, columns[3:], strict=True)
    }
    shrunk = [axis for axis, bit in enumerate(columns[-1]) if bit]
    constants = {position: list(columns[position - 1]) for position in (1, 2, 3)}
    return Sinking(_without(order, shrunk), constants, masks | {"ellipsis_mask": 0})


@sinking_rule("Shape")
def _shape(op: ops.ShapeOp, order: Order, rewriter: GraphRewriter) -> Sinking:
    """Its result is a vector, whose elements the pass puts in order."""
    return Sinking((0,))
