"""Tensors from bytes: raw numbers, Base64, CSV and WAV."""

import base64
import io
import re
import wave
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from tf_translate.dialect.ir.dtypes import STRING, DType
from tf_translate.dialect.ir.strings import as_bytes
from tf_translate.dialect.kernels.arrays import (
    Array,
    KernelError,
    each_string,
    objects,
    require,
    require_rank,
    scalar,
)
from tf_translate.dialect.kernels.numerals import parse_number
from tf_translate.dialect.kernels.registry import kernel

_BASE64 = re.compile(rb"([\w-]{4})*([\w-]{2}(==)?|[\w-]{3}=?)?")


def _numbers(x: Array, size: int, dtype: DType, is_little_endian: bool) -> Array:
    count, rest = divmod(size, dtype.numpy.itemsize)
    require(not rest, f"{size} bytes are not a whole number of {dtype} values")
    data = np.frombuffer(b"".join(text[:size].ljust(size, b"\0") for text in x.flat), np.uint8)
    if not is_little_endian:
        part_size = dtype.numpy.itemsize // (2 if dtype.kind == "complex" else 1)
        data = data.reshape(-1, part_size)[:, ::-1].flatten()
    return data.view(dtype.numpy).reshape(*x.shape, count)


@kernel("DecodeRaw")
def decode_raw(x: Array, *, out_type: DType, little_endian: bool) -> Array:
    sizes = set(map(len, x.flat))
    require(len(sizes) <= 1, "all strings must have the same length")
    return _numbers(x, max(sizes, default=0), out_type, little_endian)


@kernel("DecodePaddedRaw")
def decode_padded_raw(x: Array, size: Array, *, out_type: DType, little_endian: bool) -> Array:
    require(scalar(size, "fixed_length") > 0, "fixed_length must be positive")
    return _numbers(x, int(size), out_type, little_endian)


@kernel("EncodeBase64")
def encode_base64(x: Array, *, pad: bool) -> Array:
    return each_string(lambda text: base64.urlsafe_b64encode(text).rstrip(b"" if pad else b"="), x)


@kernel("DecodeBase64")
def decode_base64(x: Array) -> Array:
    def decoded(text: bytes) -> bytes:
        require(_BASE64.fullmatch(text), "a string is not in the web-safe form of Base64")
        return base64.urlsafe_b64decode(text + b"==")

    return each_string(decoded, x)


@kernel("DecodeWav")
def decode_wav(contents: Array, *, desired_channels: int, desired_samples: int) -> list[Any]:
    """Missing samples are zeros, and missing channels repeat the last one."""
    require_rank(0, contents=contents)
    try:
        with wave.open(io.BytesIO(contents.item())) as file:
            header, frames = file.getparams(), file.readframes(file.getnframes())
    except (wave.Error, EOFError, RuntimeError) as error:
        raise KernelError(f"it is not a WAV file: {str(error) or 'it is cut short'}") from None
    require(header.sampwidth == 2, "only WAV files of 16-bit samples can be read")
    require(len(frames) == 2 * header.nframes * header.nchannels, "the WAV file is cut short")
    audio = np.frombuffer(frames, np.int16).reshape(-1, header.nchannels) / np.float32(2**15)
    if desired_channels != -1:
        audio = audio[:, np.minimum(np.arange(desired_channels), header.nchannels - 1)]
    if desired_samples != -1:
        audio = np.pad(audio[:desired_samples], [(0, max(desired_samples - len(audio), 0)), (0, 0)])
    return [audio, header.framerate]


def _fields(record: bytes, delimiter: bytes, has_quotes: bool) -> Iterator[bytes]:
    """Python's csv module takes more than TensorFlow does, such as a quote inside a field."""
    quoted, plain = rb'"((?:[^"]|"")*+)"', rb'([^"\r\n%s]*+)' % re.escape(delimiter)
    if not has_quotes:
        quoted, plain = rb"((?!))", plain.replace(b'"', b"", 1)
    pattern = re.compile(rb"(?:%s|%s)(%s|[\r\n]*\Z)" % (quoted, plain, re.escape(delimiter)))
    position, goes_on = 0, bool(record)
    while goes_on:
        field = pattern.match(record, position)
        if field is None:
            raise KernelError(f"{record!r} has a misplaced quote or line break")
        yield field[2] if field[1] is None else field[1].replace(b'""', b'"')
        position, goes_on = field.end(), field[3] == delimiter


@kernel("DecodeCSV")
def decode_csv(
    records: Array,
    defaults: Sequence[Array],
    *,
    OUT_TYPE: Sequence[DType],
    field_delim: str,
    use_quote_delim: bool,
    na_value: str,
    select_cols: Sequence[int],
) -> list[Array]:
    def value(text: bytes, default: Array, dtype: DType) -> Any:
        if text and text != as_bytes(na_value):
            return text if dtype is STRING else parse_number(text, dtype)
        require(default.size == 1, "a field that has no default is missing")
        return default.item()

    def values(record: bytes) -> list[Any]:
        fields = list(_fields(record, as_bytes(field_delim), use_quote_delim))
        if select_cols:
            fields = [fields[column] for column in select_cols if column < len(fields)]
        require(len(fields) == len(defaults), f"{record!r} does not have {len(defaults)} fields")
        return list(map(value, fields, defaults, OUT_TYPE))

    require(len(as_bytes(field_delim)) == 1, "the delimiter must be one character")
    rows = list(map(values, records.flat))
    return [objects((row[at] for row in rows), records.shape) for at in range(len(defaults))]
