"""Non-max suppression."""

import math

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.translate.onnx.arrays import (
    expand,
    reduce,
    reshape,
    shape_of,
    size_of,
    transpose,
    unsqueeze,
    vector,
    where,
)
from tf_translate.translate.onnx.builder import Value, cast, constant, int64, node, nodes
from tf_translate.translate.onnx.registry import onnx_rule


@onnx_rule("NonMaxSuppressionV2", "NonMaxSuppressionV3")
def suppress(
    boxes: Value,
    scores: Value,
    most: Value,
    iou_threshold: Value,
    score_threshold: Value | None = None,
) -> Value:
    least = score_threshold or constant(-math.inf)
    boxes, scores, overlap, least = (
        cast(x, dtypes.FLOAT32) for x in (boxes, scores, iou_threshold, least)
    )
    limits = vector(most), unsqueeze(overlap, 0), unsqueeze(least, 0)
    chosen = node("NonMaxSuppression", unsqueeze(boxes, 0), unsqueeze(scores, 0, 1), *limits)
    return cast(node("Gather", chosen, 2, axis=1), dtypes.INT32)  # After the batch and the class.


@onnx_rule("NonMaxSuppression")
def suppress_at(boxes: Value, scores: Value, most: Value, *, iou_threshold: float) -> Value:
    return suppress(boxes, scores, most, constant(iou_threshold))


@onnx_rule("NonMaxSuppressionV4")
def suppress_and_count(*operands: Value, pad_to_max_output_size: bool) -> list[Value]:
    chosen = suppress(*operands)
    count = size_of(chosen, 0)
    if pad_to_max_output_size:
        chosen = node("Pad", chosen, vector(0, int64(operands[2]) - count))
    return [chosen, cast(count, dtypes.INT32)]


@onnx_rule("NonMaxSuppressionV5")
def suppress_with_scores(*operands: Value, pad_to_max_output_size: bool) -> list[Value]:
    _, scores, most, _, _, sigma = operands
    decline_unless(
        sigma.array("soft_nms_sigma") == 0, "it lowers scores in place of dropping boxes"
    )
    chosen, count = suppress_and_count(*operands[:5], pad_to_max_output_size=False)
    results = [chosen, node("Gather", scores, chosen)]
    if pad_to_max_output_size:
        results = [node("Pad", each, vector(0, most - count)) for each in results]
    return [*results, count]


@onnx_rule("CombinedNonMaxSuppression")
def suppress_by_class(
    boxes: Value,
    scores: Value,
    most_per_class: Value,
    most: Value,
    iou_threshold: Value,
    score_threshold: Value,
    *,
    pad_per_class: bool,
    clip_boxes: bool,
) -> list[Value]:
    batch, count, classes = (size_of(scores, axis) for axis in range(3))
    # Each class may have boxes of its own, so to ONNX each is an image with one class.
    boxes = expand(transpose(boxes, [0, 2, 1, 3]), vector(batch, classes, count, 4))
    scores = reshape(transpose(scores, [0, 2, 1]), vector(batch * classes, 1, count))
    limits = vector(most_per_class), unsqueeze(iou_threshold, 0), unsqueeze(score_threshold, 0)
    by_class = reshape(boxes, vector(batch * classes, count, 4))
    chosen = node("NonMaxSuppression", by_class, scores, *limits)
    dropped = expand(constant(-math.inf), shape_of(scores))
    kept = node("ScatterND", dropped, chosen, node("GatherND", scores, chosen))
    size = node("Min", int64(most), int64(most_per_class) * classes) if pad_per_class else most
    kept = reshape(kept, vector(batch, classes * count))
    kept = node("Pad", kept, vector(0, 0, 0, size), -math.inf)  # There may be too few boxes.
    best, positions = nodes("TopK", kept, vector(size), count=2)
    is_valid = best > -math.inf
    positions = where(is_valid, positions, 0)
    by_image = reshape(boxes, vector(batch, classes * count, 4))
    corners = node("GatherND", by_image, unsqueeze(positions, 2), batch_dims=1)
    corners = node("Clip", corners, 0, 1) if clip_boxes else corners
    return [
        where(unsqueeze(is_valid, 2), corners, 0),
        where(is_valid, best, 0),
        cast(positions / count, dtypes.FLOAT32),
        reduce("ReduceSum", cast(is_valid, dtypes.INT32), [1]),
    ]
