"""Constant folding."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from xdsl.context import Context
from xdsl.dialects.builtin import ArrayAttr, ModuleOp, SymbolRefAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.passes import ModulePass
from xdsl.pattern_rewriter import PatternRewriter, RewritePattern

from tf_translate.dialect import ops
from tf_translate.dialect.analysis.effects import Effects
from tf_translate.dialect.decompositions.folding import fold_any
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.editing import constant_op
from tf_translate.dialect.ir.functions import functions_of, nested_ops
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.tensors import shapes_agree, spec_of
from tf_translate.dialect.ir.tf import TFOp, create_op
from tf_translate.dialect.ir.traits import Effect
from tf_translate.dialect.ir.xdsl_compat import operands_of
from tf_translate.dialect.kernels.folding import DEFAULT_MAX_BYTES, stored_bytes
from tf_translate.dialect.rewriting.driver import Driver
from tf_translate.dialect.rewriting.editor import Editor
from tf_translate.dialect.rewriting.rewriter import GraphRewriter, needs_exact_type
from tf_translate.dialect.shapes import ShapeError, Tensor
from tf_translate.dialect.shapes.lattice import from_constant, from_type, to_constant
from tf_translate.dialect.shapes.single_op import rule_results
from tf_translate.dialect.support.diagnostics import TranslateError
from tf_translate.dialect.transforms.canonicalize import skip_constant_controls
from tf_translate.dialect.transforms.dead_branches import DeadBranches

_ShapeReader: TypeAlias = ops.ShapeOp | ops.ShapeNOp | ops.SizeOp | ops.RankOp
_Picker: TypeAlias = ops.StridedSliceOp | ops.SliceOp | ops.GatherOp | ops.GatherV2Op
_If: TypeAlias = ops.IfOp | ops.StatelessIfOp
_Conditional: TypeAlias = _If | ops.CaseOp | ops.StatelessCaseOp


@dataclass(frozen=True)
class ConstantFoldPass(ModulePass):
    """Compute ops on constants and static shapes, and remove branches that are never taken."""

    name = "tf-constant-fold"
    trusts_types = True

    max_bytes: int = DEFAULT_MAX_BYTES
    """The largest constant to make, unless it replaces constants that are as large."""

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        if self.max_bytes < 0:
            raise TranslateError(f"{self.name}: max-bytes cannot be negative")
        functions, effects = functions_of(op), Effects(op)
        for function in functions.values():
            with Editor(function, effects) as editor:
                branches = DeadBranches(editor)
                fold = _Fold(functions, branches, self.max_bytes)
                Driver([skip_constant_controls, fold]).sweep(editor)
                branches.finish()


@dataclass
class _Fold(RewritePattern):
    functions: Mapping[str, FuncOp]
    branches: DeadBranches
    max_bytes: int

    def match_and_rewrite(self, op: Operation, rewriter: PatternRewriter, /) -> None:
        assert isinstance(rewriter, GraphRewriter)
        self.branches.visit(op, rewriter)
        if not isinstance(op, TFOp) or not operands_of(op) or self.branches.is_dead(op):
            return
        if isinstance(op, _Conditional):
            self._call_taken_branch(op, rewriter)
        elif isinstance(op, ops.IdentityOp):
            _fold_identity(op, rewriter)
        elif isinstance(op, ops.IdentityNOp) and rewriter.is_output(op):
            return  # It is what a folded output with several results becomes.
        elif (values := self._values(op, rewriter)) and all(map(_fits, values, op.results)):
            _replace_with_constants(op, values, rewriter)

    def _values(self, op: TFOp, rewriter: GraphRewriter) -> Sequence[TensorAttr] | None:
        operands = operands_of(op)
        if isinstance(op, _ShapeReader) or (
            isinstance(op, _Picker) and isinstance(operands[0].owner, ops.ShapeOp)
        ):
            return _sizes(op, rewriter)
        if rewriter.constant(operands[0]) is None:
            return None
        constants = list(filter(None, map(rewriter.constant, operands)))
        if len(constants) < len(operands) or not rewriter.is_pure(op):
            return None
        freed = [
            value
            for operand, value in zip(operands, constants, strict=True)
            if isinstance(operand.owner, ops.ConstOp) and operand.has_one_use()
        ]
        return fold_any(op, constants, max(self.max_bytes, sum(map(stored_bytes, freed))))

    def _call_taken_branch(self, op: TFOp, rewriter: GraphRewriter) -> None:
        selector = rewriter.constant(op.operands[0])
        key, callee = ("", None) if selector is None else _taken_branch(op, selector)
        if not isinstance(callee, SymbolRefAttr):
            return
        # What the op says about the branch, as in `then_branch.T`, it now says about `f`.
        about = {k: v for k, v in op.written_attrs().items() if k.startswith(f"{key}.")}
        attrs = {"f": callee} | {f"f{k.removeprefix(key)}": v for k, v in about.items()}
        editor, symbol = rewriter.editor, callee.root_reference.data
        is_pure = editor.effects.of_function(symbol) is Effect.PURE
        kind = "PartitionedCall" if is_pure else "StatefulPartitionedCall"
        call = create_op(kind, op.operands[1:], op.result_types, attrs)
        rewriter.replace(op, call)
        # TensorFlow inlines node `n` of call `c` as `c/n`, and fails if that name is taken.
        name, function = node_name(call), self.functions.get(symbol)
        if function is not None and name and not editor.outputs.is_named(call):
            inlined = (f"{name}/{node_name(inner)}" for inner in nested_ops(function))
            if not editor.names_in_use.isdisjoint(inlined):
                rewriter.name_after(call, call, "/taken")


def _taken_branch(op: TFOp, selector: TensorAttr) -> tuple[str, Attribute | None]:
    """The attribute that has the branch, and the branch."""
    is_scalar = not selector.data.shape
    if isinstance(op, _If):
        is_true = selector.stored_values()[0] if is_scalar else selector.size
        key = "then_branch" if is_true else "else_branch"
        return key, op.get_attr_or_prop(key)
    branches = op.get_attr_or_prop("branches")
    if not is_scalar or not isinstance(branches, ArrayAttr):
        return "branches", None
    index = selector.stored_values()[0]
    return "branches", branches.data[index if 0 <= index < len(branches) else -1]


def _fold_identity(op: ops.IdentityOp, rewriter: GraphRewriter) -> None:
    """A weight keeps its own name, and an Identity after a Switch stays the branch's pivot."""
    value = rewriter.constant(op.input) if isinstance(op.input.owner, ops.ConstOp) else None
    if value is None or not rewriter.is_pure(op):
        return
    if rewriter.can_forward(op, [op.input]):
        rewriter.forward(op, [op.input])
    elif _fits(value, op.output):
        _replace_with_constants(op, [value], rewriter)


