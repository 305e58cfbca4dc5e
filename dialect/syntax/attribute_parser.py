"""Read attributes, locations and the aliases of both."""

import re
from collections.abc import Callable
from functools import cache, cached_property
from typing import Any, cast

from xdsl.dialects.builtin import (
    ArrayAttr,
    CallSiteLoc,
    DenseArrayBase,
    DictionaryAttr,
    FileLineColLoc,
    FloatAttr,
    FloatData,
    FusedLoc,
    IndexType,
    IntegerAttr,
    IntegerType,
    LocationAttr,
    NameLoc,
    NoneAttr,
    StringAttr,
    SymbolRefAttr,
    UnknownLoc,
    UnregisteredAttr,
    f64,
    i64,
)
from xdsl.ir import Attribute
from xdsl.utils.exceptions import VerifyException

from tf_translate.dialect.ir.attributes import FALSE, TRUE, UNIT, string_attr
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.tensors import dtype_of
from tf_translate.dialect.ir.tf_type import FuncAttr, PlaceholderAttr, ShapeAttr, TFAttribute
from tf_translate.dialect.ir.xdsl_compat import (
    UNKNOWN_LOCATION,
    file_location,
    fused_location,
    name_location,
    unchecked,
)
from tf_translate.dialect.syntax import constant_parser
from tf_translate.dialect.syntax.literals import NUMBER, float_bytes, integer_value
from tf_translate.dialect.syntax.scanner import COMMENT, SPACE, STRING, SUFFIX_NAME, token
from tf_translate.dialect.syntax.type_parser import SHAPE, SIGIL_NAME, TypeParser

_NUMBER = token(f"({NUMBER})")
_DICTIONARY_EXTENT = re.compile(rf'\{{(?:[^{{}}"#]++|#tf_type\.|{STRING})*+\}}')
_PLAIN_LOCATION = token(r'loc\("([ !#-\[\]-~]*+)"\)')
_RANGE_END = token(rf"to\b{SPACE}\d*+{SPACE}:{SPACE}\d++")
_ALIAS_HEAD = rf"([#!]{SUFFIX_NAME}){SPACE}="
_ALIAS_DEFINITION = token(_ALIAS_HEAD)
_NEXT_ALIAS_DEFINITION = token(
    rf'(?:[^"#!/]++|{STRING}|{COMMENT}|(?!{_ALIAS_HEAD.replace("(", "(?:", 1)}).)*+{_ALIAS_HEAD}'
)
_MAX_EXPANSION = 1 << 24
"""How much longer than the whole text an alias may be when it is written out."""


