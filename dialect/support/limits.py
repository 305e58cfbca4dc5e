"""Budgets for whatever a small input can ask for much of. docs/limits.md lists them.

A limit on each item would let many items just under it through, so amounts add up per module.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple


class Limit(NamedTuple):
    subject: str
    most: int


LISTED_TENSORS = Limit("tensors that counts and ports ask for", 1_000_000)
EXPANDED_BYTES = Limit("bytes that short constants expand to", 1 << 30)
INSTANTIATED_NODES = Limit("nodes in instances of functions with parameters", 200_000)
INLINED_OPS = Limit("ops that inlining copies", 500_000)

_spent: ContextVar[Counter[Limit] | None] = ContextVar("spent", default=None)


class LimitError(ValueError):
    """The caller knows the node, and makes the diagnostic."""


@contextmanager
def fresh_budgets() -> Iterator[None]:
    """Add up what is spent inside the block. Outside any, each amount is judged alone."""
    token = _spent.set(Counter())
    try:
        yield
    finally:
        _spent.reset(token)


def spend(limit: Limit, amount: int) -> None:
    """Call this before making what it counts."""
    spent = _spent.get()
    total = amount + (spent[limit] if spent else 0)
    if total > limit.most:
        raise LimitError(
            f"this brings the {limit.subject} to {total:,}, past the limit of {limit.most:,}"
        )
    if spent is not None:
        spent[limit] = total
