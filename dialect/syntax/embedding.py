"""Help xDSL's own parser: read graphs for it, and take over the tf ops that it has read."""

import math
from typing import Any, cast

from xdsl.dialects.builtin import DenseIntOrFPElementsAttr
from xdsl.ir import Attribute, Operation
from xdsl.parser import Parser
from xdsl.utils.exceptions import VerifyException

from tf_translate.dialect.ir.tf import TFOp, split_attrs
from tf_translate.dialect.ir.tf_executor import GraphOp
from tf_translate.dialect.support.diagnostics import TranslateError
from tf_translate.dialect.syntax.custom_forms import CUSTOM_FORMS
from tf_translate.dialect.syntax.foreign import from_builtin
from tf_translate.dialect.syntax.op_parser import OpParser


def parse_graph(outer: Parser) -> Operation:
    """Read a graph in custom form, from just after its name."""
    parser = vars(outer).get("tf_parser")
    if parser is None:
        source = outer.lexer.input
        parser = OpParser(source.content, source.name, outer.ctx.allow_unregistered, CUSTOM_FORMS)
        vars(outer)["tf_parser"] = parser
    parser.position = outer.pos
    parser.values = cast(Any, outer.ssa_values)
    try:
        graph = CUSTOM_FORMS[GraphOp.name](parser)
    except TranslateError as error:
        outer.raise_error(error.cause, min(parser.position, len(parser.text) - 1))
    outer._resume_from(parser.position)
    return graph


def create_tf_op(cls: type[TFOp], /, **parts: Any) -> TFOp:
    """`cls.create`, with our constants, and with each property in its place."""
    properties, attributes = (
        {name: _adopted(value) for name, value in parts.pop(key, {}).items()}
        for key in ("properties", "attributes")
    )
    if not cls.schema.is_opaque:
        properties, attributes = split_attrs(cls.schema, attributes | properties)
    return super(TFOp, cls).create(properties=properties, attributes=attributes, **parts)


def _adopted(attribute: Attribute) -> Attribute:
    constant = from_builtin(attribute) if type(attribute) is DenseIntOrFPElementsAttr else None
    if constant is None:
        return attribute
    dtype = constant.data.dtype
    if dtype.kind in ("float", "complex"):
        # xDSL takes `0x7F800000` for the number 2139095040, and no trace tells the two apart.
        bits = dtype.bits // 2 if dtype.kind == "complex" else dtype.bits
        parts = (part for value in constant.stored_values() for part in (value.real, value.imag))
        if any(2 ** (bits - 2) <= part <= 2**bits or part == math.inf for part in parts):
            raise VerifyException("xDSL may have misread a hexadecimal float; read with -f tf")
    return constant
