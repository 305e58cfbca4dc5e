"""A copy of one function as it was at some moment, which can be run."""

import contextvars
import warnings
from collections.abc import Mapping
from functools import cached_property, partial
from typing import Any, NamedTuple

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp

from tf_translate.dialect.analysis.call_graph import CallGraph
from tf_translate.dialect.evaluator.differences import Trace
from tf_translate.dialect.evaluator.feeds import Sampling, checked_feed, seeded_array
from tf_translate.dialect.evaluator.interpreter import Interpreter
from tf_translate.dialect.evaluator.session import Session
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.context import new_context
from tf_translate.dialect.ir.editing import cloned
from tf_translate.dialect.ir.functions import functions_of, is_public
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.ir.tf_saved_model import initializer_names
from tf_translate.dialect.kernels import Array
from tf_translate.dialect.kernels.resources import Resources, Variable, boxed
from tf_translate.dialect.pipeline.running import run_steps
from tf_translate.dialect.pipeline.standard import flatten

_MAX_CALLS = 100_000


class Input(NamedTuple):
    name: str
    spec: TensorSpec
    source: str
    """The name that picks its value: the one that it had before the pass."""


class Trial(NamedTuple):
    inputs: tuple[Input, ...]
    sampling: Sampling | None
    """None stands for the user's feeds."""


class Snapshot:
    def __init__(self, module: ModuleOp, name: str, feeds: Mapping[str, Any]) -> None:
        self.module = module
        self.name = name
        self._feeds = feeds
        self._results: dict[Trial, dict[str, Array]] = {}

    @cached_property
    def flat(self) -> ModuleOp:
        flat = cloned(self.module)
        with warnings.catch_warnings(action="ignore"):
            # In a context of its own, no observer sees these passes.
            contextvars.Context().run(_make_runnable, flat)
        return flat

    @property
    def function(self) -> FuncOp:
        return functions_of(self.flat)[self.name]

    def session(self, trace: Trace | None = None) -> Session:
        initial_value = partial(seeded_array, sampling=Sampling())
        resources = Resources(restarts_random_ops=True, is_quiet=True, initial_value=initial_value)
        observe = trace.record if trace else None
        interpreter = Interpreter(self.flat, resources, observe=observe, max_calls=_MAX_CALLS)
        return Session(interpreter, self.function)

    def results(self, trial: Trial) -> dict[str, Array]:
        if trial not in self._results:
            self._results[trial] = self.run(trial)
        return self._results[trial]

    def run(self, trial: Trial, trace: Trace | None = None) -> dict[str, Array]:
        """The outputs and then the variables, each under the words that name it in a message."""
        session = self.session(trace)
        feeds = {each.name: self._feed(each, trial, session.resources) for each in trial.inputs}
        outputs = session.run_unchecked(feeds)
        results = {f"the output '{name}'": value for name, value in outputs.items()}
        for held in session.resources.held.values():
            if isinstance(held, Variable) and held.name and held.value is not None:
                results[f"the variable '{held.name}'"] = held.value
        return results

    def _feed(self, wanted: Input, trial: Trial, resources: Resources) -> Array:
        _, spec, source = wanted
        if spec.dtype is dtypes.RESOURCE and len(spec.subtypes) == 1:
            value = seeded_array(source, spec.subtypes[0], trial.sampling or Sampling())
            return boxed(resources.get(source, partial(Variable, source, value)))
        if trial.sampling is None:
            return checked_feed(source, spec, self._feeds)
        return seeded_array(source, spec, trial.sampling)


def _make_runnable(module: ModuleOp) -> None:
    context = new_context()
    run_steps(context, module, "tf-ref-variables-to-resources")
    flatten(context, module)


def snapshots_of(module: ModuleOp, feeds: Mapping[str, Any]) -> dict[str, Snapshot]:
    """Each public function in a module of its own, so that it runs whatever the others hold."""
    calls, initializers = CallGraph(module), initializer_names(module)
    shared = [op for op in module.body.ops if not isinstance(op, FuncOp)]
    snapshots = {}
    for name, function in calls.functions.items():
        if is_public(function) and not function.is_declaration and name not in initializers:
            needed = filter(None, map(calls.functions.get, calls.reachable([name, *initializers])))
            copy = ModuleOp([cloned(op) for op in (*shared, *needed)], dict(module.attributes))
            snapshots[name] = Snapshot(copy, name, feeds)
    return snapshots
