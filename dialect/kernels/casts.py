"""Changes of dtype."""

from typing import Any

import numpy as np

from tf_translate.dialect.ir import dtypes as d
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.kernels.registry import (
    BOOL,
    FLOAT,
    REAL,
    Array,
    kernel,
    require,
    require_normal,
    without_subnormals,
)


@kernel("Cast", "elementwise", REAL | BOOL, sees_subnormals=True)
def cast(x: Array, *, out: DType, Truncate: bool) -> Any:
    require(out in REAL | BOOL and not (Truncate and out in FLOAT))
    if out is d.BOOL:
        require_normal(x)
    x = without_subnormals(x)
    if x.dtype.kind == "f" and out.is_integer:
        # C++ leaves the result undefined for a number that is out of range, and for NaN.
        limits, whole = np.iinfo(out.numpy), np.trunc(x.astype(np.float64))
        require(((whole >= float(limits.min)) & (whole < float(limits.max + 1))).all())
    if out in (d.FLOAT16, d.BFLOAT16):
        x = x.astype(np.float32)  # Eigen rounds twice, too.
    return x.astype(out.numpy)


@kernel("Bitcast", "copy", REAL)
def bitcast(x: Array, *, out: DType) -> Any:
    require(out in REAL)
    shape = x.shape
    if x.itemsize > out.itemsize:
        shape = (*shape, x.itemsize // out.itemsize)
    elif x.itemsize < out.itemsize:
        require(shape[-1:] == (out.itemsize // x.itemsize,))
        shape = shape[:-1]
    return np.ascontiguousarray(x).reshape(-1).view(out.numpy).reshape(shape)
