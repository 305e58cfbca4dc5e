"""The modes that read a model with its weights."""

from __future__ import annotations

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING

from xdsl.dialects.builtin import ModuleOp

from tf_translate.dialect.support.diagnostics import Place, TranslateError, warn
from tf_translate.tools import pipeline
from tf_translate.tools.flags import Args, Flag, UsageError, name_list, with_members
from tf_translate.tools.formats import Format
from tf_translate.tools.modes import Mode
from tf_translate.tools.modes.options import export_options, import_options, write_proto
from tf_translate.tools.output import binary_output, folder_output, is_terminal, note
from tf_translate.tools.printing import write_ir
from tf_translate.translate.importer.options import names_endpoints

if TYPE_CHECKING:
    from tf_translate.translate.saved_model.freezing import Written
    from tf_translate.translate.saved_model.loading import Selection


def _written(text: str) -> str:
    if text not in ("refuse", "keep", "io"):
        raise ValueError(f"expected refuse, keep or io, but got '{text}'")
    return text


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
    _flag(
        "tf-written-variables",
        "What freezing does with a variable that the model writes: refuse it, keep it, or make it "
        "an input NAME and an output NAME/next (io).",
        "HOW",
        convert=_written,
    ),
)
EXAMPLES = (
    "tf-translate -savedmodel-to-ir saved_model/ -o model.mlir",
    "tf-translate -freeze saved_model/ -o frozen.pb",
    "tf-translate -freeze model.meta -tf-checkpoint=model.ckpt -tf-output-arrays=y -o frozen.pb",
    "tf-translate -to-savedmodel saved_model/ -p tf-standard-pipeline -o simplified",
    "tf-translate -weights saved_model/ -o weights.safetensors",
)


def selection_of(args: Args) -> Selection:
    from tf_translate.translate.saved_model.loading import Selection

    if args.tf_graph_as_function:
        raise UsageError("-tf-graph-as-function does not apply to a model with weights")
    if args.tf_debug_info:
        warn("-tf-debug-info has no effect on a model with weights")
    return Selection(
        options=import_options(args),
        tags=args.tf_savedmodel_tags or None,
        names=args.tf_savedmodel_exported_names,
        checkpoint=args.tf_checkpoint or None,
        op_defs=args.tf_extra_opdefs,
        allow_unknown_fields=bool(args.allow_unknown_fields),
        maps_weights=True,
    )


@contextmanager
def model_input(args: Args) -> Iterator[ModuleOp]:
    """Any input with its signatures and weights, after the passes."""
    from tf_translate.translate.saved_model.opening import opened

    with opened(args.input, selection_of(args), single=False) as module:
        pipeline.run(module, args)
        yield module


@contextmanager
def frozen_input(args: Args, *, written: Written = "refuse") -> Iterator[ModuleOp]:
    """One signature of any input as a frozen and simplified @main, after the passes.

    `written` is the mode's default for -tf-written-variables.
    """
    from tf_translate.translate.saved_model.freezing import frozen

    names = args.tf_savedmodel_exported_names
    if len(names) > 1:
        raise UsageError(f"this mode takes one signature, not {' and '.join(names)}")
    # An input that is bound can rule out a write, so it comes before any variable is frozen.
    bindings = list(takewhile(lambda each: each.name == "tf-bind-inputs", args.passes))
    before, after = (
        partial(pipeline.run, args=with_members(args, passes=passes))
        for passes in (bindings, args.passes[len(bindings) :])
    )
    written = args.tf_written_variables or written
    with frozen(
        args.input, selection_of(args), written=written, before=before, after=after
    ) as module:
        yield module


def _print_ir(args: Args) -> None:
    with model_input(args) as module:
        write_ir(module, args)


def _freeze(args: Args) -> None:
    from tf_translate.translate.saved_model.freezing import export_frozen

    with frozen_input(args) as module:
        graph_def, initializer = export_frozen(module, export_options(args))
    del module
    gc.collect()  # The module is one big cycle, and still holds a copy of the weights.
    write_proto(graph_def, args)
    if initializer:
        note(f"run the node '{initializer}' once, before any output")


def _write_saved_model(args: Args) -> None:
    from tf_translate.translate.saved_model.exporting import FOLDER_MEMBERS, write_saved_model

    with folder_output(args, FOLDER_MEMBERS) as folder, model_input(args) as module:
        write_saved_model(module, folder, export_options(args))


def _write_weights(args: Args) -> None:
    from tf_translate.translate.checkpoint.npz import write_npz
    from tf_translate.translate.checkpoint.writing import safetensors_dtype, write_safetensors
    from tf_translate.translate.saved_model.named_weights import weights_in_file, weights_in_module

    if is_terminal(args.o):
        raise UsageError("name a .npz or .safetensors file with -o")
    selection = selection_of(args)
    if args.passes or selection.names or names_endpoints(selection.options):
        with model_input(args) as module:
            tensors = weights_in_module(module)
    else:
        tensors = weights_in_file(args.input, selection)
    if not tensors:
        raise TranslateError("the model has no weights", Place(args.input))
    with binary_output(args.o) as stream:
        if args.o.lower().endswith(".safetensors"):
            for name, tensor in list(tensors.items()):
                if safetensors_dtype(tensor) is None:
                    warn(f"'{name}' is left out: safetensors has no {tensor.data.dtype}")
                    del tensors[name]
            write_safetensors(tensors, stream)
        else:
            write_npz({name: tensor.numpy() for name, tensor in tensors.items()}, stream)


MODES = (
    Mode(
        "to-savedmodel",
        "Write a SavedModel folder, whose weights stay variables.",
        _write_saved_model,
        Format.SAVED_MODEL,
    ),
    Mode(
        "weights",
        "Write the variables, or a frozen graph's constants, by name.",
        _write_weights,
        Format.WEIGHTS,
    ),
    Mode("savedmodel-to-ir", "Print a SavedModel as IR, with its weights.", _print_ir),
    Mode(
        "freeze",
        "Write a GraphDef with constants in the place of variables.",
        _freeze,
        Format.GRAPH_DEF,
    ),
)
