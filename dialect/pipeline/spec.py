"""Read a pipeline such as `a,b{size=1 names=x,y}` into passes.

The syntax is xDSL's and MLIR's, but the type of each field says how its text is read, so a node
name such as `dense/BiasAdd:0` needs no quotes.
"""

import dataclasses
import re
from contextlib import suppress
from dataclasses import MISSING
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from xdsl.passes import ModulePass

from tf_translate.dialect.pipeline.catalog import find_pass, unknown_pass_hint
from tf_translate.dialect.support.booleans import BOOLEANS
from tf_translate.dialect.support.diagnostics import TranslateError

_QUOTED = r""""(?:[^"\\]|\\.)*+"|'[^']*+'"""
_PASS = re.compile(
    rf"""\s*+(?:(?:builtin\.module|func\.func)\(\s*+)*+
    ([\w.-]++) \s*+ (?:\{{ ((?:{_QUOTED}|[^"'{{}}])*+) \}})? [\s)]*+ (?:,|\Z)""",
    re.VERBOSE,
)
_OPTION = re.compile(rf"(?:{_QUOTED}|\[[^\]]*+\]|\S)++")
_ITEM = re.compile(rf"(?:^|,)((?:{_QUOTED}|\[[^\]]*+\]|[^,])*+)")


def parse_pipeline(text: str) -> list[ModulePass]:
    passes = []
    position = 0
    while text[position:].strip():
        found = _PASS.match(text, position)
        if found is None:
            raise TranslateError(
                f"cannot read the pipeline from '{text[position:]}' on",
                hint="a pipeline looks like first-pass,second-pass{option=1 other=a,b}",
            )
        passes.append(_make_pass(found[1], found[2] or ""))
        position = found.end()
    return passes


def option_fields(cls: type[ModulePass]) -> dict[str, dataclasses.Field[Any]]:
    """The options of a pass, by the names that they have in a pipeline."""
    fields = (f for f in dataclasses.fields(cls) if f.init and f.name != "name")
    return {field.name.replace("_", "-"): field for field in fields}


def _make_pass(name: str, options: str) -> ModulePass:
    cls = find_pass(name)
    if cls is None:
        raise TranslateError(f"there is no pass '{name}'", hint=unknown_pass_hint(name))
    fields = option_fields(cls)
    types = get_type_hints(cls) if fields else {}
    values: dict[str, Any] = {}
    for option in _OPTION.findall(options):
        key, _, text = option.partition("=")
        field = fields.get(key.replace("_", "-"))
        if field is None:
            hint = f"its options are {', '.join(fields)}" if fields else "it takes no options"
            raise TranslateError(f"the pass '{name}' has no option '{key}'", hint=hint)
        if field.name in values:
            raise TranslateError(f"the option '{key}' of the pass '{name}' is given twice")
        try:
            values[field.name] = _option_value(text, types[field.name])
        except ValueError as error:
            raise TranslateError(f"the option '{key}' of the pass '{name}': {error}") from None
    for key, field in fields.items():
        is_required = field.default is MISSING and field.default_factory is MISSING
        if is_required and field.name not in values:
            if NoneType not in get_args(types[field.name]):
                raise TranslateError(f"the pass '{name}' needs an option: {name}{{{key}=...}}")
            values[field.name] = None
    try:
        return cls(**values)
    except (TypeError, ValueError) as error:
        raise TranslateError(f"the pass '{name}': {error}") from None


def _option_value(text: str, wanted: Any) -> Any:
    origin, parts = get_origin(wanted), get_args(wanted)
    if origin in (Union, UnionType):
        return _first_that_fits(text, parts)
    if origin is tuple:
        items = _ITEM.findall(text) if text else []
        kinds = [parts[0] for _ in items] if parts[-1] is ... else parts
        if len(kinds) != len(items):
            raise ValueError(f"expected {len(kinds)} values, but got '{text}'")
        return tuple(map(_option_value, items, kinds))
    if re.fullmatch(_QUOTED, text):
        text = re.sub(r'\\(["\\])', r"\1", text[1:-1]) if text[0] == '"' else text[1:-1]
    if origin is Literal:
        choices = {str(choice): choice for choice in parts}
        if text not in choices:
            raise ValueError(f"expected one of {', '.join(choices)}, but got '{text}'")
        return choices[text]
    try:
        return BOOLEANS[text.lower()] if wanted is bool else wanted(text)
    except (KeyError, TypeError, ValueError):
        noun = {bool: "true or false", int: "a whole number", float: "a number"}.get(wanted, wanted)
        raise ValueError(f"expected {noun}, but got '{text}'") from None


def _first_that_fits(text: str, kinds: tuple[Any, ...]) -> Any:
    if not text and NoneType in kinds and bool not in kinds:
        return None
    # `str` accepts any text, so it is tried last.
    *others, last = sorted((k for k in kinds if k is not NoneType), key=lambda kind: kind is str)
    for kind in others:
        with suppress(ValueError):
            return _option_value(text, kind)
    return _option_value(text, last)
