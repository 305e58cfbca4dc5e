"""Follow resource handles through islands, control flow and calls, to the ops that use them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from xdsl.dialects.func import CallOp, FuncOp, ReturnOp
from xdsl.ir import Operation, SSAValue, Use

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir import tf_executor as executor
from tf_translate.dialect.ir.attributes import python_value
from tf_translate.dialect.ir.calls import CALLS, LOOPS, Call
from tf_translate.dialect.ir.functions import enclosing_function, is_public, referenced_symbols
from tf_translate.dialect.ir.tensors import find_spec
from tf_translate.dialect.ir.tf_saved_model import bound_arguments
from tf_translate.dialect.ir.xdsl_compat import item_at, operands_of, type_of
from tf_translate.dialect.support.reachability import reach

_IDENTITIES = {"tf.Identity", "tf.IdentityN", "tf.StopGradient", "tf.PreventGradient"}
_CALLERS = CALLS | {CallOp.name: Call(("callee",)), "tf.BatchFunction": Call(("f",))}


@dataclass
class HandleGroup:
    """Values that may be the same handle, and so must change type together."""

    values: list[SSAValue] = field(default_factory=list)
    bound: dict[SSAValue, str] = field(default_factory=dict)
    """The arguments among them that are bound to a variable, with its symbol."""
    strangers: list[SSAValue] = field(default_factory=list)
    """Those that come from something else."""
    uses: list[Use] = field(default_factory=list)
    """Where an op does more with one than pass it on."""


def is_handle(value: SSAValue) -> bool:
    spec = find_spec(type_of(value))
    return spec is not None and spec.dtype is dtypes.RESOURCE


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
        self._given: set[SSAValue] = set()
        handles: list[SSAValue] = []
        for function in functions.values():
            self._given.update(function.args if is_public(function) else ())
            handles += filter(is_handle, function.args)
            for op in function.body.walk():
                handles += filter(is_handle, op.results)
                for callee in _callees(op):
                    self._callers[callee].append(op)
                if op.name not in _CALLERS:  # It may call them with anything.
                    named = filter(None, map(functions.get, referenced_symbols(op)))
                    self._given.update(argument for callee in named for argument in callee.args)
        for handle in handles:
            self._follow(handle)
        first_bound: dict[str, SSAValue] = {}
        for argument, symbol in self._bound.items():
            self._link(argument, first_bound.setdefault(symbol, argument))

    def groups(self) -> Iterator[HandleGroup]:
        """The groups that hold a variable."""
        seen: set[SSAValue] = set()
        for start in self._bound:
            if start in seen or not is_handle(start):
                continue
            group = HandleGroup(list(reach([start], self._links.__getitem__)))
            seen.update(group.values)
            for value in group.values:
                group.uses += self._uses[value]
                if value in self._bound:
                    group.bound[value] = self._bound[value]
                elif value in self._given or (
                    isinstance(value.owner, Operation) and not self._sources[value]
                ):
                    group.strangers.append(value)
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
            return [item_at(parent.results, index)]
        if isinstance(op, executor.NextIterationSinkOp):
            return [op.source.results[0]]
        if isinstance(op, executor.ExecutorOp):
            return list(filter(is_handle, op.results))
        if op.name in _IDENTITIES:
            return [item_at(op.results, index)]
        if op.name in _CALLERS:
            return self._entered(op, index)
        if isinstance(op, ReturnOp):
            function = enclosing_function(op)
            assert function is not None
            if not is_public(function):
                callers = self._callers[function.sym_name.data]
                return [value for caller in callers for value in self._returned(caller, index)]
        return None

    def _entered(self, caller: Operation, index: int) -> list[SSAValue] | None:
        names = _callees(caller)
        position = index - _CALLERS[caller.name].own_operands
        if position < 0 or not all(name in self._functions for name in names):
            return None
        arguments: list[SSAValue] = [self._functions[n].body.block.args[position] for n in names]
        return [*arguments, item_at(caller.results, index)] if caller.name in LOOPS else arguments

    def _returned(self, caller: Operation, index: int) -> list[SSAValue]:
        if caller.name in LOOPS:
            return self._entered(caller, index) or []
        return [item_at(caller.results, index)]


def handle_of(use: Use) -> SSAValue:
    return operands_of(use.operation)[use.index]


def _callees(op: Operation) -> list[str]:
    names: list[str] = []
    for key in _CALLERS[op.name].callees if op.name in _CALLERS else ():
        attribute = op.get_attr_or_prop(key)
        named = () if attribute is None else python_value(attribute)
        names += [named] if isinstance(named, str) else named
    return names
