"""tf-opgen: write a Python module of builders for custom ops."""

import re
from collections.abc import Collection, Iterator, Sequence

from tf_translate.dialect.builders.docstrings import LINE_WIDTH, Prose
from tf_translate.dialect.builders.names import module_names
from tf_translate.dialect.builders.source import IMPORTS, builder_source, class_source, import_lines
from tf_translate.dialect.ir.schema import OpSchema, builtin_names
from tf_translate.dialect.ir.tf import op_class
from tf_translate.dialect.support.diagnostics import (
    Place,
    TranslateError,
    did_you_mean,
    warn,
    with_hint,
)
from tf_translate.tools.command import Command
from tf_translate.tools.flags import Args, Flag, UsageError, name_list, require_input
from tf_translate.tools.formats import Format
from tf_translate.tools.output import OUTPUT_FLAG, text_output
from tf_translate.tools.overwriting import check_output
from tf_translate.translate import protos
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.op_defs import read_op_def
from tf_translate.translate.reading import Source, read_message, read_model, read_source

_RUN_TIME_IMPORTS = IMPORTS | {
    "tf_translate.dialect.builders": (
        *IMPORTS["tf_translate.dialect.builders"],
        "build",
        "op_named",
    ),
    "tf_translate.translate.custom_ops": ("register_op_def",),
}
_FLAGS = (
    Flag("hidden", "Give these ops' builders a leading underscore.", "A,B", repeats=True),
    OUTPUT_FLAG,
)
_IMPORT_GROUPS = (("collections", "typing"), ("numpy", "xdsl"), ("tf_translate",))


def _schema(op_def: Proto, file: str) -> OpSchema:
    place = Place(file, op=op_def.name)
    if not op_def.name or "\0" in op_def.name:
        raise TranslateError("an op needs a name, without NUL characters", place)
    try:
        schema = read_op_def(op_def)
    except ValueError as error:
        raise TranslateError(str(error), place) from None
    for records in ([*op_def.input_arg, *op_def.attr], op_def.output_arg):
        if len({record.name for record in records}) < len(records):
            raise TranslateError("two of its arguments or attributes have the same name", place)
    if schema.name not in builtin_names():
        return schema
    built_in = op_class(schema.name).schema
    if (len(schema.inputs), len(schema.outputs)) != (len(built_in.inputs), len(built_in.outputs)):
        warn("this differs from the built-in op of that name, which is used instead", place)
    return built_in


def _prose(op_def: Proto) -> Prose:
    return Prose(
        op_def.summary,
        op_def.description,
        {each.name: each.description for each in (*op_def.input_arg, *op_def.attr)},
        {each.name: each.description for each in op_def.output_arg},
    )


def _registration(op_def: Proto) -> str:
    """A call with the OpDef, less its prose, in protobuf's binary format, which never changes."""
    bare = type(op_def)()
    bare.CopyFrom(op_def)
    bare.ClearField("summary")
    for each in (bare, *bare.input_arg, *bare.output_arg, *bare.attr):
        each.ClearField("description")
    lines = [""]
    for byte in bare.SerializeToString(deterministic=True):
        if len(lines[-1]) > LINE_WIDTH - len('    b"\\x00"'):  # No room for one more escape.
            lines.append("")
        is_plain = 32 <= byte < 127 and byte not in b'"\\'
        lines[-1] += chr(byte) if is_plain else f"\\x{byte:02x}"
    return "\n".join(["register_op_def(", *(f'    b"{line}"' for line in lines), ")"])


def _imports(body: str) -> Iterator[str]:
    words = set(re.findall(r"\w+", body))
    for group in _IMPORT_GROUPS:
        lines = []
        for module, names in _RUN_TIME_IMPORTS.items():
            if module.startswith(group) and (used := [name for name in names if name in words]):
                lines += import_lines(module, used)
        if lines:
            yield "\n".join(lines)


def module_source(op_defs: Sequence[Proto], file: str, hidden: Collection[str] = ()) -> str:
    by_name: dict[str, Proto] = {}
    for op_def in op_defs:
        if by_name.setdefault(op_def.name, op_def) != op_def:
            raise TranslateError("is defined twice, differently", Place(file, op=op_def.name))
    for name in hidden:
        if name not in by_name:
            hint = did_you_mean(name, by_name)
            raise UsageError(with_hint(f"-hidden: there is no op '{name}'", hint))
    blocks = []
    for name, names in module_names(by_name, hidden).items():
        schema = _schema(by_name[name], file)
        if name not in builtin_names():
            blocks.append(_registration(by_name[name]))
        blocks += class_source(schema, names), builder_source(schema, names, _prose(by_name[name]))
    body = "\n\n\n".join(blocks)
    head = '"""Op builders, written by tf-opgen. Importing this module registers the ops."""'
    imports = "\n\n".join([head, "from __future__ import annotations", *_imports(body)])
    return f"{imports}\n\n{body}\n"


def _read_op_defs(source: Source) -> list[Proto]:
    try:
        return list(read_message(source, protos.OpList).op)
    except TranslateError as not_an_op_list:
        try:
            meta_graphs = read_model(source).meta_graphs
        except TranslateError:
            raise not_an_op_list from None
    return [op for each in meta_graphs for op in each.meta_info_def.stripped_op_list.op]


def _work(args: Args) -> None:
    require_input(args)
    check_output(args, Format.PYTHON)
    source = read_source(args.input)
    op_defs = _read_op_defs(source)
    if not op_defs:
        raise source.error("there are no op definitions in this file")
    hidden = [name for names in args.hidden for name in name_list(names)]
    text = module_source(op_defs, source.name, hidden)
    with text_output(args.o) as stream:
        stream.write(text)


def main(words: Sequence[str] | None = None) -> int:
    return Command(
        "tf-opgen",
        "Usage: tf-opgen [FLAGS] OPLIST\n\n"
        "Write a Python module of op builders, from a text or binary OpList or a MetaGraph.",
        _FLAGS,
        (
            "tf-opgen acme_ops.pbtxt -o acme_ops.py",
            "tf-translate -graphdef-to-ir --load acme_ops.py model.pb",
        ),
        _work,
    ).run(words)
