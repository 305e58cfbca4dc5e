"""Every folding kernel, in every dtype that it takes, gives what TensorFlow's CPU kernel gives."""

import inspect

import ml_dtypes
import numpy as np
import pytest
import tensorflow as tf
from kernel_cases import CASES, REAL
from xdsl.ir import Block

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.schema import find_schema
from tf_translate.dialect.ir.tensors import tensor_type
from tf_translate.dialect.ir.tf import create_op
from tf_translate.dialect.kernels import KERNELS
from tf_translate.dialect.shapes import fold_op

# Eigen approximates these, or adds in another order. All others must match bit for bit.
APPROXIMATE = {
    *("Sqrt", "Rsqrt", "Reciprocal", "Inv", "Exp", "Expm1", "Log", "Log1p", "Sin", "Cos", "Tanh"),
    *("Erf", "Sigmoid", "Pow", "Range", "AddN", "Sum", "Prod", "Mean", "Cumsum", "Cumprod"),
    *("MatMul", "BatchMatMulV2"),
}
# Which zero these give depends on the position of an element in TensorFlow's vector registers.
EITHER_ZERO = {"Maximum", "Minimum", "Max", "Min", "Relu", "Relu6"}


def run_in_tensorflow(name, operands, attrs):
    # The Python functions rename some inputs, but keep their order.
    function = getattr(tf.raw_ops, name)
    inputs = tf.nest.map_structure(constant, operands)
    arguments = dict(zip(inspect.signature(function).parameters, inputs, strict=False))
    for key, value in attrs.items():
        is_dtype = isinstance(value, dtypes.DType)
        arguments[key.replace("squeeze_dims", "axis")] = value.number if is_dtype else value
    return tf.nest.flatten(function(**arguments))


def constant(array):
    return tf.constant(array, tf.string if array.dtype == object else None)


def fold(name, operands, attrs):
    schema = find_schema(name)
    values = [TensorAttr.from_numpy(array) for array in tf.nest.flatten(operands)]
    typing = {attr.name: attr.default for attr in schema.attrs} | attrs
    for arg, operand in zip(schema.inputs, operands, strict=True):
        typing[arg.type_attr] = TensorAttr.from_numpy(tf.nest.flatten(operand)[0]).data.dtype
    types = [
        tensor_type(arg.dtype or typing[arg.type_attr])
        for arg in schema.outputs
        for _ in range(attrs.get(arg.number_attr, 1))
    ]
    block = Block(arg_types=[tensor_type(*value.spec) for value in values])
    return fold_op(create_op(name, block.args, types, attrs), values, 1 << 20)


def mismatches(name, ours, theirs):
    dtype = ours.data.dtype
    ours = ours.numpy()
    if dtype.kind == "complex":
        return ~np.isclose(ours, theirs, 0, 0, equal_nan=True)
    if dtype.kind != "float":
        return ours != theirs
    limits = ml_dtypes.finfo(dtype.numpy)
    ours, theirs = ours.astype(np.float64), theirs.astype(np.float64)
    tolerance = (1 if dtype.bits == 16 else 8) * float(limits.eps) * (name in APPROXIMATE)
    # Whether a subnormal number is kept or becomes zero depends on the processor.
    smallest = 0 if dtype is dtypes.FLOAT16 else float(limits.tiny)
    wrong = ~np.isclose(ours, theirs, tolerance, smallest, equal_nan=True)
    if name not in EITHER_ZERO | APPROXIMATE:
        wrong |= (np.signbit(ours) != np.signbit(theirs)) & ~np.isnan(ours)
    return wrong


def compare(name, operands, attrs):
    """Whether the case was folded; fails if it was folded wrongly."""
    results = fold(name, operands, attrs)
    if results is None:
        return False
    for ours, theirs in zip(results, run_in_tensorflow(name, operands, attrs), strict=True):
        assert (ours.data.dtype.name, ours.data.shape) == (theirs.dtype.name, tuple(theirs.shape))
        expected = np.array(theirs.numpy(), ours.data.dtype.numpy)
        wrong = mismatches(name, ours, expected)
        assert not wrong.any(), (
            f"{ours.numpy()[wrong][:4]} instead of {expected[wrong][:4]} "
            f"at {np.argwhere(wrong)[:4].tolist()}"
        )
    return True


@pytest.mark.parametrize("name", sorted(KERNELS.rules))
def test_kernel_matches_tensorflow(name):
    assert name in CASES, "add cases for this kernel to kernel_cases.py"
    folded = 0
    allowed = next(
        (
            a.allowed
            for a in find_schema(name).attrs
            if a.name == ("Tidx" if name == "Range" else "T")
        ),
        None,
    )
    default = [dtypes.BOOL] if name.startswith(("Logical", "All", "Any")) else REAL
    for dtype in [d for d in default if not allowed or d in allowed]:
        for operands, attrs in CASES[name](dtype):
            try:
                with np.errstate(all="ignore"):
                    folded += compare(name, operands, attrs)
            except (tf.errors.NotFoundError, tf.errors.UnimplementedError):
                continue  # TensorFlow lacks a kernel for this dtype or rank.
            except Exception as error:
                error.add_note(f"{name} in {dtype} on {operands} with {attrs}")
                raise
    assert folded, f"no case of {name} was folded"
