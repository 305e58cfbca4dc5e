"""Lookup tables, and the files that fill them."""

import math
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.strings import as_bytes
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.kernels.arrays import Array, KernelError, require, require_rank, zeros
from tf_translate.dialect.kernels.numerals import parse_number
from tf_translate.dialect.kernels.registry import kernel
from tf_translate.dialect.kernels.resources import Resources, boxed, resource_name, unboxed
from tf_translate.dialect.kernels.tables import Table

_LINE_NUMBER, _WHOLE_LINE = -1, -2


@dataclass(eq=False)
class DenseTable(Table):
    """TensorFlow keeps it as an array of buckets, and saves all of them."""

    markers: tuple[Any, ...] = ()
    """The keys of the buckets that are empty, and of those whose entry was removed."""
    bucket_count: int = 1
    max_load: float = 1


def _versions(name: str) -> tuple[str, ...]:
    return name, f"{name}V2", f"Anonymous{name}"


def _handle(resources: Resources, op: TFOp, new: Table) -> Array:
    if op.schema.name.startswith("Anonymous"):
        return boxed(new)
    is_shared = op.attr("shared_name") or op.attr("use_node_name_sharing")
    key = Table, op.attr("container"), new.name if is_shared else op
    table = resources.get(key, lambda: new)
    is_alike = (table.key_dtype, table.value_dtype) == (new.key_dtype, new.value_dtype)
    require(is_alike, f"another table named '{new.name}' has other dtypes")
    return boxed(table)


@kernel(*_versions("HashTable"))
def static_table(*, key_dtype: DType, value_dtype: DType, resources: Resources, op: TFOp) -> Array:
    return _handle(resources, op, Table(resource_name(op), key_dtype, value_dtype, is_static=True))


@kernel(*_versions("MutableHashTable"), *_versions("MutableHashTableOfTensors"))
def mutable_table(
    *,
    key_dtype: DType,
    value_dtype: DType,
    value_shape: tuple[int, ...] = (),
    resources: Resources,
    op: TFOp,
) -> Array:
    return _handle(resources, op, Table(resource_name(op), key_dtype, value_dtype, value_shape))


@kernel(*_versions("MutableDenseHashTable"))
def dense_table(
    *markers: Array,
    key_dtype: DType,
    value_dtype: DType,
    value_shape: tuple[int, ...],
    initial_num_buckets: int,
    max_load_factor: float,
    resources: Resources,
    op: TFOp,
) -> Array:
    table = DenseTable(resource_name(op), key_dtype, value_dtype, value_shape, markers[0].shape)
    table.markers = tuple(table.listed_keys(marker)[0] for marker in markers)
    require(len(set(table.markers)) == len(markers), "the empty and the deleted key must differ")
    require(initial_num_buckets > 0 and 0 < max_load_factor < 1, "it has no room for entries")
    table.bucket_count, table.max_load = initial_num_buckets, max_load_factor
    return _handle(resources, op, table)


def _table_for(handle: Array, keys: Array) -> Table:
    table = unboxed(handle, Table)
    if isinstance(table, DenseTable):
        is_free = set(table.markers).isdisjoint(table.listed_keys(keys))
        require(is_free, "the table's empty and deleted keys cannot be used as keys")
    return table


@kernel("LookupTableFind", "LookupTableFindV2")
def find(handle: Array, keys: Array, default: Array) -> Array:
    return _table_for(handle, keys).find(keys, default)


@kernel("LookupTableSize", "LookupTableSizeV2")
def size_of(handle: Array) -> int:
    return len(unboxed(handle, Table).entries)


@kernel("LookupTableInsert", "LookupTableInsertV2")
def insert(handle: Array, keys: Array, values: Array) -> None:
    table = _table_for(handle, keys)
    require(not table.is_static, "a static table cannot be changed")
    pairs = table.pairs(keys, values)
    if isinstance(table, DenseTable):
        while len(table.entries) + len(pairs) > table.bucket_count * table.max_load:
            table.bucket_count *= 2
    table.entries.update(pairs)


@kernel("LookupTableRemoveV2")
def remove(handle: Array, keys: Array) -> None:
    table = _table_for(handle, keys)
    require(not table.is_static, "a static table cannot be changed")
    for key in table.listed_keys(keys):
        table.entries.pop(key, None)


