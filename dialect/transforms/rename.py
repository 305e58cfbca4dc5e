"""tf-rename: takes any form, and changes only the names by which callers know a function."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, ModuleOp, StringAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute
from xdsl.passes import ModulePass

from tf_translate.dialect.analysis.interface import named_inputs, output_names
from tf_translate.dialect.ir.functions import (
    ARGUMENT_CONTROLS,
    NEEDED_BY,
    SIGNATURES,
    entry_names,
    functions_of,
    is_public,
    nested_ops,
    set_entry_names,
)
from tf_translate.dialect.ir.tf_saved_model import INDEX_PATH
from tf_translate.dialect.support.diagnostics import TranslateError, did_you_mean
from tf_translate.dialect.support.names import TensorName

_NODE_NAME = re.compile(r"[A-Za-z0-9.][A-Za-z0-9_./-]*")
_Renames = Mapping[TensorName, str]


@dataclass(frozen=True)
class RenamePass(ModulePass):
    """Rename inputs and outputs, as in inputs=x=image outputs=Identity=logits,Identity_1=boxes."""

    name = "tf-rename"
    preserves_values = False  # Values are compared by name.

    inputs: tuple[str, ...] = ()
    outputs: tuple[str, ...] = ()

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        if not (self.inputs or self.outputs):
            hint = f"write {self.name}{{inputs=x=image outputs=y=logits}}"
            raise TranslateError(f"{self.name}: nothing to rename", hint=hint)
        functions = [f for f in functions_of(op).values() if is_public(f) and not f.is_declaration]
        inputs = _parse("input", self.inputs, [list(named_inputs(f)) for f in functions])
        outputs = _parse("output", self.outputs, list(map(output_names, functions)))
        for function in functions:
            _check_nodes(function, inputs, outputs)
        for function in functions:
            _rename(function, inputs, outputs)
        if SIGNATURES in op.attributes:
            op.attributes[SIGNATURES] = _in_signatures(
                op.attributes[SIGNATURES], {**outputs, **inputs}
            )


def _renamed(name: str, renames: _Renames) -> str:
    return renames.get(TensorName.parse(name), name)


def _parse(role: str, items: Sequence[str], functions: Sequence[Sequence[str]]) -> _Renames:
    """`functions` has the inputs, or the outputs, of each public function."""
    known = [name for names in functions for name in names]
    tensors = set(map(TensorName.parse, known))
    renames: dict[TensorName, str] = {}
    for item in items:
        old, _, new = item.rpartition("=")
        if not old or not _NODE_NAME.fullmatch(new):
            cause = f"'{item}' is not OLD=NEW, with a new name that a node may have"
            raise TranslateError(f"tf-rename: {cause}")
        if TensorName.parse(old) not in tensors:
            undeclared = f"name it with -tf-{role}-arrays, or run tf-standard-pipeline first"
            hint = did_you_mean(old, known) or (f"there are {known}" if known else undeclared)
            raise TranslateError(f"tf-rename: there is no {role} '{old}'", hint=hint)
        if renames.setdefault(TensorName.parse(old), new) != new:
            raise TranslateError(f"tf-rename: {role} '{old}' is renamed twice")
    for names in functions:
        _require_distinct([(name, _renamed(name, renames)) for name in names])
    return renames


def _check_nodes(function: FuncOp, inputs: _Renames, outputs: _Renames) -> None:
    """In a graph, inputs, outputs and targets are all nodes, so they cannot share a name."""
    if names := entry_names(function):
        pairs = [(name, _renamed(name, inputs)) for name in names.inputs]
        pairs += [(name, _renamed(name, outputs)) for name in names.outputs]
        _require_distinct([*pairs, *((name, name) for name in names.control_outputs)])


def _require_distinct(pairs: Sequence[tuple[str, str]]) -> None:
    owners: dict[str, tuple[str, str]] = {}
    for old, new in pairs:
        node = TensorName.parse(new).node
        other, others_name = owners.setdefault(node, (old, new))
        is_renamed = old != new or other != others_name
        if is_renamed and TensorName.parse(other) != TensorName.parse(old):
            raise TranslateError(f"tf-rename: '{other}' and '{old}' would both be called '{node}'")


def _rename(function: FuncOp, inputs: _Renames, outputs: _Renames) -> None:
    keys = {value.index: name for name, value in named_inputs(function).items()}
    if function.arg_attrs:
        function.arg_attrs = _with_keys(function.arg_attrs, keys, inputs)
    if function.res_attrs:
        keys = dict(enumerate(output_names(function)))
        function.res_attrs = _with_keys(function.res_attrs, keys, outputs)
    if names := entry_names(function):
        fed = [_renamed(name, inputs) for name in names.inputs]
        fetched = [_renamed(name, outputs) for name in names.outputs]
        set_entry_names(function, names._replace(inputs=fed, outputs=fetched))
        for op in nested_ops(function):
            for key, renames in ((ARGUMENT_CONTROLS, inputs), (NEEDED_BY, outputs)):
                if key in op.attributes:
                    op.attributes[key] = _strings_renamed(op.attributes[key], renames)


def _with_keys(
    attrs: ArrayAttr[DictionaryAttr], keys: Mapping[int, str], renames: _Renames
) -> ArrayAttr[DictionaryAttr]:
    """The attributes of arguments or results, with the new keys of a SavedModel's signature."""
    listed = list(attrs.data)
    for index, key in keys.items():
        if INDEX_PATH in listed[index].data and (new := _renamed(key, renames)) != key:
            path = ArrayAttr([StringAttr(new)])
            listed[index] = DictionaryAttr({**listed[index].data, INDEX_PATH: path})
    return ArrayAttr(listed)


def _strings_renamed(names: Attribute, renames: _Renames) -> Attribute:
    if isinstance(names, ArrayAttr):
        return ArrayAttr(_strings_renamed(name, renames) for name in names.data)
    return StringAttr(_renamed(names.data, renames)) if isinstance(names, StringAttr) else names


def _in_signatures(attribute: Attribute, renames: _Renames, key: str = "") -> Attribute:
    """The signatures of a MetaGraph, with the tensors that they name renamed."""
    if isinstance(attribute, ArrayAttr):
        return ArrayAttr(_in_signatures(item, renames) for item in attribute.data)
    if isinstance(attribute, DictionaryAttr):
        items = attribute.data.items()
        return DictionaryAttr({k: _in_signatures(v, renames, k) for k, v in items})
    if isinstance(attribute, StringAttr) and (key == "name" or key.endswith("_tensor_name")):
        new = _renamed(attribute.data, renames)
        return attribute if new == attribute.data else StringAttr(f"{new}:0")
    return attribute
