"""A stand-in for FileCheck that accepts anything, and keeps what it was given."""

import argparse
import json
import os
import shlex
import sys
from pathlib import Path
from typing import NamedTuple

STAND_IN_VARIABLE = "TF_TRANSLATE_FILECHECK_FOLDER"
"""Tells `configure_lit` to put the stand-in's folder first on the PATH."""
_LOG = "calls.jsonl"


class Call(NamedTuple):
    """One use of FileCheck in a RUN line."""

    prefixes: list[str]
    files: list[str]
    """The other words, as real paths. The file with the check lines is among them."""
    text: str


def install_stand_in(folder: Path) -> None:
    command = shlex.join([sys.executable, "-m", __name__, str(folder / _LOG)])
    (folder / _LOG).touch()
    for name in ("FileCheck", "filecheck"):
        (folder / name).write_text(f'#!/bin/sh\nexec {command} "$@"\n', encoding="utf-8")
        (folder / name).chmod(0o700)


def recorded_calls(folder: Path) -> list[Call]:
    return [Call(*json.loads(line)) for line in (folder / _LOG).read_bytes().splitlines()]


def _record(log: str, *words: str) -> None:
    parser = argparse.ArgumentParser(allow_abbrev=False, add_help=False)
    spellings = "--check-prefix", "-check-prefix", "--check-prefixes", "-check-prefixes"
    parser.add_argument(*spellings, dest="prefixes", action="append")
    parser.add_argument("--input-file", "-input-file", default="-")
    known, others = parser.parse_known_args(words)
    path = known.input_file
    content = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    call = Call(
        ",".join(known.prefixes or ["CHECK"]).split(","),
        [os.path.realpath(word) for word in others],
        content.decode(errors="surrogateescape"),
    )
    with Path(log).open("a", encoding="ascii") as stream:
        print(json.dumps(call), file=stream)


if __name__ == "__main__":
    _record(*sys.argv[1:])
