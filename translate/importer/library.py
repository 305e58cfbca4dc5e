"""What a graph's op names and function names refer to, and which functions are still to import."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from xdsl.dialects.builtin import DictionaryAttr

from tf_translate.dialect.ir.schema import OpSchema, builtin_names, find_schema
from tf_translate.dialect.ir.tf_type import FuncAttr
from tf_translate.dialect.support.diagnostics import Place, TranslateError, did_you_mean
from tf_translate.dialect.support.names import NameSupply
from tf_translate.dialect.support.reachability import reach
from tf_translate.translate.graphdef.index import REGISTERED_OP_DEFS as REGISTERED
from tf_translate.translate.graphdef.templates import complete_bindings, instantiate, is_template
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import read_attr
from tf_translate.translate.protos.op_defs import read_op_def

MAX_INSTANCES = 10_000


class Function(NamedTuple):
    """A function without parameters, and the symbol that it gets."""

    symbol: str
    definition: Proto
    instance_of: FuncAttr | None = None


class Library:
    def __init__(self, library: Proto, op_defs: Iterable[Proto], entries: Iterable[str]) -> None:
        self.definitions: dict[str, Proto] = {}
        for function in library.function:
            name = function.signature.name
            if self.definitions.setdefault(name, function) != function:
                raise TranslateError("it is defined twice, differently", Place(function=name))
        self.gradients = {pair.function_name: pair.gradient_func for pair in library.gradient}
        self.used_op_defs: dict[str, Proto] = {}
        self._op_defs = {op_def.name: op_def for op_def in op_defs}
        self._schemas: dict[str, OpSchema | None] = {}
        self._symbols = NameSupply([*self.definitions, *entries], separator="", first=0)
        self._functions: dict[tuple[str, FuncAttr | None], Function] = {}
        self._queued: set[str] = set()
        self.queue: deque[Function] = deque()

    def schema(self, op: str) -> OpSchema | None:
        """The signature of an op or function. Raises ValueError if it is malformed."""
        if op not in self._schemas:
            if op in self.definitions:
                self._schemas[op] = read_op_def(self.definitions[op].signature)
            elif op in REGISTERED:  # Its class must be the one that users' passes know.
                self._schemas[op] = find_schema(op)
                self.used_op_defs[op] = REGISTERED[op]
            elif op in self._op_defs and op not in builtin_names():
                self._schemas[op] = read_op_def(self._op_defs[op])
                self.used_op_defs[op] = self._op_defs[op]
            else:
                self._schemas[op] = find_schema(op)
        return self._schemas[op]

    def function(self, name: str, bindings: Mapping[str, Proto]) -> Function:
        """Raises ValueError if there is none of that name, or its parameters are not bound."""
        if name not in self.definitions:
            hint = did_you_mean(name, self.definitions)
            raise ValueError(
                f"function '{name}' is not in the library{f'; {hint}' if hint else ''}"
            )
        definition, instance_of = self.definitions[name], None
        if is_template(definition):
            bindings = complete_bindings(definition, bindings)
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

    def require(self, function: Function) -> None:
        """Queue a function for import, after its gradient, as TensorFlow does."""
        chain: list[Function] = []
        following: Function | None = function
        while following is not None and following.symbol not in self._queued:
            self._queued.add(following.symbol)
            chain.append(following)
            following = self.gradient_of(following)
        self.queue += reversed(chain)

    def gradient_of(self, function: Function) -> Function | None:
        name = self.gradients.get(function.definition.signature.name, "")
        if function.instance_of or name not in self.definitions:
            return None
        return None if is_template(self.definitions[name]) else self.function(name, {})

    def reachable(self, node_defs: Iterable[Proto]) -> set[str]:
        """The functions that these nodes use, directly or not, and their gradients."""
        names = (name for node in node_defs for name in _names_in(node))
        return set(reach(self.definitions.keys() & names, self.uses_of))

    def uses_of(self, name: str) -> set[str]:
        nodes = self.definitions[name].node_def
        names = {self.gradients.get(name), *(used for node in nodes for used in _names_in(node))}
        return {used for used in names if used is not None and used in self.definitions}


def _names_in(node_def: Proto) -> Iterator[str]:
    yield node_def.op
    pending = list(node_def.attr.values())
    while pending:
        value = pending.pop()
        for function in [value.func] if value.HasField("func") else value.list.func:
            yield function.name
            pending += function.attr.values()
