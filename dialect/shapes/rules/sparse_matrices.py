"""CSR matrices. Each is a scalar variant whose subtype is the dense matrix that it stands for."""

from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.shapes.algebra import (
    Shape,
    Tensor,
    add,
    broadcast,
    concat,
    merge,
    sub_shape,
    unknown,
)
from tf_translate.dialect.shapes.registry import Results, shape_rule
from tf_translate.dialect.shapes.rules.matmul import batch_matmul, matrices
from tf_translate.dialect.shapes.rules.sparse import sparse_parts


def _matrix(dtype: DType, shape: Shape) -> Tensor:
    return Tensor((), subtypes=(TensorSpec(dtype, shape),))


def _dense(matrix: Tensor) -> Tensor:
    return Tensor(matrix.subtypes[0].shape if matrix.subtypes else None)


def _transposed(shape: Shape) -> Shape:
    batch, rows, columns = matrices(Tensor(shape), transposed=True)
    return concat(batch, (rows, columns))


@shape_rule("DenseToCSRSparseMatrix")
def from_dense(x: Tensor, indices: Tensor, *, T: DType) -> Tensor:
    return _matrix(T, merge(x.shape, unknown(indices.dim(1))))


@shape_rule("SparseTensorToCSRSparseMatrix")
def from_sparse(indices: Tensor, values: Tensor, shape: Tensor, *, T: DType) -> Tensor:
    return _matrix(T, merge(shape.as_shape(), unknown(indices.dim(1))))


@shape_rule("SparseMatrixZeros")
def zeros(shape: Tensor, *, type: DType) -> Tensor:
    return _matrix(type, shape.as_shape())


@shape_rule("SparseMatrixAdd", "SparseMatrixMul", "SparseMatrixSparseCholesky")
@shape_rule("SparseMatrixSoftmax", "SparseMatrixSoftmaxGrad")
def like_first(matrix: Tensor) -> Tensor:
    return Tensor((), subtypes=matrix.subtypes)


@shape_rule("SparseMatrixTranspose")
def transpose(matrix: Tensor, *, type: DType) -> Tensor:
    return _matrix(type, _transposed(_dense(matrix).shape))


@shape_rule("SparseMatrixMatMul")
def times_dense(
    a: Tensor,
    b: Tensor,
    *,
    transpose_a: bool,
    transpose_b: bool,
    adjoint_a: bool,
    adjoint_b: bool,
    transpose_output: bool,
) -> Shape:
    shape = batch_matmul(
        _dense(a), b, adj_x=transpose_a or adjoint_a, adj_y=transpose_b or adjoint_b
    )
    return _transposed(shape) if transpose_output else shape


@shape_rule("SparseMatrixSparseMatMul")
def times_sparse(
    a: Tensor,
    b: Tensor,
    *,
    type: DType,
    transpose_a: bool,
    transpose_b: bool,
    adjoint_a: bool,
    adjoint_b: bool,
) -> Tensor:
    left, rows, _ = matrices(_dense(a), transpose_a or adjoint_a)
    right, _, columns = matrices(_dense(b), transpose_b or adjoint_b)
    return _matrix(type, concat(broadcast(left, right), (rows, columns)))


@shape_rule("CSRSparseMatrixToDense")
def to_dense(matrix: Tensor) -> Shape:
    return _dense(matrix).shape


@shape_rule("CSRSparseMatrixToSparseTensor")
def to_sparse(matrix: Tensor) -> Results:
    return sparse_parts(_dense(matrix).rank)


@shape_rule("CSRSparseMatrixComponents")
def components(matrix: Tensor) -> Results:
    return [(add(_dense(matrix).dim(-2), 1),), (None,), (None,)]


@shape_rule("SparseMatrixNNZ")
def count_nonzeros(matrix: Tensor) -> Shape:
    return sub_shape(_dense(matrix).shape, None, -2)


@shape_rule("SparseMatrixOrderingAMD")
def ordering(matrix: Tensor) -> Shape:
    return sub_shape(_dense(matrix).shape, None, -1)
