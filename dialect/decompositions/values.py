"""What a decomposition may ask of a value. Each question declines if the answer is unknown."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

from xdsl.ir import Operation, SSAValue

from tf_translate.dialect import ops
from tf_translate.dialect.analysis import constants
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.rules import Declined
from tf_translate.dialect.ir.tensors import spec_of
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
