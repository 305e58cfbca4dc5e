"""The tf-translate command."""

from collections.abc import Sequence

from tf_translate.dialect.support.diagnostics import warn
from tf_translate.tools import pipeline, values, watching
from tf_translate.tools.command import Command
from tf_translate.tools.flags import Args, Flag, UsageError, require_input
from tf_translate.tools.formats import Format
from tf_translate.tools.modes import (
    Mode,
    exporting,
    importing,
    lowering,
    running,
    saved_models,
    viewing,
)
from tf_translate.tools.output import OUTPUT_FLAG
from tf_translate.tools.overwriting import check_output
from tf_translate.tools.printing import PRINT_FLAGS

_USAGE = """\
Inspect, run, rewrite and convert TensorFlow models, without TensorFlow.

Usage: tf-translate MODE [FLAGS] [FILE | DIR | -]

Flags take one dash or two, and a value after '=' or a space. Turn one off with '=false'."""

_MODE_MODULES = (importing, exporting, saved_models, running, lowering, viewing)
_MODES: list[Mode] = [mode for module in _MODE_MODULES for mode in module.MODES]
_DROP_INS = "Modes that stand in for tf-mlir-translate"
_FIRST_MODES = ("-inspect", "-to-ir", "-to-onnx", "-run")
_JOBS = {
    "Modes that show a model": (Format.SUMMARY, Format.DRAWING),
    "Modes that print IR": (Format.IR,),
    "Modes that write for TensorFlow": (Format.GRAPH_DEF, Format.META_GRAPH, Format.SAVED_MODEL),
    "Modes that write for another runtime": (Format.ONNX, Format.STABLEHLO),
    "Modes that give values": (Format.ARRAYS, Format.WEIGHTS),
    _DROP_INS: (),
}
_EXAMPLES = (
    "tf-translate -graphdef-to-mlir model.pbtxt -o model.mlir",
    "tf-translate -graphdef-to-ir model.pb -tf-extra-opdefs=acme_ops.pbtxt",
    "tf-translate -ir-to-graphdef model.mlir -tf-strip-default-attrs -o model.pb",
    "tf-translate -graphdef-to-ir model.pb --load my_pass.py -p my-pass",
    "tf-translate -freeze saved_model/ -print-ir-after=tf-inline -o frozen.pb",
    "tf-translate -freeze saved_model/ -p tf-fold-batch-norm -verify-values -o frozen.pb",
    "tf-translate -graphdef-to-ir model.pb -mlir-elide-elementsattrs-if-larger=16",
)
_PREREQUISITES = {
    "tf-enable-soft-placement-on-import": "tf-graph-as-function",
    "tf-xla-compile-device-type": "tf-graph-as-function",
    "mlir-print-local-scope": "mlir-print-debuginfo",
    "verify-values-tolerance": "verify-values",
}


def _job_of(mode: Mode) -> str:
    """The heading under which the help lists a mode."""
    if "mlir" in mode.name:
        return _DROP_INS
    return next(job for job, formats in _JOBS.items() if mode.writes in formats)


def _warn_of_unused_flags(mode: Mode, args: Args) -> None:
    """Each kind of output has flags of its own, which the other modes would pass over."""
    writes_graph = mode.writes in (Format.GRAPH_DEF, Format.META_GRAPH, Format.SAVED_MODEL)
    unused = [flag for flag in viewing.FLAGS if not viewing.applies(flag, args)]
    if not writes_graph:
        unused += exporting.FLAGS
    if mode.writes not in (Format.IR, Format.STABLEHLO) and not watching.prints_ir(args):
        unused += PRINT_FLAGS
    if mode.writes is not Format.ONNX:
        unused += lowering.FLAGS
    for flag in unused:
        if flag.name in args.given:
            warn(f"-{flag.name} has no effect with -{mode.name}")
    if "inputs" in args.given and not (args.run or args.verify_values):
        hint = "it names a file of values; the input tensors are named with -tf-input-arrays"
        warn("-inputs has no effect without -run or -verify-values", hint=hint)
    for name, prerequisite in _PREREQUISITES.items():
        if name in args.given and prerequisite not in args.given:
            warn(f"-{name} has no effect without -{prerequisite}")


def _translate(args: Args) -> int | None:
    if pipeline.prepare(args):
        return 0
    chosen = [mode for mode in _MODES if getattr(args, mode.name.replace("-", "_"))]
    if len(chosen) > 1:
        raise UsageError(f"choose one mode, not {' and '.join(f'-{m.name}' for m in chosen)}")
    if not chosen:
        fitting = [m for m in _MODES if args.o.lower().endswith(m.writes.endings)]
        names = [f"-{mode.name}" for mode in fitting if _job_of(mode) != _DROP_INS]
        raise UsageError(f"choose a mode, such as {' or '.join(names or _FIRST_MODES)}")
    (mode,) = chosen
    require_input(args, mode.inputs)
    if args.layers or not args.inspect:  # A summary refuses such flags itself.
        _warn_of_unused_flags(mode, args)
    check_output(args, mode.writes)
    with values.checking_values(args), watching.watch_passes(args):
        return mode.run(args)


def main(words: Sequence[str] | None = None) -> int:
    modes = sorted(_MODES, key=lambda mode: [*_JOBS].index(_job_of(mode)))
    flags = [
        *(Flag(mode.name, mode.help, group=_job_of(mode), aliases=mode.aliases) for mode in modes),
        *(flag for module in _MODE_MODULES for flag in module.FLAGS),
        *pipeline.FLAGS,
        *watching.FLAGS,
        *values.FLAGS,
        *PRINT_FLAGS,
        OUTPUT_FLAG,
    ]
    examples = [line for module in _MODE_MODULES for line in module.EXAMPLES]
    return Command("tf-translate", _USAGE, flags, (*examples, *_EXAMPLES), _translate).run(words)
