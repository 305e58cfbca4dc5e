"""Offer each op to rewrite patterns, in graphs and in plain functions alike."""

from __future__ import annotations

import inspect
from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation, SSAValue
from xdsl.pattern_rewriter import PatternRewriter, RewritePattern

from tf_translate.dialect.analysis.constants import constant_of
from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.ir.functions import nested_ops
from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.ir.xdsl_compat import ops_of
from tf_translate.dialect.rewriting.editor import Editor
from tf_translate.dialect.rewriting.fixups import apply_fixups
from tf_translate.dialect.rewriting.rewriter import GraphRewriter

if TYPE_CHECKING:
    from numpy.typing import NDArray

_REWRITES_PER_OP = 20
_SPARE_REWRITES = 10_000
_RECENT_REWRITES = 100


class Pattern(RewritePattern):
    """A pattern that is offered only the ops that it can match."""

    name: str

    def has_root(self, op_class: type[Operation]) -> bool:
        raise NotImplementedError


class pattern(Pattern):
    """Makes a pattern of `function(op, rewriter)`, for the ops that `op` is annotated with."""

    def __init__(self, function: Callable[[Any, GraphRewriter], object]) -> None:
        self.name = function.__name__
        self._function = function
        op, *_ = inspect.signature(function, eval_str=True).parameters.values()
        self._roots = Operation if op.annotation is op.empty else op.annotation

    def has_root(self, op_class: type[Operation]) -> bool:
        return issubclass(op_class, self._roots)

    def match_and_rewrite(self, op: Operation, rewriter: PatternRewriter, /) -> None:
        assert isinstance(rewriter, GraphRewriter)
        self._function(op, rewriter)


def constant_value(value: SSAValue) -> NDArray[Any] | None:
    """The elements of a constant, seen through islands and Identity, as a read-only array."""
    constant = constant_of(value)
    return None if constant is None else constant.numpy()


def apply_patterns(module: ModuleOp, *patterns: RewritePattern) -> bool:
    """Rewrite until no pattern matches any more. Returns whether anything changed.

    Beyond what xDSL's PatternRewriteWalker does, patterns see through islands, a replacement keeps
    the name, device and control edges of the op, and ops are removed once nothing needs them.
    """
    driver = Driver(patterns)
    changed = False
    while driver.sweep_module(module):
        changed = True
    apply_fixups(module)
    return changed


class Driver:
    """Sweeps go from inputs to outputs, so one is enough for patterns that only look upstream."""

    def __init__(self, patterns: Sequence[RewritePattern]) -> None:
        self._patterns = patterns
        self._by_root: dict[type[Operation], list[RewritePattern]] = {}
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
            if op.parent is not None and self._offer(op, rewriter):
                changed = True
                pending += [op, *reversed(rewriter.finish_match())]
        return changed

    def _patterns_for(self, op_class: type[Operation]) -> list[RewritePattern]:
        if op_class not in self._by_root:
            self._by_root[op_class] = [
                each
                for each in self._patterns
                if not isinstance(each, Pattern) or each.has_root(op_class)
            ]
        return self._by_root[op_class]

    def _offer(self, op: Operation, rewriter: GraphRewriter) -> bool:
        """Try the patterns in order until one acts."""
        patterns = self._patterns_for(type(op))
        if patterns:
            rewriter.start_match(op)
        for each in patterns:
            try:
                each.match_and_rewrite(op, rewriter)
            except Exception as error:
                error.add_note(f"while matching {error_at(op, '').message.removesuffix(': ')}")
                raise
            if rewriter.has_done_action or op.parent is None:
                self._count(each, op)
                return True
        return False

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


def pattern_name(each: RewritePattern) -> str:
    return each.name if isinstance(each, Pattern) else type(each).__name__
