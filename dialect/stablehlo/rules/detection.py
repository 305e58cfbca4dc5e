"""Non-max suppression, in the forms that pad their results to a static size."""

import math
from collections.abc import Sequence

from tf_translate.dialect.ir.dtypes import FLOAT32, INT32
from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.dialect.stablehlo import arrays
from tf_translate.dialect.stablehlo.arrays import (
    convert,
    gather_along,
    iota,
    maximum,
    minimum,
    reshape,
    take,
    where,
    widened,
)
from tf_translate.dialect.stablehlo.builder import Value, broadcast_to, constant, stablehlo_ops
from tf_translate.dialect.stablehlo.registry import DEPENDS_ON_DATA, stablehlo_rule


def _overlaps(boxes: Value, chosen: Value) -> Value:
    """The intersection over union of each of boxes[r, :] with boxes[r, chosen[r]]."""
    corners = [take(widened(boxes), 2, start, 2) for start in (0, 2)]
    lows, highs = minimum(*corners), maximum(*corners)
    areas = arrays.reduce(highs - lows, [2], Value.__mul__, 1)
    low, high, area = (gather_along(each, chosen, 1, 1) for each in (lows, highs, areas))
    sides = maximum(minimum(highs, high) - maximum(lows, low), 0)
    shared = arrays.reduce(sides, [2], Value.__mul__, 1)
    ratios = where((areas > 0) & (area > 0), shared / (areas + area - shared), 0)
    return convert(ratios, boxes.dtype)


def _suppress(boxes: Value, scores: Value, most: int, limit: Value, least: Value) -> Value:
    """For each row of scores, the positions of its best boxes, and then -1."""
    rows, count = scores.shape
    nothing = constant(-1, INT32, [rows, most])
    if not scores.size:
        return nothing

    def select(place: Value, left: Value, selected: Value) -> Sequence[Value]:
        best = reshape(arrays.position_of_best(where(left, scores, -math.inf), 1), [rows, 1])
        found = where(gather_along(left, best, 1, 1), best, -1)
        dropped = (_overlaps(boxes, best) > limit) | iota(scores.shape, 1).equals(best)
        return left & ~dropped, arrays.with_window(selected, [0, place], found)

    return arrays.repeat(min(most, count), select, scores > least, nothing)[1]


def _picked(x: Value, positions: Value, filler: float) -> Value:
    """The items of each row of x, with `filler` for the position -1."""
    items = gather_along(x, maximum(positions, 0), 1, 1)
    return where(broadcast_to(positions >= 0, items.shape, [0, 1]), items, filler)


def _count(positions: Value) -> Value:
    return arrays.reduce(convert(positions >= 0, INT32), [1], Value.__add__, 0)


@stablehlo_rule("NonMaxSuppressionV5")
def padded_with_scores(
    boxes: Value,
    scores: Value,
    most: Value,
    limit: Value,
    least: Value,
    sigma: Value | None = None,
    *,
    pad_to_max_output_size: bool,
) -> list[Value]:
    decline_unless(pad_to_max_output_size, DEPENDS_ON_DATA)
    decline_unless(sigma is None or not sigma.array("soft_nms_sigma"), "it lowers scores softly")
    size = most.integer("max_output_size")
    boxes, scores = (reshape(each, [1, *each.shape]) for each in (boxes, scores))
    limit, least = convert(limit, scores.dtype), convert(least, scores.dtype)
    selected = _suppress(boxes, scores, size, limit, least)
    vectors = maximum(selected, 0), _picked(scores, selected, 0)
    return [*(reshape(each, [size]) for each in vectors), reshape(_count(selected), [])]


@stablehlo_rule("NonMaxSuppressionV4")
def padded(*operands: Value, pad_to_max_output_size: bool) -> list[Value]:
    selected, _, count = padded_with_scores(
        *operands, pad_to_max_output_size=pad_to_max_output_size
    )
    return [selected, count]


@stablehlo_rule("CombinedNonMaxSuppression")
def combined(
    boxes: Value,
    scores: Value,
    most_per_class: Value,
    most: Value,
    limit: Value,
    least: Value,
    *,
    pad_per_class: bool,
    clip_boxes: bool,
) -> list[Value]:
    """Each class of each image is a row, and then the best of an image's rows are kept."""
    images, count, classes = scores.shape
    per_class, size = most_per_class.integer("max_output_size"), most.integer("max_total_size")
    size = min(size, per_class * classes) if pad_per_class else size
    boxes = broadcast_to(boxes, [images, classes, count, 4], [0, 2, 1, 3])
    boxes = reshape(boxes, [images * classes, count, 4])
    scores = reshape(arrays.transpose(scores, [0, 2, 1]), [images * classes, count])
    selected = _suppress(boxes, scores, per_class, limit, least)

    found = [images, classes * per_class]
    boxes = reshape(_picked(boxes, selected, 0), [*found, 4])
    scores = reshape(_picked(scores, selected, -math.inf), found)
    padded_scores = arrays.pad(scores, -math.inf, [0, 0], [0, max(size - found[1], 0)])
    ranked, order = stablehlo_ops("chlo.top_k", padded_scores, k=size)
    best = where(ranked > -math.inf, order, -1)
    boxes = _picked(boxes, best, 0)
    boxes = minimum(maximum(boxes, 0), 1) if clip_boxes else boxes
    labels = convert(maximum(best, 0) / per_class, FLOAT32)
    return [boxes, _picked(scores, best, 0), labels, _count(best)]
