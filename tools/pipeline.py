"""The flags by which tf-opt and tf-translate choose passes and load users' code."""

import dataclasses
import textwrap
from typing import TYPE_CHECKING, Any

from xdsl.dialects.builtin import ModuleOp

from tf_translate.dialect.pipeline.catalog import OWN_PASSES, find_pass, tf_passes
from tf_translate.dialect.support.diagnostics import TranslateError, with_hint
from tf_translate.tools.flags import Args, Flag, UsageError
from tf_translate.tools.output import show
from tf_translate.tools.user_code import load_file

if TYPE_CHECKING:
    from xdsl.passes import ModulePass


def _pipeline_for_flag(name: str, value: str | None) -> str | None:
    """What `-pass-name`, `-pass-name=options` and MLIR's `-pass-pipeline=...` stand for."""
    import difflib

    if name in ("passes", "pass-pipeline"):
        return value
    if find_pass(name):
        return f"{name}{{{value}}}" if value else name
    if near := difflib.get_close_matches(name, OWN_PASSES, n=1, cutoff=0.9):
        raise UsageError(f"unknown flag '-{name}'; did you mean '-{near[0]}'?")
    return None


_GROUP = "Passes"
FLAGS = (
    Flag(
        "p",
        "Run passes: first,second{option=1 other=a,b}. A pass is also a flag of its own: "
        "-first -second='option=1'.",
        "PIPELINE",
        _GROUP,
        repeats=True,
        expand_shorthand=_pipeline_for_flag,
    ),
    Flag(
        "load",
        "Run a Python file, and take the passes, dialects and ops that it defines.",
        "FILE",
        _GROUP,
        convert=load_file,
        repeats=True,
    ),
    Flag("list-passes", "Show the passes and their options.", group=_GROUP),
)


def prepare(args: Args) -> bool:
    """Check the pipeline before any input is read. True if the command has nothing more to do."""
    if args.list_passes:
        show(_pass_list())
        return True
    args.passes = []
    if args.p:
        from tf_translate.dialect.pipeline.spec import parse_pipeline

        try:
            args.passes = [each for text in args.p for each in parse_pipeline(text)]
        except TranslateError as error:
            raise UsageError(with_hint(error.cause, error.hint)) from None
        args.other_inputs += _files_in_options(args.passes)
    args.other_inputs += (file for loaded in args.load for file in loaded)
    return False


def _files_in_options(passes: list["ModulePass"]) -> list[str]:
    """An option such as `pdl-file` names a file that the pass reads."""
    named = ((each, field.name) for each in passes for field in dataclasses.fields(each))
    values = (getattr(each, name) for each, name in named if name.endswith(("file", "path")))
    return [str(value) for value in values if value]


def _pass_list() -> str:
    from tf_translate.dialect.pipeline.spec import option_fields

    def shown(default: Any) -> str:
        if default is dataclasses.MISSING or default in (None, (), ""):
            return "..."
        if isinstance(default, tuple):
            return ",".join(map(shown, default))
        return str(default).lower() if isinstance(default, bool) else str(default)

    entries = []
    for name, load in tf_passes().items():
        cls = load()
        options = " ".join(f"{key}={shown(f.default)}" for key, f in option_fields(cls).items())
        entries.append(f"{name}{{{options}}}" if options else name)
        summary = " ".join((cls.__doc__ or "").strip().partition("\n\n")[0].split())
        if not summary.startswith(f"{cls.__name__}("):  # The docstring that `dataclass` makes up.
            entries += textwrap.wrap(summary, 100, initial_indent="    ", subsequent_indent="    ")
    return "\n".join(entries)


def run(module: ModuleOp, args: Args) -> None:
    """Run the passes that `prepare` found."""
    if not args.passes:
        return
    from tf_translate.dialect.pipeline.running import run_passes

    run_passes(module, args.passes)
