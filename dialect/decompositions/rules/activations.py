"""Activation functions."""

from tf_translate.dialect import ops
from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.values import Value


@decomposition("Softsign")
def softsign(x: Value) -> Value:
    return ops.real_div(x, ops.add_v2(ops.abs_(x), 1))
