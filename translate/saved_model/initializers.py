"""What must run once before a signature: tables that are restored, and the model's main op."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from tf_translate.dialect.ir.conventions import TABLE_FILLERS
from tf_translate.dialect.ir.schema import find_schema
from tf_translate.dialect.ir.traits import LookupTable, Placeholder, Variable, ops_with
from tf_translate.dialect.support.reachability import reach
from tf_translate.translate.graphdef.signatures import INIT_SIGNATURE
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import attr_of
from tf_translate.translate.saved_model.graph import Graph, data_inputs, node_of

INITIALIZER = "init_all_tables"
_COLLECTIONS = ("saved_model_main_op", "legacy_init_op", "table_initializer")


def main_ops(graph: Graph, meta_graph: Proto) -> list[str]:
    """The nodes that TensorFlow's loader would run, from the first place that names any."""
    if INIT_SIGNATURE in meta_graph.signature_def:
        return [node_of(i.name) for i in meta_graph.signature_def[INIT_SIGNATURE].outputs.values()]
    collections = meta_graph.collection_def
    lists = (collections[name].node_list.value for name in _COLLECTIONS if name in collections)
    if listed := next(filter(None, lists), None):
        return list(map(node_of, listed))
    if meta_graph.signature_def:
        return []
    # A bare graph has no loader. Whoever runs it must fill its tables first.
    if INITIALIZER in graph.nodes:
        return [INITIALIZER]
    fillers = (name for name, node in graph.nodes.items() if node.op.startswith(TABLE_FILLERS))
    return [name for name in fillers if not _needs_feed(graph, name)]


def _needs_feed(graph: Graph, name: str) -> bool:
    ops = {node.op for node in graph.upstream([f"^{name}"]).values()}
    return any(op in ops_with(Placeholder()) or op.startswith("Restore") for op in ops)


def ungrouped(graph: Graph, targets: Collection[str]) -> list[str]:
    """The nodes that do the work, without the NoOps that gather them."""

    def is_group(name: str) -> bool:
        return name in graph.nodes and graph.nodes[name].op == "NoOp"

    def members(name: str) -> Iterator[str]:
        return map(node_of, graph.nodes[name].input if is_group(name) else ())

    return [name for name in reach(targets, members) if not is_group(name)]


def relevant_steps(
    graph: Graph, steps: list[str], used: Mapping[str, Proto], assets: Collection[str] | None
) -> list[str]:
    """The steps that set up some state that the used nodes have.

    With `assets`, also those that set up any table or read any of those nodes.
    """
    if not steps:
        return []
    nodes = graph.upstream(steps)
    state = SharedState(graph)
    links: dict[str | bytes, list[str | bytes]] = defaultdict(list)
    starts: list[str | bytes] = [key for node in used.values() for key in state.of(node)]
    for name, node in nodes.items():
        keys = state.of(node)
        others: list[str | bytes] = [*map(node_of, node.input), *keys]
        for other in others:
            links[name].append(other)
            links[other].append(name)
        if assets is not None and (name in assets or (keys and node.op not in ops_with(Variable))):
            starts.append(name)
    reached = set(reach(starts, links.__getitem__))
    return [step for step in steps if step in reached or step not in graph.nodes]


def is_state(node: Proto) -> bool:
    """Whether the node stands for a variable, a table or the like, which outlasts a run."""
    schema = find_schema(node.op)
    has_name = "shared_name" in (schema.attr if schema else node.attr)
    return node.op in ops_with(LookupTable) or (has_name and not data_inputs(node))


def share_by_name(node: Proto) -> None:
    """Make all copies of a node stand for the same state, in whichever function they are."""
    if node.op.startswith("Anonymous"):
        node.op = f"{node.op.removeprefix('Anonymous')}V2"
    node.attr["shared_name"].s = shared_name(node)


def shared_name(node: Proto) -> bytes:
    return bytes(attr_of(node, "shared_name").s or node.name.encode())


class SharedState:
    """The names of the variables and tables that a node stands for, or creates in its functions."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._in_function: dict[str, set[bytes]] = {}

    def of(self, node: Proto) -> set[bytes]:
        if is_state(node):
            return {shared_name(node)}
        return set().union(*map(self._of_function, self._graph.functions_named_by([node])))

    def _of_function(self, root: str) -> set[bytes]:
        if root not in self._in_function:
            names = reach([root], self._graph.functions_used_by)
            nodes = (node for name in names for node in self._graph.functions[name].node_defs)
            self._in_function[root] = set(map(shared_name, filter(is_state, nodes)))
        return self._in_function[root]
