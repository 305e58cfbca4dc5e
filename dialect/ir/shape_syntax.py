"""Shapes as people write them in flags and options."""

import re

from tf_translate.dialect.ir.tf_type import Shape

_UNKNOWN_SIZES = ("?", "-1", "none")


def parse_shape(text: str) -> Shape:
    """`1,?,3` or `1x?x3`, in brackets or not; `*` is an unknown rank and nothing is a scalar."""
    bare = text.strip().strip("[]()").strip().removesuffix(",")
    if bare == "*":
        return None
    sizes: list[int | None] = []
    for size in map(str.strip, re.split("[,x]", bare.lower())) if bare else ():
        if size not in _UNKNOWN_SIZES and not (
            size.isascii() and size.isdigit() and len(size) < 19
        ):
            raise ValueError(f"'{size}' in '{text}' is not a size; write a shape as 1,?,3")
        sizes.append(None if size in _UNKNOWN_SIZES else int(size))
    return tuple(sizes)
