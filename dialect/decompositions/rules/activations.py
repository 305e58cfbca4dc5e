"""Activation functions and the losses on them."""

from tf_translate.dialect import ops
from tf_translate.dialect.decompositions.registry import decomposition
from tf_translate.dialect.decompositions.shaping import along
from tf_translate.dialect.decompositions.sizes import iota, require_at_most, size_of
from tf_translate.dialect.decompositions.values import (
    Value,
    cast,
    clamp,
    dtype_of,
    widened,
    zero_of,
)

SELU_SCALE = 1.0507009873554805
SELU_SATURATION = 1.7580993408473768
"""How far below zero Selu gets."""


@decomposition("Relu")
def relu(x: Value) -> Value:
    return ops.maximum(x, zero_of(x))


@decomposition("Relu6")
def relu6(x: Value) -> Value:
    return clamp(x, 0, 6)


@decomposition("LeakyRelu")
def leaky_relu(x: Value, *, alpha: float) -> Value:
    return ops.select_v2(ops.greater(x, 0), x, ops.mul(x, alpha))


@decomposition("Elu")
def elu(x: Value) -> Value:
    return ops.select_v2(ops.less(x, 0), ops.sub(ops.exp(x), 1), x)


@decomposition("Selu")
def selu(x: Value) -> Value:
    negative = ops.mul(ops.sub(ops.exp(x), 1), SELU_SATURATION)
    return ops.select_v2(ops.less(x, 0), negative, ops.mul(x, SELU_SCALE))


@decomposition("Softplus")
def softplus(x: Value) -> Value:
    return ops.add_v2(ops.maximum(x, 0), ops.log1p(ops.exp(ops.neg(ops.abs_(x)))))


@decomposition("Softsign")
def softsign(x: Value) -> Value:
    return ops.real_div(x, ops.add_v2(ops.abs_(x), 1))


def _shifted(logits: Value) -> Value:
    """With zero as the largest of each row, no exponential overflows."""
    logits = widened(logits)
    return ops.sub(logits, ops.max_(logits, -1, keep_dims=True))


@decomposition("Softmax")
def softmax(logits: Value) -> Value:
    powers = ops.exp(_shifted(logits))
    return cast(ops.real_div(powers, ops.sum_(powers, -1, keep_dims=True)), dtype_of(logits))


@decomposition("LogSoftmax")
def log_softmax(logits: Value) -> Value:
    shifted = _shifted(logits)
    total = ops.sum_(ops.exp(shifted), -1, keep_dims=True)
    return cast(ops.sub(shifted, ops.log(total)), dtype_of(logits))


@decomposition("SoftmaxCrossEntropyWithLogits")
def cross_entropy(logits: Value, labels: Value) -> list[Value]:
    logits = ops.add_v2(logits, ops.zeros_like(labels))  # It may broadcast along the classes.
    loss = ops.sum_(ops.mul(labels, ops.neg(ops.log_softmax(logits))), -1)
    return [loss, ops.sub(ops.softmax(logits), labels)]


@decomposition("SparseSoftmaxCrossEntropyWithLogits")
def sparse_cross_entropy(logits: Value, labels: Value) -> list[Value]:
    require_at_most(1, size_of(logits, 1), "there must be at least one class")
    loss = ops.neg(ops.gather_v2(ops.log_softmax(logits), labels, 1, batch_dims=1))
    is_label = ops.equal(along(labels, 0, 2), iota(size_of(logits, 1), dtype_of(labels)))
    return [loss, ops.sub(ops.softmax(logits), cast(is_label, dtype_of(logits)))]
