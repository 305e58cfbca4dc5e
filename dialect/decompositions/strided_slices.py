"""What the masks of a StridedSlice mean for each axis, as the lowerings need it."""

from typing import NamedTuple

from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.shapes.rules.indexing import is_set, slice_entries


class AxisSlice(NamedTuple):
    axis: int
    entry: int
    """Its position in `begin`, `end` and `strides`."""
    from_edge: bool
    """It starts at the first element in its direction, whatever `begin` says."""
    to_edge: bool
    shrinks: bool
    """It takes the one element at `begin`, and drops the axis."""


class StridedIndex(NamedTuple):
    slices: list[AxisSlice]
    """The axes that are not taken whole."""
    new_axes: list[int]
    """The axes of the result that the operand lacks."""


def strided_index(op: TFOp, entry_count: int, rank: int) -> StridedIndex:
    begin, end, ellipsis, new_axis, shrink = (
        op.attr(f"{name}_mask") for name in ("begin", "end", "ellipsis", "new_axis", "shrink_axis")
    )
    index = StridedIndex([], [])
    axis = result_axis = 0
    for entry in slice_entries(entry_count, rank, ellipsis, new_axis):
        if entry is not None and is_set(new_axis, entry):
            index.new_axes.append(result_axis)
            result_axis += 1
            continue
        if entry is not None:
            flags = (is_set(mask, entry) for mask in (begin, end, shrink))
            index.slices.append(AxisSlice(axis, entry, *flags))
        axis += 1
        result_axis += entry is None or not is_set(shrink, entry)
    return index
