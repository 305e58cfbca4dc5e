"""The arrays that a run takes: checked against their types, or made from a seed."""

import zlib
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

import numpy as np

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.tensors import TensorSpec, shapes_agree
from tf_translate.dialect.kernels import Array
from tf_translate.dialect.shapes.algebra import show
from tf_translate.dialect.support.diagnostics import TranslateError, did_you_mean, plural, warn
from tf_translate.dialect.support.names import TensorName

_WORDS = np.array([b"the", b"cat", b"sat on", b"A mat.", b"42", b""], object)


class Sampling(NamedTuple):
    """How seeded inputs are drawn. Floats are standard normal."""

    unknown_size: int = 2
    integers: range = range(2)
    """The default is safe as an index, a mask or a flag."""
    flag: bool = True
    """The value of each scalar bool."""


SAMPLINGS = Sampling(), Sampling(unknown_size=3, integers=range(-9, 10), flag=False)
"""Those on which two programs are compared."""
LAST_RESORT = Sampling(unknown_size=32, integers=range(1, 3))
"""If neither runs: for windows that need room, and integers that must not be zero."""


def seeded_feeds(specs: Mapping[str, TensorSpec], sampling: Sampling) -> dict[str, Array]:
    """Each array depends on the input's name and type alone."""
    return {name: seeded_array(name, spec, sampling) for name, spec in specs.items()}


def seeded_array(name: str, spec: TensorSpec, sampling: Sampling) -> Array:
    random = np.random.default_rng(zlib.crc32(name.encode(errors="surrogateescape")))
    sizes = (None, None) if spec.shape is None else spec.shape
    shape = [sampling.unknown_size if size is None else size for size in sizes]
    dtype = spec.dtype.base
    values: Any
    if dtype.kind in ("float", "complex"):
        values = random.standard_normal(shape)
        if dtype.kind == "complex":
            values = values + 1j * random.standard_normal(shape)
    elif dtype is dtypes.BOOL:
        values = random.random(shape) < 0.5 if shape else sampling.flag
    elif dtype is dtypes.STRING:
        values = random.choice(_WORDS, shape)
    elif dtype.bits:
        least = 0 if "uint" in dtype.name else sampling.integers.start
        values = np.asarray(random.integers(least, sampling.integers.stop, shape))
        values = values.astype(dtype.numpy)
    else:
        raise TranslateError(f"the input '{name}' is a {spec}, which cannot be made from a seed")
    return np.asarray(values, dtype.numpy)


def checked_feeds(
    specs: Mapping[str, TensorSpec], given: Mapping[str, Any], optional: Collection[str] = ()
) -> dict[str, Array]:
    """The feed for each input."""
    keys = {name: _key_for(name, given) for name in specs}
    unused = sorted(set(given).difference(keys.values()))
    if missing := [name for name, key in keys.items() if key is None and name not in optional]:
        raise TranslateError(
            f"no feed for {plural(len(missing), 'input')}",
            notes=[f"'{name}' is a {specs[name]}" for name in missing],
            hint=f"the feeds have {', '.join(map(repr, unused))}" if unused else None,
        )
    for key in unused:
        warn(f"the feed '{key}' is not an input of the model", hint=did_you_mean(key, specs))
    fed = (name for name, key in keys.items() if key is not None)
    return {name: checked_feed(name, specs[name], given) for name in fed}


def _key_for(name: str, given: Mapping[str, Any]) -> str | None:
    """`x` and `x:0` name the same tensor."""
    tensor = TensorName.parse(name)
    spellings = name, str(tensor), f"{tensor.node}:{tensor.port}"
    return next((key for key in spellings if key in given), None)


def checked_feed(name: str, spec: TensorSpec, feeds: Mapping[str, Any]) -> Array:
    key = _key_for(name, feeds)
    if key is None:
        raise TranslateError(f"no feed for the input '{name}'")
    given, dtype = feeds[key], spec.dtype.base
    try:
        array = _as_strings(given) if dtype is dtypes.STRING else _as_numbers(given, dtype)
    except (TypeError, ValueError, OverflowError) as error:
        raise TranslateError(f"the feed '{name}' must be {dtype}, but {error}") from None
    if not shapes_agree(array.shape, spec.shape):
        wanted, actual = show(spec.shape), show(array.shape)
        raise TranslateError(f"the feed '{name}' must have shape {wanted}, but has {actual}")
    return array


def _as_strings(given: Any) -> Array:
    array = np.asarray(given, object)
    strings = np.empty(array.shape, object)
    for index, item in np.ndenumerate(array):
        if not isinstance(item, str | bytes):
            raise TypeError(f"is {getattr(given, 'dtype', type(item).__name__)}")
        strings[index] = item.encode() if isinstance(item, str) else bytes(item)
    return strings


def _as_numbers(given: Any, dtype: dtypes.DType) -> Array:
    """An array must have the very dtype. Python's numbers have none, and take the input's."""
    array = np.asarray(given)
    is_array = hasattr(given, "dtype")
    if is_array and array.dtype.name not in (dtype.numpy.name, portable_dtype(dtype.numpy).name):
        raise TypeError(f"is {'string' if array.dtype.kind in 'SU' else array.dtype.name}")
    if array.dtype.kind in "OSU" or not dtype.bits:
        raise TypeError("holds something else")
    converted = array.astype(dtype.numpy, copy=False)
    if dtype.kind not in ("float", "complex") and not np.array_equal(converted, array):
        raise ValueError("has values that are not")
    return converted


def portable_dtype(dtype: np.dtype[Any]) -> np.dtype[Any]:
    """NumPy's files know no bfloat16, float8 or int4, so they hold such values in a wider type."""
    if dtype.type.__module__ == "numpy":
        return dtype
    return np.dtype(np.float32 if "float" in dtype.name else np.int8)
