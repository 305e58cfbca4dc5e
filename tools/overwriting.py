"""Hold the name of the output against what the command reads and what it writes."""

import os
import re
import warnings
from contextlib import suppress
from pathlib import Path

from tf_translate.dialect.support.diagnostics import TranslateError, warn
from tf_translate.tools.flags import Args, UsageError
from tf_translate.tools.formats import Format, other_format_promised
from tf_translate.translate import reading

_SAVED_MODEL_FILES = ("saved_model.pb", "saved_model.pbtxt")
_SAVED_MODEL_PARTS = (
    *_SAVED_MODEL_FILES,
    *("fingerprint.pb", "keras_metadata.pb", "variables", "assets", "assets.extra", "debug"),
)
_CHECKPOINT_PART = re.compile(r"checkpoint|.*\.(index|data-\d+-of-\d+)")
_MESSAGE_FORMATS = {"GraphDef": Format.GRAPH_DEF, "MetaGraphDef": Format.META_GRAPH}


def check_output(args: Args, written: Format) -> None:
    """Refuse an `-o` that would destroy an input, and warn of a misleading one.

    The one input that may be replaced is the main one, by a file of its own format.
    """
    if args.o == "-":
        return
    promised = other_format_promised(args.o, written)
    in_place = _is_same_file(args.o, args.input) and not promised and _format_of(args.o) is written
    refuse_to_replace(args.o, args.other_inputs if in_place else [args.input, *args.other_inputs])
    if promised:
        warn(
            f"the output is {written.description}, "
            f"but the name '{args.o}' suggests {promised.description}"
        )


def refuse_to_replace(output: str, inputs: list[str]) -> None:
    if not (os.path.isfile(output) or os.path.isdir(output)):  # noqa: PTH112, PTH113 - no errors.
        return
    for given in inputs:
        if _is_same_file(output, given):
            lost = "the input" if given == "-" else f"the input '{given}'"
        elif given != "-" and _overlap(Path(output), _real(given)):
            lost = f"'{output}', which is a part of the input '{given}' or holds it"
        else:
            continue
        raise UsageError(f"-o would replace {lost}; choose another name")


def _is_same_file(output: str, given: str) -> bool:
    """Standard input counts too, since the shell may have opened the file for it."""
    with suppress(OSError, ValueError):
        status = os.fstat(0) if given == "-" else Path(given).stat()
        return Path(output).is_file() and os.path.samestat(Path(output).stat(), status)
    return False


def _real(path: str | Path) -> Path:
    return Path(os.path.realpath(path))  # Path.resolve raises on a loop of links.


def _overlap(output: Path, given: Path) -> bool:
    """Whether the output is a folder that holds the input, or a file of the input's model."""
    model = given.parent if given.name in _SAVED_MODEL_FILES else given
    # A model's file may be a link, so the name counts as well as what it leads to.
    for path in (_real(output.parent) / output.name, _real(output)):
        if given.is_relative_to(path):
            return True
        if any(path.is_relative_to(model / part) for part in _SAVED_MODEL_PARTS):
            return True
        # A checkpoint is given by its folder, its prefix, or one of the files beside it.
        is_near = path.is_relative_to(model) or path.parent == model.parent
        if is_near and _CHECKPOINT_PART.fullmatch(path.name):
            return True
    return False


def _format_of(path: str) -> Format | None:
    """What is wrong with the file is reported when the command reads it."""
    with suppress(TranslateError), warnings.catch_warnings(action="ignore"):
        source = reading.read_source(path)
        if reading.looks_like_ir(source):
            return Format.IR
        return _MESSAGE_FORMATS.get(reading.read_model(source, allow_unknown_fields=True).format)
    return None
