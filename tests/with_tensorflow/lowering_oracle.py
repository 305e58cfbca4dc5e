"""Replay the cases of op_cases/ through a lowering, and compare with the evaluator.

A target is a function of a module and the arrays for its @main. It gives the results, or raises
UnsupportedError. A case may be refused, but must never be wrong.
"""

import os
import random
import warnings

import numpy as np
from op_cases import CASES
from op_oracle import arrays_for, described, dtypes_to_try
from xdsl.builder import ImplicitBuilder
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Block, Region

from tf_translate.dialect import TranslateError, ops, verify_module
from tf_translate.dialect.builders import build
from tf_translate.dialect.decompositions.unsupported import UnsupportedError
from tf_translate.dialect.evaluator.interpreter import Interpreter
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.schema import find_schema
from tf_translate.dialect.ir.tensors import spec_of, tensor_type
from tf_translate.dialect.ir.tf import op_class

CASES_PER_OP = os.environ.get("CASES_PER_OP")
"""Set it to try more cases than the tests have time for."""
_TOLERANCES = {"float16": 1e-2, "bfloat16": 5e-2, "float64": 1e-7, "complex128": 1e-7}


def _real_parts(value):
    """Not every target has complex inputs and outputs."""
    dtype = spec_of(value.type).dtype
    if dtype.kind != "complex":
        return [value]
    return [part(value, Tout=dtype.part).results[0] for part in (ops.real, ops.imag)]


def _module(name, groups, attrs, *, hide_sizes, feed_indices):
    """Data are arguments. Small integer operands, such as axes, are constants or fed."""
    schema, block, feeds, inputs = find_schema(name), Block(), [], []

    def feed(array, dtype, shape):
        feeds.append(array.copy())
        return block.insert_arg(tensor_type(dtype, shape), len(block.args))

    with ImplicitBuilder(block):
        for arg, group in zip(schema.inputs, groups, strict=True):
            values = []
            for array in group:
                dtype = arg.dtype or attrs.get(arg.type_attr)
                dtype = dtype or TensorAttr.from_numpy(array).spec.dtype
                is_index = dtype.is_integer and array.size <= 16 and arg.type_attr != "T"
                if is_index and not feed_indices:
                    values.append(ops.const(TensorAttr.from_numpy(array, dtype)))
                    continue
                shape = (None,) * array.ndim if hide_sizes and not is_index else array.shape
                if dtype.kind == "complex":
                    parts = (feed(part, dtype.part, shape) for part in (array.real, array.imag))
                    values.append(ops.complex_(*parts, Tout=dtype))
                else:
                    values.append(feed(array, dtype, shape))
            inputs.append(values if arg.size_attr else values[0])
        op = build(op_class(name), inputs, attrs)
        results = [part for result in op.results for part in _real_parts(result)]
        ReturnOp(*results)
    function = FuncOp("main", (block.arg_types, [result.type for result in results]), Region(block))
    return ModuleOp([function]), function, feeds


def _difference(expected, actual):
    if (expected.dtype, expected.shape) != (actual.dtype, actual.shape):
        return f"{actual.dtype}{actual.shape} in place of {expected.dtype}{expected.shape}"
    if "float" in expected.dtype.name or expected.dtype.kind == "c":
        tolerance = _TOLERANCES.get(expected.dtype.name, 1e-4)
        expected, actual = expected.astype(complex), actual.astype(complex)
        usual = np.abs(expected[np.abs(expected) < 1e3]).max(initial=0.1)
        wrong = ~np.isclose(actual, expected, tolerance, tolerance * usual / 10, equal_nan=True)
    else:
        wrong = np.asarray(actual != expected)
    if wrong.any():
        at = np.argwhere(wrong)[:3].tolist()
        return f"{np.real_if_close(actual[wrong][:3])} in place of {expected[wrong][:3]} at {at}"
    return None


def _replay(name, group, inputs, attrs, target, form):
    """None if there is nothing to compare, else what differs."""
    try:
        groups = arrays_for(find_schema(name), inputs)
        module, function, feeds = _module(name, groups, attrs, **form)
        verify_module(module)
        expected = Interpreter(module).call(function, feeds)
    except (ValueError, TranslateError):  # A case of bad operands.
        return None
    try:
        actual = target(module, feeds)
    except UnsupportedError:
        return None
    if group.canonical:
        expected, actual = group.canonical(expected), group.canonical(actual)
    return list(filter(None, map(_difference, expected, map(np.asarray, actual))))


def replay(name, target, *, count, unknown_sizes=False, keep=lambda inputs: True):
    """Try a seeded sample of an op's cases, and say how many the target took."""
    calls = [
        (group, dtype, inputs, attrs)
        for group in CASES[name]
        for dtype in dtypes_to_try(name, group)
        for inputs, attrs in group.generate(dtype)
        if keep(inputs) and not group.folded_only
    ]
    rng, failures, compared = random.Random(name), [], 0
    for group, dtype, inputs, attrs in rng.sample(
        calls, min(int(CASES_PER_OP or count), len(calls))
    ):
        form = {key: unknown_sizes and rng.random() < 0.5 for key in ("hide_sizes", "feed_indices")}
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
            try:
                differences = _replay(name, group, inputs, attrs, target, form)
            except Exception as error:
                differences = [f"{type(error).__name__}: {str(error)[:300]}"]
        compared += differences is not None
        if differences:
            shown = ", ".join(map(described, inputs))
            failures.append(
                f"{name} in {dtype} on ({shown}) with {attrs}, {form}: {differences[0]}"
            )
    assert not failures, "\n".join([f"{len(failures)} cases differ", *failures[:5]])
    return compared
