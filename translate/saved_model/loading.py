"""Find the meta graph, the checkpoint and the assets of a model on disk."""

import os
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import TypeAlias

from google.protobuf.message import DecodeError
from xdsl.dialects.builtin import ModuleOp

from tf_translate.dialect.ir.attributes import has_kind, python_value
from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.ir.tf_saved_model import AssetOp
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
from tf_translate.translate.importer.files import Input, as_source
from tf_translate.translate.importer.options import ImportOptions
from tf_translate.translate.protos import Proto
from tf_translate.translate.reading import Source, read_model, read_source
from tf_translate.translate.saved_model.graph import node_of

PathLike: TypeAlias = str | os.PathLike[str]

ASSET_FOLDER = "tf.asset_folder"
"""On a module with assets: the folder of the SavedModel that they are in."""
METHOD_NAME = "tf.method_name"
"""On a signature whose method is not `PREDICT`."""
PREDICT = "tensorflow/serving/predict"
_ASSET_COLLECTION = "saved_model_assets"


@dataclass(frozen=True, kw_only=True)
class Selection:
    """Which part of a model to read, and how."""

    options: ImportOptions = field(default_factory=ImportOptions)
    tags: Collection[str] | None = None
    names: Sequence[str] = ()
    """Signatures or traced functions."""
    checkpoint: PathLike | None = None
    op_defs: Iterable[Input] = ()
    allow_unknown_fields: bool = False
    maps_weights: bool = False
    """Weights are views of the checkpoint's files. For a module that does not outlive the job."""

    def __post_init__(self) -> None:
        for name, value in (("tags", self.tags), ("exported_names", self.names)):
            if isinstance(value, str):
                raise TypeError(f"{name} must be a list of names, not one string")


@dataclass
class StoredModel:
    file: str
    meta_graph: Proto
    folder: Path | None
    """None unless it is a SavedModel."""
    given_checkpoint: PathLike | None
    maps_weights: bool

    @cached_property
    def checkpoint(self) -> Checkpoint | None:
        open_checkpoint = partial(Checkpoint, mapped=self.maps_weights)
        if self.given_checkpoint is not None:
            return open_checkpoint(checkpoint_prefix(self.given_checkpoint))
        if self.folder is None:
            beside = Path(self.file.removesuffix(".meta"))
            return open_checkpoint(beside) if os.path.lexists(index_path(beside)) else None
        prefix = variables_prefix(self.folder)
        if not any(confine(prefix.parent, self.folder).glob(f"{prefix.name}*")):
            return None
        return open_checkpoint(prefix, self.folder)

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


def asset_folder(module: ModuleOp, asset: AssetOp) -> Path:
    written = module.attributes.get(ASSET_FOLDER)
    name = python_value(written) if written is not None and has_kind(written, "string") else None
    if name is None or "\0" in os.fsdecode(name) + asset.filename:
        hint = f'give the module the attribute {ASSET_FOLDER} = "FOLDER"'
        raise error_at(asset, f"the folder of the asset '{asset.filename}' is not known", hint=hint)
    return Path(os.fsdecode(name)).absolute()


def asset_file(module: ModuleOp, asset: AssetOp) -> Path:
    """Where an asset is on this machine."""
    folder = asset_folder(module, asset)
    return confine(folder / asset.filename, folder)


def read_input(given: Input) -> tuple[Source, Path | None]:
    """The file of a model, which may be named by its folder, and the folder that the file is in."""
    if not isinstance(given, str | os.PathLike) or given == "-":
        return as_source(given), None
    file = _model_file(Path(given)) if os.path.isdir(given) else given  # noqa: PTH112
    return read_source(file), Path(file).parent


def stored_model(source: Source, folder: Path | None, selection: Selection) -> StoredModel:
    model = read_model(source, allow_unknown_fields=selection.allow_unknown_fields)
    meta_graphs = model.meta_graphs or [protos.MetaGraphDef(graph_def=model.graph_def)]
    meta_graph = _tagged(source, meta_graphs, selection.tags)
    folder = folder if model.format == "SavedModel" else None
    return StoredModel(
        source.name, meta_graph, folder, selection.checkpoint, selection.maps_weights
    )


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
