"""What the nodes of a graph say of themselves, without an import."""

from collections import Counter
from collections.abc import Iterable

from tf_translate.dialect.ir.conventions import HANDLE_DTYPES, HANDLE_SHAPES
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.translate.graphdef.index import GraphIndex
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import attr_of, listed_shapes
from tf_translate.translate.protos.tensor_protos import spec_from


def census(index: GraphIndex, nodes: Iterable[Proto]) -> dict[str, int]:
    """How often each op occurs, the commonest first."""
    counts = Counter("LegacyCall" if node.op in index.functions else node.op for node in nodes)
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def is_variable_argument(node: Proto) -> bool:
    """In a graph dumped from the runtime, a variable is a resource that is passed in."""
    return node.op == "_Arg" and bool(attr_of(node, HANDLE_DTYPES).list.type)


def declared_spec(node: Proto) -> TensorSpec:
    """What a node's own attributes say of its first output; of a variable, what it holds."""
    attr = node.attr
    if node.op == "Const" and "value" in attr:
        return spec_from(attr["value"].tensor.dtype, attr["value"].tensor.tensor_shape)
    if is_variable_argument(node):
        shapes = listed_shapes(attr, HANDLE_SHAPES)
        return spec_from(attr[HANDLE_DTYPES].list.type[0], shapes[0] if shapes else None)
    dtype = next((attr[name].type for name in ("dtype", "T") if name in attr), 0)
    if "shape" in attr and attr["shape"].HasField("shape"):
        return spec_from(dtype, attr["shape"].shape)
    hints = listed_shapes(attr)
    return spec_from(dtype, hints[0] if hints else None)
