"""Ops that sort and search."""

import math
from functools import partial

from tf_translate.dialect.ir.dtypes import INT32, DType
from tf_translate.dialect.stablehlo.arrays import Combiner, convert, is_nan, reduce, where
from tf_translate.dialect.stablehlo.builder import Value, broadcast_to, stablehlo_ops
from tf_translate.dialect.stablehlo.op_table import Sizes
from tf_translate.dialect.stablehlo.registry import stablehlo_rule


@stablehlo_rule("TopKV2")
def top_k(x: Value, *, index_type: DType, result_shape: Sizes) -> list[Value]:
    """Of equals, the first wins."""
    if x.dtype.kind == "float":
        # chlo orders by bits: 0.0 comes before -0.0, and NaN comes last only if it has a sign.
        x = where(is_nan(x), -math.nan, where(x.equals(0), 0, x))
    values, positions = stablehlo_ops("chlo.top_k", x, k=result_shape[-1])
    return [values, convert(positions, index_type)]


def _search(comes_before: Combiner, rows: Value, values: Value, *, out_type: DType) -> Value:
    shape = [*values.shape, rows.shape[1]]
    before = comes_before(broadcast_to(rows, shape, [0, 2]), broadcast_to(values, shape, [0, 1]))
    return convert(reduce(convert(before, INT32), [2], Value.__add__, 0), out_type)


stablehlo_rule("LowerBound")(partial(_search, Value.__lt__))
stablehlo_rule("UpperBound")(partial(_search, lambda item, value: ~(value < item)))
