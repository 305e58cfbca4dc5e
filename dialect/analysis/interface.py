"""The names by which a caller knows the inputs and outputs of a function."""

from collections.abc import Mapping, Sequence

from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, BlockArgument, SSAValue

from tf_translate.dialect.ir import tf_saved_model
from tf_translate.dialect.ir.attributes import has_kind, python_value
from tf_translate.dialect.ir.functions import (
    INPUT_NAMES,
    OUTPUT_NAMES,
    EntryNames,
    entry_names,
    returned_values,
)
from tf_translate.dialect.support.names import path_key


def named_inputs(function: FuncOp) -> dict[str, BlockArgument]:
    """The arguments that a caller feeds, so without those bound to variables and assets."""
    bound = {argument for argument, _ in tf_saved_model.bound_arguments(function)}
    names = argument_names(function)
    return {name: arg for name, arg in zip(names, function.args, strict=True) if arg not in bound}


def argument_names(function: FuncOp) -> list[str]:
    """One for each argument. One that is bound has the name of its variable or asset."""
    declared = _in_library(function, INPUT_NAMES) or (entry_names(function) or EntryNames()).inputs
    return _names(tf_saved_model.argument_attrs(function), declared, "input")


def output_names(function: FuncOp) -> list[str]:
    fetches = (entry_names(function) or EntryNames()).outputs
    declared = _in_library(function, OUTPUT_NAMES) or fetches
    return _names(tf_saved_model.result_attrs(function), declared, "output")


def named_outputs(function: FuncOp) -> dict[str, SSAValue]:
    return dict(zip(output_names(function), returned_values(function), strict=True))


def _in_library(function: FuncOp, key: str) -> Sequence[str]:
    written = function.attributes.get(key)
    return python_value(written) if written and has_kind(written, "list(string)") else ()


def _names(
    attrs: Sequence[Mapping[str, Attribute]], declared: Sequence[str], stem: str
) -> list[str]:
    """For each value its signature key, or else its tensor's name, or else one like `input_0`."""
    names = []
    for index, each in enumerate(attrs):
        if path := each.get(tf_saved_model.INDEX_PATH):
            names.append(path_key(python_value(path)) or f"{stem}_{index}")
        elif symbol := each.get(tf_saved_model.BOUND_INPUT):
            names.append(python_value(symbol))
        else:
            names.append(declared[index] if index < len(declared) else f"{stem}_{index}")
    return names
