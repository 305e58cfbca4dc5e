"""Ops on strings, which are arrays of `bytes` objects."""

import math
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.strings import as_bytes
from tf_translate.dialect.kernels.arrays import (
    Array,
    axis_index,
    each_string,
    objects,
    require,
    require_in_range,
    require_rank,
    scalar,
    widened,
)
from tf_translate.dialect.kernels.layouts import ragged_from_rows, ragged_rows, sparse_from_rows
from tf_translate.dialect.kernels.numerals import parse_number
from tf_translate.dialect.kernels.registry import kernel
from tf_translate.dialect.kernels.rules.indexing import rows_of

_CHARACTER = re.compile(rb".[\x80-\xbf]*", re.DOTALL)
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))


@kernel("StringLength")
def length(x: Array, *, unit: str) -> Array:
    uncounted = _CONTINUATION_BYTES if unit == "UTF8_CHAR" else b""
    return each_string(lambda text: len(text.translate(None, uncounted)), x)


@kernel("StringStrip")
def strip(x: Array) -> Array:
    return each_string(bytes.strip, x)


def _change_case(
    of_ascii: Callable[[bytes], bytes], of_unicode: Callable[[str], str], x: Array, *, encoding: str
) -> Array:
    def changed(text: bytes) -> bytes:
        before_null = text.partition(b"\0")[0]  # TensorFlow hands it to ICU as a C string.
        return of_unicode(before_null.decode(errors="replace")).encode()

    require(encoding in ("", "utf-8"), f"the encoding must be 'utf-8' or empty, not '{encoding}'")
    return each_string(changed if encoding else of_ascii, x)


kernel("StringLower")(partial(_change_case, bytes.lower, str.lower))
kernel("StringUpper")(partial(_change_case, bytes.upper, str.upper))


@kernel("Substr")
def substring(x: Array, positions: Array, lengths: Array, *, unit: str) -> Array:
    def of_bytes(text: bytes, start: int, count: int) -> bytes:
        require(abs(start) <= len(text), f"position {start} is outside {text!r}")
        return text[start:][:count] if count >= 0 else text[start:]

    def of_characters(text: bytes, start: int, count: int) -> bytes:
        characters = _CHARACTER.findall(text)
        require(abs(start) <= len(characters), f"position {start} is outside {text!r}")
        require(start >= 0 or count >= 0, "the position and the length cannot both be negative")
        return b"".join(characters[start:][: max(count, 0)])

    require(positions.shape == lengths.shape, "pos and len must have the same shape")
    return each_string(of_bytes if unit == "BYTE" else of_characters, x, positions, lengths)


@kernel("StringJoin")
def join(inputs: Sequence[Array], *, separator: str) -> Array:
    shapes = {x.shape for x in inputs if x.ndim}
    require(len(shapes) <= 1, "all inputs but scalars must have the same shape")
    columns = (np.broadcast_to(x, max(shapes, default=())).flat for x in inputs)
    joined = map(as_bytes(separator).join, zip(*columns, strict=True))
    return objects(joined, max(shapes, default=()))


@kernel("ReduceJoin")
def reduce_join(x: Array, axes: Array, *, keep_dims: bool, separator: str) -> Array:
    """The first of the axes is joined first."""
    joined = [axis_index(axis, x.ndim) for axis in axes.ravel().tolist()]
    kept = [axis for axis in range(x.ndim) if axis not in joined]
    shape = [x.shape[axis] for axis in kept]
    count = math.prod(x.shape[axis] for axis in joined)
    rows = x.transpose(*kept, *reversed(joined)).reshape(math.prod(shape), count)
    result = objects(map(as_bytes(separator).join, rows), shape)
    return np.expand_dims(result, joined) if keep_dims else result


@kernel("UnsortedSegmentJoin")
def segment_join(x: Array, segment_ids: Array, num_segments: Array, *, separator: str) -> Array:
    count, rows = scalar(num_segments, "num_segments"), rows_of(x, segment_ids)
    require(segment_ids.ndim, "the segment ids must not be a scalar")
    require_in_range(segment_ids, count)
    width = math.prod(rows.shape[1:])
    parts: list[list[bytes]] = [[] for _ in range(count * width)]
    for segment, row in zip(
        segment_ids.ravel().tolist(), rows.reshape(len(rows), width), strict=True
    ):
        for place, text in enumerate(row, segment * width):
            if text or parts[place]:  # No separator follows while all is still empty.
                parts[place].append(text)
    return objects(map(as_bytes(separator).join, parts), (count, *rows.shape[1:]))


