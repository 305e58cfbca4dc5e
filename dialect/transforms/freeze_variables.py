"""tf-freeze-variables: turn the variables of a SavedModel into constants."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Attribute, Operation, SSAValue, Use
from xdsl.passes import ModulePass

from tf_translate.dialect.analysis.constants import constant_of
from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.ir.constants import ConstantAttr, TensorAttr
from tf_translate.dialect.ir.functions import (
    enclosing_function,
    functions_of,
    nested_ops,
)
from tf_translate.dialect.ir.locations import error_at, node_name
from tf_translate.dialect.ir.tensors import static_sizes, tensor_type
from tf_translate.dialect.ir.tf_saved_model import (
    bindables_of,
    bound_arguments,
    bound_symbols,
    global_tensors_of,
    initializer_names,
)
from tf_translate.dialect.ir.traits import Variable, trait_of
from tf_translate.dialect.rewriting.editor import Editor
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.dialect.support.diagnostics import TranslateError
from tf_translate.dialect.transforms.variables.binding import bind_constants
from tf_translate.dialect.transforms.variables.handles import (
    HandleFlow,
    HandleGroup,
    functions_in_use,
    handle_of,
)
from tf_translate.dialect.transforms.variables.values import (
    READERS,
    reader_of_value,
    replace_by_identities,
    retype,
)

NO_VALUE_HINT = "name a checkpoint that holds it with -tf-checkpoint"
_WRITER_PREFIXES = ("tf.Assign", "tf.Resource", "tf.DestroyResource")


class CannotFreeze(TranslateError):
    """A variable must stay one. The module is as it was."""


@dataclass(frozen=True)
class FreezeVariablesPass(ModulePass):
    """Replace each global tensor with a constant, also where it is passed into If and While."""

    name = "tf-freeze-variables"

    partial: bool = False
    """Leave the variables that are written or have no value, which are otherwise an error."""

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        if not self.partial:
            _refuse_variable_ops(functions_in_use(op).values())
        if bindables_of(op):
            _Freezer(op, functions_in_use(op)).run(partial=self.partial)


def _refuse_variable_ops(functions: Iterable[FuncOp]) -> None:
    for op in (op for function in functions for op in nested_ops(function)):
        if (kind := trait_of(op, Variable)) and not kind.is_temporary:
            cause = f"cannot freeze the variable '{node_name(op) or op.name}'"
            hint = "values come from a SavedModel, or from -freeze with -tf-checkpoint"
            raise _refusal(op, f"{cause}: it has no value", hint)


class _Freezer:
    def __init__(self, module: ModuleOp, functions: Mapping[str, FuncOp]) -> None:
        self._module = module
        self._functions = functions
        self._initializers = {self._functions.get(name) for name in initializer_names(module)}
        self._variables = global_tensors_of(module)
        self._flow = HandleFlow(self._functions)
        self._values: dict[str, ConstantAttr[Any]] = {}
        self._types: dict[SSAValue, Attribute] = {}
        self._replaced: dict[FuncOp | None, dict[Operation, None]] = defaultdict(dict)
        """The reads, and the initializer's assignments, in each function."""

    def run(self, *, partial: bool) -> None:
        for group in self._flow.groups():
            try:
                self._plan(group)
            except CannotFreeze:
                # What only the initializer uses may stay, since no result depends on it.
                if not partial and not all(map(self._in_initializer, group.bound)):
                    raise
        if self._values:
            self._rewrite()
        bound = bound_symbols(self._functions.values())
        for symbol, variable in self._variables.items():
            if symbol not in bound:
                self._module.body.block.erase_op(variable)

    def _in_initializer(self, argument: SSAValue) -> bool:
        return argument.owner.parent_op() in self._initializers

    def _plan(self, group: HandleGroup) -> None:
        """Note how to freeze a group, or raise CannotFreeze and note nothing."""
        values = {symbol: self._variables[symbol].value for symbol in group.bound.values()}
        reads: list[Use] = []
        assigned_once: set[str] = set()
        for use in group.uses:
            if use.operation.name in READERS:
                reads.append(use)
                continue
            assigned, symbol = self._initial_value(use, group), group.bound.get(handle_of(use), "")
            if assigned is None or symbol in assigned_once:
                raise self._blocked(use, group)
            values[symbol] = assigned
            assigned_once.add(symbol)
        subject = next(iter(values))
        specs = {(value or self._variables[symbol]).spec for symbol, value in values.items()}
        if group.foreign or len({spec.dtype for spec in specs}) > 1:
            cause = "it is passed where another kind of resource is passed too"
            place = self._variables[subject]
            raise _refusal(place, f"cannot freeze the variable '{subject}': {cause}")
        for symbol, value in values.items():
            if value is None and reads:
                cause = f"cannot freeze the variable '{symbol}': it has no value"
                raise _refusal(reads[0].operation, cause, NO_VALUE_HINT)
        spec = specs.pop()
        shape, width = None if specs else static_sizes(spec.shape), spec.dtype.itemsize
        unread = TensorAttr.of(spec.dtype, shape or (), bytes(width) if width else (b"",))
        self._values |= {symbol: value or unread for symbol, value in values.items()}
        self._types |= dict.fromkeys(group.values, tensor_type(spec.dtype, shape))
        for use in group.uses:
            self._replaced[enclosing_function(use.operation)][use.operation] = None

    def _initial_value(self, use: Use, group: HandleGroup) -> TensorAttr | None:
        """The constant that the initializer gives a variable here, if nothing sees another."""
        op, handle = use.operation, handle_of(use)
        if op.name != "tf.AssignVariableOp" or handle not in group.bound:
            return None
        if not self._in_initializer(handle):
            return None
        has_earlier_value = self._variables[group.bound[handle]].value is not None
        if has_earlier_value and not handle.has_one_use():
            return None
        return constant_of(op.operands[1])

    def _blocked(self, use: Use, group: HandleGroup) -> CannotFreeze:
        op = use.operation
        symbol = self._flow.variable_of(handle_of(use)) or next(iter(group.bound.values()))
        hint = None
        if isinstance(op, ReturnOp):
            cause = "the signature returns its handle"
        elif not op.name.startswith(_WRITER_PREFIXES):
            cause = "this op needs the variable itself, and may write to it"
        elif enclosing_function(op) in self._initializers:
            cause = "the initializer does not just give it one constant value"
        else:
            cause = "this op writes to it"
            hint = (
                "-tf-written-variables=io feeds and fetches it; "
                "in a TensorFlow graph, -tf-written-variables=keep leaves it a variable"
            )
        return _refusal(op, f"cannot freeze the variable '{symbol}': {cause}", hint)

    def _rewrite(self) -> None:
        for name, function in functions_of(self._module).items():
            if name not in self._functions and not function.is_declaration:
                # It might call a function whose type is about to change.
                self._module.body.block.detach_op(function)
        retype(self._types)
        effects = Effects(self._module)
        for function in filter(self._replaced.__contains__, self._functions.values()):
            _replace_readers(function, self._replaced[function], effects)
        for function in self._functions.values():
            frozen = [(a, s) for a, s in bound_arguments(function) if s in self._values]
            if frozen:
                bind_constants(function, ((a, s, self._values[s]) for a, s in frozen))


def _replace_readers(function: FuncOp, ops: Collection[Operation], effects: Effects) -> None:
    """The ops that are not reads are the assignments of an initializer, and go."""
    if all(op.name == "tf.ReadVariableOp" for op in ops):  # As usual, and far quicker.
        replace_by_identities(ops)
        return
    with Editor(function, effects) as editor:
        rewriter = GraphRewriter(editor)
        for op in ops:
            if op.name in READERS:
                rewriter.replace(op, reader_of_value(op))
            else:
                rewriter.erase(op)


def _refusal(op: Operation, cause: str, hint: str | None = None) -> CannotFreeze:
    located = error_at(op, cause)
    return CannotFreeze(cause, located.place, hint=hint, notes=located.notes)
