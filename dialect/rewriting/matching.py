"""Find the ways in which the source of a pattern fits the ops that end in one op."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from xdsl.ir import BlockArgument, Operation, OpResult, SSAValue
from xdsl.traits import Commutative

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.dtypes import as_dtype
from tf_translate.dialect.ir.locations import node_kind, node_name
from tf_translate.dialect.ir.rules import by_input
from tf_translate.dialect.ir.tensors import spec_of
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.traits import trait_of
from tf_translate.dialect.rewriting.queries import keeps_shape
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.dialect.rewriting.sources import (
    Capture,
    Source,
    SourceConstant,
    SourceOp,
    SourceResult,
)

_SYNONYMS = {"tf.Add": "tf.AddV2", "tf.AddV2": "tf.Add"}


class Match(NamedTuple):
    captured: dict[Capture, Any]
    ops: dict[SourceOp, tuple[TFOp, ...]]
    """A part that the source uses twice may have been computed twice."""

    @property
    def size(self) -> int:
        return len(self.captured) + len(self.ops)


class Matcher:
    """Each method yields every way to extend a match, so that a failure can try the next."""

    def __init__(self, rewriter: GraphRewriter, tolerance: float) -> None:
        self._rewriter = rewriter
        self._tolerance = tolerance
        self._furthest: float = -1
        self.reason = ""
        """Why the attempt that got furthest failed."""

    def fail(self, match: Match, reason: str) -> None:
        if match.size > self._furthest:
            self._furthest, self.reason = match.size, reason

    def refuse(self, reason: str) -> None:
        """For a whole match, which is as far as an attempt can get."""
        self._furthest, self.reason = math.inf, reason

    def matches(self, source: Source, root: Operation) -> Iterator[Match]:
        first, *others = (
            each.op if isinstance(each, SourceResult) else each for each in source.results
        )
        for match in self._op(first, root, Match({}, {})):
            yield from self._other_roots(others, match)

    def _other_roots(self, roots: Sequence[SourceOp], match: Match) -> Iterator[Match]:
        if not roots:
            yield match
            return
        self.fail(match, f"it finds no {roots[0].op_class.schema.name} on the same values")
        for candidate in self._candidates(roots[0], match):
            for longer in self._op(roots[0], candidate, match):
                yield from self._other_roots(roots[1:], longer)

    def _candidates(self, wanted: SourceOp, match: Match) -> list[Operation]:
        """The ops that may be `wanted`, found by going down from what is matched already."""
        if wanted in match.ops:
            return [match.ops[wanted][0]]
        for term in (
            t for each in wanted.terms for t in (each if isinstance(each, list) else [each])
        ):
            values: list[SSAValue] = []
            if isinstance(term, SourceResult):
                values += (v for op in self._candidates(term.op, match) for v in op.results)
            elif isinstance(captured := match.captured.get(term), SSAValue):
                values.append(captured)
            users = dict.fromkeys(use.operation for value in values for use in value.uses)
            if found := [user for user in users if is_kind(user, wanted)]:
                return found
        return []

    def _op(self, wanted: SourceOp, op: Operation, match: Match) -> Iterator[Match]:
        known = match.ops.get(wanted, ())
        if op in known:
            yield match
            return
        if not isinstance(op, TFOp) or not is_kind(op, wanted):
            self.fail(match, f"{describe(op)} is no {wanted.op_class.schema.name}")
            return
        longer: Match | None = match._replace(ops={**match.ops, wanted: (*known, op)})
        for name, required in wanted.required_attrs.items():
            longer = longer and self._attribute(op, name, required, longer)
        if longer is None:
            return
        inputs = list(by_input(op, list(op.operands)))
        yield from self._all(wanted.terms, inputs, op, longer)
        if len(inputs) == 2 and inputs[0] is not inputs[1] and _commutes(op):
            yield from self._all(wanted.terms, inputs[::-1], op, longer)

    def _attribute(self, op: TFOp, name: str, required: Any, match: Match) -> Match | None:
        actual = op.attr(name, None)
        if isinstance(required, Capture):
            return self._capture(required, actual, match)
        is_float = isinstance(required, float) and isinstance(actual, float)
        if (
            self._is_near(actual, required, dtypes.FLOAT32)
            if is_float
            else _is_same(actual, required)
        ):
            return match
        self.fail(match, f"'{name}' of {describe(op)} is {_shown(actual)}, not {_shown(required)}")
        return None

    def _all(
        self, terms: Sequence[Any], inputs: Sequence[Any], user: TFOp, match: Match
    ) -> Iterator[Match]:
        if not terms:
            yield match
            return
        for longer in self._input(terms[0], inputs[0], user, match):
            yield from self._all(terms[1:], inputs[1:], user, longer)

    def _input(self, term: Any, given: Any, user: TFOp, match: Match) -> Iterator[Match]:
        if isinstance(term, Capture):
            yield from filter(None, [self._capture(term, given, match)])
        elif isinstance(term, SourceConstant):
            yield from filter(None, [self._constant(term, given, user, match)])
        elif isinstance(term, SourceResult):
            yield from self._result(term, given, match)
        elif len(term) == len(given):
            yield from self._all(term, given, user, match)
        else:
            self.fail(match, f"{describe(user)} has a list of {len(given)}, not of {len(term)}")

    def _result(self, term: SourceResult, value: SSAValue, match: Match) -> Iterator[Match]:
        name = term.op.op_class.schema.name
        if not isinstance(value, OpResult):
            self.fail(match, f"{_shown(value)} is no {name}")
        elif value.index != term.port and is_kind(value.op, term.op):
            self.fail(
                match, f"result {value.index} of {describe(value.op)} is used, not {term.port}"
            )
        else:
            yield from self._op(term.op, value.op, match)

    def _capture(self, capture: Capture, found: Any, match: Match) -> Match | None:
        if capture not in match.captured:
            return match._replace(captured={**match.captured, capture: found})
        earlier = match.captured[capture]
        if _is_same(earlier, found):
            return match
        if isinstance(earlier, SSAValue) and isinstance(found, SSAValue):
            constant = self._rewriter.constant(found)
            if constant is not None and constant == self._rewriter.constant(earlier):
                return match
        self.fail(match, f"'{capture.name}' would be both {_shown(earlier)} and {_shown(found)}")
        return None

    def _constant(
        self, wanted: SourceConstant, value: SSAValue, user: TFOp, match: Match
    ) -> Match | None:
        constant = self._rewriter.constant(value)
        if constant is None:
            self.fail(match, f"{_shown(value)} is no constant")
        elif isinstance(wanted.dtype, str | dtypes.DType) and constant.spec.dtype is not as_dtype(
            wanted.dtype
        ):
            self.fail(match, f"{_shown(value)} is {constant.spec.dtype}, not {wanted.dtype}")
        elif isinstance(wanted.value, Capture):
            return self._capture(wanted.value, constant.numpy(), match)
        elif constant.spec.shape != np.shape(wanted.value) and not _acts_as_scalar(
            value, constant, wanted, user
        ):
            self.fail(match, f"{_shown(value)} has the shape {list(constant.data.shape)}")
        else:
            actual = constant.stored_values()[0] if constant.is_splat else constant.numpy()
            if self._is_near(actual, wanted.value, constant.spec.dtype):
                return match
            self.fail(match, f"{_shown(value)} is {_shown(actual)}, not {_shown(wanted.value)}")
        return None

    def _is_near(self, actual: Any, wanted: Any, dtype: dtypes.DType) -> bool:
        wanted = np.asarray(wanted)
        if (dtype is dtypes.STRING) != (wanted.dtype.kind in "SUO"):
            return False
        if dtype.kind not in ("float", "complex"):
            is_text = dtype is dtypes.STRING
            return bool(
                np.all(actual == (TensorAttr.from_numpy(wanted).numpy() if is_text else wanted))
            )
        wide = np.asarray(actual).astype(np.complex128)
        with np.errstate(over="ignore"):  # A narrow float may only be the nearest that there is.
            rounded = wanted.astype(dtype.numpy).astype(np.complex128)
        return bool(np.all((wide == rounded) | np.isclose(wide, wanted, self._tolerance, atol=0)))


def is_kind(op: Operation | type[Operation], wanted: SourceOp) -> bool:
    return wanted.op_class.name in (op.name, _SYNONYMS.get(op.name))


def describe(op: Operation) -> str:
    name, kind = node_name(op), node_kind(op)
    return f"an unnamed {kind}" if name is None else f"node '{name}' ({kind})"


def _commutes(op: TFOp) -> bool:
    if op.name == "tf.Add":  # It also joins strings.
        return spec_of(op.results[0].type).dtype is not dtypes.STRING
    return trait_of(op, Commutative) is not None


def _acts_as_scalar(
    value: SSAValue, constant: TensorAttr, wanted: SourceConstant, user: TFOp
) -> bool:
    """Whether a constant repeats one element, and broadcasts without changing any shape."""
    others = [operand for operand in user.operands if operand is not value]
    is_repeated = constant.is_splat and np.shape(wanted.value) == ()
    return is_repeated and user.schema.broadcasts and any(keeps_shape(o, value) for o in others)


def _is_same(first: Any, second: Any) -> bool:
    if isinstance(first, np.ndarray) or isinstance(second, np.ndarray):
        return np.array_equal(first, second)
    return bool(first == second)


def _shown(item: Any) -> str:
    if isinstance(item, OpResult):
        return describe(item.op)
    if isinstance(item, BlockArgument):
        return f"argument {item.index}"
    if isinstance(item, np.ndarray):
        return np.array2string(item, threshold=6, separator=", ").replace("\n", "")
    if isinstance(item, float):
        return f"{item:.7g}"
    return repr(item) if isinstance(item, str) else str(item)
