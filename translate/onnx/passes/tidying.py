"""Tidy the ONNX graph itself, where one rule cannot see what another has written.

TensorFlow computes with sizes in int32 and ONNX in int64, so each Shape is followed by a Cast and
each Reshape comes after one. And many rules ask for the same Shape or Transpose.
"""

from collections import ChainMap
from collections.abc import Hashable

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.translate.onnx.graph import Graph, Node, Tensor
from tf_translate.translate.onnx.signatures import element_type

_MOVING = ("Gather", "Slice", "Squeeze", "Unsqueeze", "Reshape", "Split", "Concat")
_ARITHMETIC = ("Add", "Sub", "Mul", "ReduceProd")
"""In int64 these give the same low 32 bits, even where int32 would overflow."""
_TAKING_SIZES = ("Reshape", "Expand", "Resize")
"""An overflow in an operand of these but the first would have stopped TensorFlow's run."""
_VARYING = ("Random", "Multinomial", "Bernoulli")


def tidy(graph: Graph) -> None:
    _widen_sizes(graph)
    _gather_vectors(graph)
    _merge_equal_nodes(graph, ChainMap(), {})
    graph.prune()


def _widen_sizes(graph: Graph) -> None:
    """Compute with sizes in int64, and narrow only those that are wanted as int32."""
    sizes: set[Tensor] = set()
    wide: dict[Tensor, Tensor] = {}
    """The int64 twin of an int32 tensor."""
    computed: set[Tensor] = set()
    """The twins that would differ after an overflow."""
    recast: dict[Tensor, Tensor] = {}
    nodes = []
    for node in graph.nodes:
        for each in node.subgraphs():
            _widen_sizes(each)
        node.inputs = [
            recast[x]
            if x in recast
            and (recast[x] not in computed or (index and node.op_type in _TAKING_SIZES))
            else x
            for index, x in enumerate(node.inputs)
        ]
        first, result = next(iter(node.inputs), None), node.outputs[0]
        if node.op_type in ("Shape", "Size"):
            sizes.add(result)
        elif node.op_type == "Cast" and first in sizes and result.spec.dtype is dtypes.INT32:
            wide[result] = first
        elif node.op_type == "Cast" and first in wide and result.spec.dtype is dtypes.INT64:
            recast[result] = wide[first]
        elif node.op_type in (*_MOVING, *_ARITHMETIC) and (twin := _twin(node, wide)):
            wide.update(zip(node.outputs, twin.outputs, strict=True))
            if node.op_type in _ARITHMETIC or not computed.isdisjoint(twin.inputs):
                computed.update(twin.outputs)
            narrow = {"to": element_type(dtypes.INT32)}
            nodes += [
                twin,
                *(Node("Cast", [wide[y]], [y], narrow, node.source) for y in node.outputs),
            ]
            continue
        nodes.append(node)
    graph.nodes = nodes


def _twin(node: Node, wide: dict[Tensor, Tensor]) -> Node | None:
    """The node on int64, if all its data are sizes and constants."""
    count = len(node.inputs) if node.op_type in ("Concat", "Add", "Sub", "Mul") else 1
    data = [x for x in node.inputs[:count] if x]
    if not any(x in wide for x in data) or not all(x in wide or x.constant for x in data):
        return None
    widened = [wide.get(x) or _constant(x, dtypes.INT64) for x in data]
    outputs = [Tensor(TensorSpec(dtypes.INT64, y.spec.shape)) for y in node.outputs]
    return Node(node.op_type, [*widened, *node.inputs[count:]], outputs, node.attrs, node.source)


def _constant(x: Tensor, dtype: dtypes.DType, *shape: int) -> Tensor:
    assert x.constant is not None
    array = x.constant.numpy()
    value = TensorAttr.from_numpy(array.reshape(shape) if shape else array, dtype)
    return Tensor(value.spec, value, x.source)


def _gather_vectors(graph: Graph) -> None:
    """A size that is taken from a Shape only to be made a vector again is gathered as one."""
    makers: dict[Tensor | None, Node] = {y: node for node in graph.nodes for y in node.outputs}
    for node in graph.nodes:
        for each in node.subgraphs():
            _gather_vectors(each)
        gather = makers.get(node.inputs[0]) if node.op_type == "Unsqueeze" else None
        if gather is None or gather.op_type != "Gather":
            continue
        (shape, index), axes = gather.inputs, node.inputs[1]
        is_shape = shape in makers and makers[shape].op_type == "Shape"
        if (
            is_shape
            and index
            and index.constant
            and index.spec.shape == ()
            and axes
            and axes.spec.shape == (1,)
        ):
            node.op_type, node.inputs = "Gather", [shape, _constant(index, dtypes.INT64, 1)]


def _merge_equal_nodes(
    graph: Graph, seen: ChainMap[Hashable, Node], merged: dict[Tensor, Tensor]
) -> None:
    """`seen` has the nodes so far, of this graph and of those around it."""
    for node in graph.nodes:
        node.inputs = [x and merged.get(x, x) for x in node.inputs]
        for each in node.subgraphs():
            _merge_equal_nodes(each, seen.new_child(), merged)
        if node.subgraphs() or node.op_type.startswith(_VARYING):
            continue
        inputs = tuple(x and (x.constant or x) for x in node.inputs)
        attrs = tuple(
            (k, v if isinstance(v, TensorAttr) else repr(v)) for k, v in node.attrs.items()
        )
        earlier = seen.setdefault((node.op_type, inputs, attrs, len(node.outputs)), node)
        if earlier is not node:  # It stays only if it gives an output of the graph.
            merged.update(zip(node.outputs, earlier.outputs, strict=True))
