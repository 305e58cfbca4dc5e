"""Attributes and types as text."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.dialects.builtin import (
    ArrayAttr,
    DenseArrayBase,
    FloatAttr,
    FunctionType,
    IntegerAttr,
    SymbolRefAttr,
    UnitAttr,
)
from xdsl.ir import Attribute, TypeAttribute

from tf_translate.dialect.ir.constants import (
    ConstantAttr,
    ElidedTensorAttr,
    TensorAttr,
    TensorProtoAttr,
)
from tf_translate.dialect.ir.floats import float_text, pack_float
from tf_translate.dialect.ir.signatures import LEGACY_SEGMENTS
from tf_translate.dialect.ir.strings import bare_or_quoted, quoted
from tf_translate.dialect.ir.tensors import dtype_of, element_count, find_spec
from tf_translate.dialect.ir.tf_type import TFAttribute

_MARK = "\0"
"""Brackets the number of a deferred constant. Real text has it only as an escape."""


class AttributeText:
    """Spells attributes, each once. Large constants are deferred until `expanded` meets them."""

    def __init__(self, *, legacy: bool = False, elide_above: int | None = None) -> None:
        self.legacy = legacy
        self.elided_count = 0
        self._elide_above = elide_above
        self._texts: dict[int, str] = {}
        self._dictionaries: dict[tuple[object, ...], str] = {}
        self._alive: list[Attribute] = []  # An id is a safe key only while its object lives.
        self._deferred: list[ConstantAttr[Any]] = []
        self._spellers: dict[type, Callable[[Any], str]] = {
            builtin.StringAttr: lambda a: quoted(a.data),
            builtin.BytesAttr: lambda a: quoted(a.data),
            builtin.DictionaryAttr: lambda a: self.dictionary(a.data),
            IntegerAttr: self._integer,
            FloatAttr: self._float,
            UnitAttr: lambda a: "unit",
            ArrayAttr: lambda a: f"[{', '.join(map(self._array_item, a.data))}]",
            SymbolRefAttr: _symbol,
            DenseArrayBase: self._dense_array,
            FunctionType: lambda a: self.function_type(a.inputs.data, a.outputs.data),
            TensorAttr: self._constant,
            TensorProtoAttr: self._constant,
            ElidedTensorAttr: self._constant,
            builtin.DenseIntOrFPElementsAttr: self._builtin_constant,
        }

    def text(self, attribute: Attribute) -> str:
        known = self._texts.get(id(attribute))
        if known is None:
            known = self._spellers.get(type(attribute), self._other)(attribute)
            self._texts[id(attribute)] = known
            self._alive.append(attribute)
        return known

    def joined(self, attributes: Iterable[Attribute]) -> str:
        return ", ".join(map(self.text, attributes))

    def dictionary(self, entries: Mapping[str, Attribute]) -> str:
        key = (*entries, *map(id, entries.values()))
        known = self._dictionaries.get(key)
        if known is None:
            self._alive += entries.values()
            texts = (self._entry(name, entries[name]) for name in sorted(entries))
            known = self._dictionaries[key] = f"{{{', '.join(texts)}}}"
        return known

    def function_type(self, inputs: Iterable[Attribute], results: Sequence[Attribute]) -> str:
        if len(results) == 1 and type(results[0]) is not FunctionType:
            return f"({self.joined(inputs)}) -> {self.text(results[0])}"
        return f"({self.joined(inputs)}) -> ({self.joined(results)})"

    def expanded(self, text: str) -> Iterator[str]:
        """`text` in pieces, with the deferred constants filled in."""
        for index, part in enumerate(text.split(_MARK)):
            if index % 2:
                yield from self._constant_pieces(self._deferred[int(part)])
            else:
                yield part

    def _entry(self, name: str, value: Attribute) -> str:
        if type(value) is UnitAttr:
            return bare_or_quoted(name)
        if self.legacy and name in LEGACY_SEGMENTS and isinstance(value, DenseArrayBase):
            sizes = value.get_values()
            listed = sizes[0] if len(set(sizes)) == 1 else list(sizes)
            return f"{LEGACY_SEGMENTS[name]} = dense<{listed}> : vector<{len(sizes)}xi32>"
        return f"{bare_or_quoted(name)} = {self.text(value)}"

    def _array_item(self, item: Attribute) -> str:
        text = self.text(item)
        if type(item) is IntegerAttr:
            return text.removesuffix(" : i64")
        if type(item) is FloatAttr and not text.startswith("0x"):
            return text.removesuffix(" : f64")
        return text

    def _integer(self, attribute: IntegerAttr[Any]) -> str:
        value, type_text = attribute.value.data, self.text(attribute.type)
        if type_text == "i1":
            return "true" if value else "false"
        return f"{value} : {type_text}"

    def _float(self, attribute: FloatAttr[Any]) -> str:
        dtype = dtype_of(attribute.type)
        if dtype is None:
            return str(attribute)
        return f"{float_text(pack_float(attribute.value.data, dtype), dtype)} : {dtype.mlir}"

    def _dense_array(self, attribute: DenseArrayBase[Any]) -> str:
        dtype = dtype_of(attribute.elt_type)
        if dtype is None or dtype.kind != "float" or not len(attribute):
            return str(attribute)
        texts = (float_text(pack_float(value, dtype), dtype) for value in attribute.get_values())
        return f"array<{dtype.mlir}: {', '.join(texts)}>"

    def _constant(self, constant: ConstantAttr[Any]) -> str:
        if self._is_too_large(constant):
            self.elided_count += 1
            constant = ElidedTensorAttr(constant.spec)
        elif not isinstance(constant, TensorAttr) or constant.prints_as_hex:
            self._deferred.append(constant)
            return f"{_MARK}{len(self._deferred) - 1}{_MARK}"
        return "".join(self._constant_pieces(constant))

    def _builtin_constant(self, attribute: builtin.DenseIntOrFPElementsAttr[Any]) -> str:
        """xDSL's own text would make a splat of `[0.0, -0.0]`."""
        constant = TensorAttr.from_builtin(attribute)
        return str(attribute) if constant is None else self._constant(constant)

    def _is_too_large(self, constant: ConstantAttr[Any]) -> bool:
        if self._elide_above is None or isinstance(constant, ElidedTensorAttr):
            return False
        if isinstance(constant, TensorAttr) and constant.is_splat:
            return False
        return element_count(constant.spec.shape) > self._elide_above

    def _other(self, attribute: Attribute) -> str:
        if isinstance(attribute, TFAttribute):
            sigil = "!" if isinstance(attribute, TypeAttribute) else "#"
            return self._renamed(sigil + attribute.name) + attribute.parameter_text(self.text)
        spec = find_spec(attribute)
        if spec and getattr(attribute, "encoding", builtin.NoneAttr()) == builtin.NoneAttr():
            return self._renamed(str(spec))
        dtype = dtype_of(attribute)
        return dtype.mlir if dtype else str(attribute)

    def _renamed(self, text: str) -> str:
        return text.replace("tf_type.", "tf.") if self.legacy else text

    def _constant_pieces(self, constant: ConstantAttr[Any]) -> Iterator[str]:
        yield from constant.literal(legacy=self.legacy)
        yield f" : {self._renamed(str(constant.spec))}"


def _symbol(attribute: SymbolRefAttr) -> str:
    path = (attribute.root_reference, *attribute.nested_references.data)
    return "::".join(f"@{bare_or_quoted(name.data)}" for name in path)
