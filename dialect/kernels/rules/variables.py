"""Resource variables."""

from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_type import Shape
from tf_translate.dialect.kernels.arrays import Array, KernelError
from tf_translate.dialect.kernels.registry import kernel
from tf_translate.dialect.kernels.resources import Resources, Variable, boxed, unboxed


@kernel("VarHandleOp")
def handle(*, resources: Resources, op: TFOp, dtype: DType, shape: Shape) -> Array:
    return boxed(resources.variable(op, TensorSpec(dtype, shape)))


@kernel("ReadVariableOp")
def read(resource: Array) -> Array:
    variable = unboxed(resource, Variable)
    if variable.value is None:
        raise KernelError(f"the variable '{variable.name}' is not initialized")
    return variable.value


@kernel("AssignVariableOp")
def assign(resource: Array, value: Array) -> None:
    unboxed(resource, Variable).value = value
