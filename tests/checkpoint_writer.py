"""Writes checkpoints for tests. As a script: `checkpoint_writer.py PREFIX name=[1,2] ...`."""

import json
import struct
import sys
from pathlib import Path

import cramjam
import numpy as np

from tf_translate.dialect.ir.dtypes import as_dtype
from tf_translate.translate import protos
from tf_translate.translate.checkpoint.slices import slice_key
from tf_translate.translate.checkpoint.table import MAGIC, masked_crc


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def block(pairs):
    data, previous = b"", b""
    for key, value in pairs:
        shared = max(n for n in range(len(key) + 1) if previous[:n] == key[:n])
        data += varint(shared) + varint(len(key) - shared) + varint(len(value))
        data += key[shared:] + value
        previous = key
    return data + struct.pack("<II", 0, 1)


def table(entries, compress=False):
    data = bytearray()

    def append(content):
        stored = bytes(cramjam.snappy.compress_raw(content)) if compress else content
        handle = varint(len(data)) + varint(len(stored))
        stored += bytes([compress])
        data.extend(stored + struct.pack("<I", masked_crc(stored)))
        return handle

    pairs = sorted(entries.items())
    chunks = [pairs[start : start + 3] for start in range(0, len(pairs), 3)]
    index = [(chunk[-1][0], append(block(chunk))) for chunk in chunks]
    footer = append(block([])) + append(block(index))
    return bytes(data) + footer.ljust(40, b"\0") + MAGIC


def encoded(array, order):
    if array.dtype != object:
        data = array.astype(array.dtype.newbyteorder(order)).tobytes()
        return data, masked_crc(data)
    lengths = [len(item) for item in array.flat]
    fixed = struct.pack(f"{order}{len(lengths)}I", *lengths)
    rest = struct.pack(f"{order}I", masked_crc(fixed)) + b"".join(array.flat)
    return b"".join(map(varint, lengths)) + rest, masked_crc(fixed, rest)


def write_checkpoint(prefix, tensors, *, shards=1, compress=False, order="<", parts=None):
    """`parts` gives the (start, length) extents of each piece of a partitioned tensor."""
    header = protos.BundleHeaderProto(num_shards=shards, endianness=int(order == ">"))
    entries, contents = {b"": header}, [b""] * shards

    def describe(key, array):
        dtype = as_dtype("string" if array.dtype == object else array.dtype.name)
        shape = {"dim": [{"size": size} for size in array.shape]}
        entries[key] = protos.BundleEntryProto(dtype=dtype.number, shape=shape)
        return entries[key]

    def store(key, array):
        entry = describe(key, array)
        data, entry.crc32c = encoded(array, order)
        entry.shard_id = shard = len(entries) % shards
        entry.offset, entry.size = len(contents[shard]), len(data)
        contents[shard] += data

    for name, array in tensors.items():
        if name not in (parts or {}):
            store(name.encode(), array)
            continue
        whole = describe(name.encode(), array)
        for extents in parts[name]:
            whole.slices.add(
                extent=[{"start": s, "length": n} if n >= 0 else {} for s, n in extents]
            )
            piece = array[tuple(slice(s, s + n if n >= 0 else None) for s, n in extents)]
            store(slice_key(name.encode(), extents), piece)
    Path(prefix).parent.mkdir(parents=True, exist_ok=True)
    serialized = {key: entry.SerializeToString() for key, entry in entries.items()}
    Path(f"{prefix}.index").write_bytes(table(serialized, compress))
    for shard, content in enumerate(contents):
        Path(f"{prefix}.data-{shard:05}-of-{shards:05}").write_bytes(content)


if __name__ == "__main__":
    given = (word.split("=") for word in sys.argv[2:])
    write_checkpoint(sys.argv[1], {k: np.array(json.loads(v), np.float32) for k, v in given})
