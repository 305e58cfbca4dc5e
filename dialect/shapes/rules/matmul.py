"""Matrix products and Einsum."""

import re
from collections.abc import Sequence

from tf_translate.dialect.shapes.algebra import (
    Dim,
    Dims,
    Shape,
    Tensor,
    broadcast,
    concat,
    merge,
    merge_dims,
    require,
    sub_shape,
    with_min_rank,
    with_rank,
)
from tf_translate.dialect.shapes.notation import pattern_rules
from tf_translate.dialect.shapes.registry import shape_rule


def matrices(x: Tensor, transposed: bool = False) -> tuple[Shape, Dim, Dim]:
    """The batch shape, rows and columns of a batch of matrices."""
    batch = sub_shape(with_min_rank(x.shape, 2), None, -2)
    return (batch, x.dim(-1), x.dim(-2)) if transposed else (batch, x.dim(-2), x.dim(-1))


def _product(a: Tensor, b: Tensor, transpose_a: bool, transpose_b: bool) -> Dims:
    _, rows, left = matrices(a, transpose_a)
    _, right, columns = matrices(b, transpose_b)
    require(None in (left, right) or left == right, f"inner sizes {left} and {right} must be equal")
    return rows, columns


@shape_rule("MatMul", "SparseMatMul", "_FusedMatMul")
def matmul(a: Tensor, b: Tensor, *, transpose_a: bool, transpose_b: bool) -> Shape:
    with_rank(a.shape, 2)
    with_rank(b.shape, 2)
    return _product(a, b, transpose_a, transpose_b)


@shape_rule("BatchMatMul")
def batch_matmul(a: Tensor, b: Tensor, *, adj_x: bool, adj_y: bool) -> Shape:
    return concat(merge(matrices(a)[0], matrices(b)[0]), _product(a, b, adj_x, adj_y))


@shape_rule("BatchMatMulV2", "BatchMatMulV3")
def broadcasting_matmul(a: Tensor, b: Tensor, *, adj_x: bool, adj_y: bool) -> Shape:
    return concat(broadcast(matrices(a)[0], matrices(b)[0]), _product(a, b, adj_x, adj_y))


@shape_rule("Einsum")
def einsum(inputs: Sequence[Tensor], *, equation: str) -> Shape:
    left, arrow, result = str(equation).partition("->")
    terms = left.split(",")
    require(arrow and len(terms) == len(inputs), "the equation must have a term for each input")
    sizes: dict[str, Dim] = {}
    batch: Shape = ()
    for term, x in zip(terms, inputs, strict=True):
        before, ellipsis, after = term.partition("...")
        labels = before + after
        shape = with_min_rank(x.shape, len(labels)) if ellipsis else with_rank(x.shape, len(labels))
        if shape is None:
            batch, shape = None, (None,) * len(labels)
        stop = len(shape) - len(after)
        batch = broadcast(batch, shape[len(before) : stop])
        for label, size in zip(labels, shape[: len(before)] + shape[stop:], strict=True):
            sizes[label] = merge_dims(sizes.get(label), size)
    parts = re.findall(r"\.\.\.|.", result)
    require(set(parts) <= {"...", *sizes}, "the result has a label that no input has")
    return concat(*(batch if part == "..." else (sizes[part],) for part in parts))


@shape_rule("XlaEinsum")
def xla_einsum(a: Tensor, b: Tensor, *, equation: str) -> Shape:
    return einsum((a, b), equation=equation)


pattern_rules({"Cross": "[*b,3] [*b,3] -> [*b,3]"})