def _replace_with_constants(
    op: TFOp, values: Sequence[TensorAttr], rewriter: GraphRewriter
) -> None:
    is_output = rewriter.is_output(op)
    results: list[SSAValue | None] = [None] * len(values)
    for index, (old, value) in enumerate(zip(op.results, values, strict=True)):
        if index == 0 or is_output or old.first_use:
            constant = constant_op(value, old.type if needs_exact_type(old) else None)
            # An output with several results leaves its own name to an IdentityN of them.
            if index > 0 or (is_output and len(values) > 1):
                rewriter.name_after(constant, op, f"_{index}")
            results[index] = constant.results[0]
    rewriter.replace(op, [], results)
    rewriter.editor.erase_unused(filter(None, results[:1]))


def _fits(value: TensorAttr, result: SSAValue) -> bool:
    wanted = spec_of(result.type)
    return value.data.dtype is wanted.dtype and shapes_agree(value.data.shape, wanted.shape)


def _sizes(op: TFOp, rewriter: GraphRewriter) -> list[TensorAttr] | None:
    """The values of an op that reads static shapes, or that picks known sizes from a Shape."""
    try:
        results = _inferred(op, rewriter) if rewriter.is_pure(op) else ()
    except ShapeError:
        return None
    is_known = results and all(result.constant is not None for result in results)
    return list(map(to_constant, results)) if is_known else None


def _inferred(op: TFOp, rewriter: GraphRewriter) -> Sequence[Tensor]:
    operands = []
    for value in op.operands:
        if (constant := rewriter.constant(value)) is not None:
            operands.append(from_constant(constant))
        elif spec_of(value.type).dtype is dtypes.VARIANT:
            operands.append(Tensor())  # A variant may report the shape of what it holds.
        elif isinstance(op, _Picker) and isinstance(value.owner, ops.ShapeOp):
            operands += (
                _inferred(value.owner, rewriter) if rewriter.is_pure(value.owner) else [Tensor()]
            )
        else:
            operands.append(from_type(value.type))
    return rule_results(op, operands, producer=None)
