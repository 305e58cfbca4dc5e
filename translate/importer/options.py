"""What to import, and how. The two presets are `ImportOptions()` and `ImportOptions.upstream()`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import EllipsisType
from typing import Any, NamedTuple

from xdsl.ir import SSAValue

from tf_translate.dialect.ir.attributes import python_value, to_attribute
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.ir.tf_type import Shape


@dataclass(frozen=True)
class Feed:
    """A tensor, such as `x` or `split:1`, that becomes an argument of @main."""

    name: str
    dtype: DType | str | None = None
    """None for the graph's own."""
    shape: Sequence[int | None] | EllipsisType | None = ...
    """`...` for the graph's own, None for an unknown rank, and None or -1 for an unknown size."""
    subtypes: Sequence[TensorSpec] = ()
    """What a resource or variant holds."""

    def __post_init__(self) -> None:
        for size in () if self.shape is None or self.shape is ... else self.shape:
            if size is not None and not (hasattr(size, "__index__") and size >= -1):
                raise ValueError(f"the feed '{self.name}' has {size!r} for a size; None is unknown")


@dataclass(frozen=True, kw_only=True)
class ImportOptions:
    inputs: Sequence[Feed | str] = ()
    outputs: Sequence[str] = ()
    control_outputs: Sequence[str] = ()
    """Nodes that must run, though no result of theirs is fetched."""
    prune_unused_nodes: bool = False
    infer_shapes: bool = True
    lossless: bool = True
    """Keep all that export needs and forgive what can be mended. False follows TensorFlow."""
    full_locations: bool = False
    """TensorFlow's `fused["Op:", "node@function"]` instead of the node's name alone."""
    graph_as_function: bool = False
    """Take the arguments and results from `_Arg` and `_Retval` nodes."""
    convert_legacy_fed_inputs: bool = False
    upgrade_legacy: bool = False
    """Turn TF1 control flow into tf.If and tf.While, and give shared resources names."""
    trust_output_shapes: bool = False
    """Type results by `_output_shapes` even without inference."""
    original_function_names: bool = False
    """Record each function's name in the library. A lossless import always does."""
    soft_placement: bool = False
    xla_compile_device_type: str = ""

    def __post_init__(self) -> None:
        for name in ("inputs", "outputs", "control_outputs"):
            if isinstance(getattr(self, name), str):
                raise TypeError(f"{name} must be a list of names, not one string")
        if isinstance(self.inputs, Mapping | Feed):
            raise TypeError("inputs must be a list of names or feeds: [Feed('x', shape=[1, 3])]")

    @classmethod
    def upstream(cls, **changes: Any) -> ImportOptions:
        """The behaviour of `tf-mlir-translate -graphdef-to-mlir`."""
        preset: dict[str, Any] = {"infer_shapes": False, "lossless": False, "full_locations": True}
        return cls(**preset | changes)


class Policy(NamedTuple):
    """Where the presets differ while the graph is read. upstream.py has the other differences."""

    checks_signatures: bool = True
    """In full, and not only as far as TensorFlow's MLIR does."""
    mends_nodes: bool = True
    """An unknown op stays opaque, and a list that is left unset is empty."""
    keeps_unused: bool = True
    """Unused functions, what a `_Retval` waits for, and what a MetaGraphDef holds."""
    feeds_keep_shapes: bool = True
    """A feed that is given no shape has the graph's own, and is not a scalar."""
    input_shapes_overrule: bool = False
    """A function's `_input_shapes` replaces all else that is known of its arguments."""


_FAITHFUL = Policy()
_UPSTREAM = Policy(
    checks_signatures=False,
    mends_nodes=False,
    keeps_unused=False,
    feeds_keep_shapes=False,
    input_shapes_overrule=True,
)


def policy_of(options: ImportOptions) -> Policy:
    return _FAITHFUL if options.lossless else _UPSTREAM


def feeds_of(options: ImportOptions) -> list[Feed]:
    return [Feed(feed) if isinstance(feed, str) else feed for feed in options.inputs]


def names_endpoints(options: ImportOptions) -> bool:
    """Whether they ask for any feed, fetch or target."""
    return bool(options.inputs or options.outputs or options.control_outputs)


def new_shapes(fed: Iterable[tuple[SSAValue, Feed]]) -> dict[SSAValue, Shape]:
    """The shapes that some feeds give their arguments."""
    given = ((argument, feed.shape) for argument, feed in fed if feed.shape is not ...)
    return {argument: python_value(to_attribute(shape, "shape")) for argument, shape in given}
