"""A guess at the inputs and outputs of a graph that does not declare them.

It looks only at names, ops and edges, so a GraphDef and its IR get the same answer.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from xdsl.traits import ConstantLike

from tf_translate.dialect.ir.traits import LookupTable, Placeholder, Variable, ops_with
from tf_translate.dialect.support.graph_order import sources_first
from tf_translate.dialect.support.reachability import reach

INPUT_OPS = ops_with(Placeholder) | {"_Arg"}
_SWITCHES = ("Switch", "RefSwitch", "_SwitchN")
_NEVER_OUTPUTS = {*INPUT_OPS, *_SWITCHES, "NoOp", "ControlTrigger", "Enter", "LoopCond"}
_WEIGHTS = ops_with(ConstantLike) | ops_with(Variable) | ops_with(LookupTable)
_READS = ("Identity", "ReadVariableOp")
_CARRIERS = {*_READS, *_SWITCHES, "Enter", "RefEnter"}
_MEASURES = ("Shape", "ShapeN", "Size", "Rank")
# What these ops take is there for them alone, such as the first value of a variable.
_UPDATES = re.compile(
    r"Assign|(Resource)?(Sparse)?Apply|(Resource)?Scatter(?!Nd$)|Save|Restore|MergeV2Checkpoints"
    r"|InitializeTable|LookupTable(Import|Insert)|Assert$|PrintV2|Queue(Enqueue|Close)|MakeIterator"
)
# What these take may well be an output too, such as a loss.
_OBSERVERS = re.compile(r".*Summary(V2)?$|VarIsInitializedOp|IsVariableInitialized|QueueSize")
_GRADIENT_SCOPE = re.compile(r"(.*?/)?(gradients|gradient_tape)(_\d+)?/")
_BRANCH_MARKER = re.compile(r".*/(switch_t|switch_f|pred_id|AssertGuard/(Merge|Identity))$")
# TensorFlow's freezer leaves these behind when it lowers If and While.
_LEFTOVER_INPUT = re.compile(r"unused_control_flow_input(_\d+)?$")


class NodeSketch(NamedTuple):
    """What the guess needs to know of a node. An edge may come from a node that is missing."""

    op: str
    inputs: Sequence[str] = ()
    """The node behind each data input."""
    controls: Sequence[str] = ()
    is_text: bool = False
    """Whether it gives strings. This matters only for the `INPUT_OPS`."""


class Endpoints(NamedTuple):
    inputs: list[str]
    outputs: list[str]
    others: list[str]
    """The other nodes that nothing uses, outside all branches and loops: initializers, say."""


def guess_endpoints(nodes: Mapping[str, NodeSketch], saver: Iterable[str] = ()) -> Endpoints:
    """Names, in the order of `nodes`. `saver` has the nodes that a SaverDef names."""
    graph = _Graph(nodes)
    updates = graph.with_op(_UPDATES)
    saving = graph.downstream(_file_names(graph, updates, saver))
    noise = updates | saving | graph.downstream(graph.with_op(_OBSERVERS))
    gradients, training = _gradients(graph, updates)
    noise |= gradients | training
    inputs = [
        name
        for name, node in nodes.items()
        if node.op in INPUT_OPS
        and name not in saving
        and (graph.consumers[name] or not _LEFTOVER_INPUT.match(name))
    ]
    fed, nested = graph.downstream(inputs), graph.inside_control_flow()
    outputs = _ends(graph, updates, noise)
    if training and (loss := _loss(graph, inputs, noise)):
        predictions = [name for name in outputs if name in fed and name not in loss]
        outputs = predictions or _ends(graph, updates, noise | loss)
    if saving:
        outputs = [name for name in outputs if not graph.is_weight(name)]
    preferences: list[Callable[[str], bool]] = [
        lambda name: name not in nested,
        lambda name: not graph.is_weight(name),
        lambda name: name in fed,
        lambda name: not graph.is_loop_variable(name),
        lambda name: not ("/" in name and nodes[name].op in _MEASURES),
    ]
    for is_preferred in preferences:  # Each counts only if something meets it.
        outputs = list(filter(is_preferred, outputs)) or outputs
    used = {source for name in nodes for source in graph.sources(name)}
    unlisted = used | nested | set(outputs)
    others = [n for n, node in nodes.items() if n not in unlisted and node.op not in INPUT_OPS]
    return Endpoints(inputs, outputs, others)


class _Graph:
    def __init__(self, nodes: Mapping[str, NodeSketch]) -> None:
        self.nodes = nodes
        self.consumers: dict[str, list[str]] = {name: [] for name in nodes}
        for name in nodes:
            for source in self.inputs(name):
                self.consumers[source].append(name)

    def inputs(self, name: str) -> list[str]:
        return [source for source in self.nodes[name].inputs if source in self.nodes]

    def sources(self, name: str) -> list[str]:
        node = self.nodes[name]
        return [source for source in (*node.inputs, *node.controls) if source in self.nodes]

    def downstream(self, names: Iterable[str]) -> set[str]:
        """These nodes and all that their data flows into."""
        return set(reach(names, self.consumers.__getitem__))

    def with_op(self, pattern: re.Pattern[str]) -> set[str]:
        ops = set(filter(pattern.match, {node.op for node in self.nodes.values()}))
        return {name for name, node in self.nodes.items() if node.op in ops}

    def is_weight(self, name: str) -> bool:
        return self.source_op(name) in _WEIGHTS

    def source_op(self, name: str) -> str:
        """The op of a node, or of what it merely reads, as `w/read` does."""
        for _ in range(2):
            if self.nodes[name].op in _READS and self.inputs(name):
                name = self.inputs(name)[0]
        return self.nodes[name].op

    def is_loop_variable(self, name: str) -> bool:
        """A loop hands out all its variables, counters included, whether or not they are wanted."""
        op = self.nodes[name].op
        if op == "Identity" and self.inputs(name):
            loop = self.inputs(name)[0]
            return "While" in self.nodes[loop].op and name.startswith(f"{loop}/")
        return op in ("Exit", "RefExit")

    def inside_control_flow(self) -> set[str]:
        """The nodes in a TF1 branch or loop. A loop's frame and its Switch are a level each."""
        ops = {name: node.op.removeprefix("Ref") for name, node in self.nodes.items()}
        if {"Enter", *_SWITCHES}.isdisjoint(ops.values()):
            return set()

        def earlier(name: str) -> list[str]:
            return [source for source in self.sources(name) if ops[source] != "NextIteration"]

        depths: dict[str, int] = {}
        for name in sources_first(ops, earlier):
            op, inputs = ops[name], self.inputs(name)
            depth = max((depths.get(source, 0) for source in earlier(name)), default=0)
            if op in _SWITCHES and inputs:
                depth = max(depth, depths.get(inputs[-1], 0) + 1)
            elif op == "Merge" and not any(ops[source] == "Enter" for source in inputs):
                depth = min((depths.get(source, 0) for source in inputs), default=0) - 1
            else:
                depth += {"Enter": 1, "Exit": -2, "ControlTrigger": -depth}.get(op, 0)
            depths[name] = max(depth, 0)
        return {name for name, depth in depths.items() if depth}


