"""Prepare output in a hidden folder, which no failure or signal leaves behind, and then move it."""

import os
import shutil
import signal
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

# Python turns SIGINT into an exception by itself.
_FATAL_SIGNALS = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGXCPU", "SIGALRM", "SIGUSR1", "SIGUSR2")


class _Terminated(BaseException):
    """Unwinds the stack after a fatal signal."""


@contextmanager
def _cleanup_before_signals() -> Iterator[None]:
    """Let a fatal signal end the process only once the block has cleaned up.

    Outside such a block it acts at once, even in the middle of a long call into C.
    """
    received: list[int] = []

    def unwind(number: int, _: object) -> None:
        received.append(number)
        if len(received) == 1:  # A second one must not cut the cleaning short.
            raise _Terminated

    fatal = [each for each in signal.Signals if each.name in _FATAL_SIGNALS]
    handled = [each for each in fatal if signal.getsignal(each) is signal.SIG_DFL]
    try:
        for each in handled:
            signal.signal(each, unwind)
        yield
    finally:
        for each in handled:
            signal.signal(each, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """A private folder that lasts as long as the block, by default among the temporary files."""
    if parent is None:
        import tempfile

        parent = Path(tempfile.gettempdir())
    folder = parent / f".tf-translate-{os.urandom(6).hex()}"
    with _cleanup_before_signals():
        try:
            folder.mkdir(mode=0o700)
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def move_into(folder: Path, staged: Sequence[Path]) -> None:
    """Move the files or folders of a scratch folder into place, in order: all of them, or none."""
    with ExitStack() as undo:
        for new in staged:
            target = folder / new.name
            with suppress(FileNotFoundError):
                new.chmod(target.stat().st_mode)
            # A file replaces another in one step, and after the last move nothing can fail.
            if new.is_dir() or new != staged[-1]:
                old = new.with_name(f".replaced-{os.urandom(6).hex()}")
                undo.callback(_move_if_present, old, target)
                _move_if_present(target, old)
                undo.callback(_move_if_present, target, new)
            new.replace(target)
        undo.pop_all()


def _move_if_present(source: Path, destination: Path) -> None:
    with suppress(FileNotFoundError):
        source.replace(destination)
