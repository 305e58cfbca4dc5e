"""Run one op here and in TensorFlow, on the same arrays, and compare.

Cases are the modules of op_cases/. Each names its ops, and yields calls for a given dtype:

    @cases("Sum Prod", ulps=8)
    def reduction(dtype):
        yield call(sample(dtype, 2, 3), [0], keep_dims=True)

It is run for each dtype that TensorFlow has a CPU kernel for. Python numbers and lists become the
dtype that the op takes there; an input that is a list of tensors is a list of arrays. Calls that
TensorFlow refuses are welcome: we must refuse them too. Whatever folds must also have the right
value. A composite with a kernel is also run by its decomposition.
Operands are read-only, so writing into one fails.
"""

import contextlib
import itertools
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from unittest import mock

import ml_dtypes
import numpy as np
import tensorflow as tf
from tensorflow.python.eager import context, execute
from tensorflow.python.framework import kernels
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Block, Region

from tf_translate.dialect.builders import build
from tf_translate.dialect.decompositions.folding import fold_any
from tf_translate.dialect.decompositions.registry import DECOMPOSITIONS
from tf_translate.dialect.decompositions.unsupported import UnsupportedError
from tf_translate.dialect.evaluator.interpreter import Interpreter
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.schema import REQUIRED, find_schema
from tf_translate.dialect.ir.tensors import spec_of, tensor_type
from tf_translate.dialect.ir.tf import op_class
from tf_translate.dialect.kernels import KERNELS
from tf_translate.dialect.support.diagnostics import TranslateError


def named(names):
    return tuple(map(dtypes.as_dtype, names.split()))


ALL = named(
    "float32 float64 float16 bfloat16 int8 int16 int32 int64 uint8 uint16 uint32 uint64 bool "
    "complex64 complex128 string"
)
ONE_OF_EACH_KIND = named("float32 bfloat16 int64 bool complex64 string")
"""Enough for an op that only moves elements."""


@dataclass(frozen=True)
class Cases:
    generate: Callable
    dtypes: tuple = ALL
    typed_by: str | None = None
    """The attribute that the dtype is for, if not `T` or that of the first such input."""
    ulps: float = 0
    """The relative error that is allowed, in units of the dtype's epsilon. Without, bit for bit."""
    scaled: bool = False
    """The error is relative to the largest result, as befits sums whose terms cancel."""
    either_zero: bool = False
    lenient: bool = False
    """We may give a result where TensorFlow refuses the operands."""
    folded_only: bool = False
    """A run may differ, but folding must give TensorFlow's value or none."""
    canonical: Callable | None = None
    """Maps the list of results to arrays that do not depend on a choice, such as of a sign."""


CASES: dict[str, list[Cases]] = {}


def cases(names, **options):
    """Register a generator of calls for ops, with any of the fields of Cases."""

    def register(generate):
        for name in names.split():
            CASES.setdefault(name, []).append(Cases(generate, **options))
        return generate

    return register


def call(*inputs, **attrs):
    return inputs, attrs


def grid(**choices):
    """Each combination of attributes."""
    return [dict(zip(choices, row, strict=True)) for row in itertools.product(*choices.values())]


def edges(dtype):
    """A vector of awkward values. None is subnormal, as only folding takes those for zero."""
    if dtype is dtypes.STRING:
        return np.array([b"", b"a", b"a\0", b"\xff", b"ab"], object)
    if dtype is dtypes.BOOL:
        return np.array([False, True])
    if dtype.is_integer:
        limits = np.iinfo(dtype.numpy)
        values = [0, 1, 2, 3, 7, 8, 100, -1, -2, -7, limits.min, limits.min + 1, limits.max]
        values += [2**24 + 1, 2**24 + 2**16 + 1, 2**53 + 1]
        return np.array([v for v in values if limits.min <= v <= limits.max], dtype.numpy)
    if dtype.kind == "complex":
        return np.array([0, 1, 0.5j, -2 + 0.25j, 0.3 - 0.4j, -1.5 - 3j], dtype.numpy)
    sizes = [0, 1e-3, 0.1, 0.5, 1, 1.5, 2, 2.5, 3, 6.5, 20, 127.5, 255.9, 1 + 2**-11 + 2**-30]
    sizes += [float(ml_dtypes.finfo(dtype.numpy).max), np.inf]
    return np.array([*sizes, *(-float(size) for size in sizes), np.nan]).astype(dtype.numpy)


