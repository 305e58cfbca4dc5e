"""Resolve the -1 in `reshape(x, [shape(x)[0], -1])`, where a size that is unknown cancels out."""

from collections.abc import Sequence
from typing import Any

from tf_translate.dialect.shapes.algebra import Tensor, product
from tf_translate.dialect.shapes.program import Program, Step, StepKind
from tf_translate.dialect.shapes.single_op import rule_results

_SELECTIONS = {"tf.Pack", "tf.Unpack", "tf.ConcatV2", "tf.Identity", "tf.ExpandDims", "tf.Reshape"}
_SELECTIONS |= {"tf.StridedSlice", "tf.Slice", "tf.GatherV2", "tf.Gather", "tf.Squeeze"}
"""Ops that pass elements on unchanged, whatever they are."""
_MAX_DEPTH = 4


class _Size(str):
    """Stands for the size of one axis of the tensor that is reshaped. No arithmetic accepts it."""


def resolve_minus_one(
    program: Program, step: Step, facts: Sequence[Tensor], result: Tensor
) -> Tensor:
    """The result of a Reshape, with its -1 resolved if the unknown sizes are the input's own."""
    source, target = (facts[slot] for slot in step.inputs)
    written = target.values or ()
    if result.shape is None or source.shape is None or -1 not in written or None not in written:
        return result
    sizes = _named_sizes(source)
    written = _selected(program, facts, step.inputs[1], step.inputs[0], _MAX_DEPTH).values or ()
    if None in written or _names(written) != _names(sizes):
        return result
    whole = product(size for size in sizes if isinstance(size, int))
    part = product(size for size in written if isinstance(size, int) and size != -1)
    if not whole or not part or whole % part:
        return result
    pairs = zip(result.shape, written, strict=True)
    return result._replace(shape=tuple(whole // part if n == -1 else old for old, n in pairs))


def _named_sizes(tensor: Tensor) -> tuple[Any, ...]:
    return tuple(_Size(axis) if n is None else n for axis, n in enumerate(tensor.shape or ()))


def _names(sizes: Sequence[Any]) -> list[str]:
    return sorted(size for size in sizes if isinstance(size, _Size))


def _selected(
    program: Program, facts: Sequence[Tensor], slot: int, source: int, depth: int
) -> Tensor:
    """A slot's tensor, with a name for each element that is an unknown size of `source`."""
    tensor, step = facts[slot], program.producers.get(slot)
    if tensor.constant is not None or step is None or step.kind is not StepKind.RULE or not depth:
        return tensor
    if step.op.name == "tf.Shape" and step.inputs == (source,):
        return tensor._replace(values=_named_sizes(facts[source]))
    if step.op.name not in _SELECTIONS or not tensor.elements:
        return tensor
    count = len(step.inputs)
    data_count = {"tf.Pack": count, "tf.ConcatV2": count - 1}.get(step.op.name, 1)
    data = [_selected(program, facts, s, source, depth - 1) for s in step.inputs[:data_count]]
    op: Any = step.op
    operands = [*data, *(facts[s] for s in step.inputs[data_count:])]
    return rule_results(op, operands, None)[slot - step.outputs.start]
