"""The state that lasts from one op to the next, and the handles by which ops name it.

A kernel with state asks for the keyword `resources`, and for `op` if the state belongs to its node.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from tf_translate.dialect.ir.locations import node_name
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.kernels.arrays import Array, KernelError

Held = TypeVar("Held")

_ANONYMOUS = "cd2c89b7-88b7-44c8-ad83-06c2a9158347"
"""The shared name by which TensorFlow asks for a new resource each time."""


@dataclass(eq=False)
class Variable:
    name: str
    value: Array | None = None
    """None until it is initialized. It is replaced and never changed, so a read needs no copy."""


@dataclass
class Resources:
    """The variables, tables and random streams of one session."""

    restarts_random_ops: bool = False
    """Each run of a random op draws the same numbers, so that two programs can be compared."""
    is_quiet: bool = False
    """Print ops print nothing."""
    initial_value: Callable[[str, TensorSpec], Array] | None = None
    """Gives a variable a value from its name and type, where it would start with none."""
    held: dict[Hashable, Any] = field(default_factory=dict)

    def get(self, key: Hashable, make: Callable[[], Held]) -> Held:
        """What the key names, which is made when it is first asked for."""
        if key not in self.held:
            self.held[key] = make()
        found: Held = self.held[key]
        return found

    def variable(self, op: TFOp, spec: TensorSpec) -> Variable:
        name = resource_name(op)

        def make() -> Variable:
            return Variable(name, self.initial_value(name, spec) if self.initial_value else None)

        if name == _ANONYMOUS:
            return make()
        return self.get((Variable, op.attr("container", ""), name or op), make)


def resource_name(op: TFOp) -> str:
    """The name by which other nodes can share what an op holds; empty if they cannot."""
    return str(op.attr("shared_name", "") or node_name(op) or "")


def boxed(held: object) -> Array:
    """A scalar resource or variant."""
    box = np.empty((), object)
    box[()] = held
    return box


def is_handle(array: Array) -> bool:
    return array.dtype == object and array.size > 0 and not isinstance(array.flat[0], bytes)


def unboxed(box: Array, kind: type[Held]) -> Held:
    held = box.flat[0] if box.size else None
    if not isinstance(held, kind):
        raise KernelError(f"the handle is not that of a {kind.__name__}")
    return held
