"""Offer each op to rewrite patterns, in graphs and in plain functions alike."""

from __future__ import annotations

import inspect
from abc import abstractmethod
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation
from xdsl.pattern_rewriter import PatternRewriter, RewritePattern, TypeConversionPattern

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.ir.functions import nested_ops
from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.ir.xdsl_compat import ops_of
from tf_translate.dialect.rewriting.editor import Editor
from tf_translate.dialect.rewriting.explaining import Explainer, current_explainer
from tf_translate.dialect.rewriting.fixups import apply_fixups
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.dialect.rewriting.type_conversion import ConstantConversion

_REWRITES_PER_OP = 20
_SPARE_REWRITES = 10_000
_RECENT_REWRITES = 100


class Pattern(RewritePattern):
    """A pattern that is offered only the ops that it can match."""

    name: str
    needs_graph = False
    """Whether it is about control edges, so that a plain function is not offered to it."""

    @abstractmethod
    def has_root(self, op_class: type[Operation]) -> bool: ...

    def why_not(self, op: Operation, rewriter: GraphRewriter) -> str | None:
        """Why the pattern leaves an op alone, if it can tell."""
        return None


class _FunctionPattern(Pattern):
    def __init__(self, function: Callable[[Any, GraphRewriter], object]) -> None:
        self.name = function.__name__
        self._function = function
        op, *_ = inspect.signature(function, eval_str=True).parameters.values()
        self._roots = Operation if op.annotation is op.empty else op.annotation

    def has_root(self, op_class: type[Operation]) -> bool:
        return issubclass(op_class, self._roots)

    def match_and_rewrite(self, op: Operation, rewriter: PatternRewriter, /) -> None:
        if not isinstance(rewriter, GraphRewriter):
            raise TypeError(f"the pattern {self.name} runs only under apply_patterns")
        self._function(op, rewriter)


def pattern(function: Callable[[Any, GraphRewriter], object]) -> Pattern:
    """Make a pattern of `function(op, rewriter)`, for the ops that `op` is annotated with."""
    return _FunctionPattern(function)


def apply_patterns(module: ModuleOp, *patterns: RewritePattern) -> bool:
    """Rewrite until no pattern matches any more. Returns whether anything changed.

    Beyond what xDSL's PatternRewriteWalker does, patterns see through islands, a replacement keeps
    the name, device and control edges of the op, and ops are removed once nothing needs them.
    """
    if not isinstance(module, Operation) or not all(
        isinstance(p, RewritePattern) for p in patterns
    ):
        given = ", ".join(type(each).__name__ for each in (module, *patterns))
        raise TypeError(f"apply_patterns takes a module and then each pattern, but got: {given}")
    adapted = [
        ConstantConversion(p) if isinstance(p, TypeConversionPattern) else p for p in patterns
    ]
    driver = Driver(adapted, current_explainer())
    changed = False
    while driver.sweep_module(module):
        changed = True
    apply_fixups(module)
    return changed


class Driver:
    """Sweeps go from inputs to outputs, so one is enough for patterns that only look upstream."""

    def __init__(
        self, patterns: Sequence[RewritePattern], explainer: Explainer | None = None
    ) -> None:
        self._patterns = patterns
        self._explainer = explainer
        self._by_root: dict[tuple[type[Operation], bool], list[RewritePattern]] = {}
        self._rewrites_left = _SPARE_REWRITES
        self._is_first_sweep = True
        self._recent: deque[RewritePattern] = deque(maxlen=_RECENT_REWRITES)

    def sweep_module(self, module: ModuleOp) -> bool:
        effects = Effects(module)
        changed = False
        for function in ops_of(module.body.block):
            if function.parent is not None:
                with Editor(function, effects) as editor:
                    changed |= self.sweep(editor)
        self._is_first_sweep = False
        return changed

    def sweep(self, editor: Editor) -> bool:
        """Offer each op once, and a new or changed one again. Returns whether a pattern acted."""
        rewriter = GraphRewriter(editor)
        pending = list(nested_ops(editor.function))[::-1]
        if self._is_first_sweep:
            self._rewrites_left += _REWRITES_PER_OP * len(pending)
        changed = False
        while pending:
            op = pending.pop()
            if op.parent is not None and (applied := self._offer(op, rewriter)):
                changed = True
                self._count(applied, op)
                pending += [op, *reversed(rewriter.finish_match())]
        return changed

    def _patterns_for(self, op_class: type[Operation], has_graphs: bool) -> list[RewritePattern]:
        found = self._by_root.get((op_class, has_graphs))
        if found is None:
            found = self._by_root[op_class, has_graphs] = [
                each
                for each in self._patterns
                if not isinstance(each, Pattern)
                or (each.has_root(op_class) and (has_graphs or not each.needs_graph))
            ]
        return found

    def _offer(self, op: Operation, rewriter: GraphRewriter) -> RewritePattern | None:
        """Try the patterns in order, and return the one that acts."""
        patterns = self._patterns_for(type(op), rewriter.editor.islands.has_graphs)
        if self._explainer and (remark := self._explainer.about(op)):
            return self._offer_and_explain(op, rewriter, remark)
        if patterns:
            rewriter.start_match(op)
        for each in patterns:
            if _acts(each, op, rewriter):
                return each
        return None

    def _offer_and_explain(
        self, op: Operation, rewriter: GraphRewriter, remark: Callable[[str], None]
    ) -> RewritePattern | None:
        rewriter.start_match(op)
        for each in self._patterns:
            has_root = not isinstance(each, Pattern) or each.has_root(type(op))
            if has_root and _acts(each, op, rewriter):
                remark(f"{pattern_name(each)} matches")
                return each
            reason = each.why_not(op, rewriter) if isinstance(each, Pattern) else None
            reason = reason or ("it made no change" if has_root else "it is for other ops")
            remark(f"{pattern_name(each)} does not match: {reason}")
        return None

    def _count(self, applied: RewritePattern, op: Operation) -> None:
        self._recent.append(applied)
        self._rewrites_left -= 1
        if self._rewrites_left < 0:
            *others, last = dict.fromkeys(map(pattern_name, self._recent))
            subject = (
                f"patterns {', '.join(others)} and {last} never stop"
                if others
                else f"pattern {last} never stops"
            )
            hint = "a pattern must not match its own output, nor undo another's"
            raise error_at(op, f"the {subject} matching", hint=hint)


def _acts(each: RewritePattern, op: Operation, rewriter: GraphRewriter) -> bool:
    try:
        each.match_and_rewrite(op, rewriter)
    except Exception as error:
        error.add_note(f"while matching {error_at(op, '').message.removesuffix(': ')}")
        raise
    return rewriter.has_done_action or op.parent is None


def pattern_name(each: RewritePattern) -> str:
    return each.name if isinstance(each, Pattern | ConstantConversion) else type(each).__name__
