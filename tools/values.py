"""The flags that give a module its inputs, and that check its values across passes."""

from __future__ import annotations

import math
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import TYPE_CHECKING

from tf_translate.tools.flags import Args, Flag

if TYPE_CHECKING:
    from tf_translate.dialect.kernels import Array


def _tolerance(text: str) -> float:
    tolerance = float(text)
    if not 0 <= tolerance < math.inf:
        raise ValueError(f"'{text}' is not a number from zero up")
    return tolerance


_flag = partial(Flag, group="Values")
FLAGS = (
    _flag(
        "inputs",
        "An .npz file with an array for each input, for -run and -verify-values. Without it, "
        "inputs are drawn from a seed.",
        "FILE",
    ),
    _flag("verify-values", "Run the module before and after each pass, and compare the results."),
    _flag(
        "verify-values-tolerance",
        "The difference to allow, as a share of a result's largest value. The default follows "
        "the narrowest float: 1e-4 for float32.",
        "X",
        convert=_tolerance,
    ),
)


def given_feeds(args: Args) -> dict[str, Array] | None:
    if args.inputs is None:
        return None
    from tf_translate.translate.checkpoint.npz import read_npz

    return read_npz(args.inputs)


def checking_values(args: Args) -> AbstractContextManager[None]:
    """Apply -verify-values to every pass that runs inside the block."""
    if not args.verify_values:
        return nullcontext()
    from tf_translate.dialect.pipeline.value_check.observer import checking

    return checking(given_feeds(args), args.verify_values_tolerance)
