"""The tf-translate command."""

import sys
from collections.abc import Sequence

from tf_translate.dialect.support.diagnostics import warn
from tf_translate.tools import pipeline
from tf_translate.tools.command import Command
from tf_translate.tools.flags import Args, Flag, UsageError
from tf_translate.tools.modes import exporting, importing, saved_models, viewing
from tf_translate.tools.output import PRINT_FLAGS

_USAGE = """\
Translate TensorFlow graphs to and from MLIR, without TensorFlow.

Usage: tf-translate MODE [FLAGS] [FILE | DIR | -]

Flags take one dash or two, and a value after '=' or a space. Turn one off with '=false'."""

_FILES = (importing, exporting, saved_models, viewing)
_MODES = {mode.name: mode for file in _FILES for mode in file.MODES}
_COMPANIONS = {
    "tf-enable-soft-placement-on-import": "tf-graph-as-function",
    "tf-xla-compile-device-type": "tf-graph-as-function",
    "mlir-print-local-scope": "mlir-print-debuginfo",
}
_SUFFIXES = {
    "IR": (".mlir",),
    "a graph": (".pb", ".pbtxt", ".meta"),
    "a drawing": (".dot", ".gv", ".svg", ".png", ".pdf"),
    "another kind of picture": (".jpg", ".jpeg", ".gif", ".webp"),
}


def _warn_of_wrong_suffix(mode: str, path: str) -> None:
    written = _MODES[mode].writes
    for kind, suffixes in _SUFFIXES.items():
        if kind != written and path.lower().endswith(suffixes):
            warn(f"-{mode} writes {written}, but the name '{path}' suggests {kind}")


def _warn_of_idle_flags(mode: str, args: Args) -> None:
    """Each kind of output has flags of its own, which the other modes would pass over."""
    writes_graph = _MODES[mode].writes == "a graph"
    draws = _MODES[mode].writes == "a drawing"
    idle = [flag for flag in viewing.FLAGS if not (draws and flag.name.startswith("dot-"))]
    if not writes_graph:
        idle += exporting.FLAGS
    if (writes_graph or draws) and not args.print_ir_after_all:
        idle += PRINT_FLAGS
    for flag in idle:
        if flag.name in args.given:
            warn(f"-{flag.name} has no effect with -{mode}")
    for name, companion in _COMPANIONS.items():
        if name in args.given and companion not in args.given:
            warn(f"-{name} has no effect without -{companion}")


def _translate(args: Args) -> int | None:
    if pipeline.prepare(args):
        return 0
    chosen = [name for name in _MODES if getattr(args, name.replace("-", "_"))]
    if len(chosen) > 1:
        raise UsageError(f"choose one mode, not -{' and -'.join(chosen)}")
    if not chosen:
        raise UsageError("choose a mode, such as -graphdef-to-ir or -inspect")
    if args.input == "-" and sys.stdin is not None and sys.stdin.isatty():
        raise UsageError("name an input file, or pipe one in")
    if not args.inspect:  # It refuses such flags itself.
        _warn_of_idle_flags(chosen[0], args)
    _warn_of_wrong_suffix(chosen[0], args.o)
    status: int | None = _MODES[chosen[0]].run(args)
    return status


def main(words: Sequence[str] | None = None) -> int:
    flags = [
        *(Flag(mode.name, mode.help, group="Modes") for mode in _MODES.values()),
        *(flag for file in _FILES for flag in file.FLAGS),
        *pipeline.FLAGS,
        *PRINT_FLAGS,
    ]
    examples = [line for file in _FILES for line in file.EXAMPLES]
    return Command("tf-translate", _USAGE, flags, examples, _translate).run(words)
