"""Solvers and decompositions of batches of matrices, by LAPACK where NumPy offers it.

Singular vectors and eigenvectors are unique only up to a sign or a phase, and the eigenvalues of a
general matrix have no order. In these they may differ from TensorFlow's.
"""

from contextlib import suppress
from typing import Any

import numpy as np

from tf_translate.dialect.ir.rules import Declined
from tf_translate.dialect.kernels.arrays import Array, require, require_rank, widened
from tf_translate.dialect.kernels.registry import kernel
from tf_translate.dialect.kernels.rules.matmul import adjoint_of

_ROOT_ITERATIONS = 100


def _matrices(x: Array) -> Array:
    require(x.ndim >= 2, f"shape {list(x.shape)} must have at least rank 2")
    return widened(x)


def _squares(x: Array, *, adjoint: bool = False) -> Array:
    x = _matrices(x)
    require(x.shape[-1] == x.shape[-2], f"the matrices of shape {list(x.shape)} must be square")
    return adjoint_of(x) if adjoint else x


def _right_side(matrix: Array, rhs: Array) -> Array:
    rows = matrix.shape[:-1]
    require(rhs.shape[:-1] == rows, f"the shape of the right side must begin with {list(rows)}")
    return widened(rhs)


@kernel("MatrixInverse")
def inverse(x: Array, *, adjoint: bool) -> Any:
    return np.linalg.inv(_squares(x, adjoint=adjoint))


@kernel("MatrixDeterminant")
def determinant(x: Array) -> Any:
    return np.linalg.det(_squares(x))


@kernel("LogMatrixDeterminant")
def log_determinant(x: Array) -> Any:
    return list(np.linalg.slogdet(_squares(x)))


@kernel("MatrixSolve")
def solve(matrix: Array, rhs: Array, *, adjoint: bool) -> Any:
    return np.linalg.solve(_squares(matrix, adjoint=adjoint), _right_side(matrix, rhs))


@kernel("MatrixTriangularSolve")
def triangular_solve(matrix: Array, rhs: Array, *, lower: bool, adjoint: bool) -> Any:
    matrix, rhs = _squares(matrix, adjoint=adjoint), _matrices(rhs)
    size = matrix.shape[-1]
    require(rhs.shape[-2] == size, f"the right side must have {size} rows")
    batch = np.broadcast_shapes(matrix.shape[:-2], rhs.shape[:-2])
    result = np.zeros(batch + rhs.shape[-2:], rhs.dtype)
    is_forward = lower != adjoint
    for index in range(size) if is_forward else reversed(range(size)):
        row, solved = (
            slice(index, index + 1),
            slice(index) if is_forward else slice(index + 1, size),
        )
        rest = rhs[..., row, :] - matrix[..., row, solved] @ result[..., solved, :]
        result[..., row, :] = rest / matrix[..., row, row]
    return result


@kernel("MatrixSolveLs")
def least_squares(matrix: Array, rhs: Array, l2_regularizer: Array, *, fast: bool) -> Any:
    matrix, rhs = _matrices(matrix), _right_side(matrix, rhs)
    require_rank(0, l2_regularizer=l2_regularizer)
    require(l2_regularizer >= 0, "the regularizer cannot be negative")
    rows, columns = matrix.shape[-2:]
    if not fast:  # TensorFlow ignores the regularizer here.
        return np.linalg.pinv(matrix, np.finfo(matrix.dtype).eps * min(rows, columns)) @ rhs
    adjoint, ridge = adjoint_of(matrix), l2_regularizer * np.eye(min(rows, columns))
    if rows >= columns:
        return np.linalg.solve(adjoint @ matrix + ridge, adjoint @ rhs)
    return adjoint @ np.linalg.solve(matrix @ adjoint + ridge, rhs)


@kernel("Cholesky")
def cholesky(x: Array) -> Any:
    """A matrix that is not positive definite gives NaNs, and no error."""
    x = _squares(x)
    result = np.tril(np.full(x.shape, np.nan, x.dtype))
    for index in np.ndindex(x.shape[:-2]):
        with suppress(np.linalg.LinAlgError):
            result[index] = np.linalg.cholesky(x[index])
    return result


@kernel("Lu")
def lu(x: Array) -> Any:
    """Both triangles in one matrix, and the order of the rows."""
    result = _squares(x).copy()
    orders = np.broadcast_to(np.arange(x.shape[-1]), x.shape[:-1]).copy()
    for index in np.ndindex(x.shape[:-2]):
        matrix, order = result[index], orders[index]
        for k in range(len(matrix)):
            pivot = k + int(np.argmax(np.abs(matrix[k:, k])))
            require(matrix[pivot, k] != 0, "the matrix is not invertible")
            matrix[[k, pivot]], order[[k, pivot]] = matrix[[pivot, k]], order[[pivot, k]]
            matrix[k + 1 :, k] /= matrix[k, k]
            matrix[k + 1 :, k + 1 :] -= np.outer(matrix[k + 1 :, k], matrix[k, k + 1 :])
    return [result, orders]


