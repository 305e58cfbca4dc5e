"""Say, for chosen nodes, why each pattern matches or does not."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from xdsl.ir import Operation

from tf_translate.dialect.ir.locations import node_name, place_of
from tf_translate.dialect.support.diagnostics import Diagnostic, did_you_mean, warn
from tf_translate.dialect.support.names import ends_in


class Remark(Diagnostic):
    severity = "remark"


class Explainer:
    def __init__(self, names: Collection[str], report: Callable[[str], object]) -> None:
        self._names = names
        self._report = report
        self._said: set[str] = set()
        self.offered: set[str] = set()
        """The names of all the nodes that patterns were tried on."""

    def about(self, op: Operation) -> Callable[[str], None] | None:
        """A function that remarks on this op, if it is a chosen one. Nothing is said twice."""
        name = node_name(op)
        if name is None:
            return None
        self.offered.add(name)
        if not any(ends_in(name, chosen) for chosen in self._names):
            return None
        place = place_of(op)

        def remark(cause: str) -> None:
            text = str(Remark(cause, place))
            if text not in self._said:
                self._said.add(text)
                self._report(text)

        return remark


_explainer: ContextVar[Explainer | None] = ContextVar("explainer", default=None)


def current_explainer() -> Explainer | None:
    return _explainer.get()


@contextmanager
def explaining(names: Collection[str], report: Callable[[str], object]) -> Iterator[None]:
    """Have `apply_patterns` report on the nodes whose names end in these."""
    explainer = Explainer(names, report)
    token = _explainer.set(explainer if names else None)
    try:
        yield
    finally:
        _explainer.reset(token)
    for name in names:
        if not any(ends_in(offered, name) for offered in explainer.offered):
            hint = did_you_mean(name, explainer.offered)
            warn(f"no pattern was tried on a node called '{name}'", hint=hint)
