"""Apply xDSL's rewrite patterns to graphs and to plain functions alike."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation, OpResult, SSAValue
from xdsl.pattern_rewriter import (
    PatternRewriter,
    PatternRewriterListener,
    PatternRewriteWalker,
    RewritePattern,
)
from xdsl.rewriter import InsertPoint

from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.ir.locations import error_at, node_name
from tf_translate.dialect.ir.tensors import TensorSpec, find_spec, shape_admits
from tf_translate.dialect.ir.tf import TFOp, constant_attr
from tf_translate.dialect.ir.tf_executor import ExecutorOp, GraphOp, IslandOp
from tf_translate.dialect.ir.traits import Effect
from tf_translate.dialect.ir.xdsl_compat import operands_of, ops_of, replace_values, set_type
from tf_translate.dialect.rewriting.repairs import pending_producers, repair
from tf_translate.dialect.support.diagnostics import TranslateError

if TYPE_CHECKING:
    from numpy.typing import NDArray

_REWRITES_PER_OP = 20
_SPARE_REWRITES = 10_000


def constant_value(value: SSAValue) -> NDArray[Any] | None:
    """The elements of a value that a Const gives, in an island or not, as a read-only array."""
    while isinstance(value, OpResult) and isinstance(island := value.op, IslandOp):
        if value is island.control:
            return None
        value = operands_of(island.terminator)[value.index]
    constant = constant_attr(value)
    return None if constant is None else constant.numpy()


def apply_patterns(module: ModuleOp, *patterns: RewritePattern) -> bool:
    """Rewrite until no pattern matches any more. Returns whether anything changed.

    Beyond what xDSL's PatternRewriteWalker does, patterns see through the islands that have no
    control edges, a replacement takes the node name of the op it replaces, and pure ops are
    removed once they lose their last use.
    """
    all_ops = list(module.walk())
    graphs = [op for op in all_ops if isinstance(op, GraphOp)]
    for graph in graphs:
        _dissolve_islands(graph)
    driver = _Driver(patterns, _SPARE_REWRITES + _REWRITES_PER_OP * len(all_ops))
    try:
        changed = PatternRewriteWalker(driver, listener=driver.listener).rewrite_module(module)
        _erase_unused(driver.orphans, module)
    except _PatternFailure as failure:
        raise failure.error from failure.error.__cause__
    finally:
        for graph in graphs:
            _restore_islands(graph)
    repair(module)
    return changed


def _dissolve_islands(graph: GraphOp) -> None:
    """Put ops directly in the graph, where their islands say no more than their operands do.

    An unused op is an output by its name. Behind a Switch or Enter, an island also stands for the
    branch or frame that its ops are in, which a new constant could not tell by itself.
    """
    in_control_flow: set[int] = set()
    replacements: dict[SSAValue, SSAValue] = {}
    dissolved = []
    for node in ops_of(graph.body):
        inner = ops_of(node.body) if isinstance(node, IslandOp) else None
        used = (value for op in (node, *(inner or ())) for value in operands_of(op))
        if inner is None or any(id(value.owner) in in_control_flow for value in used):
            in_control_flow.add(id(node))
        elif isinstance(node, IslandOp) and (op := node.wrapped) and not _is_pinned(node):
            node.body.detach_op(op)
            graph.body.insert_op_before(op, node)
            if node_name(op) is None:
                op.location = node.location
            replacements.update(zip(node.results, op.results, strict=False))
            dissolved.append(node)
    replace_values(replacements)
    for island in dissolved:
        graph.body.erase_op(island)


def _is_pinned(island: IslandOp) -> bool:
    has_control_edges = operands_of(island) or island.control.first_use
    return bool(has_control_edges or island.attributes) or _is_unused(island)


def _is_unused(op: Operation) -> bool:
    return all(result.first_use is None for result in op.results)


def _restore_islands(graph: GraphOp) -> None:
    replacements: dict[SSAValue, SSAValue] = {}
    islands = []
    for op in ops_of(graph.body):
        if not isinstance(op, ExecutorOp):
            island = IslandOp.around((), op.results, (), op.location)
            graph.body.insert_op_before(island, op)
            graph.body.detach_op(op)
            island.body.insert_op_before(op, island.terminator)
            replacements.update(zip(op.results, island.results, strict=False))
            islands.append((island, op))
    replace_values(replacements)
    for island, op in islands:
        island.terminator.operands = op.results


class _PatternFailure(BaseException):
    """Carries an error past xDSL's handler, which would print the whole module into it."""

    def __init__(self, error: Exception) -> None:
        self.error = error


