"""Find and open the files of a checkpoint or a SavedModel."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from tf_translate.dialect.support.diagnostics import Place, TranslateError, warn
from tf_translate.translate import protos
from tf_translate.translate.reading import read_message, read_source

MODEL_FILES = ("saved_model.pb", "saved_model.pbtxt")
_LFS_HEADER = b"version https://git-lfs.github.com/spec/"
_PART_SUFFIX = re.compile(r"\.(index|meta|data-\d+-of-\d+)$")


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


def shard_path(prefix: Path, number: int, count: int) -> Path:
    return Path(f"{prefix}.data-{number:05}-of-{count:05}")


def is_checkpoint_name(path: str) -> bool:
    """Whether this is the prefix of a checkpoint, its index or one of its shards."""
    return not path.endswith(".meta") and os.path.lexists(
        index_path(Path(_PART_SUFFIX.sub("", path)))
    )


def checkpoint_prefix(path: str | os.PathLike[str]) -> Path:
    """The prefix of a checkpoint, given the prefix, one of its files, or its folder."""
    given = Path(path)
    stem, is_folder = Path(_PART_SUFFIX.sub("", str(given))), os.path.isdir(given)  # noqa: PTH112
    for prefix in chain([given, stem], _prefixes_in(given) if is_folder else ()):
        if os.path.lexists(index_path(prefix)):
            return prefix
    hint = _nearby_hint(given if is_folder else given.parent)
    if os.path.isfile(given) and given == stem:  # noqa: PTH113
        hint = hint or "the one-file format from before TensorFlow 0.12 is not supported"
    raise file_error(given, "not a checkpoint: there is no .index file for it", hint)


def _prefixes_in(folder: Path) -> Iterator[Path]:
    yield variables_prefix(folder)
    indexes = list(folder.glob("*.index"))
    if (folder / "checkpoint").is_file() and (latest := _latest_named_in(folder)):
        yield _find_latest(folder, latest)
    elif len(indexes) == 1:
        yield indexes[0].with_suffix("")


def _latest_named_in(folder: Path) -> str:
    with open_part(folder / "checkpoint", folder) as file:
        content = file.read()
    if not content.strip():
        return ""
    source = read_source(content, name=str(folder / "checkpoint"))
    state = read_message(source, protos.CheckpointState, allow_unknown_fields=True)
    return str(state.model_checkpoint_path)


def _find_latest(folder: Path, latest: str) -> Path:
    """The path may start where the folder was during training, so its first parts may go."""
    parts = [part for part in re.split(r"[/\\]", latest) if part not in ("", ".")]
    for start in range(len(parts)) if "\0" not in latest else ():
        prefix = folder.joinpath(*parts[start:])
        if ".." not in parts[start:] and os.path.lexists(index_path(prefix)):
            if start and parts[start - 1] != folder.resolve().name:
                cause = f"the latest checkpoint is '{latest}', which is taken to be '{prefix}'"
                warn(cause, Place(str(folder / "checkpoint")))
            return prefix
    cause = f"the latest checkpoint, '{latest}', is not in this folder"
    raise file_error(folder / "checkpoint", cause, _nearby_hint(folder))


def _nearby_hint(folder: Path) -> str | None:
    nearby = sorted(str(index).removesuffix(".index") for index in folder.glob("*.index"))
    return f"the checkpoints there are {', '.join(nearby)}" if nearby else None
