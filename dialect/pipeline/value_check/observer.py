"""Follow the pass runner, and compare the module across each pass that changes it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from tf_translate.dialect.evaluator.differences import tolerance_for
from tf_translate.dialect.ir.functions import functions_of
from tf_translate.dialect.ir.locations import place_of
from tf_translate.dialect.pipeline.running import observing
from tf_translate.dialect.pipeline.value_check.comparison import (
    Comparison,
    NotComparable,
    ValuesChanged,
)
from tf_translate.dialect.pipeline.value_check.snapshots import Snapshot, snapshots_of
from tf_translate.dialect.support.diagnostics import NOWHERE, Place, TranslateError, warn


@contextmanager
def checking(feeds: Mapping[str, Any] | None, tolerance: float | None) -> Iterator[None]:
    """Check each pass that runs inside the block. Without `feeds`, inputs come from a seed."""
    observer = _Observer(feeds, tolerance)
    with observing(observer.around):
        yield
    if not observer.has_seen_a_pass:
        warn("no values were checked, because no pass ran")


class _Observer:
    def __init__(self, feeds: Mapping[str, Any] | None, tolerance: float | None) -> None:
        self._feeds = feeds
        self._tolerance = tolerance
        self._running: list[ModulePass] = []
        self._snapshots: dict[str, Snapshot] = {}
        self._warned: set[tuple[str, Place]] = set()
        self.has_seen_a_pass = False

    @contextmanager
    def around(self, running: ModulePass, module: ModuleOp) -> Iterator[None]:
        self.has_seen_a_pass = True
        if self._running:  # What a pass did before it ran another is its own doing.
            self._check(self._running[-1], module)
        else:
            self._update(module)
        self._running.append(running)
        try:
            yield
        finally:
            self._running.pop()
        self._check(running, module)

    def _update(self, module: ModuleOp) -> None:
        """The snapshot of an unchanged function stays, with the results that it has given."""
        snapshots = snapshots_of(module, self._feeds or {})
        for name, old in self._snapshots.items():
            if name in snapshots and old.module.is_structurally_equivalent(snapshots[name].module):
                snapshots[name] = old
        self._snapshots = snapshots

    def _check(self, running: ModulePass, module: ModuleOp) -> None:
        earlier = self._snapshots
        self._update(module)
        if earlier and earlier.keys().isdisjoint(self._snapshots):
            self._warn_unchecked(running, "it leaves none of the public functions", NOWHERE)
        for name, after in self._snapshots.items():
            before = earlier.get(name, after)
            if before is after:
                continue
            try:
                self._compare(running, before, after)
            except ValuesChanged:
                raise
            except NotComparable as reason:
                self._warn_unchecked(running, str(reason), place_of(functions_of(module)[name]))
            except TranslateError as error:
                self._warn_unchecked(running, "; ".join([error.cause, *error.notes]), error.place)

    def _compare(self, running: ModulePass, before: Snapshot, after: Snapshot) -> None:
        if not getattr(running, "preserves_values", True):
            raise NotComparable("it is meant to change them")
        tolerance = self._tolerance
        if tolerance is None:
            tolerance = tolerance_for([before.module, after.module])
        Comparison(running.name, before, after, tolerance).check(seeded=self._feeds is None)

    def _warn_unchecked(self, running: ModulePass, reason: str, place: Place) -> None:
        if (reason, place) not in self._warned:
            self._warned.add((reason, place))
            warn(f"no values were checked for the pass '{running.name}': {reason}", place)
