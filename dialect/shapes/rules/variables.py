"""Ref and resource variables."""

from collections.abc import Sequence

from tf_translate.dialect.ir.dtypes import RESOURCE, DType
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.shapes.algebra import Shape, Tensor, join, merge
from tf_translate.dialect.shapes.notation import pattern_rules
from tf_translate.dialect.shapes.registry import Results, shape_rule
from tf_translate.dialect.shapes.rules.indexing import gather_nd, gathered_shape

pattern_rules(
    {
        "VariableV2 TemporaryVariable": "-> [*@shape]",
        "AssignAdd AssignSub": "[*s] [*s] -> [*s]",
        "RefIdentity DebugGradientRefIdentity DestroyTemporaryVariable": "[*s] -> [*s]",
        "IsVariableInitialized VarIsInitializedOp CountUpTo ResourceCountUpTo": "-> []",
    }
)


def held(handle: Tensor) -> Tensor:
    """The value of a resource variable."""
    if not handle.subtypes:
        return Tensor()
    dtype, shape, _ = handle.subtypes[0]
    return Tensor(shape, dtype=dtype)


@shape_rule("Variable")
def legacy_variable(*, shape: Shape) -> Shape:
    return shape or None  # This op cannot tell a scalar from an unknown shape.


@shape_rule("Assign")
def assign(ref: Tensor, value: Tensor, *, validate_shape: bool) -> Shape:
    return merge(ref.shape, value.shape) if validate_shape else value.shape


@shape_rule("VarHandleOp")
def var_handle(*, dtype: DType, shape: Shape) -> Tensor:
    return Tensor((), subtypes=(TensorSpec(dtype.base, shape),))


@shape_rule("_VarHandlesOp")
def var_handles(*, dtypes: Sequence[DType], shapes: Sequence[Shape]) -> Results:
    return [var_handle(dtype=d, shape=s) for d, s in zip(dtypes, shapes, strict=True)]


@shape_rule("ReadVariableOp")
def read_variable(handle: Tensor) -> Shape:
    return held(handle).shape


@shape_rule("_ReadVariablesOp")
def read_variables(handles: Sequence[Tensor]) -> Results:
    return [held(handle).shape for handle in handles]


@shape_rule("AssignAddVariableOp", "AssignSubVariableOp")
def update_variable(handle: Tensor, value: Tensor) -> Results:
    merge(held(handle).shape, value.shape)
    return []


@shape_rule("VariableShape")
def variable_shape(handle: Tensor) -> Tensor:
    value = held(handle)
    return Tensor((value.rank,), value.shape)


@shape_rule("SymbolicGradient")
def symbolic_gradient(inputs: Sequence[Tensor]) -> Results:
    """A gradient has the shape of its input, or of the variable that the input is a handle of."""
    return [held(x).shape if x.dtype is RESOURCE else x.shape for x in inputs]


@shape_rule("ResourceGather")
def resource_gather(handle: Tensor, indices: Tensor, *, batch_dims: int) -> Shape:
    if batch_dims < 0:
        return None
    return gathered_shape(held(handle).shape, indices.shape, batch_dims, batch_dims)


@shape_rule("ResourceGatherNd")
def resource_gather_nd(handle: Tensor, indices: Tensor) -> Shape:
    return gather_nd(held(handle), indices)


@shape_rule("RefSelect")
def select_ref(index: Tensor, refs: Sequence[Tensor]) -> Shape:
    return join(*(ref.shape for ref in refs))