class AttributeParser(TypeParser):
    def __init__(self, text: str, filename: str, allow_unregistered: bool) -> None:
        super().__init__(text, filename, allow_unregistered)
        self._dictionaries: dict[str, dict[str, Attribute]] = {}
        self._alias_ends: dict[str, int | None] = {}
        self._alias_sizes: dict[str, int] = {}
        self._alias_depths: dict[str, int] = {}
        self._expanded = 0
        """The length so far of the alias being read, were the aliases in it written out."""

    def attribute(self) -> Attribute:
        first = self.text[self.position : self.position + 1]
        if first == '"':
            text = string_attr(self.string())
            if self.accept(":"):  # MLIR lets a string have a type, which nothing reads.
                self.type()
            return text
        if first == "[":
            return ArrayAttr(self.items("[", self.attribute, "]"))
        if first == "{":
            return DictionaryAttr(self.dictionary())
        if first == "@":
            return self._symbol_reference()
        if first == "#":
            return self._dialect_attribute()
        if first == "-" or first.isdigit():
            return self._number()
        word = self.peek_word()
        if word in _KEYWORD_VALUES:
            self.accept(word)
            return _KEYWORD_VALUES[word]
        if word in _KEYWORD_FORMS:
            return _KEYWORD_FORMS[word](self)
        if word in ("affine_map", "affine_set", "strided"):
            return self.foreign.attribute(self.position)
        if word == "sparse":
            self.fail("sparse constants cannot be read", hint="write it as dense<...>")
        return self.type() if self.at_type() else self.expected("an attribute value")

    def dictionary(self) -> dict[str, Attribute]:
        return self.remembered(_DICTIONARY_EXTENT, self._dictionaries, self._dictionary).copy()

    def optional_dictionary(self) -> dict[str, Attribute]:
        return self.dictionary() if self.at("{") else {}

    def _dictionary(self) -> dict[str, Attribute]:
        entries: dict[str, Attribute] = {}

        def entry() -> None:
            start = self.position
            name = self.name("an attribute name")
            if name in entries:
                self.fail(f"the attribute '{name}' is given twice", start)
            entries[name] = self.attribute() if self.accept("=") else UNIT

        self.items("{", entry, "}")
        return entries

    def _symbol_reference(self) -> Attribute:
        names = [self.symbol()]
        while self.accept("::"):
            names.append(self.symbol())
        return SymbolRefAttr(names[0], names[1:])

    def _number(self) -> Attribute:
        start = self.position
        text = self.require(_NUMBER, "a number")[1]
        written_type = self.type() if self.accept(":") else f64 if "." in text else i64
        return self._typed_number(text, written_type, start)

    def _typed_number(self, text: str, number_type: Attribute, start: int) -> Attribute:
        with self.blaming(start):
            if isinstance(number_type, IntegerType | IndexType):
                try:
                    return IntegerAttr(integer_value(text), number_type)
                except VerifyException:
                    raise ValueError(f"{text} is out of range for {number_type}") from None
            dtype = dtype_of(number_type)
            if dtype is None or dtype.kind != "float" or dtype.is_ref:
                raise ValueError(f"a number cannot be of type {number_type}")
            (value,) = TensorAttr.of(dtype, (), float_bytes(text, dtype)).stored_values()
            return unchecked(FloatAttr, value=FloatData(value), type=number_type)

    def _dense_array(self) -> Attribute:
        start = self.position
        self.expect_word("array")
        self.expect("<")
        item_type: Any = self.type()
        dtype = dtype_of(item_type)
        if dtype is None or dtype.is_ref or dtype.kind not in ("int", "uint", "bool", "float"):
            self.fail(f"an array cannot hold {item_type}", start)

        def item() -> Any:
            position = self.position
            text = self.require(_ARRAY_ITEM, "a number")[1]
            return cast(Any, self._typed_number(text, item_type, position)).value.data

        values = [] if self.accept(">") else self.items(":", item, ">")
        return DenseArrayBase.from_list(item_type, values)

    def _dialect_attribute(self) -> Attribute:
        start = self.position
        written = self.require(SIGIL_NAME, "an attribute value")[1]
        dialect, dot, name = written.partition(".")
        if not dot and not self.at("<"):
            return self.alias(written, start)
        if dialect in ("#tf_type", "#tf"):
            if name == "shape":
                self.expect("<")
                shape = self.shape(SHAPE)
                self.expect(">")
                return ShapeAttr(shape)
            if name in _TF_ATTRIBUTES:
                return self.with_parameters(_TF_ATTRIBUTES[name], start)
            if name in _KEPT_AS_TEXT:
                return self._as_text(f"tf_type.{name}")
            if not dot and self.accept("<") and self.accept_word("tensor_proto"):
                self.expect(":")
                return constant_parser.tensor_proto(self)
        return self.foreign.attribute(start)

    def _as_text(self, name: str) -> Attribute:
        self.expect("<")
        start, depth = self.position, 1
        while depth:
            bracket = self.require(_NEXT_ANGLE, "'>'")
            depth += 1 if bracket[1] == "<" else -1
        return _text_class(name)(name, False, False, self.text[start : bracket.start(1)])

    def optional_location(self) -> LocationAttr | None:
        if not self.at("loc"):
            return None
        if plain := self.match(_PLAIN_LOCATION):
            return name_location(plain[1])
        if not self.accept_word("loc"):
            return None
        self.expect("(")
        location = self._location()
        self.expect(")")
        return location

    def _location(self) -> LocationAttr:
        callees = []  # A stack trace is a long chain, so it is read without recursion.
        self.descend()
        while self.accept_word("callsite"):
            self.expect("(")
            callees.append(self._location())
            self.expect_word("at")
        location = self._simple_location()
        self.ascend()
        for callee in reversed(callees):
            self.expect(")")
            location = unchecked(CallSiteLoc, callee=callee, caller=location)
        return location

    def _simple_location(self) -> LocationAttr:
        start = self.position
        if self.at("#"):
            aliased = self._dialect_attribute()
            if not isinstance(
                aliased, UnknownLoc | NameLoc | FileLineColLoc | CallSiteLoc | FusedLoc
            ):
                self.fail("expected a location, but found another kind of attribute", start)
            return aliased
        if self.accept_word("unknown"):
            return UNKNOWN_LOCATION
        if self.accept_word("fused"):
            metadata = self.items("<", self.attribute, ">") if self.at("<") else ()
            return fused_location(self.items("[", self._location, "]"), *metadata[:1])
        name = self.quoted_name() if self.at('"') else self.expected("a location")
        if self.accept(":"):
            line = self.decimal()
            column = self.decimal() if self.accept(":") else 0
            self.match(_RANGE_END)
            return file_location(StringAttr(name), line, column)
        child: Attribute = NoneAttr()
        if self.accept("("):
            child = self._location()
            self.expect(")")
        return name_location(name, child)

    def accept_alias_definition(self) -> bool:
        start = self.position
        head = self.match(_ALIAS_DEFINITION)
        if head is None:
            return False
        name = head[1]
        if self._alias_starts.get(name) != self.position:
            self.fail(f"the alias {name} is defined twice", start)
        self._define(name)
        self.position = self._alias_ends[name] or self.position
        return True

    def alias(self, name: str, position: int) -> Attribute:
        if name not in self.aliases:
            if name not in self._alias_starts:
                self.fail(f"the alias {name} is not defined", position)
            if name in self._alias_ends:
                self.fail(f"the alias {name} is defined in terms of itself", position)
            # In the order of the text each refers to earlier ones, so a chain needs no recursion.
            is_inside_another = self._expanded > 0
            for each in (name,) if is_inside_another else self._alias_starts:
                self._define(each)
        if self._expanded:
            self._expanded += self._alias_sizes[name]
        # It prints written out, so its levels count here.
        self.descend(self._alias_depths[name])
        self.ascend(self._alias_depths[name])
        return self.aliases[name]

    @cached_property
    def _alias_starts(self) -> dict[str, int]:
        """Where the value of each alias is. Locations are defined after their uses."""
        starts: dict[str, int] = {}
        position = 0
        while head := _NEXT_ALIAS_DEFINITION.match(self.text, position):
            position = head.end()
            starts.setdefault(head[1], position)
        return starts

    def _define(self, name: str) -> None:
        if name in self._alias_ends:
            return
        resumed = self.position, self._expanded, self.deepest
        self.position = start = self._alias_starts[name]
        self._expanded = 1
        self._alias_ends[name] = None
        self.descend()
        self.deepest = self.depth
        is_location = self.at("loc")  # A stack trace is a long chain, and is read in a loop.
        self.aliases[name] = self.type() if name.startswith("!") else self.attribute()
        self._alias_depths[name] = 0 if is_location else self.deepest - self.depth
        self.ascend()
        self._alias_ends[name] = self.position
        self._alias_sizes[name] = size = self._expanded + self.position - start
        if size > len(self.text) + _MAX_EXPANSION:
            self.fail(f"the alias {name} is too large to write out", start)
        self.position, self._expanded, self.deepest = resumed


@cache
def _text_class(name: str) -> type[UnregisteredAttr]:
    return UnregisteredAttr.with_name_and_type(name, is_type=False)


_KEPT_AS_TEXT = "full_type", "version", "gpu_device_metadata"
"""The attributes of tf_type that only TensorFlow's own passes make and read."""
_NEXT_ANGLE = token(rf'(?:[^<>"\n]++|{STRING})*+([<>])')
_ARRAY_ITEM = token(f"({NUMBER}|true|false)")
_KEYWORD_VALUES: dict[str, Attribute] = {"true": TRUE, "false": FALSE, "unit": UNIT}
_KEYWORD_FORMS: dict[str, Callable[[AttributeParser], Attribute]] = {
    "dense": constant_parser.dense,
    "dense_resource": constant_parser.dense_resource,
    "opaque": constant_parser.opaque,
    "array": AttributeParser._dense_array,
    "loc": lambda parser: parser.optional_location() or parser.expected("a location"),
}
_TF_ATTRIBUTES: dict[str, type[TFAttribute[Any]]] = {
    "func": FuncAttr,
    "placeholder": PlaceholderAttr,
}
