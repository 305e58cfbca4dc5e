import numpy as np
from xdsl.dialects.builtin import ModuleOp
from xdsl.passes import ModulePass

from tf_translate.dialect import apply_patterns, ops, rewrite
from tf_translate.dialect.ir.tf import create_op


def acme(kind, *operands, **attrs):
    """An op that only a runtime of ours would have, typed as its first operand."""
    return create_op(f"Acme{kind}", operands, [operands[0].type], attrs)


@rewrite(
    lambda x: ops.mul(ops.mul(x, 0.5), ops.add_v2(1, ops.erf(ops.real_div(x, 2**0.5)))),
    lambda x: ops.mul(ops.mul(x, 0.5), ops.erfc(ops.mul(ops.neg(x), 0.5**0.5))),
)
def gelu(x):
    return acme("Gelu", x)


def normalization(x, axis, epsilon, gamma, beta):
    mean = ops.mean(x, ops.const(axis), keep_dims=True)
    variance = ops.mean(ops.squared_difference(x, mean), ops.const(axis), keep_dims=True)
    scale = ops.mul(ops.rsqrt(ops.add_v2(variance, ops.const(epsilon))), gamma)
    return ops.add_v2(ops.mul(x, scale), ops.sub(beta, ops.mul(mean, scale)))


@rewrite(normalization, where=lambda axis, epsilon: np.all(axis == -1) and epsilon.size == 1)
def layer_norm(x, epsilon, gamma, beta):
    return acme("LayerNorm", x, gamma, beta, epsilon=epsilon.item())


@rewrite(lambda x: ops.mul(x, ops.sigmoid(x)))
def swish(x):
    return acme("Swish", x)


@rewrite(lambda x: ops.log(ops.exp(x)), allow_shared=True)
def log_of_exp(x):
    return x


@rewrite(lambda a, b, t: ops.mat_mul(ops.transpose(a, [1, 0]), b, transpose_b=t))
def transposed_product(a, b, t):
    return ops.mat_mul(a, b, transpose_a=True, transpose_b=t)


@rewrite(
    lambda x: ops.relu(ops.leaky_relu(x, alpha=...)), lambda x: ops.elu(ops.leaky_relu(x, 0.3))
)
def any_slope(x):
    return ops.relu(x)


@rewrite(lambda x: ops.sub(x, x))
def difference(op):
    return 0 if op.z.type.get_num_dims() == 0 else None


@rewrite(lambda x, y: (ops.sin(x), ops.pow_(x, y)))
def sine_and_power(x, y):
    return create_op("AcmeSinPow", [x, y], [x.type, x.type])


@rewrite(lambda x: ops.top_kv2(x, 1).values)
def greatest(x):
    return ops.max_(x, -1, keep_dims=True)


def rejoined(x, axis):
    return ops.concat_v2(ops.split(axis, x, 2).output, axis)


@rewrite(rejoined)
def split_and_concat(x):
    return x


@rewrite(lambda handle: ops.square(ops.read_variable_op(handle, "float32")))
def squared_variable(handle):
    return acme("Squared", handle)


@rewrite(lambda x: ops.assert_(True, x, summarize=...))
def true_assert():
    return []


class Fuse(ModulePass):
    name = "fuse"

    def apply(self, ctx, module: ModuleOp):
        apply_patterns(
            module,
            *(gelu, layer_norm, swish, log_of_exp, transposed_product, any_slope, difference),
            *(sine_and_power, greatest, split_and_concat, squared_variable, true_assert),
        )


class Explained(ModulePass):
    name = "explained"

    def apply(self, ctx, module):
        apply_patterns(module, gelu, swish)
