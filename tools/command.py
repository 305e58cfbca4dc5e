"""What every command does around its work: flags, help, diagnostics and the exit status."""

import gc
import os
import sys
import warnings
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import NamedTuple

from tf_translate.dialect.support.diagnostics import (
    TRACEBACK_VARIABLE,
    TranslateError,
    TranslateWarning,
    printable,
)
from tf_translate.tools.flags import Args, Flag, UsageError, parse_flags
from tf_translate.tools.help import help_text
from tf_translate.tools.output import discard_standard_output, show

_COMMON_FLAGS = (
    Flag("help", "Show this text.", aliases=("h",)),
    Flag("version", "Show the version."),
)


class Command(NamedTuple):
    name: str
    usage: str
    """The first lines of the help."""
    flags: Sequence[Flag]
    examples: Sequence[str]
    work: Callable[[Args], int | None]

    def run(self, words: Sequence[str] | None = None) -> int:
        """Returns the exit status: 1 for bad input, 2 for bad usage."""
        # A module lives until the command ends, so collecting garbage only wastes time.
        gc.disable()
        try:
            with warnings.catch_warnings(), _progress_on_terminal(self.name):
                warnings.simplefilter("always", TranslateWarning)
                warnings.showwarning = partial(_show_warning, set())
                status = self._dispatch(sys.argv[1:] if words is None else words)
            sys.stdout.flush()
            return status
        except TranslateError as error:
            return _fail(str(error), 1)
        except UsageError as error:
            hint = f"Try '{self.name} --help'."
            return _fail(f"{self.name}: error: {printable(str(error))}\n{hint}", 2)
        except BrokenPipeError:
            discard_standard_output()
            return 0
        except KeyboardInterrupt:
            return 130
        except MemoryError:
            return _fail(f"{self.name}: error: out of memory", 1)
        except Exception as error:
            if os.environ.get(TRACEBACK_VARIABLE):
                raise
            cause = f"{type(error).__name__}: {printable(str(error))[:500]}"
            return _fail(
                f"{self.name}: internal error: {cause}\n"
                f"  hint: this is a bug in {self.name}; set {TRACEBACK_VARIABLE}=1 to see where",
                70,
            )
        finally:
            gc.freeze()
            gc.enable()

    def _dispatch(self, words: Sequence[str]) -> int:
        flags = (*self.flags, *_COMMON_FLAGS)
        args = parse_flags(words, flags)
        if args.help:
            show(help_text(self.usage, flags, self.examples))
        elif args.version:
            from importlib.metadata import version

            show(f"{self.name} {version('tf-translate')} (ops of TensorFlow 2.22)")
        else:
            return self.work(args) or 0
        return 0


def _progress_on_terminal(name: str) -> AbstractContextManager[None]:
    if not sys.stderr.isatty():
        return nullcontext()
    from tf_translate.dialect.pipeline.progress import showing_progress

    return showing_progress(name)


def _fail(message: str, status: int) -> int:
    print(message, file=sys.stderr)
    return status


def _show_warning(shown: set[str], message: Warning | str, *_: object) -> None:
    text = str(message) if isinstance(message, TranslateWarning) else f"warning: {message}"
    if text not in shown:
        shown.add(text)
        print(text, file=sys.stderr)
