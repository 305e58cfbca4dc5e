"""The control flow ops of the tf dialect that hold their branches and loop bodies as regions.

No graph has them: TensorFlow's pipelines make them from If, Case and While. Unlike a function,
a region may use any value that is defined before the op.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Self

from xdsl.dialects.builtin import LocationAttr
from xdsl.ir import Attribute, Block, Dialect, OpTraits, Region, SSAValue
from xdsl.traits import IsTerminator

from tf_translate.dialect.ir import dtypes, tf
from tf_translate.dialect.ir.attributes import python_value
from tf_translate.dialect.ir.op_checks import CheckedOp, OperandAt, check_count, check_dtype
from tf_translate.dialect.ir.schema import builtin_names
from tf_translate.dialect.ir.tensors import dtypes_agree, spec_of
from tf_translate.dialect.ir.traits import Effect, HasEffect


class RegionYieldOp(CheckedOp):
    """Ends a region, with its results: `"tf.Yield"(%y) : (tensor<f32>) -> ()`."""

    name = "tf.Yield"
    traits = OpTraits(lambda: (IsTerminator(),))

    def check(self) -> None:
        check_count("result", 0, len(self.results))
        check_count("region", 0, len(self.regions))
        parent = self.parent_op()
        if not isinstance(parent, RegionOp | tf.TFOp):  # An unknown op may have regions too.
            raise ValueError("must be directly inside a region of a tf op")
        super().check()


class RegionOp(CheckedOp):
    """Each region is one block that ends with a tf.Yield."""

    traits = OpTraits(lambda: (HasEffect(Effect.PURE),))
    property_kinds: ClassVar = {"is_stateless": "bool"}
    required_properties = ("is_stateless",)

    @classmethod
    def around(
        cls,
        operands: Sequence[SSAValue],
        result_types: Sequence[Attribute],
        blocks: Sequence[Block],
        attrs: dict[str, Attribute],
        location: LocationAttr | None = None,
    ) -> Self:
        """Make the op with a region for each block. Properties are sorted out of `attrs`."""
        return cls.create(
            operands=operands,
            result_types=result_types,
            properties={name: attrs[name] for name in attrs if name in cls.property_kinds},
            attributes={name: attrs[name] for name in attrs if name not in cls.property_kinds},
            regions=[Region(block) for block in blocks],
            location=location,
        )

    @property
    def blocks(self) -> list[Block]:
        return [region.block for region in self.regions]

    @property
    def is_stateless(self) -> bool:
        return bool(python_value(self.properties["is_stateless"]))

    def check(self) -> None:
        super().check()
        for index, region in enumerate(self.regions):
            if len(region.blocks) != 1 or not isinstance(region.block.last_op, RegionYieldOp):
                raise ValueError(f"region {index} must be one block that ends with tf.Yield")


def yielded(block: Block) -> Sequence[SSAValue]:
    """The results of a region."""
    assert block.last_op is not None
    return block.last_op.operands


class _Branching(RegionOp):
    def check(self) -> None:
        check_count("operand", 1, len(self.operands))
        super().check()
        for index, block in enumerate(self.blocks):
            if block.args:
                raise ValueError(f"region {index} must have no arguments")
            _check_dtypes(f"the results of region {index}", yielded(block), self.results)


class IfRegionOp(_Branching):
    """Runs its first region if the condition is true, and else the second.

    %y = "tf.IfRegion"(%condition) <{is_stateless = true}> ({...}, {...}) : (tensor<i1>) -> ...
    """

    name = "tf.IfRegion"
    condition = OperandAt(0)
    property_kinds: ClassVar = {
        **RegionOp.property_kinds,
        "_then_func_name": "string",
        "_else_func_name": "string",
    }

    def check(self) -> None:
        check_count("region", 2, len(self.regions))
        super().check()
        _check_condition(self.condition)


class CaseRegionOp(_Branching):
    """Runs the region that the index picks, or the last one if the index is out of range.

    %y = "tf.CaseRegion"(%index) <{is_stateless = true}> ({...}, {...}) : (tensor<i32>) -> ...
    """

    name = "tf.CaseRegion"
    index = OperandAt(0)

    def check(self) -> None:
        if not self.regions:
            raise ValueError("needs at least 1 region")
        super().check()
        check_dtype(self.index, "index", dtypes.INT32)
        if spec_of(self.index.type).shape:
            raise ValueError(f"the index is a {self.index.type}, but must be a scalar")


class WhileRegionOp(RegionOp):
    """Runs its second region on the loop's values for as long as the first yields true for them.

    After its boolean, the first region may yield its arguments again.

    %y = "tf.WhileRegion"(%x) <{is_stateless = true}> ({^bb0(%a: ...): ...}, {^bb0(%b: ...): ...})
    """

    name = "tf.WhileRegion"
    property_kinds: ClassVar = {
        **RegionOp.property_kinds,
        "parallel_iterations": "int",
        "shape_invariant": "unit",
    }

    @property
    def condition(self) -> Block:
        return self.regions[0].block

    @property
    def body(self) -> Block:
        return self.regions[1].block

    def check(self) -> None:
        check_count("region", 2, len(self.regions))
        super().check()
        iterations = self.properties.get("parallel_iterations")
        if iterations is not None and python_value(iterations) < 1:
            raise ValueError("attribute 'parallel_iterations' must be at least 1")
        given = tuple(yielded(self.condition))
        if not given or given[1:] not in ((), self.condition.args):
            raise ValueError("the condition must yield a boolean, and then no or all its arguments")
        _check_condition(given[0])
        _check_dtypes("the operands", self.operands, self.results)
        _check_dtypes("the condition's arguments", self.condition.args, self.results)
        _check_dtypes("the body's arguments", self.body.args, self.results)
        _check_dtypes("the body's results", yielded(self.body), self.results)


def _check_condition(value: SSAValue) -> None:
    check_dtype(value, "condition", dtypes.BOOL)
    if spec_of(value.type).shape != ():
        raise ValueError(f"the condition is a {value.type}, but must be a scalar")


def _check_dtypes(subject: str, values: Sequence[SSAValue], results: Sequence[SSAValue]) -> None:
    given, wanted = ([spec_of(value.type).dtype for value in side] for side in (values, results))
    if len(given) != len(wanted) or not all(map(dtypes_agree, given, wanted)):
        raise ValueError(f"{subject} are {given}, but the op's results are {wanted}")


REGION_OPS = IfRegionOp, CaseRegionOp, WhileRegionOp, RegionYieldOp


def dialect() -> Dialect:
    """The whole tf dialect, with a class for each built-in op, as stock xDSL tools need it."""
    return Dialect("tf", [*map(tf.op_class, builtin_names()), *REGION_OPS])
