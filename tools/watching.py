"""The flags that watch passes run: they print the IR around a pass, and time it."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING

from xdsl.dialects.builtin import ModuleOp

from tf_translate.dialect.pipeline.catalog import find_pass, unknown_pass_hint
from tf_translate.dialect.support.diagnostics import TranslateError, printable, warn
from tf_translate.dialect.syntax.printer import PrintOptions, module_text, print_module
from tf_translate.tools.flags import Args, Flag, UsageError, name_list
from tf_translate.tools.printing import print_options

if TYPE_CHECKING:
    from xdsl.passes import ModulePass

_flag = partial(Flag, group="Debugging passes (all print to standard error)")


def _print_flag(when: str, help: str, *aliases: str) -> Flag:
    return _flag(f"print-ir-{when}", help, aliases=(f"mlir-print-ir-{when}", *aliases))


def _print_around_flag(when: str) -> Flag:
    flag = _print_flag(when, f"Print the IR {when} these passes.")
    return flag._replace(value="A,B", convert=name_list, repeats=True)


PRINT_IR_FLAGS = (
    _print_around_flag("before"),
    _print_around_flag("after"),
    _print_flag("before-all", "Print the IR before each pass.", "print-before-all"),
    _print_flag("after-all", "Print the IR after each pass.", "print-after-all"),
    _print_flag("after-change", "Print the IR after a pass only if the pass changed it."),
    _print_flag("after-failure", "Print the IR as a failing pass left it."),
)
FLAGS = (
    *PRINT_IR_FLAGS,
    _flag("time-passes", "Print the time that each pass took."),
    _flag(
        "explain-patterns",
        "Say why each pattern does not match these nodes.",
        "NODE,...",
        convert=name_list,
    ),
)


def prints_ir(args: Args) -> bool:
    return any(getattr(args, flag.member) for flag in PRINT_IR_FLAGS)


@contextmanager
def watch_passes(args: Args) -> Iterator[None]:
    """Watch every pass that runs in the block, also those that a mode runs by itself."""
    if not (prints_ir(args) or args.time_passes or args.explain_patterns):
        yield
        return
    from tf_translate.dialect.pipeline.running import observing
    from tf_translate.dialect.rewriting.explaining import explaining

    printer, timer = _IRPrinter(args), _Timer()
    remarks = explaining(args.explain_patterns or (), partial(print, file=sys.stderr))
    with observing(printer.around), observing(timer.around), remarks:
        yield
    for name in sorted(printer.never_ran):
        warn(f"the pass '{name}' did not run, so no IR was printed for it")
    if args.time_passes:
        timer.report()


def _pass_names(lists: list[list[str]]) -> set[str]:
    names = set()
    for name in (name for each in lists for name in each):
        if (found := find_pass(name)) is None:
            raise UsageError(f"there is no pass '{name}'; {unknown_pass_hint(name)}")
        names.add(found.name)
    return names


class _IRPrinter:
    def __init__(self, args: Args) -> None:
        self._args = args
        self._before = _pass_names(args.print_ir_before)
        self._after = _pass_names(args.print_ir_after)
        only_change_is_asked = args.print_ir_after_change and not self._after
        self._after_all = args.print_ir_after_all or only_change_is_asked
        self._shown_failure: TranslateError | None = None
        self.never_ran = self._before | self._after

    @contextmanager
    def around(self, running: ModulePass, module: ModuleOp) -> Iterator[None]:
        name = running.name
        self.never_ran.discard(name)
        if self._args.print_ir_before_all or name in self._before:
            self._dump(f"Before {name}", module)
        is_wanted = self._after_all or name in self._after
        before = _fingerprint(module) if is_wanted and self._args.print_ir_after_change else None
        try:
            yield
        except TranslateError as error:
            # A pass fails along with the step inside it, and the module is the same for both.
            is_new = error is not self._shown_failure
            if is_new and (is_wanted or self._args.print_ir_after_failure):
                self._shown_failure = error
                self._dump_broken(f"After {name} Failed", module)
            raise
        if is_wanted and (before is None or before != _fingerprint(module)):
            self._dump(f"After {name}", module)

    def _dump(self, title: str, module: ModuleOp) -> None:
        print(f"// -----// IR Dump {title} //----- //", file=sys.stderr)
        print_module(module, sys.stderr, print_options(self._args, to_terminal=sys.stderr.isatty()))

    def _dump_broken(self, title: str, module: ModuleOp) -> None:
        """A failed pass may leave anything, and its own error matters more than the printer's."""
        try:
            self._dump(title, module)
        except Exception as error:
            print(f"// Too broken to print: {printable(repr(error))}", file=sys.stderr)


def _fingerprint(module: ModuleOp) -> int:
    return hash(module_text(module, PrintOptions(locations="inline")))


class _Timer:
    def __init__(self) -> None:
        self._depth = 0
        self._total = 0.0
        self._rows: list[tuple[str, float]] = []

    @contextmanager
    def around(self, running: ModulePass, module: ModuleOp) -> Iterator[None]:
        row, start = len(self._rows), time.perf_counter()
        label = "  " * self._depth + running.name
        self._rows.append((label, 0.0))  # A pass is listed above the steps inside it.
        self._depth += 1
        try:
            yield
        finally:  # A pipeline may go on after a step that failed.
            self._depth -= 1
            seconds = time.perf_counter() - start
            self._rows[row] = label, seconds
            self._total += 0 if self._depth else seconds

    def report(self) -> None:
        for label, seconds in (*self._rows, ("total", self._total)):
            print(f"{seconds:9.3f} s  {label}", file=sys.stderr)
