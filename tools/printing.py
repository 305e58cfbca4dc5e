"""The flags that say how IR is printed, and the printing itself."""

from dataclasses import replace

from xdsl.dialects.builtin import ModuleOp

from tf_translate.dialect.ir.constants import MOST_LISTED_ELEMENTS
from tf_translate.dialect.support.diagnostics import plural
from tf_translate.dialect.syntax.printer import PrintOptions, print_module
from tf_translate.tools.flags import Args, Flag, count
from tf_translate.tools.output import is_terminal, note, text_output

_GROUP = "Printing IR"


PRINT_FLAGS = (
    Flag("mlir-print-debuginfo", "Print every location, as TensorFlow does.", group=_GROUP),
    Flag("mlir-print-local-scope", "Print locations inline, without aliases.", group=_GROUP),
    Flag(
        "mlir-elide-elementsattrs-if-larger",
        "Leave out the values of constants with more than N elements. On a terminal N is "
        f"{MOST_LISTED_ELEMENTS} unless given.",
        "N",
        _GROUP,
        convert=count,
    ),
    Flag("tf-legacy-syntax", "Print the spelling of 2020: func @f, !tf.resource.", group=_GROUP),
)


def print_options(args: Args, *, to_terminal: bool, names: bool = True) -> PrintOptions:
    """What PRINT_FLAGS ask for. `names` says whether to print node names without being asked."""
    limit = args.mlir_elide_elementsattrs_if_larger
    options = PrintOptions(
        locations="names" if names else "none",
        legacy_syntax=bool(args.tf_legacy_syntax),
        elide_above=MOST_LISTED_ELEMENTS if limit is None and to_terminal else limit,
    )
    if args.mlir_print_debuginfo:
        return replace(options, locations="inline" if args.mlir_print_local_scope else "aliases")
    return options


def note_elided(elided: int, args: Args) -> None:
    """Say so if constants were left out only because the output is a terminal."""
    if elided and args.mlir_elide_elementsattrs_if_larger is None:
        note(
            f"{plural(elided, 'large constant')} elided on the terminal; "
            "write to a file with -o, or to a pipe, to see everything"
        )


def write_ir(module: ModuleOp, args: Args, *, names: bool = True) -> None:
    options = print_options(args, to_terminal=is_terminal(args.o), names=names)
    with text_output(args.o) as stream:
        elided = print_module(module, stream, options)
    note_elided(elided, args)
