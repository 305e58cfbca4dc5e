"""The sorted string table that a checkpoint's index is. It has LevelDB's layout.

Damage raises ValueError.
"""

import struct
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

import google_crc32c

from tf_translate.dialect.support.varints import read_varints, varint

MAGIC = (0xDB4775248B80FB57).to_bytes(8, "little")
_FOOTER_SIZE = 48
_TRAILER_SIZE = 5
_CRC_CHUNK = 1 << 16
_PLAIN, _SNAPPY = 0, 1
_MAX_SNAPPY_RATIO = 32
"""No three bytes of Snappy give more than 64."""


def masked_crc(*pieces: bytes | memoryview) -> int:
    """The CRC32C of the pieces, rotated and offset as TensorFlow stores it."""
    crc = 0
    for piece in pieces:
        for start in range(0, len(piece), _CRC_CHUNK):  # The library takes only bytes.
            crc = google_crc32c.extend(crc, bytes(piece[start : start + _CRC_CHUNK]))
    return ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF


def read_table(data: bytes) -> dict[bytes, bytes]:
    if len(data) < _FOOTER_SIZE or not data.endswith(MAGIC):
        raise ValueError("it does not end as a table does, so it is cut short or something else")
    (_, _, offset, size), _ = read_varints(data, len(data) - _FOOTER_SIZE, 4)
    table: dict[bytes, bytes] = {}
    end = 0
    for _, handle in _entries(_block(data, offset, size)):
        (offset, size), _ = read_varints(handle, 0, 2)
        if offset < end:
            raise ValueError("its blocks overlap")
        end = offset + size + _TRAILER_SIZE
        table.update(_entries(_block(data, offset, size)))
    return table


def _block(data: bytes, offset: int, size: int) -> bytes:
    end = offset + size
    if end + _TRAILER_SIZE > len(data):
        raise ValueError(f"the block at byte {offset} runs past the end")
    stored_crc = int.from_bytes(data[end + 1 : end + _TRAILER_SIZE], "little")
    if masked_crc(data[offset : end + 1]) != stored_crc:
        raise ValueError(f"the block at byte {offset} fails its checksum")
    if data[end] not in (_PLAIN, _SNAPPY):
        raise ValueError(f"the block at byte {offset} has the unknown compression {data[end]}")
    return _decompress(data[offset:end]) if data[end] == _SNAPPY else data[offset:end]


def _decompress(block: bytes) -> bytes:
    import cramjam

    (claimed,), _ = read_varints(block, 0, 1)
    if claimed > _MAX_SNAPPY_RATIO * len(block):
        raise ValueError(f"a compressed block of {len(block)} bytes claims to hold {claimed}")
    try:
        return bytes(cramjam.snappy.decompress_raw(block))
    except cramjam.DecompressionError:
        raise ValueError("a block does not decompress") from None


def _entries(block: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Each key repeats a prefix of the one before. Offsets for seeking end the block."""
    end = len(block) - 4 * (int.from_bytes(block[-4:], "little") + 1)
    key, position = b"", 0
    while position < end:
        (shared, own, value_size), position = read_varints(block, position, 3)
        if shared > len(key):
            break
        key = key[:shared] + block[position : position + own]
        position += own + value_size
        yield key, block[position - value_size : position]
    if position != end:
        raise ValueError("a block's entries do not fill it")


def table_bytes(entries: Mapping[bytes, bytes]) -> bytes:
    """A table of one block, for at least one entry."""
    data = bytearray()

    def append(pairs: Sequence[tuple[bytes, bytes]]) -> bytes:
        """Add a block, and give the handle by which it is found."""
        block, start = _block_bytes(pairs), len(data)
        stored = block + bytes([_PLAIN])
        data.extend(stored + struct.pack("<I", masked_crc(stored)))
        return varint(start) + varint(len(block))

    index = [(max(entries), append(sorted(entries.items())))]
    handles = append([]) + append(index)  # The first is for metadata, of which there is none.
    return bytes(data) + handles.ljust(_FOOTER_SIZE - len(MAGIC), b"\0") + MAGIC


def _block_bytes(pairs: Sequence[tuple[bytes, bytes]]) -> bytes:
    """Every key is written whole, so a reader can seek to any entry."""
    entries = [b"\0" + varint(len(key)) + varint(len(value)) + key + value for key, value in pairs]
    starts = list(accumulate(map(len, entries[:-1]), initial=0))
    return b"".join(entries) + struct.pack(f"<{len(starts) + 1}I", *starts, len(starts))
