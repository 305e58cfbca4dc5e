"""Changes of dtype."""

from typing import Any

import numpy as np

from tf_translate.dialect.ir.dtypes import BFLOAT16, FLOAT32, DType
from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.dialect.kernels.arrays import Array, float_info, require, widened
from tf_translate.dialect.kernels.registry import elementwise, kernel


def _truncated(x: Array, dtype: DType) -> Any:
    """Without the bits of the mantissa that the dtype has no room for."""
    spare = max(float_info(x.dtype).nmant - float_info(dtype.numpy).nmant, 0)
    bits = x.view(f"u{x.itemsize}")
    shift = np.array(spare, bits.dtype)
    return np.where(np.isnan(x), x, np.asarray(bits >> shift << shift).view(x.dtype))


@elementwise("Cast", "_HostCast")
def cast(x: Array, *, SrcT: DType, DstT: DType, Truncate: bool) -> Any:
    if SrcT is DstT:
        return x
    require(SrcT.bits and DstT.bits, f"cannot cast {SrcT} to {DstT}")
    if Truncate and {SrcT.kind, DstT.kind} <= {"float", "complex"}:
        decline_unless(SrcT.kind == DstT.kind == "float", "it truncates complex numbers")
        if DstT is not BFLOAT16 or SrcT is FLOAT32:  # TensorFlow rounds the others all the same.
            x = _truncated(x, DstT)
    if DstT.kind != "complex":
        x = x.real
    if DstT.kind == "float" and DstT.bits <= 16:
        return x.astype(np.float32)  # Eigen rounds twice, too.
    return x.astype(np.int8) if SrcT.is_integer and SrcT.bits < 8 else widened(x)


@elementwise("Complex")
def complex_(real: Array, imag: Array) -> Any:
    """Not `real + 1j * imag`, which would turn an infinity into NaN."""
    shape = np.broadcast_shapes(real.shape, imag.shape)
    result = np.empty(shape, np.result_type(real.dtype, np.complex64))
    result.real, result.imag = real, imag
    return result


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
