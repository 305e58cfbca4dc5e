"""Changes of dtype."""

from typing import Any

import numpy as np

from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.dialect.kernels.arrays import Array, require
from tf_translate.dialect.kernels.registry import elementwise, kernel


@elementwise("Cast")
def cast(x: Array, *, DstT: DType, Truncate: bool) -> Any:
    decline_unless(not Truncate or DstT.kind not in ("float", "complex"), "it truncates floats")
    decline_unless(DstT.bits and x.dtype != object, "it casts strings or handles")
    if DstT.kind not in ("complex", "bool"):
        x = x.real
    if DstT.kind == "float" and DstT.bits <= 16:
        x = x.astype(np.float32)  # Eigen rounds twice, too.
    return x


@kernel("Bitcast")
def bitcast(x: Array, *, type: DType) -> Any:
    shape = x.shape
    if x.itemsize > type.itemsize:
        shape = (*shape, x.itemsize // type.itemsize)
    elif x.itemsize < type.itemsize:
        parts = type.itemsize // x.itemsize
        require(shape[-1:] == (parts,), f"the last axis must have size {parts}")
        shape = shape[:-1]
    return np.ascontiguousarray(x).reshape(-1).view(type.numpy).reshape(shape)
