"""Ops on the diagonals of matrices. Each is one gather, with indices made from the sizes."""

from typing import NamedTuple

from tf_translate.dialect import ops
from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.shaping import along, flatten, pad, reshape
from tf_translate.dialect.decompositions.sizes import (
    Size,
    iota,
    known,
    larger,
    product,
    require_at_most,
    require_equal,
    scalar,
    size_in,
    size_of,
    sizes_in,
    sizes_of,
    smaller,
)
from tf_translate.dialect.decompositions.values import (
    Value,
    cast,
    dtype_of,
    is_between,
    rank_of,
    zero_of,
)
from tf_translate.dialect.shapes.algebra import require


class _Band(NamedTuple):
    """Diagonals of a matrix, packed as the rows of another, from the highest down."""

    rows: Size
    columns: Size
    lowest: Size
    highest: Size
    align: str
    """The side that a short diagonal is packed to, above and below the main one: RIGHT_LEFT."""

    @property
    def width(self) -> Size:
        return self.highest - self.lowest + 1

    @property
    def longest(self) -> Size:
        return smaller(self.rows + smaller(self.highest, 0), self.columns - larger(self.lowest, 0))

    def require_inside(self) -> None:
        require_at_most(-self.lowest, larger(self.rows - 1, 0), "a diagonal is below the matrix")
        require_at_most(self.highest, larger(self.columns - 1, 0), "a diagonal is past the matrix")

    def indent(self, diagonal: Value) -> Value:
        """Where each of these diagonals starts in its packed row."""
        length = ops.minimum(
            ops.add_v2(scalar(self.rows), ops.minimum(diagonal, 0)),
            ops.sub(scalar(self.columns), ops.maximum(diagonal, 0)),
        )
        slack = ops.sub(scalar(self.longest), length)
        above, below = (slack if side == "RIGHT" else scalar(0) for side in self.align.split("_"))
        return ops.select_v2(ops.greater(diagonal, 0), above, below)


def _bounds(k: Value | None) -> tuple[Size, Size]:
    """The lowest and the highest diagonal."""
    bounds: list[Size] = [0] if k is None else sizes_in(k)
    require(len(bounds) in (1, 2), "k must have one or two numbers")
    require_at_most(bounds[0], bounds[-1], "the diagonals must be in rising order")
    return bounds[0], bounds[-1]


def _is_single(lowest: Size, highest: Size) -> bool:
    """A single diagonal has no axis for the count, so this decides a rank."""
    return lowest is highest or known(lowest) == known(highest)


def _diagonal_numbers(rows: Size, columns: Size) -> Value:
    return ops.sub(iota(columns), along(iota(rows), 0, 2))


def _picked(flat: Value, places: Value, is_inside: Value, padding: Value | None) -> Value:
    """Gather along the last axis, with the padding wherever a place is not inside."""
    axis = rank_of(flat) - 1
    places = ops.select_v2(is_inside, places, scalar(size_of(flat, axis)))
    return ops.gather_v2(pad(flat, {axis: (0, 1)}, padding), places, axis)


def _unpacked(band: _Band, packed: Value, padding: Value | None) -> tuple[Value, Value]:
    """The matrices with that band, and which of their elements are in it."""
    require_equal(size_of(packed, -1), band.width * band.longest, "the diagonals do not fit")
    diagonal = _diagonal_numbers(band.rows, band.columns)
    is_inside = is_between(diagonal, scalar(band.lowest), scalar(band.highest))
    row_start = ops.mul(ops.sub(scalar(band.highest), diagonal), scalar(band.longest))
    step = ops.minimum(iota(band.columns), along(iota(band.rows), 0, 2))
    places = ops.add_v2(ops.add_v2(row_start, band.indent(diagonal)), step)
    return _picked(packed, places, is_inside, padding), is_inside


