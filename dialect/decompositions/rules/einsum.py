"""Einsum, as transposes around one matrix product."""

from collections.abc import Sequence
from typing import NamedTuple

from tf_translate.dialect import ops
from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.shaping import reshape, transpose
from tf_translate.dialect.decompositions.sizes import Size, product, size_of, sizes_of
from tf_translate.dialect.decompositions.values import Value, rank_of
from tf_translate.dialect.shapes.algebra import require


class _Term(NamedTuple):
    """A tensor, with a label for each axis. Those of an ellipsis count from its end, as `.1`."""

    value: Value
    labels: list[str]

    def arranged(self, labels: Sequence[str]) -> Value:
        return transpose(self.value, list(map(self.labels.index, labels)))

    def sizes(self, labels: Sequence[str]) -> list[Size]:
        return [size_of(self.value, self.labels.index(label)) for label in labels]


def _labels(subscripts: str, unnamed: int) -> list[str]:
    before, ellipsis, after = subscripts.partition("...")
    require(ellipsis or not unnamed, f"'{subscripts}' has too few labels")
    return [*before, *(f".{index}" for index in range(unnamed, 0, -1)), *after]


def _without_repeats(term: _Term) -> _Term:
    """A label that an input has twice picks the diagonal."""
    for label in term.labels:
        while term.labels.count(label) > 1:
            pair = [axis for axis, each in enumerate(term.labels) if each == label][:2]
            rest = [axis for axis in range(len(term.labels)) if axis not in pair]
            diagonal = ops.matrix_diag_part(transpose(term.value, rest + pair))
            term = _Term(diagonal, [*(term.labels[axis] for axis in rest), label])
    return term


def _summed(term: _Term, needed: Sequence[str]) -> _Term:
    axes = [axis for axis, label in enumerate(term.labels) if label not in needed]
    kept = [label for label in term.labels if label in needed]
    return _Term(ops.sum_(term.value, axes), kept) if axes else term


def _contracted(left: _Term, right: _Term, output: Sequence[str]) -> _Term:
    left, right = _summed(left, [*right.labels, *output]), _summed(right, [*left.labels, *output])
    shared = [label for label in left.labels if label in right.labels]
    batch = [label for label in shared if label in output]
    inner = [label for label in shared if label not in output]
    rows = [label for label in left.labels if label not in shared]
    columns = [label for label in right.labels if label not in shared]

    def matrices(term: _Term, first: list[str], second: list[str]) -> Value:
        sizes = [*term.sizes(batch), product(term.sizes(first)), product(term.sizes(second))]
        return reshape(term.arranged(batch + first + second), sizes)

    multiply = ops.batch_mat_mul_v2 if batch else ops.mat_mul
    result = multiply(matrices(left, rows, inner), matrices(right, inner, columns))
    sizes = [*sizes_of(result)[:-2], *left.sizes(rows), *right.sizes(columns)]
    return _Term(reshape(result, sizes), batch + rows + columns)


def _laid_out(term: _Term, output: Sequence[str]) -> Value:
    """A label that the output has twice puts the values on a diagonal."""
    value, labels = term
    for label in dict.fromkeys(output):
        for _ in range(output.count(label) - 1):
            axis = labels.index(label)
            order = [*range(axis), *range(axis + 1, len(labels)), axis]
            value = ops.matrix_diag(transpose(value, order))
            labels = [*(labels[each] for each in order), label]
    remaining = {label: [i for i, each in enumerate(labels) if each == label] for label in labels}
    return transpose(value, [remaining[label].pop(0) for label in output])


@decomposition("Einsum")
def einsum(inputs: Sequence[Value], *, equation: str) -> Value:
    require(len(inputs) <= 2, "it takes one or two inputs")
    given, _, wanted = equation.partition("->")
    terms, most_unnamed = [], 0
    for value, subscripts in zip(inputs, given.split(","), strict=True):
        unnamed = rank_of(value) - len(subscripts.replace("...", ""))
        terms.append(_without_repeats(_Term(value, _labels(subscripts, unnamed))))
        most_unnamed = max(most_unnamed, unnamed)
    output = _labels(wanted, most_unnamed)
    if len(terms) == 1:
        return _laid_out(_summed(terms[0], output), output)
    return _laid_out(_contracted(terms[0], terms[1], output), output)


@decomposition("XlaEinsum")
def xla_einsum(a: Value, b: Value, *, equation: str) -> Value:
    return einsum([a, b], equation=equation)
