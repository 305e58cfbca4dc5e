"""Text format to wire format, many times faster than `text_format`.

It is strict: it takes only what it is sure to read as `text_format.Parse` does, and stops at
anything else. It reports no errors; `text_format` goes on from where it stopped.
"""

import codecs
import re
import struct
import warnings
from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

from google.protobuf.descriptor import FieldDescriptor as Type

from tf_translate.dialect.support.varints import varint
from tf_translate.translate.reading.outline import block_rest_pattern, string_end
from tf_translate.translate.reading.wire import MAX_DEPTH, SIZED, is_repeated, wire_type

_GAP = rb"\s*+(?:\#[^\n]*+\s*+)*"
_AFTER = rb"(?:%s[,;])?" % _GAP
_WORD = rb"[\w.+-]++"
# The group that matches last tells the kind of step.
_STEP = re.compile(
    _GAP
    + rb"(?:([a-z_A-Z]\w*+)\s*+(?::\s*+(?:"
    + rb'"([^"\\\n]*+)"(?=\s*+[\w}])'
    + rb"|(%s)%s" % (_WORD, _AFTER)
    + rb"""|(["'])|(\[))|:?\s*+([{<]))|([}>])%s|(\Z))""" % _AFTER
)
_PLAIN_STRING, _SCALAR, _STRING, _LIST, _OPEN, _CLOSE, _END = range(2, 9)
_NEXT_STRING = re.compile(_GAP + rb"""["']""")
_SEPARATOR = re.compile(_AFTER)
_LIST_TOKEN = re.compile(_GAP + rb"""(%s|["',\]])""" % _WORD)
_BLOCK_REST = block_rest_pattern(rb"[^{}]*+")
_MEMO_SIZE = 2048
_CLOSERS = {b"{": b"}", b"<": b">"}
_INTEGER = re.compile(rb"-?(?:0|[1-9]\d{0,19}|0x[\da-fA-F]+)")
_REAL = re.compile(rb"(-?(?:(?:0|[1-9]\d*)(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?)f?|(-?inf|nan)")
_BOOLEANS = {b"true": b"\1", b"True": b"\1", b"false": b"\0", b"False": b"\0"}


class Transcoded(NamedTuple):
    wire: bytes
    """The top-level fields that were read whole."""
    rest: int | None = None
    """Where the first one that was not begins."""
    is_cut_short: bool = False
    """Whether the text ends inside a block."""


class _Field(NamedTuple):
    tag: bytes
    once: int
    """A bit shared by the fields that exclude each other; 0 for a repeated field."""
    encode: Callable[[bytes], bytes]
    """Encodes an unquoted value."""
    is_string: bool
    message: Any
    is_map: bool


def transcode(text: bytes, descriptor: Any) -> Transcoded:
    with warnings.catch_warnings():
        # `escape_decode` only warns of the escapes that it reads differently.
        warnings.filterwarnings("error", r".*invalid (octal )?escape sequence")
        return _transcode(text, descriptor)


def _transcode(text: bytes, descriptor: Any) -> Transcoded:
    top: list[bytes] = []
    pieces, fields, seen = top, _fields(descriptor), 0
    stack: list[tuple[list[bytes], dict[bytes, _Field], int, bytes, bytes, Any]] = []
    # Most of a graph is the same few attr blocks, so each is transcoded once.
    memo: dict[tuple[Any, bytes, bytes], bytes] = {}
    position = rest = 0
    next_step, block_rest = _STEP.match, _BLOCK_REST.match
    try:
        while step := next_step(text, position):
            position, kind = step.end(), step.lastindex
            if kind == _CLOSE:
                body = b"".join(pieces)
                outer, fields, seen, tag, closer, guess = stack[-1]
                if closer != step[_CLOSE]:
                    return Transcoded(b"".join(top), rest)
                stack.pop()
                pieces, encoded = outer, tag + varint(len(body)) + body
                if guess and guess[1] == step.end(_CLOSE):
                    memo[guess[0]] = encoded
            elif kind == _END:
                if stack:
                    break
                return Transcoded(b"".join(top))
            else:
                tag, once, encode, is_string, message, is_map = fields[step[1]]
                if seen & once:
                    break
                seen |= once
                if kind == _PLAIN_STRING and is_string:
                    value = step[_PLAIN_STRING]
                    encoded = tag + varint(len(value)) + value
                elif kind == _SCALAR:
                    encoded = tag + encode(step[_SCALAR])
                elif kind == _OPEN and message and len(stack) < MAX_DEPTH:
                    # A brace in a string can mislead the guess. Only a right one is remembered.
                    guess = known = None
                    closer = _CLOSERS[step[_OPEN]]
                    if is_map and (block := block_rest(text, position, position + _MEMO_SIZE)):
                        guess = (message, closer, block[0]), block.end()
                        known = memo.get(guess[0])
                    if not (guess and known):
                        stack.append((pieces, fields, seen, tag, closer, guess))
                        pieces, fields, seen = [], _fields(message), 0
                        continue
                    encoded, position = known, _past_separator(text, guess[1])
                elif kind == _STRING and is_string:
                    value, position = _read_string(text, position)
                    encoded = tag + varint(len(value)) + value
                    position = _past_separator(text, position)
                elif kind == _LIST and not once:
                    encoded, position = _read_list(text, position, fields[step[1]])
                    position = _past_separator(text, position)
                else:
                    break
            pieces.append(encoded)
            if not stack:
                rest = position
    except EOFError:
        position = len(text)
    except (LookupError, ValueError, OverflowError, Warning):
        pass
    is_cut_short = bool(stack) and not re.compile(rb"[}>]").search(text, position)
    return Transcoded(b"".join(top), rest, is_cut_short)


