"""Patterns that are written as a source, a condition and a replacement, all in builder syntax.

@rewrite(lambda x: ops.mul(x, ops.sigmoid(x)))
def swish(x):
    return acme.swish(x)
"""

import inspect
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NamedTuple

from xdsl.ir import Operation, SSAValue
from xdsl.pattern_rewriter import PatternRewriter

from tf_translate.dialect import ops
from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.ir.tensors import (
    find_spec,
    spec_of,
    specs_agree,
)
from tf_translate.dialect.ir.tf import device_of
from tf_translate.dialect.rewriting.driver import Pattern
from tf_translate.dialect.rewriting.islands import is_node
from tf_translate.dialect.rewriting.matching import Match, Matcher, describe, is_kind
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.dialect.rewriting.sources import Source, SourceResult, trace
from tf_translate.dialect.support.diagnostics import plural
from tf_translate.dialect.support.graph_order import sources_first

_Function = Callable[..., Any]


def rewrite(
    *sources: _Function,
    where: _Function | None = None,
    tolerance: float = 1e-5,
    allow_shared: bool = False,
) -> Callable[[_Function], Pattern]:
    """Make a pattern that replaces any of the sources by what the decorated function builds.

    That function and the condition `where` take the parameters of a source that they name, and
    `op` and `rewriter`. `tolerance` is relative. With `allow_shared`, an inner op may have other
    users, for whom it stays. docs/patterns.md has the rules.
    """
    if not sources:
        raise ValueError("a pattern needs a source")
    traced = list(map(trace, sources))
    return lambda replacement: _Rewrite(traced, replacement, where, tolerance, allow_shared)


class _Found(NamedTuple):
    arguments: dict[str, Any]
    replaced: list[SSAValue]
    inner: list[Operation]
    roots: list[Operation]
    """The ops that give the replaced values, in the order of their block."""
    early: list[Operation]
    """The ops from the first root to the last op before another that gives a captured value."""


class _Rewrite(Pattern):
    def __init__(
        self,
        sources: Sequence[Source],
        replacement: _Function,
        condition: _Function | None,
        tolerance: float,
        allow_shared: bool,
    ) -> None:
        self.name = replacement.__name__
        self._sources = sources
        self._replacement = _by_name(replacement, sources)
        self._condition = condition and _by_name(condition, sources)
        self._tolerance = tolerance
        self._allow_shared = allow_shared

    def has_root(self, op_class: type[Operation]) -> bool:
        firsts = (source.results[0] for source in self._sources)
        return any(is_kind(op_class, f.op if isinstance(f, SourceResult) else f) for f in firsts)

    def match_and_rewrite(self, op: Operation, rewriter: PatternRewriter, /) -> None:
        if not isinstance(rewriter, GraphRewriter):
            raise TypeError(f"the pattern {self.name} runs only under apply_patterns")
        for found in self._find(op, rewriter, Matcher(rewriter, self._tolerance)):
            returned = self._replacement(found.arguments)
            if returned is None:
                continue
            if found.replaced:
                self._replace(found, self._new_values(returned, found), rewriter)
            else:  # An op without results, such as an Assert, becomes other ops or none.
                rewriter.replace(op, returned)
            return

    def why_not(self, op: Operation, rewriter: GraphRewriter) -> str:
        matcher = Matcher(rewriter, self._tolerance)
        is_found = next(self._find(op, rewriter, matcher), None) is not None
        return "its replacement returned None" if is_found else matcher.reason

    def _find(self, op: Operation, rewriter: GraphRewriter, matcher: Matcher) -> Iterator[_Found]:
        for source in self._sources:
            for match in matcher.matches(source, op):
                found = _located(source, match, op, rewriter)
                if isinstance(found, str):
                    matcher.refuse(found)
                elif reason := self._objection(found, rewriter):
                    matcher.refuse(reason)
                else:
                    yield found

    def _objection(self, found: _Found, rewriter: GraphRewriter) -> str | None:
        editor, matched = rewriter.editor, {*found.inner, *found.roots}
        for root in found.roots:
            if any(r.first_use and r not in found.replaced for r in root.results):
                return f"another result of {describe(root)} is used"
        for op in [*found.inner, *(found.roots if len(found.roots) > 1 else ())]:
            # Outside a graph, only its place keeps the read of a ref variable before a write.
            if not editor.is_pure(op) or (editor.dependencies.reads_view(op) and not is_node(op)):
                return f"{describe(op)} has an effect or reads state"
            if device_of(op) not in ("", device_of(found.roots[-1])):
                return f"{describe(op)} is on another device"
        for op in () if self._allow_shared else found.inner:
            if rewriter.is_output(op):
                return f"{describe(op)} is an output"
            users = (use.operation for result in op.results for use in result.uses)
            if other := next((user for user in users if user not in matched), None):
                return f"{describe(op)} is also used by {describe(other)}"
        if self._condition and not self._condition(found.arguments):
            return "its condition is false"
        return None

    def _new_values(self, returned: Any, found: _Found) -> list[SSAValue]:
        items: list[Any] = []
        for item in returned if isinstance(returned, tuple) else [returned]:
            items += item.results if isinstance(item, Operation) else [item]
        root = found.roots[-1]
        if len(items) != len(found.replaced):
            counts = f"{plural(len(items), 'value')} in place of {len(found.replaced)}"
            raise error_at(root, f"the pattern {self.name} gives {counts}")
        values = []
        for item, old in zip(items, found.replaced, strict=True):
            wanted = spec_of(old.type)
            value = item if isinstance(item, SSAValue) else ops.const(item, wanted.dtype).output
            given = find_spec(value.type) or wanted
            if not specs_agree(given, wanted):
                raise error_at(
                    root, f"the pattern {self.name} gives a {given} in place of a {wanted}"
                )
            values.append(value)
        return values

    def _replace(self, found: _Found, values: Sequence[SSAValue], rewriter: GraphRewriter) -> None:
        # The new ops go before the first root, so that must come after all their inputs.
        for root in reversed([op for op in found.early if op in found.roots]):
            assert root.parent is not None
            root.parent.insert_op_after(root.parent.detach_op(root), found.early[-1])
        new_values = dict(zip(found.replaced, values, strict=True))
        for root in found.roots:
            rewriter.replace(root, [], [new_values.get(result) for result in root.results])
        # Erasing them passes on the control edges that would keep them alive.
        for op in reversed(sources_first(found.inner, rewriter.editor.islands.sources)):
            if not rewriter.is_output(op) and not any(result.first_use for result in op.results):
                rewriter.erase(op)


