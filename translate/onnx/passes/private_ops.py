"""Ops that exist only during a conversion, each standing for one ONNX node.

    @private_op
    class OnnxGelu(TFOp):
        x: SSAValue
        approximate: bool = False
        y: OpResult

Each has a shape rule, a decomposition through which the evaluator runs it, and an ONNX rule.
"""

import inspect
from collections.abc import Sequence
from typing import Annotated, Any, TypeAlias

from xdsl.ir import OpResult, SSAValue

from tf_translate.dialect.builders import OpT, build, op_named
from tf_translate.dialect.ir.dtypes import INT32
from tf_translate.dialect.ir.schema import (
    REQUIRED,
    ArgSchema,
    AttrSchema,
    OpSchema,
    register_schema,
)
from tf_translate.dialect.ir.tf import TFOp

Ints: TypeAlias = tuple[int, ...]
Operands: TypeAlias = tuple[SSAValue, ...]
"""A list of inputs, which may be empty. An op has at most one."""
Int32Operand: TypeAlias = Annotated[SSAValue, INT32]

_ATTRIBUTE_KINDS = {bool: "bool", int: "int", float: "float", str: "string", Ints: "list(int)"}


def private_op(declared: type[OpT]) -> type[OpT]:
    """Register an op from a class's annotations. Its inputs and outputs have one dtype."""
    inputs, outputs, attrs = [], [], [AttrSchema("T", "type")]
    for base in reversed(declared.__mro__[: declared.__mro__.index(TFOp)]):
        for name, kind in inspect.get_annotations(base).items():
            if kind in _ATTRIBUTE_KINDS:
                default = getattr(base, name, REQUIRED)
                attrs.append(AttrSchema(name, _ATTRIBUTE_KINDS[kind], default))
            elif kind is OpResult:
                outputs.append(ArgSchema(name, type_attr="T"))
            elif kind == Operands:
                inputs.append(ArgSchema(name, type_attr="T", number_attr="N"))
                attrs.append(AttrSchema("N", "int"))
            elif kind == Int32Operand:
                inputs.append(ArgSchema(name, INT32))
            else:
                inputs.append(ArgSchema(name, type_attr="T"))
    register_schema(OpSchema(declared.__name__, tuple(inputs), tuple(outputs), tuple(attrs)))
    return op_named(declared.__name__)(declared)


def rebuilt(op: OpT, inputs: Sequence[Any], **changes: Any) -> OpT:
    """An op of the same kind on other inputs, with some attributes changed."""
    names = [name for name in op.schema.attr if name not in op.schema.typing_attrs]
    return build(type(op), inputs, {name: op.attr(name) for name in names} | changes)
