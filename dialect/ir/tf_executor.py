"""The tf_executor dialect: dataflow graphs, with control edges and TF1 control flow.

Every node gives a control value as its last result, and takes control values after its data.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from xdsl.dialects.builtin import LocationAttr
from xdsl.ir import Attribute, Block, Dialect, Operation, OpResult, OpTraits, SSAValue
from xdsl.traits import IsTerminator

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.attributes import python_value
from tf_translate.dialect.ir.op_checks import (
    CheckedOp,
    check_body,
    check_count,
    check_dtype,
    check_forwarding,
    check_properties,
    check_results,
)
from tf_translate.dialect.ir.tf_type import PlainType
from tf_translate.dialect.ir.xdsl_compat import (
    UNKNOWN_LOCATION,
    add_body,
    body_of,
    item_at,
    new_op,
    next_op,
    operands_of,
    type_of,
)


class ControlType(PlainType):
    name = "tf_executor.control"


class TokenType(PlainType):
    """Ties the two halves of a NextIteration together."""

    name = "tf_executor.token"


CONTROL = ControlType()
TOKEN = TokenType()
DEFAULT_PARALLEL_ITERATIONS = 10


def is_control(value: SSAValue) -> bool:
    return type(type_of(value)) is ControlType


class ExecutorOp(CheckedOp):
    traits = OpTraits(tuple)

    data_operand_count: ClassVar[int | None] = 1
    """None for any number."""
    data_result_count: ClassVar[int | None] = 1
    has_control_result: ClassVar[bool] = True
    has_body: ClassVar[bool] = False
    result_names: ClassVar[tuple[str, ...]] = ("output", "control")
    """What the printer calls the results. `outputs` stands for all but the last."""

    @property
    def data_operands(self) -> list[SSAValue]:
        return [value for value in operands_of(self) if not is_control(value)]

    @property
    def control_operands(self) -> list[SSAValue]:
        return [value for value in operands_of(self) if is_control(value)]

    @property
    def data_results(self) -> list[OpResult]:
        return [value for value in self.results if not is_control(value)]

    @property
    def control(self) -> OpResult:
        return item_at(self.results, -1)

    def check(self) -> None:
        operands, results = self.data_operands, self.data_results
        if any(map(is_control, operands_of(self)[: len(operands)])):
            raise ValueError("control operands must come after data operands")
        controls = len(self.results) - len(results)
        check_count("data operand", self.data_operand_count, len(operands))
        check_count("data result", self.data_result_count, len(results))
        check_count("control result", int(self.has_control_result), controls)
        check_count("region", int(self.has_body), len(self.regions))
        if self.has_control_result and not is_control(self.control):
            raise ValueError("the control result must come last")
        self.check_parent(self.parent_op())
        self.check_data(operands, results)

    def check_parent(self, parent: Operation | None) -> None:
        if not isinstance(parent, GraphOp):
            raise ValueError("must be directly inside a tf_executor.graph")

    def check_data(self, operands: Sequence[SSAValue], results: Sequence[SSAValue]) -> None:
        check_forwarding(operands, results)


class _Terminator(ExecutorOp):
    traits = OpTraits(lambda: (IsTerminator(),))
    data_operand_count = None
    data_result_count = 0
    has_control_result = False

    def check_data(self, operands: Sequence[SSAValue], results: Sequence[SSAValue]) -> None:
        if next_op(self) is not None:
            raise ValueError("must be the last op of its block")


class FetchOp(_Terminator):
    """Ends a graph, with its results and then the nodes that must have run."""

    name = "tf_executor.fetch"


class YieldOp(_Terminator):
    """Ends an island, with its results."""

    name = "tf_executor.yield"

    def check_parent(self, parent: Operation | None) -> None:
        if not isinstance(parent, IslandOp):
            raise ValueError("must be directly inside a tf_executor.island")


class _Container(ExecutorOp):
    data_operand_count = 0
    data_result_count = None
    has_body = True
    terminator_class: ClassVar[type[_Terminator]]

    @property
    def body(self) -> Block:
        return body_of(self)

    @property
    def terminator(self) -> ExecutorOp:
        last = body_of(self).last_op
        assert isinstance(last, ExecutorOp)
        return last

    def check_data(self, operands: Sequence[SSAValue], results: Sequence[SSAValue]) -> None:
        check_body(self, self.terminator_class)
        check_results(self.terminator.data_operands, results)


class GraphOp(_Container):
    name = "tf_executor.graph"
    has_control_result = False
    result_names = ()
    terminator_class = FetchOp

    @classmethod
    def around(cls, nodes: Sequence[Operation], fetches: Sequence[SSAValue]) -> GraphOp:
        """A graph of `nodes` that fetches data values and then control values."""
        graph = new_op(cls, (), [type_of(v) for v in fetches if not is_control(v)], {}, {})
        add_body(graph, [*nodes, new_op(FetchOp, fetches, (), {}, {})])
        return graph

    def check_parent(self, parent: Operation | None) -> None:
        if isinstance(parent, GraphOp):
            raise ValueError("cannot be directly inside another tf_executor.graph")


class IslandOp(_Container):
    """Runs its ops in order, once its control operands are ready."""

    name = "tf_executor.island"
    result_names = ("outputs", "control")
    terminator_class = YieldOp

    @classmethod
    def around(
        cls,
        ops: Sequence[Operation],
        yielded: Sequence[SSAValue],
        controls: Sequence[SSAValue] = (),
        location: LocationAttr = UNKNOWN_LOCATION,
    ) -> IslandOp:
        island = new_op(cls, controls, (*map(type_of, yielded), CONTROL), {}, {}, location)
        add_body(island, (*ops, new_op(YieldOp, yielded, (), {}, {}, location)))
        return island

    @classmethod
    def wrapping(cls, op: Operation, controls: Sequence[SSAValue] = ()) -> IslandOp:
        return cls.around((op,), op.results, controls, op.location)

    @property
    def wrapped(self) -> Operation | None:
        """The island's only op, if the island yields exactly its results."""
        block = body_of(self)
        first, last = block.first_op, block.last_op
        if first is None or last is None or next_op(first) is not last:
            return None
        return first if operands_of(last) == first.results else None


