"""What must run once before a signature: tables that are restored, and the model's main op."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from tf_translate.dialect.ir.schema import find_schema
from tf_translate.dialect.ir.traits import Variable, ops_with
from tf_translate.dialect.support.reachability import reach
from tf_translate.translate.graphdef.signatures import INIT_SIGNATURE
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import attr_of
from tf_translate.translate.saved_model.graph import Graph, data_inputs, node_of

_COLLECTIONS = ("saved_model_main_op", "legacy_init_op", "table_initializer")


def main_ops(meta_graph: Proto) -> list[str]:
    """The nodes that TensorFlow's loader would run, from the first place that names any."""
    if INIT_SIGNATURE in meta_graph.signature_def:
        return [node_of(i.name) for i in meta_graph.signature_def[INIT_SIGNATURE].outputs.values()]
    collections = meta_graph.collection_def
    lists = (collections[name].node_list.value for name in _COLLECTIONS if name in collections)
    return list(map(node_of, next(filter(None, lists), ())))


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


def has_shared_name(node: Proto) -> bool:
    """Whether the node stands for a variable, a table or the like, which lives under a name."""
    schema = find_schema(node.op)
    declared = "shared_name" in (schema.attr if schema else node.attr)
    return declared and not data_inputs(node)


def shared_name(node: Proto) -> bytes:
    return bytes(attr_of(node, "shared_name").s or node.name.encode())


class SharedState:
    """The names of the variables and tables that a node stands for, or creates in its functions."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._in_function: dict[str, set[bytes]] = {}

    def of(self, node: Proto) -> set[bytes]:
        if has_shared_name(node):
            return {shared_name(node)}
        return set().union(*map(self._of_function, self._graph.functions_named_by([node])))

    def _of_function(self, root: str) -> set[bytes]:
        if root not in self._in_function:
            names = reach([root], self._graph.functions_used_by)
            nodes = (node for name in names for node in self._graph.functions[name].node_defs)
            self._in_function[root] = set(map(shared_name, filter(has_shared_name, nodes)))
        return self._in_function[root]
