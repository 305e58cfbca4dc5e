"""The table of shape rules, and how an op's inputs and attributes reach one."""

import inspect
import pkgutil
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple, TypeAlias, TypeVar

from tf_translate.dialect.ir.schema import REQUIRED, find_schema
from tf_translate.dialect.shapes import rules
from tf_translate.dialect.shapes.algebra import Shape, ShapeError, Tensor, show

Result: TypeAlias = Shape | Tensor
Results: TypeAlias = list[Result]
Rule: TypeAlias = Callable[..., Any]
RuleT = TypeVar("RuleT", bound=Rule)

RESULT_COUNT = "result_count"
_rules: dict[str, Rule] = {}


def shape_rule(*op_names: str) -> Callable[[RuleT], RuleT]:
    """Register a function as the shape rule of the named ops.

    Its positional parameters receive the op's first inputs, each a Tensor or a tuple of them.
    Keyword-only parameters receive the attributes of their names, and `result_count` the number
    of results. It returns a shape or a Tensor that holds for every result, or a list with one
    for each of the first results. It raises ShapeError if the inputs cannot be valid.
    """

    def register(rule: RuleT) -> RuleT:
        _rules.update(dict.fromkeys(op_names, rule))
        return rule

    return register


@cache
def all_rules() -> Mapping[str, Rule]:
    """Every rule by op name. A user's rule wins over a built-in one."""
    earlier = dict(_rules)
    for module in pkgutil.iter_modules(rules.__path__):
        import_module(f"{rules.__name__}.{module.name}")
    _rules.update(earlier)
    return _rules


class Parameters(NamedTuple):
    input_count: int | None
    """None for a rule that takes them all."""
    keywords: dict[str, Any]
    """The default of each, or REQUIRED."""


@cache
def parameters_of(rule: Rule) -> Parameters:
    declared = inspect.signature(rule).parameters.values()
    kinds = [parameter.kind for parameter in declared]
    count = sum(kind <= inspect.Parameter.POSITIONAL_OR_KEYWORD for kind in kinds)
    return Parameters(
        None if inspect.Parameter.VAR_POSITIONAL in kinds else count,
        {
            parameter.name: REQUIRED if parameter.default is parameter.empty else parameter.default
            for parameter in declared
            if parameter.kind is parameter.KEYWORD_ONLY
        },
    )


def call_rule(
    rule: Rule, inputs: Sequence[Any], attr: Callable[[str, Any], Any], result_count: int
) -> list[Tensor]:
    """One Tensor for each result. `attr(name, default)` gives the op's attributes."""
    input_count, keywords = parameters_of(rule)
    attrs = {
        name: result_count if name == RESULT_COUNT else attr(name, default)
        for name, default in keywords.items()
    }
    returned = rule(*inputs[:input_count], **attrs)
    if not isinstance(returned, list):
        return [_as_tensor(returned)] * result_count
    results = [_as_tensor(result) for result in returned[:result_count]]
    return results + [Tensor()] * (result_count - len(results))


def _as_tensor(result: Any) -> Tensor:
    tensor = result if isinstance(result, Tensor) else Tensor(result)
    if any(size is not None and size < 0 for size in tensor.shape or ()):
        raise ShapeError(f"the result would have the negative shape {show(tensor.shape)}")
    return tensor


def run_rule(
    op_name: str,
    inputs: Sequence[Tensor | Sequence[Tensor]],
    attrs: Mapping[str, Any] | None = None,
    result_count: int | None = None,
) -> list[Tensor]:
    """Run one rule without any IR. Attributes that are left out take the op's defaults."""
    schema = find_schema(op_name)
    assert schema is not None
    known = {attr.name: attr.default for attr in schema.attrs if attr.default is not REQUIRED}
    known.update(attrs or {})
    count = len(schema.outputs) if result_count is None else result_count
    return call_rule(all_rules()[op_name], inputs, known.get, count)
