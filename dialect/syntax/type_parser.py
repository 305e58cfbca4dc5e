"""Read types. Tensors of TensorFlow's dtypes come out interned."""

import re
from typing import Any

from xdsl.dialects.builtin import DYNAMIC_INDEX, FunctionType, TensorType, UnrankedTensorType
from xdsl.ir import Attribute

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.tensors import dtype_of, element_type, find_spec, tensor_type
from tf_translate.dialect.ir.tf_executor import CONTROL, TOKEN
from tf_translate.dialect.ir.tf_type import HandleType, Shape, TFAttribute
from tf_translate.dialect.support.diagnostics import did_you_mean
from tf_translate.dialect.syntax.foreign import ForeignSyntax
from tf_translate.dialect.syntax.scanner import SPACE, SUFFIX_NAME, Scanner, token

Signature = tuple[list[Attribute], list[Attribute]]
_TFClass = type[TFAttribute[Any]]

SIGIL_NAME = token(f"([#!]{SUFFIX_NAME})")
_SIZE = rf"(?:\d++|\?){SPACE}"
_SIZES = token(rf"(\*){SPACE}x|((?:{_SIZE}x{SPACE})*+)")
_ATTRIBUTE_SIZE = rf"(?:-1(?!\d)|\d++|\?){SPACE}"
SHAPE = token(rf"(\*)|((?:{_ATTRIBUTE_SIZE}(?:x{SPACE}{_ATTRIBUTE_SIZE})*+)?)")
_SIZE_IN_SHAPE = re.compile(r"//.*|(-?\d+|\?)")
_BUILTIN_TYPE = token(
    r"((?:[su]?i\d++|b?f\d\w*+|tf32|index|none|tensor|complex|vector|memref|tuple)\b)"
)
_COMPLEX_PART = token(rf"<{SPACE}(f32|f64){SPACE}>")
_TENSOR = r"tensor<[^<>\n]*+(?:<[^<>\n]*+(?:<[^<>\n]*+>[^<>\n]*+)*+>[^<>\n]*+)*+>"
_TENSOR_EXTENT = re.compile(_TENSOR)
_SIGNATURE_EXTENT = re.compile(rf"\([^()\n]*+\) -> (?:\([^()\n]*+\)|{_TENSOR})")
_EXECUTOR_TYPES = {"!tf_executor.control": CONTROL, "!tf_executor.token": TOKEN}


class TypeParser(Scanner):
    def __init__(self, text: str, filename: str, allow_unregistered: bool) -> None:
        super().__init__(text, filename)
        self.aliases: dict[str, Attribute] = {}
        self.foreign = ForeignSyntax(self, self.aliases, allow_unregistered)
        self._tensors: dict[str, Attribute] = {}
        self._signatures: dict[str, Signature] = {}

    def alias(self, name: str, position: int) -> Attribute:
        raise NotImplementedError

    def attribute(self) -> Attribute:
        raise NotImplementedError

    def at_type(self) -> bool:
        return self.at(("!", "(")) or bool(_BUILTIN_TYPE.match(self.text, self.position))

    def type(self) -> Attribute:
        start = self.position
        if self.at("tensor"):
            return self.remembered(_TENSOR_EXTENT, self._tensors, self._tensor)
        if self.at("!"):
            return self._dialect_type()
        if self.at("("):
            return FunctionType.from_lists(*self.signature())
        name = self.require(_BUILTIN_TYPE, "a type")[1]
        if name == "complex" and (part := self.match(_COMPLEX_PART)):
            name = f"complex<{part[1]}>"
        dtype = dtypes.BY_MLIR.get(name)
        return element_type(dtype) if dtype else self.foreign.type(start)

    def types(self) -> list[Attribute]:
        found = [self.type()]
        while self.accept(","):
            found.append(self.type())
        return found

    def signature(self) -> Signature:
        """The inputs and results of a function type. The lists are shared: do not change them."""
        return self.remembered(_SIGNATURE_EXTENT, self._signatures, self._signature)

    def _signature(self) -> Signature:
        inputs = self.items("(", self.type, ")")
        self.expect("->")
        return inputs, self.items("(", self.type, ")") if self.at("(") else [self.type()]

    def shape(self, pattern: re.Pattern[str]) -> Shape:
        start = self.position
        unranked, sizes = self.require(pattern, "a shape").groups()
        if unranked:
            return None
        written = filter(None, _SIZE_IN_SHAPE.findall(sizes))
        shape = tuple([None if size in ("?", "-1") else int(size[:30]) for size in written])
        if any(size and size >= 1 << 63 for size in shape):
            self.fail("a size must be less than 2^63", start)
        return shape

    def _tensor(self) -> Attribute:
        start = self.position
        self.expect_word("tensor")
        self.expect("<")
        shape = self.shape(_SIZES)
        self.descend()
        element = self.type()
        self.ascend()
        if self.at(","):  # An encoding, which no TensorFlow op gives.
            return self.foreign.type(start)
        self.expect(">")
        dtype = dtype_of(element)
        held = [find_spec(t) for t in element.data] if isinstance(element, HandleType) else []
        if dtype is not None and None not in held:
            return tensor_type(dtype, shape, tuple(filter(None, held)))
        if shape is None:
            return UnrankedTensorType(element)
        return TensorType(element, [DYNAMIC_INDEX if size is None else size for size in shape])

    def _dialect_type(self) -> Attribute:
        start = self.position
        written = self.require(SIGIL_NAME, "a type")[1]
        if written in _EXECUTOR_TYPES:
            return _EXECUTOR_TYPES[written]
        dialect, dot, name = written.partition(".")
        if not dot and not self.at("<"):
            return self.alias(written, start)
        if dialect not in ("!tf_type", "!tf") or not dot:
            return self.foreign.type(start)
        dtype = dtypes.BY_MLIR.get(f"!tf_type.{name}")
        if dtype is None:
            hint = did_you_mean(f"!tf_type.{name}", dtypes.BY_MLIR)
            self.fail(f"{written} is not a TensorFlow type", start, hint=hint)
        element = element_type(dtype)
        if isinstance(element, TFAttribute) and self.at("<"):
            return self.with_parameters(type(element), start)
        return element

    def with_parameters(self, cls: _TFClass, start: int) -> Attribute:
        """A type or attribute of tf_type, from just after its name."""
        parameters = self.items("<", self.attribute, ">")
        with self.blaming(start):
            return cls(cls.data_from(parameters))
