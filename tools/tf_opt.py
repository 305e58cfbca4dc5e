"""tf-opt: parse IR, verify it, run passes and print it."""

import sys
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

from xdsl.dialects.builtin import ModuleOp

from tf_translate.dialect.pipeline.running import strict_verification_error
from tf_translate.dialect.support.diagnostics import Place, TranslateError, TranslateWarning, warn
from tf_translate.dialect.syntax.parser import parse_module
from tf_translate.dialect.syntax.printer import print_module
from tf_translate.dialect.syntax.source import decoded, quoting
from tf_translate.tools import pipeline, values, watching
from tf_translate.tools.command import Command
from tf_translate.tools.expectations import (
    PART_MARKER,
    PART_SEPARATOR,
    mismatches,
    read_expectations,
)
from tf_translate.tools.flags import Args, Flag, require_input
from tf_translate.tools.formats import Format
from tf_translate.tools.output import OUTPUT_FLAG, is_terminal, text_output
from tf_translate.tools.overwriting import check_output
from tf_translate.tools.printing import PRINT_FLAGS, note_elided, print_options
from tf_translate.translate.reading import Source, looks_like_ir, read_source
from tf_translate.translate.reading.foreign import starts_as_ir

_NOT_IR_HINT = "tf-opt reads IR; `tf-translate -graphdef-to-ir` makes that from a graph"
_GROUP = "Reading IR"
_FLAGS = (
    Flag("split-input-file", f"Treat each part between '{PART_MARKER}' lines alone.", group=_GROUP),
    Flag(
        "verify-diagnostics",
        "Succeed only if the errors and warnings are those that comments announce, as in "
        "'// expected-error @+1 {{text}}'.",
        group=_GROUP,
    ),
    Flag(
        "allow-unregistered-dialect",
        "Keep the ops, types and attributes of unknown dialects as they are.",
        group=_GROUP,
    ),
)


def _parts(text: str) -> Iterator[str]:
    """The parts between markers, padded with empty lines so that line numbers stay the file's."""
    lines_before = 0
    for part in PART_SEPARATOR.split(text):
        yield "\n" * lines_before + part
        lines_before += part.count("\n")


def _process(text: str, filename: str, args: Args) -> tuple[ModuleOp | None, list[TranslateError]]:
    """The module after the passes, or else the error."""
    unregistered = bool(args.allow_unregistered_dialect)
    try:
        module = parse_module(text, filename, allow_unregistered=unregistered)
        with quoting(text, filename):
            if objection := strict_verification_error(module):
                warn(objection.cause, objection.place)
            pipeline.run(module, args)
    except TranslateError as error:
        return None, [error]
    return module, []


def _verify(text: str, filename: str, args: Args) -> tuple[ModuleOp | None, list[TranslateError]]:
    """As `_process`, but the errors are where the diagnostics differ from those expected."""
    expectations = list(read_expectations(text, filename))
    with warnings.catch_warnings(record=True) as caught:
        module, errors = _process(text, filename, args)
    warned = [w.message for w in caught if isinstance(w.message, TranslateWarning)]
    return module, list(mismatches(expectations, [*warned, *errors]))


def _read_text(path: str) -> Source:
    if path != "-" and Path(path).is_dir():
        raise TranslateError("this is a folder, not IR", Place(path), hint=_NOT_IR_HINT)
    source = read_source(path)
    if not source.is_text and not starts_as_ir(source):
        raise source.error("this is not text", hint=_NOT_IR_HINT)
    return source


def _work(args: Args) -> int:
    if pipeline.prepare(args):
        return 0
    require_input(args)
    check_output(args, Format.IR)
    source = _read_text(args.input)
    text = decoded(source.data)
    parts = _parts(text) if args.split_input_file else (text,)
    process = _verify if args.verify_diagnostics else _process
    with values.checking_values(args), watching.watch_passes(args):
        outcomes = [process(part, source.name, args) for part in parts]
    errors = [error for _, each in outcomes for error in each]
    for error in errors:
        if not error.hint and not looks_like_ir(source):
            error.hint = _NOT_IR_HINT
        print(error, file=sys.stderr)
    if errors and args.o != "-":
        return 1
    elided, options = 0, print_options(args, to_terminal=is_terminal(args.o))
    with text_output(args.o) as stream:
        for index, (module, _) in enumerate(outcomes):
            if index:
                stream.write(f"{PART_MARKER}\n")
            if module is not None:
                elided += print_module(module, stream, options)
    note_elided(elided, args)
    return 1 if errors else 0


def main(words: Sequence[str] | None = None) -> int:
    return Command(
        "tf-opt",
        "Usage: tf-opt [FLAGS] [FILE|-]\n\nParse IR, verify it, run passes and print it.",
        (*pipeline.FLAGS, *watching.FLAGS, *values.FLAGS, *_FLAGS, *PRINT_FLAGS, OUTPUT_FLAG),
        (
            "tf-opt model.mlir -p tf-standard-pipeline -o flat.mlir",
            "tf-opt model.mlir --load my_pass.py -p my-pass",
            "tf-opt model.mlir -p tf-canonicalize -verify-values -inputs feeds.npz",
            "tf-opt -split-input-file -verify-diagnostics errors.mlir",
            "tf-opt model.mlir -tf-standard-pipeline -print-ir-after-change -o flat.mlir",
            "tf-opt model.mlir -mlir-elide-elementsattrs-if-larger=16",
        ),
        _work,
    ).run(words)
