"""The one form of a rule for an op: shape rules, kernels, decompositions and lowerings alike.

    @kernel("Split")
    def split(axis, value, *, num_split): ...

Positional parameters receive the op's inputs, and an input that is a list arrives as a tuple.
Keyword-only parameters receive the attributes of their names, or `result_count`, or
`result_specs`, the TensorSpec of each result. A rule returns its result, or a list of them.
"""

import inspect
import pkgutil
from collections.abc import Callable, Collection, Sequence
from functools import cached_property, partial
from importlib import import_module
from typing import Any, TypeAlias, TypeVar

from tf_translate.dialect.ir.schema import REQUIRED
from tf_translate.dialect.ir.signatures import grouped
from tf_translate.dialect.ir.tensors import spec_of
from tf_translate.dialect.ir.tf import TFOp

FunctionT = TypeVar("FunctionT", bound=Callable[..., Any])
KeywordSource: TypeAlias = Callable[[str, Any], Any]
"""Gives the value for a keyword, from its name and its default, which may be REQUIRED."""


class Declined(Exception):
    """A rule cannot keep TensorFlow's values for these dtypes, attributes or shapes."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)


def decline_unless(condition: object, reason: str) -> None:
    """`reason` is shown after the op's name, as in `Conv2D: the filter's size is unknown`."""
    if not condition:
        raise Declined(reason)


def op_keyword(op: TFOp, name: str, default: Any) -> Any:
    """What a rule's keyword-only parameter receives for this op."""
    if name == "result_count":
        return len(op.results)
    if name == "result_specs":
        return tuple(spec_of(result.type) for result in op.results)
    return op.attr(name, default)


def by_input(op: TFOp, operands: Sequence[Any]) -> Sequence[Any]:
    """One item for each input of the signature, from one for each operand."""
    if not op.schema.has_lists:
        return operands
    groups = grouped(op.schema.inputs, op.list_lengths(), tuple(operands))
    return [group if arg.size_attr else group[0] for arg, group in groups]


class Rule:
    """A registered function, and what its parameters ask for."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    @cached_property
    def _parameters(self) -> Collection[inspect.Parameter]:
        return inspect.signature(self.function).parameters.values()

    @cached_property
    def input_count(self) -> int | None:
        """How many of the first inputs the rule takes; None for all of them."""
        kinds = [parameter.kind for parameter in self._parameters]
        if inspect.Parameter.VAR_POSITIONAL in kinds:
            return None
        return sum(kind <= inspect.Parameter.POSITIONAL_OR_KEYWORD for kind in kinds)

    @cached_property
    def keywords(self) -> dict[str, Any]:
        """The default of each keyword-only parameter, or REQUIRED."""
        return {
            parameter.name: REQUIRED if parameter.default is parameter.empty else parameter.default
            for parameter in self._parameters
            if parameter.kind is parameter.KEYWORD_ONLY
        }

    def keyword_values(self, source: KeywordSource) -> dict[str, Any]:
        return {name: source(name, default) for name, default in self.keywords.items()}

    def call(self, inputs: Sequence[Any], source: KeywordSource) -> Any:
        return self.function(*inputs[: self.input_count], **self.keyword_values(source))

    def apply(self, op: TFOp, operands: Sequence[Any], /, **extras: Any) -> list[Any]:
        """The results for an op. `extras` are keywords that the driver offers to every rule."""

        def source(name: str, default: Any) -> Any:
            return extras[name] if name in extras else op_keyword(op, name, default)

        returned = self.call(by_input(op, operands), source)
        if returned is None:
            return []
        return returned if isinstance(returned, list) else [returned]


class RuleTable:
    """Rules by op name. The built-in ones are the modules of a package, imported on first use."""

    def __init__(self, package: str) -> None:
        self._package = package
        self._registered: dict[str, Rule] = {}

    def register(self, *op_names: str) -> Callable[[FunctionT], FunctionT]:
        """A decorator that makes a function the rule of the named ops."""
        return partial(self._add, op_names)

    def _add(self, op_names: Sequence[str], function: FunctionT) -> FunctionT:
        self._registered.update(dict.fromkeys(op_names, Rule(function)))
        return function

    @cached_property
    def rules(self) -> dict[str, Rule]:
        """Every rule. A user's wins over a built-in one."""
        earlier = dict(self._registered)
        for module in pkgutil.iter_modules(import_module(self._package).__path__):
            import_module(f"{self._package}.{module.name}")
        self._registered.update(earlier)
        return self._registered
