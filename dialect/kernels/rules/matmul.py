"""Products of matrices."""

import math
from typing import Any

import numpy as np

from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.kernels.arrays import Array, require, require_rank, widened
from tf_translate.dialect.kernels.registry import kernel


def adjoint_of(x: Array) -> Array:
    return x.swapaxes(-1, -2).conj()


def _for_blas(x: Array) -> Array:
    """Unless its rows or its columns are dense, NumPy may multiply a matrix by a slow loop."""
    smaller, larger = sorted(x.strides[-2:])
    is_dense = smaller == x.itemsize and larger > 0
    return widened(x if is_dense else np.ascontiguousarray(x))


def product(a: Array, b: Array) -> Any:
    """`a @ b` for matrices or batches of them."""
    inner, other = a.shape[-1], b.shape[-2]
    require(inner == other, f"inner sizes {inner} and {other} must be equal")
    if b.ndim == 2 and a.ndim > 2:  # One large product is faster than many small ones.
        rows = a.reshape(math.prod(a.shape[:-1]), inner)
        return product(rows, b).reshape(*a.shape[:-1], b.shape[-1])
    return _for_blas(a) @ _for_blas(b)


@kernel("MatMul", "SparseMatMul")
def mat_mul(a: Array, b: Array, *, transpose_a: bool, transpose_b: bool) -> Any:
    require_rank(2, a=a, b=b)
    return product(a.T if transpose_a else a, b.T if transpose_b else b)


@kernel("BatchMatMulV2", "BatchMatMulV3")
def broadcasting_mat_mul(
    a: Array, b: Array, *, adj_x: bool, adj_y: bool, Tout: DType | None = None
) -> Any:
    require(a.ndim >= 2 and b.ndim >= 2, "both operands must have at least rank 2")
    if Tout is not None:
        keeps_parts = Tout.kind == "complex" or not (np.iscomplexobj(a) or np.iscomplexobj(b))
        require(keeps_parts, f"a product of complex numbers cannot be {Tout}")
        a, b = a.astype(Tout.numpy, copy=False), b.astype(Tout.numpy, copy=False)
    return product(adjoint_of(a) if adj_x else a, adjoint_of(b) if adj_y else b)


@kernel("BatchMatMul")
def batch_mat_mul(a: Array, b: Array, *, adj_x: bool, adj_y: bool) -> Any:
    require(a.shape[:-2] == b.shape[:-2], "the operands must have the same batch shape")
    return broadcasting_mat_mul(a, b, adj_x=adj_x, adj_y=adj_y)
