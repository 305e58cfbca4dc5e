"""Run one test through lit itself, so that its RUN lines mean just what they mean in its suite."""

import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from tf_translate.dialect.support.diagnostics import Place, TranslateError
from tf_translate.tools.checks.recorder import (
    STAND_IN_VARIABLE,
    Call,
    install_stand_in,
    recorded_calls,
)
from tf_translate.tools.staging import scratch_folder

_CONFIG_NAMES = ("lit.cfg.py", "lit.cfg", "lit.site.cfg.py", "lit.site.cfg")
_SUITE_OF_ONE = """\
from tf_translate.tools import configure_lit

configure_lit(config)
config.test_source_root = {folder!a}
config.suffixes.add({suffix!a})
"""
_MOST_LOG_LINES = 30


def filecheck_calls(test: Path) -> list[Call]:
    """What the RUN lines give FileCheck to hold against this file's own check lines."""
    with scratch_folder() as folder:
        install_stand_in(folder)
        run_test(test, "a RUN line fails", stand_in=folder)
        return [call for call in recorded_calls(folder) if str(test.resolve()) in call.files]


def run_test(test: Path, cause_of_failure: str, *, stand_in: Path | None = None) -> None:
    if find_spec("lit") is None:
        raise TranslateError("lit is not installed", hint="pip install lit filecheck")
    command = [sys.executable, "-c", "from lit.main import main; main()", "-j1", "--verbose"]
    environment = dict(os.environ)
    if stand_in:
        command += "--path", str(stand_in)
        environment[STAND_IN_VARIABLE] = str(stand_in)
    with scratch_folder() as folder:
        command.append(str(_in_a_suite(test.absolute(), folder)))
        done = subprocess.run(
            command, env=environment, stdin=subprocess.DEVNULL, capture_output=True
        )
    if done.returncode:
        log = (done.stdout + done.stderr).decode(errors="replace")
        raise TranslateError(cause_of_failure, Place(str(test)), notes=_last_command(log))


def _in_a_suite(test: Path, spare_folder: Path) -> Path:
    """The path by which lit finds the test. One that is in no suite gets a suite of its own."""
    if any((folder / name).is_file() for folder in test.parents for name in _CONFIG_NAMES):
        return test
    config = _SUITE_OF_ONE.format(folder=str(test.parent), suffix=test.suffix)
    (spare_folder / _CONFIG_NAMES[0]).write_text(config)
    return spare_folder / test.name


def _last_command(log: str) -> list[str]:
    """lit's log from the last RUN line on, without the summary."""
    _, marker, rest = log.rpartition("# RUN: ")
    end = "\n--\n" if marker else f"\n{'*' * 20}\n"
    shown = marker + rest.partition(end)[0]
    return [line for line in shown.splitlines() if line.strip()][:_MOST_LOG_LINES]
