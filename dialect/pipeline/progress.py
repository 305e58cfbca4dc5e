"""A line on the terminal that says what long work is doing, and for how long it has run."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from contextvars import ContextVar
from typing import IO, Any

from tf_translate.dialect.pipeline.running import observing

PATIENCE = 2.0
"""Seconds of work before the line appears."""
_TICK = 0.2


class _StatusLine:
    """Stands in for standard error, so that a message first wipes the line."""

    def __init__(self, label: str, terminal: IO[str]) -> None:
        self.steps = [label]
        self._terminal = terminal
        self._bar: Any = None
        self._is_mid_line = False
        self._lock = threading.Lock()
        self._done = threading.Event()
        self._ticker = threading.Thread(target=self._tick, daemon=True)
        self._ticker.start()

    def _tick(self) -> None:
        if self._done.wait(PATIENCE):
            return
        from tqdm import tqdm

        while not self._done.is_set():
            with self._lock:
                if not self._is_mid_line:
                    text = ": ".join(dict.fromkeys([self.steps[0], *self.steps[-1:]]))
                    if self._bar is None:
                        layout = "{desc} [{elapsed}]"
                        self._bar = tqdm(
                            desc=text, file=self._terminal, leave=False, bar_format=layout
                        )
                        self._bar.start_t -= PATIENCE
                    self._bar.set_description_str(text)
            self._done.wait(_TICK)

    def stop(self) -> None:
        self._done.set()
        self._ticker.join()
        if self._bar is not None:
            self._bar.close()
            self._bar = None

    def write(self, text: str) -> int:
        with self._lock:
            if self._bar is not None and not self._is_mid_line:
                self._bar.clear()
            self._is_mid_line = not text.endswith("\n") if text else self._is_mid_line
            return self._terminal.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._terminal, name)


_line: ContextVar[_StatusLine | None] = ContextVar("line", default=None)


@contextmanager
def showing_progress(label: str, *, wanted: bool = True) -> Iterator[None]:
    """Show the line while the block runs, if standard error is a terminal."""
    if not wanted or _line.get() or sys.stderr is None or not sys.stderr.isatty():
        yield
        return
    line: Any = _StatusLine(label, sys.stderr)
    token = _line.set(line)
    try:
        with redirect_stderr(line), observing(lambda running, _: step(running.name)):
            yield
    finally:
        _line.reset(token)
        line.stop()


@contextmanager
def step(description: str) -> Iterator[None]:
    """Say what the work is doing during the block. Each pass is a step by itself."""
    steps = line.steps if (line := _line.get()) else []
    steps.append(description)
    try:
        yield
    finally:
        steps.pop()


def stop_progress() -> None:
    """Wipe the line for good, before output goes to the same terminal."""
    if line := _line.get():
        line.stop()
