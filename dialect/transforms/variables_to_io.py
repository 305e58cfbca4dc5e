"""tf-variables-to-io: takes plain functions, as the standard pipeline leaves them.

Each use of a handle becomes a use of the value that its variable has at that point. A callee is
copied, to take values in the place of handles and to give back the variables' last values.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from xdsl.context import Context
from xdsl.dialects.builtin import ArrayAttr, ModuleOp, StringAttr, SymbolRefAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, BlockArgument, Operation, SSAValue
from xdsl.passes import ModulePass

from tf_translate.dialect.analysis.call_graph import CallGraph, callee_names
from tf_translate.dialect.analysis.graph_view import graphs_of
from tf_translate.dialect.analysis.interface import named_inputs, output_names
from tf_translate.dialect.ir import functions
from tf_translate.dialect.ir import tf_saved_model as saved_model
from tf_translate.dialect.ir.conventions import CALL_SHAPES, INPUT_SHAPES
from tf_translate.dialect.ir.editing import cloned, erase_ops, retype_results
from tf_translate.dialect.ir.locations import error_at, place_of
from tf_translate.dialect.ir.tensors import tensor_type
from tf_translate.dialect.ir.tf import TFOp, create_op
from tf_translate.dialect.ir.traits import (
    PLAIN_CALLS,
    CallKind,
    CallLike,
    ForwardsOperands,
    trait_of,
)
from tf_translate.dialect.ir.xdsl_compat import replace_values
from tf_translate.dialect.rewriting.fixups import pending_producers
from tf_translate.dialect.support.diagnostics import TranslateError, warn
from tf_translate.dialect.support.names import NameSupply
from tf_translate.dialect.transforms.remove_unused_functions import remove_functions
from tf_translate.dialect.transforms.variables.handles import is_handle
from tf_translate.dialect.transforms.variables.updates import update_of_value
from tf_translate.dialect.transforms.variables.values import (
    READERS,
    reader_of_value,
    written_variables,
)

_NOT_FOR_COPIES = (functions.ORIGINAL_NAME, functions.GRADIENT, f"tf.{INPUT_SHAPES}")


@dataclass(frozen=True)
class VariablesToIOPass(ModulePass):
    """Turn each variable that a signature writes into an input NAME and an output NAME/next."""

    name = "tf-variables-to-io"
    preserves_values = False

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        variables = saved_model.global_tensors_of(op)
        written = written_variables(op, saved_model.signatures_of(op)) if variables else ()
        types = {
            s: tensor_type(*variable.spec) for s, variable in variables.items() if s in written
        }
        if not types:
            return
        copies = _Copies(op, types)
        for function in saved_model.signatures_of(op).values():
            _convert_signature(function, copies)
        for function, variant in copies.pending:
            _convert_callee(function, variant, copies)
        calls = CallGraph(op)
        remove_functions(op, calls.unused())
        bound = saved_model.bound_symbols(calls.functions.values())
        erase_ops(variables[symbol] for symbol in types.keys() - bound)


class _Variant(NamedTuple):
    """What a call needs of its callee."""

    symbol: str
    role: Literal["call", "cond", "body"]
    variables: tuple[tuple[int, str], ...]
    """The variable at each position that has a handle."""
    dropped_results: tuple[int, ...]


class _Copies:
    def __init__(self, module: ModuleOp, types: Mapping[str, Attribute]) -> None:
        self.types = types
        self.calls = CallGraph(module)
        self.pending: list[tuple[FuncOp, _Variant]] = []
        self._module = module
        self._names = NameSupply([*self.calls.functions, *saved_model.bindables_of(module)])
        self._symbols: dict[_Variant, str] = {}

    def symbol_for(self, variant: _Variant) -> SymbolRefAttr:
        if variant not in self._symbols:
            copy = cloned(self.calls.functions[variant.symbol])
            self._symbols[variant] = self._names.fresh(f"{variant.symbol}_with_state")
            copy.sym_name = StringAttr(self._symbols[variant])
            copy.attributes = {k: v for k, v in copy.attributes.items() if k not in _NOT_FOR_COPIES}
            self._module.body.block.add_op(copy)
            self.pending.append((copy, variant))
        return SymbolRefAttr(self._symbols[variant])


def _convert_signature(function: FuncOp, copies: _Copies) -> None:
    bound = {a: s for a, s in saved_model.bound_arguments(function) if s in copies.types}
    if not bound:
        return
    fed = named_inputs(function)
    supply = NameSupply([*fed, *output_names(function)])
    inputs = [supply.fresh(symbol) for symbol in bound.values()]
    for symbol, name in zip(bound.values(), inputs, strict=True):
        if name != symbol:
            cause = f"the variable '{symbol}' is the input '{name}', since its own name is taken"
            warn(cause, place_of(function))
    outputs = [supply.fresh(f"{name}/next") for name in inputs]
    results = [*saved_model.result_attrs(function), *map(saved_model.keyed, outputs)]
    thread = _Thread(function, copies)
    for position, (handle, name) in enumerate(zip(bound, inputs, strict=True), len(fed)):
        thread.add_argument(handle, bound[handle], position, saved_model.keyed(name))
    thread.finish([*thread.run(), *thread.values.values()])
    saved_model.set_result_attrs(function, results)
    if names := functions.entry_names(function):
        names = names._replace(inputs=[*names.inputs, *inputs], outputs=[*names.outputs, *outputs])
        functions.set_entry_names(function, names)


def _convert_callee(function: FuncOp, variant: _Variant, copies: _Copies) -> None:
    thread, arguments = _Thread(function, copies), function.args
    for position, symbol in variant.variables:
        thread.add_argument(arguments[position], symbol, arguments[position].index, {})
    first_values = dict(thread.values)
    results = [v for index, v in enumerate(thread.run()) if index not in variant.dropped_results]
    if variant.role == "call":
        results += thread.values.values()
    for position, symbol in variant.variables:
        if variant.role == "cond" and thread.values[symbol] is not first_values[symbol]:
            raise _refusal(function, symbol, "the condition of a loop writes to it")
        if variant.role == "body":
            if thread.variables.get(results[position]) != symbol:
                raise _refusal(function, symbol, "a loop trades its handle for another")
            results[position] = thread.values[symbol]
    thread.finish(results)
    function.res_attrs = None


class _Thread:
    """Goes through one function in order."""

    def __init__(self, function: FuncOp, copies: _Copies) -> None:
        if graphs_of(function) or len(function.body.blocks) != 1:
            hint = "run tf-standard-pipeline first"
            raise error_at(function, "only a plain function can pass on its state", hint=hint)
        self._function, self._block, self._copies = function, function.body.block, copies
        self._attrs = dict(zip(function.args, saved_model.argument_attrs(function), strict=True))
        self._erased: list[Operation] = []
        self.variables: dict[SSAValue, str] = {}
        """The variable that each handle stands for."""
        self.values: dict[str, SSAValue] = {}
        """What each variable holds at this point."""

    def add_argument(
        self, handle: SSAValue, symbol: str, position: int, attrs: Mapping[str, Attribute]
    ) -> None:
        """An argument for a variable's value, which takes over from one for its handle."""
        argument = self._block.insert_arg(self._copies.types[symbol], position)
        self._attrs[argument] = attrs
        self.variables[handle] = symbol
        self.values.setdefault(symbol, argument)

    def run(self) -> Sequence[SSAValue]:
        """Replace the ops that take a handle, and give what the function returns."""
        *body, returned = self._block.ops
        for op in body:
            symbols = [self.variables[value] for value in op.operands if value in self.variables]
            if not symbols:
                continue
            self._erased.append(op)
            if trait_of(op, ForwardsOperands):
                self._hand_over(op.results, op.operands)
            elif op.name in READERS and len(symbols) == sum(map(is_handle, op.operands)):
                op.operands = self._values_for(op.operands)
                self._hand_over(op.results, self._insert(reader_of_value(op), op).results)
            elif (call := trait_of(op, CallLike)) and call.kind in PLAIN_CALLS:
                self._convert_call(op, call, symbols[0])
            elif update := update_of_value(op, self.values[symbols[0]]):
                self.values[symbols[0]] = self._insert(update, op).results[0]
            else:
                raise _refusal(op, symbols[0], "this op has no form that works on its value")
        return returned.operands

    def finish(self, results: Sequence[SSAValue]) -> None:
        assert self._block.last_op is not None
        self._block.last_op.operands = results
        erase_ops(self._erased)
        for handle, symbol in self.variables.items():
            for use in handle.uses:
                raise _refusal(use.operation, symbol, "its handle is needed here")
            if isinstance(handle, BlockArgument):
                self._block.erase_arg(handle)
        saved_model.set_argument_attrs(self._function, [self._attrs[a] for a in self._block.args])
        retype_results(self._function)

    def _values_for(self, operands: Sequence[SSAValue]) -> list[SSAValue]:
        return [self.values[self.variables[v]] if v in self.variables else v for v in operands]

    def _insert(self, new: Operation, old: Operation) -> Operation:
        new.location = old.location
        self._block.insert_ops_before([*pending_producers(new.operands), new], old)
        return new

    def _hand_over(self, results: Sequence[SSAValue], values: Sequence[SSAValue]) -> None:
        pairs = list(zip(results, values, strict=False))
        self.variables |= {old: self.variables[new] for old, new in pairs if new in self.variables}
        replace_values({old: new for old, new in pairs if new not in self.variables})

    def _convert_call(self, op: Operation, call: CallLike, subject: str) -> None:
        if self._copies.calls.callees(op) is None:
            raise _refusal(op, subject, "it is passed to a function that has no body here")
        passed = op.operands[call.own_operands :]
        handles = tuple((i, self.variables[v]) for i, v in enumerate(passed) if v in self.variables)
        names, types, operands = callee_names(op) or [], self._copies.types, op.operands
        if call.kind is CallKind.WHILE:
            variants = [
                _Variant(names[0], "cond", handles, ()),
                _Variant(names[1], "body", handles, ()),
            ]
            result_types = list(op.result_types)
            for position, symbol in handles:
                result_types[position] = types[symbol]
            new = self._call_copies(op, call, variants, result_types)
            self._hand_over(
                op.results,
                [
                    old if old in self.variables else v
                    for old, v in zip(operands, new.results, strict=True)
                ],
            )
            self.values |= {symbol: new.results[position] for position, symbol in handles}
            return
        # A function that was traced for a gradient returns its handles, though nothing takes them.
        dropped = tuple(r.index for r in op.results if is_handle(r) and not r.uses)
        kept = [result for result in op.results if result.index not in dropped]
        symbols = list(dict.fromkeys(symbol for _, symbol in handles))
        variants = [_Variant(name, "call", handles, dropped) for name in names]
        result_types = [*(result.type for result in kept), *(types[symbol] for symbol in symbols)]
        new = self._call_copies(op, call, variants, result_types)
        self._hand_over(kept, new.results)
        self.values.update(zip(symbols, new.results[len(kept) :], strict=True))

    def _call_copies(
        self, op: Operation, call: CallLike, variants: list[_Variant], types: list[Attribute]
    ) -> Operation:
        symbols, operands = (
            list(map(self._copies.symbol_for, variants)),
            self._values_for(op.operands),
        )
        if not isinstance(op, TFOp):  # A func.call would need the very same types as its callee.
            return self._insert(
                create_op("StatefulPartitionedCall", operands, types, {"f": symbols[0]}), op
            )
        stale = {*op.schema.typing_attrs, CALL_SHAPES}
        attrs = {k: v for k, v in op.written_attrs().items() if k not in stale and k[0] != "_"}
        callees = [ArrayAttr(symbols)] if call.kind is CallKind.CASE else symbols
        attrs.update(zip(call.callees, callees, strict=True))
        return self._insert(create_op(op.schema.name, operands, types, attrs), op)


def _refusal(op: Operation, symbol: str, cause: str) -> TranslateError:
    return error_at(op, f"cannot make the variable '{symbol}' an input and an output: {cause}")