def sample(dtype, *shape, seed=0, low=None, high=None):
    """Floats are in [-2, 2). Integers span their whole range, so that they wrap around."""
    rng = np.random.default_rng([seed, *shape])
    if dtype.is_integer:
        limits = np.iinfo(dtype.numpy)
        low = limits.min if low is None else max(low, limits.min)
        return np.array(rng.integers(low, limits.max if high is None else high, shape, dtype.numpy))
    if dtype.kind in ("float", "complex"):
        real, imag = rng.uniform(
            -2 if low is None else low, 2 if high is None else high, (2, *shape)
        )
        return np.array(real + 1j * imag if dtype.kind == "complex" else real).astype(dtype.numpy)
    return np.array(rng.choice(edges(dtype), shape), dtype.numpy)


def splat(dtype, *shape):
    return np.broadcast_to(sample(dtype), shape)


def tensors(dtype):
    """An ordinary tensor, a splat, an empty one and a scalar."""
    return [sample(dtype, 2, 3, 4), splat(dtype, 2, 3, 4), sample(dtype, 2, 0, 4), sample(dtype)]


@cache
def cpu_dtypes(name, attr):
    """The dtypes that TensorFlow's CPU kernels take for an attribute."""
    allowed, found = set(find_schema(name).attr[attr].allowed or dtypes.BY_NUMBER.values()), set()
    registered = kernels.get_registered_kernels_for_op(name).kernel
    device = "CPU" if any(kernel.device_type == "CPU" for kernel in registered) else "DEFAULT"
    for kernel in registered:
        if kernel.device_type == device and not kernel.label:
            listed = [c.allowed_values.list.type for c in kernel.constraint if c.name == attr]
            found |= {dtypes.BY_NUMBER[number] for number in listed[0]} if listed else allowed
    return found & allowed


def dtypes_to_try(name, group):
    schema = find_schema(name)
    typing = [arg.type_attr or arg.type_list_attr for arg in (*schema.inputs, *schema.outputs)]
    if schema.inputs and schema.inputs[0].dtype is dtypes.BOOL and "T" not in typing:
        return [dtypes.BOOL]
    attr = group.typed_by or ("T" if "T" in typing else next(filter(None, typing), None))
    if attr is None:
        return [schema.inputs[0].dtype]
    return [dtype for dtype in group.dtypes if dtype in cpu_dtypes(name, attr)]


def arrays_for(schema, inputs):
    """A list of arrays for each input."""
    groups = [
        list(x) if arg.size_attr else [x] for arg, x in zip(schema.inputs, inputs, strict=True)
    ]
    typed = {}
    for arg, group in zip(schema.inputs, groups, strict=True):
        if arg.type_attr and isinstance(group[0], np.ndarray | np.generic):
            typed.setdefault(arg.type_attr, TensorAttr.from_numpy(group[0]).spec.dtype)

    def as_array(arg, item):
        is_python = not isinstance(item, np.ndarray | np.generic)
        dtype = (arg.dtype or typed.get(arg.type_attr)) if is_python else None
        if is_python and dtype is None:
            dtype = TensorAttr.from_numpy(item).spec.dtype if np.size(item) else dtypes.INT32
            allowed = schema.attr[arg.type_attr].allowed if arg.type_attr else ()
            dtype = allowed[0] if allowed and dtype not in allowed else dtype
        array = TensorAttr.from_numpy(item, dtype).numpy() if is_python else np.asarray(item).view()
        array.flags.writeable = False
        return array

    return [[as_array(a, item) for item in g] for a, g in zip(schema.inputs, groups, strict=True)]


def _module(name, groups, attrs):
    """A function of just the op. Its types are unranked, so nothing is refused before it runs."""
    schema, block = find_schema(name), Block()
    inputs = []
    for arg, group in zip(schema.inputs, groups, strict=True):
        given = arg.dtype or attrs.get(arg.type_attr)  # No array tells that it is quantized.
        types = [tensor_type(given or TensorAttr.from_numpy(x).spec.dtype) for x in group]
        values = [block.insert_arg(each, len(block.args)) for each in types]
        inputs.append(values if arg.size_attr else values[0])
    op = build(op_class(name), inputs, attrs)
    block.add_ops([op, ReturnOp(*op.results)])
    function = FuncOp("main", (block.arg_types, op.result_types), Region(block))
    return ModuleOp([function]), function, op


