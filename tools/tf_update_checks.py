"""tf-update-checks: run the RUN lines of lit tests, and write their check lines."""

import sys
from collections.abc import Sequence
from pathlib import Path

from tf_translate.dialect.support.diagnostics import Place, TranslateError
from tf_translate.tools.checks.lit_runs import filecheck_calls, run_test
from tf_translate.tools.checks.updating import with_new_checks
from tf_translate.tools.command import Command
from tf_translate.tools.flags import Args, Flag, UsageError, name_list
from tf_translate.tools.output import binary_output, show

_FLAGS = (
    Flag(
        "prefixes",
        "Write only the lines of these prefixes, and keep the others as they are.",
        "A,B",
        convert=name_list,
    ),
)


def _update(test: Path, prefixes: Sequence[str] | None) -> bool:
    """Whether the file changed. It does only if the test then passes."""
    try:
        old = test.read_bytes()
    except OSError as error:
        raise TranslateError(f"cannot read the file: {error.strerror}", Place(str(test))) from None
    if b"RUN:" not in old:
        hint = "start it with a line such as // RUN: tf-opt %s -p tf-canonicalize | FileCheck %s"
        raise TranslateError("the file has no RUN line", Place(str(test)), hint=hint)
    calls = filecheck_calls(test)
    if prefixes:
        calls = [c._replace(prefixes=[p for p in c.prefixes if p in prefixes]) for c in calls]
        calls = [call for call in calls if call.prefixes]
    if not calls:
        wanted = f" with the prefix {' or '.join(prefixes)}" if prefixes else ""
        raise TranslateError(f"no RUN line ran `FileCheck %s`{wanted}", Place(str(test)))
    newline = "\r\n" if b"\r\n" in old else "\n"
    text = old.decode(errors="surrogateescape").replace("\r\n", "\n")
    new = with_new_checks(text, test, calls).replace("\n", newline).encode(errors="surrogateescape")
    if new == old:
        return False
    _write(test, new)
    try:
        run_test(test, "the test fails with the new checks, so it was left as it was")
    except BaseException:
        _write(test, old)
        raise
    return True


def _write(test: Path, content: bytes) -> None:
    with binary_output(str(test)) as stream:
        stream.write(content)


def _work(args: Args) -> int:
    if not args.files or "-" in args.files:
        raise UsageError("name the tests to update")
    status = 0
    for file in args.files:
        try:
            show(f"{file}: {'updated' if _update(Path(file), args.prefixes) else 'up to date'}")
        except TranslateError as error:
            print(error, file=sys.stderr)
            status = 1
    return status


def main(words: Sequence[str] | None = None) -> int:
    return Command(
        "tf-update-checks",
        "Usage: tf-update-checks [FLAGS] FILE...\n\n"
        "Run the RUN lines of lit tests, and write check lines that match what they print.",
        _FLAGS,
        ("tf-update-checks tests/*.mlir", "tf-update-checks -prefixes=CHECK tests/fuse.mlir"),
        _work,
    ).run(words)
