"""How far apart the elements of two constants are."""

from dataclasses import dataclass

import numpy as np

from tf_translate.dialect.ir.constants import TensorAttr

_CHUNK = 1 << 18


@dataclass
class ValueGap:
    elements: int
    differing: int
    largest: float | None
    """The largest absolute difference. None for strings, and if it is not a finite number."""


def value_gap(old: TensorAttr, new: TensorAttr) -> ValueGap:
    """For constants of one type. Elements differ if their bits do, as 0.0 and -0.0."""
    dtype, size = old.data.dtype, old.size
    repeats = size if old.is_splat and new.is_splat else 1
    first, second = _elements(old, size // repeats), _elements(new, size // repeats)
    if not dtype.itemsize:
        return ValueGap(size, repeats * int((first != second).sum()), None)
    differing, largest = 0, 0.0
    for start in range(0, len(first), _CHUNK):
        a, b = (np.array(side[start : start + _CHUNK]) for side in (first, second))
        differs = a.view(f"V{a.itemsize}") != b.view(f"V{b.itemsize}")
        a, b = a[differs], b[differs]
        differing += len(a)
        if dtype.is_integer and dtype.bits == 64:  # A float64 would round these before subtracting.
            gaps = (np.maximum(a, b) - np.minimum(a, b)).astype(np.uint64)
        else:
            wide = np.complex128 if dtype.kind == "complex" else np.float64
            with np.errstate(all="ignore"):
                gaps = np.abs(a.astype(wide) - b.astype(wide))
        largest = float(np.max(gaps.astype(np.float64), initial=largest))
    return ValueGap(size, repeats * differing, largest if np.isfinite(largest) else None)


def _elements(constant: TensorAttr, count: int) -> np.ndarray:
    values = constant.numpy()
    return np.broadcast_to(values.flat[:1], count) if constant.is_splat else values.reshape(-1)
