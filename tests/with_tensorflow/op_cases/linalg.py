"""Linear algebra and Fourier transforms."""

from functools import partial
from itertools import product

import numpy as np
import op_oracle
from op_oracle import call, grid, sample

from tf_translate.dialect.ir import dtypes

cases = partial(op_oracle.cases, ulps=64, scaled=True)
FLAGS = False, True
SQUARES = (4, 4), (2, 3, 3), (1, 1), (0, 2, 2), (2, 0, 0)
RECTANGLES = (4, 4), (2, 5, 3), (3, 5), (0, 3, 2)


def adjoint(x):
    return x.swapaxes(-1, -2).conj()


def regular(dtype, *shape):
    """Far from singular, and with its eigenvalues to the right of zero."""
    return (sample(dtype, *shape) + 6 * np.eye(*shape[-2:])).astype(dtype.numpy)


@cases("MatrixDeterminant LogMatrixDeterminant MatrixInverse Lu")
def of_a_square(dtype):
    yield from (call(regular(dtype, *shape)[..., ::-1, :]) for shape in (*SQUARES, (2, 3)))
    yield call(np.zeros((2, 2), dtype.numpy))


@cases("MatrixInverse")
def adjoint_inverse(dtype):
    yield call(regular(dtype, 2, 3, 3), adjoint=True)


@cases("MatrixSquareRoot")
def square_root(dtype):
    return (call(regular(dtype, *shape)) for shape in SQUARES)


@cases("Cholesky")
def cholesky(dtype):
    for x in (regular(dtype, *shape) for shape in SQUARES):
        yield call(np.tril(x @ adjoint(x)))
    if dtype.kind == "float":  # For complex numbers, TensorFlow leaves the result unspecified.
        yield call(np.array([np.eye(2), -np.eye(2)], dtype.numpy))


@cases("MatrixSolve")
def solve(dtype):
    for shape, flag in product(SQUARES, FLAGS):
        yield call(regular(dtype, *shape), sample(dtype, *shape[:-1], 2), adjoint=flag)
    yield call(regular(dtype, 3, 3), sample(dtype, 2, 2))
    yield call(np.zeros((2, 2), dtype.numpy), sample(dtype, 2, 2))


@cases("MatrixTriangularSolve")
def triangular_solve(dtype):
    for shape, attrs in product([(3, 3), (4, 1, 3, 3), (2, 2)], grid(lower=FLAGS, adjoint=FLAGS)):
        yield call(regular(dtype, *shape), sample(dtype, 2, 3, 5), **attrs)


@cases("MatrixSolveLs")
def least_squares(dtype):
    for shape, ridge, fast in product(RECTANGLES, (0.0, 0.5), FLAGS):
        yield call(regular(dtype, *shape), sample(dtype, *shape[:-1], 2), ridge, fast=fast)


@cases("TridiagonalSolve", ulps=512)
def tridiagonal_solve(dtype):
    for shape in (3, 6), (2, 3, 4), (3, 1), (3, 2):
        yield call(sample(dtype, *shape), sample(dtype, *shape[:-2], shape[-1], 2))
    if dtype.kind == "float":
        yield call(np.zeros((3, 3), dtype.numpy), sample(dtype, 3, 1))


@cases("TridiagonalMatMul")
def tridiagonal_mat_mul(dtype):
    for size in 1, 4:
        yield call(*(sample(dtype, 2, 1, size, seed=n) for n in range(3)), sample(dtype, 2, 4, 3))


@cases("Qr")
def qr(dtype):
    for shape, full in product(RECTANGLES, FLAGS):
        yield call(regular(dtype, *shape), full_matrices=full)


def _put_together(values, left, right):
    if not left.ndim:  # What stands in for vectors that were not asked for is uninitialized.
        return [values]
    count = values.shape[-1]
    whole = left[..., :count] * values[..., None, :] @ adjoint(right[..., :count])
    return [values, whole, adjoint(left) @ left, adjoint(right) @ right]


@cases("Svd", canonical=lambda results: _put_together(*results))
def svd(dtype):
    for shape, attrs in product(RECTANGLES, grid(compute_uv=FLAGS, full_matrices=FLAGS)):
        yield call(sample(dtype, *shape), **attrs)


@cases("SelfAdjointEigV2", canonical=lambda results: _put_together(*results, results[1]))
def self_adjoint_eig(dtype):
    for shape, flag in product(SQUARES[:4], FLAGS):
        x = sample(dtype, *shape)
        yield call(np.tril(x + adjoint(x)), compute_v=flag)


def _similar(results):
    """The order of eigenvalues is open."""
    values, vectors = results
    if not vectors.ndim:
        return [np.sort(values.imag), np.sort(values.real)]
    return [vectors * values[..., None, :] @ np.linalg.inv(vectors)]


@cases("Eig", canonical=_similar)
def eig(dtype):
    out = dtype if dtype.kind == "complex" else dtypes.as_dtype(f"complex{2 * dtype.bits}")
    for shape, flag in product(SQUARES[:4], FLAGS):
        yield call(sample(dtype, *shape), compute_v=flag, Tout=out)


@cases("FFT FFT2D FFT3D IFFT IFFT2D IFFT3D")
def fft(dtype):
    return (call(sample(dtype, *shape)) for shape in [(2, 3, 4, 5), (1, 7, 8), (6,), (2, 0, 2)])


def _register_real(suffix, count):
    lengths = [each[-count:] for each in ([4, 4, 6], [3, 2, 5], [4, 1, 1], [4, 9, 9], [4, 4, 20])]

    @cases(f"RFFT{suffix}")
    def real_fft(dtype):
        out = dtypes.as_dtype(f"complex{2 * dtype.bits}")
        for shape, each in product([(2, 4, 4, 6), (0, 4, 4, 6)], lengths):
            yield call(sample(dtype, *shape), each, Tcomplex=out)

    @cases(f"IRFFT{suffix}", typed_by="Tcomplex")
    def inverse_real_fft(dtype):
        return (call(sample(dtype, 2, 4, 4, 6), each, Treal=dtype.part) for each in lengths)


for _count, _suffix in enumerate(("", "2D", "3D"), start=1):
    _register_real(_suffix, _count)
