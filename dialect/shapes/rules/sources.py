"""Constants and feeds."""

from tf_translate.dialect.ir.conventions import is_legacy_unknown
from tf_translate.dialect.shapes.algebra import Shape, Tensor, merge
from tf_translate.dialect.shapes.registry import shape_rule


@shape_rule("Const", "HostConst")
def const(*, value: Tensor) -> Tensor:
    return value


@shape_rule("Placeholder")
def placeholder(*, shape: Shape, graph_producer: int | None = None) -> Shape:
    return None if is_legacy_unknown(shape, graph_producer) else shape


@shape_rule(
    "PlaceholderV2", "ImmutableConst", "FakeParam", "ParallelConcat", "_ParallelConcatStart"
)
def declared_shape(*, shape: Shape) -> Shape:
    return shape


@shape_rule("PlaceholderWithDefault")
def placeholder_with_default(default: Tensor, *, shape: Shape) -> Shape:
    merge(default.shape, shape)
    return shape  # It can be fed, so the default tells nothing.
