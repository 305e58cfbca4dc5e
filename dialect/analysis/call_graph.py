"""Which functions of a module refer to which."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, ModuleOp, StringAttr, SymbolRefAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation

from tf_translate.dialect.ir.attributes import python_value
from tf_translate.dialect.ir.functions import (
    LIBRARY_GRADIENTS,
    OPAQUE_FUNCTIONS,
    function_references,
    functions_of,
    is_public,
    nested_ops,
    original_name,
)
from tf_translate.dialect.ir.strings import as_bytes
from tf_translate.dialect.ir.traits import CallLike, trait_of
from tf_translate.dialect.support.graph_order import on_cycles
from tf_translate.dialect.support.names import NameSupply
from tf_translate.dialect.support.reachability import reach

_LONGEST_STEM = 100


def callee_names(op: Operation) -> list[str] | None:
    """The symbols that a CallLike op calls, in the order of its trait: then before else.

    None for any other op, and for one that names a function which the module keeps serialized.
    """
    call = trait_of(op, CallLike)
    if call is None:
        return None
    names = []
    for key in call.callees:
        written = op.get_attr_or_prop(key)
        for symbol in written.data if isinstance(written, ArrayAttr) else (written,):
            if not isinstance(symbol, SymbolRefAttr):
                return None
            names.append(symbol.root_reference.data)
    return names


def names_functions(op: Operation) -> bool:
    return bool(function_references(op))


def module_table(module: ModuleOp, key: str) -> dict[str, Attribute]:
    table = module.attributes.get(key)
    return dict(table.data) if isinstance(table, DictionaryAttr) else {}


def function_names(module: ModuleOp) -> NameSupply:
    """Names for new functions, which are taken neither as symbols nor in the library."""
    symbols = (op.get_attr_or_prop("sym_name") for op in module.body.ops)
    taken = [symbol.data for symbol in symbols if isinstance(symbol, StringAttr)]
    taken += map(original_name, functions_of(module).values())
    return NameSupply([*taken, *module_table(module, OPAQUE_FUNCTIONS)])


def function_stem(scope: str, default: str) -> str:
    """How the name of a function begins that is made for the nodes in this scope."""
    stem = re.sub(r"[^A-Za-z0-9]+", "_", scope[-_LONGEST_STEM:]).strip("_")
    return stem if stem[:1].isalpha() else f"{default}{stem}"


class CallGraph:
    """Functions go by symbol. Those that the module keeps serialized go by their library name.

    The set of functions is read once. Their bodies are read when asked about, so they may change.
    """

    def __init__(self, module: ModuleOp) -> None:
        self._module = module
        self.functions = functions_of(module)
        self._opaque = module_table(module, OPAQUE_FUNCTIONS)
        self._gradients = module_table(module, LIBRARY_GRADIENTS)

    @cached_property
    def _by_library_name(self) -> dict[str, str]:
        imported = {original_name(function): name for name, function in self.functions.items()}
        return imported | {name: name for name in self._opaque}

    def callees(self, op: Operation) -> list[FuncOp] | None:
        """The functions that a CallLike op calls, if all of them are here with a body."""
        found = [self.functions.get(name) for name in callee_names(op) or ()]
        defined = [f for f in found if f is not None and not f.is_declaration]
        return defined if defined and len(defined) == len(found) else None

    def named_by(self, ops: Iterable[Operation]) -> Iterator[str]:
        """The functions that the attributes of these ops name, once for each mention."""
        for reference in (found for op in ops for found in function_references(op)):
            if isinstance(reference, SymbolRefAttr):
                name = reference.root_reference.data
            else:
                name = self._by_library_name.get(reference.data[0], reference.data[0])
            if name in self.functions or name in self._opaque:
                yield name

    def entry_points(self) -> list[str]:
        """The public functions, and those that the module or its other ops name."""
        others = [op for op in self._module.body.ops if not isinstance(op, FuncOp)]
        naming = [self._module, *(inner for op in others for inner in nested_ops(op))]
        public = [name for name, function in self.functions.items() if is_public(function)]
        return [*public, *self.named_by(naming)]

    def used_by(self, name: str) -> list[str]:
        """The functions that one needs, its gradient included."""
        if function := self.functions.get(name):
            used = list(self.named_by(nested_ops(function)))
            name = original_name(function)
        else:
            # Protos are not read here. Any name among the bytes may be a call, so it counts as one.
            content = as_bytes(python_value(self._opaque[name]))
            used = [to for text, to in self._by_library_name.items() if text.encode() in content]
        if name in self._gradients:
            gradient = self._by_library_name.get(python_value(self._gradients[name]))
            used += [gradient] if gradient else []
        return used

    def use_counts(self) -> Counter[str]:
        """How often each function is named anywhere. Being public counts once."""
        used = (name for user in (*self.functions, *self._opaque) for name in self.used_by(user))
        return Counter([*self.entry_points(), *used])

    def reachable(self, roots: Iterable[str] | None = None) -> Iterator[str]:
        """What `roots`, or the entry points, lead to. Each is yielded before its body is read."""
        return reach(self.entry_points() if roots is None else roots, self.used_by)

    def unused(self) -> set[str]:
        unreached = {*self.functions, *self._opaque}.difference(self.entry_points())
        for name in self.reachable() if unreached else ():
            unreached.discard(name)
            if not unreached:  # The bodies that are left need not be read.
                break
        return unreached

    def recursive(self) -> set[str]:
        """The functions whose ops lead back to them. A gradient does not run with its function."""
        bodies = {name: islice(nested_ops(f), 1, None) for name, f in self.functions.items()}
        return on_cycles({name: list(self.named_by(ops)) for name, ops in bodies.items()})

    def differentiated(self) -> set[str]:
        """The functions whose gradient TensorFlow derives from their ops when the graph runs."""
        ops = (op for op in nested_ops(self._module) if op.name == "tf.SymbolicGradient")
        return set(self.reachable(self.named_by(ops)))
