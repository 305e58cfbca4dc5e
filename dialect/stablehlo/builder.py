"""What a rule writes StableHLO with. Each op is checked, and its types inferred, as it is made."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from typing import Any, TypeAlias

import numpy as np
from xdsl.dialects.builtin import LocationAttr
from xdsl.ir import Block, Region, SSAValue

from tf_translate.dialect.decompositions.lowering import Lowered
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.dtypes import BOOL, INT8, DType, as_dtype
from tf_translate.dialect.ir.rules import Declined, decline_unless
from tf_translate.dialect.ir.tensors import TensorSpec, tensor_type
from tf_translate.dialect.ir.xdsl_compat import UNKNOWN_LOCATION, new_op
from tf_translate.dialect.stablehlo.op_table import ReturnOp, Sizes, Type, full_name
from tf_translate.dialect.stablehlo.ops import OP_CLASSES

Operand: TypeAlias = "Value | complex"
"""A Python number takes the dtype of the value beside it."""


class AlreadyRefused(Exception):
    """An operand stands in for the result of a refused op, and too little is known of it."""


def _operator(name: str, **attributes: Any) -> Callable[[Value, Operand], Value]:
    return lambda x, y: stablehlo_op(name, x, y, **attributes)


def _reflected(name: str) -> Callable[[Value, Operand], Value]:
    return lambda y, x: stablehlo_op(name, x, y)


@dataclass(eq=False)
class Value(Lowered):
    """A tensor of static shape. Its operators broadcast, and `/` and `%` truncate integers."""

    ssa: SSAValue | None = None
    """None for a constant, which is written where it is first used."""
    location: LocationAttr = UNKNOWN_LOCATION
    items: Sequence[Value] | None = None
    """The scalars that a vector was put together from, of which some may be constants."""

    @property
    def shape(self) -> Sizes:
        if self.spec.shape is None or not self.spec.is_static:
            raise AlreadyRefused
        return tuple(size or 0 for size in self.spec.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def type(self) -> Type:
        return Type(storage_dtype(self.dtype), self.shape)

    def seen_as(self, dtype: DType) -> Value:
        """The same bits, for a quantized dtype and the integers that store it."""
        if dtype is self.dtype:
            return self
        held = self.constant and TensorAttr(self.constant.data._replace(dtype=dtype))
        return replace(self, spec=self.spec._replace(dtype=dtype), constant=held)

    __add__, __radd__ = _operator("add"), _reflected("add")
    __sub__, __rsub__ = _operator("subtract"), _reflected("subtract")
    __mul__, __rmul__ = _operator("multiply"), _reflected("multiply")
    __truediv__, __rtruediv__ = _operator("divide"), _reflected("divide")
    __mod__, __pow__ = _operator("remainder"), _operator("power")
    __and__, __or__, __xor__ = _operator("and"), _operator("or"), _operator("xor")
    __lt__ = _operator("compare", comparison_direction="LT")
    __le__ = _operator("compare", comparison_direction="LE")
    __gt__ = _operator("compare", comparison_direction="GT")
    __ge__ = _operator("compare", comparison_direction="GE")
    equals = _operator("compare", comparison_direction="EQ")
    differs_from = _operator("compare", comparison_direction="NE")

    def __neg__(self) -> Value:
        return stablehlo_op("negate", self)

    def __invert__(self) -> Value:
        return stablehlo_op("not", self)

    def __abs__(self) -> Value:
        return self if self.dtype.kind == "uint" else stablehlo_op("abs", self)


def storage_dtype(dtype: DType) -> DType:
    """A quantized tensor is its integers."""
    return as_dtype(dtype.name.removeprefix("q")) if dtype.kind == "quantized" else dtype


@dataclass(frozen=True)
class Destination:
    """Where new ops go."""

    block: Block
    location: LocationAttr = UNKNOWN_LOCATION
    constants: dict[TensorAttr, SSAValue] = field(default_factory=dict)
    function: Destination | None = None
    """That of the function's own block, if this is one inside it."""
    inner_blocks: list[Block] = field(default_factory=list)
    """All that were begun for the function, whether or not an op took them."""


_destination: ContextVar[Destination] = ContextVar("destination")
destination = _destination.get


@contextmanager
def writing_to(where: Destination) -> Iterator[None]:
    token = _destination.set(where)
    try:
        yield
    finally:
        _destination.reset(token)


def constant(values: Any, dtype: DType, shape: Sequence[int] | None = None) -> Value:
    """With `shape`, a splat of one number."""
    held = TensorAttr.from_numpy(values, dtype)
    if shape is not None:
        held = TensorAttr.of(dtype, tuple(shape), held.data.content)
    return Value(held.spec, held)


def value_of(ssa: SSAValue, of_type: Type) -> Value:
    return Value(TensorSpec(*of_type), None, ssa)


