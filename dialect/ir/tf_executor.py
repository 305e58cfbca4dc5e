"""The tf_executor dialect: dataflow graphs, with control edges and TF1 control flow.

Every node gives a control value as its last result, and takes control values after its data.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from xdsl.dialects.builtin import LocationAttr
from xdsl.ir import Attribute, Block, Dialect, Operation, OpResult, OpTraits, SSAValue
from xdsl.traits import HasParent, IsTerminator

from tf_translate.dialect.ir import dtypes, op_checks
from tf_translate.dialect.ir.attributes import python_value
from tf_translate.dialect.ir.op_checks import CheckedOp, OperandAt, ResultAt, check_forwarding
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
    traits = OpTraits(lambda: (HasParent(GraphOp),))

    data_counts: ClassVar[tuple[int | None, int | None]] = 1, 1
    """How many operands and results there are besides control values; None for any number."""
    has_control_result: ClassVar[bool] = True
    region_count: ClassVar[int] = 0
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
        operand_count, result_count = len(self.data_operands), len(self.data_results)
        if any(map(is_control, operands_of(self)[:operand_count])):
            raise ValueError("control operands must come after data operands")
        control_count = len(self.results) - result_count
        op_checks.check_count("data operand", self.data_counts[0], operand_count)
        op_checks.check_count("data result", self.data_counts[1], result_count)
        op_checks.check_count("control result", int(self.has_control_result), control_count)
        op_checks.check_count("region", self.region_count, len(self.regions))
        if self.has_control_result and not is_control(self.control):
            raise ValueError("the control result must come last")
        super().check()
        self.check_data()

    def check_data(self) -> None:
        """What is left to check once there are as many operands and results as there should be."""
        check_forwarding(self.data_operands, self.data_results)


class FetchOp(ExecutorOp):
    """Ends a graph, with its results and then the nodes that must have run.

    tf_executor.fetch %y, %checked : tensor<f32>, !tf_executor.control
    """

    name = "tf_executor.fetch"
    traits = OpTraits(lambda: (HasParent(GraphOp), IsTerminator()))
    data_counts = None, 0
    has_control_result = False


class YieldOp(ExecutorOp):
    """Ends an island, with its results: `tf_executor.yield %y : tensor<f32>`."""

    name = "tf_executor.yield"
    traits = OpTraits(lambda: (HasParent(IslandOp), IsTerminator()))
    data_counts = None, 0
    has_control_result = False


class _Container(ExecutorOp):
    data_counts = 0, None
    region_count = 1
    terminator_class: ClassVar[type[ExecutorOp]]

    @property
    def body(self) -> Block:
        return body_of(self)

    @property
    def terminator(self) -> ExecutorOp:
        last = body_of(self).last_op
        assert isinstance(last, ExecutorOp)
        return last

    def check_data(self) -> None:
        op_checks.check_body(self, self.terminator_class)
        op_checks.check_results(self.terminator.data_operands, self.data_results)


class GraphOp(_Container):
    """Runs each of its nodes once the node's inputs are ready.

    %y = tf_executor.graph { ... tf_executor.fetch %x : tensor<f32> }
    """

    name = "tf_executor.graph"
    traits = OpTraits(tuple)
    has_control_result = False
    result_names = ()
    terminator_class = FetchOp

    @classmethod
    def around(cls, nodes: Sequence[Operation], fetches: Sequence[SSAValue]) -> GraphOp:
        """A graph of `nodes` that fetches data values and then control values."""
        graph = new_op(cls, (), [value.type for value in fetches if not is_control(value)], {}, {})
        add_body(graph, [*nodes, new_op(FetchOp, fetches, (), {}, {})])
        return graph

    def check_data(self) -> None:
        if isinstance(self.parent_op(), GraphOp):
            raise ValueError("cannot be directly inside another tf_executor.graph")
        super().check_data()


class IslandOp(_Container):
    """Runs its ops in order, once its control operands are ready.

    %y, %done = tf_executor.island(%ready) wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    """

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
    """Passes its data on to the output that the predicate picks. The other one is dead.

    %false, %true, %done = tf_executor.Switch %data, %predicate : tensor<f32>
    """

    name = "tf_executor.Switch"
    data, predicate = OperandAt(0), OperandAt(1)
    false_output, true_output = ResultAt(0), ResultAt(1)
    data_counts = 2, 2
    result_names = ("falseOutput", "trueOutput", "control")

    def check_data(self) -> None:
        op_checks.check_dtype(self.predicate, "predicate", dtypes.BOOL)
        check_forwarding([self.data], self.data_results)


class SwitchNOp(ExecutorOp):
    """Passes its data on to the output that the index picks. The others are dead.

    %outputs:3, %done = tf_executor._SwitchN %data, %index of 3 : tensor<f32>
    """

    name = "tf_executor._SwitchN"
    data, index = OperandAt(0), OperandAt(1)
    data_counts = 2, None
    result_names = ("outputs", "control")
    property_kinds: ClassVar = {"num_outs": "int"}
    required_properties = ("num_outs",)

    def check_data(self) -> None:
        count = len(self.data_results)
        if not count or python_value(self.properties["num_outs"]) != count:
            raise ValueError(f"'num_outs' must be the number of outputs, {count}, and above 0")
        op_checks.check_dtype(self.index, "index", dtypes.INT32)
        check_forwarding([self.data], self.data_results)


class MergeOp(ExecutorOp):
    """Passes on the one of its data operands that is not dead, and tells which.

    %output, %value_index, %done = tf_executor.Merge %first, %second : tensor<f32>
    """

    name = "tf_executor.Merge"
    output, value_index = ResultAt(0), ResultAt(1)
    data_counts = None, 2
    result_names = ("output", "value_index", "control")

    def check_data(self) -> None:
        if not self.data_operands:
            raise ValueError("needs at least 1 data operand")
        op_checks.check_dtype(self.value_index, "value index", dtypes.INT32)
        check_forwarding(self.data_operands, [self.output])


class EnterOp(ExecutorOp):
    """Passes a value into a loop's frame: to the first iteration, or to all if it is `constant`.

    %output, %done = tf_executor.Enter %data frame "loop" constant : tensor<f32>
    """

    name = "tf_executor.Enter"
    data, output = OperandAt(0), ResultAt(0)
    property_kinds: ClassVar = {
        "frame_name": "string",
        "is_constant": "bool",
        "parallel_iterations": "int",
    }
    required_properties = ("frame_name",)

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


class ExitOp(ExecutorOp):
    """Passes a value out of its frame: `%output, %done = tf_executor.Exit %data : tensor<f32>`."""

    name = "tf_executor.Exit"
    data, output = OperandAt(0), ResultAt(0)


class LoopCondOp(ExecutorOp):
    """Marks a loop's condition: `%output, %done = tf_executor.LoopCond %data : tensor<i1>`."""

    name = "tf_executor.LoopCond"
    data, output = OperandAt(0), ResultAt(0)

    def check_data(self) -> None:
        op_checks.check_dtype(self.data, "condition", dtypes.BOOL)
        super().check_data()


