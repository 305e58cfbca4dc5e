"""Non-max suppression and CTC decoding."""

import numpy as np
from op_oracle import call, cases, grid, sample

from tf_translate.dialect.ir import dtypes


def scenes(dtype):
    """On a coarse grid, so that there are ties, flipped and flat boxes, and exact thresholds."""
    rng = np.random.default_rng(0)
    for count in 0, 1, 60:
        boxes, scores = rng.integers(0, 5, (count, 4)) / 4, rng.integers(-2, 9, count) / 8
        yield boxes.astype(dtype.numpy), scores.astype(dtype.numpy)
    yield sample(dtype, 200, 4), sample(dtype, 200)
    yield sample(dtype, 3, 4), sample(dtype, 2)


def settings(dtype, *extras):
    for scene in scenes(dtype):
        for most, *floats in (99, 0.5, 0), (4, 0.25, -np.inf), (0, 0, 0), (9, 0, 0.5), (9, 2, 0):
            yield *scene, most, *map(dtype.numpy.type, (*floats, *extras))


@cases("NonMaxSuppression")
def v1(dtype):
    for scene in scenes(dtype):
        yield call(*scene, 30, iou_threshold=0.25)


@cases("NonMaxSuppressionV2")
def v2(dtype):
    for operands in settings(dtype):
        yield call(*operands[:-1])


@cases("NonMaxSuppressionV3")
def v3(dtype):
    for operands in settings(dtype):
        yield call(*operands)


@cases("NonMaxSuppressionV4")
def v4(dtype):
    for operands in settings(dtype):
        yield call(*operands, pad_to_max_output_size=operands[2] > 9)


@cases("NonMaxSuppressionV5", ulps=32)
def v5(dtype):
    for sigma in 0, 0.4:
        for operands in settings(dtype, sigma):
            yield call(*operands, pad_to_max_output_size=operands[2] > 9)


@cases("NonMaxSuppressionWithOverlaps")
def with_overlaps(dtype):
    for count in 0, 30:
        yield call(sample(dtype, count, count), sample(dtype, count), 9, 1.0, -1.0)


@cases("CombinedNonMaxSuppression")
def combined(dtype):
    for attrs in grid(pad_per_class=[True, False], clip_boxes=[True, False]):
        for classes, per_class, most in (1, 2, 9), (3, 30, 5), (3, 30, 70), (2, 1, 1), (1, 0, 1):
            boxes, scores = sample(dtype, 2, 20, classes, 4), sample(dtype, 2, 20, 3)
            yield call(boxes, scores, per_class, most, 0.3, 0.0, **attrs)


@cases("CTCGreedyDecoder", ulps=8, scaled=True)
def greedy(dtype):
    logits = sample(dtypes.INT32, 9, 3, 4, low=0, high=3).astype(dtype.numpy)
    for attrs in grid(merge_repeated=[True, False], blank_index=[-1, 0, 4]):
        for lengths in [9, 0, 5], [10, 1, 1], [1]:
            yield call(logits, lengths, **attrs)


@cases("CTCBeamSearchDecoder", ulps=2**30, scaled=True, dtypes=(dtypes.FLOAT64,))
@cases("CTCBeamSearchDecoder", ulps=32, scaled=True, dtypes=(dtypes.FLOAT32,))
def beam_search(dtype):
    for attrs in grid(merge_repeated=[True, False], beam_width=[1, 3, 20], top_paths=[1, 3]):
        yield call(sample(dtype, 12, 6, 4), [12, 1, 5, 12, 12, 12], **attrs)
