"""What a user's pass may ask of a value, in a graph of islands or in a plain function."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from xdsl.ir import Operation, OpResult, SSAValue

from tf_translate.dialect.analysis.constants import constant_of
from tf_translate.dialect.analysis.graph_view import inner_value
from tf_translate.dialect.ir.tensors import find_spec, static_sizes
from tf_translate.dialect.ir.tf_executor import FetchOp, YieldOp

if TYPE_CHECKING:
    from numpy.typing import NDArray


def constant_value(value: SSAValue) -> NDArray[Any] | None:
    """The elements of a constant, seen through islands and Identity, as a read-only array."""
    constant = constant_of(value)
    return None if constant is None else constant.numpy()


def static_shape(value: SSAValue) -> tuple[int, ...] | None:
    """The shape of a tensor, if its type tells every size."""
    spec = find_spec(value.type)
    return None if spec is None else static_sizes(spec.shape)


def producer_of(value: SSAValue) -> Operation | None:
    """The op that computes a value, seen through islands and graphs; None for an argument."""
    value = inner_value(value)
    return value.op if isinstance(value, OpResult) else None


def users_of(value: SSAValue) -> list[Operation]:
    """The ops that take a value, each once, seen through islands and graphs."""
    users: dict[Operation, None] = {}
    aliases = [inner_value(value)]
    for alias in aliases:
        for use in alias.uses:
            container = use.operation.parent_op()
            if container is not None and isinstance(use.operation, YieldOp | FetchOp):
                aliases += container.results[use.index : use.index + 1]
            else:
                users[use.operation] = None
    return list(users)
