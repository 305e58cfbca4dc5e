"""Compare a function's values before and after one pass."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from xdsl.ir import OpResult, SSAValue

from tf_translate.dialect.analysis.call_graph import CallGraph
from tf_translate.dialect.analysis.interface import named_outputs
from tf_translate.dialect.decompositions.unsupported import UnsupportedError
from tf_translate.dialect.evaluator.differences import Trace, difference, first_to_differ
from tf_translate.dialect.evaluator.feeds import LAST_RESORT, SAMPLINGS, Sampling
from tf_translate.dialect.ir.functions import nested_ops
from tf_translate.dialect.ir.locations import error_at, place_of
from tf_translate.dialect.ir.tensors import shapes_agree
from tf_translate.dialect.pipeline.value_check.snapshots import Input, Snapshot, Trial
from tf_translate.dialect.shapes.algebra import merge
from tf_translate.dialect.support.diagnostics import TranslateError


class ValuesChanged(TranslateError):
    """A pass has changed what the module computes."""


class NotComparable(Exception):
    """The argument says why no values can be checked."""


@dataclass
class Comparison:
    pass_name: str
    before: Snapshot
    after: Snapshot
    tolerance: float

    def check(self, *, seeded: bool) -> None:
        """Try each set of inputs on which the function ran before the pass."""
        failures = self._try(SAMPLINGS if seeded else [None])
        if seeded and len(failures) == len(SAMPLINGS):
            failures = failures if self._try([LAST_RESORT]) else []
        if len(failures) == (len(SAMPLINGS) if seeded else 1):
            raise NotComparable(f"the module fails before it: {failures[0].message}")

    def _try(self, samplings: Sequence[Sampling | None]) -> list[TranslateError]:
        old_inputs, new_inputs = self._matched_inputs()
        failures = []
        for sampling in samplings:
            old, new = Trial(old_inputs, sampling), Trial(new_inputs, sampling)
            try:
                self.before.results(old)
            except TranslateError as failure:
                failures.append(failure)
            else:
                self._compare(old, new)
        return failures

    def _matched_inputs(self) -> tuple[tuple[Input, ...], tuple[Input, ...]]:
        """Inputs go by name, or by position if they were renamed. Their shapes fit both sides."""
        old, new = dict(self.before.session().inputs), self.after.session().inputs
        if not new.keys() <= old.keys() and len(new) != len(old):
            raise NotComparable("it adds inputs")
        matched = []
        for source, name in zip(new if new.keys() <= old.keys() else old, new, strict=True):
            if not shapes_agree(old[source].shape, new[name].shape):
                raise NotComparable(f"it changes the shape of the input '{name}'")
            shape = merge(old[source].shape, new[name].shape)
            old[source] = old[source]._replace(shape=shape)
            matched.append(Input(name, new[name]._replace(shape=shape), source))
        return tuple(Input(name, spec, name) for name, spec in old.items()), tuple(matched)

    def _compare(self, old: Trial, new: Trial) -> None:
        expected = self.before.results(old)
        try:
            actual = self.after.results(new)
        except UnsupportedError:
            raise
        except TranslateError as error:
            note = f"the module ran before the pass '{self.pass_name}', and fails after it"
            raise ValuesChanged(error.cause, error.place, notes=[note]) from None
        if expected.keys().isdisjoint(actual) and len(expected) == len(actual):
            expected = dict(zip(actual, expected.values(), strict=True))  # They were renamed.
        if expected and expected.keys().isdisjoint(actual):
            raise NotComparable("it leaves none of the outputs")
        for index, (subject, value) in enumerate(actual.items()):
            if how := difference(expected.get(subject, value), value, self.tolerance):
                cause = f"the pass '{self.pass_name}' changed {subject}: {how}"
                raise self._located(cause, index, old, new)

    def _located(self, cause: str, index: int, old: Trial, new: Trial) -> ValuesChanged:
        """Run both sides again with every value kept, to find the node at which they part."""
        old_trace, new_trace = Trace(), Trace()
        self.before.run(old, old_trace)
        self.after.run(new, new_trace)
        counterparts = {_identity(value): array for value, array in old_trace.values.items()}
        # Of the ops that share a location, the last stands for the node.
        nodes = {_identity(value): value for value in new_trace.values}

        @cache
        def how_differs(value: SSAValue) -> str | None:
            expected = counterparts[_identity(value)]
            return difference(expected, new_trace.values[value], self.tolerance)

        def differs(value: SSAValue) -> bool | None:
            key = _identity(value)
            is_comparable = key in counterparts and nodes.get(key) is value
            return how_differs(value) is not None if is_comparable else None

        outputs = list(named_outputs(self.after.function).values())[index : index + 1]
        first = first_to_differ(outputs, differs, CallGraph(self.after.flat))
        if first is None:
            return ValuesChanged(cause, place_of(self.after.function))
        # Flattening may have moved the op to a new function, so name it where the user sees it.
        key = first.op.name, first.op.location
        originals = [op for op in nested_ops(self.after.module) if (op.name, op.location) == key]
        located = error_at(originals[-1] if originals else first.op, cause)
        note = f"this is the first node that differs: {how_differs(first)}"
        return ValuesChanged(cause, located.place, notes=[note, *located.notes])


def _identity(value: SSAValue) -> object:
    """What a result has in common with its counterpart across a pass."""
    return (value.op.location, value.index) if isinstance(value, OpResult) else value
