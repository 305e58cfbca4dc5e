"""What builders call at run time. Modules that tf-opgen wrote import these names, so they stay."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, cast

from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.attributes import item_kind, to_attribute
from tf_translate.dialect.ir.constants import ConstantAttr, TensorAttr
from tf_translate.dialect.ir.dtypes import DType, as_dtype
from tf_translate.dialect.ir.locations import set_node_name
from tf_translate.dialect.ir.schema import REQUIRED, ArgSchema, OpSchema
from tf_translate.dialect.ir.signatures import check_signature
from tf_translate.dialect.ir.tensors import spec_of, tensor_type
from tf_translate.dialect.ir.tf import TFOp, create_op, op_class
from tf_translate.dialect.support.diagnostics import TranslateError, plural

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

__all__ = [
    "DType",
    "DTypeLike",
    "FunctionLike",
    "Operand",
    "ShapeLike",
    "TFOp",
    "TensorLike",
    "build",
    "op_named",
]

OpT = TypeVar("OpT", bound=TFOp)

TensorLike: TypeAlias = "ArrayLike | TensorAttr"
Operand: TypeAlias = "SSAValue | Operation | TensorLike"
"""A value, an op with one result, or data for a new constant."""
DTypeLike: TypeAlias = DType | str
ShapeLike: TypeAlias = Sequence[int | None] | None
FunctionLike: TypeAlias = FuncOp | str

TRACER: ContextVar[Callable[..., object] | None] = ContextVar("tracer", default=None)
"""If set, builders make no op but return `tracer(cls, inputs, attrs)`. Patterns are read so."""


def op_named(name: str) -> Callable[[type[OpT]], type[OpT]]:
    """Put the real class of an op in place of one that only declares its members to editors."""
    real: Any = op_class(name)
    return lambda _: real


def build(
    cls: type[OpT], inputs: Sequence[Any], attrs: Mapping[str, Any], name: str | None = None
) -> OpT:
    """Make an op from one item per input, and infer its result types.

    Raises ValueError if the operands and attributes do not fit the op.
    """
    if tracer := TRACER.get():
        return cast(OpT, tracer(cls, inputs, attrs))
    from tf_translate.dialect.shapes import infer_op

    op = None
    try:
        op = _untyped_op(cls.schema, inputs, _plain_attrs(cls.schema, attrs))
        infer_op(op)
    except (TypeError, ValueError, TranslateError) as error:
        if op is not None:
            op.drop_all_references()
        cause = error.cause if isinstance(error, TranslateError) else error
        raise ValueError(f"{cls.name}: {cause}") from None
    if name is not None:
        set_node_name(op, name)
    return cast(OpT, _announced(op))


def _announced(op: TFOp) -> TFOp:
    op.__post_init__()  # type: ignore[no-untyped-call]  # This is how ImplicitBuilder sees ops.
    return op


def _plain_attrs(schema: OpSchema, given: Mapping[str, Any]) -> dict[str, Any]:
    """The attributes with dtypes and functions in one form. None asks for the default."""
    attrs: dict[str, Any] = {}
    for name, value in given.items():
        kind = schema.attr[name].kind
        if value is None and kind != "shape":
            continue
        each = item_kind(kind)
        if each and isinstance(value, str | bytes):
            raise ValueError(f"attribute '{name}' must be a list")
        attrs[name] = tuple(_plain(v, each) for v in value) if each else _plain(value, kind)
    if schema.name == "Const":
        attrs["value"] = _constant(attrs.get("value"), attrs.get("dtype"))
        attrs["dtype"] = attrs["value"].spec.dtype
    return attrs


def _plain(value: Any, kind: str) -> Any:
    if kind == "type":
        return as_dtype(value if isinstance(value, DType | str) else _numpy_name(value))
    if kind == "string" and not isinstance(value, str | bytes):
        raise ValueError(f"expected a string, but got {value!r}")
    if kind == "int" and not hasattr(value, "__index__"):
        raise ValueError(f"expected an integer, but got {value!r}")
    return value.sym_name.data if isinstance(value, FuncOp) else value


def _numpy_name(dtype: Any) -> str:
    import numpy as np

    return str(np.dtype(dtype).name)


def _constant(value: Any, dtype: DType | None) -> ConstantAttr[Any]:
    """A constant of the given type. Floats may be rounded, but nothing else may change."""
    import numpy as np

    if isinstance(value, ConstantAttr) and dtype in (None, value.spec.dtype):
        return value
    value = value.numpy() if isinstance(value, TensorAttr) else value
    natural = TensorAttr.from_numpy(value)
    if dtype is None or dtype is natural.spec.dtype:
        return natural
    given = np.asarray(value)
    kinds = {dtype.kind, natural.spec.dtype.kind}
    if dtype.bits and "string" not in kinds and dtype.kind != "quantized":
        if dtype.kind == "complex" or (dtype.kind == "float" and "complex" not in kinds):
            return TensorAttr.from_numpy(given, dtype)
        with np.errstate(invalid="ignore"):
            if "complex" not in kinds and (given.astype(dtype.numpy) == given).all():
                return TensorAttr.from_numpy(given, dtype)
    elif not given.size and dtype is dtypes.STRING:
        return TensorAttr.from_numpy(given, dtype)
    raise ValueError(f"{np.array2string(given, threshold=6)} cannot be a constant of type {dtype}")


def _existing_value(item: Any) -> SSAValue | None:
    if isinstance(item, Operation):
        if len(item.results) != 1:
            raise ValueError(f"{item.name} has {plural(len(item.results), 'result')}; choose one")
        return item.results[0]
    return item if isinstance(item, SSAValue) else None


def _untyped_op(schema: OpSchema, inputs: Sequence[Any], attrs: dict[str, Any]) -> TFOp:
    """The op, with the dtypes that its signature gives the results but without shapes."""
    groups = []
    for arg, given in zip(schema.inputs, inputs, strict=True):
        if arg.size_attr and not isinstance(given, Iterable):
            raise ValueError(f"input '{arg.name}' must be a list")
        groups.append((arg, list(given) if arg.size_attr else [given]))
    for arg, items in groups:  # Values settle each type before data is converted to it.
        for value in filter(None, map(_existing_value, items)):
            if arg.type_attr and (dtype := spec_of(value.type).dtype.base) is not dtypes.UNKNOWN:
                attrs.setdefault(arg.type_attr, dtype)
    operands: list[SSAValue] = []
    for arg, items in groups:
        values = [
            _existing_value(item) or _new_constant(item, schema, arg, attrs) for item in items
        ]
        operands += values
        if arg.number_attr:
            attrs.setdefault(arg.number_attr, len(values))
        if arg.type_list_attr:
            attrs.setdefault(arg.type_list_attr, tuple(spec_of(v.type).dtype.base for v in values))
    results = [
        dtype.ref if arg.is_ref else dtype
        for arg in schema.outputs
        for dtype in _result_dtypes(schema, arg, attrs)
    ]
    written = {name: to_attribute(value, schema.attr[name].kind) for name, value in attrs.items()}
    # Checked before the op exists, so that a refused one is never among its operands' uses.
    check_signature(schema, written, [spec_of(value.type).dtype for value in operands], results)
    return create_op(schema.name, operands, [tensor_type(dtype) for dtype in results], written)


def _new_constant(data: Any, schema: OpSchema, arg: ArgSchema, attrs: dict[str, Any]) -> SSAValue:
    if data is None:
        raise ValueError(f"input '{arg.name}' is None")
    constant = _constant(data, arg.dtype or attrs.get(arg.type_attr))
    if arg.type_attr and arg.type_attr not in attrs:
        declared = schema.attr[arg.type_attr]
        fallbacks = (declared.default, dtypes.FLOAT32, dtypes.INT32, *declared.allowed)
        is_empty = 0 in (constant.spec.shape or ()) and not hasattr(data, "dtype")
        if declared.allowed and (is_empty or constant.spec.dtype not in declared.allowed):
            constant = _constant(data, next(d for d in fallbacks if d in declared.allowed))
        attrs[arg.type_attr] = constant.spec.dtype
    op = create_op("Const", (), [tensor_type(*constant.spec)], {"value": constant})
    return _announced(op).results[0]


def _result_dtypes(schema: OpSchema, arg: ArgSchema, attrs: Mapping[str, Any]) -> Sequence[DType]:
    def value_of(name: str) -> Any:
        value = attrs.get(name, schema.attr[name].default)
        if value is REQUIRED:
            raise ValueError(
                f"nothing tells the attribute '{name}', which output '{arg.name}' needs"
            )
        return value

    if arg.type_list_attr:
        return list(value_of(arg.type_list_attr))
    count: int = value_of(arg.number_attr) if arg.number_attr else 1
    if count < 0:
        raise ValueError(f"attribute '{arg.number_attr}' cannot be negative")
    return [arg.dtype or value_of(arg.type_attr)] * count
