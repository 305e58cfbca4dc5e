"""Compute in 16-bit floats where that is safe, and in float32 elsewhere."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np
from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation, SSAValue
from xdsl.passes import ModulePass

from tf_translate.dialect import ops
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.editing import constant_op
from tf_translate.dialect.ir.locations import node_kind, node_name
from tf_translate.dialect.ir.schema import ArgSchema
from tf_translate.dialect.ir.signatures import grouped
from tf_translate.dialect.ir.tensors import find_spec, spec_of, tensor_type
from tf_translate.dialect.ir.tf import TFOp, create_op
from tf_translate.dialect.rewriting.driver import Driver, pattern
from tf_translate.dialect.rewriting.rewriter import GraphRewriter
from tf_translate.dialect.rewriting.variants import Conversions, replace_by_variant, variant_of
from tf_translate.dialect.support.diagnostics import warn

# The ops with the weights and the work, which are converted wherever they are.
_HEAVY_OPS = """
    Conv2D Conv3D DepthwiseConv2dNative Conv2DBackpropInput Conv3DBackpropInputV2
    MatMul BatchMatMul BatchMatMulV2 Einsum
"""
# These lose little, and are converted where their operands are. Any other op is sensitive.
_HARMLESS_OPS = """
    Add AddV2 AddN Sub Mul BiasAdd Neg Abs Maximum Minimum Select SelectV2 ClipByValue
    Relu Relu6 LeakyRelu Elu Selu Sigmoid Tanh MaxPool MaxPoolV2 Max Min
    FusedBatchNormV2 FusedBatchNormV3 ResizeNearestNeighbor
    Identity StopGradient Reshape Squeeze ExpandDims Transpose ConcatV2 Pack Unpack Split SplitV
    Slice StridedSlice Pad PadV2 MirrorPad Tile BroadcastTo ReverseV2 Gather GatherV2 GatherNd
    SpaceToBatchND BatchToSpaceND SpaceToDepth DepthToSpace Shape ZerosLike
