"""Pinning of inputs to values and shapes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import BlockArgument, SSAValue
from xdsl.passes import ModulePass

from tf_translate.dialect.ir.attributes import python_value
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.editing import constant_op
from tf_translate.dialect.ir.functions import (
    entry_names,
    functions_of,
    is_public,
    nested_ops,
    set_entry_names,
)
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.shape_syntax import parse_shape
from tf_translate.dialect.ir.tensors import spec_of
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_saved_model import INDEX_PATH, argument_attrs
from tf_translate.dialect.ir.tf_type import Shape
from tf_translate.dialect.ir.traits import Placeholder, trait_of
from tf_translate.dialect.rewriting.driver import apply_patterns, pattern
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.dialect.shapes import infer_module
from tf_translate.dialect.support.diagnostics import TranslateError, abridged, did_you_mean
from tf_translate.dialect.support.names import path_key
from tf_translate.dialect.transforms.binding.literals import parse_value
from tf_translate.dialect.transforms.binding.reshaping import reshape_inputs
from tf_translate.dialect.transforms.variables.binding import bind_constants


class _Input(NamedTuple):
    name: str
    function: FuncOp
    value: SSAValue
    """An argument, or the result of a Placeholder op."""


@dataclass(frozen=True)
class BindInputsPass(ModulePass):
    """Pin inputs to values or shapes, as in values=is_training=false shapes=image=1x224x224x3."""

    name = "tf-bind-inputs"
    preserves_values = False

    values: tuple[str, ...] = ()
    shapes: tuple[str, ...] = ()

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        if not (self.values or self.shapes):
            hint = f"write {self.name}{{values=is_training=false shapes=image=1x224x224x3}}"
            raise TranslateError(f"{self.name}: nothing to bind", hint=hint)
        inputs: dict[str, list[_Input]] = defaultdict(list)
        for function in filter(is_public, functions_of(op).values()):
            for found in _inputs_of(function):
                inputs[found.name].append(found)
        shapes: dict[SSAValue, Shape] = {}
        values: dict[_Input, TensorAttr] = {}
        try:
            for found, text in self._bindings(self.shapes, inputs):
                shapes[found.value] = parse_shape(text)
            for found, text in self._bindings(self.values, inputs):
                wanted = spec_of(found.value.type)
                wanted = wanted._replace(shape=shapes.get(found.value, wanted.shape))
                values[found] = parse_value(text, wanted)
        except ValueError as error:
            raise TranslateError(f"{self.name}: input '{found.name}': {error}") from None
        if shapes:
            reshape_inputs(op, shapes)
        _bind_placeholders(op, values)
        for function in dict.fromkeys(found.function for found in values):
            own = {found: value for found, value in values.items() if found.function is function}
            _bind_arguments(function, own)
        infer_module(op, refine_arguments=bool(shapes))

    def _bindings(
        self, items: Sequence[str], inputs: Mapping[str, list[_Input]]
    ) -> Iterator[tuple[_Input, str]]:
        seen = set()
        for item in _rejoined(items):
            name, equals, text = item.partition("=")
            name = name.removesuffix(":0")
            if not equals:
                raise TranslateError(f"{self.name}: expected NAME=..., but got '{item}'")
            if name not in inputs:
                known = ", ".join(abridged(list(inputs), 20)) or "none"
                hint = did_you_mean(name, inputs) or f"the inputs are: {known}"
                raise TranslateError(f"{self.name}: there is no input '{name}'", hint=hint)
            if name in seen:
                raise TranslateError(f"{self.name}: the input '{name}' is given twice")
            seen.add(name)
            yield from ((found, text) for found in inputs[name])


def _rejoined(items: Sequence[str]) -> list[str]:
    """A pipeline splits an option at its commas, also at those of `image=1,224,224,3`."""
    groups: list[list[str]] = []
    for item in items:
        if "=" in item or not groups:
            groups.append([])
        groups[-1].append(item)
    return list(map(",".join, groups))


def _inputs_of(function: FuncOp) -> Iterator[_Input]:
    if function.is_declaration:
        return
    entry = entry_names(function)
    for name, argument in zip(entry.inputs if entry else (), function.args, strict=False):
        yield _Input(name.removesuffix(":0"), function, argument)
    for attrs, argument in zip(argument_attrs(function), function.args, strict=True):
        if INDEX_PATH in attrs:
            name = path_key(python_value(attrs[INDEX_PATH]))
            if not entry or name not in entry.inputs:
                yield _Input(name, function, argument)
    for op in nested_ops(function):
        if trait_of(op, Placeholder) and (own := node_name(op)):
            yield _Input(own, function, op.results[0])


def _bind_placeholders(module: ModuleOp, values: Mapping[_Input, TensorAttr]) -> None:
    by_op = {found.value.owner: value for found, value in values.items()}

    @pattern
    def bind(op: TFOp, rewriter: GraphRewriter) -> None:
        if op in by_op:
            rewriter.replace(op, constant_op(by_op[op]))

    apply_patterns(module, bind)


def _bind_arguments(function: FuncOp, values: Mapping[_Input, TensorAttr]) -> None:
    constants = [
        (found.value, found.name.replace(":", "_"), value)
        for found, value in values.items()
        if isinstance(found.value, BlockArgument)
    ]
    if not constants:
        return
    if entry := entry_names(function):
        bound = {argument.index for argument, _, _ in constants}
        names = [name for index, name in enumerate(entry.inputs) if index not in bound]
        set_entry_names(function, entry._replace(inputs=names))
    bind_constants(function, constants)