@kernel("Qr")
def qr(x: Array, *, full_matrices: bool) -> Any:
    return list(np.linalg.qr(_matrices(x), "complete" if full_matrices else "reduced"))


# Vectors that are not asked for are a scalar, as on TensorFlow's CPU.
@kernel("Svd")
def svd(x: Array, *, compute_uv: bool, full_matrices: bool) -> Any:
    if not compute_uv:
        return [np.linalg.svd(_matrices(x), compute_uv=False), 0, 0]
    left, values, right = np.linalg.svd(_matrices(x), full_matrices)
    return [values, left, adjoint_of(right)]


@kernel("SelfAdjointEigV2")
def self_adjoint_eig(x: Array, *, compute_v: bool) -> Any:
    return list(np.linalg.eigh(_squares(x))) if compute_v else [np.linalg.eigvalsh(_squares(x)), 0]


@kernel("Eig")
def eig(x: Array, *, compute_v: bool) -> Any:
    values, vectors = np.linalg.eig(_squares(x))
    return [values, vectors if compute_v else 0]


@kernel("MatrixSquareRoot")
def square_root(x: Array) -> Any:
    """The iteration of Denman and Beavers."""
    root = _squares(x).astype(np.result_type(widened(x), np.float64))
    inverse_root = np.eye(x.shape[-1])
    with suppress(np.linalg.LinAlgError):
        for _ in range(_ROOT_ITERATIONS):
            previous = root
            root = (root + np.linalg.inv(inverse_root)) / 2
            inverse_root = (inverse_root + np.linalg.inv(previous)) / 2
            change, size = (np.linalg.norm(m, axis=(-2, -1)) for m in (root - previous, root))
            if (change <= 1e-12 * size).all():
                return root
    raise Declined("a matrix has a zero or negative eigenvalue")


@kernel("TridiagonalMatMul")
def tridiagonal_mat_mul(upper: Array, main: Array, lower: Array, rhs: Array) -> Any:
    wanted = (*_matrices(rhs).shape[:-2], 1, rhs.shape[-2])
    shapes = {upper.shape, main.shape, lower.shape}
    require(shapes == {wanted}, f"each diagonal must have shape {list(wanted)}")
    result = main.swapaxes(-1, -2) * rhs
    result[..., :-1, :] += upper.swapaxes(-1, -2)[..., :-1, :] * rhs[..., 1:, :]
    result[..., 1:, :] += lower.swapaxes(-1, -2)[..., 1:, :] * rhs[..., :-1, :]
    return result


@kernel("TridiagonalSolve")
def tridiagonal_solve(diagonals: Array, rhs: Array, *, perturb_singular: bool) -> Any:
    """Gaussian elimination with pivoting. A singular matrix gives NaNs, and no error."""
    size = _matrices(rhs).shape[-2]
    wanted = (*rhs.shape[:-2], 3, size)
    require(diagonals.shape == wanted, f"the diagonals must have shape {list(wanted)}")
    # A row holds the three columns from the one that is being eliminated, and then its right side.
    rows = np.concatenate([diagonals.swapaxes(-1, -2)[..., ::-1], rhs], axis=-1)
    rows = np.moveaxis(rows, -2, 0)
    rows[-1:, ..., 2] = 0
    for k in range(size):
        rows[k, ..., :2], rows[k, ..., 2] = rows[k, ..., 1:3].copy(), 0
        if k + 1 < size:
            pair = rows[k : k + 2]
            pair[...] = np.where(abs(pair[1, ..., :1]) > abs(pair[0, ..., :1]), pair[::-1], pair)
            pair[1] -= pair[1, ..., :1] / pair[0, ..., :1] * pair[0]
    is_singular = (rows[..., 0] == 0).any(axis=0)
    if perturb_singular and is_singular.any():
        raise Declined("it perturbs a singular matrix")
    result = np.zeros((size + 2, *rhs.shape[:-2], rhs.shape[-1]), rhs.dtype)
    for k in reversed(range(size)):
        known = rows[k, ..., 1:2] * result[k + 1] + rows[k, ..., 2:3] * result[k + 2]
        result[k] = (rows[k, ..., 3:] - known) / rows[k, ..., :1]
    return np.where(is_singular[..., None, None], np.nan, np.moveaxis(result[:size], 0, -2))
