"""What running an op may do besides giving its results, seen through calls and regions."""

from __future__ import annotations

from functools import cache, cached_property

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import CallOp, FuncOp
from xdsl.ir import Operation
from xdsl.traits import IsTerminator, Pure

from tf_translate.dialect.analysis.graph_view import values_used
from tf_translate.dialect.ir.dtypes import UNKNOWN
from tf_translate.dialect.ir.functions import (
    functions_of,
    is_public,
    nested_ops,
    referenced_symbols,
)
from tf_translate.dialect.ir.tensors import find_spec
from tf_translate.dialect.ir.tf_executor import ExecutorOp
from tf_translate.dialect.ir.traits import CallLike, Effect, HasEffect, Variable, trait_of
from tf_translate.dialect.ir.xdsl_compat import operands_of, type_of
from tf_translate.dialect.support.reachability import reach


@cache
def _class_effect(cls: type[Operation]) -> Effect:
    """The effect of such an op apart from its operands, regions and callees."""
    if stated := cls.get_trait(HasEffect):
        return stated.effect
    is_pure = issubclass(cls, ExecutorOp | CallOp) or cls.has_trait(Pure)
    return Effect.PURE if is_pure or cls.has_trait(IsTerminator) else Effect.WRITES


def _own_effect(op: Operation) -> Effect:
    effect = _class_effect(type(op))
    if effect is Effect.PURE:
        for operand in operands_of(op):
            spec = find_spec(type_of(operand))
            if spec is not None and (spec.dtype.is_ref or spec.dtype is UNKNOWN):
                return Effect.READS
    return effect


class Effects:
    """The effects of a module's ops. Build it once; it stays safe while ops are only simplified.

    Functions are examined when first asked about, each once, so ones added later are seen if
    `add_function` is told of them. A callee that is missing or has no body counts as writing.
    """

    def __init__(self, module: ModuleOp) -> None:
        self._functions = functions_of(module)
        self._of_function: dict[str, Effect] = {}

    def add_function(self, function: FuncOp) -> None:
        self._functions[function.sym_name.data] = function

    @cached_property
    def has_writes(self) -> bool:
        """Whether any function writes. If none does, the order of ops never matters."""
        return any(self.of_function(name) is Effect.WRITES for name in self._functions)

    @cached_property
    def has_ref_variables(self) -> bool:
        functions = self._functions.values()
        variables = (trait_of(op, Variable) for f in functions for op in nested_ops(f))
        return any(variable and variable.is_ref for variable in variables)

    def arguments_carry_order(self, function: FuncOp) -> bool:
        """Whether a caller may rely on the function to wait for an argument.

        Once TensorFlow has inlined a call, each argument arrives when it is ready.
        """
        return not is_public(function) and self.has_writes

    def of(self, op: Operation) -> Effect:
        """The effect of an op, with all that it holds and calls. Terminators count as pure."""
        if not op.regions and not trait_of(op, CallLike):
            return _own_effect(op)
        effect, callees = _summarize([op])
        return max([effect, *map(self.of_function, callees)])

    def is_pure(self, op: Operation) -> bool:
        return self.of(op) is Effect.PURE

    def is_ordered(self, op: Operation) -> bool:
        """Whether it matters when the op runs. A read without inputs only names a feed or state."""
        effect = self.of(op)
        return effect is Effect.WRITES or (effect is Effect.READS and bool(values_used(op)))

    def is_removable(self, op: Operation) -> bool:
        """Whether the op can go once nothing uses it."""
        return self.of(op) is not Effect.WRITES and not op.has_trait(IsTerminator)

    def of_function(self, name: str) -> Effect:
        """The effect of calling the function with this symbol."""
        if name not in self._of_function:
            self._analyze(name)
        return self._of_function[name]

    def _analyze(self, root: str) -> None:
        effects = self._of_function
        callers: dict[str, list[str]] = {}

        def examine(name: str) -> set[str]:
            if name in effects:
                return set()
            function = self._functions.get(name)
            ops = [op for block in function.body.blocks for op in block.ops] if function else []
            effects[name], callees = _summarize(ops) if ops else (Effect.WRITES, set())
            for callee in callees:
                callers.setdefault(callee, []).append(name)
            return callees

        examined = list(reach([root], examine))
        for effect in (Effect.READS, Effect.WRITES):
            causes = [name for name in examined if effects[name] is effect]
            for name in reach(causes, lambda callee: callers.get(callee, ())):
                effects[name] = max(effects[name], effect)


def _summarize(roots: list[Operation]) -> tuple[Effect, set[str]]:
    """The effect of some ops apart from their callees, and those callees."""
    effect = Effect.PURE
    callees: set[str] = set()
    for root in roots:
        for op in nested_ops(root):
            effect = max(effect, _own_effect(op))
            if trait_of(op, CallLike):
                named = set(referenced_symbols(op))
                if not named:
                    effect = Effect.WRITES
                callees |= named
            if effect is Effect.WRITES:
                return effect, set()
    return effect, callees
