"""The entry points of the commands: what is set up once for a process."""

import dataclasses
import gc
import io
import os
import sys
from functools import cache, partial
from importlib import import_module
from typing import Any


class _BestEffortFile(io.FileIO):
    """Standard error. A message that cannot be shown is no reason to drop the work."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)


def _settle_standard_streams() -> None:
    # The next file to be opened would take the number of a closed stream, and get its text.
    # A read-only stand-in keeps the number, and still fails when it is written to.
    while (descriptor := os.open(os.devnull, os.O_RDONLY)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)
    sys.stdout = sys.stdout or os.fdopen(1, "w", closefd=False)
    sys.stderr = io.TextIOWrapper(
        io.BufferedWriter(_BestEffortFile(2, "w", closefd=False)),
        encoding=sys.stdout.encoding,
        errors="backslashreplace",
        line_buffering=True,
    )


def _share_dataclass_code() -> None:
    """xDSL has hundreds of dataclasses, and half of the methods that they compile are repeats."""
    compiled = cache(partial(compile, filename="<string>", mode="exec", dont_inherit=True))
    vars(dataclasses)["exec"] = lambda source, *scopes: exec(compiled(source), *scopes)


def _start(command: str) -> int:
    gc.disable()  # Before the imports, of whose time the collector would take a tenth.
    _share_dataclass_code()
    # Idle BLAS threads spin for 2^26 cycles by default, which can double the CPU time of a run.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")
    _settle_standard_streams()
    return int(import_module(f"tf_translate.tools.{command}").main())


tf_translate = partial(_start, "tf_translate")
tf_opt = partial(_start, "tf_opt")
tf_opgen = partial(_start, "tf_opgen")
tf_reduce = partial(_start, "tf_reduce")
tf_update_checks = partial(_start, "tf_update_checks")