def _ends(graph: _Graph, updates: set[str], noise: set[str]) -> list[str]:
    """The nodes that are no noise, and that no node waits for but noise and groups."""
    awaited: set[str] = set()
    for name, node in graph.nodes.items():
        if name in updates or (name not in noise and node.op != "NoOp"):
            awaited.update(node.inputs, node.controls)
    return [
        name
        for name, node in graph.nodes.items()
        if not (name in noise or name in awaited or node.op in _NEVER_OUTPUTS)
        and not _BRANCH_MARKER.match(name)
    ]


def _loss(graph: _Graph, inputs: list[str], noise: set[str]) -> set[str]:
    """What follows from the labels: the inputs that meet no variable on their way to the loss."""
    layers = [name for name in _variable_users(graph) if name not in noise]
    features = set(reach(layers, graph.inputs))
    if features.isdisjoint(inputs):
        return set()
    loss = graph.downstream(name for name in inputs if name not in features)
    # A loss function reshapes the predictions in its own scope, before they meet the labels.
    scopes = {_outer_scope(name) for name in loss} - {"", *map(_outer_scope, layers)}
    return loss | {name for name in graph.nodes if _outer_scope(name) in scopes}


def _variable_users(graph: _Graph) -> set[str]:
    """The nodes that take a variable's value, also inside a branch or a loop."""

    def passed_on(name: str) -> Iterable[str]:
        users = (user for user in graph.consumers[name] if graph.nodes[user].op in _CARRIERS)
        return (user for user in users if graph.nodes[user].inputs[0] == name)

    variables = (name for name, node in graph.nodes.items() if node.op in ops_with(Variable))
    values = set(reach(variables, passed_on))
    return {user for name in values for user in graph.consumers[name]} - values


def _outer_scope(name: str) -> str:
    return name[: name.find("/") + 1]


def _file_names(graph: _Graph, updates: set[str], saver: Iterable[str]) -> list[str]:
    """The nodes that say where a checkpoint is, with the text inputs that they come from."""
    accesses = (name for name in updates if graph.nodes[name].op.startswith(("Save", "Restore")))
    names = [source for name in accesses for source in graph.inputs(name)[:1]]
    names += (name for name in saver if name in graph.nodes)
    upstream = ((name, graph.nodes[name]) for name in reach(names, graph.sources))
    return names + [name for name, node in upstream if node.op in INPUT_OPS and node.is_text]


def _gradients(graph: _Graph, updates: set[str]) -> tuple[set[str], set[str]]:
    """The nodes in gradient scopes, and all that follows from the scopes that an optimizer applies.

    What follows from any other scope is a derivative that the model serves, such as a force.
    """
    scopes = {name: found[0] for name in graph.nodes if (found := _GRADIENT_SCOPE.match(name))}
    applied = reach(updates, lambda name: () if name in scopes else graph.inputs(name))
    trained = {scopes[name] for name in applied if name in scopes}
    return set(scopes), graph.downstream(n for n, scope in scopes.items() if scope in trained)
