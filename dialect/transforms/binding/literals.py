"""Read the value that an input is bound to."""

import json
import re
from typing import Any

import numpy as np

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.tensors import TensorSpec, shape_admits, static_sizes

_JSON_SPELLINGS = {"true": "true", "false": "false", "nan": "NaN", "inf": "Infinity"}
_ACCEPTED = {"bool": (bool, int), "int": (int,), "uint": (int,), "float": (int, float)}


def parse_value(text: str, wanted: TensorSpec) -> TensorAttr:
    """A scalar or nested lists, as in JSON. A scalar fills a static shape."""
    dtype = wanted.dtype
    if dtype.kind not in _ACCEPTED and dtype is not dtypes.STRING:
        raise ValueError(f"a {wanted} cannot be given a value")
    items = np.array(_parse(text, is_string=dtype is dtypes.STRING), dtype=object)
    if not all(_fits(item, dtype) for item in items.flat):
        raise ValueError(f"'{text}' is not a value of dtype {dtype}")
    value = TensorAttr.from_numpy(items, dtype)
    if not items.shape and (sizes := static_sizes(wanted.shape)) is not None:
        return TensorAttr.of(dtype, sizes, value.data.content)
    if not shape_admits(wanted.shape, items.shape):
        raise ValueError(f"'{text}' is a {value.spec}, but the input is a {wanted}")
    return value


def _parse(text: str, *, is_string: bool) -> Any:
    if is_string and not text.startswith(("[", '"')):
        return text
    spelled = text if is_string else re.sub(r"\b[a-z]+\b", _json_word, text.lower())
    try:
        return json.loads(re.sub(r"(?<!\d)\.(?=\d)", "0.", spelled) if not is_string else spelled)
    except (ValueError, RecursionError):
        raise ValueError(f"cannot read '{text}'; write false, 0.5 or [[1,2],[3,4]]") from None


def _json_word(word: re.Match[str]) -> str:
    return _JSON_SPELLINGS.get(word[0], word[0])


def _fits(item: Any, dtype: dtypes.DType) -> bool:
    if type(item) not in _ACCEPTED.get(dtype.kind, (str,)):
        return False
    if dtype.kind == "float":
        return type(item) is float or abs(item) < 1 << 1023
    if dtype is dtypes.STRING:
        return True
    least = -(1 << dtype.bits - 1) if dtype.kind == "int" else 0
    return bool(least <= item < least + (1 << dtype.bits))
