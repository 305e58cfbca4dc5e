"""What is known of each op beyond its signature, as xDSL traits from one table.

Ask `trait_of(op, CallLike)` of an op in IR, and `ops_with(Placeholder)` of nodes in a proto.
"""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import cache
from typing import TypeVar

from xdsl.dialects.func import CallOp
from xdsl.ir import Operation
from xdsl.traits import Commutative, ConstantLike, OpTrait, Pure

from tf_translate.dialect.ir.dtypes import RESOURCE
from tf_translate.dialect.ir.schema import OpSchema

TraitT = TypeVar("TraitT", bound=OpTrait)


class Effect(IntEnum):
    """Ordered, so that `max` gives the effect of several ops."""

    PURE = 0
    """The op may be merged, folded, moved and dropped."""
    READS = 1
    """It may be dropped if unused, but not merged, nor moved across a write."""
    WRITES = 2
    """It changes state, is random, may stop the run, or is unknown: it must stay as it is."""


@dataclass(frozen=True)
class HasEffect(OpTrait):
    """What the op itself does, apart from the functions that it calls. Every tf op has one."""

    effect: Effect


class CallKind(Enum):
    CALL = auto()
    """The one callee gets the operands and gives the results."""
    IF = auto()
    """The first callee runs if the first operand is true, and else the second."""
    CASE = auto()
    """The first operand is the index of the callee. Out of range, it picks the last."""
    WHILE = auto()
    """The callees are the condition and the body."""
    FOR = auto()
    """The body gets a counter before the values that are passed on."""
    BATCH = auto()
    """The callee gets the operands of several runs at once, so their sizes change."""


PLAIN_CALLS = CallKind.CALL, CallKind.IF, CallKind.CASE, CallKind.WHILE
"""The kinds whose callees take the very operands and give the very results, by position."""


@dataclass(frozen=True)
class CallLike(OpTrait):
    """The op passes its operands to functions."""

    kind: CallKind
    callees: tuple[str, ...]
    """The attributes that name the functions."""
    own_operands: int = 0
    """How many operands come before those that are passed on."""


@dataclass(frozen=True)
class Placeholder(OpTrait):
    """The op stands for a feed."""

    has_default: bool = False


@dataclass(frozen=True)
class Variable(OpTrait):
    """The op names a variable: by a handle, or as a ref to its memory."""

    is_ref: bool = False
    is_temporary: bool = False
    """It lasts for one run, and no checkpoint holds it."""


@dataclass(frozen=True)
class LookupTable(OpTrait):
    """The op gives the handle of a lookup table."""


@dataclass(frozen=True)
class MayAlias(OpTrait):
    """A result may share the memory of an operand."""


@dataclass(frozen=True)
class ForwardsOperands(MayAlias):
    """Each result is the operand at the same position."""


@dataclass(frozen=True)
class Elementwise(OpTrait):
    """Each element of the result comes from those at its position in the broadcast operands."""


@dataclass(frozen=True)
class OverwritesOperand(OpTrait):
    """The op writes into the memory of its first operand, which is not a ref."""


_BRANCHES = "then_branch", "else_branch"
_TABLE: dict[OpTrait, str] = {
    CallLike(CallKind.CALL, ("f",)): "LegacyCall PartitionedCall StatefulPartitionedCall",
    CallLike(CallKind.IF, _BRANCHES, 1): "If StatelessIf _If XlaIf",
    CallLike(CallKind.CASE, ("branches",), 1): "Case StatelessCase",
    CallLike(CallKind.WHILE, ("cond", "body")): "While StatelessWhile _While XlaWhile",
    CallLike(CallKind.FOR, ("body",), 3): "For",
    CallLike(CallKind.BATCH, ("f",)): "BatchFunction",
    ConstantLike(): "Const HostConst",
    Commutative(): "Maximum Minimum",  # Besides those whose signature says so.
    Placeholder(): "Placeholder PlaceholderV2",
    Placeholder(has_default=True): "PlaceholderWithDefault",
    Variable(): "VarHandleOp",
    Variable(is_ref=True): "Variable VariableV2",
    Variable(is_ref=True, is_temporary=True): "TemporaryVariable",
    LookupTable(): """
        HashTable HashTableV2 AnonymousHashTable
        MutableHashTable MutableHashTableV2 AnonymousMutableHashTable
        MutableHashTableOfTensors MutableHashTableOfTensorsV2 AnonymousMutableHashTableOfTensors
        MutableDenseHashTable MutableDenseHashTableV2 AnonymousMutableDenseHashTable""",
    ForwardsOperands(): "Identity IdentityN StopGradient PreventGradient",
    MayAlias(): """
        PlaceholderWithDefault Reshape Squeeze ExpandDims EnsureShape CheckNumerics Cast Bitcast
        Slice StridedSlice Split SplitV Unpack Transpose BroadcastTo Tile Pad PadV2 MirrorPad
        AddN Pack""",
    Elementwise(): """
        Identity StopGradient PreventGradient Cast ZerosLike OnesLike SelectV2 ClipByValue AddN
        Abs Neg Sign Floor Ceil Round Rint Square Sqrt Rsqrt Reciprocal Inv Exp Expm1 Log Log1p
        Sin Cos Tan Asin Acos Atan Sinh Cosh Tanh Asinh Acosh Atanh Erf Erfc Erfinv Lgamma Digamma
        Relu Relu6 LeakyRelu Elu Selu Softplus Softsign Sigmoid FakeQuantWithMinMaxArgs
        IsNan IsInf IsFinite LogicalNot Invert Real Imag Conj ComplexAbs Angle Complex
        Add AddV2 Sub Mul Div RealDiv FloorDiv TruncateDiv DivNoNan MulNoNan Mod FloorMod
        TruncateMod Pow Maximum Minimum SquaredDifference Atan2 Xlogy Xlog1py Xdivy
        Equal NotEqual Less LessEqual Greater GreaterEqual LogicalAnd LogicalOr
        BitwiseAnd BitwiseOr BitwiseXor LeftShift RightShift""",
    OverwritesOperand(): "InplaceAdd InplaceSub InplaceUpdate",
    # The effects that a signature would make out to be stronger than they are.
    HasEffect(Effect.PURE): """
        NoOp LegacyCall PartitionedCall StatefulPartitionedCall
        If StatelessIf Case StatelessCase While StatelessWhile For""",
    HasEffect(Effect.READS): """
        Placeholder PlaceholderV2 PlaceholderWithDefault FakeParam
        VarHandleOp ReadVariableOp _ReadVariablesOp VarIsInitializedOp VariableShape
        ResourceGather ResourceGatherNd Variable VariableV2 IsVariableInitialized RefIdentity
        HashTable HashTableV2 LookupTableFind LookupTableFindV2 LookupTableSize LookupTableSizeV2
        LookupTableExport LookupTableExportV2 TensorArraySizeV2 TensorArraySizeV3 Empty DeepCopy""",
}

