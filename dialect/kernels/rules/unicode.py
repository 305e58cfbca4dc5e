"""Strings to code points and back."""

from collections.abc import Iterator
from functools import partial

from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.dialect.kernels.arrays import Array, each_string, objects, require
from tf_translate.dialect.kernels.layouts import ragged_from_rows, ragged_rows
from tf_translate.dialect.kernels.registry import kernel

_CODECS = {"UTF8", "UTF16BE", "UTF16LE", "UTF32BE", "UTF32LE", "USASCII", "ASCII", "ISO88591"}
_LAST_CONTROL_CHARACTER = 0x1F
_LONGEST_CHARACTER = 4


def _characters(text: bytes, encoding: str) -> Iterator[tuple[int | None, int]]:
    """Each code point, or None for bytes that spell none, and where it starts."""
    start = 0
    while start < len(text):
        window = text[start : start + _LONGEST_CHARACTER]
        try:
            valid = window.decode(encoding)
        except UnicodeDecodeError as error:
            valid, size = window[: error.start].decode(encoding), error.end
        yield ord(valid[0]) if valid else None, start
        start += len(valid[0].encode(encoding)) if valid else size


def _decoded(
    text: bytes,
    encoding: str,
    errors: str,
    replacement: int,
    replaces_controls: bool,
    *,
    spares_controls: bool = False,
) -> Iterator[tuple[int, int]]:
    known = encoding.upper().replace("-", "").replace("_", "") in _CODECS
    decline_unless(known, f"it reads the encoding '{encoding}'")
    codec = encoding.upper().replace("-BE", "BE").replace("-LE", "LE").replace("UTF8", "UTF-8")
    for point, start in _characters(text, codec):
        if point is not None and not (replaces_controls and point <= _LAST_CONTROL_CHARACTER):
            yield point, start
        elif errors != "ignore":
            is_spared = spares_controls and point is not None
            require(
                errors != "strict" or is_spared, f"{text!r} is not valid {encoding} at byte {start}"
            )
            yield replacement, start


@kernel("UnicodeDecode", "UnicodeDecodeWithOffsets")
def decode(
    x: Array,
    *,
    input_encoding: str,
    errors: str,
    replacement_char: int,
    replace_control_characters: bool,
    result_count: int,
) -> list[Array]:
    options = input_encoding, errors, replacement_char, replace_control_characters
    rows = [list(_decoded(text, *options, spares_controls=True)) for text in x.flat]
    pairs, splits = ragged_from_rows(rows)
    points, starts = (objects(pair[side] for pair in pairs) for side in (0, 1))
    return [splits, points, starts][:result_count]


@kernel("UnicodeTranscode")
def transcode(
    x: Array,
    *,
    input_encoding: str,
    output_encoding: str,
    errors: str,
    replacement_char: int,
    replace_control_characters: bool,
) -> Array:
    def transcoded(text: bytes) -> bytes:
        options = input_encoding, errors, replacement_char, replace_control_characters
        return "".join(chr(point) for point, _ in _decoded(text, *options)).encode(output_encoding)

    return each_string(transcoded, x)


def _character(errors: str, replacement: int, point: int) -> str:
    if 0 <= point <= 0x10FFFF and not 0xD800 <= point <= 0xDFFF:
        return chr(point)
    require(errors != "strict", f"{point:#x} is not the code point of a character")
    return "" if errors == "ignore" else chr(replacement)


@kernel("UnicodeEncode")
def encode(
    points: Array, splits: Array, *, errors: str, output_encoding: str, replacement_char: int
) -> Array:
    character = partial(_character, errors, replacement_char)
    rows = ragged_rows(splits, points)
    return objects("".join(map(character, row)).encode(output_encoding) for row in rows)
