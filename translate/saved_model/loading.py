"""Find the meta graph, the checkpoint and the assets of a model on disk."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeAlias

from google.protobuf.message import DecodeError

from tf_translate.dialect.support.diagnostics import Place, TranslateError, warn
from tf_translate.translate import protos
from tf_translate.translate.checkpoint import Checkpoint, checkpoint_prefix
from tf_translate.translate.checkpoint.files import (
    MODEL_FILES,
    confine,
    file_error,
    find_model_file,
    index_path,
    variables_prefix,
)
from tf_translate.translate.protos import Proto
from tf_translate.translate.reading import Source, read_model, read_source
from tf_translate.translate.saved_model.graph import node_of

PathLike: TypeAlias = str | os.PathLike[str]

_ASSET_COLLECTION = "saved_model_assets"


@dataclass
class StoredModel:
    source: Source
    meta_graph: Proto
    folder: Path | None
    """None unless it is a SavedModel."""
    given_checkpoint: PathLike | None

    @cached_property
    def checkpoint(self) -> Checkpoint | None:
        if self.given_checkpoint is not None:
            return Checkpoint(checkpoint_prefix(self.given_checkpoint))
        if self.folder is None:
            beside = Path(self.source.name.removesuffix(".meta"))
            return Checkpoint(beside) if os.path.lexists(index_path(beside)) else None
        prefix = variables_prefix(self.folder)
        if not any(confine(prefix.parent, self.folder).glob(f"{prefix.name}*")):
            return None
        return Checkpoint(prefix, self.folder)

    @cached_property
    def assets(self) -> dict[str, str]:
        """The file name that each node receives."""
        if self.folder is None:
            return {}
        listed = list(self.meta_graph.asset_file_def)
        collections = self.meta_graph.collection_def
        if not listed and _ASSET_COLLECTION in collections:
            try:
                packed = collections[_ASSET_COLLECTION].any_list.value
                listed = [protos.AssetFileDef.FromString(item.value) for item in packed]
            except DecodeError:
                raise TranslateError(f"the collection '{_ASSET_COLLECTION}' is damaged") from None
        return {node_of(asset.tensor_info.name): asset.filename for asset in listed}

    def asset_path(self, filename: str) -> str:
        """Where an asset is, from the model's folder."""
        assert self.folder is not None
        if "\0" in filename:
            raise TranslateError(f"the asset '{filename}' does not have a file name")
        path = confine(self.folder / "assets" / filename, self.folder)
        if not os.path.lexists(path):
            warn("the asset is missing", Place(str(path)))
        return Path(os.path.relpath(path, self.folder)).as_posix()


def load_model(
    path: PathLike,
    tags: Collection[str] | None,
    checkpoint: PathLike | None,
    *,
    allow_unknown_fields: bool = False,
) -> StoredModel:
    """From a SavedModel's folder, or from a file that holds a graph."""
    if isinstance(tags, str):
        raise TypeError("tags must be a list of names, not one string")
    file = _model_file(Path(path)) if os.path.isdir(path) else path  # noqa: PTH112
    source = read_source(file)
    model = read_model(source, allow_unknown_fields=allow_unknown_fields)
    meta_graphs = model.meta_graphs or [protos.MetaGraphDef(graph_def=model.graph_def)]
    folder = Path(file).parent if model.format == "SavedModel" and file != "-" else None
    return StoredModel(source, _tagged(source, meta_graphs, tags), folder, checkpoint)


def _model_file(folder: Path) -> Path:
    if found := find_model_file(folder):
        return found
    nearby = [file.parent for name in MODEL_FILES for file in folder.glob(f"*/{name}")]
    nearby += folder.glob("*.meta")
    hint = f"did you mean '{max(nearby)}'?" if nearby else None
    if os.path.lexists(folder / "saved_model.cpb"):
        hint = "the chunked format of saved_model.cpb is not supported"
    raise file_error(folder, "not a SavedModel: the folder has no saved_model.pb", hint)


def _tagged(source: Source, meta_graphs: Sequence[Proto], tags: Collection[str] | None) -> Proto:
    if tags is None and len(meta_graphs) == 1:
        return meta_graphs[0]
    wanted = {"serve"} if tags is None else set(tags)
    for meta_graph in meta_graphs:
        if set(meta_graph.meta_info_def.tags) == wanted:
            return meta_graph
    offered = " or ".join(f"'{','.join(each.meta_info_def.tags)}'" for each in meta_graphs)
    raise source.error(
        f"no meta graph has exactly the tags '{','.join(sorted(wanted))}'",
        hint=f"-tf-savedmodel-tags can be {offered}"
        if any(each.meta_info_def.tags for each in meta_graphs)
        else "the file has no tags, so leave out -tf-savedmodel-tags",
    )
