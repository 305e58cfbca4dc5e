"""Decoders for connectionist temporal classification. Inputs are [time, batch, class] logits."""

import heapq
import math
from itertools import groupby
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from tf_translate.dialect.kernels.arrays import Array, axis_index, require, require_rank, vector
from tf_translate.dialect.kernels.layouts import by_part, sparse_from_rows
from tf_translate.dialect.kernels.registry import kernel

Labels: TypeAlias = tuple[int, ...]


def _sequences(logits: Array, lengths: Array) -> list[Array]:
    require_rank(3, inputs=logits)
    steps, batch, classes = logits.shape
    require(steps and classes, "there must be at least one step and one class")
    sizes = vector(lengths, "sequence_length")
    require(len(sizes) == batch and max(sizes, default=0) <= steps, "the lengths do not fit")
    return [logits[: max(size, 0), example] for example, size in enumerate(sizes)]


def _merged(labels: Any, merges_repeats: bool) -> list[int]:
    return [label for label, _ in groupby(labels)] if merges_repeats else list(labels)


@kernel("CTCGreedyDecoder")
def greedy(logits: Array, lengths: Array, *, merge_repeated: bool, blank_index: int) -> list[Any]:
    sequences = _sequences(logits, lengths)
    blank = axis_index(blank_index, logits.shape[2])
    paths = (_merged(each.argmax(axis=1).tolist(), merge_repeated) for each in sequences)
    decoded = [[label for label in path if label != blank] for path in paths]
    costs = [(-each.max(axis=1)).sum() for each in sequences]
    return [*sparse_from_rows(decoded), np.reshape(costs, (-1, 1))]


class _Odds(NamedTuple):
    """The log probabilities of the paths that spell some labels, by how they end."""

    total: float
    in_blank: float
    in_label: float


def _before(label: int, labels: Labels, odds: _Odds) -> float:
    """Of the paths that the label extends. A repeated one counts only after a blank."""
    return odds.in_blank if labels[-1:] == (label,) else odds.total


def _advanced(beams: dict[Labels, _Odds], step: Array, width: int) -> dict[Labels, _Odds]:
    """The best beams after one more step, whose last class is the blank."""
    *of_label, of_blank = step.tolist()
    kept = {}
    for labels, odds in beams.items():
        in_label, in_blank = odds.in_label, odds.total + of_blank
        if labels:
            if parent := beams.get(labels[:-1]):
                in_label = np.logaddexp(in_label, _before(labels[-1], labels[:-1], parent))
            in_label += of_label[labels[-1]]
        kept[labels] = _Odds(np.logaddexp(in_blank, in_label), in_blank, in_label)
    worst_first = sorted((odds.total, labels) for labels, odds in kept.items())
    abandoned = set()  # TensorFlow does not extend a beam that it has dropped and met again.

    def is_good(total: float) -> bool:
        return total > (worst_first[0][0] if len(kept) == width else -math.inf)

    for labels, odds in sorted(beams.items(), key=lambda beam: -beam[1].total):
        if labels in abandoned or not is_good(odds.total):
            continue
        for label, logit in enumerate(of_label):
            longer, total = (*labels, label), logit + _before(label, labels, odds)
            if longer in kept:
                continue
            if not is_good(total):
                abandoned.add(longer)
                continue
            if len(kept) == width:
                del kept[heapq.heappop(worst_first)[1]]
            kept[longer] = _Odds(total, -math.inf, total)
            heapq.heappush(worst_first, (total, longer))
    return kept


@kernel("CTCBeamSearchDecoder")
def beam_search(
    logits: Array, lengths: Array, *, beam_width: int, top_paths: int, merge_repeated: bool
) -> list[Any]:
    best = []
    for sequence in _sequences(logits, lengths):
        beams: dict[Labels, _Odds] = {(): _Odds(0, 0, -math.inf)}
        for step in sequence.astype(np.float64):
            beams = _advanced(beams, step - np.logaddexp.reduce(step), beam_width)
        require(top_paths <= len(beams), f"there are only {len(beams)} paths, not {top_paths}")
        best.append(sorted(beams.items(), key=lambda beam: -beam[1].total)[:top_paths])
    decoded = [
        sparse_from_rows([_merged(paths[rank][0], merge_repeated) for paths in best])
        for rank in range(top_paths)
    ]
    totals = np.reshape([odds.total for paths in best for _, odds in paths], (-1, top_paths))
    return [*by_part(decoded), totals]