class SwitchOp(ExecutorOp):
    name = "tf_executor.Switch"
    data_operand_count = 2
    data_result_count = 2
    result_names = ("falseOutput", "trueOutput", "control")

    def check_data(self, operands: Sequence[SSAValue], results: Sequence[SSAValue]) -> None:
        check_dtype(operands[1], "predicate", dtypes.BOOL)
        check_forwarding(operands[:1], results)


class SwitchNOp(ExecutorOp):
    name = "tf_executor._SwitchN"
    data_operand_count = 2
    data_result_count = None
    result_names = ("outputs", "control")

    def check_data(self, operands: Sequence[SSAValue], results: Sequence[SSAValue]) -> None:
        count = self.get_attr_or_prop("num_outs")
        if count is None or not results or python_value(count) != len(results):
            raise ValueError(
                f"'num_outs' must be the number of outputs, {len(results)}, and above 0"
            )
        check_dtype(operands[1], "index", dtypes.INT32)
        check_forwarding(operands[:1], results)


class MergeOp(ExecutorOp):
    name = "tf_executor.Merge"
    data_operand_count = None
    data_result_count = 2
    result_names = ("output", "value_index", "control")

    def check_data(self, operands: Sequence[SSAValue], results: Sequence[SSAValue]) -> None:
        if not operands:
            raise ValueError("needs at least 1 data operand")
        check_dtype(results[1], "value index", dtypes.INT32)
        check_forwarding(operands, results[:1])


class EnterOp(ExecutorOp):
    name = "tf_executor.Enter"

    @property
    def frame_name(self) -> str:
        return str(python_value(self.properties["frame_name"]))

    @property
    def is_constant(self) -> bool:
        written = self.properties.get("is_constant")
        return written is not None and bool(python_value(written))

    @property
    def parallel_iterations(self) -> int:
        written = self.properties.get("parallel_iterations")
        return DEFAULT_PARALLEL_ITERATIONS if written is None else int(python_value(written))

    def check_data(self, operands: Sequence[SSAValue], results: Sequence[SSAValue]) -> None:
        check_properties(self, PROPERTIES[EnterOp], required=["frame_name"])
        check_forwarding(operands, results)


