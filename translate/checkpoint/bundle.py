"""Read tensors from a checkpoint, one at a time and only when asked."""

import math
import mmap
import os
import struct
from collections import Counter
from functools import cached_property
from itertools import accumulate, pairwise
from pathlib import Path
from typing import BinaryIO

from google.protobuf.message import DecodeError

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.support.diagnostics import TranslateError, did_you_mean
from tf_translate.dialect.support.varints import read_varints
from tf_translate.translate import protos
from tf_translate.translate.checkpoint import slices
from tf_translate.translate.checkpoint.files import file_error, index_path, open_part, shard_path
from tf_translate.translate.checkpoint.table import masked_crc, read_table
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.tensor_protos import read_dtype, read_shape

OBJECT_GRAPH_KEY = "_CHECKPOINTABLE_OBJECT_GRAPH"
FORMAT_VERSION = 1
_MOST_MAPS = 128
"""Each map holds a file descriptor."""


class Checkpoint:
    """The tensors saved under a prefix such as `model.ckpt-100`. Opening reads only the index.

    With `folder`, a file that lies outside it is refused. With `mapped`, large tensors are views
    of the shards, which must then not be written to while the tensors are in use.
    """

    def __init__(
        self, prefix: str | os.PathLike[str], folder: Path | None = None, *, mapped: bool = False
    ) -> None:
        self.prefix = Path(prefix)
        self._folder = folder
        with open_part(index_path(self.prefix), folder) as file:
            data = file.read()
        try:
            self._table = read_table(data)
            if b"" not in self._table:
                raise ValueError("it has no header")
            header = protos.BundleHeaderProto.FromString(self._table.pop(b""))
        except (ValueError, DecodeError) as error:
            raise self._error(f"the checkpoint's index is damaged: {error}") from None
        if header.version.min_consumer > FORMAT_VERSION:
            raise self._error(f"checkpoint format {header.version.min_consumer} is too new")
        self._shard_count: int = header.num_shards
        self._byte_order = ">" if header.endianness == header.BIG else "<"
        self._is_mapped = mapped and self._byte_order == "<" and self._shard_count <= _MOST_MAPS
        self._maps: dict[Path, memoryview] = {}

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and key_of(name) in self._table

    def specs(self) -> dict[str, TensorSpec]:
        """The dtype and shape of every tensor, by name. No shard is opened."""
        # Keys that start with a zero byte are the stored parts of another entry.
        keys = (key for key in self._table if not key.startswith(b"\0"))
        names = (key.decode(errors="surrogateescape") for key in keys)
        return {name: self.spec(name) for name in names}

    def spec(self, name: str) -> TensorSpec:
        return self._entry(name, key_of(name))[1]

    def read(self, name: str, part: str = "") -> TensorAttr:
        """A tensor, or the part of it that a restore op spells as in `4 6 0,2:-`."""
        entry, spec = self._entry(name, key_of(name))
        if not (part or entry.slices):
            return self._read_stored(name, entry, spec)
        shape = _sizes(entry)
        try:
            full_shape, extents = slices.parse_slice(part) if part else (shape, None)
            if full_shape != shape:
                raise ValueError(f"it is a {spec}, but the graph expects {list(full_shape)}")
            whole = tuple(map(range, shape))
            wanted = whole if extents is None else slices.box_of(extents, shape)
            if not entry.slices:
                parts = [(whole, self._read_stored(name, entry, spec))]
            else:
                parts = self._read_parts(name, entry, wanted)
            return slices.assemble(spec.dtype, wanted, parts)
        except ValueError as error:
            raise self._error(f"cannot read '{name}': {error}") from None

    @cached_property
    def objects(self) -> list[Proto]:
        """The TrackableObjects of a TF2 checkpoint, the root first. A TF1 checkpoint has none."""
        if OBJECT_GRAPH_KEY not in self:
            return []
        try:
            (serialized,) = self.read(OBJECT_GRAPH_KEY).stored_values()
            return list(protos.TrackableObjectGraph.FromString(serialized).nodes)
        except (ValueError, TypeError, DecodeError):
            raise self._error("the checkpoint's object graph is damaged") from None

    def variable_names(self) -> dict[str, str]:
        """By key, the name that each variable of a TF2 checkpoint had, where no other had it."""
        values = [value for each in self.objects for value in each.attributes if value.full_name]
        counts = Counter(value.full_name for value in values)
        return {v.checkpoint_key: v.full_name for v in values if counts[v.full_name] == 1}

    def check_shards(self) -> None:
        """Raise TranslateError if a shard is missing or cut short. No tensor is read."""
        last_ends: dict[int, tuple[int, str]] = {}
        for name in self.specs():
            whole = self._entry(name, key_of(name))[0]
            keys = [slices.slice_key(key_of(name), extents) for extents in _stored_extents(whole)]
            for entry in [self._entry(name, key)[0] for key in keys] or [whole]:
                end = entry.offset + entry.size, name
                last_ends[entry.shard_id] = max(end, last_ends.get(entry.shard_id, end))
        for number, (last, name) in sorted(last_ends.items()):
            shard = self._shard_path(number)
            with open_part(shard, self._folder) as file:
                _check_size(shard, file, name, last)

    def _shard_path(self, number: int) -> Path:
        return shard_path(self.prefix, number, self._shard_count)

    def _error(self, cause: str, hint: str | None = None) -> TranslateError:
        return file_error(index_path(self.prefix), cause, hint)

    def _entry(self, name: str, key: bytes) -> tuple[Proto, TensorSpec]:
        if key not in self._table:
            if name in self:
                raise self._error(f"a slice of '{name}' is missing from the checkpoint")
            hint = did_you_mean(name, self.specs())
            raise self._error(f"the checkpoint has no tensor '{name}'", hint)
        try:
            entry = protos.BundleEntryProto.FromString(self._table[key])
            spec = TensorSpec(read_dtype(entry.dtype).base, read_shape(entry.shape))
            if not spec.is_static or min(entry.offset, entry.size) < 0:
                raise ValueError("it has a negative size")
        except (ValueError, DecodeError) as error:
            raise self._error(f"the entry of '{name}' is damaged: {error}") from None
        return entry, spec

    def _read_parts(
        self, name: str, entry: Proto, wanted: slices.Box
    ) -> list[tuple[slices.Box, TensorAttr]]:
        parts = []
        for extents in _stored_extents(entry):
            box = slices.box_of(extents, _sizes(entry))
            if all(slices.overlap(box, wanted)):
                stored, spec = self._entry(name, slices.slice_key(key_of(name), extents))
                if stored.dtype != entry.dtype or spec.shape != tuple(map(len, box)):
                    raise ValueError(f"the slice {list(extents)} is stored as a {spec}")
                parts.append((box, self._read_stored(name, stored, spec)))
        return parts

    def _read_stored(self, name: str, entry: Proto, spec: TensorSpec) -> TensorAttr:
        dtype, shape = spec.dtype, _sizes(entry)
        count = math.prod(shape)
        if not dtype.itemsize and dtype is not dtypes.STRING:
            raise self._error(f"'{name}' is a {spec}, which only TensorFlow can decode")
        if dtype.itemsize and entry.size != count * dtype.itemsize:
            raise self._error(f"'{name}' is a {spec}, but is stored in {entry.size} bytes")
        shard = self._shard_path(entry.shard_id)
        data = self._bytes_of(name, entry, dtype)
        try:
            if dtype is dtypes.STRING:
                return TensorAttr.of(dtype, shape, self._strings(bytes(data), count, entry.crc32c))
            _check_sum(entry.crc32c, data)
            return TensorAttr.of(dtype, shape, self._numbers(data, dtype))
        except ValueError as error:
            raise file_error(shard, f"the shard is damaged at '{name}': {error}") from None

    def _bytes_of(self, name: str, entry: Proto, dtype: dtypes.DType) -> bytes | memoryview:
        shard, end = self._shard_path(entry.shard_id), entry.offset + entry.size
        if end > len(self._maps.get(shard, b"")) or not end:
            with open_part(shard, self._folder) as file:
                _check_size(shard, file, name, end)
                if not self._is_mapped or not end:  # An empty file cannot be mapped.
                    file.seek(entry.offset)
                    return file.read(entry.size)
                self._maps[shard] = memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))
        view = self._maps[shard][entry.offset : end]
        # NumPy is slow on elements that are not aligned.
        is_aligned = dtype.itemsize and entry.offset % dtype.itemsize == 0
        return view if is_aligned and entry.size >= mmap.PAGESIZE else bytes(view)

    def _numbers(self, data: bytes | memoryview, dtype: dtypes.DType) -> bytes | memoryview:
        if self._byte_order == "<":
            return data
        import numpy as np

        width = dtype.itemsize // (2 if dtype.kind == "complex" else 1)
        return np.frombuffer(data, f"u{width}").byteswap().tobytes()

    def _strings(self, data: bytes, count: int, crc: int) -> tuple[bytes, ...]:
        """All the lengths as varints, a checksum of the lengths, and then all the bytes."""
        lengths, start = read_varints(data, 0, count)
        if start + 4 + sum(lengths) != len(data):
            raise ValueError("the lengths of its strings do not add up")
        # The checksum sees each length as a fixed-width number.
        widths = "".join("I" if length < 1 << 32 else "Q" for length in lengths)
        _check_sum(crc, struct.pack(self._byte_order + widths, *lengths), data[start:])
        return tuple(data[a:b] for a, b in pairwise(accumulate(lengths, initial=start + 4)))


def key_of(name: str) -> bytes:
    return name.encode(errors="surrogateescape")


def _sizes(entry: Proto) -> tuple[int, ...]:
    return tuple(dim.size for dim in entry.shape.dim)


def _stored_extents(entry: Proto) -> list[slices.Extents]:
    """The parts in which a tensor is stored; none if it is stored whole."""
    listed = (
        tuple((e.start, e.length if e.HasField("length") else slices.WHOLE) for e in s.extent)
        for s in entry.slices
    )
    return list(dict.fromkeys(listed))


def _check_size(shard: Path, file: BinaryIO, name: str, end: int) -> None:
    size = os.fstat(file.fileno()).st_size
    if end > size:
        cause = f"the shard is cut short: it has {size} bytes, but '{name}' ends at {end}"
        raise file_error(shard, cause)


def _check_sum(expected: int, *pieces: bytes | memoryview) -> None:
    if masked_crc(*pieces) != expected:
        raise ValueError("the checksum does not match")