def _past_separator(text: bytes, position: int) -> int:
    found = _SEPARATOR.match(text, position)
    return found.end() if found else position


def _read_string(text: bytes, start: int) -> tuple[bytes, int]:
    """The value of the adjacent literals from `start`, just past a quote, and where they end."""
    parts = []
    while True:
        end = string_end(text, start)
        if end < 0:
            raise EOFError if text.find(b"\n", start, len(text) - 1) < 0 else ValueError
        parts.append(codecs.escape_decode(memoryview(text)[start:end])[0])
        following = _NEXT_STRING.match(text, end + 1)
        if not following:
            return b"".join(parts), end + 1
        start = following.end()


def _read_list(text: bytes, position: int, field: _Field) -> tuple[bytes, int]:
    """The encoded items from `position`, just past a bracket, and where the list ends."""
    items: list[bytes] = []
    while item := _LIST_TOKEN.match(text, position):
        position = item.end()
        if item[1] == b"]" and not items:
            return b"", position
        if item[1] in b"\"'" and field.is_string:
            value, position = _read_string(text, position)
            items.append(field.tag + varint(len(value)) + value)
        else:
            items.append(field.tag + field.encode(item[1]))
        mark = _LIST_TOKEN.match(text, position)
        if not mark or mark[1] not in (b",", b"]"):
            break
        position = mark.end()
        if mark[1] == b"]":
            return b"".join(items), position
    raise ValueError


@cache
def _fields(descriptor: Any) -> dict[bytes, _Field]:
    table = {}
    for field in descriptor.fields:
        message, oneof = field.message_type, field.containing_oneof
        table[field.name.encode()] = _Field(
            varint(field.number << 3 | wire_type(field)),
            0 if is_repeated(field) else 1 << (oneof.fields[0] if oneof else field).index,
            _encoder(field),
            wire_type(field) == SIZED and not message,
            message,
            bool(message) and message.name.endswith("Entry") and is_repeated(field),
        )
    return table


def _encoder(field: Any) -> Callable[[bytes], bytes]:
    if field.type == Type.TYPE_ENUM:
        values = field.enum_type.values
        return {value.name.encode(): varint(value.number % 2**64) for value in values}.__getitem__
    return _ENCODERS.get(field.type, _refuse)


def _refuse(word: bytes) -> bytes:
    raise ValueError


def _number(low: int, high: int, word: bytes) -> int:
    if not _INTEGER.fullmatch(word) or not low <= (value := int(word, 0)) < high:
        raise ValueError
    return value


def _integer(low: int, high: int, word: bytes) -> bytes:
    return varint(_number(low, high, word) % 2**64)


def _zigzag(word: bytes) -> bytes:
    value = _number(-(2**63), 2**63, word)
    return varint(value << 1 ^ value >> 63)


def _fixed64(word: bytes) -> bytes:
    return _number(0, 2**64, word).to_bytes(8, "little")


def _real(pack: Callable[[float], bytes], word: bytes) -> bytes:
    found = _REAL.fullmatch(word)
    if not found:
        raise ValueError
    return pack(float(found[1] or found[2]))


_ENCODERS: dict[int, Callable[[bytes], bytes]] = {
    Type.TYPE_BOOL: _BOOLEANS.__getitem__,
    Type.TYPE_INT32: partial(_integer, -(2**31), 2**31),
    Type.TYPE_INT64: partial(_integer, -(2**63), 2**63),
    Type.TYPE_UINT32: partial(_integer, 0, 2**32),
    Type.TYPE_UINT64: partial(_integer, 0, 2**64),
    Type.TYPE_FLOAT: partial(_real, struct.Struct("<f").pack),
    Type.TYPE_DOUBLE: partial(_real, struct.Struct("<d").pack),
    Type.TYPE_SINT64: _zigzag,
    Type.TYPE_FIXED64: _fixed64,
}