class NextIterationSourceOp(ExecutorOp):
    """The head of a back edge: it gives what its sink got in the iteration before.

    %output, %token, %done = tf_executor.NextIteration.Source : tensor<f32>
    """

    name = "tf_executor.NextIteration.Source"
    output, token = ResultAt(0), ResultAt(1)
    data_counts = 0, 2
    result_names = ("output", "token", "control")

    @property
    def sink(self) -> NextIterationSinkOp:
        user = self.token.get_user_of_unique_use()
        assert isinstance(user, NextIterationSinkOp)
        return user

    def check_data(self) -> None:
        user = self.token.get_user_of_unique_use()
        if self.token.type != TOKEN or not isinstance(user, NextIterationSinkOp):
            raise ValueError("its token must be used once, by a NextIteration.Sink")


class NextIterationSinkOp(ExecutorOp):
    """The tail of a back edge: `tf_executor.NextIteration.Sink[%token] %data : tensor<f32>`."""

    name = "tf_executor.NextIteration.Sink"
    token, data = OperandAt(0), OperandAt(1)
    data_counts = 2, 0
    has_control_result = False

    @property
    def source(self) -> NextIterationSourceOp:
        owner = self.token.owner
        assert isinstance(owner, NextIterationSourceOp)
        return owner

    def check_data(self) -> None:
        if self.token.type != TOKEN or not isinstance(self.token.owner, NextIterationSourceOp):
            raise ValueError("its first operand must be the token of a NextIteration.Source")
        check_forwarding([self.data], [self.source.output])


class ControlTriggerOp(ExecutorOp):
    """Fires when its inputs are done, even dead ones: `%done = tf_executor.ControlTrigger %a`."""

    name = "tf_executor.ControlTrigger"
    data_counts = 0, 0
    result_names = ()


NODE_CLASSES: dict[str, type[ExecutorOp]] = {
    **dict.fromkeys(("Switch", "RefSwitch"), SwitchOp),
    "_SwitchN": SwitchNOp,
    **dict.fromkeys(("Merge", "RefMerge", "_XlaMerge"), MergeOp),
    **dict.fromkeys(("Enter", "RefEnter"), EnterOp),
    **dict.fromkeys(("Exit", "RefExit"), ExitOp),
    "LoopCond": LoopCondOp,
    **dict.fromkeys(("NextIteration", "RefNextIteration"), NextIterationSinkOp),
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
    result_types = (*data_types, CONTROL) if cls.has_control_result else data_types
    properties = {name: value for name, value in attrs.items() if name in cls.property_kinds}
    others = {name: value for name, value in attrs.items() if name not in properties}
    return new_op(cls, operands, result_types, properties, others, location)


_OTHER_OPS = GraphOp, IslandOp, YieldOp, FetchOp, NextIterationSourceOp
TFExecutor = Dialect(
    "tf_executor", [*_OTHER_OPS, *dict.fromkeys(NODE_CLASSES.values())], [ControlType, TokenType]
)