class _Driver(RewritePattern):
    def __init__(self, patterns: Sequence[RewritePattern], most_rewrites: int) -> None:
        self._patterns = patterns
        self._rewrites_left = most_rewrites
        self._inserted: list[Operation] = []
        self.orphans: list[SSAValue] = []
        """The values that lost a use."""
        self.listener = PatternRewriterListener(
            operation_insertion_handler=[self._inserted.append],
            operation_replacement_handler=[self._inherit],
            operation_removal_handler=[lambda op: self.orphans.extend(operands_of(op))],
        )

    def match_and_rewrite(self, op: Operation, rewriter: PatternRewriter, /) -> None:
        before = operands_of(op)
        try:
            for pattern in self._patterns:
                pattern.match_and_rewrite(op, rewriter)
                if rewriter.has_done_action:
                    self._rewrites_left -= 1
                    if self._rewrites_left < 0:
                        raise TranslateError(
                            f"the pattern {type(pattern).__name__} never stops matching",
                            hint="a pattern must not match its own output",
                        )
                    self.orphans += before
                    self._insert_producers([op, *self._inserted], rewriter)
                    break
        except Exception as error:
            error.add_note(f"while matching {error_at(op, '').message.removesuffix(': ')}")
            raise _PatternFailure(error) from None
        self._inserted.clear()

    def _insert_producers(self, users: Sequence[Operation], rewriter: PatternRewriter) -> None:
        for user in users:
            if user.parent is not None and (producers := pending_producers(user)):
                rewriter.insert(producers, InsertPoint.before(user))

    def _inherit(self, old: Operation, results: Sequence[SSAValue | None]) -> None:
        """A new op takes over the name and device of the old, and what was known of its shapes."""
        is_first = True
        for replaced, result in zip(old.results, results, strict=True):
            new = result.op if isinstance(result, OpResult) else None
            if result is None or new is None or not (new.parent is None or new in self._inserted):
                continue
            if is_first and node_name(new) is None:
                new.location = old.location
            is_first = False
            if _is_vaguer(find_spec(result.type), find_spec(replaced.type)):
                set_type(result, replaced.type)
        if not old.results and self._inserted and node_name(self._inserted[-1]) is None:
            self._inserted[-1].location = old.location
        if device := old.attributes.get("device"):
            for new in _with_producers(self._inserted):
                if isinstance(new, TFOp):
                    new.attributes.setdefault("device", device)


def _is_vaguer(first: TensorSpec | None, second: TensorSpec | None) -> bool:
    if first is None or second is None or first.dtype is not second.dtype:
        return False
    return shape_admits(first.shape, second.shape) and not first.subtypes


def _with_producers(ops: Sequence[Operation]) -> Iterator[Operation]:
    for op in ops:
        yield from pending_producers(op)
        yield op


def _erase_unused(values: list[SSAValue], module: ModuleOp) -> None:
    effects = Effects(module)
    while values:
        op = values.pop().owner
        if not isinstance(op, TFOp | IslandOp) or op.parent is None or not _is_unused(op):
            continue
        if effects.of(op) is Effect.PURE:
            values += (value for each in op.walk() for value in operands_of(each))
            op.parent.erase_op(op)