@kernel("StringSplit")
def split_at_any(x: Array, delimiter: Array, *, skip_empty: bool) -> list[Any]:
    """Each byte of the delimiter separates. Without any, each byte is a token."""
    require_rank(1, input=x)
    require_rank(0, delimiter=delimiter)

    def tokens(text: bytes) -> list[bytes]:
        if not (text and delimiter.item()):
            return [text[at : at + 1] for at in range(len(text))]
        parts = re.split(b"[%s]" % re.escape(delimiter.item()), text)
        return [part for part in parts if part or not skip_empty]

    return sparse_from_rows(list(map(tokens, x)))


@kernel("StringSplitV2")
def split(x: Array, separator: Array, *, maxsplit: int) -> list[Any]:
    require_rank(1, input=x)
    require_rank(0, sep=separator)

    def tokens(text: bytes) -> list[bytes]:
        parts = text.split(separator.item() or None, maxsplit) if maxsplit else [text]
        # Unlike Python, TensorFlow keeps what follows the last split even if it is only space.
        return [*parts, b""] if len(parts) == maxsplit and not separator.item() else parts

    return sparse_from_rows(list(map(tokens, x)))


@kernel("StringNGrams")
def ngrams(
    data: Array,
    splits: Array,
    *,
    separator: str,
    ngram_widths: Sequence[int],
    left_pad: str,
    right_pad: str,
    pad_width: int,
    preserve_short_sequences: bool,
) -> list[Array]:
    def of_width(tokens: list[bytes], width: int) -> list[bytes]:
        require(width > 0, "the width of an n-gram must be positive")
        padding = width - 1 if pad_width < 0 else min(pad_width, width - 1)
        padded = [as_bytes(left_pad)] * padding + tokens + [as_bytes(right_pad)] * padding
        starts = range(len(padded) - width + 1)
        return [as_bytes(separator).join(padded[start : start + width]) for start in starts]

    def of_row(tokens: list[bytes]) -> list[bytes]:
        found = [ngram for width in ngram_widths for ngram in of_width(tokens, width)]
        if found or not (tokens and preserve_short_sequences):
            return found
        require(pad_width >= 0, "to keep a short sequence, pad_width must not be negative")
        return of_width(tokens, len(tokens) + 2 * pad_width)

    return ragged_from_rows([of_row(row) if data.size else [] for row in ragged_rows(splits, data)])


@kernel("StringToNumber")
def to_number(x: Array, *, out_type: DType) -> Array:
    return each_string(lambda text: parse_number(text, out_type), x)


@kernel("AsString")
def as_string(
    x: Array, *, precision: int, scientific: bool, shortest: bool, width: int, fill: str
) -> Array:
    """The attributes spell a format of C's printf."""
    kind = widened(x).dtype.kind
    require(fill in ("", " ", "+", "-", "0", "#"), f"'{fill}' is not a flag of printf")
    require(not (scientific and shortest), "it cannot be both scientific and shortest")
    if kind == "O":  # Strings are only padded.
        precision, scientific, shortest = -1, False, False
    require(kind in "fc" or not (scientific or shortest or precision >= 0), "it needs floats")
    if kind == "b":
        return each_string(lambda is_true: b"true" if is_true else b"false", x)
    letter = {"i": "d", "u": "d", "O": "s"}.get(
        kind, "g" if shortest else "e" if scientific else "f"
    )
    sizes = (str(width) if width > 0 else "") + (f".{precision}" if precision >= 0 else "")

    def spelled(value: Any) -> bytes:
        if isinstance(value, complex):
            return b"(%s,%s)" % (spelled(value.real), spelled(value.imag))
        is_word = isinstance(value, float) and not math.isfinite(value)
        ignores_flag = (is_word and fill == "0") or (kind == "u" and fill in " +")
        return bytes(f"%{'' if ignores_flag else fill}{sizes}{letter}".encode() % value)

    return each_string(spelled, widened(x))
