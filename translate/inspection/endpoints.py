"""A graph's inputs and likely outputs, and the tensors of its signatures."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tf_translate.dialect.ir.conventions import (
    VARIABLE_OPS,
)
from tf_translate.dialect.ir.dtypes import INT64, STRING
from tf_translate.dialect.support.reachability import reach
from tf_translate.translate.inspection.index import (
    Body,
    GraphIndex,
    declared_spec,
    is_variable_argument,
)
from tf_translate.translate.inspection.report import Signature, Tensor
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.tensor_protos import spec_from

PLACEHOLDERS = ("Placeholder", "PlaceholderV2")
_INPUTS = (*PLACEHOLDERS, "PlaceholderWithDefault", "_Arg")
_NEVER_OUTPUTS = (*_INPUTS, "NoOp", "ControlTrigger", "Switch", "RefSwitch", "Enter", "LoopCond")
_STARTS_OF_FLOW = ("Switch", "RefSwitch", "_SwitchN", "Enter", "RefEnter")
_WEIGHTS = ("Const", *VARIABLE_OPS, "HashTableV2", "HashTable")
_READS = ("Identity", "ReadVariableOp")
# What these ops take is there for them alone, such as the first value of a variable.
_UPDATES = re.compile(
    r"Assign|(Resource)?(Sparse)?Apply|(Resource)?Scatter(?!Nd$)|Save|Restore|MergeV2Checkpoints"
    r"|InitializeTable|LookupTable(Import|Insert)|Assert$|PrintV2|Queue(Enqueue|Close)|MakeIterator"
)
# What these take may well be an output too, such as a loss.
_OBSERVERS = re.compile(r".*Summary(V2)?$|VarIsInitializedOp|IsVariableInitialized|QueueSize")
_GRADIENT_SCOPE = re.compile(r"(.*/)?(gradients|gradient_tape)(_\d+)?/")
_BRANCH_MARKER = re.compile(r".*/(switch_t|switch_f|pred_id|AssertGuard/(Merge|Identity))$")
_MEASURES = ("Shape", "ShapeN", "Size", "Rank")
# TensorFlow's freezer leaves these behind when it lowers If and While.
_LEFTOVER_INPUT = re.compile(r"unused_control_flow_input(_\d+)?$")


class Endpoints(NamedTuple):
    inputs: list[str]
    outputs: list[str]


def find_endpoints(body: Body, saver: Proto) -> Endpoints:
    nodes = {node.name: body.by_name[node.name] for node in body.nodes}
    ops = {name: node.op for name, node in nodes.items()}
    kinds = set(ops.values())
    updating, observing = ({*filter(kind.match, kinds)} for kind in (_UPDATES, _OBSERVERS))
    saver_names = (saver.filename_tensor_name, saver.save_tensor_name, saver.restore_op_name)
    updates = {name for name, op in ops.items() if op in updating}
    file_names = [
        edge.source
        for name in updates
        if ops[name].startswith(("Save", "Restore"))
        for edge in body.inputs[name][:1]
    ]
    file_names += [body.edge(name).source for name in saver_names if name]
    observers = [n for n, op in ops.items() if op in observing or _GRADIENT_SCOPE.match(n)]
    file_names += [name for name in body.upstream(file_names) if _is_text_input(nodes.get(name))]
    saving = body.downstream(file_names)
    noise = updates | saving | body.downstream(observers)

    inputs = [name for name, op in ops.items() if op in _INPUTS and name not in saving]
    inputs = [name for name in inputs if not is_variable_argument(nodes[name])]
    inputs = [name for name in inputs if body.consumers[name] or not _LEFTOVER_INPUT.match(name)]
    returned = [name for name, op in ops.items() if op == "_Retval"]
    if returned:
        return Endpoints(_by_index(inputs, nodes), _by_index(returned, nodes))
    awaited = {
        edge.source
        for name, edges in body.inputs.items()
        for edge in edges
        if name in updates or (name not in noise and (ops[name] != "NoOp" or not edge.is_control))
    }
    ends = [
        name
        for name, op in ops.items()
        if not (name in noise or name in awaited or op in _NEVER_OUTPUTS)
        and not _BRANCH_MARKER.match(name)
    ]
    if saving:
        ends = [name for name in ends if not _is_weight(body, name)]
    # Each preference counts only if something meets it.
    fed = body.downstream(inputs)
    guarded = _in_control_flow(body)
    for is_likely in (
        lambda name: name not in guarded,
        lambda name: not _is_weight(body, name),
        lambda name: name in fed,
        lambda name: not _is_loop_variable(body, name),
        lambda name: not ("/" in name and ops[name] in _MEASURES),
    ):
        ends = list(filter(is_likely, ends)) or ends
    return Endpoints(inputs, ends)


def _in_control_flow(body: Body) -> set[str]:
    """The nodes that a Switch or an Enter leads to, short of the Merge or Exit that ends it."""

    def is_inside(name: str) -> bool:
        op: str = body.by_name[name].op.removeprefix("Ref")
        if op == "Merge":  # That of a loop is inside it.
            sources = (body.by_name.get(edge.source) for edge in body.inputs[name])
            return any(node is not None and node.op.endswith("Enter") for node in sources)
        return op != "Exit"

    starts = [name for name, node in body.by_name.items() if node.op in _STARTS_OF_FLOW]
    return set(reach(starts, lambda name: filter(is_inside, body.consumers[name])))


def _by_index(names: list[str], nodes: dict[str, Proto]) -> list[str]:
    attrs = {name: nodes[name].attr for name in names}
    return sorted(names, key=lambda name: attrs[name]["index"].i if "index" in attrs[name] else 0)


def _is_text_input(node: Proto | None) -> bool:
    return node is not None and node.op in _INPUTS and declared_spec(node).dtype is STRING


def _is_loop_variable(body: Body, name: str) -> bool:
    """A loop hands out all its variables, counters included, whether or not they are wanted."""
    op = body.by_name[name].op
    if op == "Identity" and body.inputs[name]:
        loop = body.by_name.get(body.inputs[name][0].source)
        return loop is not None and "While" in loop.op and name.startswith(f"{loop.name}/")
    return op in ("Exit", "RefExit")


def _is_weight(body: Body, name: str) -> bool:
    for _ in range(3):
        node = body.by_name.get(name)
        if node is None or node.op not in _READS or not body.inputs[name]:
            return node is not None and node.op in _WEIGHTS
        name = body.inputs[name][0].source
    return False


def read_signatures(meta_graph: Proto, index: GraphIndex) -> Iterator[Signature]:
    for name, signature in sorted(meta_graph.signature_def.items()):
        if not name.startswith("__saved_model_"):  # These name initializers, not entry points.
            inputs, outputs = (
                dict(
                    pair for key in sorted(side) for pair in _flattened(key, side[key], index.main)
                )
                for side in (signature.inputs, signature.outputs)
            )
            fetched, fed = ([t.name for t in side.values()] for side in (outputs, inputs))
            ops = index.census(index.needed_for(fetched, fed))
            yield Signature(name, signature.method_name, inputs, outputs, ops)


def _flattened(key: str, info: Proto, body: Body) -> Iterator[tuple[str, Tensor]]:
    """A dense tensor, or the components of a sparse or composite one."""
    if info.HasField("composite_tensor"):
        for position, component in enumerate(info.composite_tensor.components):
            yield from _flattened(f"{key}.{position}", component, body)
        return
    parts = {key: (info.name, spec_from(info.dtype, info.tensor_shape))}
    if info.HasField("coo_sparse"):
        sparse, whole = info.coo_sparse, parts[key][1]
        rank = None if whole.shape is None else len(whole.shape)
        int64 = whole._replace(dtype=INT64)
        parts = {
            f"{key}.indices": (sparse.indices_tensor_name, int64._replace(shape=(None, rank))),
            f"{key}.values": (sparse.values_tensor_name, whole._replace(shape=(None,))),
            f"{key}.dense_shape": (sparse.dense_shape_tensor_name, int64._replace(shape=(rank,))),
        }
    for part, (name, spec) in parts.items():
        node = body.by_name.get(body.edge(name).source)
        yield part, Tensor.of(name, None if node is None else node.op, spec)
