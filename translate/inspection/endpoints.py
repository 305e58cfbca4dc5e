"""A graph's inputs and likely outputs, and the tensors of its signatures."""

from collections.abc import Iterator, Mapping

from tf_translate.dialect.analysis.outputs import INPUT_OPS, Endpoints, NodeSketch, guess_endpoints
from tf_translate.dialect.ir.dtypes import STRING
from tf_translate.translate.graphdef.index import Body, GraphIndex
from tf_translate.translate.graphdef.signatures import dense_tensors, entry_points
from tf_translate.translate.inspection.nodes import census, declared_spec, is_variable_argument
from tf_translate.translate.inspection.report import Signature, Tensor
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import attr_of


def find_endpoints(body: Body, saver: Proto) -> Endpoints:
    nodes = body.nodes
    saver_names = saver.filename_tensor_name, saver.save_tensor_name, saver.restore_op_name
    ends = guess_endpoints(
        {name: _sketch(body, node) for name, node in nodes.items()},
        [body.tensor(name).node for name in saver_names if name],
    )
    inputs = [name for name in ends.inputs if not is_variable_argument(nodes[name])]
    outputs = [name for name, node in nodes.items() if node.op == "_Retval"]
    for names in (inputs, outputs) if outputs else ():
        names.sort(key=lambda name: attr_of(nodes[name], "index").i)
    return ends._replace(inputs=inputs, outputs=outputs or ends.outputs)


def _sketch(body: Body, node: Proto) -> NodeSketch:
    edges = list(map(body.tensor, node.input))
    return NodeSketch(
        node.op,
        [edge.node for edge in edges if not edge.is_control],
        [edge.node for edge in edges if edge.is_control],
        is_text=node.op in INPUT_OPS and declared_spec(node).dtype is STRING,
    )


def read_signatures(meta_graph: Proto, index: GraphIndex) -> Iterator[Signature]:
    for name, signature in entry_points(meta_graph).items():
        inputs = _described(index.main, signature.inputs)
        outputs = _described(index.main, signature.outputs)
        fetched, fed = ([tensor.name for tensor in side.values()] for side in (outputs, inputs))
        nodes = list(index.main.upstream(fetched, fed).values())
        for function in index.reachable(nodes, gradients=False):
            nodes += index.functions[function].node_defs
        nodes += filter(None, map(index.main.source, set(fed)))
        yield Signature(name, signature.method_name, inputs, outputs, census(index, nodes))


def _described(body: Body, infos: Mapping[str, Proto]) -> dict[str, Tensor]:
    described = {}
    for tensor in dense_tensors(infos):
        node = body.source(tensor.name)
        described[tensor.key] = Tensor.of(tensor.name, node and node.op, tensor.spec)
    return described
