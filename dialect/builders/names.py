"""What an op, its builder and the builder's parameters are called in Python."""

import builtins
import keyword
import re
from collections.abc import Collection, Iterable
from functools import cache
from typing import NamedTuple

from tf_translate.dialect import builders
from tf_translate.dialect.ir.schema import REQUIRED, ArgSchema, AttrSchema, OpSchema, builtin_names

# `site` adds the first few to the builtins, so they are not always there.
_BUILTINS = {"copyright", "credits", "exit", "help", "license", "quit", *vars(builtins)}
_IMPORTED = {*builders.__all__, "Sequence", "SSAValue", "NDArray", "Any", "register_op_def"}
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z0-9])(?=[A-Z][a-z])")


class OpNames(NamedTuple):
    builder: str
    op_class: str


def _identifier(text: str) -> str:
    name = re.sub(r"\W", "_", text, flags=re.ASCII)
    return name if name.isidentifier() else f"_{name}"


def _claim(name: str, taken: set[str]) -> str:
    while name in taken or keyword.iskeyword(name) or name == "__debug__":
        name += "_"
    taken.add(name)
    return name


def snake_case(op_name: str) -> str:
    """`AcmeLRNWarp` is `acme_lrn_warp`, and `Conv2D` is `conv2d`."""
    return _WORD_START.sub("_", _identifier(op_name)).lower()


def module_names(op_names: Iterable[str], hidden: Collection[str] = ()) -> dict[str, OpNames]:
    """Distinct names for the ops of one module."""
    taken = _BUILTINS | _IMPORTED
    names = {}
    for name in op_names:
        prefix = "_" if name in hidden else ""
        builder = _claim(prefix + snake_case(name), taken)
        names[name] = OpNames(builder, _claim(f"{prefix}{_identifier(name)}Op", taken))
    return names


def builtin_op_named(name: str) -> tuple[str, OpNames] | None:
    """The built-in op that has a builder or class of this name, and both its names."""
    letters, alike = _letters(name), _builtin_ops_by_letters()
    # Only ops with the same letters compete for a name, and naming all would take 40 ms.
    rivals = [*alike.get(letters.removesuffix("op"), ()), *alike.get(letters, ())]
    named = module_names(dict.fromkeys(rivals))
    return next(((op, names) for op, names in named.items() if name in names), None)


def _letters(name: str) -> str:
    return name.replace("_", "").replace(">", "").lower()  # `>` ends a namespace.


@cache
def _builtin_ops_by_letters() -> dict[str, list[str]]:
    alike: dict[str, list[str]] = {}
    for name in builtin_names():
        alike.setdefault(_letters(name), []).append(name)
    return alike


def parameters(schema: OpSchema, op_class: str) -> dict[str, ArgSchema | AttrSchema]:
    """The inputs, the required attributes and the others, without those that the inputs tell."""
    told = {name for arg in schema.inputs for name in (arg.type_attr, arg.size_attr)}
    attrs = [attr for attr in schema.attrs if attr.name not in told]
    if schema.name == "Const":  # The value can tell its dtype.
        attrs = [attr._replace(default=None) if attr.name == "dtype" else attr for attr in attrs]
    attrs.sort(key=lambda attr: attr.default is not REQUIRED)
    taken = {"name", "build", op_class}
    records: list[ArgSchema | AttrSchema] = [*schema.inputs, *attrs]
    return {_claim(_identifier(each.name), taken): each for each in records}
