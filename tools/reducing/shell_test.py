"""The user's test: a shell command that succeeds while a file still shows the problem."""

import os
import shlex
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

from tf_translate.dialect.support.diagnostics import TranslateError

_LEAST_PATIENCE = 10
"""Seconds. Cutting an op out of a loop can make it endless, so a test is not awaited for ever."""
_PATIENCE_FACTOR = 10
_MOST_LOG_LINES = 10


class ShellTest:
    def __init__(self, command: str, file: Path, timeout: float | None) -> None:
        path = shlex.quote(str(file))
        self._command = command.replace("{}", path) if "{}" in command else f"{command} {path}"
        self._file, self._log = file, file.with_name("log")
        self._timeout = timeout
        self.runs = 0

    def confirm(self, content: bytes) -> None:
        """The first run, which must succeed, and which sets how long the others may take."""
        start = time.monotonic()
        status = self._status(content)
        if status != 0:
            log = self._log.read_text(errors="replace").splitlines()[-_MOST_LOG_LINES:]
            outcome = "runs out of time" if status is None else f"fails with status {status}"
            raise TranslateError(
                f"the test {outcome} on the whole input, so there is nothing to reduce",
                notes=log,
                hint="it must succeed while the problem is there: 'COMMAND {} 2>&1 | grep -q TEXT'",
            )
        patience = max(_LEAST_PATIENCE, _PATIENCE_FACTOR * (time.monotonic() - start))
        self._timeout = self._timeout or patience

    def succeeds(self, content: bytes) -> bool:
        return self._status(content) == 0

    def _status(self, content: bytes) -> int | None:
        self.runs += 1
        self._file.write_bytes(content)
        with (
            self._log.open("wb") as log,
            subprocess.Popen(
                self._command,
                shell=True,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            ) as shell,
        ):
            try:
                return shell.wait(self._timeout)
            except subprocess.TimeoutExpired:
                return None
            finally:  # The shell's own session holds all that the test started.
                with suppress(ProcessLookupError):
                    os.killpg(shell.pid, signal.SIGKILL)
