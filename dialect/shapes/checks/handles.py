"""Ops on resources and lists."""

from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.shapes.algebra import Shape, Tensor, require
from tf_translate.dialect.shapes.mlir_checks import check


@check("EmptyTensorList", "TensorListReserve")
def new_list(*, element_dtype: DType | None = None) -> None:
    require(element_dtype, "the result's type must say what the list holds")


@check("VarHandleOp")
def var_handle(*, dtype: DType | None = None) -> None:
    require(dtype, "the result's type must say what the variable holds")


@check("VariableShape")
def variable_shape(handle: Tensor) -> Shape:
    require(handle.size in (None, 1), "the input must be one resource")
    require(len(handle.subtypes) <= 1, "the resource must hold one tensor")
    held = handle.subtypes[0].shape if handle.subtypes else None
    return (len(held) if held else None,)
