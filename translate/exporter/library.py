"""What each function of a module is called in the library, and what its calls must say."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from google.protobuf.message import DecodeError
from xdsl.dialects.builtin import DictionaryAttr, ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation

from tf_translate.dialect.ir import functions
from tf_translate.dialect.ir.attributes import has_kind, python_value
from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.ir.schema import builtin_names
from tf_translate.dialect.ir.tf_type import FuncAttr
from tf_translate.dialect.support.names import NameSupply
from tf_translate.translate import protos
from tf_translate.translate.exporter.options import ExportOptions
from tf_translate.translate.graphdef.typing_attrs import default_attrs, output_names, typing_of
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.op_defs import read_op_def

NO_MAIN = "the module has no function @main"
NO_MAIN_HINT = "name the function that is to become the graph @main"


class Callee(NamedTuple):
    name: str
    outputs: list[str]
    """How an edge inside a function names each result of a call: `y:0`."""
    bindings: Mapping[str, Attribute] = {}
    """The parameters of a template that a call must give."""
    unbound: Collection[str] = ()
    """Those that it must not give, since the instance has become a function of its own."""


def strings_in(op: Operation, key: str) -> Mapping[str, str | bytes]:
    """A dictionary attribute whose values are strings."""
    written = op.attributes.get(key, DictionaryAttr({}))
    if not isinstance(written, DictionaryAttr) or not all(
        has_kind(value, "string") for value in written.data.values()
    ):
        raise error_at(op, f"attribute '{key}' must be a dictionary of strings")
    values: Mapping[str, str | bytes] = python_value(written)
    return values


def messages_in(module: ModuleOp, key: str, message_class: Proto) -> dict[str, Proto]:
    """The protos that a module keeps serialized, by name."""
    try:
        return {
            name: message_class.FromString(data.encode() if isinstance(data, str) else data)
            for name, data in strings_in(module, key).items()
        }
    except DecodeError:
        raise error_at(module, f"attribute '{key}' is damaged") from None


def names_in(op: Operation, key: str, count: int | None = None) -> list[str] | None:
    """A list of names, unless a pass has left it with the wrong length."""
    written = op.attributes.get(key)
    if written is None or not has_kind(written, "list(string)"):
        return None
    names = list(map(str, python_value(written)))
    return names if count in (None, len(names)) else None


def instance_of(function: FuncOp) -> tuple[str, Mapping[str, Attribute]] | None:
    written = function.attributes.get(functions.INSTANCE_OF)
    return (written.data[0], written.data[1].data) if isinstance(written, FuncAttr) else None


def _is_new(function: FuncOp) -> bool:
    return functions.ORIGINAL_NAME not in function.attributes


class Library:
    """`templated` are the symbols of the instances that their templates can stand for."""

    may_hide_ops = False
    """Whether a function that was not imported may have the name of an op, which it then hides."""

    def __init__(
        self,
        module: ModuleOp,
        members: Mapping[str, FuncOp],
        options: ExportOptions,
        templated: Collection[str] = (),
    ) -> None:
        self.opaque = messages_in(module, functions.OPAQUE_FUNCTIONS, protos.FunctionDef)
        self.defined = {symbol: f for symbol, f in members.items() if symbol not in templated}
        """The functions that get a FunctionDef of their own."""
        self._options = options
        self._names = NameSupply(self.opaque)
        self.callees = {symbol: self._instance(members[symbol]) for symbol in templated}
        imported_first = sorted(self.defined, key=lambda symbol: _is_new(members[symbol]))
        self.callees |= {symbol: self._function(members[symbol]) for symbol in imported_first}
        self._taken = {*self.opaque, *(callee.name for callee in self.callees.values())}

    def _function(self, function: FuncOp) -> Callee:
        is_original = self._options.original_function_names
        name = functions.original_name(function) if is_original else function.sym_name.data
        if not self.may_hide_ops and _is_new(function) and name in builtin_names():
            name = f"{name}_function"
        name = self._names.fresh(name)
        outputs = [f"{output}:0" for output in self.signature_names(function)[1]]
        return Callee(name, outputs, unbound=(instance_of(function) or ("", ()))[1])

    def _instance(self, function: FuncOp) -> Callee:
        name, bindings = instance_of(function) or ("", {})
        schema = read_op_def(self.opaque[name].signature)
        outputs = output_names(schema, typing_of(schema, bindings, None))
        defaults = default_attrs(schema)
        return Callee(name, outputs, {k: v for k, v in bindings.items() if defaults.get(k) != v})

    def signature_names(self, function: FuncOp) -> tuple[list[str], list[str]]:
        """The names of a library function's arguments and results."""
        sides = []
        for key, stem, types in (
            (functions.INPUT_NAMES, "input", function.function_type.inputs),
            (functions.OUTPUT_NAMES, "output", function.function_type.outputs),
        ):
            wanted = names_in(function, key, len(types)) or [""] * len(types)
            supply = NameSupply()
            sides.append([supply.fresh(name or f"{stem}_{i}") for i, name in enumerate(wanted)])
        return sides[0], sides[1]

    def mention(self, name: str) -> str:
        """The library name for one in a `#tf_type.func`, which may be a symbol instead."""
        is_symbol = name in self.callees and name not in self._taken
        return self.callees[name].name if is_symbol else name
