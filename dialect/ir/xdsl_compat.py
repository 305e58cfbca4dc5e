"""Every use of xDSL's private names: fast paths for what its public API makes slow.

The constructors give the same objects as xDSL's own, without the checks that cannot fail here.
They are for the importer, parser, printer, verifier, shape solver and rewrite driver.
"""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar

from xdsl.dialects.builtin import (
    ArrayAttr,
    FileLineColLoc,
    FusedLoc,
    IntAttr,
    LocationAttr,
    NameLoc,
    NoneAttr,
    StringAttr,
    UnknownLoc,
)
from xdsl.ir import (
    Attribute,
    Block,
    BlockArgument,
    Operation,
    OpResult,
    Region,
    SSAValue,
    SSAValues,
    Use,
)
from xdsl.rewriter import InsertPoint

if TYPE_CHECKING:
    from xdsl.parser import Parser

OpT = TypeVar("OpT", bound=Operation)
AttrT = TypeVar("AttrT", bound=Attribute)

UNKNOWN_LOCATION = UnknownLoc()
_NONE = NoneAttr()
_NO_VALUES: SSAValues[Any] = SSAValues()
_new = object.__new__
_set = object.__setattr__

operands_of: Callable[[Operation], tuple[SSAValue, ...]] = attrgetter("_operands")
successors_of: Callable[[Operation], Sequence[Block]] = attrgetter("_successors")
type_of: Callable[[SSAValue], Attribute] = attrgetter("_type")
next_op: Callable[[Operation], Operation | None] = attrgetter("_next_op")
item_at: Callable[[tuple[Any, ...], int], OpResult] = tuple.__getitem__
"""`item_at(op.results, i)` is `op.results[i]` without xDSL's Python-level wrapper."""


def set_type(value: SSAValue, new_type: Attribute) -> None:
    """Retype a value in place, so that its uses need no rewiring."""
    value._type = new_type


def new_op(
    cls: type[OpT],
    operands: Sequence[SSAValue],
    result_types: Sequence[Attribute],
    properties: dict[str, Attribute],
    attributes: dict[str, Attribute],
    location: LocationAttr = UNKNOWN_LOCATION,
) -> OpT:
    """`cls.create(...)`, except that the op takes over the two dictionaries."""
    op = _new(cls)
    uses = []
    for index, operand in enumerate(operands):
        first = operand.first_use
        operand.first_use = use = Use(op, index, None, first)
        if first is not None:
            first._prev_use = use
        uses.append(use)
    results = []
    for index, result_type in enumerate(result_types):
        result: OpResult = _new(OpResult)
        result.first_use = None
        result._type = result_type
        result.op = op
        result.index = index
        results.append(result)
    op._operands = SSAValues(operands) if uses else _NO_VALUES
    op._operand_uses = tuple(uses)
    op.results = SSAValues(results) if results else _NO_VALUES
    op.properties = properties
    op.attributes = attributes
    op.location = location
    op.regions = ()
    op.parent = op._next_op = op._prev_op = None
    return op


def append_ops(block: Block, ops: Sequence[Operation]) -> None:
    """`block.add_ops(ops)` for ops that are in no block."""
    last = block._last_op
    for op in ops:
        op.parent = block
        op._prev_op = last
        if last is None:
            block._first_op = op
        else:
            last._next_op = op
        last = op
    block._last_op = last


def set_ops(block: Block, ops: Sequence[Operation]) -> None:
    """Make `ops` all that a block holds. The blocks that they were in must be set anew as well."""
    block._first_op = block._last_op = None
    append_ops(block, ops)
    ops[-1]._next_op = None


def add_body(owner: Operation, ops: Sequence[Operation]) -> None:
    """Give an op one region, of one block without arguments."""
    block = _new(Block)
    region = _new(Region)
    block._args = ()
    block._first_op = block._last_op = None
    block.parent = region
    region._first_block = region._last_block = block
    region.parent = owner
    owner.regions = (region,)
    append_ops(block, ops)


def body_of(op: Operation) -> Block:
    """The first block of the first region."""
    block = op.regions[0]._first_block
    assert block is not None
    return block


def ops_of(block: Block) -> list[Operation]:
    ops = []
    op = block._first_op
    while op is not None:
        ops.append(op)
        op = op._next_op
    return ops


def point_before(op: Operation) -> InsertPoint:
    """`InsertPoint.before(op)`, for an op that is in a block."""
    point = _new(InsertPoint)
    point.__dict__.update(block=op.parent, insert_before=op)
    return point


def push_inner_ops(owner: Operation, stack: list[Operation]) -> None:
    """Add the ops directly in the regions of an op, so that the first ends up on top."""
    for region in reversed(owner.regions):
        block = region._last_block
        while block is not None:
            op = block._last_op
            while op is not None:
                stack.append(op)
                op = op._prev_op
            block = block._prev_block


class Rewiring:
    """Moves uses in constant time each, where xDSL copies all the operands of the user.

    Until `finish`, an op with many operands keeps them in a list, which xDSL reads as well.
    """

    _MANY = 32

    def __init__(self) -> None:
        self._wide_ops: list[Operation] = []

    def move_uses(self, old: SSAValue, new: SSAValue) -> None:
        while old is not new and (use := old.first_use) is not None:
            self._set_operand(use, new)
            old.remove_use(use)
            new.add_use(use)

    def swap_uses(self, first: SSAValue, second: SSAValue) -> None:
        first.first_use, second.first_use = second.first_use, first.first_use
        for value in (first, second):
            use = value.first_use
            while use is not None:
                self._set_operand(use, value)
                use = use._next_use

    def _set_operand(self, use: Use, value: SSAValue) -> None:
        user: Any = use.operation
        operands = user._operands
        if type(operands) is not list:
            operands = list(operands)
            if len(operands) >= self._MANY:
                self._wide_ops.append(user)
        operands[use.index] = value
        user._operands = operands if len(operands) >= self._MANY else SSAValues(operands)

    def finish(self) -> None:
        for op in self._wide_ops:
            op._operands = SSAValues(op._operands)


def replace_values(replacements: Mapping[SSAValue, SSAValue]) -> None:
    """Replace all uses of each key. An op with many operands is rewired once, not per operand."""
    users = {id(use.operation): use.operation for old in replacements for use in old.uses}
    for user in users.values():
        user.operands = [replacements.get(operand, operand) for operand in user._operands]


def add_arguments(block: Block, types: Sequence[Attribute]) -> None:
    """For a block that has none. `insert_arg` copies all the others each time."""
    block._args = tuple(
        BlockArgument(each, block, index, UNKNOWN_LOCATION) for index, each in enumerate(types)
    )


def resume_at(parser: "Parser", position: int) -> None:
    parser._resume_from(position)


def unchecked(cls: type[AttrT], **fields: object) -> AttrT:
    """An attribute made without xDSL's verification, which takes many times as long."""
    attribute = _new(cls)
    for name, value in fields.items():
        _set(attribute, name, value)
    return attribute


def name_location(name: str, child: Attribute = _NONE) -> NameLoc:
    return unchecked(NameLoc, desc=unchecked(StringAttr, data=name), location=child)


def fused_location(parts: Sequence[Attribute], metadata: Attribute = _NONE) -> FusedLoc:
    return unchecked(FusedLoc, locations=unchecked(ArrayAttr, data=tuple(parts)), metadata=metadata)


def file_location(file: StringAttr, line: int, column: int) -> FileLineColLoc:
    line_attr, column_attr = unchecked(IntAttr, data=line), unchecked(IntAttr, data=column)
    return unchecked(FileLineColLoc, filename=file, line=line_attr, column=column_attr)