def _in_tensorflow(op, arrays):
    attrs = []
    for declared in op.schema.attrs:
        value = op.attr(
            declared.name, REQUIRED if declared.default is REQUIRED else declared.default
        )
        if "type" in declared.kind:
            value = value.number if declared.kind == "type" else [each.number for each in value]
        attrs += [declared.name, value]
    types = (tf.as_dtype(spec_of(value.type).dtype.number) for value in op.operands)
    inputs = list(map(tf.constant, arrays, types))
    count = len(op.results)
    results = execute.execute(
        op.schema.name.encode(), count, inputs, tuple(attrs), context.context()
    )
    types = (spec_of(result.type).dtype.numpy for result in op.results)
    return [np.array(x.numpy(), dtype) for x, dtype in zip(results or (), types, strict=True)]


def _mismatches(ours, theirs, group):
    if "float" not in ours.dtype.name and ours.dtype.kind != "c":
        return np.asarray(ours != theirs)
    limits = ml_dtypes.finfo(ours.dtype)
    ours, theirs = ours.astype(np.complex128), theirs.astype(np.complex128)
    tolerance = group.ulps * float(limits.eps)
    scale = np.abs(theirs[np.isfinite(theirs)]).max(initial=0) if group.scaled else 0
    # Whether a subnormal result is kept or becomes zero depends on the processor.
    slack = float(limits.tiny) + tolerance * scale
    wrong = ~np.isclose(ours, theirs, tolerance, slack, equal_nan=True)
    if not (group.ulps or group.either_zero):
        wrong |= (np.signbit(ours.real) != np.signbit(theirs.real)) & ~np.isnan(ours)
    return wrong


def _assert_same(results, expected, group, how):
    if group.canonical:
        results, expected = group.canonical(results), group.canonical(expected)
    for index, (ours, theirs) in enumerate(zip(results, expected, strict=True)):
        assert (ours.dtype, ours.shape) == (theirs.dtype, theirs.shape), (
            f"{how}, result {index} is {ours.dtype}{ours.shape}, not {theirs.dtype}{theirs.shape}"
        )
        wrong = _mismatches(ours, theirs, group)
        if wrong.any():
            raise AssertionError(
                f"{how}, result {index} has {ours[wrong][:4]} in place of {theirs[wrong][:4]} "
                f"at {np.argwhere(wrong)[:4].tolist()}"
            )


def _without_kernel(name, module, function, arrays):
    """The results by the decomposition of an op that has a kernel too, unless that declines."""
    if name not in KERNELS.rules or name not in DECOMPOSITIONS.rules:
        return None
    with mock.patch.dict(KERNELS.rules), contextlib.suppress(UnsupportedError):
        del KERNELS.rules[name]
        return Interpreter(module).call(function, arrays)


def _compare(name, inputs, attrs, group):
    """Whether both gave values."""
    groups = arrays_for(find_schema(name), inputs)
    arrays = [array for each in groups for array in each]
    module, function, op = _module(name, groups, attrs)
    try:
        results = Interpreter(module).call(function, arrays)
    except TranslateError as error:
        results, refusal = None, error
    try:
        expected = _in_tensorflow(op, arrays)
    except (tf.errors.NotFoundError, tf.errors.UnimplementedError):
        return False
    except (tf.errors.OpError, UnicodeDecodeError) as error:  # The second, for bytes in a message.
        assert results is None or group.lenient, f"TensorFlow refuses: {str(error)[-200:]}"
        return False
    assert results is not None, f"only we refuse: {refusal}"
    if not group.folded_only:
        _assert_same(results, expected, group, "run")
        if decomposed := _without_kernel(name, module, function, arrays):
            _assert_same(decomposed, expected, replace(group, either_zero=True), "decomposed")
    if folded := fold_any(op, list(map(TensorAttr.from_numpy, arrays)), 1 << 20):
        _assert_same([value.numpy() for value in folded], expected, group, "folded")
    return True


def check(name):
    """Compare all the cases of an op, and report the first few that differ."""
    failures = []
    for group in CASES[name]:
        compared = 0
        for dtype in dtypes_to_try(name, group):
            for inputs, attrs in group.generate(dtype):
                try:
                    with np.errstate(all="ignore"):
                        compared += _compare(name, inputs, attrs, group)
                except AssertionError as error:
                    shown = ", ".join(map(described, inputs))
                    failures.append(f"{name} in {dtype} on ({shown}) with {attrs}: {error}")
        assert compared or failures, f"no case of {group.generate.__name__} ran in TensorFlow"
    assert not failures, "\n".join([f"{len(failures)} cases differ", *failures[:5]])


def described(item):
    if isinstance(item, np.ndarray):
        return str(item.tolist()) if 0 < item.size <= 4 else f"{item.dtype}{list(item.shape)}"
    return f"[{', '.join(map(described, item))}]" if isinstance(item, list) else str(item)
