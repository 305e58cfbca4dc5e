"""Removal of ops that do nothing, and simpler spellings of others. Every value stays the same."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import SSAValue
from xdsl.passes import ModulePass

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.tensors import shape_admits
from tf_translate.dialect.rewriting.editor import Editor, Rule, rewrite
from tf_translate.dialect.rewriting.nodes import Node, spec

_RULES: dict[str, Rule] = {}
_MAX_RANK = 254


@dataclass(frozen=True)
class CanonicalizePass(ModulePass):
    """Remove Identity and other ops that do nothing, and join chains of Reshape or Transpose."""

    name = "tf-canonicalize"

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        rewrite(op, _simplify)


def _simplify(editor: Editor, node: Node) -> None:
    editor.skip_constant_controls(node)
    is_needed_copy = node.kind in _COPYING and editor.effects.has_ref_variables
    if node.kind in _RULES and not is_needed_copy and editor.is_pure(node):
        _RULES[node.kind](editor, node)


def _rule(*kinds: str) -> Callable[[Rule], Rule]:
    def register(rule: Rule) -> Rule:
        _RULES.update(dict.fromkeys(kinds, rule))
        return rule

    return register


def _does_nothing_if(*kinds: str) -> Callable[[Rule], Rule]:
    """Register a test of whether an op gives just its first operand."""

    def register(test: Rule) -> Rule:
        def skip(editor: Editor, node: Node) -> None:
            if test(editor, node):
                editor.forward(node, node.operands[:1])

        return _rule(*kinds)(skip)

    return register


def _source(editor: Editor, node: Node, *kinds: str) -> Node | None:
    """The op that gives a node's first operand, if it is of such a kind and may be skipped."""
    source = Node.giving(node.operands[0])
    if source is None or source.kind not in kinds or source.device != node.device:
        return None
    return source if editor.is_pure(source) else None


def _vector(editor: Editor, value: SSAValue) -> list[int] | None:
    constant = editor.constant(value)
    if constant is None or len(constant.data.shape) != 1 or constant.size > _MAX_RANK:
        return None
    return list(constant.stored_values()) * (constant.size if constant.is_splat else 1)


def _splat(editor: Editor, value: SSAValue) -> Any:
    constant = editor.constant(value)
    return constant.stored_values()[0] if constant is not None and constant.is_splat else None


def _rank(value: SSAValue) -> int | None:
    shape = spec(value).shape
    return None if shape is None else len(shape)


def _keeps_shape(value: SSAValue, other: SSAValue) -> bool:
    """Whether broadcasting with `other` surely works, and leaves the shape of `value` as it is."""
    shape, sizes = spec(value).shape, spec(other).shape
    if shape is None or sizes is None:
        return sizes == ()
    pairs = zip(shape[::-1], sizes[::-1], strict=False)
    return len(sizes) <= len(shape) and all(b == 1 or (b is not None and a == b) for a, b in pairs)


@_rule("Identity", "IdentityN")
def _identity(editor: Editor, node: Node) -> None:
    # An IdentityN that carries a custom gradient is the only record of it.
    if node.operands and "_gradient_op_type" not in node.op.attributes:
        editor.forward(node, node.operands)


@_rule("NoOp")
def _idle_no_op(editor: Editor, node: Node) -> None:
    if len(node.controls) <= 1 and node not in editor.outputs:
        editor.erase_unused(editor.remove(node))


@_does_nothing_if("Cast", "Bitcast")
def _same_dtype(editor: Editor, node: Node) -> bool:
    return spec(node.operands[0]).dtype is spec(node.results[0]).dtype


@_does_nothing_if("EnsureShape")
def _shape_is_known(editor: Editor, node: Node) -> bool:
    return shape_admits(node.tf.attr("shape"), spec(node.operands[0]).shape)


@_does_nothing_if("BroadcastTo")
def _already_broadcast(editor: Editor, node: Node) -> bool:
    sizes = _vector(editor, node.operands[1])
    return sizes is not None and tuple(sizes) == spec(node.operands[0]).shape


@_does_nothing_if("Squeeze")
def _nothing_to_squeeze(editor: Editor, node: Node) -> bool:
    shape = spec(node.operands[0]).shape
    return shape is not None and not {None, 1} & {*shape} and not node.tf.attr("squeeze_dims")


@_does_nothing_if("Tile")
def _tiles_once(editor: Editor, node: Node) -> bool:
    rank = _rank(node.operands[0])
    return rank is not None and _vector(editor, node.operands[1]) == [1] * rank


@_does_nothing_if("Pad", "PadV2", "MirrorPad")
def _pads_nothing(editor: Editor, node: Node) -> bool:
    value, paddings = node.operands[:2]
    return _splat(editor, paddings) == 0 and spec(paddings).shape == (_rank(value), 2)


