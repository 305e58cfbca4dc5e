"""Resource variables. An update makes a new array, since earlier reads share the old one."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_type import Shape
from tf_translate.dialect.kernels.arrays import (
    Array,
    KernelError,
    is_integer,
    merged_shape,
    require,
    scalar,
)
from tf_translate.dialect.kernels.registry import kernel
from tf_translate.dialect.kernels.resources import Resources, Variable, boxed, unboxed
from tf_translate.dialect.kernels.rules.indexing import gather_nd, gather_v2, scattered
from tf_translate.dialect.kernels.rules.slicing import updated, with_index


@kernel("VarHandleOp")
def handle(*, resources: Resources, op: TFOp, dtype: DType, shape: Shape) -> Array:
    return boxed(resources.variable(op, TensorSpec(dtype, shape)))


@kernel("ReadVariableOp")
def read(resource: Array) -> Array:
    variable = unboxed(resource, Variable)
    if variable.value is None:
        raise KernelError(f"the variable '{variable.name}' is not initialized")
    return variable.value


@kernel("_ReadVariablesOp")
def read_each(resources: Sequence[Array]) -> list[Array]:
    return list(map(read, resources))


@kernel("VarIsInitializedOp")
def is_initialized(resource: Array) -> bool:
    return unboxed(resource, Variable).value is not None


@kernel("VariableShape")
def shape_of(resource: Array) -> Any:
    return read(resource).shape


@kernel("ResourceGather")
def gather(resource: Array, indices: Array, *, batch_dims: int) -> Any:
    axis = batch_dims + indices.ndim if batch_dims < 0 else batch_dims
    return gather_v2(read(resource), indices, np.array(axis), batch_dims=axis)


@kernel("ResourceGatherNd")
def gather_points(resource: Array, indices: Array) -> Any:
    return gather_nd(read(resource), indices, bad_indices_policy="")


@kernel("AssignVariableOp")
def assign(resource: Array, value: Array, *, validate_shape: bool = False) -> None:
    variable = unboxed(resource, Variable)
    if validate_shape and variable.value is not None:
        merged_shape(variable.value.shape, value.shape)
    variable.value = value


def _update(operation: np.ufunc, resource: Array, value: Array) -> None:
    merged_shape(read(resource).shape, value.shape)
    assign(resource, np.asarray(operation(read(resource), value)))


kernel("AssignAddVariableOp")(partial(_update, np.add))
kernel("AssignSubVariableOp")(partial(_update, np.subtract))


@kernel("ResourceCountUpTo")
def count_up_to(resource: Array, *, limit: int) -> Array:
    count = read(resource)
    require(scalar(count, "the variable") < limit, f"the count has reached its limit of {limit}")
    assign(resource, np.asarray(count + 1, count.dtype))
    return count


def _scatter_points(
    operation: np.ufunc | None,
    resource: Array,
    indices: Array,
    updates: Array,
    *,
    bad_indices_policy: str = "",
) -> None:
    old = read(resource)
    assign(
        resource, scattered(operation, old, indices, updates, bad_indices_policy=bad_indices_policy)
    )


def _scatter_rows(operation: np.ufunc | None, resource: Array, rows: Array, updates: Array) -> None:
    if updates.ndim == 0:
        updates = np.broadcast_to(updates, rows.shape + read(resource).shape[1:])
    _scatter_points(operation, resource, rows[..., None], updates)


_UPDATES: dict[str, np.ufunc | None] = {
    "Update": None,
    "Add": np.add,
    "Sub": np.subtract,
    "Min": np.minimum,
    "Max": np.maximum,
}
for _name, _operation in _UPDATES.items():
    kernel(f"ResourceScatterNd{_name}")(partial(_scatter_points, _operation))
    kernel(f"ResourceScatter{_name}")(partial(_scatter_rows, _operation))
kernel("ResourceScatterMul")(partial(_scatter_rows, np.multiply))


@kernel("ResourceScatterDiv")
def scatter_divide(resource: Array, rows: Array, updates: Array) -> None:
    require(updates.all(), "the updates must not hold a zero")
    divide = np.divide
    if is_integer(updates):  # The quotient is rounded towards zero.
        divide = np.frompyfunc(lambda x, y: (x - np.fmod(x, y)) // y, 2, 1)
    _scatter_rows(divide, resource, rows, updates)


def _assign_slice(resource: Array, index: tuple[Any, ...], value: Array) -> None:
    assign(resource, updated(read(resource), index, value))


kernel("ResourceStridedSliceAssign")(partial(with_index, _assign_slice))


@kernel("DestroyResourceOp")
def destroy(resource: Array) -> None:
    held = unboxed(resource, object)
    if isinstance(held, Variable):
        held.value = None


@kernel("MutexV2", "MutexLock")
def lock() -> Array:
    """Ops run one at a time, so a critical section has nothing to keep out."""
    return boxed(object())


@kernel("ConsumeMutexLock", "DisableCopyOnRead")
def unlock() -> None:
    pass
