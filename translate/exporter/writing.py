"""Write a message in binary, or in the text form that TensorFlow prints, at the speed of a disk."""

import math
import struct
from collections.abc import Callable
from typing import IO, Any

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import EncodeError

from tf_translate.dialect.support.diagnostics import TranslateError
from tf_translate.translate.exporter.values import MAX_PROTO_BYTES
from tf_translate.translate.protos import Proto, is_map

_NAMED_ESCAPES = {9: b"\\t", 10: b"\\n", 13: b"\\r", 34: b'\\"', 39: b"\\'", 92: b"\\\\"}
_ESCAPES = [
    _NAMED_ESCAPES.get(byte) or (bytes([byte]) if 32 <= byte < 127 else b"\\%03o" % byte)
    for byte in range(256)
]
_PLAIN = bytes(byte for byte in range(256) if len(_ESCAPES[byte]) == 1)
_COLUMNS = [bytes(escape.ljust(4, b"\0")[column] for escape in _ESCAPES) for column in range(4)]
_CHUNK = 1 << 18


def serialized(message: Proto) -> bytes:
    try:
        data: bytes = message.SerializeToString(deterministic=True)
    except EncodeError:
        data = b""
    if len(data) > MAX_PROTO_BYTES or (not data and message.ListFields()):
        raise TranslateError("the graph is past the 2 GB that a protocol buffer can hold")
    return data


def write_text(message: Proto, stream: IO[bytes]) -> None:
    _TextWriter().fields(message, b"", stream.write)


def _escaped(data: bytes) -> bytes:
    """Each byte gets four columns, filled by table, and then the unused ones are squeezed out."""
    if len(data) < 200 and not data.translate(None, _PLAIN):
        return data
    wide = bytearray(4 * len(data))
    for column, table in enumerate(_COLUMNS):
        wide[column::4] = data.translate(table)
    return bytes(wide.translate(None, b"\0"))


def _float_text(value: float, *, is_single: bool) -> bytes:
    if math.isnan(value):
        return b"-nan" if math.copysign(1, value) < 0 else b"nan"
    short = b"%.*g" % (6 if is_single else 15, value)
    read = float(short)
    if is_single and math.isfinite(read):
        (read,) = struct.unpack("f", struct.pack("f", read))
    return short if read == value else b"%.*g" % (9 if is_single else 17, value)


def _scalar_text(field: Any, value: Any) -> bytes:
    kind = field.type
    if kind == FieldDescriptor.TYPE_STRING:
        return b'"%s"' % _escaped(value.encode())
    if kind == FieldDescriptor.TYPE_BOOL:
        return b"true" if value else b"false"
    if kind in (FieldDescriptor.TYPE_FLOAT, FieldDescriptor.TYPE_DOUBLE):
        return _float_text(value, is_single=kind == FieldDescriptor.TYPE_FLOAT)
    if kind == FieldDescriptor.TYPE_ENUM and value in field.enum_type.values_by_number:
        name: str = field.enum_type.values_by_number[value].name
        return name.encode()
    return b"%d" % value


_Write = Callable[[bytes], object]


class _TextWriter:
    def __init__(self) -> None:
        self._attrs: dict[tuple[bytes, str, bytes], bytes] = {}

    def fields(self, message: Proto, indent: bytes, write: _Write) -> None:
        for field, value in message.ListFields():
            if is_map(field):
                for key in sorted(value):
                    self._entry(field, key, value[key], indent, write)
            else:
                for item in value if hasattr(value, "extend") else (value,):
                    self._field(field, item, indent, write)

    def _field(self, field: Any, value: Any, indent: bytes, write: _Write) -> None:
        head = indent + field.name.encode()
        if field.message_type is not None:
            write(head + b" {\n")
            self.fields(value, indent + b"  ", write)
            write(indent + b"}\n")
        elif isinstance(value, bytes):
            write(head + b': "')
            for start in range(0, len(value), _CHUNK):
                write(_escaped(value[start : start + _CHUNK]))
            write(b'"\n')
        else:
            write(b"%s: %s\n" % (head, _scalar_text(field, value)))

    def _entry(self, field: Any, key: Any, value: Any, indent: bytes, write: _Write) -> None:
        """Most of a graph's text is the same few attributes, so each is rendered once."""
        if field.name != "attr" or value.HasField("tensor"):
            self._render_entry(field, key, value, indent, write)
            return
        known = indent, key, value.SerializeToString()
        if known not in self._attrs:
            pieces: list[bytes] = []
            self._render_entry(field, key, value, indent, pieces.append)
            self._attrs[known] = b"".join(pieces)
        write(self._attrs[known])

    def _render_entry(self, field: Any, key: Any, value: Any, indent: bytes, write: _Write) -> None:
        write(b"%s%s {\n" % (indent, field.name.encode()))
        for part, content in zip(field.message_type.fields, (key, value), strict=True):
            self._field(part, content, indent + b"  ", write)
        write(indent + b"}\n")