@decomposition("MatrixDiagPart", "MatrixDiagPartV2", "MatrixDiagPartV3", "BatchMatrixDiagPart")
def matrix_diag_part(
    x: Value, k: Value | None = None, padding: Value | None = None, *, align: str = "LEFT_LEFT"
) -> Value:
    band = _Band(size_of(x, -2), size_of(x, -1), *_bounds(k), align)
    band.require_inside()
    diagonal = scalar(band.highest)
    if not _is_single(band.lowest, band.highest):
        diagonal = along(ops.sub(diagonal, iota(band.width)), 0, 2)
    step = ops.sub(iota(band.longest), band.indent(diagonal))
    row = ops.sub(step, ops.minimum(diagonal, 0))
    column = ops.add_v2(step, ops.maximum(diagonal, 0))
    is_inside = ops.logical_and(
        is_between(row, 0, scalar(band.rows - 1)), is_between(column, 0, scalar(band.columns - 1))
    )
    places = ops.add_v2(ops.mul(row, scalar(band.columns)), column)
    return _picked(flatten(x, -2), places, is_inside, padding)


@decomposition("MatrixSetDiag", "MatrixSetDiagV2", "MatrixSetDiagV3", "BatchMatrixSetDiag")
def matrix_set_diag(
    x: Value, diagonals: Value, k: Value | None = None, *, align: str = "LEFT_LEFT"
) -> Value:
    band = _Band(size_of(x, -2), size_of(x, -1), *_bounds(k), align)
    band.require_inside()
    matrices, is_inside = _unpacked(band, flatten(diagonals, rank_of(x) - 2), None)
    return ops.select_v2(is_inside, matrices, x)


@decomposition("MatrixDiag", "MatrixDiagV2", "MatrixDiagV3", "BatchMatrixDiag")
def matrix_diag(
    diagonals: Value,
    k: Value | None = None,
    num_rows: Value | None = None,
    num_cols: Value | None = None,
    padding: Value | None = None,
    *,
    align: str = "LEFT_LEFT",
) -> Value:
    lowest, highest = _bounds(k)
    rows, columns = (-1 if given is None else size_in(given) for given in (num_rows, num_cols))
    least_rows = size_of(diagonals, -1) - smaller(highest, 0)
    least_columns = size_of(diagonals, -1) + larger(lowest, 0)
    for given, least in (rows, least_rows), (columns, least_columns):
        if given != -1:
            require_at_most(least, given, "the matrix is too small for its diagonals")
    # A size of -1 asks for the least that fits, and two of them for the least square.
    is_square = larger(-larger(rows, columns), 0)
    side = is_square * larger(least_rows, least_columns)
    rows, columns = (
        larger(rows, larger(least_rows, side)),
        larger(columns, larger(least_columns, side)),
    )
    packed = diagonals if _is_single(lowest, highest) else flatten(diagonals, -2)
    return _unpacked(_Band(rows, columns, lowest, highest, align), packed, padding)[0]


@decomposition("Diag")
def diag(x: Value) -> Value:
    require(rank_of(x), "a scalar is no diagonal")
    return reshape(matrix_diag(flatten(x)), sizes_of(x) * 2)


@decomposition("DiagPart")
def diag_part(x: Value) -> Value:
    sizes = sizes_of(x)[: rank_of(x) // 2]
    return reshape(matrix_diag_part(reshape(x, [product(sizes)] * 2)), sizes)


@decomposition("MatrixBandPart", "BatchMatrixBandPart")
def matrix_band_part(x: Value, num_lower: Value, num_upper: Value) -> Value:
    rows, columns = size_of(x, -2), size_of(x, -1)
    require_at_most(size_in(num_lower), rows, "num_lower is more than the number of rows")
    require_at_most(size_in(num_upper), columns, "num_upper is more than the number of columns")
    diagonal = cast(_diagonal_numbers(rows, columns), dtype_of(num_lower))

    def is_within(distance: Value, limit: Value) -> Value:
        return ops.logical_or(ops.less(limit, 0), ops.less_equal(distance, limit))

    keeps = ops.logical_and(is_within(ops.neg(diagonal), num_lower), is_within(diagonal, num_upper))
    return ops.select_v2(keeps, x, zero_of(x))
