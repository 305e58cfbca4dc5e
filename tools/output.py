"""Write a command's output. It appears whole or not at all: a file, several, or a folder."""

import os
import stat
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import IO

from tf_translate.dialect.support.diagnostics import Place, TranslateError, printable
from tf_translate.tools.flags import Args, Flag, UsageError
from tf_translate.tools.overwriting import refuse_to_replace
from tf_translate.tools.staging import move_into, scratch_folder

OUTPUT_FLAG = Flag("o", "Write to this file instead of standard output.", "OUT", default="-")


@contextmanager
def binary_output(path: str) -> Iterator[IO[bytes]]:
    """A stream to `path`, or to standard output for `-`."""
    with _reporting_failure(path):
        if path == "-":
            with _standard_output() as stream:
                yield stream
        elif (existing := _stream_named(path)) is not None:
            with existing:
                yield existing
        else:
            with _staged(_file_named(path)) as staged, staged.open("wb") as stream:
                yield stream


@contextmanager
def files_output(args: Args) -> Iterator[Path]:
    """Where to write the file `-o`. Files written beside it, such as external data, go with it."""
    with _reporting_failure(args.o):
        target = _file_named(args.o)
        with _staged(target) as staged:
            yield staged
            for name in {each.name for each in staged.parent.iterdir()} - {target.name}:
                companion = str(target.with_name(name))
                refuse_to_replace(companion, [args.input, *args.other_inputs])
                _file_named(companion)


@contextmanager
def folder_output(args: Args, members: Collection[str]) -> Iterator[Path]:
    """An empty folder to fill, which then becomes `-o`.

    A folder of that name is replaced only if it holds nothing but `members`, as an earlier output
    does.
    """
    if args.o in ("-", ""):
        raise UsageError("the output is a folder, so name one with -o")
    with _reporting_failure(args.o):
        target = Path(os.path.realpath(args.o))
        if _mode_of(args.o) is not None:
            if others := sorted(p.name for p in target.iterdir() if p.name not in members):
                raise _unwritable(args.o, f"replacing the folder would lose '{others[0]}'")
            if Path.cwd().is_relative_to(target):
                raise _unwritable(args.o, "the current folder cannot be replaced")
        with _staged(target) as staged:
            staged.mkdir()
            yield staged


@contextmanager
def _staged(target: Path) -> Iterator[Path]:
    """The target comes last, so that no reader sees it before the files that it refers to."""
    with scratch_folder(target.parent) as folder:
        staged = folder / target.name
        yield staged
        move_into(target.parent, [*sorted(set(folder.iterdir()) - {staged}), staged])


@contextmanager
def _standard_output() -> Iterator[IO[bytes]]:
    if sys.stdout.isatty():
        from tf_translate.dialect.pipeline.progress import stop_progress

        stop_progress()
    try:
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    except OSError:
        discard_standard_output()
        raise


def discard_standard_output() -> None:
    """After a failed write, since Python would try again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _stream_named(path: str) -> IO[bytes] | None:
    """A device, a pipe or an open descriptor. These are written to, and never replaced."""
    if (mode := _mode_of(path)) is None:
        return None
    # Opening /dev/stdout anew would empty a file that the shell opened for appending.
    if (descriptor := _descriptor_named(Path(path))) is not None:
        return os.fdopen(descriptor, "wb", closefd=False)
    return None if stat.S_ISREG(mode) else Path(path).open("wb")


def _descriptor_named(path: Path) -> int | None:
    while path.parent.resolve() != Path("/dev/fd").resolve():
        if not path.is_symlink():
            return None
        path = path.parent / path.readlink()
    return int(path.name) if path.name.isdigit() else None


def is_replaceable(path: str) -> bool:
    """Whether the path is for a regular file, which need not exist yet, and not for a stream."""
    if path in ("", "-") or path.endswith(os.sep):
        return False
    with _reporting_failure(path):
        mode = _mode_of(path)
    return mode is None or (stat.S_ISREG(mode) and _descriptor_named(Path(path)) is None)


def _file_named(path: str) -> Path:
    if not is_replaceable(path):
        raise TranslateError(f"cannot write the output: '{path}' is not a file name")
    return Path(path).resolve()


def _mode_of(path: str) -> int | None:
    """None if nothing is there. A loop of links raises OSError."""
    try:
        return os.stat(path).st_mode  # noqa: PTH116 - Path would read "" as ".".
    except FileNotFoundError:
        return None


@contextmanager
def _reporting_failure(path: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise _unwritable(path, (error.strerror or str(error)).lower()) from None


def _unwritable(path: str, cause: str) -> TranslateError:
    place = Place("<stdout>" if path == "-" else path)
    return TranslateError(f"cannot write the output: {cause}", place)


@contextmanager
def text_output(path: str) -> Iterator[IO[str]]:
    """UTF-8 with plain newlines, whatever the locale."""
    with binary_output(path) as raw:
        stream = TextIOWrapper(raw, encoding="utf-8", errors="backslashreplace", newline="\n")
        try:
            yield stream
        finally:
            stream.detach()


def show(text: str) -> None:
    """Print help or a list, whatever `-o` says."""
    with text_output("-") as stream:
        print(text, file=stream)


def note(text: str) -> None:
    """Tell the user something that is no problem."""
    print(f"note: {printable(text)}", file=sys.stderr)


def is_terminal(path: str) -> bool:
    return path == "-" and sys.stdout.isatty()
