"""Floats as MLIR spells them: six digits if they read back the same, else all digits, else hex."""

import math
import struct
from functools import lru_cache
from typing import Any

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.dtypes import DType, struct_code
from tf_translate.dialect.ir.tensors import element_type

_FULL_DIGITS = {dtypes.FLOAT64: 17, dtypes.FLOAT32: 9, dtypes.FLOAT16: 5}
_MOST_PADDING_ZEROS = 3


@lru_cache(maxsize=4096)
def float_text(stored: bytes, dtype: DType) -> str:
    """The text of one float, given as its little-endian bytes."""
    (value,) = unpack_numbers(stored, dtype)
    if math.isfinite(value):
        sign = "-" if math.copysign(1, value) < 0 else ""
        digits, exponent = _decimal(abs(value), 6)
        short = f"{sign}{digits[0]}.{digits[1:]:0<6}e{exponent + len(digits) - 1:+03}"
        if pack_float(float(short), dtype) == stored:
            return short
        full = _full_text(abs(value), _FULL_DIGITS.get(dtype, 9))
        if "." in full:
            return sign + full
    return f"0x{int.from_bytes(stored, 'little'):X}"


def pack_float(value: float, dtype: DType) -> bytes:
    """The bytes of the nearest value of the type. Beyond its range, that is infinity."""
    code = struct_code(dtype)
    if code is None:
        packable: Any = element_type(dtype)
        return bytes(packable.pack((value,)))
    try:
        return struct.pack(f"<{code}", value)
    except OverflowError:
        return struct.pack(f"<{code}", math.copysign(math.inf, value))


def unpack_numbers(content: bytes, dtype: DType) -> tuple[Any, ...]:
    count = len(content) // dtype.itemsize
    if code := struct_code(dtype):
        return struct.unpack(f"<{count}{code}", content)
    packable: Any = element_type(dtype)
    return tuple(packable.unpack(content, count))


def _decimal(value: float, precision: int) -> tuple[str, int]:
    """Digits and their power of ten. LLVM cuts spare digits before it rounds, and so do we."""
    if not value:
        return "0", 0
    numerator, denominator = value.as_integer_ratio()
    exponent = 1 - denominator.bit_length()
    whole = numerator * 5**-exponent
    spare_bits = whole.bit_length() - (precision * 196 + 58) // 59
    cut = max(spare_bits * 59 // 196, 0)
    digits = str(whole // 10**cut)
    exponent += cut
    if len(digits) > precision:
        exponent += len(digits) - precision
        digits = str(int(digits[:precision]) + (digits[precision] >= "5"))
    significant = digits.rstrip("0")
    return significant, exponent + len(digits) - len(significant)


def _full_text(value: float, precision: int) -> str:
    digits, exponent = _decimal(value, precision)
    whole_digits = len(digits) + exponent
    if 0 <= exponent <= _MOST_PADDING_ZEROS and whole_digits <= precision:
        return digits + "0" * exponent
    if exponent < 0 < whole_digits:
        return f"{digits[:whole_digits]}.{digits[whole_digits:]}"
    if -_MOST_PADDING_ZEROS < whole_digits <= 0:
        return f"0.{'0' * -whole_digits}{digits}"
    return f"{digits[0]}.{digits[1:] or '0'}E{whole_digits - 1:+}"
