"""The integers of a quantized constant, which the IR keeps as the text of a TensorProto."""

import codecs
import math
import re
from typing import Any

from tf_translate.dialect.ir.constants import ConstantAttr, TensorAttr, TensorProtoAttr
from tf_translate.dialect.support import limits

_CONTENT = re.compile(rb'\btensor_content:\s*"((?:[^"\\]++|\\.)*+)"')
_LISTED = re.compile(rb"\bint_val:\s*(\[[^\]]*\]|-?\d+)")


def readable(constant: ConstantAttr[Any]) -> TensorAttr | None:
    """The constant with elements that can be read; None if it is elided or holds handles.

    A quantized one comes back as a TensorAttr of its own dtype, to compute with but not to print.
    Raises ValueError if its text does not fit its type.
    """
    if isinstance(constant, TensorAttr):
        return constant
    dtype, shape, _ = constant.spec
    if not isinstance(constant, TensorProtoAttr) or dtype.kind != "quantized" or shape is None:
        return None
    text, sizes = constant.data[1], tuple(size or 0 for size in shape)
    count = math.prod(sizes)
    if count and (packed := _CONTENT.search(text)) and packed[1]:
        return TensorAttr.of(dtype, sizes, codecs.escape_decode(packed[1])[0])
    numbers = re.findall(rb"-?\d+", b" ".join(_LISTED.findall(text)))[:count] or [b"0"]
    items = [(int(n) % (1 << dtype.bits)).to_bytes(dtype.itemsize, "little") for n in numbers]
    missing = count - len(items) if len(items) > 1 else 0  # A short list repeats its last value.
    limits.spend(limits.EXPANDED_BYTES, missing * dtype.itemsize)
    return TensorAttr.of(dtype, sizes, b"".join(items) + items[-1] * missing)
