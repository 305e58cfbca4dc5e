"""Constants, and ops that pass a tensor on or tell its shape."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tf_translate.dialect.ir.constants import ConstantAttr
from tf_translate.dialect.ir.quantized import readable
from tf_translate.dialect.ir.rules import Declined
from tf_translate.dialect.ir.tensors import shape_admits
from tf_translate.dialect.ir.tf_type import Shape, shape_text
from tf_translate.dialect.kernels.arrays import Array, KernelError, require
from tf_translate.dialect.kernels.registry import kernel


@kernel("Const", "HostConst")
def const(*, value: Array | ConstantAttr[Any]) -> Any:
    if not isinstance(value, ConstantAttr):
        return value
    constant = readable(value)
    if constant is None:
        raise Declined("its value is elided, or holds handles")
    return constant.numpy()


@kernel("NoOp")
def no_op() -> None:
    pass


@kernel("Identity", "StopGradient", "PreventGradient", "Snapshot", "GuaranteeConst", "DeepCopy")
@kernel("DebugGradientIdentity", "_EagerConst")
def identity(x: Array) -> Any:
    return x


@kernel("IdentityN", "_ListToArray", "_ArrayToList")
def identity_n(inputs: Sequence[Array]) -> Any:
    return list(inputs)


@kernel("EnsureShape")
def ensure_shape(x: Array, *, shape: Shape) -> Any:
    if not shape_admits(shape, x.shape):
        raise KernelError(f"shape {list(x.shape)} is not {shape_text(shape) or 'that of a scalar'}")
    return x


@kernel("CheckNumerics", "CheckNumericsV2")
def check_numerics(x: Array, *, message: str) -> Any:
    require(np.isfinite(x).all(), f"the tensor holds NaN or infinity: {message}")
    return x


@kernel("Shape")
def shape_of(x: Array) -> Any:
    return x.shape


@kernel("ShapeN")
def shape_n(inputs: Sequence[Array]) -> Any:
    return [x.shape for x in inputs]


@kernel("Size")
def size_of(x: Array) -> Any:
    return x.size


@kernel("Rank")
def rank_of(x: Array) -> Any:
    return x.ndim


@kernel("ToBool")
def to_bool(x: Array) -> Any:
    return bool(x.size if x.ndim else x.item())
