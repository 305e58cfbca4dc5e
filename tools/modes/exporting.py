"""The modes that write a graph."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from xdsl.dialects.builtin import ModuleOp

from tf_translate.tools.flags import Args, Flag, with_members
from tf_translate.tools.formats import Format
from tf_translate.tools.modes import Mode
from tf_translate.tools.modes.importing import loaded
from tf_translate.tools.modes.options import export_options, write_proto
from tf_translate.tools.output import note

_how = partial(Flag, group="Exporting")

FLAGS = (
    _how("tf-export-output-shapes", "Write the shapes of results as _output_shapes."),
    _how("tf-strip-default-attrs", "Leave out attributes at their defaults, for older runtimes."),
    _how("tf-export-full-constants", "Write every element of a constant, as OpenCV needs."),
    _how("tf-export-entry-func-to-flib", "Write @main as a function of the library."),
    _how(
        "tf-export-original-func-name",
        "Name functions as the imported library did. On, except in -mlir-to-graphdef.",
    ),
)
EXAMPLES = (
    "tf-translate -ir-to-graphdef model.mlir -o model.pb",
    "tf-translate -ir-to-graphdef in.pb -tf-output-arrays=logits -p tf-standard-pipeline -o out.pb",
)


@contextmanager
def _graph_input(args: Args) -> Iterator[ModuleOp]:
    """The input after the passes, frozen if a graph could not hold it otherwise."""
    from tf_translate.translate.exporter.graphs import needs_freezing

    with loaded(args) as module:
        if not needs_freezing(module):
            yield module
            return
        from tf_translate.translate.saved_model.freezing import frozen, initializer_target
        from tf_translate.translate.saved_model.loading import Selection

        with frozen(module, Selection(), written=args.tf_written_variables or "keep") as result:
            text = "a graph has no checkpoint, so the model is frozen as by -freeze"
            if initializer := initializer_target(result):
                text += f"; run the node '{initializer}' once, before any output"
            note(text)
            yield result


def _write_graph_def(args: Args, *, upstream: bool = False) -> None:
    from tf_translate.translate.exporter import export_graph_def

    options = export_options(args, upstream=upstream)
    with (loaded if upstream else _graph_input)(_for_loading(args)) as module:
        graph_def = export_graph_def(module, options)
    write_proto(graph_def, args, always_text=upstream)


def _write_meta_graph(args: Args) -> None:
    from tf_translate.translate.exporter.meta_graphs import export_meta_graph

    with _graph_input(_for_loading(args)) as module:
        meta_graph = export_meta_graph(module, export_options(args))
    write_proto(meta_graph, args)


def _for_loading(args: Args) -> Args:
    """-tf-graph-as-function describes the output too, so here it may come with IR."""
    given = [name for name in args.given if name != "tf-graph-as-function"]
    return with_members(args, given=given)


MODES = (
    Mode(
        "ir-to-graphdef",
        "Write any model as a GraphDef.",
        _write_graph_def,
        Format.GRAPH_DEF,
        aliases=("to-graphdef",),
    ),
    Mode(
        "ir-to-metagraph",
        "The same as a MetaGraphDef, with its collections.",
        _write_meta_graph,
        Format.META_GRAPH,
        aliases=("to-metagraph",),
    ),
    Mode(
        "mlir-to-graphdef",
        "Write a GraphDef as tf-mlir-translate does it.",
        partial(_write_graph_def, upstream=True),
        Format.GRAPH_DEF,
    ),
)
