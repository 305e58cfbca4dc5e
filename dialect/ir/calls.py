"""The ops that pass their operands to functions."""

from typing import NamedTuple


class Call(NamedTuple):
    callees: tuple[str, ...]
    """The attributes that name the functions."""
    own_operands: int = 0
    """How many operands come before those that are passed on."""


LOOPS = ("tf.While", "tf.StatelessWhile")
CALLS: dict[str, Call] = {
    **dict.fromkeys(
        ("tf.LegacyCall", "tf.PartitionedCall", "tf.StatefulPartitionedCall"), Call(("f",))
    ),
    **dict.fromkeys(("tf.If", "tf.StatelessIf"), Call(("then_branch", "else_branch"), 1)),
    **dict.fromkeys(("tf.Case", "tf.StatelessCase"), Call(("branches",), 1)),
    **dict.fromkeys(LOOPS, Call(("cond", "body"))),
}
