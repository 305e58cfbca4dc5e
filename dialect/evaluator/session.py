"""A module with its state: run its functions by the names of their inputs and outputs."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation

from tf_translate.dialect.analysis.interface import named_inputs, output_names
from tf_translate.dialect.evaluator.feeds import checked_feeds
from tf_translate.dialect.evaluator.interpreter import Interpreter
from tf_translate.dialect.ir import tf_saved_model
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.functions import MAIN, functions_of
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.tensors import TensorSpec, spec_of
from tf_translate.dialect.ir.traits import Placeholder, trait_of
from tf_translate.dialect.kernels import Array
from tf_translate.dialect.kernels.resources import Resources, Variable, boxed


class Session:
    """Runs one function. Its variables and tables last from one run to the next."""

    def __init__(self, interpreter: Interpreter, function: FuncOp) -> None:
        self._interpreter = interpreter
        self._function = function
        self.resources = interpreter.resources
        functions = interpreter.call_graph.functions
        names = tf_saved_model.initializer_names(interpreter.module)
        self._pending_initializers = [functions[n] for n in names if functions[n] is not function]
        interpreter.check_support([function, *self._pending_initializers])
        self._bound = {
            symbol: self._bound_value(op)
            for symbol, op in tf_saved_model.bindables_of(interpreter.module).items()
        }
        self.inputs: dict[str, TensorSpec] = {
            name: spec_of(argument.type) for name, argument in named_inputs(function).items()
        }
        """The arguments that must be fed, and the Placeholder nodes."""
        self.defaulted_inputs: dict[str, TensorSpec] = {}
        for op in function.body.ops:
            self._note_placeholder(op)

    def _bound_value(self, op: tf_saved_model.BindableOp) -> Array:
        if isinstance(op, tf_saved_model.AssetOp):
            return np.array(os.fsencode(op.filename), object)
        assert isinstance(op, tf_saved_model.GlobalTensorOp)
        value = op.value.numpy() if isinstance(op.value, TensorAttr) else None
        return boxed(self.resources.get(op, lambda: Variable(op.symbol, value)))

    def _note_placeholder(self, op: Operation) -> None:
        placeholder, name = trait_of(op, Placeholder), node_name(op)
        if placeholder and name is not None:
            inputs = self.defaulted_inputs if placeholder.has_default else self.inputs
            inputs[name] = spec_of(op.results[0].type)

    def run(self, feeds: Mapping[str, Any]) -> dict[str, Array]:
        """Check the feeds, and give each output."""
        specs = self.inputs | self.defaulted_inputs
        return self.run_unchecked(checked_feeds(specs, feeds, self.defaulted_inputs))

    def run_unchecked(self, feeds: Mapping[str, Array]) -> dict[str, Array]:
        self._interpreter.placeholders = feeds
        while self._pending_initializers:
            self._call(self._pending_initializers.pop(0), feeds)
        results = self._call(self._function, feeds)
        return dict(zip(output_names(self._function), results, strict=True))

    def _call(self, function: FuncOp, feeds: Mapping[str, Array]) -> list[Array]:
        values = {argument: feeds[name] for name, argument in named_inputs(function).items()}
        for argument, symbol in tf_saved_model.bound_arguments(function):
            values[argument] = self._bound[symbol]
        return self._interpreter.call(function, [values[argument] for argument in function.args])


def initialized_resources(module: ModuleOp) -> Resources:
    """The tables of a frozen module, as its initializers leave them."""
    interpreter = Interpreter(module)
    if names := tf_saved_model.initializer_names(module):
        Session(interpreter, functions_of(module)[names[-1]]).run_unchecked({})
    return interpreter.resources


def main_session(module: ModuleOp) -> Session:
    return Session(Interpreter(module), functions_of(module)[MAIN])
