"""A finished graph as a ModelProto. Nodes and tensors are named after their sources."""

from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

import onnx
from onnx import helper

from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.support.names import NameSupply
from tf_translate.translate.onnx.graph import Graph, Node, Tensor
from tf_translate.translate.onnx.signatures import ML_DOMAIN, ML_OPSET, domain_of, element_type


def model_proto(
    graph: Graph, inputs: Sequence[str], outputs: Sequence[str], opset: int
) -> onnx.ModelProto:
    model = onnx.ModelProto(producer_name="tf-translate", producer_version=version("tf-translate"))
    writer = _Writer(
        model, dict(zip((*graph.inputs, *graph.outputs), (*inputs, *outputs), strict=True))
    )
    writer.write(graph, model.graph, "main")
    for info in model.graph.input:  # A named size can be referred to, and fixed by other tools.
        for axis, dim in enumerate(info.type.tensor_type.shape.dim):
            if not dim.HasField("dim_value"):
                dim.dim_param = f"{info.name}_{axis}"
    model.opset_import.add(domain="", version=opset)
    if ML_DOMAIN in writer.domains:
        model.opset_import.add(domain=ML_DOMAIN, version=ML_OPSET)
    model.ir_version = helper.find_min_ir_version_for(list(model.opset_import))
    return model


def fill_tensor(proto: onnx.TensorProto, value: TensorAttr) -> None:
    """Both formats hold little-endian elements in row-major order, so weights stay bytes."""
    dtype, shape, content = value.data
    proto.data_type = element_type(dtype)
    proto.dims.extend(shape)
    repeats = value.size if value.is_splat else 1
    if isinstance(content, tuple):
        proto.string_data.extend(content * repeats)
    else:
        proto.raw_data = bytes(content) * repeats


class _Writer:
    def __init__(self, model: onnx.ModelProto, names: dict[Tensor, str]) -> None:
        self._model = model
        self._names = names
        self._tensor_names = NameSupply(list(names.values()))
        self._node_names = NameSupply()
        self._initializers: dict[TensorAttr, str] = {}
        self.domains: set[str] = set()

    def write(self, graph: Graph, proto: onnx.GraphProto, name: str) -> None:
        proto.name = name
        for index, tensor in enumerate(graph.inputs):
            self._name(tensor, f"{name}/input_{index}")
        last_of_source = {node.source: node for node in graph.nodes}
        for node in graph.nodes:
            is_named = node.source and last_of_source[node.source] is node
            wanted = node.source if is_named else f"{node.source}/{node.op_type}".lstrip("/")
            self._write_node(node, proto.node.add(), self._node_names.fresh(wanted))
        proto.input.extend(map(self._value_info, graph.inputs))
        proto.output.extend(map(self._value_info, graph.outputs))

    def _write_node(self, node: Node, proto: onnx.NodeProto, name: str) -> None:
        proto.name, proto.op_type = name, node.op_type
        if domain := domain_of(node.op_type):
            proto.domain = domain
            self.domains.add(domain)
        proto.input.extend("" if x is None else self._input(x, name) for x in node.inputs)
        proto.output.extend(self._name(x, f"{name}:{i}") for i, x in enumerate(node.outputs))
        for key, value in node.attrs.items():
            self._write_attribute(proto, key, value)

    def _write_attribute(self, node: onnx.NodeProto, key: str, value: Any) -> None:
        if isinstance(value, Graph):
            attribute = node.attribute.add(name=key, type=onnx.AttributeProto.GRAPH)
            self.write(value, attribute.g, f"{node.name}/{key}")
        elif isinstance(value, TensorAttr):
            fill_tensor(node.attribute.add(name=key, type=onnx.AttributeProto.TENSOR).t, value)
        else:
            node.attribute.append(helper.make_attribute(key, value))

    def _name(self, tensor: Tensor, wanted: str) -> str:
        if tensor not in self._names:
            self._names[tensor] = self._tensor_names.fresh(wanted)
        return self._names[tensor]

    def _input(self, tensor: Tensor, user: str) -> str:
        """Constants are initializers of the main graph, which subgraphs can see, each once."""
        value = tensor.constant
        if value is None:
            return self._names[tensor]
        if value not in self._initializers:
            self._initializers[value] = self._tensor_names.fresh(tensor.source or f"{user}/const")
            fill_tensor(self._model.graph.initializer.add(name=self._initializers[value]), value)
        return self._initializers[value]

    def _value_info(self, tensor: Tensor) -> onnx.ValueInfoProto:
        dtype, shape, _ = tensor.spec
        return helper.make_tensor_value_info(self._names[tensor], element_type(dtype.base), shape)
