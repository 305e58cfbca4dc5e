"""The bytes of an input, unpacked and decoded, and the positions in them."""

import codecs
import io
import os
import re
import sys
from pathlib import Path
from typing import Protocol

from tf_translate.dialect.support.diagnostics import Place, TranslateError, did_you_mean
from tf_translate.translate.reading.outline import Definitions, Lines

MAX_BINARY_SIZE = 2 << 30
"""Protocol buffers end here."""
MAX_TEXT_SIZE = 8 << 30
"""Escaped, the largest binary model takes four times its size."""
MAX_EXPANSION = 100
"""How many times its own size a gzip file may unpack to, once past `FREE_EXPANSION`."""
FREE_EXPANSION = 256 << 20

_CHUNK = 1 << 20
_HEAD = 1 << 16
_GZIP = b"\x1f\x8b"
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x1f]")
_OPENS_BLOCK = re.compile(rb"(?:\s|#[^\n]*\n)*[a-z_]+[\s:]*\{|\s*(?://|module |func\.func )")


class Source:
    """One input. Text is held as UTF-8 with plain line feeds, however it was saved."""

    def __init__(self, name: str, content: bytes) -> None:
        self.name = name
        encoding = _wide_encoding(content)
        if encoding:
            content = self._recoded(content, encoding)
        self.is_text = _is_text(content)
        if self.is_text:
            content = content.removeprefix(codecs.BOM_UTF8)
            if b"\r" in content:
                content = content.replace(b"\r\n", b"\n")
                content = content if b"\n" in content else content.replace(b"\r", b"\n")
        elif encoding:
            raise self.error(
                "this is binary data that was saved as UTF-16 text, which damages it",
                hint="PowerShell's `>` does that; copy the original again",
            )
        self._data: bytes | None = content
        self._lines = Lines(content if self.is_text else b"")
        self._definitions: Definitions | None = None

    @property
    def data(self) -> bytes:
        if self._data is None:
            raise ValueError(f"{self.name} was parsed already; read it again")
        return self._data

    def release(self) -> None:
        """Let go of binary content. Text stays, to give diagnostics their lines."""
        if not self.is_text:
            self._data = None

    def locate(self, place: Place) -> Place:
        """Add the file, and in a text proto the position of the node or function named."""
        if place.file is not None:
            return place
        is_named = place.node is not None or place.function is not None
        if self.is_text and is_named and place.line is None:
            self._definitions = self._definitions or Definitions(self.data)
            offset = self._definitions.find(place.function, place.node)
            if offset is not None:
                line, column = self._lines.position(offset)
                place = place._replace(line=line, column=column)
        return place._replace(file=self.name)

    def place_at(self, offset: int) -> Place:
        return Place(self.name, *self._lines.position(offset))

    def error(self, cause: str, *, hint: str | None = None) -> TranslateError:
        return TranslateError(cause, Place(self.name), hint=hint)

    def stray_character_error(self) -> TranslateError | None:
        """The error for content that would be text, but for a few control characters."""
        head = self.data[:_HEAD]
        strays = list(_CONTROL.finditer(head))
        if not strays or not head.isascii() or len(strays) * 8 > len(head):
            return None
        stray = strays[0]
        return TranslateError(
            f"the text holds the control character 0x{stray[0].hex()}",
            Place(self.name, *Lines(head).position(stray.start())),
            hint="remove the terminal's colour codes" if stray[0] == b"\x1b" else None,
        )

    def _recoded(self, content: bytes, encoding: str) -> bytes:
        try:
            return content.decode(encoding).encode()
        except UnicodeError:
            raise self.error(
                f"the file starts as {encoding.upper()} text, but is truncated or damaged"
            ) from None


def read_source(
    origin: str | os.PathLike[str] | bytes | bytearray | memoryview, *, name: str = "<bytes>"
) -> Source:
    """Read a path, standard input for `-`, or the content itself, which is then called `name`."""
    if not isinstance(origin, bytes | bytearray | memoryview):
        name = "<stdin>" if origin == "-" else os.fspath(origin)
    try:
        if isinstance(origin, bytes | bytearray | memoryview):
            content = bytes(origin)
            _check_size(name, len(content), content)
        elif origin == "-":
            content = _read_stdin(name)
        else:
            content = _read_file(name)
        source = Source(name, _gunzip(name, content) if content.startswith(_GZIP) else content)
    except MemoryError:
        raise TranslateError("the file is too large for the memory at hand", Place(name)) from None
    except OSError as error:
        raise _unreadable(name, error) from None
    _refuse_stand_in(source)
    return source


