"""Shape rules written as one line: `[*b,m,k] [*b,k,n] -> [*b,m,n]`.

Left of the arrow is a term for each of the op's first inputs, and right of it a term for each
result, or one for them all.

    [b,?,3]    a shape: a named size, any size, a fixed size
    [*b,n]     `*b` names any number of axes
    _          any shape
    $n  $[h,w] the value of a scalar input, and the shape that a vector input spells
    [@k,*@s]   the int attribute `k`, and the axes of the shape attribute `s`

A name stands for the same sizes wherever it appears.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from inspect import Parameter, Signature
from typing import Any

from tf_translate.dialect.shapes.algebra import (
    Shape,
    Tensor,
    concat,
    merge,
    merge_dims,
    with_min_rank,
    with_rank,
)
from tf_translate.dialect.shapes.registry import shape_rule


class Pattern:
    """The rule that a line spells."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def __signature__(self) -> Signature:
        attrs = dict.fromkeys(re.findall(r"@(\w+)", self.text))
        keywords = (Parameter(name, Parameter.KEYWORD_ONLY) for name in attrs)
        return Signature([Parameter("inputs", Parameter.VAR_POSITIONAL), *keywords])

    def __call__(self, *inputs: Tensor | Sequence[Tensor], **attrs: Any) -> Any:
        left, right = self.text.split("->")
        names = {f"@{name}": value for name, value in attrs.items()}
        for term, given in zip(left.split(), inputs, strict=False):
            for tensor in (given,) if isinstance(given, Tensor) else given:
                _bind(term, tensor, names)
        shapes = [_spell(term, names) for term in right.split()]
        return shapes if len(shapes) > 1 else shapes[0]


def pattern_rules(table: Mapping[str, str]) -> None:
    """Register each pattern for the ops that its key names, with spaces between them."""
    for op_names, text in table.items():
        shape_rule(*op_names.split())(Pattern(text))


def _items(term: str) -> list[str]:
    return re.findall(r"[^$\[\],]+", term)


def _bind(term: str, tensor: Tensor, names: dict[str, Any]) -> None:
    shape = tensor.shape
    if term.startswith("$"):
        shape = tensor.as_shape() if term.startswith("$[") else (tensor.scalar,)
    if term == "_" or shape is None:
        return
    items = _items(term)
    star = next((index for index, item in enumerate(items) if item.startswith("*")), None)
    if star is None:
        with_rank(shape, len(items))
    else:
        name = items.pop(star)[1:]
        with_min_rank(shape, len(items))
        stop = len(shape) - len(items) + star
        names[name] = merge(names.get(name), shape[star:stop])
        shape = shape[:star] + shape[stop:]
    for item, size in zip(items, shape, strict=True):
        if item != "?":
            names[item] = merge_dims(_size(item, names), size)


def _size(item: str, names: Mapping[str, Any]) -> Any:
    return int(item) if item.isdigit() else names.get(item)


def _spell(term: str, names: Mapping[str, Any]) -> Shape:
    if term == "_":
        return None
    return concat(*(names.get(i[1:]) if i[0] == "*" else (_size(i, names),) for i in _items(term)))