@kernel("LookupTableExport", "LookupTableExportV2")
def export(handle: Array) -> list[Array]:
    """TensorFlow promises no order. Here it is that of insertion, and empty buckets come last."""
    table = unboxed(handle, Table)
    require(table.is_filled or not table.is_static, f"the table '{table.name}' is not initialized")
    keys, values = table.keys(), table.values()
    if not isinstance(table, DenseTable):
        return [keys, values]
    empty_key, unused = np.array(table.markers[0], keys.dtype), table.bucket_count - len(keys)
    keys = np.concatenate([keys, np.broadcast_to(empty_key, (unused, *table.key_shape))])
    values = np.concatenate([values, zeros((unused, *table.value_shape), table.value_dtype)])
    return [keys.reshape(len(keys), -1), values.reshape(len(keys), math.prod(table.value_shape))]


@kernel("LookupTableImport", "LookupTableImportV2")
def import_(handle: Array, keys: Array, values: Array) -> None:
    table = unboxed(handle, Table)
    if table.is_static:
        _fill(table, table.pairs(keys, values))
    elif isinstance(table, DenseTable):
        keys = keys.reshape(-1, *table.key_shape)
        buckets = table.pairs(keys, values.reshape(table.shape_of_values(keys)))
        table.entries = {key: value for key, value in buckets if key not in table.markers}
        table.bucket_count = max(len(buckets), 1)
    else:
        table.entries = dict(table.pairs(keys, values))


def _fill(table: Table, pairs: Iterable[tuple[Any, Any]]) -> None:
    require(table.is_static, "only a static table can be initialized")
    entries: dict[Any, Any] = {}
    for key, value in pairs:
        if entries.setdefault(key, value) is not value and entries[key] != value:
            raise KernelError(f"the key {key!r} has two values, {entries[key]!r} and {value!r}")
    if table.is_filled:  # As in TensorFlow, only the size of a second filling is looked at.
        require(len(entries) == len(table.entries), "the table is already filled with other data")
    else:
        table.entries, table.is_filled = entries, True


@kernel("InitializeTable", "InitializeTableV2")
def initialize(handle: Array, keys: Array, values: Array) -> None:
    require_rank(1, keys=keys, values=values)
    table = unboxed(handle, Table)
    _fill(table, table.pairs(keys, values))


@kernel("ReadFile")
def read_file(filename: Array) -> bytes:
    require_rank(0, filename=filename)
    path = Path(os.fsdecode(filename.item()))
    try:
        # A device or a pipe may never end.
        require(path.is_file() or not path.exists(), f"cannot read '{path}': it is not a file")
        return path.read_bytes()
    except OSError as error:
        raise KernelError(f"cannot read '{path}': {error.strerror}") from None


@kernel("InitializeTableFromTextFile", "InitializeTableFromTextFileV2")
def initialize_from_file(
    handle: Array,
    filename: Array,
    *,
    key_index: int,
    value_index: int,
    vocab_size: int,
    delimiter: str,
    offset: int,
) -> None:
    table, separator = unboxed(handle, Table), as_bytes(delimiter)
    if table.is_filled:
        return
    require(len(separator) == 1, "the delimiter must be one character")
    lines = read_file(filename).replace(b"\r", b"").split(b"\n")
    if not lines[-1]:
        lines.pop()
    name = os.fsdecode(filename.item())
    require(len(lines) >= vocab_size, f"'{name}' has {len(lines)} lines, not {vocab_size}")

    def field(number: int, index: int, dtype: DType) -> Any:
        line = lines[number]
        try:
            require(line, "it is empty")
            if index == _LINE_NUMBER:
                require(dtype is dtypes.INT64, f"a line number is an int64, not {dtype}")
                return number + offset
            columns = [line] if index == _WHOLE_LINE else line.split(separator)[index:]
            require(columns, f"it has no column {index}")
            return columns[0] if dtype is dtypes.STRING else parse_number(columns[0], dtype)
        except KernelError as error:
            raise KernelError(f"line {number + 1} of '{name}': {error}") from None

    numbers = range(len(lines) if vocab_size == -1 else vocab_size)
    keys = (field(number, key_index, table.key_dtype) for number in numbers)
    values = (field(number, value_index, table.value_dtype) for number in numbers)
    _fill(table, zip(keys, values, strict=True))
