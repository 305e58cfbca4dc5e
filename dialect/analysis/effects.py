"""What running an op may do besides giving its results, seen through calls and regions."""

from __future__ import annotations

from enum import IntEnum
from functools import cache, cached_property

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import CallOp, FuncOp
from xdsl.ir import Operation
from xdsl.traits import IsTerminator, Pure

from tf_translate.dialect.ir.calls import CALLS
from tf_translate.dialect.ir.dtypes import UNKNOWN
from tf_translate.dialect.ir.functions import (
    functions_of,
    is_public,
    nested_ops,
    referenced_symbols,
)
from tf_translate.dialect.ir.tensors import find_spec
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_executor import ExecutorOp
from tf_translate.dialect.ir.xdsl_compat import operands_of, ops_of, type_of


class Effect(IntEnum):
    """Ordered, so that `max` gives the effect of several ops."""

    PURE = 0
    """The op may be merged, folded, moved and dropped."""
    READS = 1
    """It may be dropped if unused, but not merged, nor moved across a write."""
    WRITES = 2
    """It changes state, is random, may stop the run, or is unknown: it must stay as it is."""


# These do only what the functions that they name do.
_CALLERS = frozenset({"For", *(name.removeprefix("tf.") for name in CALLS)})
# These look at state or at feeds, or name a piece of state, and change nothing.
_READERS = frozenset(
    {
        *("Placeholder", "PlaceholderV2", "PlaceholderWithDefault", "FakeParam"),
        *("VarHandleOp", "ReadVariableOp", "_ReadVariablesOp", "VarIsInitializedOp"),
        *("VariableShape", "ResourceGather", "ResourceGatherNd"),
        *("Variable", "VariableV2", "IsVariableInitialized", "RefIdentity"),
        *("HashTable", "HashTableV2", "LookupTableFind", "LookupTableFindV2"),
        *("LookupTableSize", "LookupTableSizeV2", "LookupTableExport", "LookupTableExportV2"),
        *("TensorArraySizeV2", "TensorArraySizeV3", "Empty", "DeepCopy"),
    }
)
# Their signatures look pure, but they write into an operand, or talk to other devices or hosts.
_WRITER_PREFIXES = ("Inplace", "Sdca", "DTensor", "Relayout", "Copy", "RegisterDataset", "Snapshot")
_REF_VARIABLES = frozenset({"tf.Variable", "tf.VariableV2", "tf.TemporaryVariable"})


@cache
def _class_effect(cls: type[Operation]) -> Effect:
    """The effect of such an op apart from its operands, regions and callees."""
    if not issubclass(cls, TFOp):
        is_pure = issubclass(cls, ExecutorOp | CallOp) or cls.has_trait(Pure)
        return Effect.PURE if is_pure or cls.has_trait(IsTerminator) else Effect.WRITES
    name = cls.schema.name
    if name in _CALLERS or name == "NoOp":
        return Effect.PURE
    if name in _READERS:
        return Effect.READS
    if not cls.schema.is_pure or name.startswith(_WRITER_PREFIXES):
        return Effect.WRITES
    # A dataset can hold a seed generator or a cache, so two equal ones are not one.
    return Effect.READS if "Dataset" in name else Effect.PURE


@cache
def _calls_functions(cls: type[Operation]) -> bool:
    return cls.schema.name in _CALLERS if issubclass(cls, TFOp) else cls is CallOp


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
        return any(op.name in _REF_VARIABLES for f in functions for op in nested_ops(f))

    def arguments_carry_order(self, function: FuncOp) -> bool:
        """Whether a caller may rely on the function to wait for an argument.

        Once TensorFlow has inlined a call, each argument arrives when it is ready.
        """
        return not is_public(function) and self.has_writes

    def of(self, op: Operation) -> Effect:
        """The effect of an op, with all that it holds and calls. Terminators count as pure."""
        if not op.regions and not _calls_functions(type(op)):
            return _own_effect(op)
        effect, callees = _summarize([op])
        return max([effect, *map(self.of_function, callees)])

    def is_pure(self, op: Operation) -> bool:
        return self.of(op) is Effect.PURE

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
        pending = [root]
        while pending:
            name = pending.pop()
            if name in effects:
                continue
            function = self._functions.get(name)
            if function is None or function.is_declaration:
                effects[name] = Effect.WRITES
                continue
            body = [op for block in function.body.blocks for op in ops_of(block)]
            effects[name], callees = _summarize(body)
            for callee in callees:
                callers.setdefault(callee, []).append(name)
            pending += callees
        # An effect can rise only twice, so this ends in linear time even with recursion.
        pending = list(callers)
        while pending:
            callee = pending.pop()
            for caller in callers.get(callee, ()):
                if effects[caller] < effects[callee]:
                    effects[caller] = effects[callee]
                    pending.append(caller)


def _summarize(roots: list[Operation]) -> tuple[Effect, set[str]]:
    """The effect of some ops apart from their callees, and those callees."""
    effect = Effect.PURE
    callees: set[str] = set()
    for root in roots:
        for op in nested_ops(root):
            effect = max(effect, _own_effect(op))
            if _calls_functions(type(op)):
                named = set(referenced_symbols(op))
                if not named:
                    effect = Effect.WRITES
                callees |= named
            if effect is Effect.WRITES:
                return effect, set()
    return effect, callees