# Families that are not marked stateful, yet are fed or random, write into an operand, or reach
# other devices, hosts or files.
_WRITER_PREFIXES = (
    *("_", "LegacyFedInput", "FractionalAvgPool", "FractionalMaxPool", "RiscRandom", "Inplace"),
    *("Sdca", "TensorArray", "Debug", "TPU", "Xla", "DTensor", "Relayout", "Copy"),
    *("ReadFile", "MatchingFiles", "RegisterDataset", "Snapshot"),
)


@cache
def _listed_traits() -> dict[str, list[OpTrait]]:
    listed: dict[str, list[OpTrait]] = {}
    for trait, names in _TABLE.items():
        for name in names.split():
            listed.setdefault(name, []).append(trait)
    return listed


def _effect_by_signature(schema: OpSchema) -> Effect:
    args = *schema.inputs, *schema.outputs
    if (
        schema.is_stateful
        or schema.is_opaque
        or schema.function_attrs
        or not schema.outputs
        or schema.name.startswith(_WRITER_PREFIXES)
        or any(arg.is_ref or arg.dtype is RESOURCE for arg in args)
    ):
        return Effect.WRITES
    # A dataset can hold a seed generator or a cache, so two equal ones are not one.
    return Effect.READS if "Dataset" in schema.name else Effect.PURE


def traits_of(schema: OpSchema) -> tuple[OpTrait, ...]:
    """The traits of the op class with this signature."""
    traits = list(_listed_traits().get(schema.name, ()))
    if not any(isinstance(trait, HasEffect) for trait in traits):
        effect = _effect_by_signature(schema)
        traits.append(HasEffect(effect))
        if effect is Effect.PURE:
            traits.append(Pure())
    if schema.is_commutative:
        traits.append(Commutative())
    return tuple(traits)


@cache
def _class_trait(cls: type[Operation], wanted: type[OpTrait]) -> OpTrait | None:
    if cls is CallOp and wanted is CallLike:
        return CallLike(CallKind.CALL, ("callee",))
    return cls.get_trait(wanted)


def trait_of(op: Operation, wanted: type[TraitT]) -> TraitT | None:
    """As `op.get_trait`, but cached, and `func.call` is CallLike too."""
    return _class_trait(type(op), wanted)  # type: ignore[arg-type, return-value]


def is_ref_variable(op: Operation) -> bool:
    """Whether it is a TF1 variable that outlasts a run."""
    return trait_of(op, Variable) == Variable(is_ref=True)


def must_be_fed(op: Operation) -> bool:
    """Whether it is a Placeholder without a default."""
    return trait_of(op, Placeholder) == Placeholder()


@cache
def ops_with(wanted: type[OpTrait] | OpTrait) -> frozenset[str]:
    """The names, without `tf.`, that the table lists for a kind of trait or for just that one."""
    return frozenset(
        name
        for trait, names in _TABLE.items()
        if (isinstance(trait, wanted) if isinstance(wanted, type) else trait == wanted)
        for name in names.split()
    )


SAVED_VARIABLE_OPS = ops_with(Variable()) | ops_with(Variable(is_ref=True))
"""The variables that a checkpoint can hold."""
