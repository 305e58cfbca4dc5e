"""An array in one line of text."""

import numpy as np

from tf_translate.dialect.kernels import Array
from tf_translate.dialect.kernels.arrays import widened
from tf_translate.dialect.kernels.resources import is_handle
from tf_translate.dialect.support.diagnostics import printable

_MOST_SHOWN = 8


def type_text(array: Array) -> str:
    """Such as `float32[2, 3]`."""
    objects = "handle" if is_handle(array) else "string"
    return f"{objects if array.dtype == object else array.dtype.name}{list(array.shape)}"


def summary(array: Array) -> str:
    """The type and the first elements, and statistics if there are more."""
    if is_handle(array):
        return type_text(array)
    shown = ", ".join(map(_element_text, widened(array.flat[:_MOST_SHOWN]).tolist()))
    if array.size <= _MOST_SHOWN:
        return f"{type_text(array)} = [{shown}]"
    return "; ".join([f"{type_text(array)} = [{shown}, ...]", *_statistics(widened(array))])


def _element_text(element: object) -> str:
    if isinstance(element, bytes):
        return f'"{printable(element.decode(errors="backslashreplace"))}"'
    return f"{element:.6g}" if isinstance(element, float | complex) else str(element).lower()


def _statistics(array: Array) -> list[str]:
    if array.dtype == bool:
        return [f"{np.count_nonzero(array)} true"]
    if array.dtype.kind not in "iuf":
        return []
    finite = array[np.isfinite(array)]
    parts = []
    if finite.size:
        least, most = (_element_text(each.item()) for each in (finite.min(), finite.max()))
        parts.append(f"min {least}, mean {finite.mean(dtype=np.float64):.6g}, max {most}")
    if finite.size < array.size:
        parts.append(f"{array.size - finite.size} not finite")
    return parts
