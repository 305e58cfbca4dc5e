"""Numbers as TensorFlow reads them from text, which is stricter than Python's way."""

import re

import numpy as np

from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.kernels.arrays import KernelError

_INTEGER = re.compile(rb"\s*[-+]?\d+\s*")
_DECIMAL = re.compile(rb"\s*[-+]?((\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?|inf|infinity|nan)\s*", re.I)
_HEXADECIMAL = re.compile(rb"\s*[-+]?0x[\da-f]+\s*", re.I)


def parse_number(text: bytes, dtype: DType) -> int | float:
    if dtype.is_integer:
        limits = np.iinfo(dtype.numpy)
        has_bad_sign = dtype.kind == "uint" and b"-" in text
        if _INTEGER.fullmatch(text) and not has_bad_sign and limits.min <= int(text) <= limits.max:
            return int(text)
    elif _DECIMAL.fullmatch(text):
        return float(text)
    elif _HEXADECIMAL.fullmatch(text):
        return float(int(text, 16))
    raise KernelError(f"{text.decode(errors='replace')!r} is not a number of type {dtype}")
