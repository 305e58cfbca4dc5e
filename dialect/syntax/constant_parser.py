"""Read constant tensors, in each spelling that MLIR has had for them."""

import math
import re

from xdsl.dialects.builtin import IndexType, IntegerType, VectorType
from xdsl.ir import Attribute

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import ElidedTensorAttr, TensorProtoAttr
from tf_translate.dialect.ir.tensors import TensorSpec, dtype_of, find_spec
from tf_translate.dialect.syntax.foreign import as_builtin
from tf_translate.dialect.syntax.literals import hex_bytes, listed_tensor, raw_tensor
from tf_translate.dialect.syntax.scanner import COMMENT, STRING
from tf_translate.dialect.syntax.type_parser import TypeParser

_LITERAL = re.compile(rf'(?:[^">/{{}}:]++|{STRING}|{COMMENT})*+')


def dense(parser: TypeParser) -> Attribute:
    """`dense<literal> : type`"""
    start, text = parser.position, parser.text
    parser.expect_word("dense")
    parser.expect("<")
    first = parser.position
    is_hex = parser.at('"0x')
    # Weights are passed over by `find`, which is many times faster than a pattern.
    last = text.find('"', first + 1) + 1 if is_hex else 0
    if last and text.startswith(">", last) and all(text.find(c, first, last) < 0 for c in "\\\n"):
        parser.position = last
    else:
        last = parser.require(_LITERAL, "a literal").end()
    parser.expect(">")
    parser.expect(":")
    type_start = parser.position
    written_type = parser.type()
    if find_spec(written_type):
        parser.position = type_start
        (dtype, _, _), shape = _static_type(parser)
    elif isinstance(written_type, VectorType) and (held := dtype_of(written_type.element_type)):
        dtype, shape = held, written_type.get_shape()
    elif "0x" in text[first:last] and not is_hex and not _holds_integers(written_type):
        parser.fail(f"cannot read hexadecimal numbers of a {written_type}", first)
    else:
        return parser.foreign.attribute(start)
    if dtype.is_ref or dtype.kind in ("quantized", "resource", "variant", "unknown"):
        parser.fail(f"a dense constant cannot be of type {dtype.mlir}", type_start)
    with parser.blaming(first):
        if is_hex and dtype is not dtypes.STRING:
            digits = text[first + len('"0x') : text.rfind('"', first, last)]
            constant = raw_tensor(hex_bytes(digits), dtype, shape)
        else:
            constant = listed_tensor(text[first:last], dtype, shape)
        return constant if find_spec(written_type) else as_builtin(constant, written_type)


def _holds_integers(shaped_type: Attribute) -> bool:
    """xDSL's parser takes a hexadecimal float for the integer that it spells."""
    return isinstance(getattr(shaped_type, "element_type", None), IntegerType | IndexType)


def dense_resource(parser: TypeParser) -> Attribute:
    """`dense_resource<__elided__> : type`"""
    parser.expect_word("dense_resource")
    parser.expect("<")
    parser.expect_word("__elided__")
    return ElidedTensorAttr(_closing_type(parser))


def opaque(parser: TypeParser) -> Attribute:
    """`opaque<"tf", "0x..."> : type`, which older releases wrote for protos and elided values."""
    parser.expect_word("opaque")
    parser.expect("<")
    start = parser.position
    dialect = parser.quoted_name()
    if dialect not in ("tf", "_", "", "elided_large_const"):
        parser.fail(f"cannot read an opaque constant of the dialect '{dialect}'", start)
    parser.expect(",")
    constant = tensor_proto(parser)
    return constant if dialect == "tf" else ElidedTensorAttr(constant.spec)


def tensor_proto(parser: TypeParser) -> TensorProtoAttr:
    """The end of `#tf_type<tensor_proto : "0x..."> : type`, from the string on."""
    start = parser.position
    digits = parser.quoted_name()
    with parser.blaming(start):
        content = hex_bytes(digits[2:] if digits.startswith("0x") else "?")
    return TensorProtoAttr((_closing_type(parser), content))


def _closing_type(parser: TypeParser) -> TensorSpec:
    parser.expect(">")
    parser.expect(":")
    return _static_type(parser)[0]


def _static_type(parser: TypeParser) -> tuple[TensorSpec, tuple[int, ...]]:
    start = parser.position
    spec = find_spec(parser.type())
    if spec is None or not spec.is_static:
        parser.fail("a constant must be a tensor of a TensorFlow dtype and a static shape", start)
    shape = tuple(size or 0 for size in spec.shape or ())
    is_huge = sum(size.bit_length() - 1 for size in shape) > 62 or math.prod(shape) >= 1 << 63
    if is_huge and 0 not in shape:
        parser.fail(f"{spec} has more elements than TensorFlow can count", start)
    return spec, shape
