"""Value names as MLIR gives them: `%arg0`, `%3#1`, `%outputs_4`."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from xdsl.ir import Block, Operation, Region, SSAValue

from tf_translate.dialect.ir.signatures import SignatureError, grouped
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_executor import IslandOp
from tf_translate.dialect.ir.xdsl_compat import ops_of

_Groups = Iterable[tuple[str, Sequence[SSAValue]]]


class ValueNames:
    """A region's values are named before those of the regions inside it, which share nothing."""

    def __init__(self) -> None:
        self._names: dict[int, str] = {}
        self._labels: dict[Block, str] = {}
        self._definitions: dict[int, str] = {}
        self._taken: set[str] = set()
        self._taken_here: list[str] = []
        self._next_number = self._next_argument = self._next_suffix = 0

    def use(self, value: SSAValue) -> str:
        return self._names.get(id(value), "<<UNKNOWN SSA VALUE>>")

    def uses(self, values: Iterable[SSAValue]) -> str:
        return ", ".join(map(self.use, values))

    def label(self, block: Block) -> str:
        return self._labels.get(block, "^<<UNKNOWN BLOCK>>")

    def definition(self, op: Operation) -> str:
        """What stands before the op's name: `%outputs:2, %control = `."""
        return self._definitions.pop(id(op), "")

    @contextmanager
    def scope(self, region: Region) -> Iterator[None]:
        outer = self._next_number, self._next_argument, self._next_suffix, self._taken_here
        self._taken_here = []
        for index, block in enumerate(region.blocks):
            self._labels[block] = f"^bb{index}"
            for argument in block.args:
                self._names[id(argument)] = self._fresh("") if index else self._fresh_argument()
            for op in ops_of(block):
                self.name_results(op)
        yield
        self._taken.difference_update(self._taken_here)
        self._next_number, self._next_argument, self._next_suffix, self._taken_here = outer

    def name_results(self, op: Operation) -> None:
        if not op.results:
            return
        if type(op) is IslandOp and len(op.results) == 2:  # Nearly every op of a graph.
            output, control = op.results
            first = self._names[id(output)] = self._fresh("outputs")
            second = self._names[id(control)] = self._fresh("control")
            self._definitions[id(op)] = f"{first}, {second} = "
            return
        parts = []
        for hint, values in _groups(op):
            if len(values) == 1:
                name = self._names[id(values[0])] = self._fresh(hint)
                parts.append(name)
            elif values:
                name = self._fresh(hint)
                self._names |= {id(value): f"{name}#{index}" for index, value in enumerate(values)}
                parts.append(f"{name}:{len(values)}")
        self._definitions[id(op)] = f"{', '.join(parts)} = "

    def _fresh_argument(self) -> str:
        self._next_argument += 1
        return self._fresh(f"arg{self._next_argument - 1}")

    def _fresh(self, hint: str) -> str:
        if not hint:
            self._next_number += 1
            return f"%{self._next_number - 1}"
        name = f"%{hint}"
        while name in self._taken:
            name = f"%{hint}_{self._next_suffix}"
            self._next_suffix += 1
        self._taken.add(name)
        self._taken_here.append(name)
        return name


def _groups(op: Operation) -> _Groups:
    results = tuple(op.results)
    hints: Sequence[str] = getattr(type(op), "result_names", ())
    if hints == ("outputs", "control"):
        return ("outputs", results[:-1]), ("control", results[-1:])
    if hints and len(hints) == len(results):
        return [(hint, (value,)) for hint, value in zip(hints, results, strict=True)]
    if isinstance(op, TFOp) and op.schema.result_names:
        try:
            groups = [group for _, group in grouped(op.schema.outputs, op.list_lengths(), results)]
        except SignatureError:  # An op that does not verify must still print.
            groups = []
        if sum(map(len, groups)) == len(results) and all(groups):
            return zip(op.schema.result_names, groups, strict=True)
    return (("", results),)
