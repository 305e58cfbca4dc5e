"""Let xDSL's TypeConversionPattern reach into constants and handles, which are opaque to it."""

from xdsl.dialects.builtin import FloatAttr, TensorType, UnrankedTensorType, f32
from xdsl.ir import Attribute
from xdsl.pattern_rewriter import TypeConversionPattern

from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.tensors import find_spec, tensor_type
from tf_translate.dialect.ir.tf_type import HandleType


class ConstantConversion(TypeConversionPattern):
    """Converts as a user's pattern does, and casts the elements of each constant to match."""

    def __init__(self, conversion: TypeConversionPattern) -> None:
        super().__init__(conversion.recursive, conversion.ops)
        self.name = type(conversion).__name__
        self._convert = conversion.convert_type

    def convert_type(self, typ: Attribute, /) -> Attribute:
        if isinstance(typ, TensorAttr):
            return self._constant(typ)
        if isinstance(typ, FloatAttr):  # Whatever an op computes in, its attributes are float32.
            return FloatAttr(typ.value, f32)
        if isinstance(typ, HandleType) and self.recursive:
            typ = type(typ)(tuple(map(self._tensor_type, typ.data)))
        return self._convert(typ) or typ

    def _tensor_type(self, typ: Attribute) -> Attribute:
        if self.recursive and isinstance(typ, TensorType | UnrankedTensorType):
            element = self.convert_type(typ.element_type)
            typ = type(typ).new([element if p is typ.element_type else p for p in typ.parameters])
        return self._convert(typ) or typ

    def _constant(self, constant: TensorAttr) -> TensorAttr:
        spec = find_spec(self._tensor_type(tensor_type(*constant.spec)))
        if spec is None or spec.dtype is constant.spec.dtype:
            return constant
        return TensorAttr.from_numpy(constant.numpy(), spec.dtype)
