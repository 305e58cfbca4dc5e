"""Ops with regions: reductions, scatter, sort and control flow."""

from collections.abc import Sequence

from tf_translate.dialect.ir.dtypes import BOOL, INT32
from tf_translate.dialect.stablehlo.attributes import (
    FLAG,
    INTEGER,
    INTEGERS,
    PAIRS,
    SCATTER_AXES,
    Axes,
    GatherAxes,
    ScatterAxes,
)
from tf_translate.dialect.stablehlo.op_table import (
    Body,
    Sizes,
    Type,
    define,
    one_shape,
    require,
    require_axes,
    require_body,
    without,
)
from tf_translate.dialect.stablehlo.ops.movement import gathered_shape
from tf_translate.dialect.stablehlo.ops.products import Pairs, window_counts


def _combined(inputs: Sequence[Type], body: Body) -> list[Type]:
    """The scalars that a body combines two sets of."""
    scalars = [Type(each.dtype) for each in inputs]
    require_body("body", body, scalars * 2, scalars)
    return scalars


def _reduced(operands: Sequence[Type], body: Body) -> tuple[Sizes, list[Type]]:
    """The shape of the inputs, and a scalar for each."""
    inputs, starts = operands[: len(operands) // 2], operands[len(operands) // 2 :]
    pairs_up = inputs and [Type(each.dtype) for each in inputs] == list(starts)
    require(pairs_up, "needs inputs, and then a scalar for each to start from")
    return one_shape(*inputs), _combined(inputs, body)


@define("reduce", regions=1, dimensions=INTEGERS)
def reduce(*operands: Type, dimensions: Axes, bodies: Sequence[Body]) -> list[Type]:
    shape, scalars = _reduced(operands, bodies[0])
    require_axes("dimensions", dimensions, len(shape))
    return [each.shaped(without(shape, dimensions)) for each in scalars]


@define(
    "reduce_window",
    regions=1,
    window_dimensions=INTEGERS,
    window_strides=INTEGERS,
    padding=PAIRS,
    base_dilations=INTEGERS,
    window_dilations=INTEGERS,
)
def reduce_window(
    *operands: Type,
    bodies: Sequence[Body],
    window_dimensions: Sizes,
    window_strides: Sizes | None = None,
    padding: Pairs | None = None,
    base_dilations: Sizes | None = None,
    window_dilations: Sizes | None = None,
) -> list[Type]:
    shape, scalars = _reduced(operands, bodies[0])
    counts = window_counts(
        shape, window_dimensions, window_strides, padding, base_dilations, window_dilations
    )
    return [each.shaped(counts) for each in scalars]


@define(
    "scatter",
    regions=1,
    scatter_dimension_numbers=SCATTER_AXES,
    indices_are_sorted=FLAG,
    unique_indices=FLAG,
)
def scatter(
    *operands: Type, scatter_dimension_numbers: ScatterAxes, bodies: Sequence[Body]
) -> list[Type]:
    count, axes = len(operands) // 2, scatter_dimension_numbers
    inputs, updates = operands[:count], operands[count + 1 :]
    pairs_up = inputs and [x.dtype for x in inputs] == [x.dtype for x in updates]
    require(pairs_up, "needs inputs, the indices, and then updates of each input's element type")
    _combined(inputs, bodies[0])
    given = one_shape(*updates)
    require_axes("update_window_dims", axes.update_window_dims, len(given))
    window = [given[axis] for axis in axes.update_window_dims]
    wanted = gathered_shape(inputs[0], operands[count], GatherAxes(*axes), window)
    require(given == wanted, f"the updates must have shape {list(wanted)}")
    room = without(one_shape(*inputs), [*axes.inserted_window_dims, *axes.input_batching_dims])
    fits = all(size <= whole for size, whole in zip(window, room, strict=True))
    require(fits, f"a window of {window} does not fit in {inputs[0]}")
    return list(inputs)


@define("sort", regions=1, dimension=INTEGER, is_stable=FLAG)
def sort(*inputs: Type, bodies: Sequence[Body], dimension: int = -1) -> list[Type]:
    rank = len(one_shape(*inputs))
    require(-rank <= dimension < rank, f"there is no axis {dimension}")
    pairs = [Type(each.dtype) for each in inputs for _ in range(2)]
    require_body("comparator", bodies[0], pairs, [Type(BOOL)])
    return list(inputs)


def _branched(selector: Type, wanted: Type, bodies: Sequence[Body]) -> list[Type]:
    require(selector == wanted, f"the operand must be {wanted}")
    require(bodies, "needs a branch")
    for body in bodies:
        require_body("branches", body, [], bodies[0].results)
    return list(bodies[0].results)


@define("if", regions=2)
def if_(pred: Type, *, bodies: Sequence[Body]) -> list[Type]:
    return _branched(pred, Type(BOOL), bodies)


@define("case", regions=None)
def case(index: Type, *, bodies: Sequence[Body]) -> list[Type]:
    return _branched(index, Type(INT32), bodies)


@define("optimization_barrier")
def optimization_barrier(*operands: Type) -> list[Type]:
    return list(operands)


@define("while", regions=2)
def while_(*operands: Type, bodies: Sequence[Body]) -> list[Type]:
    require_body("condition", bodies[0], operands, [Type(BOOL)])
    require_body("body", bodies[1], operands, operands)
    return list(operands)
