"""The light copy of a graph that the stages of functionalization work on."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from xdsl.ir import Attribute, Operation

from tf_translate.dialect.ir.editing import is_ref
from tf_translate.dialect.ir.locations import error_at, node_name
from tf_translate.dialect.ir.tensors import find_spec, tensor_type
from tf_translate.dialect.ir.traits import Effect
from tf_translate.dialect.support.graph_order import sources_first
from tf_translate.dialect.transforms.functionalize.nesting import Nested


class Role(Enum):
    OP = auto()
    """A tf op."""
    ARGUMENTS = auto()
    """Gives the values that come into a subgraph."""
    FORWARD = auto()
    """Gives its input. It becomes an Identity only if it has to."""
    NO_OP = auto()
    CONSTANT = auto()
    """Gives `branch`, as the value index of a Merge."""
    FILLER = auto()
    """Stands for a value that only another branch computes."""
    SELECT = auto()
    """Gives input `i` when `predicate` takes branch `i`: one result of an IF."""
    IF = auto()
    WHILE = auto()

    # Only until the guards are known.
    GATE = auto()
    """One output of a Switch: its first input, if its second input takes `branch`."""
    MERGE = auto()

    # Only until the loops are found.
    ENTER = auto()
    EXIT = auto()
    LOOP_COND = auto()
    NEXT_ITERATION = auto()


class Port(NamedTuple):
    node: Node
    number: int = 0

    @property
    def type(self) -> Attribute:
        return self.node.types[self.number]

    @property
    def is_ref(self) -> bool:
        return is_ref(self.type)


@dataclass(eq=False)
class Predicate:
    """What Switches decide on. One value makes one predicate, however it reaches them."""

    port: Port
    branch_count: int
    is_index: bool
    key: Hashable
    """The same for this predicate inside the loops that it is passed to."""
    constant_branch: int | None = None
    """The branch that is always taken, if constants are to decide."""
    depths: set[int] = field(default_factory=set)
    """Those of the guards that end with it."""


class Guard(Nested):
    """The branches that must be taken for a node to run: those of the parent, and then one more."""

    def __init__(self, predicate: Predicate | None = None, branch: int = 0) -> None:
        super().__init__()
        self.predicate, self.branch = predicate, branch
        self.is_possible = True
        """False if a constant predicate rules it out."""

    def branch_of(self, predicate: Predicate) -> int | None:
        guards = map(self.ancestor_at, predicate.depths)
        return next((guard.branch for guard in guards if guard.predicate is predicate), None)

    def branches(self, outer: Guard) -> list[tuple[Predicate, int]]:
        """The branches that it takes inside an ancestor, outermost first."""
        return [(g.predicate, g.branch) for g in self.path_from(outer) if g.predicate is not None]


ALWAYS = Guard()


@dataclass(eq=False, slots=True, repr=False)
class Node:
    role: Role
    origin: Operation
    """The op that gives the node its name, and its place in errors."""
    inputs: Sequence[Port] = ()
    types: Sequence[Attribute] = ()
    after: Sequence[Node] = ()
    """Control inputs. The node is dead if one of them is."""
    waits: Sequence[Node] = ()
    """Control inputs that may be dead: those of Merge and ControlTrigger."""
    needs: Sequence[Node] = ()
    """Nodes that the placement must respect, but that need no edge."""
    effect: Effect = Effect.PURE
    variable: Node | None = None
    """The node whose state the first result is a ref to, if that is certain."""
    keep: bool = False
    """A FORWARD that must become an op."""
    suffix: str = ""
    """Added to the origin's name."""
    branch: int = 0
    parallel_iterations: int = 0
    predicate: Predicate | None = None
    guard: Guard = ALWAYS
    subgraph: Subgraph | None = None
    bodies: Sequence[Subgraph] = ()
    """The branches of an IF, or the condition and body of a WHILE."""

    def sources(self) -> list[Node]:
        return [*(port.node for port in self.inputs), *self.after, *self.waits, *self.needs]

    def is_op(self, name: str) -> bool:
        return self.role is Role.OP and self.origin.name == name

    @property
    def name(self) -> str:
        return f"'{node_name(self.origin) or self.origin.name}'"


class Subgraph(Nested):
    """The graph itself, or what becomes a new function."""

    def __init__(self, origin: Operation, types: Iterable[Attribute] = ()) -> None:
        super().__init__()
        self.argument_types = list(types)
        self.arguments = Node(Role.ARGUMENTS, origin, types=self.argument_types, subgraph=self)
        self.nodes: list[Node] = []
        self.results: list[Port] = []
        self.must_run: list[Node] = []
        self.invariants: dict[int, Hashable] = {}
        """The arguments that a loop never changes, each with a key for its value."""
        self.taken: dict[Hashable, int] = {}
        """The branches that a loop is inside of, by the keys of their predicates."""
        self.owner: Node | None = None


def value_type(ref_type: Attribute) -> Attribute:
    """The type of what a ref holds; any other type as it is."""
    spec = find_spec(ref_type)
    return tensor_type(spec.dtype.base, spec.shape) if spec and spec.dtype.is_ref else ref_type


def read_ref(port: Port, reader: Node) -> Node:
    """A node that takes the value of a ref, for a `reader` that passes it across a boundary."""
    read = Node(Role.FORWARD, reader.origin, (port,), (value_type(port.type),), keep=True)
    read.effect, read.suffix = Effect.READS, "read"
    return read


def in_order(nodes: Sequence[Node]) -> list[Node]:
    """The nodes, each after its sources and otherwise as they are."""

    def refuse(path: Sequence[Node]) -> None:
        # Only gathering a frame into one node can close a cycle.
        loop = next(node for node in reversed(path) if node.role is Role.WHILE)
        raise error_at(loop.origin, "an input of this loop depends on one of its results")

    return sources_first(nodes, Node.sources, refuse)