@_does_nothing_if("Slice")
def _slices_all(editor: Editor, node: Node) -> bool:
    value, begin, size = node.operands
    shape, sizes = spec(value).shape, _vector(editor, size)
    if shape is None or sizes is None or len(sizes) != len(shape):
        return False
    takes_all = all(taken in (-1, whole) for taken, whole in zip(sizes, shape, strict=True))
    return takes_all and _vector(editor, begin) == [0] * len(shape)


@_does_nothing_if("AddN")
def _single_term(editor: Editor, node: Node) -> bool:
    return len(node.operands) == 1


@_rule("Split")
def _single_part(editor: Editor, node: Node) -> None:
    axis, value = node.operands
    index, rank = _splat(editor, axis), _rank(value)
    if len(node.results) == 1 and index is not None and rank and -rank <= index < rank:
        editor.forward(node, [value])


@_rule("Reshape")
def _reshape(editor: Editor, node: Node) -> None:
    value, target = node.operands
    shape, sizes = spec(value).shape, _vector(editor, target)
    if shape is not None and sizes is not None and _is_same_shape(shape, sizes):
        editor.forward(node, [value])
    elif source := _source(editor, node, "Reshape", "ExpandDims", "Squeeze"):
        editor.replace(node, "Reshape", [source.operands[0], target])


def _is_same_shape(shape: tuple[int | None, ...], sizes: list[int]) -> bool:
    if len(shape) != len(sizes) or sizes.count(-1) > (0 not in sizes):
        return False
    return all(size in (-1, known) for size, known in zip(sizes, shape, strict=True))


def _permutation(editor: Editor, node: Node) -> list[int] | None:
    order = _vector(editor, node.operands[1])
    if order is None or _rank(node.operands[0]) not in (None, len(order)):
        return None
    return order if sorted(order) == list(range(len(order))) else None


@_rule("Transpose")
def _transpose(editor: Editor, node: Node) -> None:
    value, order = node.operands[0], _permutation(editor, node)
    if order is None:
        return
    source = _source(editor, node, "Transpose")
    first = _permutation(editor, source) if source else None
    if order == sorted(order):
        editor.forward(node, [value])
    elif source and first is not None and len(first) == len(order):
        joined = [first[axis] for axis in order]
        if joined == sorted(joined):
            editor.forward(node, source.operands[:1])
        else:
            constant = TensorAttr.from_numpy(joined, spec(node.operands[1]).dtype)
            perm = editor.add_constant(node, constant, node.operands[1:], "/perm")
            editor.replace(node, "Transpose", [source.operands[0], perm])


@_rule("Neg", "LogicalNot", "Invert", "Conj")
def _undoes_itself(editor: Editor, node: Node) -> None:
    if source := _source(editor, node, node.kind):
        editor.forward(node, source.operands)


@_does_nothing_if("Relu", "Relu6", "Floor", "Ceil")
def _already_applied(editor: Editor, node: Node) -> bool:
    return _source(editor, node, node.kind) is not None


# For each op: the operand value that changes nothing, and the sides on which it may stand.
_NEUTRAL: dict[str, tuple[int, tuple[int, ...]]] = {
    **dict.fromkeys(("Add", "AddV2", "LogicalOr"), (0, (1, 0))),
    **dict.fromkeys(("Mul", "LogicalAnd"), (1, (1, 0))),
    **dict.fromkeys(("Div", "RealDiv"), (1, (1,))),
    "Sub": (0, (1,)),
}


# A read of a ref variable shares its buffer, so `v * 1` is how a graph keeps the old value.
_COPYING = frozenset(
    {*_NEUTRAL, "Neg", "LogicalNot", "Invert", "Conj", "Select", "SelectV2", "Transpose"}
)


@_rule(*_NEUTRAL)
def _neutral_operand(editor: Editor, node: Node) -> None:
    neutral, sides = _NEUTRAL[node.kind]
    dtype = spec(node.results[0]).dtype
    if dtype.kind == "complex" or dtype is dtypes.STRING:
        return
    for side in sides:
        constant, value = node.operands[side], node.operands[1 - side]
        number = _splat(editor, constant)
        if number != neutral or not _keeps_shape(value, constant):
            continue
        # -0.0 + 0.0 is 0.0, so only adding -0.0 and subtracting 0.0 change nothing.
        is_negative = math.copysign(1, number) < 0
        if neutral or dtype.kind != "float" or is_negative != (node.kind == "Sub"):
            editor.forward(node, [value])
            return


@_rule("Select", "SelectV2")
def _decided_select(editor: Editor, node: Node) -> None:
    condition, *choices = node.operands
    is_true = _splat(editor, condition)
    if is_true is None:
        return
    taken, other = choices if is_true else choices[::-1]
    if node.kind == "SelectV2":
        is_safe = _keeps_shape(taken, other) and _keeps_shape(taken, condition)
    else:
        shape = spec(taken).shape
        is_safe = spec(taken).is_static and spec(other).shape == shape
        is_safe = is_safe and spec(condition).shape in ((), shape)
    if is_safe:
        editor.forward(node, [taken])
