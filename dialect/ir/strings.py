"""Strings and names, quoted as MLIR does."""

import re

_ESCAPES = {
    byte: "\\\\" if byte == 0x5C else f"\\{byte:02X}"
    for byte in range(256)
    if not 0x20 <= byte < 0x7F or byte in b'"\\'
}
_is_plain = re.compile(r"[ !#-\[\]-~]*").fullmatch
_is_identifier = re.compile(r"[A-Za-z_][A-Za-z0-9_$.]*").fullmatch


def as_bytes(text: str | bytes) -> bytes:
    """The bytes of a string attribute, which is a `str` if they are UTF-8."""
    return text.encode(errors="surrogateescape") if isinstance(text, str) else text


def quoted(text: str | bytes) -> str:
    if isinstance(text, str):
        if _is_plain(text):
            return f'"{text}"'
        text = text.encode(errors="surrogateescape")
    return f'"{text.decode("latin-1").translate(_ESCAPES)}"'


def bare_or_quoted(name: str) -> str:
    return name if _is_identifier(name) else quoted(name)
