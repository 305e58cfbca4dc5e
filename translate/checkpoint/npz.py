"""Named arrays in NumPy's .npz files. Nothing here pickles or unpickles."""

import zipfile
import zlib
from collections.abc import Mapping
from typing import IO

import numpy as np

from tf_translate.dialect.evaluator.feeds import portable_dtype
from tf_translate.dialect.kernels import Array
from tf_translate.dialect.support.diagnostics import Place, TranslateError

_HOW_TO_MAKE = "make one with numpy.savez('feeds.npz', name=array)"


def read_npz(path: str) -> dict[str, Array]:
    place = Place(path)
    try:
        with zipfile.ZipFile(path) as archive:
            names = archive.namelist()
            return {name.removesuffix(".npy"): _read_member(archive, name, place) for name in names}
    except OSError as error:
        raise TranslateError(f"cannot read it: {(error.strerror or '').lower()}", place) from None
    except (zipfile.BadZipFile, zlib.error):
        raise TranslateError("it is not a whole .npz file", place, hint=_HOW_TO_MAKE) from None


def _read_member(archive: zipfile.ZipFile, name: str, place: Place) -> Array:
    try:
        with archive.open(name) as stream:
            array: Array = np.lib.format.read_array(stream, allow_pickle=False)
    except (ValueError, EOFError, MemoryError) as error:
        cause, hint = f"'{name}' is not a NumPy array: {error}", _HOW_TO_MAKE
        if "allow_pickle" in str(error):
            cause = f"'{name.removesuffix('.npy')}' holds Python objects, which are never unpickled"
            hint = "save numbers, or strings as numpy.array(strings, dtype=str)"
        raise TranslateError(cause, place, hint=hint) from None
    return array


def write_npz(arrays: Mapping[str, Array], stream: IO[bytes]) -> None:
    """`numpy.savez` takes names as keywords, so it could not write one called `file`."""
    with zipfile.ZipFile(stream, "w") as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.lib.format.write_array(member, _storable(name, array), allow_pickle=False)


def _storable(name: str, array: Array) -> Array:
    if array.dtype != object:
        return array.astype(portable_dtype(array.dtype), copy=False)
    if not all(isinstance(item, bytes) for item in array.flat):
        raise TranslateError(f"'{name}' is a resource or variant, which an .npz file cannot hold")
    if any(item.endswith(b"\0") for item in array.flat):
        raise TranslateError(f"a string in '{name}' ends in a zero byte, which NumPy would drop")
    return array.astype(bytes)
