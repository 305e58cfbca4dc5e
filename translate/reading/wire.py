"""The protobuf wire format: the wire type of a field, and what a binary file holds."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from google.protobuf.descriptor import FieldDescriptor as Type

from tf_translate.dialect.support.varints import read_varint

MAX_DEPTH = 100
"""How deep messages may nest. protobuf's own parsers stop here too."""

VARINT, FIXED64, SIZED, FIXED32 = 0, 1, 2, 5
_WIRE_TYPES = {
    **dict.fromkeys((Type.TYPE_STRING, Type.TYPE_BYTES, Type.TYPE_MESSAGE), SIZED),
    **dict.fromkeys((Type.TYPE_DOUBLE, Type.TYPE_FIXED64, Type.TYPE_SFIXED64), FIXED64),
    **dict.fromkeys((Type.TYPE_FLOAT, Type.TYPE_FIXED32, Type.TYPE_SFIXED32), FIXED32),
}


def wire_type(field: Any) -> int:
    return _WIRE_TYPES.get(field.type, VARINT)


def is_repeated(field: Any) -> bool:
    if hasattr(field, "is_repeated"):  # protobuf 7 has no `label`, and 5 has only that.
        return bool(field.is_repeated)
    return bool(field.label == field.LABEL_REPEATED)


class Record(NamedTuple):
    """One field. Number 0 stands for bytes that are no field; `end` may lie past the data."""

    number: int
    wire_type: int
    start: int
    end: int


def records(data: bytes, start: int, end: int) -> Iterator[Record]:
    while start < min(end, len(data)):
        tag, kind, size = 0, SIZED, -1
        try:
            tag, start = read_varint(data, start)
            kind = tag & 7
            if kind == VARINT:
                size = read_varint(data, start)[1] - start
            elif kind == SIZED:
                size, start = read_varint(data, start)
            else:
                size = {FIXED64: 8, FIXED32: 4}.get(kind, -1)
        except ValueError:  # The number runs past the data, or is too long to be one.
            size = len(data) + 1 - start if len(data) - start < 10 else -1
        if size < 0 or not 8 <= tag < 1 << 32 or start + size > end:
            yield Record(0, kind, start, start)
            return
        yield Record(tag >> 3, kind, start, start + size)
        start += size


def top_records(data: bytes) -> Iterator[Record]:
    """The fields of a whole file, whose last one may be cut short."""
    return records(data, 0, 1 << 31)


def fit(data: bytes, descriptor: Any) -> int:
    """How well a sample of the data agrees with a message type; above zero if mostly.

    Parsing cannot tell: protobuf takes whatever does not fit for an unknown field.
    """
    return _fit(data, top_records(data), descriptor, depth=6)


def _fit(data: bytes, found: Iterator[Record], descriptor: Any, depth: int) -> int:
    score = 0
    seen: Counter[int] = Counter()
    for number, kind, start, end in islice(found, 32):
        seen[number] += 1
        if seen[number] > 2:
            continue
        field = descriptor.fields_by_number.get(number)
        if field is None:
            score -= 1 if number else 3
        elif kind != wire_type(field):
            score += 1 if kind == SIZED and is_repeated(field) else -3
        elif field.type == Type.TYPE_STRING:
            text = data[start : min(end, start + 64)].decode(errors="ignore")
            score += 2 if text.isprintable() else -1
        elif field.type == Type.TYPE_MESSAGE and depth:
            score += 1 + _fit(data, records(data, start, end), field.message_type, depth - 1)
        else:
            score += 1
    return score


def nests_too_deeply(data: bytes, descriptor: Any) -> bool:
    """Older protobufs do not say that this is why they refuse a message."""
    stack = [(top_records(data), descriptor)]
    while 0 < len(stack) <= MAX_DEPTH + 1:
        found, owner = stack[-1]
        record = next(found, None)
        if record is None:
            stack.pop()
            continue
        field = owner.fields_by_number.get(record.number)
        # Each level takes two bytes at least, so small messages need no look.
        has_room = record.end - record.start >= 2 * (MAX_DEPTH + 1 - len(stack))
        if field and field.message_type and record.wire_type == SIZED and has_room:
            stack.append((records(data, record.start, record.end), field.message_type))
    return bool(stack)