"""
HEAVY, HARMLESS = frozenset(_HEAVY_OPS.split()), frozenset(_HARMLESS_OPS.split())
_BOUNDED = frozenset({"Softmax", "Sigmoid", "Tanh", "Relu6", "Erf", "Sin", "Cos", "Sign"})
"""Their results are small whatever their operands are."""
_RANGES = {"float16": (2.0**-14, 65504.0), "bfloat16": (2.0**-126, (2 - 2**-7) * 2.0**127)}
"""The least normal number and the greatest."""


@dataclass(frozen=True)
class ConvertPrecisionPass(ModulePass):
    """Compute in float16 or bfloat16, but for sensitive ops and constants that do not fit."""

    name = "tf-convert-precision"

    to: Literal["float16", "bfloat16"] = "float16"
    keep: tuple[str, ...] = ()
    """Ops, nodes and name scopes that stay in float32."""

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        converter = _Converter(dtypes.as_dtype(self.to), self.keep)
        Driver([pattern(converter.convert)]).sweep_module(op)
        for name in self.keep:
            if name not in converter.kept:
                warn(f"{self.name}: no op, node or scope is called '{name}'")


class _Converter:
    def __init__(self, target: dtypes.DType, keep: Sequence[str]) -> None:
        self._target = target
        self._least, self._greatest = _RANGES[target.name]
        self._keep = keep
        self.kept: set[str] = set()
        """The items of `keep` that have named something."""
        self._narrow: dict[SSAValue, SSAValue] = {}
        """For each result of a Cast back to float32, its operand."""
        self._huge: set[SSAValue] = set()
        """The values that come from a constant which would overflow."""
        self._conversions = Conversions()

    def convert(self, op: Operation, rewriter: GraphRewriter) -> None:
        is_kept = self._is_kept(op)
        if not self._huge.isdisjoint(op.operands) or self._is_huge_constant(op):
            if node_kind(op) not in _BOUNDED:
                self._huge.update(filter(_is_float32, op.results))
        elif isinstance(op, TFOp) and not is_kept and self._gains(op, rewriter):
            self._replace(op, rewriter)

    def _is_kept(self, op: Operation) -> bool:
        path = f"{node_name(op)}/" if self._keep else ""
        found = [
            item for item in self._keep if op.name == f"tf.{item}" or path.startswith(f"{item}/")
        ]
        self.kept.update(found)
        return bool(found)

    def _is_huge_constant(self, op: Operation) -> bool:
        if not isinstance(op, ops.ConstOp) or not _is_float32(op.output):
            return False
        value = op.get_attr_or_prop("value")
        return isinstance(value, TensorAttr) and _magnitude(value) > self._greatest

    def _gains(self, op: TFOp, rewriter: GraphRewriter) -> bool:
        name = op.schema.name
        if name not in HEAVY and name not in HARMLESS:
            return False
        floats = [
            op.operands[position]
            for position in self._convertible(op, op.schema.inputs, op.operands)
        ]
        constants = [
            constant for constant in map(rewriter.constant, floats) if constant is not None
        ]
        # A constant such as an epsilon of 1e-12 would become 0.
        if not floats or any(0 < _magnitude(c) < self._least for c in constants):
            return False
        only_names_output = isinstance(op, ops.IdentityOp) and rewriter.is_output(op)
        if only_names_output or not rewriter.is_pure(op) or op.attr("is_training", False):
            return False
        is_embedding = isinstance(op, ops.GatherOp | ops.GatherV2Op) and any(
            len(c.data.shape) > 1 for c in constants
        )
        computed = [value for value in floats if rewriter.constant(value) is None]
        follows = bool(computed) and all(value in self._narrow for value in computed)
        return name in HEAVY or is_embedding or follows

    def _convertible(
        self, op: TFOp, args: Sequence[ArgSchema], values: Sequence[SSAValue]
    ) -> list[int]:
        """The positions of the float32 values that the op's signature also takes as the target."""
        positions: list[int] = []
        for arg, group in grouped(args, op.list_lengths(), tuple(range(len(values)))):
            if arg.type_attr in ("", "U"):  # U is that of a batch norm's statistics.
                continue
            allowed = op.schema.attr[arg.type_attr].allowed
            if not allowed or self._target in allowed:
                positions += (position for position in group if _is_float32(values[position]))
        return positions

    def _replace(self, op: TFOp, rewriter: GraphRewriter) -> None:
        operands = list(op.operands)
        for position in self._convertible(op, op.schema.inputs, operands):
            value = operands[position]
            convert = partial(self._narrowed, value, rewriter)
            operands[position] = self._narrow.get(value) or self._conversions.get(
                value, op, rewriter, convert
            )
        narrowed = self._convertible(op, op.schema.outputs, op.results)
        specs = [spec_of(result.type) for result in op.results]
        for position in narrowed:
            specs[position] = specs[position]._replace(dtype=self._target)
        variant = variant_of(op, operands, specs)
        results: list[SSAValue] = list(variant.results)
        for position in narrowed:
            results[position] = _cast(variant.results[position], dtypes.FLOAT32)
            self._narrow[results[position]] = variant.results[position]
        replace_by_variant(op, variant, results, f"/{self._target.name}", rewriter)

    def _narrowed(self, value: SSAValue, rewriter: GraphRewriter) -> SSAValue:
        constant = rewriter.constant(value)
        if constant is None:
            narrowed = _cast(value, self._target)
        else:
            narrowed = constant_op(TensorAttr.from_numpy(constant.numpy(), self._target)).results[0]
        if isinstance(narrowed.owner, Operation) and isinstance(value.owner, Operation):
            rewriter.name_after(narrowed.owner, value.owner, f"/{self._target.name}")
        return narrowed


def _is_float32(value: SSAValue) -> bool:
    spec = find_spec(value.type)
    return spec is not None and spec.dtype is dtypes.FLOAT32


def _magnitude(constant: TensorAttr) -> float:
    """The largest finite one among the elements."""
    elements = np.abs(constant.stored_values() if constant.is_splat else constant.numpy())
    return float(np.max(elements, initial=0, where=np.isfinite(elements)))


def _cast(value: SSAValue, dtype: dtypes.DType) -> SSAValue:
    return create_op("Cast", [value], [tensor_type(dtype, spec_of(value.type).shape)]).results[0]