def _by_name(function: _Function, sources: Sequence[Source]) -> Callable[[dict[str, Any]], Any]:
    """A function that passes on just the arguments that `function` names."""
    parameters = inspect.signature(function).parameters
    for source in sources:
        offered = {"op", "rewriter", *(capture.name for capture in source.captures)}
        for name, parameter in parameters.items():
            if name not in offered and parameter.default is parameter.empty:
                raise ValueError(f"{function.__name__} takes '{name}', but a source does not")
    return lambda given: function(**{name: given[name] for name in parameters if name in given})


def _located(source: Source, match: Match, op: Operation, rewriter: GraphRewriter) -> _Found | str:
    """Sort the ops of a match, or say why one replacement cannot stand for them."""
    replaced: list[SSAValue] = []
    roots: dict[Operation, None] = {}
    for each in source.results:
        root = match.ops[each.op if isinstance(each, SourceResult) else each][0]
        replaced += [root.results[each.port]] if isinstance(each, SourceResult) else root.results
        roots[root] = None
    matched = dict.fromkeys(found for several in match.ops.values() for found in several)
    if len(set(replaced)) < len(replaced) or any(root.parent is not op.parent for root in roots):
        return "its results are not distinct values of one block"
    span = _span(op, roots)
    captured = [
        v for each in match.captured.values() for v in (each if isinstance(each, tuple) else [each])
    ]
    needed = {value.owner for value in captured if isinstance(value, SSAValue)}
    cut = max((index + 1 for index, each in enumerate(span) if each in needed), default=0)
    for early in span[:cut]:
        sources = rewriter.editor.islands.sources(early)
        if early in needed if early in roots else any(each in roots for each in sources):
            return f"{describe(early)} needs one result before the inputs of another are ready"
    arguments = {"op": op, "rewriter": rewriter}
    arguments |= {capture.name: match.captured[capture] for capture in source.captures}
    inner: list[Operation] = [each for each in matched if each not in roots]
    return _Found(arguments, replaced, inner, [each for each in span if each in roots], span[:cut])


def _span(start: Operation, roots: Collection[Operation]) -> list[Operation]:
    """The ops of a block from the first root to the last, found by going both ways from one."""
    span, missing = deque([start]), set(roots) - {start}
    while missing:
        if before := span[0].prev_op:
            span.appendleft(before)
        if after := span[-1].next_op:
            span.append(after)
        missing -= {span[0], span[-1]}
    while span[0] not in roots:
        span.popleft()
    while span[-1] not in roots:
        span.pop()
    return list(span)
