"""Hash buckets, fingerprints, and crosses of features."""

import math
import struct
from collections.abc import Callable, Iterable, Sequence
from functools import partial, reduce
from itertools import product
from typing import Any, TypeAlias

import numpy as np

from tf_translate.dialect.ir.dtypes import STRING, DType
from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.dialect.kernels.arrays import Array, each_string, require, require_rank, scalar
from tf_translate.dialect.kernels.fingerprints import combined, farm_hash, murmur_hash, sip_hash
from tf_translate.dialect.kernels.layouts import (
    ragged_from_rows,
    ragged_rows,
    sparse_from_rows,
    sparse_rows,
)
from tf_translate.dialect.kernels.registry import kernel

Feature: TypeAlias = bytes | int
Column: TypeAlias = list[list[Feature]]
"""The features of each example of a batch."""


def _buckets(hash_of: Callable[[bytes], int], x: Array, *, num_buckets: int) -> Array:
    require(num_buckets > 0, "there must be at least one bucket")
    return each_string(lambda text: hash_of(text) % num_buckets, x)


kernel("StringToHashBucket")(partial(_buckets, murmur_hash))
kernel("StringToHashBucketFast")(partial(_buckets, farm_hash))


@kernel("StringToHashBucketStrong")
def keyed_buckets(x: Array, *, num_buckets: int, key: tuple[int, ...]) -> Array:
    require(len(key) == 2, "the key must be two numbers")
    return _buckets(partial(sip_hash, key), x, num_buckets=num_buckets)


def _fingerprints(texts: Iterable[bytes]) -> bytes:
    return b"".join(struct.pack("<Q", farm_hash(text)) for text in texts)


@kernel("Fingerprint")
def fingerprint(data: Array, method: Array) -> Array:
    require(method.ndim == 0 and method.item() == b"farmhash64", "the method must be 'farmhash64'")
    require(data.ndim, "a scalar has no rows")
    rows = data.reshape(len(data), math.prod(data.shape[1:]))
    if data.dtype != object:
        contents = [row.tobytes() for row in rows]
    else:
        contents = [row[0] if len(row) == 1 else _fingerprints(row) for row in rows]
    return np.frombuffer(_fingerprints(contents), np.uint8).reshape(-1, 8)


def _sparse_column(indices: Array, values: Array, shape: Array) -> Column:
    require(shape.size == 2, "a sparse input must be a matrix")
    rows = sparse_rows(indices, values, shape)
    return [rows[example,] for example in range(shape[0])]


def _dense_column(x: Array) -> Column:
    require_rank(2, dense_input=x)
    return list(x.tolist())


def _crossed(columns: Sequence[Column], cross: Callable[[Sequence[Any]], Feature]) -> Column:
    """For each example, every way to pick one feature from each column."""
    require(len(set(map(len, columns))) <= 1, "all inputs must have the same batch size")
    return [list(map(cross, product(*example))) for example in zip(*columns, strict=True)]


def _joined(separator: bytes, features: Sequence[Feature]) -> bytes:
    return separator.join(each if isinstance(each, bytes) else b"%d" % each for each in features)


def _hashed(num_buckets: int, start: Sequence[int], features: Sequence[Feature]) -> int:
    hashes = (farm_hash(each) if isinstance(each, bytes) else each for each in features)
    require(num_buckets >= 0, "the number of buckets is negative")
    return reduce(combined, (each % 2**64 for each in (*start, *hashes))) % (
        num_buckets or 2**63 - 1
    )


def _columns(*inputs: Sequence[Array]) -> list[Column]:
    indices, values, shapes, dense = inputs
    return [*map(_sparse_column, indices, values, shapes), *map(_dense_column, dense)]


def _cross_as(dtype: DType, num_buckets: int, hash_key: int) -> Callable[[Sequence[Any]], Feature]:
    return (
        partial(_joined, b"_X_") if dtype is STRING else partial(_hashed, num_buckets, [hash_key])
    )


@kernel("SparseCross")
def sparse_cross(*inputs: Any, num_buckets: int, hash_key: int, out_type: DType) -> list[Any]:
    return sparse_from_rows(_crossed(_columns(*inputs), _cross_as(out_type, num_buckets, hash_key)))


@kernel("SparseCrossV2")
def sparse_cross_v2(*inputs: Any) -> list[Any]:
    *features, separator = inputs
    require_rank(0, sep=separator)
    return sparse_from_rows(_crossed(_columns(*features), partial(_joined, separator.item())))


@kernel("SparseCrossHashed")
def sparse_cross_hashed(*inputs: Any) -> list[Any]:
    indices, values, shapes, dense, num_buckets, is_strong, salt = inputs
    require(salt.shape == (2,), "the salt must be two numbers")
    hash_of = partial(sip_hash, tuple(salt.tolist())) if is_strong else farm_hash
    has_dense_integers = any(x.dtype != object for x in dense)
    decline_unless(
        not (is_strong and has_dense_integers), "TensorFlow misreads dense integers here"
    )

    def hashed(feature: Feature) -> int:  # TensorFlow hashes only the low half of an integer.
        return hash_of(feature if isinstance(feature, bytes) else struct.pack("<q", feature)[:4])

    values = [each_string(hashed, x) for x in values]
    dense = [each_string(hashed, x) if x.dtype == object else x for x in dense]
    cross = partial(_hashed, scalar(num_buckets, "num_buckets"), [])
    return sparse_from_rows(_crossed(_columns(indices, values, shapes, dense), cross))


@kernel("RaggedCross")
def ragged_cross(
    *inputs: Any, input_order: str, num_buckets: int, hash_key: int, out_values_type: DType
) -> list[Array]:
    ragged_values, splits, indices, values, shapes, dense = inputs
    by_kind = {
        "R": map(ragged_rows, splits, ragged_values),
        "S": map(_sparse_column, indices, values, shapes),
        "D": map(_dense_column, dense),
    }
    kinds = "D" * len(dense) + "R" * len(splits) + "S" * len(shapes)
    require(sorted(input_order) == list(kinds), "input_order does not list the inputs")
    columns = [next(by_kind[kind]) for kind in input_order]
    return ragged_from_rows(_crossed(columns, _cross_as(out_values_type, num_buckets, hash_key)))
