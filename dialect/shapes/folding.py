"""The values of integer results that no rule works out, from the constant-folding kernels."""

from collections.abc import Sequence
from typing import Any

from xdsl.traits import Pure

from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.shapes.algebra import MAX_COMPUTED, MAX_VALUES, Tensor
from tf_translate.dialect.shapes.lattice import from_constant


def is_worth_folding(op: TFOp, operands: Sequence[Tensor], results: Sequence[Tensor]) -> bool:
    """Rare in real graphs, which matters because the kernels need NumPy."""
    return (
        any(
            r.dtype.is_integer and r.values is None and 0 < (r.size or 0) <= MAX_COMPUTED
            for r in results
        )
        and bool(operands)
        and op.has_trait(Pure)
        and all(x.dtype.bits and x.constant is not None for x in operands)
    )


def folded(op: TFOp, operands: Sequence[Tensor]) -> tuple[Tensor, ...] | None:
    import numpy as np

    from tf_translate.dialect.kernels import evaluate

    shapes: list[Any] = [x.shape for x in operands]
    arrays = map(np.reshape, (np.array(x.constant, x.dtype.numpy) for x in operands), shapes)
    constants = [TensorAttr.from_numpy(a, x.dtype) for a, x in zip(arrays, operands, strict=True)]
    results = evaluate(op, constants, max_bytes=8 * MAX_VALUES * len(op.results))
    return None if results is None else tuple(map(from_constant, results))
