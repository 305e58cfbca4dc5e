"""Decompositions, solvers and diagonals."""

from tf_translate.dialect.shapes.algebra import (
    Dim,
    Shape,
    Tensor,
    add,
    broadcast,
    concat,
    merge,
    merge_dims,
    require,
    sub_shape,
    with_min_rank,
)
from tf_translate.dialect.shapes.notation import pattern_rules
from tf_translate.dialect.shapes.registry import Results, shape_rule
from tf_translate.dialect.shapes.rules.matmul import matrices

pattern_rules(
    {
        "Cholesky CholeskyGrad MatrixInverse MatrixExponential MatrixLogarithm MatrixSquareRoot"
        " BatchCholesky BatchCholeskyGrad BatchMatrixInverse": "[*b,n,n] -> [*b,n,n]",
        "MatrixDeterminant LogMatrixDeterminant BatchMatrixDeterminant": "[*b,n,n] -> [*b]",
        "Lu": "[*b,n,n] -> [*b,n,n] [*b,n]",
        "MatrixSolve BatchMatrixSolve": "[*b,n,n] [*b,n,k] -> [*b,n,k]",
        "MatrixSolveLs BatchMatrixSolveLs": "[*b,m,n] [*b,m,k] -> [*b,n,k]",
        "TridiagonalSolve": "[*b,3,m] [*b,m,k] -> [*b,m,k]",
        "TridiagonalMatMul": "[*b,1,m] [*b,1,m] [*b,1,m] [*b,m,k] -> [*b,m,k]",
        "Diag": "[*s] -> [*s,*s]",
        "MatrixDiag BatchMatrixDiag": "[*b,n] -> [*b,n,n]",
        "MatrixSetDiag BatchMatrixSetDiag": "[*b,m,n] [*b,?] -> [*b,m,n]",
        "MatrixBandPart BatchMatrixBandPart": "[*s] -> [*s]",
    }
)


def smaller(first: Dim, second: Dim) -> Dim:
    if first is None or second is None:
        return 0 if 0 in (first, second) else None
    return min(first, second)


@shape_rule("MatrixTriangularSolve", "BatchMatrixTriangularSolve")
def triangular_solve(matrix: Tensor, rhs: Tensor) -> Shape:
    batch, rows, columns = matrices(matrix)
    return banded_solve(Tensor(concat(batch, (None, merge_dims(rows, columns)))), rhs)


@shape_rule("BandedTriangularSolve")
def banded_solve(matrix: Tensor, rhs: Tensor) -> Shape:
    left, _, size = matrices(matrix)
    right, rows, columns = matrices(rhs)
    return concat(broadcast(left, right), (merge_dims(size, rows), columns))


@shape_rule("SelfAdjointEig")
def packed_eigenvalues(x: Tensor) -> Shape:
    batch, rows, columns = matrices(x)
    size = merge_dims(rows, columns)
    return concat(batch, (add(size, 1), size))


# Vectors that are not asked for stay unknown: their stand-in differs between devices.
@shape_rule("Eig", "SelfAdjointEigV2", "BatchSelfAdjointEigV2", "XlaSelfAdjointEig")
def eigenvalues(x: Tensor, *, compute_v: bool = True) -> Results:
    batch, rows, columns = matrices(x)
    size = merge_dims(rows, columns)
    return [concat(batch, (size,)), concat(batch, (size, size)) if compute_v else None]


@shape_rule("Svd", "BatchSvd", "XlaSvd")
def singular_values(x: Tensor, *, compute_uv: bool = True, full_matrices: bool = True) -> Results:
    batch, rows, columns = matrices(x)
    count = smaller(rows, columns)
    vectors = (concat(batch, (n, n if full_matrices else count)) for n in (rows, columns))
    return [concat(batch, (count,)), *(vectors if compute_uv else ())]


@shape_rule("Qr")
def qr(x: Tensor, *, full_matrices: bool) -> Results:
    batch, rows, columns = matrices(x)
    inner = rows if full_matrices else smaller(rows, columns)
    return [concat(batch, (rows, inner)), concat(batch, (inner, columns))]


@shape_rule("DiagPart")
def diagonal(x: Tensor) -> Shape:
    if x.shape is None:
        return None
    half = len(x.shape) // 2
    return merge(x.shape[:half], x.shape[half:])


def _band(k: Tensor) -> tuple[Dim, Dim, bool | None]:
    """The lowest and highest diagonal that `k` names, and whether they are the same one."""
    ends = k.elements
    if ends is None:
        return None, None, None
    require(len(ends) in (1, 2), "k must have one or two elements")
    low, high = ends[0], ends[-1]
    return low, high, len(ends) == 1 or (None if None in ends else low == high)


_MAIN_DIAGONAL = Tensor((), (0,))


@shape_rule("MatrixDiagPart", "MatrixDiagPartV2", "MatrixDiagPartV3", "BatchMatrixDiagPart")
def matrix_diagonals(x: Tensor, k: Tensor = _MAIN_DIAGONAL) -> Shape:
    batch, rows, columns = matrices(x)
    low, high, single = _band(k)
    if low is None or high is None:
        return concat(batch, (None,)) if single else None
    length = smaller(add(rows, min(high, 0)), add(columns, -max(low, 0)))
    return concat(batch, () if single else (high - low + 1,), (length,))


@shape_rule("MatrixDiagV2", "MatrixDiagV3")
def matrix_from_diagonals(x: Tensor, k: Tensor, num_rows: Tensor, num_cols: Tensor) -> Shape:
    low, high, single = _band(k)
    if single is None:
        return None
    batch = sub_shape(with_min_rank(x.shape, 1 if single else 2), None, -1 if single else -2)
    least_rows = None if high is None else add(x.dim(-1), -min(high, 0))
    least_columns = None if low is None else add(x.dim(-1), max(low, 0))
    rows, columns = num_rows.scalar, num_cols.scalar
    if {rows, columns} <= {-1, None}:  # With neither size given, the matrix is square.
        if None in (rows, columns) or least_rows is None or least_columns is None:
            return concat(batch, (None, None))
        return concat(batch, (max(least_rows, least_columns),) * 2)
    sizes = (least_rows if rows == -1 else rows, least_columns if columns == -1 else columns)
    return concat(batch, sizes)


@shape_rule("MatrixSetDiagV2", "MatrixSetDiagV3")
def set_diagonals(x: Tensor, diagonals: Tensor, k: Tensor) -> Shape:
    batch, rows, columns = matrices(x)
    single = _band(k)[2]
    if batch is not None:
        batch = merge(batch, sub_shape(diagonals.shape, None, len(batch)))
    elif single is not None:
        batch = sub_shape(diagonals.shape, None, -1 if single else -2)
    return concat(batch, (rows, columns))
