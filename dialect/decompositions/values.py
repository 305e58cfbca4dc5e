"""What a decomposition may ask of a value. Each question declines if the answer is unknown."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from xdsl.ir import Operation, SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.analysis import constants
from tf_translate.dialect.builders import Operand, build
from tf_translate.dialect.ir.dtypes import FLOAT32, STRING, DType
from tf_translate.dialect.ir.rules import Declined, decline_unless
from tf_translate.dialect.ir.tensors import spec_of
from tf_translate.dialect.ir.tf import TFOp, op_class
from tf_translate.dialect.shapes.algebra import Dims

if TYPE_CHECKING:
    from numpy.typing import NDArray

Value: TypeAlias = SSAValue | Operation
"""An operand, or what a builder returns for an op with one result."""


def dtype_of(value: Value) -> DType:
    return spec_of(SSAValue.get(value).type).dtype.base


def shape_of(value: Value) -> Dims:
    """The static shape, with None for each size that only a run can tell."""
    shape = spec_of(SSAValue.get(value).type).shape
    if shape is None:
        raise Declined("the rank of an operand is unknown")
    return shape


def rank_of(value: Value) -> int:
    return len(shape_of(value))


def find_constant(value: Value) -> NDArray[Any] | None:
    constant = constants.constant_of(SSAValue.get(value))
    return None if constant is None else constant.numpy()


def constant_of(value: Value, role: str) -> Any:
    """A constant as a Python number or nested lists. `role` names the operand in a refusal."""
    constant = find_constant(value)
    if constant is None:
        raise Declined(f"its input '{role}' is not a constant")
    return constant.tolist()


def cast(value: Value, dtype: DType) -> Value:
    """The value in that dtype, with no op if it has it already."""
    return value if dtype_of(value) is dtype else ops.cast(value, dtype)


def widened(value: Value) -> Value:
    """Floats of 16 bits as float32, for a computation that rounds only at its end."""
    dtype = dtype_of(value)
    return cast(value, FLOAT32) if dtype.kind == "float" and dtype.bits < 32 else value


def zero_of(value: Value) -> Value:
    """The scalar that TensorFlow fills such a tensor with: for strings, the empty one."""
    dtype = dtype_of(value)
    decline_unless(dtype.kind not in ("variant", "resource", "quantized"), f"it works on {dtype}")
    return ops.const(b"" if dtype is STRING else 0, dtype)


def finite_range(dtype: DType) -> tuple[Any, Any]:
    """The lowest and the highest finite number."""
    import numpy as np

    from tf_translate.dialect.kernels import arrays

    return arrays.finite_range(np.empty(0, dtype.numpy))


def conjugate(value: Value) -> Value:
    return ops.conj(value) if dtype_of(value).kind == "complex" else value


def clamp(value: Value, low: Operand, high: Operand) -> Value:
    return ops.maximum(ops.minimum(value, high), low)


def is_between(value: Value, low: Operand, high: Operand) -> Value:
    """Both bounds are included."""
    return ops.logical_and(ops.greater_equal(value, low), ops.less_equal(value, high))


def lerp(start: Value, stop: Value, fraction: Value) -> Value:
    return ops.add_v2(start, ops.mul(ops.sub(stop, start), fraction))


def round_half_up(value: Value) -> Value:
    # Adding a half and rounding down would take the float just below 0.5 to 1.
    whole = ops.floor(value)
    return ops.select_v2(ops.less(ops.sub(value, whole), 0.5), whole, ops.add_v2(whole, 1))


def round_half_away(value: Value) -> Value:
    """As C's `round`. The op Round takes a tie to the even number."""
    return ops.mul(ops.sign(value), round_half_up(ops.abs_(value)))


def check(condition: Value, cause: str) -> None:
    """Make a run fail, as TensorFlow's would, unless every element is true. Lowerings skip this."""
    ops.assert_(ops.all_(ops.reshape(condition, [-1]), 0), [cause])


def build_like(name: str, inputs: Sequence[Value], attributes: Mapping[str, Any]) -> TFOp:
    """Build an op by its name, with those of another op's attributes that it has too."""
    schema = op_class(name).schema
    shared = (attributes.keys() & schema.attr.keys()).difference(schema.typing_attrs)
    return build(op_class(name), inputs, {key: attributes[key] for key in sorted(shared)})
