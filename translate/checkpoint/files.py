"""Find and open the files of a checkpoint or a SavedModel."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from tf_translate.dialect.support.diagnostics import Place, TranslateError

MODEL_FILES = ("saved_model.pb", "saved_model.pbtxt")
_LFS_HEADER = b"version https://git-lfs.github.com/spec/"
_PART_SUFFIX = re.compile(r"\.(index|meta|data-\d+-of-\d+)$")
_LATEST = re.compile(rb'^model_checkpoint_path:\s*"(?:.*[/\\])?(.+)"', re.M)


def file_error(path: Path, cause: str, hint: str | None = None) -> TranslateError:
    return TranslateError(cause, Place(str(path)), hint=hint)


def confine(path: Path, folder: Path | None) -> Path:
    """`path`, unless it leads out of a model's folder."""
    if folder is not None and not Path(os.path.realpath(path)).is_relative_to(folder.resolve()):
        raise file_error(
            path,
            "this path leads outside the model's folder",
            "if the model is made of symbolic links that you trust, copy it with `cp -rL`",
        )
    return path


@contextmanager
def open_part(path: Path, folder: Path | None = None) -> Iterator[BinaryIO]:
    """Open one of a model's files. What goes wrong with it is an error that names it."""
    try:
        if not confine(path, folder).is_file():
            raise file_error(path, "not a regular file" if path.exists() else "the file is missing")
        with path.open("rb") as file:
            if file.read(len(_LFS_HEADER)) == _LFS_HEADER:
                raise file_error(
                    path, "this is a Git LFS pointer, not the data", "fetch it with `git lfs pull`"
                )
            file.seek(0)
            yield file
    except OSError as error:
        raise file_error(path, f"cannot read the file: {error.strerror}") from None


def find_model_file(folder: Path) -> Path | None:
    """The file that makes a folder a SavedModel."""
    files = (folder / name for name in MODEL_FILES)
    return next((confine(file, folder) for file in files if os.path.lexists(file)), None)


def variables_prefix(folder: Path) -> Path:
    """Where a SavedModel keeps its checkpoint."""
    return folder / "variables" / "variables"


def index_path(prefix: Path) -> Path:
    return Path(f"{prefix}.index")


def checkpoint_prefix(path: str | os.PathLike[str]) -> Path:
    """The prefix of a checkpoint, given the prefix, one of its files, or its folder."""
    given = Path(path)
    candidates = [given, Path(_PART_SUFFIX.sub("", str(given)))]
    if os.path.isdir(given):  # noqa: PTH112 - Path.is_dir raises for a name that is too long.
        candidates += _prefixes_in(given)
    for prefix in candidates:
        if os.path.lexists(index_path(prefix)):
            return prefix
    folder = given if os.path.isdir(given) else given.parent  # noqa: PTH112
    nearby = sorted(str(index)[: -len(".index")] for index in folder.glob("*.index"))
    hint = f"the checkpoints there are {', '.join(nearby)}" if nearby else None
    if os.path.isfile(given) and given == candidates[1]:  # noqa: PTH113
        hint = hint or "the one-file format from before TensorFlow 0.12 is not supported"
    raise file_error(given, "not a checkpoint: there is no .index file for it", hint)


def _prefixes_in(folder: Path) -> list[Path]:
    prefixes = [variables_prefix(folder)]
    if (folder / "checkpoint").is_file():
        with open_part(folder / "checkpoint", folder) as state:
            # Only the last part counts: the rest is where the folder was during training.
            names = _LATEST.findall(state.read())
        prefixes += [folder / os.fsdecode(name) for name in names if b"\0" not in name]
    indexes = list(folder.glob("*.index"))
    return prefixes + [index.with_suffix("") for index in indexes if len(indexes) == 1]
