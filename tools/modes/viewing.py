"""The modes that show a graph: a summary, and a drawing."""

import sys
from functools import partial
from pathlib import Path

from tf_translate.dialect.support.diagnostics import printable
from tf_translate.tools.flags import Args, Flag, UsageError, count
from tf_translate.tools.formats import Format
from tf_translate.tools.modes import Mode
from tf_translate.tools.modes.importing import loaded
from tf_translate.tools.output import binary_output, text_output

_INSPECT_FLAGS = {"inspect", "json", "o", "tf-extra-opdefs", "allow-unknown-fields"}
_view = partial(Flag, group="Inspecting and drawing")


def _depth(text: str) -> int:
    if not count(text):
        raise ValueError("the outermost scopes are at depth 1")
    return int(text)


FLAGS = (
    _view("json", "With -inspect: write JSON, with no list cut short."),
    _view("dot-depth", "Draw each name scope N deep as one box.", "N", convert=_depth),
    _view("dot-fold-weights", "Write constants and variables inside their consumers."),
    _view("dot-around", "Draw only the neighbourhood of a node or scope.", "NAME"),
    _view("dot-radius", "How many edges that reaches (2).", "N", default=2, convert=count),
    _view("dot-function", "Draw only this function.", "NAME"),
    _view("dot-full", "Do not reduce a large graph, except as these flags ask."),
)
EXAMPLES = (
    "tf-translate -inspect model.pb",
    "tf-translate -graphdef-to-dot model.pb -dot-around=logits -o graph.svg",
)


def _inspect(args: Args) -> None:
    import json

    from tf_translate.translate.inspection import inspect, report_text

    for name in args.given:
        if name not in _INSPECT_FLAGS:
            raise UsageError(f"-inspect describes the file as it is, so -{name} does not apply")
    report = inspect(
        args.input,
        op_lists=args.tf_extra_opdefs,
        allow_unknown_fields=bool(args.allow_unknown_fields),
    )
    text = json.dumps(report, default=vars, indent=2) + "\n" if args.json else report_text(report)
    with text_output(args.o) as stream:
        stream.write(text)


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
    for note in notes:
        print(f"note: {printable(note)}", file=sys.stderr)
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
    ),
)
