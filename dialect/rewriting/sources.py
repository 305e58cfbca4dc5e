"""The source of a declarative pattern: what its builder calls describe, in place of ops."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from tf_translate.dialect.builders import TRACER
from tf_translate.dialect.ir.attributes import python_value, to_attribute
from tf_translate.dialect.ir.schema import ArgSchema
from tf_translate.dialect.ir.tf import TFOp, python_name


@dataclass(frozen=True, eq=False)
class Capture:
    """A parameter of the source. It stands for any operand or attribute, the same at each place."""

    name: str


@dataclass(frozen=True, eq=False)
class SourceConstant:
    value: Any
    """A Capture, or the data that the constant must have."""
    dtype: Any = None


@dataclass(frozen=True, eq=False)
class SourceOp:
    op_class: type[TFOp]
    terms: Sequence[Any]
    """For each input a Capture, SourceConstant or SourceResult, or a list of those."""
    required_attrs: Mapping[str, Any]
    """Each is a Capture or a Python value."""

    @property
    def results(self) -> list[SourceResult]:
        count = sum(map(self._length, self.op_class.schema.outputs))
        return [SourceResult(self, index) for index in range(count)]

    def __getattr__(self, name: str) -> Any:
        """An output by its name, as on a real op."""
        start = 0
        for output in self.op_class.schema.outputs:
            stop = start + self._length(output)
            if name in (output.name, python_name(output.name)):
                results = tuple(SourceResult(self, index) for index in range(start, stop))
                return results if output.size_attr else results[0]
            start = stop
        raise AttributeError(f"{self.op_class.name} has no output '{name}'")

    def _length(self, output: ArgSchema) -> int:
        if not output.size_attr:
            return 1
        inputs = zip(self.op_class.schema.inputs, self.terms, strict=True)
        alike = (term for arg, term in inputs if arg.size_attr == output.size_attr)
        size = self.required_attrs.get(output.size_attr, next(alike, None))
        if not isinstance(size, int | Sequence):
            raise ValueError(f"{self.op_class.name}: the source must tell '{output.size_attr}'")
        return size if isinstance(size, int) else len(size)


@dataclass(frozen=True)
class SourceResult:
    op: SourceOp
    port: int


class Source(NamedTuple):
    captures: Sequence[Capture]
    results: Sequence[SourceOp | SourceResult]
    """What the replacement stands for. An op means all its results."""


def trace(source: Callable[..., Any]) -> Source:
    """Call a function on Captures, with builders that only take notes."""
    captures = [Capture(name) for name in inspect.signature(source).parameters]
    mentioned: set[Capture] = set()

    def note(op_class: type[TFOp], inputs: Sequence[Any], attrs: Mapping[str, Any]) -> object:
        items = [i for each in inputs for i in (each if isinstance(each, list | tuple) else [each])]
        mentioned.update(item for item in (*items, *attrs.values()) if isinstance(item, Capture))
        return _describe(op_class, inputs, attrs)

    token = TRACER.set(note)
    try:
        returned = source(*captures)
    finally:
        TRACER.reset(token)
    results = list(returned) if isinstance(returned, list | tuple) else [returned]
    if not results or not all(isinstance(each, SourceOp | SourceResult) for each in results):
        raise ValueError("the source of a pattern must return what builders give, but no constant")
    if unused := [capture.name for capture in captures if capture not in mentioned]:
        raise ValueError(f"the source of a pattern does not use its parameter '{unused[0]}'")
    return Source(captures, results)


def _describe(op_class: type[TFOp], inputs: Sequence[Any], attrs: Mapping[str, Any]) -> object:
    schema = op_class.schema
    if schema.name == "Const":
        return SourceConstant(_or_anything(attrs["value"]), attrs["dtype"])
    terms = [
        list(map(_term, given)) if arg.size_attr and isinstance(given, Sequence) else _term(given)
        for arg, given in zip(schema.inputs, inputs, strict=True)
    ]
    required = {}
    for name, given in attrs.items():
        declared, value = schema.attr[name], _or_anything(given)
        if value is None and declared.kind != "shape":
            value = declared.default
        is_open = isinstance(value, Capture)
        required[name] = value if is_open else python_value(to_attribute(value, declared.kind))
    return SourceOp(op_class, terms, required)


def _or_anything(given: Any) -> Any:
    return Capture("...") if given is Ellipsis else given


def _term(given: Any) -> Capture | SourceConstant | SourceResult:
    given = _or_anything(given)
    if isinstance(given, SourceOp):
        if len(given.results) != 1:
            raise ValueError(f"{given.op_class.name} has several results; choose one")
        return given.results[0]
    is_term = isinstance(given, Capture | SourceConstant | SourceResult)
    return given if is_term else SourceConstant(given)
