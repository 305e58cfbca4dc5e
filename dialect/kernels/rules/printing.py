"""Ops that show tensors as text."""

import re
import sys
from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np

from tf_translate.dialect.ir.rules import decline_unless
from tf_translate.dialect.ir.strings import as_bytes
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.kernels.arrays import Array, KernelError, require, require_rank, widened
from tf_translate.dialect.kernels.registry import kernel
from tf_translate.dialect.kernels.resources import Resources, is_handle

_ESCAPES = {b"\n": rb"\n", b"\r": rb"\r", b"\t": rb"\t", b'"': rb"\"", b"'": rb"\'", b"\\": rb"\\"}


def _escaped(text: bytes, special: bytes) -> bytes:
    return re.sub(special, lambda found: _ESCAPES.get(found[0], b"\\%03o" % ord(found[0])), text)


def _number(element: Array) -> bytes:
    """A float has few digits if those give it back exactly, and else all that it needs."""
    element = widened(element)
    if element.dtype.kind == "c":
        return b"(%g,%g)" % (element.real, element.imag)
    if element.dtype.kind != "f":
        return b"%d" % element.item()
    few, enough = (6, 9) if element.dtype == np.float32 else (15, 17)
    text = b"%.*g" % (few, element)
    return text if element.dtype.type(text) == element else b"%.*g" % (enough, element)


def _in_brief(x: Array, most: int) -> str:
    """The first elements, on one line."""
    if is_handle(x):
        return "[a handle]"
    shown = x.flat[:most] if most >= 0 else x.ravel()
    if x.dtype == object:
        words = [_escaped(text, rb"[\0-\x1f\x7f]") for text in shown]
    else:
        words = [_number(np.asarray(element)) for element in shown]
    return f"[{b' '.join(words).decode(errors='replace')}{'...' if len(shown) < x.size else ''}]"


@kernel("Assert")
def assert_(condition: Array, data: Sequence[Array], *, summarize: int) -> None:
    require_rank(0, condition=condition)
    if not condition:
        raise KernelError(" ".join(["assertion failed:", *(_in_brief(x, summarize) for x in data)]))


@kernel("Print")
def print_(
    x: Array,
    data: Sequence[Array],
    *,
    message: str,
    first_n: int,
    summarize: int,
    resources: Resources,
    op: TFOp,
) -> Array:
    earlier_runs = next(resources.get((count, op), count))
    if not resources.is_quiet and (first_n < 0 or earlier_runs < first_n):
        print(message, *(_in_brief(each, summarize) for each in data), sep="", file=sys.stderr)
    return x


@kernel("PrintV2")
def print_v2(text: Array, *, end: str, resources: Resources) -> None:
    """Whatever stream or file it names, the text goes to stderr, apart from the results."""
    require_rank(0, input=text)
    if not resources.is_quiet:
        print(text.item().decode(errors="replace"), end=end, file=sys.stderr)


def _nested(x: Array, at_each_end: int, depth: int = 0) -> bytes:
    if x.ndim == 0:
        if x.dtype != object:
            return _number(x)
        return b'"%s"' % _escaped(x.item(), rb"""[\0-\x1f\x7f"'\\]""")
    places: Sequence[int | None] = range(len(x))
    if 0 <= 2 * at_each_end < len(x):
        places = [*places[:at_each_end], None, *places[len(x) - at_each_end :]]
    gap = b" " if x.ndim == 1 else b"\n" * (x.ndim - 1) + b" " * (depth + 1)
    parts = (b"..." if at is None else _nested(x[at, ...], at_each_end, depth + 1) for at in places)
    return b"[%s]" % gap.join(parts)


@kernel("StringFormat")
def string_format(
    inputs: Sequence[Array], *, template: str, placeholder: str, summarize: int
) -> Any:
    decline_unless(not any(map(is_handle, inputs)), "it shows a handle")
    decline_unless(all(x.dtype.kind != "c" for x in inputs), "TensorFlow shows no complex numbers")
    first, *others = as_bytes(template).split(as_bytes(placeholder))
    require(len(others) == len(inputs), f"there are {len(others)} places for {len(inputs)} tensors")
    shown = (_nested(x, summarize) if x.size else b"[]" for x in inputs)
    return first + b"".join(text + after for text, after in zip(shown, others, strict=True))