class ExitOp(ExecutorOp):
    name = "tf_executor.Exit"


class LoopCondOp(ExecutorOp):
    name = "tf_executor.LoopCond"

    def check_data(self, operands: Sequence[SSAValue], results: Sequence[SSAValue]) -> None:
        check_dtype(operands[0], "condition", dtypes.BOOL)
        check_forwarding(operands, results)


class NextIterationSourceOp(ExecutorOp):
    """The head of a back edge. Its results are the value, the token and control."""

    name = "tf_executor.NextIteration.Source"
    data_operand_count = 0
    data_result_count = 2
    result_names = ("output", "token", "control")

    @property
    def sink(self) -> NextIterationSinkOp:
        user = self.results[1].get_user_of_unique_use()
        assert isinstance(user, NextIterationSinkOp)
        return user

    def check_data(self, operands: Sequence[SSAValue], results: Sequence[SSAValue]) -> None:
        token = results[1]
        if token.type != TOKEN or not isinstance(
            token.get_user_of_unique_use(), NextIterationSinkOp
        ):
            raise ValueError("its token must be used once, by a NextIteration.Sink")


class NextIterationSinkOp(ExecutorOp):
    """The tail of a back edge. Its operands are the token, the value and any controls."""

    name = "tf_executor.NextIteration.Sink"
    data_operand_count = 2
    data_result_count = 0
    has_control_result = False

    @property
    def source(self) -> NextIterationSourceOp:
        owner = operands_of(self)[0].owner
        assert isinstance(owner, NextIterationSourceOp)
        return owner

    def check_data(self, operands: Sequence[SSAValue], results: Sequence[SSAValue]) -> None:
        token = operands[0]
        if token.type != TOKEN or not isinstance(token.owner, NextIterationSourceOp):
            raise ValueError("its first operand must be the token of a NextIteration.Source")
        check_forwarding(operands[1:], self.source.results[:1])


class ControlTriggerOp(ExecutorOp):
    """Fires when its inputs are done, even those on a branch not taken."""

    name = "tf_executor.ControlTrigger"
    data_operand_count = 0
    data_result_count = 0
    result_names = ()


PROPERTIES: dict[type[ExecutorOp], dict[str, str]] = {
    EnterOp: {"frame_name": "string", "is_constant": "bool", "parallel_iterations": "int"},
    SwitchNOp: {"num_outs": "int"},
}
"""The attributes that are stored as properties, with their kinds."""

NODE_CLASSES: dict[str, type[ExecutorOp]] = {
    "Switch": SwitchOp,
    "RefSwitch": SwitchOp,
    "_SwitchN": SwitchNOp,
    "Merge": MergeOp,
    "RefMerge": MergeOp,
    "_XlaMerge": MergeOp,
    "Enter": EnterOp,
    "RefEnter": EnterOp,
    "Exit": ExitOp,
    "RefExit": ExitOp,
    "LoopCond": LoopCondOp,
    "NextIteration": NextIterationSinkOp,
    "RefNextIteration": NextIterationSinkOp,
    "ControlTrigger": ControlTriggerOp,
}
"""The graph ops that become an op of this dialect instead of an island."""


def create_node(
    cls: type[ExecutorOp],
    operands: Sequence[SSAValue],
    data_types: Sequence[Attribute],
    attrs: dict[str, Attribute],
    location: LocationAttr = UNKNOWN_LOCATION,
) -> ExecutorOp:
    """Make an op without a body. The control result is added, and properties are sorted out."""
    declared = PROPERTIES.get(cls, {})
    return new_op(
        cls,
        operands,
        (*data_types, CONTROL) if cls.has_control_result else data_types,
        {name: value for name, value in attrs.items() if name in declared},
        {name: value for name, value in attrs.items() if name not in declared},
        location,
    )


TFExecutor = Dialect(
    "tf_executor",
    [
        GraphOp,
        IslandOp,
        YieldOp,
        FetchOp,
        NextIterationSourceOp,
        *dict.fromkeys(NODE_CLASSES.values()),
    ],
    [ControlType, TokenType],
)
