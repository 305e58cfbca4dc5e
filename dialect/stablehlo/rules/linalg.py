"""Products of matrices, and solvers."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from tf_translate.dialect.ir.dtypes import INT32, DType
from tf_translate.dialect.stablehlo import arrays
from tf_translate.dialect.stablehlo.arrays import (
    conjugate,
    convert,
    dot,
    gather_along,
    iota,
    reshape,
    take,
    where,
    widened,
    with_batch,
)
from tf_translate.dialect.stablehlo.builder import (
    Value,
    broadcast_shape,
    constant,
    stablehlo_op,
)
from tf_translate.dialect.stablehlo.registry import stablehlo_rule


@stablehlo_rule("MatMul")
def mat_mul(a: Value, b: Value, *, transpose_a: bool, transpose_b: bool) -> Value:
    return dot(a, b, 0 if transpose_a else 1, 1 if transpose_b else 0)


@stablehlo_rule("SparseMatMul")
def sparse_mat_mul(a: Value, b: Value, *, transpose_a: bool, transpose_b: bool) -> Value:
    return mat_mul(widened(a), widened(b), transpose_a=transpose_a, transpose_b=transpose_b)


@stablehlo_rule("BatchMatMul", "BatchMatMulV2", "BatchMatMulV3")
def batch_mat_mul(
    a: Value, b: Value, *, adj_x: bool, adj_y: bool, Tout: DType | None = None
) -> Value:
    a, b = convert(a, Tout or a.dtype), convert(b, Tout or b.dtype)
    a, b = conjugate(a) if adj_x else a, conjugate(b) if adj_y else b
    if b.rank > 2:  # One matrix of weights needs no copy for each example.
        batch = broadcast_shape(a.shape[:-2], b.shape[:-2])
        a, b = with_batch(a, batch), with_batch(b, batch)
    return dot(a, b, a.rank - 1 - adj_x, b.rank - 2 + adj_y, b.rank - 2)


def _rows_and_columns(x: Value) -> tuple[Value, Value]:
    return iota(x.shape, x.rank - 2), iota(x.shape, x.rank - 1)


@stablehlo_rule("Cholesky")
def cholesky(x: Value) -> Value:
    """StableHLO leaves the upper triangle undefined."""
    rows, columns = _rows_and_columns(x)
    factor = convert(stablehlo_op("cholesky", widened(x), lower=True), x.dtype)
    return where(rows >= columns, factor, 0)


def _substitute(a: Value, b: Value, *, lower: bool, unit: bool = False, how: str = "") -> Value:
    flags: dict[str, Any] = {"left_side": True, "lower": lower, "unit_diagonal": unit}
    return stablehlo_op("triangular_solve", a, b, transpose_a=how or "NO_TRANSPOSE", **flags)


@stablehlo_rule("MatrixTriangularSolve")
def triangular_solve(matrix: Value, rhs: Value, *, lower: bool, adjoint: bool) -> Value:
    batch = broadcast_shape(matrix.shape[:-2], rhs.shape[:-2])
    a, b = (with_batch(widened(each), batch) for each in (matrix, rhs))
    return convert(_substitute(a, b, lower=lower, how="ADJOINT" if adjoint else ""), rhs.dtype)


class _Factors(NamedTuple):
    triangles: Value
    """L without its diagonal of ones, and U."""
    order: Value
    """For each row of the product, the row of the matrix."""
    sign: Value
    """That of the permutation."""


def _factored(x: Value) -> _Factors:
    """Gaussian elimination with partial pivoting, in a loop over the columns."""
    *batch, size, _ = x.shape
    row_axis, column_axis = x.rank - 2, x.rank - 1

    def eliminate(k: Value, matrix: Value, order: Value, sign: Value) -> Sequence[Value]:
        numbers = iota(order.shape, row_axis)
        candidates = abs(reshape(take(matrix, column_axis, k, 1), order.shape))
        pivot = arrays.position_of_best(where(numbers >= k, candidates, -1), row_axis)
        at = reshape(pivot, [*batch, 1])
        swap = where(numbers.equals(k), at, where(numbers.equals(at), k, numbers))
        matrix, order = (gather_along(each, swap, row_axis, row_axis) for each in (matrix, order))
        row = take(matrix, row_axis, k, 1)
        head = take(row, column_axis, k, 1)
        factors = take(matrix, column_axis, k, 1) / where(head.equals(0), 1, head)
        rows, columns = _rows_and_columns(matrix)
        rest = where(columns > k, matrix - factors * row, where(columns < k, matrix, factors))
        return where(rows > k, rest, matrix), order, where(pivot.equals(k), sign, -sign)

    start = x, iota([*batch, size], row_axis, INT32), constant(1, x.dtype, batch)
    return _Factors(*arrays.repeat(size, eliminate, *start))


@stablehlo_rule("Lu")
def lu(x: Value, *, output_idx_type: DType) -> list[Value]:
    triangles, order, _ = _factored(widened(x))
    return [convert(triangles, x.dtype), convert(order, output_idx_type)]


@stablehlo_rule("MatrixSolve")
def solve(matrix: Value, rhs: Value, *, adjoint: bool) -> Value:
    axis = matrix.rank - 2
    if adjoint:
        matrix = conjugate(arrays.transpose(matrix, [*range(axis), axis + 1, axis]))
    triangles, order, _ = _factored(widened(matrix))
    ordered = gather_along(widened(rhs), order, axis, axis)
    halfway = _substitute(triangles, ordered, lower=True, unit=True)
    return convert(_substitute(triangles, halfway, lower=False), rhs.dtype)


@stablehlo_rule("MatrixInverse")
def inverse(x: Value, *, adjoint: bool) -> Value:
    rows, columns = _rows_and_columns(x)
    return solve(x, convert(rows.equals(columns), x.dtype), adjoint=adjoint)


def _pivots(x: Value) -> tuple[Value, Value]:
    """The sign of the row swaps, and the diagonal of U."""
    triangles, _, sign = _factored(widened(x))
    rows, columns = _rows_and_columns(x)
    alone = where(rows.equals(columns), triangles, 0)
    return sign, arrays.reduce(alone, [x.rank - 1], Value.__add__, 0)


def _product(x: Value) -> Value:
    return arrays.reduce(x, [x.rank - 1], Value.__mul__, 1)


@stablehlo_rule("MatrixDeterminant")
def determinant(x: Value) -> Value:
    sign, pivots = _pivots(x)
    return convert(sign * _product(pivots), x.dtype)


@stablehlo_rule("LogMatrixDeterminant")
def log_determinant(x: Value) -> list[Value]:
    sign, pivots = _pivots(x)
    logarithm = arrays.reduce(stablehlo_op("log", abs(pivots)), [sign.rank], Value.__add__, 0)
    sign *= _product(stablehlo_op("sign", pivots))
    return [convert(sign, x.dtype), convert(logarithm, x.dtype)]
