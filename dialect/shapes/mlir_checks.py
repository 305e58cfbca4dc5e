"""The shape errors for which TensorFlow's MLIR verifier refuses an op.

It checks only some ops, and of most of them less than the shape rule knows. IR that it accepts
must open here too, so these tables say how far each op is held to its rule. They leave out what
MLIR refuses although the op's kernel takes it, such as a Fill with a value of shape [1].
"""

from collections.abc import Sequence
from functools import cache

from tf_translate.dialect.ir.rules import RuleTable
from tf_translate.dialect.ir.schema import OpSchema
from tf_translate.dialect.ir.tensors import shapes_agree
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.shapes.algebra import ShapeError, Tensor, broadcast, merge, show
from tf_translate.dialect.shapes.lattice import agree, describe, from_type
from tf_translate.dialect.shapes.single_op import rule_results

CHECKS = RuleTable("tf_translate.dialect.shapes.checks")
"""Written as shape rules are. A shape that one returns is compared with the op's result."""
check = CHECKS.register

_SEGMENTS = "UnsortedSegmentMax UnsortedSegmentMin UnsortedSegmentProd UnsortedSegmentSum"
_OPERANDS_BY_RULE = f"""
    All Any BatchToSpace BiasAdd Conv2D Conv3D DynamicStitch
    InvertPermutation MaxPoolGrad OneHot Pack Qr Softmax SparseSoftmaxCrossEntropyWithLogits Split
    Unpack XlaVariadicReduceV2 {_SEGMENTS}""".split()
"""Any conflict that the shape rule finds among the operands is an error."""
_RESULTS_BY_RULE = "BatchToSpace", "Conv2D", "Conv3D", "XlaVariadicReduceV2"
"""So is a result that the rule contradicts, given every rank and the last operand's shape."""

_RANKS = {
    "All Any": "reduction_indices=0,1",
    "BatchToSpace": "input=4 crops=2",
    "BroadcastGradientArgs": "s0=1 s1=1 r0=1 r1=1",
    "Concat": "concat_dim=0,1",
    "ConcatOffset": "concat_dim=0 shape=1",
    "ConcatV2 GatherV2": "axis=0,1",
    "Conv2DBackpropInput": "filter=4 out_backprop=4 output=4",
    "Cumprod Cumsum CumulativeLogsumexp": "axis=0",
    "DataFormatVecPermute": "x=1,2",
    "EmptyTensorList": "element_shape=0,1 max_num_elements=0",
    "FakeQuantWithMinMaxVars": "min=0 max=0",
    "FakeQuantWithMinMaxVarsPerChannel": "inputs=1+ min=1 max=1",
    "Fill": "dims=1 value=0,1",
    "FusedBatchNorm": "x=4 scale=1 offset=1 mean=1 variance=1",
    "InvertPermutation": "x=1",
    "MatrixBandPart": "input=2+ num_lower=0 num_upper=0",
    "MaxPoolGrad": "orig_input=4 orig_output=4 grad=4",
    "MirrorPad Pad PadV2": "paddings=2",
    "OneHot": "depth=0 on_value=0 off_value=0",
    "RandomUniform": "shape=1",
    "Reshape": "shape=0,1",
    "Shape ShapeN VariableShape": "output=1",
    "Size": "output=0",
    "Slice": "begin=1 size=1",
    "SpaceToBatchND": "block_shape=1 paddings=2",
    "Split": "split_dim=0 value=1+",
    "SplitV": "value=1+ split_dim=0,1",
    "StridedSliceGrad": "shape=1",
    "TensorListReserve": "element_shape=0,1 num_elements=0",
    "TensorListStack": "element_shape=0,1",
    "TensorScatterUpdate": "tensor=1+ indices=1+",
    "Tile": "multiples=1",
    "ToBool": "output=0",
    "TopKV2": "input=1+ k=0",
    "Transpose": "perm=1",
    _SEGMENTS: "num_segments=0",
    "XlaVariadicReduceV2": "init_values=0",
}
"""The ranks that inputs and outputs may have. `2+` is 2 or more."""


@cache
def _ranks_of(name: str) -> dict[str, str]:
    rows = (row for names, row in _RANKS.items() if name in names.split())
    return dict(entry.split("=") for row in rows for entry in row.split())


@cache
def has_own_checks(schema: OpSchema) -> bool:
    """Whether there is more to check of the op than shape inference does."""
    return bool(_ranks_of(schema.name)) or schema.name in CHECKS.rules


@cache
def is_checked(schema: OpSchema) -> bool:
    listed = schema.name in _OPERANDS_BY_RULE
    return listed or schema.broadcasts or schema.keeps_shape or has_own_checks(schema)


def check_as_mlir(op: TFOp, operands: Sequence[Tensor]) -> None:
    """Raise ShapeError if TensorFlow's MLIR would refuse the op."""
    schema = op.schema
    _check_ranks(op)
    if schema.keeps_shape:
        shared = merge(*(operand.shape for operand in operands))
        compare_results(op, [Tensor(shared)] * len(op.results))
    if schema.broadcasts:
        check_broadcast(operands, from_type(op.results[0].type))
    compare_results(op, rule_results(op, operands, None, CHECKS))
    if schema.name in _OPERANDS_BY_RULE:
        inferred = rule_results(op, operands, None)
        is_known = all(each.shape is not None for each in operands) and operands[-1].size
        if schema.name in _RESULTS_BY_RULE and is_known:
            compare_results(op, inferred)


class StaleType(ShapeError):
    """The operands are sound, but a result's type says what they rule out."""


def compare_results(op: TFOp, inferred: Sequence[Tensor]) -> None:
    for index, (result, tensor) in enumerate(zip(op.results, inferred, strict=True)):
        claimed = from_type(result.type)
        if not agree(claimed, tensor):
            actual = describe(tensor._replace(dtype=claimed.dtype))
            raise StaleType(f"result {index} is typed {describe(claimed)}, but it is a {actual}")


def check_broadcast(operands: Sequence[Tensor], result: Tensor) -> None:
    """MLIR lets the result have more axes than the operands give it."""
    shapes = [operand.shape for operand in operands if operand.shape is not None]
    shape = broadcast((), *shapes)
    if not shape or result.shape is None or len(shapes) < len(operands):
        return
    if not shapes_agree(result.shape[-len(shape) :], shape):
        raise StaleType(f"the result is typed {describe(result)}, but its shape is {show(shape)}")


def _check_ranks(op: TFOp) -> None:
    ranks = _ranks_of(op.schema.name)
    named = op.named_results() | op.named_operands() if ranks else {}
    for name, allowed in ranks.items():
        for value in named[name] if isinstance(named[name], tuple) else (named[name],):
            rank = from_type(value.type).rank
            if rank is None or str(rank) in allowed.split(","):
                continue
            if not allowed.endswith("+") or rank < int(allowed[:-1]):
                wanted = allowed.replace(",", " or ").replace("+", " or more")
                raise ShapeError(f"'{name}' is a {value.type}, but must have rank {wanted}")
