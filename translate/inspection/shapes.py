"""What the importer and shape inference make of a graph, once its weights are taken out."""

import warnings
from collections.abc import Sequence
from typing import NamedTuple

from tf_translate.dialect.ir.conventions import OUTPUT_SHAPES
from tf_translate.dialect.ir.functions import MAIN, functions_of
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.tensors import TensorSpec, find_spec
from tf_translate.dialect.ir.tf_executor import GraphOp
from tf_translate.dialect.support.diagnostics import Diagnostic, TranslateError, TranslateWarning
from tf_translate.translate.graphdef.index import GraphIndex
from tf_translate.translate.importer.graphs import import_graph_def
from tf_translate.translate.inspection.nodes import declared_spec
from tf_translate.translate.inspection.report import StaticShapes
from tf_translate.translate.inspection.weights import constant_tensors, is_sound_weight
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import listed_shapes
from tf_translate.translate.protos.tensor_protos import spec_from


class Trial(NamedTuple):
    diagnostics: list[Diagnostic]
    error: TranslateError | None
    static_shapes: StaticShapes
    results: dict[str, list[TensorSpec]]
    """The types of each node's outputs in the main graph. Empty if it does not import."""


def try_import(graph_def: Proto, index: GraphIndex, op_defs: Sequence[Proto]) -> Trial:
    """The graph loses its weights: each is imported as a Placeholder, so that none is decoded."""
    emptied = []
    for _, node, tensor, spec in constant_tensors(index):
        is_declared = "dtype" in node.attr and node.attr["dtype"].type == tensor.dtype
        if is_declared and is_sound_weight(tensor, spec):
            node.op = "Placeholder"
            node.attr["shape"].shape.CopyFrom(tensor.tensor_shape)
            del node.attr["value"]
            emptied.append(node)
    module = error = None
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", TranslateWarning)
        try:
            module = import_graph_def(graph_def, op_defs=op_defs)
        except TranslateError as raised:
            error = raised
    for node in emptied:
        node.op = "Const"
    said: list[Diagnostic] = [w.message for w in caught if isinstance(w.message, TranslateWarning)]
    if module is None:
        return Trial(said, error, _recorded_shapes(index), {})
    results: dict[str, list[TensorSpec]] = {}
    static = total = 0
    for symbol, function in functions_of(module).items():
        graph = function.body.block.first_op
        for op in graph.body.ops if isinstance(graph, GraphOp) else ():
            specs = [found for value in op.results if (found := find_spec(value.type))]
            total += len(specs)
            static += sum(spec.is_static for spec in specs)
            if symbol == MAIN and specs:
                results[node_name(op) or ""] = specs
    return Trial(said, None, StaticShapes(static, total, is_inferred=True), results)


def _recorded_shapes(index: GraphIndex) -> StaticShapes:
    """A node that records no shapes counts as one tensor."""
    specs = []
    for _, node in index.all_nodes():
        schema = index.sound_schema(node.op)
        if OUTPUT_SHAPES in node.attr:
            specs += [spec_from(0, shape) for shape in listed_shapes(node.attr)]
        elif schema is None or schema.outputs:
            specs.append(declared_spec(node))
    return StaticShapes(sum(spec.is_static for spec in specs), len(specs), is_inferred=False)
