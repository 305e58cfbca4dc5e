"""Non-max suppression."""

import math

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.translate.onnx.arrays import size_of, unsqueeze, vector
from tf_translate.translate.onnx.builder import Value, cast, constant, int64, node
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
