"""The table of shape rules."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from tf_translate.dialect.ir.rules import FunctionT, KeywordSource, Rule, RuleTable
from tf_translate.dialect.shapes.algebra import Shape, ShapeError, Tensor, show

Results: TypeAlias = list[Shape | Tensor]
SHAPE_RULES = RuleTable("tf_translate.dialect.shapes.rules")


def shape_rule(*op_names: str) -> Callable[[FunctionT], FunctionT]:
    """Register a function as the shape rule of the named ops.

    Its positional parameters receive the op's first inputs, each a Tensor or a tuple of them.
    Keyword-only parameters receive the attributes of their names, and `result_count` the number
    of results. It returns a shape or a Tensor that holds for every result, or a list with one
    for each of the first results. It raises ShapeError if the inputs cannot be valid.
    """
    return SHAPE_RULES.register(*op_names)


def call_rule(
    rule: Rule, inputs: Sequence[Any], keywords: KeywordSource, result_count: int
) -> list[Tensor]:
    """One Tensor for each result."""
    returned = rule.call(inputs, keywords)
    if not isinstance(returned, list):
        return [_as_tensor(returned)] * result_count
    results = [_as_tensor(result) for result in returned[:result_count]]
    return results + [Tensor()] * (result_count - len(results))


def _as_tensor(result: Shape | Tensor) -> Tensor:
    tensor = result if isinstance(result, Tensor) else Tensor(result)
    if any(size is not None and size < 0 for size in tensor.shape or ()):
        raise ShapeError(f"the result would have the negative shape {show(tensor.shape)}")
    return tensor
