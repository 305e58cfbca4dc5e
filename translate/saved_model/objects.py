"""The object graph of a TF2 model: which object a function captures, and where its value is."""

from collections.abc import Iterator, Sequence

from tf_translate.translate.protos import Proto
from tf_translate.translate.saved_model.graph import Graph, data_inputs, node_of


def stored_attributes(saved: Sequence[Proto], stored: Sequence[Proto]) -> dict[int, Proto]:
    """What a checkpoint lists for each object. The two graphs share edge names, not ids."""
    matches = {0: 0} if saved and stored else {}
    pending = list(matches)
    for ours in pending:
        theirs = {child.local_name: child.node_id for child in stored[matches[ours]].children}
        for child in saved[ours].children:
            match = theirs.get(child.local_name, -1)
            is_sound = 0 <= child.node_id < len(saved) and 0 <= match < len(stored)
            if is_sound and child.node_id not in matches:
                matches[child.node_id] = match
                pending.append(child.node_id)
    for optimizer in pending:
        slots = {
            (slot.original_variable_node_id, slot.slot_name): slot.slot_variable_node_id
            for slot in stored[matches[optimizer]].slot_variables
        }
        for slot in saved[optimizer].slot_variables:
            match = slots.get((matches.get(slot.original_variable_node_id), slot.slot_name), -1)
            if 0 <= match < len(stored):
                matches.setdefault(slot.slot_variable_node_id, match)
    return {ours: stored[match].attributes for ours, match in matches.items()}


def asset_tensor(meta_graph: Proto, object_id: int) -> str | None:
    """The tensor that receives the path of an object, if it is an asset."""
    objects = meta_graph.object_graph_def.nodes
    if 0 <= object_id < len(objects) and objects[object_id].HasField("asset"):
        index = objects[object_id].asset.asset_file_def_index
        if 0 <= index < len(meta_graph.asset_file_def):
            return str(meta_graph.asset_file_def[index].tensor_info.name)
    return None


def bind_captures(graph: Graph, meta_graph: Proto) -> dict[str, int]:
    """The object behind each node that a call captures. Assets are wired straight to the call.

    Keras 3 gives a signature other handles than those that its saver restores, so only this tells.
    """
    captured: dict[str, int] = {}
    for node, position, object_id in _captures(graph, meta_graph.object_graph_def):
        if path := asset_tensor(meta_graph, object_id):
            node.input[position] = path
        else:
            captured[node_of(node.input[position])] = object_id
    return captured


def _captures(graph: Graph, object_graph: Proto) -> Iterator[tuple[Proto, int, int]]:
    for node in graph.nodes.values() if object_graph.nodes else ():
        callee = graph.callee(node)
        if callee is not None and callee.name in object_graph.concrete_functions:
            bound = object_graph.concrete_functions[callee.name].bound_inputs
            first = len(data_inputs(node)) - len(bound)
            if first >= 0:
                yield from ((node, first + i, object_id) for i, object_id in enumerate(bound))