def ssa_of(value: Value) -> SSAValue:
    if value.ssa is not None:
        return value.ssa
    assert value.constant is not None
    decline_unless(value.dtype.bits, f"StableHLO has no tensors of {value.dtype}")
    held, where = value.seen_as(value.type.dtype).constant, destination()
    assert held is not None
    if held.prints_as_hex:  # A weight is written once, however many regions use it.
        where = replace(where.function or where, location=where.location)
    if held not in where.constants:
        named = where.location if value.location is UNKNOWN_LOCATION else value.location
        with writing_to(replace(where, location=named)):
            where.constants[held] = ssa_of(_written(held))
    return where.constants[held]


def _written(held: TensorAttr) -> Value:
    # Releases of MLIR differ in whether a bool in hex takes a bit or a byte.
    if held.spec.dtype is BOOL and held.prints_as_hex:
        return _written(TensorAttr(held.data._replace(dtype=INT8))).differs_from(0)
    return stablehlo_ops("constant", value=held)[0]


def stablehlo_ops(
    name: str,
    *operands: Value,
    regions: Sequence[Block] = (),
    result: Type | None = None,
    **attributes: Any,
) -> list[Value]:
    """Make an op with any number of results. An attribute that is None is left out."""
    cls = OP_CLASSES.get(full_name(name))
    if cls is None:
        raise LookupError(f"the dialect has no op {full_name(name)}")
    if unknown := attributes.keys() - cls.kinds.keys():
        raise LookupError(f"{cls.name} has no attribute '{min(unknown)}'")
    inputs, given = list(map(ssa_of, operands)), [operand.type for operand in operands]
    try:
        properties = {k: cls.kinds[k].wrap(v) for k, v in attributes.items() if v is not None}
        # Where only the dtype of a result is free, it is that of the first operand.
        types = cls.infer(given, properties, regions, [result] if result else given[:1])
    except ValueError as error:
        raise Declined(f"{cls.name} refuses it: {error}") from None
    if operands and types and all(0 in each.shape for each in types):
        return [constant(0, *each) for each in types]
    where = destination()
    op = new_op(cls, inputs, [tensor_type(*each) for each in types], properties, {}, where.location)
    for block in regions:
        op.add_region(Region(block))
    where.block.add_op(op)
    return list(map(value_of, op.results, types))


def stablehlo_op(
    name: str,
    *operands: Operand,
    dtype: DType | str | None = None,
    shape: Sequence[int] | None = None,
    **attributes: Any,
) -> Value:
    """In a StableHLO rule, make an op with one result, such as `tanh` or `chlo.erf`.

    The operands of an elementwise op are broadcast, and may be Python numbers. Give `dtype` or
    `shape` for an op such as `convert` or `reshape`, whose operands do not tell its type.
    """
    # The predicate of a select does not give its dtype to the options.
    typed = [x for x in reversed(operands) if isinstance(x, Value)]
    values = [x if isinstance(x, Value) else constant(x, typed[0].dtype) for x in operands]
    cls = OP_CLASSES.get(full_name(name))
    if cls and cls.is_elementwise:
        common = broadcast_shape(*(value.shape for value in values))
        values = [broadcast_to(value, common) for value in values]
    result = None
    if dtype is not None or shape is not None:
        element = values[0].dtype if dtype is None else storage_dtype(as_dtype(dtype))
        result = Type(element, values[0].shape if shape is None else tuple(shape))
    return stablehlo_ops(name, *values, result=result, **attributes)[0]


def broadcast_shape(*shapes: Sizes) -> Sizes:
    try:
        return np.broadcast_shapes(*shapes)
    except ValueError:
        listed = " and ".join(str(list(shape)) for shape in shapes)
        raise Declined(f"the shapes {listed} do not broadcast") from None


def broadcast_to(x: Value, shape: Sequence[int], axes: Sequence[int] | None = None) -> Value:
    """`axes` says where each axis of x goes. By default they are the last ones."""
    if x.shape == tuple(shape):
        return x
    if x.constant is not None and x.constant.is_splat:
        held = TensorAttr.of(x.dtype, tuple(shape), x.constant.data.content)
        return Value(held.spec, held)
    axes = range(len(shape) - x.rank, len(shape)) if axes is None else axes
    return stablehlo_op("broadcast_in_dim", x, shape=shape, broadcast_dimensions=axes)


def region(arguments: Sequence[Type], build: Callable[..., Value | Sequence[Value]]) -> Block:
    """The block of a region. `build` gets its arguments, and gives what it returns."""
    outer = destination()
    block = Block(arg_types=[tensor_type(*each) for each in arguments])
    outer.inner_blocks.append(block)
    with writing_to(replace(outer, block=block, constants={}, function=outer.function or outer)):
        returned = build(*map(value_of, block.args, arguments))
        results = [returned] if isinstance(returned, Value) else returned
        for result in results:
            _ = result.shape  # Raises AlreadyRefused, before an op would blame the region.
        block.add_op(new_op(ReturnOp, list(map(ssa_of, results)), [], {}, {}))
    return block
