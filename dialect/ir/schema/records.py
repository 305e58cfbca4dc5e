"""What an OpDef says, without its prose, and how MLIR stores the op."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any, NamedTuple

from tf_translate.dialect.ir.dtypes import DType


class _Required(Enum):
    REQUIRED = "required"


REQUIRED = _Required.REQUIRED
"""The default of an attribute that has none. `None` is taken: it is the unknown shape."""


class ArgSchema(NamedTuple):
    """An input or output. One of `dtype`, `type_attr` and `type_list_attr` gives its type."""

    name: str
    dtype: DType | None = None
    type_attr: str = ""
    number_attr: str = ""
    type_list_attr: str = ""
    is_ref: bool = False

    @property
    def size_attr(self) -> str:
        """The attribute that sets the length of a list; empty for a single tensor."""
        return self.number_attr or self.type_list_attr


class AttrSchema(NamedTuple):
    name: str
    kind: str
    """As an OpDef spells it: `int`, `type`, `list(shape)`."""
    default: Any = REQUIRED
    allowed: tuple[Any, ...] = ()
    minimum: int | None = None
    """The least value of an int, or the least length of a list."""
    mlir_allowed: tuple[str, ...] = ()
    """The names and kinds of the dtypes that MLIR takes for it; empty if MLIR takes any."""


@dataclass(frozen=True, eq=False)
class OpSchema:
    name: str
    inputs: tuple[ArgSchema, ...] = ()
    outputs: tuple[ArgSchema, ...] = ()
    attrs: tuple[AttrSchema, ...] = ()
    is_stateful: bool = False
    is_commutative: bool = False
    is_opaque: bool = False
    """Nothing is known of the op but its name."""
    in_mlir: bool = False
    """TensorFlow's MLIR declares the op. The fields below are empty otherwise."""
    properties: tuple[str, ...] = ()
    """Attributes that print inside `<{...}>`."""
    derived: tuple[str, ...] = ()
    """Attributes that MLIR leaves out, because the operand and result types tell them."""
    result_names: tuple[str, ...] = ()
    """What the printer calls each output; empty for numbered results."""
    broadcasts: bool = False
    keeps_shape: bool = False
    """MLIR holds all operands and results to one shape."""

    @cached_property
    def attr(self) -> dict[str, AttrSchema]:
        return {attr.name: attr for attr in self.attrs}

    @cached_property
    def typing_attrs(self) -> frozenset[str]:
        """The attributes that set the dtypes and numbers of operands and results."""
        args = (*self.inputs, *self.outputs)
        names = {n for arg in args for n in (arg.type_attr, arg.number_attr, arg.type_list_attr)}
        return frozenset(names - {""})

    @cached_property
    def function_attrs(self) -> tuple[str, ...]:
        return tuple(attr.name for attr in self.attrs if attr.kind in ("func", "list(func)"))

    @cached_property
    def has_lists(self) -> bool:
        return any(arg.size_attr for arg in (*self.inputs, *self.outputs))
