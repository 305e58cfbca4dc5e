"""Follow resource handles through islands, control flow and calls, to the ops that use them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Operation, SSAValue, Use

from tf_translate.dialect.analysis.call_graph import CallGraph, callee_names
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir import tf_executor as executor
from tf_translate.dialect.ir.functions import (
    enclosing_function,
    is_public,
    nested_ops,
    referenced_symbols,
)
from tf_translate.dialect.ir.tensors import find_spec
from tf_translate.dialect.ir.tf_saved_model import bound_arguments
from tf_translate.dialect.ir.traits import CallKind, CallLike, ForwardsOperands, trait_of
from tf_translate.dialect.support.reachability import components, reach


@dataclass
class HandleGroup:
    """Values that may be the same handle, and so must change type together."""

    values: list[SSAValue] = field(default_factory=list)
    bound: dict[SSAValue, str] = field(default_factory=dict)
    """The arguments among them that are bound to a variable, with its symbol."""
    foreign: list[SSAValue] = field(default_factory=list)
    """Those that come from something else."""
    uses: list[Use] = field(default_factory=list)
    """Where an op does more with one than pass it on."""


def is_handle(value: SSAValue) -> bool:
    spec = find_spec(value.type)
    return spec is not None and spec.dtype is dtypes.RESOURCE


def functions_in_use(module: ModuleOp, roots: Iterable[str] | None = None) -> dict[str, FuncOp]:
    """The functions with a body that `roots`, or else the public ones, can reach."""
    calls = CallGraph(module)
    used = map(calls.functions.get, calls.reachable(roots))
    return {f.sym_name.data: f for f in used if f is not None and not f.is_declaration}


class HandleFlow:
    """Where the handles in some functions go. Every callee must be among the functions."""

    def __init__(self, functions: Mapping[str, FuncOp]) -> None:
        self._functions = functions
        self._callers: dict[str, list[Operation]] = defaultdict(list)
        self._sources: dict[SSAValue, list[SSAValue]] = defaultdict(list)
        self._links: dict[SSAValue, list[SSAValue]] = defaultdict(list)
        self._uses: dict[SSAValue, list[Use]] = defaultdict(list)
        self._bound: dict[SSAValue, str] = {
            a: name for f in functions.values() for a, name in bound_arguments(f)
        }
        self._from_outside: set[SSAValue] = set()
        handles: list[SSAValue] = []
        for function in functions.values():
            self._from_outside.update(function.args if is_public(function) else ())
            handles += filter(is_handle, function.args)
            for op in islice(nested_ops(function), 1, None):
                handles += filter(is_handle, op.results)
                for callee in callee_names(op) or ():
                    self._callers[callee].append(op)
                if callee_names(op) is None:  # It may call them with anything.
                    named = filter(None, map(functions.get, referenced_symbols(op)))
                    self._from_outside.update(
                        argument for callee in named for argument in callee.args
                    )
        for handle in handles:
            self._follow(handle)
        first_bound: dict[str, SSAValue] = {}
        for argument, symbol in self._bound.items():
            self._link(argument, first_bound.setdefault(symbol, argument))

    def groups(self) -> Iterator[HandleGroup]:
        """The groups that hold a variable."""
        for values in components(filter(is_handle, self._bound), self._links.__getitem__):
            group = HandleGroup(values)
            for value in group.values:
                group.uses += self._uses[value]
                if value in self._bound:
                    group.bound[value] = self._bound[value]
                elif value in self._from_outside or (
                    isinstance(value.owner, Operation) and not self._sources[value]
                ):
                    group.foreign.append(value)
            yield group

    def variable_of(self, value: SSAValue) -> str | None:
        """The symbol of a variable that reaches the value."""
        origins = reach([value], self._sources.__getitem__)
        return next((self._bound[origin] for origin in origins if origin in self._bound), None)

    def _link(self, first: SSAValue, second: SSAValue) -> None:
        self._links[first].append(second)
        self._links[second].append(first)

    def _follow(self, handle: SSAValue) -> None:
        for use in handle.uses:
            receivers = self._receivers(use.operation, use.index)
            if receivers is None:
                self._uses[handle].append(use)
            for receiver in receivers or ():
                self._sources[receiver].append(handle)
                self._link(handle, receiver)

    def _receivers(self, op: Operation, index: int) -> list[SSAValue] | None:
        """The values that an operand is passed on to, or None if the op uses it itself."""
        if isinstance(op, executor.YieldOp | executor.FetchOp):
            parent = op.parent_op()
            assert parent is not None
            return [parent.results[index]]
        if isinstance(op, executor.NextIterationSinkOp):
            return [op.source.output]
        if isinstance(op, executor.ExecutorOp):
            return list(filter(is_handle, op.results))
        if trait_of(op, ForwardsOperands):
            return [op.results[index]]
        if trait_of(op, CallLike):
            return self._entered(op, index)
        if isinstance(op, ReturnOp):
            function = enclosing_function(op)
            assert function is not None
            if not is_public(function):
                callers = self._callers[function.sym_name.data]
                return [value for caller in callers for value in self._returned(caller, index)]
        return None

    def _entered(self, caller: Operation, index: int) -> list[SSAValue] | None:
        call, names = trait_of(caller, CallLike), callee_names(caller)
        if not call or not names or not all(name in self._functions for name in names):
            return None
        position = index - call.own_operands
        if position < 0 or call.kind is CallKind.FOR:
            return None
        arguments: list[SSAValue] = [self._functions[name].args[position] for name in names]
        return [*arguments, caller.results[index]] if call.kind is CallKind.WHILE else arguments

    def _returned(self, caller: Operation, index: int) -> list[SSAValue]:
        call = trait_of(caller, CallLike)
        if call and call.kind is CallKind.WHILE:
            return self._entered(caller, index) or []
        return [caller.results[index]]


def handle_of(use: Use) -> SSAValue:
    return use.operation.operands[use.index]
