"""The symbol that each function of the library gets, and which are still to import."""

from collections import deque
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, SymbolRefAttr
from xdsl.ir import Attribute

from tf_translate.dialect.ir.attributes import has_kind
from tf_translate.dialect.ir.schema import OpSchema, find_schema
from tf_translate.dialect.ir.tf_type import FuncAttr
from tf_translate.dialect.support.diagnostics import Place, TranslateError, did_you_mean, with_hint
from tf_translate.dialect.support.names import NameSupply
from tf_translate.translate.graphdef.index import GraphIndex
from tf_translate.translate.graphdef.templates import complete_bindings, instantiate, parameters_of
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import read_attr

MAX_INSTANCES = 10_000


class Function(NamedTuple):
    """A function without parameters, and the symbol that it gets."""

    symbol: str
    definition: Proto
    instance_of: FuncAttr | None = None


class FunctionQueue:
    def __init__(self, index: GraphIndex, entries: Iterable[str]) -> None:
        self.definitions: dict[str, Proto] = {}
        for definition in index.graph_def.library.function:
            name = definition.signature.name
            first = self.definitions.setdefault(name, definition)
            if first is not definition and first != definition:
                raise TranslateError("it is defined twice, differently", Place(function=name))
        self.waiting: deque[Function] = deque()
        self._gradients = index.gradients
        self._symbols = NameSupply([*self.definitions, *entries], separator="", first=0)
        self._functions: dict[tuple[str, FuncAttr | None], Function] = {}
        self._queued: set[str] = set()
        self._parameters: dict[str, list[str]] = {}

    def is_template(self, name: str, bindings: Iterable[str] = ()) -> bool:
        """The search for undeclared parameters is slow, so it waits for a use that may bind one."""
        definition = self.definitions[name]
        may_have_some = definition.signature.attr or any(key[:1] != "_" for key in bindings)
        if may_have_some and name not in self._parameters:
            self._parameters[name] = parameters_of(definition)
        return bool(self._parameters.get(name))

    def function(self, name: str, bindings: Mapping[str, Proto]) -> Function:
        """Raises ValueError if there is none of that name, or its parameters are not bound."""
        if name not in self.definitions:
            hint = did_you_mean(name, self.definitions)
            raise ValueError(with_hint(f"function '{name}' is not in the library", hint))
        definition, instance_of = self.definitions[name], None
        if self.is_template(name, bindings):
            bindings = complete_bindings(definition, self._parameters[name], bindings)
            values = {key: read_attr(value) for key, value in bindings.items()}
            instance_of = FuncAttr((name, DictionaryAttr(values)))
        if (name, instance_of) not in self._functions:
            if instance_of is not None:
                if len(self._functions) > len(self.definitions) + MAX_INSTANCES:
                    raise ValueError(f"'{name}' has over {MAX_INSTANCES} instances, the limit")
                definition = instantiate(definition, bindings)
            made = Function(self._symbols.fresh(name), definition, instance_of)
            self._functions[name, instance_of] = made
        return self._functions[name, instance_of]

    def require(self, function: Function) -> SymbolRefAttr:
        """Queue a function for import, after its gradient, as TensorFlow does."""
        chain: list[Function] = []
        following: Function | None = function
        while following is not None and following.symbol not in self._queued:
            self._queued.add(following.symbol)
            chain.append(following)
            following = self.gradient_of(following)
        self.waiting += reversed(chain)
        return SymbolRefAttr(function.symbol)

    def gradient_of(self, function: Function) -> Function | None:
        name = self._gradients.get(function.definition.signature.name, "")
        if function.instance_of or name not in self.definitions:
            return None
        return None if self.is_template(name) else self.function(name, {})

    def link(self, node_def: Proto, schema: OpSchema | None, attrs: dict[str, Attribute]) -> None:
        """Turn the attributes that name functions into symbols, and queue those functions."""
        declared = schema.function_attrs if schema else ()

        def symbol_for(name: str, func: Proto) -> SymbolRefAttr | None:
            # SymbolicGradient may name an op, and an undeclared attribute may be a mere note.
            may_be_absent = name not in declared or find_schema(func.name) is not None
            if func.name not in self.definitions and may_be_absent:
                return None
            return self.require(self.function(func.name, func.attr))

        for name, value in list(attrs.items()):
            if isinstance(value, ArrayAttr) and value.data and has_kind(value, "list(func)"):
                items = zip(value.data, node_def.attr[name].list.func, strict=True)
                attrs[name] = ArrayAttr(
                    symbol if (symbol := symbol_for(name, func)) and not func.attr else item
                    for item, func in items
                )
        for name, value in list(attrs.items()):
            if not isinstance(value, FuncAttr):
                continue
            if not value.data[0] and name in declared:
                del attrs[name]
            elif symbol := symbol_for(name, node_def.attr[name].func):
                attrs[name] = symbol
                attrs |= {f"{name}.{key}": inner for key, inner in value.data[1].data.items()}
