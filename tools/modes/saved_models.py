"""The modes that read a model with its weights."""

import gc
import sys
from functools import partial
from typing import Any

from xdsl.dialects.builtin import ModuleOp

from tf_translate.dialect.support.diagnostics import warn
from tf_translate.tools import pipeline
from tf_translate.tools.flags import Args, Flag, UsageError, name_list
from tf_translate.tools.formats import Format
from tf_translate.tools.modes import Mode
from tf_translate.tools.modes.options import export_options, import_options, write_proto
from tf_translate.tools.output import write_ir

_flag = partial(Flag, group="SavedModels and checkpoints")

FLAGS = (
    _flag(
        "tf-savedmodel-tags",
        "The tags of the meta graph to read. The default is the only one, or serve.",
        "A,B",
        convert=name_list,
    ),
    _flag(
        "tf-savedmodel-exported-names",
        "The signatures or traced functions to read. The default is all of them, and "
        "serving_default for -freeze.",
        "A,B",
        convert=name_list,
        default=(),
    ),
    _flag("tf-checkpoint", "Take the values of variables from this checkpoint.", "PREFIX"),
)
EXAMPLES = (
    "tf-translate -savedmodel-to-ir saved_model/ -o model.mlir",
    "tf-translate -freeze saved_model/ -o frozen.pb",
    "tf-translate -freeze model.meta -tf-checkpoint=model.ckpt -tf-output-arrays=y -o frozen.pb",
)


def _choices(args: Args) -> dict[str, Any]:
    if args.tf_graph_as_function:
        raise UsageError("-tf-graph-as-function does not apply to a model with weights")
    if args.tf_debug_info:
        warn("-tf-debug-info has no effect on a model with weights")
    return {
        "options": import_options(args),
        "tags": args.tf_savedmodel_tags or None,
        "checkpoint": args.tf_checkpoint or None,
        "op_defs": args.tf_extra_opdefs,
        "allow_unknown_fields": bool(args.allow_unknown_fields),
        "progress": True,
    }


def load_folder(args: Args) -> ModuleOp:
    from tf_translate.translate.saved_model import import_saved_model

    names = args.tf_savedmodel_exported_names
    return import_saved_model(args.input, exported_names=names, **_choices(args))


def _print_ir(args: Args) -> None:
    module = load_folder(args)
    pipeline.run(module, args)
    write_ir(module, args)


def _freeze(args: Args) -> None:
    from tf_translate.translate.saved_model import freeze

    names = args.tf_savedmodel_exported_names
    if len(names) > 1:
        raise UsageError(f"-freeze takes one signature, not {' and '.join(names)}")
    frozen = freeze(
        args.input,
        signature=names[0] if names else None,
        transform=lambda module: pipeline.run(module, args),
        export_options=export_options(args),
        **_choices(args),
    )
    gc.collect()  # The module is one big cycle, and still holds a copy of the weights.
    write_proto(frozen.graph_def, args)
    if frozen.initializer:
        print(f"note: run the node '{frozen.initializer}' once, before any output", file=sys.stderr)


MODES = (
    Mode("savedmodel-to-ir", "Print a SavedModel as IR, with its weights.", _print_ir),
    Mode(
        "freeze",
        "Write a GraphDef with constants in the place of variables.",
        _freeze,
        Format.GRAPH_DEF,
    ),
)
