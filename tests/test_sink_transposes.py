"""On random networks of layout-blind ops, sinking keeps every value and adds no Transpose."""

import random

import numpy as np
import pytest
from xdsl.builder import ImplicitBuilder
from xdsl.dialects.builtin import ModuleOp, TensorType, f32
from xdsl.dialects.func import FuncOp, ReturnOp

from tf_translate.dialect import constant_value, module_text, ops, run_passes, static_shape
from tf_translate.dialect.evaluator.interpreter import Interpreter
from tf_translate.dialect.ir.editing import retype_results

SHAPE = 2, 3, 4, 5


def step(rng, x, values):
    shape = static_shape(x)
    rank = len(shape)
    axis = rng.randrange(-rank, rank)
    alike = [value for value in values if static_shape(value) == shape]
    order = rng.choice([[*range(1, rank), 0], [rank - 1, *range(rank - 1)]])
    row = np.arange(shape[-1], dtype="float32")
    whole = [0] * rank
    choices = [
        *[lambda: ops.transpose(x, order)] * 6,
        lambda: ops.tanh(x),
        lambda: ops.sub(x, rng.choice(alike)),
        lambda: ops.mul(row, x),
        lambda: ops.add_v2(x, ops.max_(x, list(range(rank - 1)))),
        lambda: ops.maximum(x, ops.mean(x, axis, keep_dims=True)),
        lambda: ops.cumsum(x, axis),
        lambda: ops.reverse_v2(x, [axis]),
        lambda: ops.concat_v2([x, rng.choice(alike)], axis),
        lambda: ops.pad(x, [[rng.randrange(2), 0] for _ in shape]),
        lambda: ops.tile(x, [2, *[1] * (rank - 1)]),
        lambda: ops.slice_(x, whole, [-1, *shape[1:-1], 1][-rank:]),
        lambda: ops.strided_slice(x, [0, 0], [0, 0], [1, -1], 2, 2, ellipsis_mask=1),
        lambda: ops.ensure_shape(ops.reshape(x, ops.shape(x)), shape),
    ]
    if rank > 2:
        choices += [
            lambda: ops.bias_add(x, row),
            lambda: ops.sum_(x, [axis]),
            lambda: ops.unpack(x, shape[axis], axis),
            lambda: ops.strided_slice(x, [0, -1], [0, 0], [1, 1], 1, 1, shrink_axis_mask=2),
        ]
    return rng.choice(choices)().results[-1]


def network(seed):
    rng = random.Random(seed)
    function = FuncOp("main", ([TensorType(f32, SHAPE)], []))
    with ImplicitBuilder(function.body) as (x,):
        values = [x]
        for _ in range(14):
            values.append(step(rng, rng.choice(values[-2:]), values))
        ReturnOp(*(value for value in values if value.first_use is None))
    retype_results(function)
    return ModuleOp([function])


def results(module):
    x = np.random.default_rng(0).normal(size=SHAPE).astype("float32")
    return Interpreter(module).call(module.body.block.first_op, [x])


def copies(module):
    """The Transposes that do more than move axes of size 1."""
    transposes = (op for op in module.walk() if isinstance(op, ops.TransposeOp))
    orders = (
        [axis for axis in constant_value(op.perm) if static_shape(op.x)[axis] > 1]
        for op in transposes
    )
    return sum(order != sorted(order) for order in orders)


@pytest.mark.parametrize("seed", range(40))
def test_random_network(seed):
    module = network(seed)
    before, count = results(module), copies(module)
    run_passes(module, "tf-sink-transposes")
    for got, want in zip(results(module), before, strict=True):
        np.testing.assert_allclose(got, want, 1e-5, 1e-5, strict=True, err_msg=module_text(module))
    assert copies(module) <= count