def _wide_encoding(content: bytes) -> str | None:
    for mark, encoding in _BOMS:
        if content.startswith(mark):
            return encoding
    # With no mark, ASCII text gives itself away by a zero in every other byte.
    even, odd = content[0:16:2], content[1:16:2]
    for letters, zeros, encoding in ((even, odd, "utf-16-le"), (odd, even, "utf-16-be")):
        if len(zeros) > 1 and not any(zeros) and not _CONTROL.search(letters):
            return encoding
    return None


def _is_text(content: bytes) -> bool:
    """Wire tags are control characters. In text, one can only follow a proper start."""
    control = _CONTROL.search(content, 0, _HEAD)
    return not control or bool(_OPENS_BLOCK.match(content, 0, control.start()))


def _check_size(name: str, size: int, head: bytes, state: str = "") -> None:
    if size < MAX_BINARY_SIZE:
        return
    is_text = _wide_encoding(head) or _is_text(head)
    limit, kind = (MAX_TEXT_SIZE, "text") if is_text else (MAX_BINARY_SIZE, "a binary proto")
    if size >= limit:
        cause = f"the file is too large{state}: the size limit for {kind} is {limit >> 30} GiB"
        raise TranslateError(cause, Place(name))


class _Readable(Protocol):
    def read(self, size: int, /) -> bytes: ...


def _read_stream(name: str, stream: _Readable, packed_size: int | None = None) -> bytes:
    """Read in pieces, to stop at the limits when the size is not known in advance."""
    content = io.BytesIO()
    head = chunk = stream.read(_CHUNK)
    while chunk:
        size = content.tell() + len(chunk)
        _check_size(name, size, head, " after gunzip" if packed_size else "")
        if packed_size and size > max(FREE_EXPANSION, packed_size * MAX_EXPANSION):
            raise TranslateError(
                f"the file is too large after gunzip: past {FREE_EXPANSION >> 20} MiB, "
                f"the limit is {MAX_EXPANSION} times the packed size",
                Place(name),
                hint="if you trust the file, gunzip it first",
            )
        content.write(chunk)
        chunk = stream.read(_CHUNK)
    return content.getvalue()


def _read_stdin(name: str) -> bytes:
    if sys.stdin is None:
        raise TranslateError("standard input is closed", Place(name))
    return _read_stream(name, sys.stdin.buffer)


def _read_file(name: str) -> bytes:
    if not name or "\0" in name:
        raise TranslateError(f"{name!r} is not a file name")
    with Path(name).open("rb", buffering=0) as file:
        size = os.fstat(file.fileno()).st_size
        if not size or not file.seekable():
            return _read_stream(name, file)
        _check_size(name, size, file.read(_HEAD))
        file.seek(0)
        return file.readall()


def _gunzip(name: str, packed: bytes) -> bytes:
    import gzip
    import zlib

    try:
        return _read_stream(name, gzip.GzipFile(fileobj=io.BytesIO(packed)), len(packed))
    except EOFError:
        raise TranslateError("the gzip file is truncated", Place(name)) from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise TranslateError(f"the gzip file is damaged: {error}", Place(name)) from None


def _unreadable(name: str, error: OSError) -> TranslateError:
    path, place = Path(name), Place(name)
    if os.path.isdir(name):  # noqa: PTH112 - Path.is_dir raises where it may not look.
        models = [file for file in _files_in(path) if file.endswith((".pb", ".pbtxt", ".meta"))]
        models.sort(key=lambda file: not file.startswith("saved_model."))
        hint = f"did you mean '{path / models[0]}'?" if models else None
        return TranslateError("this is a folder, not a file", place, hint=hint)
    if isinstance(error, FileNotFoundError):
        hint = did_you_mean(path.name, _files_in(path.parent))
        return TranslateError("no such file", place, hint=hint)
    return TranslateError(f"cannot read the file: {(error.strerror or str(error)).lower()}", place)


def _files_in(folder: Path) -> list[str]:
    try:
        return sorted(file.name for file in folder.iterdir())
    except OSError:
        return []


def _refuse_stand_in(source: Source) -> None:
    """Refuse what a failed download or checkout leaves in place of any kind of file."""
    data = source.data
    if not data or data.isspace():
        raise source.error("the file is empty")
    if not source.is_text:
        return
    if re.match(rb"version https://(git-lfs|hawser)\.github\.com/spec/", data):
        raise source.error(
            "this is a Git LFS pointer, not the file that it stands for",
            hint="fetch the content with `git lfs pull`",
        )
    if re.match(rb"(?i)\s*<(!doctype html|!--|html|head|body|script|meta)", data):
        raise source.error(
            "this is an HTML page, not a model",
            hint="the download saved a web page; use the link to the raw file",
        )
