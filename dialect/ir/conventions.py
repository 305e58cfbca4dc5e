"""Names and rules of TensorFlow graphs that no op signature states."""

from tf_translate.dialect.ir.tf_type import Shape

GRAPH_VERSION = 2474
"""The GraphDef version of TensorFlow 2.22."""

# The attributes in which a graph records types.
OUTPUT_SHAPES = "_output_shapes"
INPUT_SHAPES = "_input_shapes"
HANDLE_DTYPES = "_handle_dtypes"
HANDLE_SHAPES = "_handle_shapes"
TYPE_HINTS = (OUTPUT_SHAPES, HANDLE_DTYPES, HANDLE_SHAPES)
"""Those on a node or an argument."""


CALL_SHAPES = "output_shapes"
"""On an If, a Case or a While: the shapes of its results."""


RESOURCE_ID = "_resource_arg_unique_id"
"""On an argument: those with the same number may be the same resource."""
COLOCATION = "loc:@"
"""Comes before the name of a node in `_class`."""


TABLE_FILLERS = ("InitializeTable", "LookupTableImport")
"""How the names begin of the ops that give a lookup table its contents."""


_LAST_PRODUCER_WITHOUT_SCALAR_PLACEHOLDERS = 21


def is_legacy_unknown(shape: Shape, producer: int | None) -> bool:
    """Old graphs wrote an empty shape for every Placeholder that was not fully static."""
    is_old = producer is not None and producer <= _LAST_PRODUCER_WITHOUT_SCALAR_PLACEHOLDERS
    return is_old and shape == ()


def branch_taken(index: int, count: int) -> int:
    """The branch that a Case or a Switch takes. An index out of range picks the last."""
    return index if 0 <= index < count else count - 1
