"""Constant folding."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from xdsl.context import Context
from xdsl.dialects.builtin import ArrayAttr, ModuleOp, SymbolRefAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import SSAValue
from xdsl.passes import ModulePass

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.functions import functions_of, nested_ops
from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.tensors import shapes_agree
from tf_translate.dialect.ir.traits import Effect
from tf_translate.dialect.kernels.folding import DEFAULT_MAX_BYTES, stored_bytes
from tf_translate.dialect.rewriting.dead_branches import DeadBranches
from tf_translate.dialect.rewriting.editor import Editor, editors
from tf_translate.dialect.rewriting.nodes import Node, spec
from tf_translate.dialect.shapes import fold_op
from tf_translate.dialect.support.diagnostics import TranslateError

_SHAPE_READERS = frozenset({"Shape", "ShapeN", "Size", "Rank"})
_PICKERS = frozenset({"StridedSlice", "Slice", "Gather", "GatherV2"})
_CONDITIONALS = frozenset({"If", "StatelessIf", "Case", "StatelessCase"})
_UNKNOWN_SIZE = -1


@dataclass(frozen=True)
class ConstantFoldPass(ModulePass):
    """Compute ops on constants and static shapes, and remove branches that are never taken."""

    name = "tf-constant-fold"

    max_bytes: int = DEFAULT_MAX_BYTES
    """The largest constant to make, unless it replaces constants that are as large."""

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        if self.max_bytes < 0:
            raise TranslateError(f"{self.name}: max-bytes cannot be negative")
        functions = functions_of(op)
        for editor in editors(op):
            branches = DeadBranches(editor)
            editor.sweep(partial(self._fold, functions, branches))
            branches.finish()

    def _fold(
        self, functions: Mapping[str, FuncOp], branches: DeadBranches, editor: Editor, node: Node
    ) -> None:
        editor.skip_constant_controls(node)
        if branches.visit(node):
            return
        if node.kind in _CONDITIONALS:
            _call_taken_branch(editor, node, functions)
        elif node.kind and node.operands and editor.is_pure(node):
            # A weight keeps its own name, and an Identity after a Switch stays the branch's pivot.
            if node.kind == "Identity" and (
                not _is_constant_op(node.operands[0]) or editor.bypass(node, node.operands)
            ):
                return
            values = self._values(editor, node)
            if values and all(map(_fits, values, node.results)):
                editor.replace_with_constants(node, values)

    def _values(self, editor: Editor, node: Node) -> Sequence[TensorAttr] | None:
        operands = node.operands
        known = [editor.constant(operand) for operand in operands]
        if node.kind in _SHAPE_READERS:
            return _shape_values(node, known)
        picks_sizes = known[0] is None and node.kind in _PICKERS
        if picks_sizes:
            known[0] = _partial_shape(operands[0])
        constants = [value for value in known if value is not None]
        if len(constants) < len(operands):
            return None
        freed = [
            value
            for operand, value in zip(operands, constants, strict=True)
            if _is_constant_op(operand) and editor.uses.is_used_once(operand)
        ]
        values = fold_op(node.tf, constants, max(self.max_bytes, sum(map(stored_bytes, freed))))
        if picks_sizes and values and _UNKNOWN_SIZE in values[0].stored_values():
            return None
        return values


def _is_constant_op(value: SSAValue) -> bool:
    source = Node.giving(value)
    return source is not None and source.kind == "Const"


def _fits(value: TensorAttr, result: SSAValue) -> bool:
    wanted = spec(result)
    return value.data.dtype is wanted.dtype and shapes_agree(value.data.shape, wanted.shape)


def _integers(values: int | list[int], dtype: dtypes.DType) -> TensorAttr | None:
    largest = values if isinstance(values, int) else max(values, default=0)
    return TensorAttr.from_numpy(values, dtype) if largest < 1 << dtype.bits - 1 else None


def _shape_values(node: Node, known: Sequence[TensorAttr | None]) -> list[TensorAttr] | None:
    values = []
    for operand, constant, result in zip(node.operands, known, node.results, strict=True):
        dtype, shape, _ = spec(operand) if constant is None else constant.spec
        if shape is None or dtype is dtypes.VARIANT:  # A variant may report what it holds.
            return None
        sizes = [size for size in shape if size is not None]
        if node.kind != "Rank" and len(sizes) < len(shape):
            return None
        answers = {"Rank": len(shape), "Size": math.prod(sizes)}
        value = _integers(answers.get(node.kind, sizes), spec(result).dtype)
        if value is None:
            return None
        values.append(value)
    return values


def _partial_shape(value: SSAValue) -> TensorAttr | None:
    """The result of a Shape op, with a mark for each size that is not known."""
    source = Node.giving(value)
    if source is None or source.kind != "Shape":
        return None
    dtype, shape, _ = spec(source.operands[0])
    if shape is None or dtype.is_ref or dtype in (dtypes.VARIANT, dtypes.UNKNOWN):
        return None
    return _integers([_UNKNOWN_SIZE if n is None else n for n in shape], spec(value).dtype)


def _call_taken_branch(editor: Editor, node: Node, functions: Mapping[str, FuncOp]) -> None:
    selector = editor.constant(node.operands[0])
    if selector is None:
        return
    attrs = node.tf.written_attrs()
    is_scalar = not selector.data.shape
    if node.kind.endswith("If"):
        is_true = selector.stored_values()[0] if is_scalar else selector.size
        key = "then_branch" if is_true else "else_branch"
        callee = attrs[key]
    else:
        key = "branches"
        branches = attrs[key]
        if not is_scalar or not isinstance(branches, ArrayAttr):
            return
        index = selector.stored_values()[0]
        callee = branches.data[index if 0 <= index < len(branches) else -1]
    if type(callee) is not SymbolRefAttr:
        return
    call = {f"f{k.removeprefix(key)}": v for k, v in attrs.items() if k.startswith(f"{key}.")}
    is_pure = editor.effects.of_function(callee.root_reference.data) is Effect.PURE
    kind = "PartitionedCall" if is_pure else "StatefulPartitionedCall"
    new = editor.replace(node, kind, node.operands[1:], {"f": callee, **call})
    # TensorFlow inlines node `n` of call `c` as `c/n`, and fails if that name is taken.
    function = functions.get(callee.root_reference.data)
    if function is not None and new.name and not editor.outputs.is_named(new):
        inlined = (f"{new.name}/{node_name(op)}" for op in nested_ops(function))
        if not editor.names_in_use.isdisjoint(inlined):
            editor.rename(new, "/taken")
