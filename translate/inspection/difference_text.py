"""A comparison as text: a line for each difference, under the name of its function."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from tf_translate.dialect.support.diagnostics import plural, printable
from tf_translate.translate.inspection.differences import Comparison, Difference

_MARKS = {"removed": "-", "added": "+", "changed": "~"}


def comparison_text(comparison: Comparison) -> str:
    return "".join(f"{printable(line)}\n" for line in _lines(comparison))


def _lines(comparison: Comparison) -> Iterator[str]:
    differences = comparison.differences
    for function, group in groupby(differences, lambda difference: difference.function):
        if function is not None:
            yield f"In function '{function}':"
        yield from (f"{_MARKS[item.change]} {_described(item)}" for item in group)
    if differences:
        counts: Counter[str] = Counter(item.change for item in differences)
        listed = ", ".join(f"{counts[change]} {change}" for change in _MARKS if counts[change])
        yield f"{plural(len(differences), 'difference')}: {listed}."
    else:
        yield f"The models are the same: {plural(comparison.nodes, 'node')}."
    gaps = [(item.values.largest, item.node) for item in differences if item.values]
    if len(gaps) > 1 and all(gap is not None for gap, _ in gaps):
        gap, node = max(gaps)
        yield f"The largest difference in a value is {gap:.6g}, in '{node}'."
    if comparison.renamed:
        yield f"Not counted: other names for {plural(comparison.renamed, 'inner node')}."


def _described(item: Difference) -> str:
    subject = "the function" if item.op is None else f"{item.node} ({item.op})".lstrip()
    if item.change != "changed":
        return subject
    change = f"{item.old} -> {item.new}"
    if gap := item.values:
        largest = "" if gap.largest is None else f", by at most {gap.largest:.6g}"
        if gap.elements > 1:
            change = f"{gap.differing:,} of {gap.elements:,} elements differ{largest}"
        elif gap.largest is not None:
            change += f", a difference of {gap.largest:.6g}"
    return f"{subject}: {item.subject}: {change}"
