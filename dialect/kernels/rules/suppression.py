"""Non-max suppression: keep the best boxes, and drop those that overlap them too much."""

import heapq
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from tf_translate.dialect.kernels.arrays import Array, require, require_rank, scalar, widened
from tf_translate.dialect.kernels.registry import kernel

Overlaps: TypeAlias = Callable[[Array, int], Array]
"""Tells how much each of some boxes overlaps one."""

_NO_THRESHOLD = np.array(np.finfo(np.float32).min)


def _intersection_over_union(boxes: Array, scores: Array, threshold: Array) -> Overlaps:
    require_rank(1, scores=scores)
    require(boxes.shape == (len(scores), 4), f"the boxes must have shape [{len(scores)}, 4]")
    require(threshold.ndim == 0 and 0 <= threshold <= 1, "iou_threshold must be in [0, 1]")
    corners = widened(boxes).reshape(-1, 2, 2)
    lows, highs = corners.min(axis=1), corners.max(axis=1)
    areas = (highs - lows).prod(axis=1)

    def overlaps(others: Array, box: int) -> Array:
        sides = np.minimum(highs[others], highs[box]) - np.maximum(lows[others], lows[box])
        shared = np.maximum(sides, 0).prod(axis=1)
        ratios = shared / (areas[others] + areas[box] - shared)
        return np.where((areas[others] > 0) & (areas[box] > 0), ratios, 0).astype(boxes.dtype)

    return overlaps


def _candidates(scores: Array, least: Array) -> Array:
    """The best first, and of equal scores the earlier."""
    require_rank(0, score_threshold=least)
    order = np.argsort(-scores, kind="stable")
    return np.asarray(order[scores[order] > least])


def _select(overlaps: Overlaps, scores: Array, most: int, limit: Array, least: Array) -> Array:
    require(most >= 0, "max_output_size is negative")
    remaining, selected = _candidates(scores, least), list[int]()
    while remaining.size and len(selected) < most:
        selected.append(remaining[0])
        remaining = remaining[1:][~(overlaps(remaining[1:], remaining[0]) > limit)]
    return np.array(selected, np.int32)


def _select_softly(
    overlaps: Overlaps, scores: Array, most: int, sigma: Array, least: Array
) -> tuple[Array, Array]:
    """An overlap lowers a score, which is brought up to date only when its box is the best left."""
    queue = [(-scores[box], box, 0) for box in _candidates(scores, least).tolist()]
    selected, final_scores, scale = list[int](), [], scores.dtype.type(-0.5) / sigma
    while queue and len(selected) < most:
        negated, box, seen = heapq.heappop(queue)
        score = -negated
        for overlap in overlaps(np.array(selected[seen:][::-1], np.intp), box):
            score = score * np.exp(scale * overlap * overlap)
            if score <= least:
                break
        if score == -negated:
            selected.append(box)
            final_scores.append(score)
        elif score > least:
            heapq.heappush(queue, (-score, box, len(selected)))
    return np.array(selected, np.int32), np.array(final_scores)


@kernel("NonMaxSuppressionV2", "NonMaxSuppressionV3")
def suppress(
    boxes: Array, scores: Array, most: Array, limit: Array, least: Array = _NO_THRESHOLD
) -> Array:
    overlaps = _intersection_over_union(boxes, scores, limit)
    count = scalar(most, "max_output_size")
    return _select(overlaps, scores, count, limit.astype(scores.dtype), least)


@kernel("NonMaxSuppression")
def suppress_v1(boxes: Array, scores: Array, most: Array, *, iou_threshold: float) -> Array:
    return suppress(boxes, scores, most, np.array(iou_threshold, np.float32))


def _padded(x: Array, size: int) -> Array:
    return np.concatenate([x, np.zeros((size - len(x), *x.shape[1:]), x.dtype)])


@kernel("NonMaxSuppressionV4")
def suppress_v4(*operands: Array, pad_to_max_output_size: bool) -> list[Any]:
    selected = suppress(*operands)
    size = int(operands[2]) if pad_to_max_output_size else len(selected)
    return [_padded(selected, size), len(selected)]


@kernel("NonMaxSuppressionV5")
def suppress_v5(*operands: Array, pad_to_max_output_size: bool) -> list[Any]:
    boxes, scores, most, limit, least, sigma = operands
    require(sigma.ndim == 0 and sigma >= 0, "soft_nms_sigma must be a scalar, and not negative")
    if sigma > 0:
        overlaps = _intersection_over_union(boxes, scores, limit)
        count = scalar(most, "max_output_size")
        selected, final_scores = _select_softly(overlaps, scores, count, sigma, least)
    else:
        selected = suppress(boxes, scores, most, limit, least)
        final_scores = scores[selected]
    size = int(most) if pad_to_max_output_size else len(selected)
    return [_padded(selected, size), _padded(final_scores, size), len(selected)]


@kernel("NonMaxSuppressionWithOverlaps")
def suppress_by_table(table: Array, scores: Array, most: Array, limit: Array, least: Array) -> Any:
    require(scores.ndim == 1 and table.shape == scores.shape * 2, "each pair must have an overlap")
    count = scalar(most, "max_output_size")
    return _select(lambda others, box: table[others, box], scores, count, limit, least)


@kernel("CombinedNonMaxSuppression")
def suppress_combined(
    boxes: Array,
    scores: Array,
    most_per_class: Array,
    most: Array,
    limit: Array,
    least: Array,
    *,
    pad_per_class: bool,
    clip_boxes: bool,
) -> list[Any]:
    """Each class of each image is suppressed alone, and then the best of all classes are kept."""
    require_rank(4, boxes=boxes)
    require_rank(3, scores=scores)
    size, class_count = scalar(most, "max_total_size"), scores.shape[2]
    require(size > 0 and scalar(most_per_class, "its size per class") > 0, "a size is not positive")
    size = min(size, int(most_per_class) * class_count) if pad_per_class else size
    boxes = np.broadcast_to(boxes, (*scores.shape, 4))
    best_boxes, counts = np.zeros((len(scores), size, 4), np.float32), []
    best_scores, best_classes = np.zeros((2, len(scores), size), np.float32)
    select = partial(suppress, most=most_per_class, limit=limit, least=least)
    for image, (its_boxes, its_scores) in enumerate(zip(boxes, scores, strict=True)):
        found = [
            (box, label)
            for label in range(class_count)
            for box in select(its_boxes[:, label], its_scores[:, label])
        ]
        best = sorted(found, key=its_scores.__getitem__, reverse=True)[:size]
        for place, pair in enumerate(best):
            best_boxes[image, place], best_scores[image, place] = its_boxes[pair], its_scores[pair]
            best_classes[image, place] = pair[1]
        counts.append(len(best))
    return [best_boxes.clip(0, 1) if clip_boxes else best_boxes, best_scores, best_classes, counts]
