"""The modes that show a model: a summary, its layers, a comparison, and a drawing."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar

from xdsl.dialects.builtin import ModuleOp

from tf_translate.tools.flags import Args, Flag, UsageError, count, with_members
from tf_translate.tools.formats import Format
from tf_translate.tools.modes import Mode
from tf_translate.tools.modes.importing import loaded
from tf_translate.tools.output import binary_output, note, text_output

Report = TypeVar("Report")
_INSPECT_FLAGS = {"inspect", "json", "layers", "o", "tf-extra-opdefs", "allow-unknown-fields"}
_view = partial(Flag, group="Inspecting and drawing")


def _depth(text: str) -> int:
    if not count(text):
        raise ValueError("the outermost scopes are at depth 1")
    return int(text)


FLAGS = (
    _view("layers", "With -inspect: list each layer's output, parameters and FLOPs."),
    _view("json", "With -inspect or -diff: write JSON, with no list cut short."),
    _view("dot-depth", "Draw each name scope N deep as one box.", "N", convert=_depth),
    _view("dot-fold-weights", "Write constants and variables inside their consumers."),
    _view("dot-around", "Draw only the neighbourhood of a node or scope.", "NAME"),
    _view("dot-radius", "How many edges that reaches (2).", "N", default=2, convert=count),
    _view("dot-function", "Draw only this function.", "NAME"),
    _view("dot-full", "Do not reduce a large graph, except as these flags ask."),
)
EXAMPLES = (
    "tf-translate -inspect model.pb",
    "tf-translate -diff model.pb simplified.pb",
    "tf-translate -to-dot model.pb -dot-around=logits -o graph.svg",
)


def applies(flag: Flag, args: Args) -> bool:
    """Whether one of the flags here means something to the chosen mode."""
    if flag.name.startswith("dot-"):
        return bool(args.graphdef_to_dot)
    return bool(args.inspect or (args.diff and flag.name == "json"))


def _write_report(args: Args, report: Report, as_text: Callable[[Report], str]) -> None:
    import json

    text = json.dumps(report, default=vars, indent=2) + "\n" if args.json else as_text(report)
    with text_output(args.o) as stream:
        stream.write(text)


def _list_layers(args: Args) -> None:
    from tf_translate.translate.inspection.layers import list_layers
    from tf_translate.translate.inspection.text import layers_text

    with loaded(args, cuts_ir=True) as module:
        report = list_layers(module)
    _write_report(args, report, layers_text)


def _in_one_form(modules: list[ModuleOp]) -> Iterator[ModuleOp]:
    """Beside a graph, which has no signatures or checkpoint, a SavedModel is frozen."""
    from tf_translate.dialect.ir.tf_saved_model import SEMANTICS
    from tf_translate.translate import ExportOptions, import_graph
    from tf_translate.translate.saved_model.freezing import export_frozen, frozen
    from tf_translate.translate.saved_model.loading import Selection

    has_graph = any(SEMANTICS not in module.attributes for module in modules)
    for module in modules:
        if has_graph and SEMANTICS in module.attributes:
            note("the SavedModel is compared as -freeze writes it")
            with frozen(module, Selection(), written="keep") as result:
                graph_def, _ = export_frozen(result, ExportOptions())
            yield import_graph(graph_def)
        else:
            yield module


def _diff(args: Args) -> int:
    from tf_translate.translate.inspection.difference_text import comparison_text
    from tf_translate.translate.inspection.differences import compare

    if args.files == ["-", "-"]:
        raise UsageError("only one of the two models can come from standard input")
    modules = []
    for path in args.files:
        with loaded(with_members(args, input=path)) as module:
            modules.append(module)
    comparison = compare(*_in_one_form(modules))
    _write_report(args, comparison, comparison_text)
    return 1 if comparison.differences else 0


def _inspect(args: Args) -> None:
    if args.layers:
        _list_layers(args)
        return
    from tf_translate.translate.inspection import inspect, report_text

    for name in args.given:
        if name not in _INSPECT_FLAGS:
            cause = f"-inspect describes the file as it is, so -{name} does not apply"
            raise UsageError(f"{cause}; -inspect -layers takes feeds and passes")
    report = inspect(
        args.input,
        op_lists=args.tf_extra_opdefs,
        allow_unknown_fields=bool(args.allow_unknown_fields),
    )
    _write_report(args, report, report_text)


def _draw(args: Args) -> None:
    from tf_translate.translate.drawing import IMAGE_FORMATS, DrawOptions, draw, render

    if "dot-radius" in args.given and args.dot_around is None:
        raise UsageError("-dot-radius needs -dot-around=NAME")
    options = DrawOptions(
        depth=args.dot_depth,
        fold_weights=args.dot_fold_weights,
        around=args.dot_around,
        radius=args.dot_radius,
        function=args.dot_function,
        full=bool(args.dot_full),
    )
    with loaded(args) as module:
        dot, notes = draw(module, options)
    for text in notes:
        note(text)
    suffix = Path(args.o).suffix.removeprefix(".").lower()
    content = render(dot, suffix) if suffix in IMAGE_FORMATS else dot.encode()
    with binary_output(args.o) as stream:
        stream.write(content)


MODES = (
    Mode(
        "inspect", "Summarise a graph or SavedModel, even a damaged one.", _inspect, Format.SUMMARY
    ),
    Mode(
        "graphdef-to-dot",
        "Draw a graph or IR as DOT, or with -o as .svg, .png or .pdf.",
        _draw,
        Format.DRAWING,
        aliases=("to-dot",),
    ),
    Mode("diff", "Compare two models. The status is 1 if they differ.", _diff, Format.SUMMARY, 2),
)
