"""Features from serialized `tf.train.Example` protos, whose few fields are read from the wire."""

import math
import struct
from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.strings import as_bytes
from tf_translate.dialect.ir.tf_type import Shape
from tf_translate.dialect.kernels.arrays import Array, KernelError, objects, require, require_rank
from tf_translate.dialect.kernels.layouts import by_part, ragged_from_rows, sparse_from_rows
from tf_translate.dialect.kernels.registry import kernel
from tf_translate.dialect.support.varints import read_varint

Example: TypeAlias = dict[bytes, bytes]
"""The serialized features, by key."""

_VARINT, _FIXED64, _SIZED, _FIXED32 = 0, 1, 2, 5
_DTYPE_OF_FIELD = {1: dtypes.STRING, 2: dtypes.FLOAT32, 3: dtypes.INT64}


def _fields(message: bytes) -> Iterator[tuple[int, bytes]]:
    """The number and the bytes of each field."""
    end = 0
    while end < len(message):
        tag, start = read_varint(message, end)
        if tag & 7 == _VARINT:
            end = read_varint(message, start)[1]
        elif tag & 7 == _SIZED:
            size, start = read_varint(message, start)
            end = start + size
        else:
            end = start + {_FIXED32: 4, _FIXED64: 8}.get(tag & 7, len(message) + 1)
        require(end <= len(message), "a string is not a serialized Example")
        yield tag >> 3, message[start:end]


def _repeated(message: bytes) -> list[bytes]:
    """Each message here keeps what it lists in its first field."""
    return [data for number, data in _fields(message) if number == 1]


def _example(serialized: bytes) -> Example:
    entries = (dict(_fields(entry)) for part in _repeated(serialized) for entry in _repeated(part))
    return {entry.get(1, b""): entry.get(2, b"") for entry in entries}


def _integers(packed: bytes) -> Iterator[int]:
    position = 0
    while position < len(packed):
        number, position = read_varint(packed, position)
        yield (number + 2**63) % 2**64 - 2**63


def _feature(example: Example, key: bytes, dtype: DType) -> list[Any] | None:
    for number, listed in _fields(example.get(key, b"")):
        require(_DTYPE_OF_FIELD.get(number) is dtype, f"the feature {key!r} is not of type {dtype}")
        if dtype is dtypes.STRING:
            return _repeated(listed)
        packed = b"".join(_repeated(listed))
        if dtype is dtypes.INT64:
            return list(_integers(packed))
        return list(struct.unpack_from(f"<{len(packed) // 4}f", packed))
    return None


def _lists(examples: Sequence[Example], key: bytes, dtype: DType) -> list[list[Any]]:
    return [_feature(example, key, dtype) or [] for example in examples]


def _dense(
    examples: Sequence[Example], key: bytes, default: Array, dtype: DType, shape: Shape
) -> Array:
    """If the first size is unknown, the rows are padded with the default to the longest."""
    if shape is None or None in shape[1:]:
        raise KernelError(f"only the first size of the feature {key!r} may be unknown")
    sizes = [size for size in shape if size is not None]
    count = math.prod(sizes)
    if None in shape:
        require(count and default.size == 1, f"the feature {key!r} needs one value to pad with")
        rows = _lists(examples, key, dtype)
        require(not any(len(row) % count for row in rows), f"the feature {key!r} has a partial row")
        longest = max(map(len, rows), default=0)
        rows = [row + [default.item()] * (longest - len(row)) for row in rows]
        sizes.insert(0, longest // count)
    else:
        rows = []
        for example in examples:
            row = _feature(example, key, dtype)
            require(row is not None or default.size, f"the feature {key!r} is missing")
            rows.append(default.ravel().tolist() if row is None else row)
            require(len(rows[-1]) == count, f"the feature {key!r} must have {count} values")
    return objects((value for row in rows for value in row), (len(rows), *sizes))


@kernel("ParseExampleV2")
def parse_v2(
    serialized: Array,
    names: Array,
    sparse_keys: Array,
    dense_keys: Array,
    ragged_keys: Array,
    defaults: Sequence[Array],
    *,
    Tdense: Sequence[DType],
    dense_shapes: Sequence[Shape],
    sparse_types: Sequence[DType],
    ragged_value_types: Sequence[DType] = (),
) -> list[Any]:
    require(serialized.ndim <= 1, "the examples must be a scalar or a vector")
    examples = list(map(_example, serialized.flat))
    sparse = [
        sparse_from_rows(_lists(examples, *feature))
        for feature in zip(sparse_keys, sparse_types, strict=True)
    ]
    dense = [
        _dense(examples, *feature)
        for feature in zip(dense_keys, defaults, Tdense, dense_shapes, strict=True)
    ]
    ragged = [
        ragged_from_rows(_lists(examples, *feature))
        for feature in zip(ragged_keys, ragged_value_types, strict=True)
    ]
    if serialized.ndim == 0:
        sparse = [[indices[:, 1:], values, shape[1:]] for indices, values, shape in sparse]
        dense = [batch[0, ...] for batch in dense]
        ragged = [[values, splits[:0]] for values, splits in ragged]
    return [*by_part(sparse), *dense, *by_part(ragged)]


@kernel("ParseExample")
def parse(
    serialized: Array,
    names: Array,
    sparse_keys: Sequence[Array],
    dense_keys: Sequence[Array],
    defaults: Sequence[Array],
    *,
    Tdense: Sequence[DType],
    dense_shapes: Sequence[Shape],
    sparse_types: Sequence[DType],
) -> list[Any]:
    require_rank(1, serialized=serialized)
    sparse, dense = (objects(key.item() for key in keys) for keys in (sparse_keys, dense_keys))
    operands = serialized, names, sparse, dense, objects([]), defaults
    return parse_v2(*operands, Tdense=Tdense, dense_shapes=dense_shapes, sparse_types=sparse_types)


@kernel("ParseSingleExample")
def parse_single(
    serialized: Array,
    defaults: Sequence[Array],
    *,
    sparse_keys: Sequence[str],
    dense_keys: Sequence[str],
    Tdense: Sequence[DType],
    dense_shapes: Sequence[Shape],
    sparse_types: Sequence[DType],
) -> list[Any]:
    require_rank(0, serialized=serialized)
    sparse, dense = (objects(map(as_bytes, keys)) for keys in (sparse_keys, dense_keys))
    operands = serialized, np.empty(0), sparse, dense, objects([]), defaults
    return parse_v2(*operands, Tdense=Tdense, dense_shapes=dense_shapes, sparse_types=sparse_types)
