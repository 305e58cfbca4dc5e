"""Decide whether one tensor can hold the elements of a family's lists. If not, raise Declined."""

from collections import defaultdict
from collections.abc import Sequence

from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue

from tf_translate.dialect.analysis.constants import constant_of, origin_of
from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.functions import enclosing_function
from tf_translate.dialect.ir.rules import Declined, decline_unless
from tf_translate.dialect.ir.tensors import spec_of
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.tf_type import Shape
from tf_translate.dialect.ir.traits import ForwardsOperands, trait_of
from tf_translate.dialect.transforms.tensor_lists.families import Family, list_operands
from tf_translate.dialect.transforms.tensor_lists.rules import (
    LIST_OPS,
    Access,
    Layout,
    Writes,
    stated_shape,
)

_GROWING = {
    *("TensorListPushBack", "TensorListPopBack", "TensorListResize"),
    "TensorListScatterIntoExistingList",
}


def layout_of(family: Family) -> Layout:
    creators = [op for op in family.ops if not list_operands(op) and op.name != "tf.FakeParam"]
    writers = [op for op in family.ops if LIST_OPS[op.schema.name].writes]
    decline_unless(creators, "no op creates it")
    element_types = {op.attr("element_dtype", None) or op.attr("dtype", None) for op in creators}
    dtype = element_types.pop()
    decline_unless(dtype and not element_types, "its elements have no one dtype")
    decline_unless(dtype not in (dtypes.VARIANT, dtypes.RESOURCE), "its elements are handles")
    if any(op.name == "tf.TensorArrayV3" for op in creators):
        decline_unless(len(creators) == 1, "a handle may go with the flow of another array")
        _require_threaded_flow(family, writers)

    declared, written = list(map(_stated, creators)), list(map(_written, writers))
    _require_agreement([*written, *map(_stated, family.ops)])
    ranked = [shape for shape in (*written, *map(_stated, family.ops)) if shape is not None]
    decline_unless(ranked, "the rank of its elements is unknown")
    # Of several lists, one may be left unwritten, with sizes that only its creator is told.
    is_told = len(creators) > 1 and any(_is_told_at_run_time(op) for op in family.ops)
    element = tuple(
        _common_size(declared, axis) if is_told else _common_size(declared, axis, written)
        for axis in range(len(ranked[0]))
    )
    is_static = None not in element
    decline_unless(
        is_static or _is_uniform(family, creators, writers), "its elements may differ in shape"
    )
    for op in family.ops:
        _check(op, len(element), is_static=is_static)
    if any(op.name == "tf.TensorListElementShape" for op in family.ops):
        is_known = len(set(declared)) == 1 and not any(map(_is_told_at_run_time, creators))
        decline_unless(is_known, "the shape that it was made with is not a constant")

    is_dynamic_array = any(op.attr("dynamic_size", False) for op in creators)
    has_unsized = any(op not in writers for op in creators) and not is_static
    changes_length = is_dynamic_array or any(
        op.schema.name in _GROWING or op.attr("resize_if_index_out_of_bounds", False)
        for op in family.ops
    )
    # A loop may also put one list in the place of another.
    changes_shape = has_unsized or changes_length or len(creators) > 1
    return Layout(dtype.base, element, declared[0], has_unsized, is_dynamic_array, changes_shape)


def _stated(op: TFOp) -> Shape:
    """What an op's own `element_shape` says before the graph runs."""
    operand = op.named_operands().get("element_shape")
    if operand is None:
        shape: Shape = op.attr("element_shape", None)
    else:
        shape = stated_shape(operand)
    is_concat = "Concat" in op.name
    return (None, *shape[1:]) if shape and is_concat else shape


def _is_told_at_run_time(op: TFOp) -> bool:
    operand = op.named_operands().get("element_shape")
    return operand is not None and constant_of(operand) is None


def _written(op: TFOp) -> Shape:
    """The shape of each element that an op writes."""
    operands = op.named_operands()
    value = next(operands[name] for name in ("item", "tensor", "value") if name in operands)
    shape, writes = spec_of(value.type).shape, LIST_OPS[op.schema.name].writes
    if writes is Writes.ITEM:
        return shape
    decline_unless(shape != (), "it is given a scalar for rows")
    if writes is Writes.ROWS:
        return shape and shape[1:]
    lengths = constant_of(operands["lengths"])
    sizes = set() if lengths is None else set(lengths.numpy().flat)
    decline_unless(len(sizes) == 1, "its pieces may differ in length")
    return shape and (int(sizes.pop()), *shape[1:])


def _require_agreement(shapes: Sequence[Shape]) -> None:
    ranked = [shape for shape in shapes if shape is not None]
    if len(set(map(len, ranked))) > 1 or any(
        len(set(sizes) - {None}) > 1 for sizes in zip(*ranked, strict=True)
    ):
        raise Declined("its elements differ in shape")


def _common_size(declared: Sequence[Shape], axis: int, written: Sequence[Shape] = ()) -> int | None:
    """The size that every list is made for, or else that every element has."""
    for shapes in (declared, written):
        sizes = {None if shape is None else shape[axis] for shape in shapes}
        if len(sizes) == 1 and None not in sizes:
            return sizes.pop()
    return None


def _is_uniform(family: Family, creators: Sequence[TFOp], writers: Sequence[TFOp]) -> bool:
    """Whether all the elements of each list have one shape, wherever TensorFlow gives a value."""
    if all(op.attr("identical_element_shapes", False) for op in creators):
        return True
    if all(LIST_OPS[op.schema.name].access is not Access.SOME for op in family.ops):
        return True
    blank = {op for op in creators if op not in writers}
    return all(op in creators or origin_of(list_operands(op)[-1]).owner in blank for op in writers)


def _check(op: TFOp, rank: int, *, is_static: bool) -> None:
    """What the rule of an op takes for granted."""
    operands = op.named_operands()
    if not is_static and _is_told_at_run_time(op):
        told = spec_of(operands["element_shape"].type).shape
        decline_unless(told in ((), (rank,)), "the rank that it is told is unknown")
    if "Concat" in op.name:
        decline_unless(rank, "scalars cannot be concatenated")
        leading = operands.get("leading_dims")
        is_empty = leading is None or spec_of(leading.type).shape == (0,)
        decline_unless(is_empty, "unwritten elements may have lengths of their own")


def _require_threaded_flow(family: Family, writers: Sequence[TFOp]) -> None:
    """An array changes in place. Its flows can hold the elements if none is used after a write."""
    calls = family.calls
    writing = {enclosing_function(op) for op in writers}
    flows = [value for value in family.values if spec_of(value.type).dtype is not dtypes.RESOURCE]
    users: dict[SSAValue, list[Operation]] = defaultdict(list)
    for flow in flows:
        using = (use.operation for use in flow.uses)
        users[origin_of(flow)] += (op for op in using if not trait_of(op, ForwardsOperands))
    functions: set[FuncOp | None] = {enclosing_function(op) for ops in users.values() for op in ops}
    position = {op: i for f in functions if f is not None for i, op in enumerate(f.body.ops)}

    def writes(op: Operation) -> bool:
        called = map(calls.functions.get, calls.reachable(calls.named_by([op])))
        return op in writers or not writing.isdisjoint(called)

    for ops in users.values():
        earlier = sorted(ops, key=position.__getitem__)[:-1]
        decline_unless(not any(map(writes, earlier)), "a flow is used after a write")
    decline_unless(all(users[op.results[0]] for op in writers), "the flow of a write is dropped")
