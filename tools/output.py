"""Write a command's output. A file is replaced only once all of it has been written."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from io import TextIOWrapper
from pathlib import Path
from typing import IO

from xdsl.dialects.builtin import ModuleOp

from tf_translate.dialect.ir.constants import MOST_LISTED_ELEMENTS
from tf_translate.dialect.support.diagnostics import Place, TranslateError, plural
from tf_translate.dialect.syntax.printer import PrintOptions, print_module
from tf_translate.tools.flags import Args, Flag, count

_GROUP = "Printing IR"
PRINT_FLAGS = (
    Flag("mlir-print-debuginfo", "Print every location, as TensorFlow does.", group=_GROUP),
    Flag("mlir-print-local-scope", "Print locations inline, without aliases.", group=_GROUP),
    Flag(
        "mlir-elide-elementsattrs-if-larger",
        "Leave out the values of constants with more than N elements. On a terminal N is "
        f"{MOST_LISTED_ELEMENTS} unless given.",
        "N",
        _GROUP,
        convert=count,
    ),
    Flag("tf-legacy-syntax", "Print the spelling of 2020: func @f, !tf.resource.", group=_GROUP),
)


@contextmanager
def binary_output(path: str) -> Iterator[IO[bytes]]:
    """A stream to `path`, or to standard output for `-`."""
    try:
        if path == "-":
            sys.stdout.flush()
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        elif not path or path.endswith(os.sep):
            raise TranslateError(f"cannot write the output: '{path}' is not a file name")
        elif Path(path).exists() and not Path(path).is_file():  # A device or a pipe.
            with Path(path).open("wb") as stream:
                yield stream
        else:
            with _replacing(Path(path).resolve()) as stream:
                yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        place = Place("<stdout>" if path == "-" else path)
        raise TranslateError(f"cannot write the output: {error.strerror}", place) from None


@contextmanager
def _replacing(target: Path) -> Iterator[IO[bytes]]:
    partial = target.with_name(f".tf-translate-{os.urandom(6).hex()}.part")
    try:
        with partial.open("xb") as stream:
            yield stream
        with suppress(FileNotFoundError):
            partial.chmod(target.stat().st_mode)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


@contextmanager
def text_output(path: str) -> Iterator[IO[str]]:
    """UTF-8 with plain newlines, whatever the locale."""
    with binary_output(path) as raw:
        stream = TextIOWrapper(raw, encoding="utf-8", errors="backslashreplace", newline="\n")
        try:
            yield stream
        finally:
            stream.detach()


def print_options(args: Args, *, names: bool = True) -> PrintOptions:
    """What PRINT_FLAGS ask for. `names` says whether to print node names without being asked."""
    limit = args.mlir_elide_elementsattrs_if_larger
    is_terminal = args.o == "-" and sys.stdout.isatty()
    options = PrintOptions(
        locations="names" if names else "none",
        legacy_syntax=bool(args.tf_legacy_syntax),
        elide_above=MOST_LISTED_ELEMENTS if limit is None and is_terminal else limit,
    )
    if args.mlir_print_debuginfo:
        return replace(options, locations="inline" if args.mlir_print_local_scope else "aliases")
    return options


def note_elided(elided: int, args: Args) -> None:
    """Say so if constants were left out only because the output is a terminal."""
    if elided and args.mlir_elide_elementsattrs_if_larger is None:
        print(
            f"note: {plural(elided, 'large constant')} elided on the terminal; "
            "write to a file with -o, or to a pipe, to see everything",
            file=sys.stderr,
        )


def write_ir(module: ModuleOp, args: Args, *, names: bool = True) -> None:
    with text_output(args.o) as stream:
        elided = print_module(module, stream, print_options(args, names=names))
    note_elided(elided, args)
