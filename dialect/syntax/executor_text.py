"""The custom syntax of the tf_executor ops that have no body.

A short form names one type and implies the rest. Where that would not read back as the same op,
the long form is used, or None is returned to ask for the generic form.
"""

from collections.abc import Callable, Sequence
from typing import Any

from xdsl.ir import Attribute, Operation, SSAValue

from tf_translate.dialect.ir import dtypes, tf_executor
from tf_translate.dialect.ir.tensors import spec_of, tensor_type
from tf_translate.dialect.ir.tf_executor import DEFAULT_PARALLEL_ITERATIONS, EnterOp, ExecutorOp
from tf_translate.dialect.ir.xdsl_compat import operands_of, type_of
from tf_translate.dialect.syntax.attribute_text import AttributeText
from tf_translate.dialect.syntax.value_names import ValueNames


class ExecutorText:
    def __init__(self, names: ValueNames, attributes: AttributeText) -> None:
        self._names = names
        self._attributes = attributes
        self._predicate = tensor_type(dtypes.BOOL, ())
        self._index = tensor_type(dtypes.INT32, ())
        self.forms: dict[type[Operation], Callable[[Any], str | None]] = {
            tf_executor.FetchOp: self.typed_operands,
            tf_executor.YieldOp: self.typed_operands,
            tf_executor.SwitchOp: self._switch,
            tf_executor.SwitchNOp: self._switch_n,
            tf_executor.MergeOp: self._merge,
            tf_executor.EnterOp: self._enter,
            tf_executor.ExitOp: self._exit,
            tf_executor.LoopCondOp: self._loop_cond,
            tf_executor.NextIterationSourceOp: self._source,
            tf_executor.NextIterationSinkOp: self._sink,
            tf_executor.ControlTriggerOp: lambda op: f" {self._names.uses(operands_of(op))}",
        }
        """The text between an op's name and its attributes."""

    def typed_operands(self, op: Operation) -> str:
        operands = operands_of(op)
        types = self._attributes.joined(map(type_of, operands))
        return f" {self._names.uses(operands)} : {types}" if operands else ""

    def _types(
        self, op: ExecutorOp, operands: Sequence[Attribute], results: Sequence[Attribute]
    ) -> str:
        """The first result's type if the data types are the given ones, else all types."""
        if _have_types(op.data_operands, operands) and _have_types(op.data_results, results):
            return self._attributes.text(results[0])
        return self._attributes.function_type(op.operand_types, op.result_types)

    def _operands(self, op: Operation) -> str:
        return f" {self._names.uses(operands_of(op))}"

    def _switch(self, op: ExecutorOp) -> str:
        data = op.results[0].type
        return f"{self._operands(op)} : {self._types(op, (data, self._predicate), (data, data))}"

    def _merge(self, op: ExecutorOp) -> str:
        data = op.results[0].type
        return f"{self._operands(op)} : {self._types(op, (data, data), (data, self._index))}"

    def _loop_cond(self, op: ExecutorOp) -> str:
        data = op.results[0].type
        return f"{self._operands(op)} : {self._types(op, (data,), (data,))}"

    def _enter(self, op: EnterOp) -> str:
        data = op.results[0].type
        text = f"{self._operands(op)} frame {self._attributes.text(op.properties['frame_name'])}"
        if op.parallel_iterations != DEFAULT_PARALLEL_ITERATIONS:
            text += f" parallel_iterations {op.parallel_iterations}"
        if op.is_constant:
            text += " constant "
        return f"{text} : {self._types(op, (data,), (data,))}"

    def _exit(self, op: ExecutorOp) -> str | None:
        data = op.results[0].type
        if not _have_types(op.data_operands, (data,)):
            return None
        return f"{self._operands(op)} : {self._attributes.text(data)}"

    def _switch_n(self, op: ExecutorOp) -> str | None:
        data, results = op.results[0].type, op.data_results
        # Before inference TensorFlow prints this form too, though it cannot read it back.
        is_uninferred = spec_of(data).shape is None and op.operands[0].type != data
        fits = is_uninferred or _have_types(op.data_operands, (data, self._index))
        if not (fits and _have_types(results, [data] * len(results))):
            return None
        controls = f" ({self._names.uses(op.control_operands)})" if op.control_operands else ""
        operands = self._names.uses(op.data_operands)
        return f" {operands} of {len(results)}{controls} : {self._attributes.text(data)}"

    def _source(self, op: ExecutorOp) -> str:
        return f" : {self._attributes.text(op.results[0].type)}"

    def _sink(self, op: ExecutorOp) -> str:
        token, *rest = operands_of(op)
        data = self._attributes.text(rest[0].type)
        return f"[{self._names.use(token)}] {self._names.uses(rest)} : {data}"


def _have_types(values: Sequence[SSAValue], types: Sequence[Attribute]) -> bool:
    return tuple(map(type_of, values)) == tuple(types)
