"""Parsing a text proto, and saying what is wrong with one."""

import re
import warnings
from collections.abc import Iterator
from typing import Any

from google.protobuf.message import DecodeError

from tf_translate.dialect.support.diagnostics import Place, TranslateError, did_you_mean, warn
from tf_translate.translate.protos import Proto
from tf_translate.translate.reading.outline import Field, fields
from tf_translate.translate.reading.sources import Source
from tf_translate.translate.reading.transcoder import transcode
from tf_translate.translate.reading.wire import MAX_DEPTH

TOO_DEEP = f"messages are nested too deeply: the limit is {MAX_DEPTH} levels"


def parse_text(source: Source, message_class: Any, allow_unknown_fields: bool) -> Proto:
    wire, rest, is_cut_short = transcode(source.data, message_class.DESCRIPTOR)
    if is_cut_short:
        raise TranslateError(
            "the text ends inside a block: the file is truncated, or a '}' is missing",
            source.place_at(len(source.data.rstrip())),
        )
    try:
        message = message_class.FromString(wire)
    except DecodeError:
        message, rest = message_class(), 0
    if rest is not None:
        _parse_rest(source, rest, message, allow_unknown_fields)
    return message


def _parse_rest(source: Source, start: int, message: Proto, allow_unknown_fields: bool) -> None:
    from google.protobuf import text_format

    rest = source.data[start:]
    unknown: dict[tuple[str, bytes], int] = {}
    for field, owner in _unknown_fields(source, start, message.DESCRIPTOR):
        unknown.setdefault((owner.name, field.name), start + field.offset)

    # Bytes that are not UTF-8 mean themselves in a string, and nothing in a comment.
    _, line, column, *_ = source.place_at(start)
    text = " " * ((column or 1) - 1) + rest.decode(errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)
            text_format.Parse(
                text,
                message,
                allow_unknown_field=allow_unknown_fields,
                descriptor_pool=_pool(message),
            )
    except text_format.ParseError as error:
        raise _syntax_error(source, error, text, line or 1, _pool(message)) from None
    except (ValueError, TypeError, RecursionError) as error:
        raise source.error(f"cannot parse the text: {_shortened(str(error))}") from None
    for (owner_name, name), offset in unknown.items():
        warn(
            f"skipped the unknown field '{name.decode()}' of {owner_name}", source.place_at(offset)
        )


def _pool(message: Proto) -> Any:
    return message.DESCRIPTOR.file.pool


def _unknown_fields(source: Source, start: int, descriptor: Any) -> Iterator[tuple[Field, Any]]:
    """Each unknown field, with the type that lacks it. Refuses text that nests too deeply."""
    types = [descriptor]
    for field in fields(source.data[start:]):
        depth = len(field.parents)
        if field.is_block and depth >= MAX_DEPTH:
            raise TranslateError(TOO_DEEP, source.place_at(start + field.offset))
        owner = types[depth]
        known = owner and owner.fields_by_name.get(field.name.decode())
        if owner and not known and owner.full_name != "google.protobuf.Any":
            yield field, owner
        if field.is_block:
            types[depth + 1 :] = [known and known.message_type]


def _syntax_error(
    source: Source, error: Any, text: str, first_line: int, pool: Any
) -> TranslateError:
    cause = re.sub(r"^\d+(:\d+)? : ", "", str(error))
    line, column = error.GetLine(), error.GetColumn()
    if line is None:
        return source.error(f"cannot parse the text: {_shortened(cause)}")
    written = text.split("\n", line)[line - 1]
    cause = cause.removeprefix(f"'{written}': ")
    place = Place(source.name, first_line + line - 1, column)
    there, hint = written[(column or 1) - 1 :], None
    if found := re.match(r'Message type "([\w.]+)" has no field named "(.*)"', cause):
        owner = pool.FindMessageTypeByName(found[1])
        cause = f"{owner.name} has no field '{found[2]}'"
        hint = did_you_mean(found[2], owner.fields_by_name)
        if not re.match(r"\s*[:{<\[]", there[len(found[2]) :] or ":"):
            cause = f"cannot parse the text: expected a field of {owner.name}, found '{found[2]}'"
        elif not hint:
            hint = "if a newer TensorFlow wrote the file, -allow-unknown-fields skips the field"
    elif found := re.match(r'Enum type "([\w.]+)" has no value named (.*)\.', cause):
        enum = pool.FindEnumTypeByName(found[1])
        cause = f"{enum.name} has no value '{found[2]}'"
        hint = did_you_mean(f"DT_{found[2].upper().removeprefix('DT_')}", enum.values_by_name)
    else:
        cause = f"cannot parse the text: {cause[:1].lower()}{cause[1:].removesuffix('.')}"
        stray = there[:1]
        if not stray.isascii():
            import unicodedata

            hint = f"the character there is U+{ord(stray):04X} {unicodedata.name(stray, '')}"
        elif there.startswith(("//", "/*")):
            hint = "a comment in a text proto starts with '#'"
    return TranslateError(_shortened(cause), place, hint=hint)


def _shortened(cause: str) -> str:
    return cause if len(cause) <= 200 else f"{cause[:140]} ... {cause[-50:]}"
