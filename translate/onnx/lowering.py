"""Lower a flat function to a graph, with the shared driver."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation

from tf_translate.dialect.analysis.interface import named_inputs, output_names
from tf_translate.dialect.decompositions.lowering import Lowering
from tf_translate.dialect.decompositions.unsupported import UnsupportedError
from tf_translate.dialect.evaluator.session import initialized_resources
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.locations import node_name, place_of
from tf_translate.dialect.ir.rules import Rule
from tf_translate.dialect.ir.tensors import TensorSpec, spec_of
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.translate.onnx import builder
from tf_translate.translate.onnx.builder import Destination, Value, destination, writing_to
from tf_translate.translate.onnx.complex_numbers import (
    PARTWISE_OPS,
    complex_constant,
    is_complex,
    partwise,
)
from tf_translate.translate.onnx.graph import Graph
from tf_translate.translate.onnx.registry import ONNX_RULES
from tf_translate.translate.onnx.signatures import ELEMENT_TYPES


class OnnxLowering(Lowering[Value]):
    rules = ONNX_RULES

    def __init__(self, module: ModuleOp, opset: int) -> None:
        super().__init__(module)
        self.opset = opset
        self._resources = initialized_resources(module)

    def graph_of(self, function: FuncOp) -> Graph:
        inputs = {name: spec_of(value.type) for name, value in named_inputs(function).items()}
        for name, spec in inputs.items():
            _check_end(function, f"the input '{name}'", spec)
        arguments = list(map(builder.new_value, inputs.values()))
        graph = Graph([argument.tensor for argument in arguments])
        with writing_to(Destination(graph, self.opset)):
            results = self.lower_function(function, arguments)
            self.unsupported.raise_if_any("converted to ONNX")
            for name, result in zip(output_names(function), results, strict=True):
                _check_end(function, f"the output '{name}'", result.spec)
            builder.set_outputs(graph, results)
        graph.prune()
        return graph

    def constant(self, value: TensorAttr, op: Operation) -> Value:
        source = node_name(op) or ""
        if value.spec.dtype.kind == "complex":
            return complex_constant(value, source)
        return builder.constant(value, source=source)

    def stand_in(self, spec: TensorSpec) -> Value:
        if spec.dtype.kind != "complex":
            return builder.new_value(spec)
        part = builder.new_value(spec._replace(dtype=spec.dtype.part))
        return Value(spec, None, (part, part))

    def apply(self, rule: Rule, op: TFOp, operands: Sequence[Value], **extras: Any) -> list[Value]:
        def run(given: Sequence[Value]) -> list[Value]:
            return rule.apply(
                op, given, op=op, opset=self.opset, resources=self._resources, **extras
            )

        with writing_to(replace(destination(), source=node_name(op) or "")):
            if op.schema.name in PARTWISE_OPS and any(map(is_complex, operands)):
                return partwise(run, operands)
            return run(operands)


def _check_end(function: FuncOp, subject: str, spec: TensorSpec) -> None:
    if spec.dtype.base not in ELEMENT_TYPES:
        cause = f"{subject} is {spec.dtype}, and ONNX Runtime has no such tensors"
        raise UnsupportedError(cause, place_of(function))
    if spec.shape is None:
        cause = f"the rank of {subject} is unknown, and ONNX needs it"
        hint = "give the ranks of the inputs with -tf-input-shapes, with ? for a size that may vary"
        raise UnsupportedError(cause, place_of(function), hint=hint)
