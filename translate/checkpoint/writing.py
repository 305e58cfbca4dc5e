"""Write named tensors: as a checkpoint of one shard, or as a safetensors file."""

import json
import struct
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO

from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.dtypes import STRING
from tf_translate.dialect.support.varints import varint
from tf_translate.translate import protos
from tf_translate.translate.checkpoint.bundle import FORMAT_VERSION, key_of
from tf_translate.translate.checkpoint.files import index_path, shard_path
from tf_translate.translate.checkpoint.table import masked_crc, table_bytes
from tf_translate.translate.protos.tensor_protos import write_shape

SAFETENSORS_DTYPES = {
    "bool": "BOOL",
    **{f"int{bits}": f"I{bits}" for bits in (8, 16, 32, 64)},
    **{f"uint{bits}": f"U{bits}" for bits in (8, 16, 32, 64)},
    **{f"float{bits}": f"F{bits}" for bits in (16, 32, 64)},
    "bfloat16": "BF16",
    "float8_e4m3fn": "F8_E4M3",
    "float8_e5m2": "F8_E5M2",
    "complex64": "C64",
}
"""By NumPy's name."""
_SPLAT_PIECE = 1 << 16


def write_checkpoint(prefix: Path, tensors: Mapping[str, TensorAttr]) -> None:
    header = protos.BundleHeaderProto(num_shards=1, version={"producer": FORMAT_VERSION})
    entries = {b"": header.SerializeToString()}
    with shard_path(prefix, 0, 1).open("wb") as shard:
        for name, tensor in tensors.items():
            entry = protos.BundleEntryProto(dtype=tensor.data.dtype.number, offset=shard.tell())
            write_shape(tensor.data.shape, entry.shape)
            if isinstance(strings := tensor.data.content, tuple):
                entry.crc32c = _write_strings(
                    strings * (tensor.size if tensor.is_splat else 1), shard
                )
            else:
                pieces = list(_pieces(tensor))
                entry.crc32c = masked_crc(*pieces)
                shard.writelines(pieces)
            entry.size = shard.tell() - entry.offset
            entries[key_of(name)] = entry.SerializeToString()
    index_path(prefix).write_bytes(table_bytes(entries))


def _write_strings(strings: Sequence[bytes], shard: IO[bytes]) -> int:
    """Gives the checksum, which sees each length as a fixed-width number."""
    lengths = struct.pack(f"<{len(strings)}I", *map(len, strings))
    rest = b"".join([struct.pack("<I", masked_crc(lengths)), *strings])
    shard.writelines([*(varint(len(text)) for text in strings), rest])
    return masked_crc(lengths, rest)


def _pieces(tensor: TensorAttr) -> Iterator[bytes | memoryview]:
    """All the elements. Those of a splat are one short piece, again and again."""
    content = tensor.data.content
    assert not isinstance(content, tuple)
    if not tensor.is_splat:
        yield content
        return
    content = bytes(content)
    repeats, rest = divmod(tensor.size, _SPLAT_PIECE)
    yield from [content * _SPLAT_PIECE] * repeats if repeats else ()
    yield content * rest


def safetensors_dtype(tensor: TensorAttr) -> str | None:
    dtype = tensor.data.dtype
    return None if dtype is STRING else SAFETENSORS_DTYPES.get(dtype.numpy.name)


def write_safetensors(tensors: Mapping[str, TensorAttr], stream: IO[bytes]) -> None:
    """Each tensor must have a `safetensors_dtype`."""
    # With the widest elements first, every tensor is aligned.
    names = sorted(tensors, key=lambda name: -tensors[name].data.dtype.itemsize)
    header, end = {}, 0
    for name in names:
        tensor = tensors[name]
        start, end = end, end + tensor.size * tensor.data.dtype.itemsize
        header[name] = {
            "dtype": safetensors_dtype(tensor),
            "shape": tensor.data.shape,
            "data_offsets": [start, end],
        }
    text = json.dumps(header, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 8)
    stream.write(struct.pack("<Q", len(text)) + text)
    for name in names:
        stream.writelines(_pieces(tensors[name]))
