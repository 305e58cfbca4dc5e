"""tf-reduce: shrink a graph or IR to a small module on which a test still succeeds."""

import gc
import re
import sys
from collections.abc import Sequence
from functools import partial
from io import BytesIO
from pathlib import Path

from xdsl.dialects.builtin import ModuleOp

from tf_translate.dialect.support.diagnostics import plural, warn
from tf_translate.dialect.syntax.printer import module_text
from tf_translate.tools import pipeline
from tf_translate.tools.command import Command
from tf_translate.tools.flags import Args, Flag, UsageError, count, require_input
from tf_translate.tools.formats import TEXT_PROTO_SUFFIXES, Format
from tf_translate.tools.modes import importing, saved_models
from tf_translate.tools.output import OUTPUT_FLAG, binary_output, is_replaceable
from tf_translate.tools.overwriting import check_output
from tf_translate.tools.printing import PRINT_FLAGS, print_options
from tf_translate.tools.reducing.search import Candidate, Search
from tf_translate.tools.reducing.shell_test import ShellTest
from tf_translate.tools.staging import scratch_folder
from tf_translate.translate.exporter import export_graph_def
from tf_translate.translate.exporter.writing import serialized, write_text

_INPUT_FLAGS = *importing.FLAGS, *saved_models.FLAGS, *pipeline.FLAGS


_SHELL_WORD = re.compile(r"""[^\s'"=|;&<>()]+""")

_flag = partial(Flag, group="Reducing")
_FLAGS = (
    _flag(
        "test",
        "A shell command that succeeds while the problem is there. {} stands for the file to try, "
        "which is a GraphDef if -o names one, and else IR.",
        "COMMAND",
    ),
    _flag(
        "timeout",
        "Count a test that takes longer as failed. The default is ten times the first run, and at "
        "least 10.",
        "SECONDS",
        convert=count,
    ),
)


def _content(module: ModuleOp, suffix: str, args: Args) -> bytes:
    if suffix == ".mlir":
        text = module_text(module, print_options(args, to_terminal=False))
        return text.encode(errors="backslashreplace")
    if suffix not in TEXT_PROTO_SUFFIXES:
        return serialized(export_graph_def(module))
    stream = BytesIO()
    write_text(export_graph_def(module), stream)
    return stream.getvalue()


def _describe(candidate: Candidate) -> str:
    return f"{plural(candidate.size.ops, 'op')}, {candidate.size.bytes:,} bytes"


def _save(candidate: Candidate, path: str) -> None:
    with binary_output(path) as stream:
        stream.write(candidate.content)


def _work(args: Args) -> None:
    if pipeline.prepare(args):
        return
    if not args.test:
        raise UsageError("give a test, as in -test 'tf-opt {} -p my-pass 2>&1 | grep -q KeyError'")
    require_input(args)
    suffix = Path(args.o).suffix.lower()
    suffix = suffix if suffix in Format.GRAPH_DEF.endings else ".mlir"
    # What is cut away cannot be brought back, so here even the main input is never replaced.
    args.other_inputs += [args.input, *_SHELL_WORD.findall(args.test)]
    check_output(args, Format.IR if suffix == ".mlir" else Format.GRAPH_DEF)

    def report(best: Candidate, action: str) -> None:
        print(f"test {test.runs}: {action}: {_describe(best)}", file=sys.stderr)
        if keeps_each_step:
            _save(best, args.o)

    # A run that is stopped keeps what it has found. A stream could not take back an earlier step.
    keeps_each_step = is_replaceable(args.o)
    with importing.loaded(args) as module, scratch_folder() as folder:
        gc.enable()  # Each try leaves a module behind.
        test = ShellTest(args.test, folder / f"candidate{suffix}", args.timeout)
        search = Search(module, partial(_content, suffix=suffix, args=args), test.succeeds, report)
        test.confirm(search.best.content)
        report(search.best, "the input shows the problem")
        search.run()
    _save(search.best, args.o)
    print(f"done after {plural(test.runs, 'test')}: {_describe(search.best)}", file=sys.stderr)
    if not search.best.module.body.ops:
        warn("the test succeeds even on an empty module", hint="make it look for the problem")


def main(words: Sequence[str] | None = None) -> int:
    return Command(
        "tf-reduce",
        "Usage: tf-reduce -test COMMAND [FLAGS] [FILE | DIR | -]\n\n"
        "Shrink a graph or IR to a small valid module on which a test still succeeds.",
        (*_FLAGS, *_INPUT_FLAGS, *PRINT_FLAGS, OUTPUT_FLAG),
        (
            "tf-reduce model.pb -test 'tf-opt {} -p my-pass 2>&1 | grep -q KeyError' -o small.mlir",
            "tf-reduce model.pb -test '! python load_in_tensorflow.py {}' -o small.pb",
        ),
        _work,
    ).run(words)
