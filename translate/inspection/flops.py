"""How many arithmetic operations an op takes. docs/inspect.md gives the formulas."""

import math
from collections.abc import Callable, Sequence

from xdsl.ir import SSAValue

from tf_translate.dialect.ir.tensors import spec_of, static_sizes
from tf_translate.dialect.ir.tf import TFOp

_Sizes = Sequence[int]
_Formula = Callable[[TFOp], int]


class UnknownSize(Exception):
    """The count depends on a size that inference does not know."""


def _sizes(value: SSAValue) -> _Sizes:
    sizes = static_sizes(spec_of(value.type).shape)
    if sizes is None:
        raise UnknownSize
    return sizes


def _input(op: TFOp, index: int) -> _Sizes:
    return _sizes(op.operands[index])


def _outputs(op: TFOp) -> int:
    return math.prod(_sizes(op.results[0]))


def _matmul(op: TFOp) -> int:
    is_transposed = op.attr("transpose_a", False) or op.attr("adj_x", False)
    return 2 * _outputs(op) * _input(op, 0)[-2 if is_transposed else -1]


def _einsum(op: TFOp) -> int:
    """Each result is a sum over the labels that the result lacks."""
    terms, _, kept = str(op.attr("equation")).replace(" ", "").partition("->")
    summed: dict[str, int] = {}
    for index, term in enumerate(terms.split(",")):
        shape = _input(op, index)
        before, _, after = term.partition("...")
        summed |= zip(before, shape, strict=False)
        summed |= zip(reversed(after), reversed(shape), strict=False)
    addends = math.prod(size for label, size in summed.items() if label not in kept)
    return _outputs(op) * (2 * addends if len(op.operands) > 1 else addends - 1)


def _per_output(count: int) -> _Formula:
    return lambda op: count * _outputs(op)


_FORMULAS: dict[str, _Formula] = {
    "MatMul BatchMatMul BatchMatMulV2 BatchMatMulV3 SparseMatMul": _matmul,
    "Einsum": _einsum,
    "Conv Conv2D Conv3D": lambda op: 2 * _outputs(op) * math.prod(_input(op, 1)[:-1]),
    "DepthwiseConv2dNative": lambda op: 2 * _outputs(op) * math.prod(_input(op, 1)[:-2]),
    "Conv2DBackpropInput Conv3DBackpropInputV2": (
        lambda op: 2 * math.prod(_input(op, 2)) * math.prod(_input(op, 1)[:-1])
    ),
    "AvgPool AvgPool3D MaxPool MaxPool3D MaxPoolWithArgmax": (
        lambda op: _outputs(op) * math.prod(op.attr("ksize"))
    ),
    "Sum Prod Max Min Mean ArgMax ArgMin Cumsum Cumprod": lambda op: math.prod(_input(op, 0)),
    "AddN": lambda op: (len(op.operands) - 1) * _outputs(op),
    "ResizeBilinear": _per_output(9),
    "Softmax LogSoftmax": _per_output(5),
    """FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3 BatchNormWithGlobalNormalization
    SquaredDifference ClipByValue Relu6 LeakyRelu""": _per_output(2),
    """Add AddV2 BiasAdd BiasAddV1 Sub Mul MulNoNan Div DivNoNan RealDiv FloorDiv FloorMod Pow Neg
    Abs Sign Square Sqrt Rsqrt Reciprocal Inv Exp Expm1 Log Log1p Sin Cos Tan Atan Atan2 Sinh Cosh
    Tanh Sigmoid Erf Erfc Relu Elu Selu Softplus Softsign Floor Ceil Round Rint Maximum Minimum
    Less LessEqual Greater GreaterEqual Equal NotEqual IsNan IsInf IsFinite""": _per_output(1),
    """Identity IdentityN StopGradient PreventGradient Snapshot PlaceholderWithDefault EnsureShape
    CheckNumerics Assert Cast Bitcast Shape ShapeN Size Rank Reshape Squeeze ExpandDims Transpose
    BroadcastTo Tile Fill ZerosLike OnesLike OneHot Pad PadV2 MirrorPad Concat ConcatV2 Pack Unpack
    Split SplitV Slice StridedSlice ReverseV2 ReverseSequence Roll Gather GatherV2 GatherNd Select
    SelectV2 MatrixBandPart SpaceToBatchND BatchToSpaceND SpaceToDepth DepthToSpace
    ResizeNearestNeighbor ExtractImagePatches ReadVariableOp ResourceGather Assign
    AssignVariableOp""": lambda op: 0,
}
_BY_OP = {name: formula for names, formula in _FORMULAS.items() for name in names.split()}
_CONTAINERS = "TensorList", "TensorArray"


def flops_of(op: TFOp) -> int | None:
    """None for an op without a formula. Raises UnknownSize."""
    kinds = {spec_of(value.type).dtype.kind for value in op.operands}
    if kinds.isdisjoint({"float", "complex"}) or op.schema.name.startswith(_CONTAINERS):
        return 0
    formula = _BY_OP.get(op.schema.name)
    return None if formula is None else formula(op)
