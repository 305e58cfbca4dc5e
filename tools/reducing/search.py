"""Delta debugging: try large parts of each reduction first, and smaller ones once those fail."""

import hashlib
import warnings
from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from xdsl.dialects.builtin import ModuleOp

from tf_translate.dialect.analysis.graph_view import unwrapped
from tf_translate.dialect.ir.traits import Placeholder, trait_of
from tf_translate.dialect.pipeline.running import strict_verification_error
from tf_translate.dialect.support.diagnostics import TranslateError
from tf_translate.tools.reducing.nodes import nodes_of
from tf_translate.tools.reducing.reductions import REDUCTIONS, Reduction


class Size(NamedTuple):
    """Compared in this order. Every step makes it smaller, so the search ends."""

    computing_ops: int
    ops: int
    """With the Placeholders, which stand in for others."""
    bytes: int


class Candidate(NamedTuple):
    module: ModuleOp
    content: bytes
    size: Size


class Search:
    """`write` gives the file of a module, which `test` judges. `report` hears of each step."""

    def __init__(
        self,
        module: ModuleOp,
        write: Callable[[ModuleOp], bytes],
        test: Callable[[bytes], bool],
        report: Callable[[Candidate, str], None],
    ) -> None:
        self._write, self._test, self._report = write, test, report
        self._is_strictly_valid = strict_verification_error(module) is None
        self._rejected: set[bytes] = set()
        self.best = self._candidate(module)

    def run(self) -> None:
        """Ends when no single chance of any reduction leaves the test succeeding."""
        parts = 1
        while True:
            before = self.best
            for reduction in REDUCTIONS:
                while self._sweep(reduction, parts):
                    pass
            if self.best is before:
                if all(len(each.chances(before.module)) <= parts for each in REDUCTIONS):
                    return
                parts *= 2

    def _sweep(self, reduction: Reduction, parts: int) -> bool:
        """Try each of so many parts of the chances. True if one made the module smaller."""
        before = self.best
        count = len(reduction.chances(before.module))
        step = ceil(count / parts) or 1
        # From the end, since taking a chance leaves those before it where they are.
        for start in reversed(range(0, count, step)):
            candidate = self._reduced(reduction, slice(start, start + step))
            if candidate and candidate.size < self.best.size and self._succeeds(candidate):
                self.best = candidate
                self._report(candidate, reduction.action)
        return self.best is not before

    def _reduced(self, reduction: Reduction, part: slice) -> Candidate | None:
        """None if the result is not as valid as the input."""
        module = self.best.module.clone()
        try:
            with warnings.catch_warnings(action="ignore"):
                reduction.take(module, reduction.chances(module)[part])
                if strict_verification_error(module) and self._is_strictly_valid:
                    return None
                return self._candidate(module)
        except TranslateError:
            return None

    def _candidate(self, module: ModuleOp) -> Candidate:
        content, ops = self._write(module), [unwrapped(node) for node in nodes_of(module)]
        computing = [op for op in ops if not trait_of(op, Placeholder)]
        return Candidate(module, content, Size(len(computing), len(ops), len(content)))

    def _succeeds(self, candidate: Candidate) -> bool:
        digest = hashlib.sha256(candidate.content).digest()
        if digest not in self._rejected and self._test(candidate.content):
            return True
        self._rejected.add(digest)
        return False
