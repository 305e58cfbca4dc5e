"""Which functions of a module refer to which."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice

from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr, ModuleOp, SymbolRefAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation

from tf_translate.dialect.ir.attributes import python_value
from tf_translate.dialect.ir.functions import (
    LIBRARY_GRADIENTS,
    OPAQUE_FUNCTIONS,
    functions_of,
    is_public,
    nested_ops,
    original_name,
)
from tf_translate.dialect.ir.tf_type import FuncAttr
from tf_translate.dialect.transforms.executor.editing import erase_ops

_HOLDERS = (SymbolRefAttr, FuncAttr, ArrayAttr, DictionaryAttr)


class References:
    """Functions go by symbol. Those that the module keeps serialized go by their library name."""

    def __init__(self, module: ModuleOp) -> None:
        self._module = module
        self.functions = functions_of(module)
        self._opaque = self._table(OPAQUE_FUNCTIONS)
        self._gradients = self._table(LIBRARY_GRADIENTS)

    def _table(self, name: str) -> dict[str, Attribute]:
        table = self._module.attributes.get(name)
        return dict(table.data) if isinstance(table, DictionaryAttr) else {}

    @cached_property
    def _by_library_name(self) -> dict[str, str]:
        imported = {original_name(function): name for name, function in self.functions.items()}
        return imported | {name: name for name in self._opaque}

    def entry_points(self) -> list[str]:
        """The public functions, and those that the module or its other ops name."""
        ops = [op for op in self._module.body.ops if not isinstance(op, FuncOp)]
        names = [name for name, function in self.functions.items() if is_public(function)]
        return [*names, *self._named_by([self._module, *(o for op in ops for o in nested_ops(op))])]

    def run_by(self, name: str) -> list[str]:
        """The functions that the ops of one name. Its gradient is not among them."""
        return list(self._named_by(islice(nested_ops(self.functions[name]), 1, None)))

    def used_by(self, name: str) -> list[str]:
        function = self.functions.get(name)
        if function is not None:
            used = list(self._named_by(nested_ops(function)))
            name = original_name(function)
        else:
            # Protos are not read here. Any name among the bytes may be a call, so it counts as one.
            content = python_value(self._opaque[name])
            content = content.encode() if isinstance(content, str) else content
            used = [to for text, to in self._by_library_name.items() if text.encode() in content]
        if name in self._gradients:
            gradient = self._by_library_name.get(python_value(self._gradients[name]))
            used += [gradient] if gradient else []
        return used

    def _named_by(self, ops: Iterable[Operation]) -> Iterator[str]:
        for op in ops:
            attributes = (*op.attributes.values(), *op.properties.values())
            pending = [attribute for attribute in attributes if type(attribute) in _HOLDERS]
            while pending:
                attribute = pending.pop()
                if type(attribute) is SymbolRefAttr:
                    if attribute.root_reference.data in self.functions:
                        yield attribute.root_reference.data
                elif type(attribute) is FuncAttr:
                    name, inner = attribute.data
                    if name in self._by_library_name or name in self.functions:
                        yield self._by_library_name.get(name, name)
                    pending.append(inner)
                elif type(attribute) is ArrayAttr:
                    pending += attribute.data
                elif type(attribute) is DictionaryAttr:
                    pending += attribute.data.values()

    def reachable(self, roots: Iterable[str]) -> Iterator[str]:
        """Each function that `roots` lead to. One may be edited before its uses are followed."""
        seen = dict.fromkeys(roots)
        queue = list(seen)
        for name in queue:
            yield name
            for used in self.used_by(name):
                if used not in seen:
                    seen[used] = None
                    queue.append(used)

    def differentiated(self) -> set[str]:
        """The functions whose gradient TensorFlow derives from their ops when the graph runs."""
        ops = (op for op in nested_ops(self._module) if op.name == "tf.SymbolicGradient")
        return set(self.reachable(self._named_by(ops)))

    def remove(self, names: set[str]) -> None:
        gone = [self.functions[name] for name in names if name in self.functions]
        library_names = {*map(original_name, gone), *(names & self._opaque.keys())}
        erase_ops(gone)
        for key, table in ((OPAQUE_FUNCTIONS, self._opaque), (LIBRARY_GRADIENTS, self._gradients)):
            kept = {name: value for name, value in table.items() if name not in library_names}
            if kept:
                self._module.attributes[key] = DictionaryAttr(kept)
            else:
                self._module.attributes.pop(key, None)

    def unused(self) -> set[str]:
        return {*self.functions, *self._opaque}.difference(self.reachable(self.entry_points()))


def on_cycles(edges: dict[str, list[str]]) -> set[str]:
    """The names that lead back to themselves, by Kosaraju's two searches."""
    finished: list[str] = []
    visited: set[str] = set()
    stack: list[tuple[str | None, Iterator[str]]] = [(None, iter(edges))]
    while stack:
        name = next((name for name in stack[-1][1] if name not in visited), None)
        if name is not None:
            visited.add(name)
            stack.append((name, iter(edges.get(name, ()))))
        elif (done := stack.pop()[0]) is not None:
            finished.append(done)
    users: dict[str, list[str]] = {}
    for user, targets in edges.items():
        for target in targets:
            users.setdefault(target, []).append(user)
    cyclic: set[str] = set()
    for root in reversed(finished):
        component = [root] if root in visited else []
        visited.discard(root)
        for member in component:
            found = visited.intersection(users.get(member, ()))
            visited -= found
            component += found
        if len(component) > 1 or root in edges.get(root, ()):
            cyclic.update(component)
    return cyclic
