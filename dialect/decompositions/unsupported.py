"""The one error for all the ops that the evaluator or a lowering cannot take."""

from xdsl.ir import Operation

from tf_translate.dialect.ir.locations import place_of
from tf_translate.dialect.support.diagnostics import TranslateError, plural

NOT_FLAT = "the function is not flat; run tf-standard-pipeline first"


class UnsupportedError(TranslateError):
    """The module is sound, but has ops that cannot be run or lowered."""


class UnsupportedOps:
    def __init__(self) -> None:
        self._by_reason: dict[tuple[str, str], dict[Operation, None]] = {}

    def add(self, op: Operation, reason: str) -> None:
        self._by_reason.setdefault((op.name.removeprefix("tf."), reason), {})[op] = None

    def raise_if_any(self, action: str, *, hint: str | None = None) -> None:
        """`action` completes `2 ops cannot be`, as in `run` or `converted to ONNX`."""
        if not self._by_reason:
            return
        notes, places = [], []
        for (name, reason), ops in self._by_reason.items():
            place = place_of(next(iter(ops)))
            places.append(place._replace(node=None, op=None, function=None))
            example = "" if place.node is None else f", such as node '{place.node}'"
            if place.function is not None:
                example += f" in function '{place.function}'"
            notes.append(f"{len(ops)} x {name}{example}: {reason}")
        total = plural(sum(map(len, self._by_reason.values())), "op")
        raise UnsupportedError(f"{total} cannot be {action}", places[0], hint=hint, notes=notes)
