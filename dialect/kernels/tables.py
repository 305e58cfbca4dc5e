"""A lookup table, as `Resources` holds it."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.kernels.arrays import Array, require


@dataclass(eq=False)
class Table:
    name: str
    key_dtype: DType
    value_dtype: DType
    value_shape: tuple[int, ...] = ()
    key_shape: tuple[int, ...] = ()
    is_static: bool = False
    """It is filled once, and cannot be read before."""
    is_filled: bool = False
    entries: dict[Any, Any] = field(default_factory=dict)
    """Python's values. A key that is a vector is a tuple, and such a value is a list."""

    def keys(self) -> Array:
        """In the order in which they were first inserted."""
        keys = np.array(list(self.entries), self.key_dtype.numpy)
        return keys.reshape(len(self.entries), *self.key_shape)

    def values(self) -> Array:
        """One for each of `keys()`."""
        values = np.array(list(self.entries.values()), self.value_dtype.numpy)
        return values.reshape(len(self.entries), *self.value_shape)

    def listed_keys(self, keys: Array) -> list[Any]:
        require(keys.dtype == self.key_dtype.numpy, f"the table's keys are {self.key_dtype}")
        if not self.key_shape:
            return list(keys.ravel().tolist())
        fits = keys.shape[-len(self.key_shape) :] == self.key_shape
        require(fits, f"the shape of the keys must end with {list(self.key_shape)}")
        return list(map(tuple, keys.reshape(-1, math.prod(self.key_shape)).tolist()))

    def shape_of_values(self, keys: Array) -> tuple[int, ...]:
        return keys.shape[: keys.ndim - len(self.key_shape)] + self.value_shape

    def pairs(self, keys: Array, values: Array) -> list[tuple[Any, Any]]:
        listed, shape = self.listed_keys(keys), self.shape_of_values(keys)
        require(
            values.dtype == self.value_dtype.numpy, f"the table's values are {self.value_dtype}"
        )
        require(values.shape == shape, f"the values must have shape {list(shape)}")
        rows = values.reshape(len(listed), *self.value_shape).tolist()
        return list(zip(listed, rows, strict=True))

    def find(self, keys: Array, default: Array) -> Array:
        """The default is one value, or one for each key."""
        require(self.is_filled or not self.is_static, f"the table '{self.name}' is not initialized")
        shape = self.shape_of_values(keys)
        fits = default.shape in (self.value_shape, shape)
        require(fits, f"the default must have shape {list(self.value_shape)} or {list(shape)}")
        if self.is_static and default.size:  # Such a table looks only at the first default.
            default = default.reshape(-1)[0, ...]
        found = [
            self.entries.get(*pair) for pair in self.pairs(keys, np.broadcast_to(default, shape))
        ]
        return np.array(found, self.value_dtype.numpy).reshape(shape)
