"""Describe a builder from its op's signature and prose."""

import textwrap
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from tf_translate.dialect.ir.attributes import item_kind
from tf_translate.dialect.ir.constants import TensorAttr, TensorData
from tf_translate.dialect.ir.dtypes import FLOAT32, DType
from tf_translate.dialect.ir.floats import pack_float
from tf_translate.dialect.ir.schema import REQUIRED, ArgSchema, AttrSchema, OpSchema
from tf_translate.dialect.support.diagnostics import plural, printable

LINE_WIDTH = 100
_INDENT = "    "
_NOUNS = {
    "int": "integer",
    "bool": "boolean",
    "type": "dtype",
    "func": "function",
}


class Prose(NamedTuple):
    """What an OpDef says in words."""

    summary: str = ""
    description: str = ""
    inputs_and_attrs: Mapping[str, str] = {}
    outputs: Mapping[str, str] = {}


def literal(value: Any) -> str:
    """Python source for an attribute's value."""
    if isinstance(value, TensorData):
        return "None"
    if isinstance(value, tuple):
        return f"({', '.join(map(literal, value))}{',' if len(value) == 1 else ''})"
    if isinstance(value, float):
        return _float_literal(value)
    text = ascii(value.name if isinstance(value, DType) else value)
    return text.replace("'", '"') if text.count("'") == 2 and '"' not in text else text


def _float_literal(value: float) -> str:
    """The shortest text of the same float32."""
    if value - value != 0:
        return f'float("{value}")'
    shortened = (float(f"{value:.{digits}g}") for digits in range(1, 10))
    stored = pack_float(value, FLOAT32)
    return repr(
        next((x for x in shortened if abs(x) < 3.4e38 and pack_float(x, FLOAT32) == stored), value)
    )


def _choices(values: tuple[Any, ...]) -> str:
    *others, last = (v.name if isinstance(v, DType) else literal(v) for v in values)
    return f"{', '.join(others)} or {last}" if others else last


def _tensor_facts(schema: OpSchema, arg: ArgSchema, sources: dict[str, str], name: str) -> str:
    """`sources` has the first parameter that each type or size attribute was seen in."""
    noun = "mutable tensor" if arg.is_ref else "tensor"
    facts = [f"A {noun}"]
    if arg.size_attr:
        least = schema.attr[arg.size_attr].minimum
        facts = [f"A list of at least {plural(least, noun)}" if least else f"A list of {noun}s"]
    if arg.dtype:
        facts[0] += f" of type {arg.dtype}"
    elif (typing := arg.type_attr or arg.type_list_attr) in sources:
        source = sources[typing]
        noun = "types" if arg.type_list_attr else "type"
        is_attr = source.rstrip("_") == typing
        facts[0] += (
            f" of the {noun} `{source}`" if is_attr else f" of the same {noun} as `{source}`"
        )
    else:
        sources[typing] = name
        if allowed := schema.attr[typing].allowed:
            facts[0] += f" of type {_choices(allowed)}"
        if arg.number_attr:
            facts.append("all of one type")
    if arg.number_attr and (source := sources.setdefault(arg.number_attr, name)) != name:
        facts.append(f"as many as `{source}`")
    return f"{', '.join(facts)}."


def _attr_facts(attr: AttrSchema) -> str:
    kind = item_kind(attr.kind) or attr.kind
    is_list = kind != attr.kind
    noun = _NOUNS.get(kind, kind)
    if is_list:
        text = (
            f"A list of at least {plural(attr.minimum, noun)}"
            if attr.minimum
            else f"A list of {noun}s"
        )
    else:
        text = f"{'An' if noun[0] in 'aeiou' else 'A'} {noun}"
        text += "" if attr.minimum is None else f", at least {attr.minimum}"
    if attr.allowed:
        text += f"{', each' if is_list else ':'} {_choices(attr.allowed)}"
    if isinstance(attr.default, TensorData):
        return f"{text}. Defaults to {TensorAttr.of(*attr.default)}."
    if attr.default is REQUIRED or (attr.default is None and kind != "shape"):
        return f"{text}."
    return f"{text}. Defaults to {literal(attr.default)}."


def _wrapped(text: str, first: int, rest: int) -> Iterator[str]:
    """Lines of a docstring. Escaping keeps any text from ending the string or the line."""
    plain = printable(" ".join(text.split())).replace("\\", "\\\\")
    while '"""' in plain:
        plain = plain.replace('"""', '""\\"')
    yield from textwrap.wrap(
        plain,
        LINE_WIDTH - len('"""'),
        initial_indent=_INDENT * first,
        subsequent_indent=_INDENT * rest,
        break_long_words=False,
        break_on_hyphens=False,
    )


def docstring(
    schema: OpSchema, parameters: Mapping[str, ArgSchema | AttrSchema], prose: Prose
) -> list[str]:
    """The indented lines of a builder's docstring, with its quotes."""
    lines = list(_wrapped(prose.summary.strip() or f"Build a {schema.name} op.", 1, 1))
    lines[0] = f'{_INDENT}"""{lines[0].lstrip()}'.replace('""""', '"""\\"', 1)
    for paragraph in prose.description.split("\n\n"):
        if paragraph.strip():
            lines += ["", *_wrapped(paragraph, 1, 1)]
    lines += ["", f"{_INDENT}Args:"]
    sources = {each.name: name for name, each in parameters.items() if isinstance(each, AttrSchema)}
    for name, each in parameters.items():
        facts = (
            _tensor_facts(schema, each, sources, name)
            if isinstance(each, ArgSchema)
            else _attr_facts(each)
        )
        lines += _wrapped(f"{name}: {facts} {prose.inputs_and_attrs.get(each.name, '')}", 2, 3)
    lines += [f"{_INDENT * 2}name: The name of the node.", "", f"{_INDENT}Returns:"]
    lines.append(f"{_INDENT * 2}The op, with {'these' if schema.outputs else 'no'} results.")
    for arg in schema.outputs:
        facts = _tensor_facts(schema, arg, sources, arg.name)
        lines += _wrapped(f"{arg.name}: {facts} {prose.outputs.get(arg.name, '')}", 2, 3)
    return [*lines, f'{_INDENT}"""']
