"""What a person calls the arguments and results of a function."""

from collections.abc import Mapping, Sequence

from xdsl.dialects.builtin import ArrayAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute

from tf_translate.dialect.ir.attributes import python_value
from tf_translate.dialect.ir.functions import INPUT_NAMES, OUTPUT_NAMES, EntryNames, entry_names
from tf_translate.dialect.ir.tf_saved_model import (
    BOUND_INPUT,
    INDEX_PATH,
    argument_attrs,
    result_attrs,
)


def argument_names(function: FuncOp) -> list[str]:
    feeds = (entry_names(function) or EntryNames()).inputs
    return _names(function.attributes.get(INPUT_NAMES), feeds, argument_attrs(function), "arg")


def result_names(function: FuncOp) -> list[str]:
    fetches = (entry_names(function) or EntryNames()).outputs
    return _names(function.attributes.get(OUTPUT_NAMES), fetches, result_attrs(function), "result")


def _names(
    in_library: Attribute | None,
    tensors: Sequence[str],
    each: Sequence[Mapping[str, Attribute]],
    stem: str,
) -> list[str]:
    """A signature's key or a variable's symbol, or else the name in the library or the graph."""
    given = python_value(in_library) if isinstance(in_library, ArrayAttr) else tensors
    names = []
    for index, attrs in enumerate(each):
        if known := attrs.get(INDEX_PATH) or attrs.get(BOUND_INPUT):
            path = python_value(known)
            names.append("/".join(map(str, path)) if isinstance(path, tuple) else str(path))
        else:
            names.append(str(given[index]) if len(given) == len(each) else f"{stem}{index}")
    return names
