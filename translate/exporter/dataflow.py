"""The dataflow of the functions that a graph can hold."""

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import CallOp, FuncOp
from xdsl.ir import Operation, SSAValue

from tf_translate.dialect.analysis.dataflow import Dataflow
from tf_translate.dialect.analysis.ordering import Ordering
from tf_translate.dialect.ir.editing import cloned
from tf_translate.dialect.ir.functions import nested_ops
from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.ir.tensors import find_spec
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_executor import ExecutorOp
from tf_translate.dialect.ir.tf_regions import RegionOp
from tf_translate.dialect.transforms.region_control_flow import outline_regions


def without_regions(module: ModuleOp) -> ModuleOp:
    """The module, or if it has control flow with regions, a copy that has functions for them."""
    if any(isinstance(op, RegionOp) for op in nested_ops(module)):
        module = cloned(module)
        outline_regions(module)
    return module


class Dataflows(Ordering):
    def of(self, function: FuncOp) -> Dataflow:
        """Raises TranslateError for a function that has no graph form."""
        if len(function.body.blocks) != 1:
            held = "several blocks" if function.body.blocks else "no body"
            raise error_at(function, f"a function with {held} has no graph form")
        _require_tensors(function, function.args)
        flow = super().of(function)
        for op in (node.op for node in flow.nodes if node.op is not None):
            if op.regions or not isinstance(op, TFOp | ExecutorOp | CallOp):
                held = "an op with regions" if op.name.startswith("tf.") else f"'{op.name}'"
                raise error_at(op, f"{held} has no graph form")
            if not isinstance(op, ExecutorOp):
                _require_tensors(op, op.results)
        return flow


def _require_tensors(owner: Operation, values: tuple[SSAValue, ...]) -> None:
    for value in values:
        if find_spec(value.type) is None:
            raise error_at(owner, f"a value of type {value.type} has no graph form")
