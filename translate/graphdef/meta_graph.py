"""What a MetaGraphDef holds besides its graph, as readable attributes of the module."""

from collections.abc import Mapping
from typing import Any

from google.protobuf.message import DecodeError
from xdsl.dialects.builtin import DictionaryAttr, ModuleOp

from tf_translate.dialect.ir.attributes import python_value, to_attribute
from tf_translate.dialect.ir.functions import SAVER, SIGNATURES
from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.support.diagnostics import warn
from tf_translate.translate import protos
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.message_attrs import (
    field_attr,
    message_attr,
    set_field,
    set_fields,
)

TAGS = "tf.tags"
META_INFO = "tf.meta_info"
COLLECTIONS = "tf.collections"
_FIELDS = {SIGNATURES: "signature_def", SAVER: "saver_def", "tf.assets": "asset_file_def"}

_VARIABLE_COLLECTIONS = (
    *("variables", "trainable_variables", "local_variables", "model_variables"),
    *("metric_variables", "moving_average_variables", "global_step"),
)
HELD_MESSAGES = dict.fromkeys(_VARIABLE_COLLECTIONS, "VariableDef") | {
    "cond_context": "CondContextDef",
    "while_context": "WhileContextDef",
    "queue_runners": "QueueRunnerDef",
    "savers": "SaverDef",
    "saved_model_assets": "AssetFileDef",
}
"""The collections whose bytes are serialized messages."""
_DECODED = "messages"


def attach_meta_graph(module: ModuleOp, meta_graph_def: Proto) -> None:
    """Keep the tags, signatures, saver, assets and collections as attributes of the module."""
    written = {field.name for field, _ in meta_graph_def.ListFields()}
    attrs = {key: field_attr(meta_graph_def, f) for key, f in _FIELDS.items() if f in written}
    info = dict(message_attr(meta_graph_def.meta_info_def, skipped="stripped_op_list").data)
    if "tags" in info:
        attrs[TAGS] = info.pop("tags")
    if info:
        attrs[META_INFO] = DictionaryAttr(info)
    collections = meta_graph_def.collection_def
    if collections:
        attrs[COLLECTIONS] = to_attribute(
            [
                {"name": key} | _collection_attrs(key, collections[key])
                for key in sorted(collections)
            ]
        )
    module.attributes |= attrs


def _collection_attrs(name: str, collection: Proto) -> dict[str, Any]:
    kind = collection.WhichOneof("kind")
    if kind == "node_list" and name in ("local_variables", "model_variables"):
        warn(
            f"collection '{name}' is a plain list of nodes, as old releases wrote it, "
            "so it has no initializers for its variables"
        )
    if messages := held_messages(name, collection):
        return {_DECODED: list(map(message_attr, messages))}
    return {kind: field_attr(getattr(collection, kind), "value")} if kind else {}


def held_messages(name: str, collection: Proto) -> list[Proto] | None:
    """The messages in a collection, if it is of a known kind and they are wholly understood."""
    if name not in HELD_MESSAGES or not collection.HasField("bytes_list"):
        return None
    message_class = protos.message_class(HELD_MESSAGES[name])
    try:
        messages = list(map(message_class.FromString, collection.bytes_list.value))
    except DecodeError:
        return None
    for message in messages:
        size = message.ByteSize()
        message.DiscardUnknownFields()
        if message.ByteSize() != size:
            return None
    return messages


def read_attached(module: ModuleOp) -> Proto:
    """The reverse of `attach_meta_graph`: a MetaGraphDef without a graph."""
    meta_graph = protos.MetaGraphDef()
    for key, attribute in module.attributes.items():
        try:
            if key in _FIELDS:
                set_field(meta_graph, _FIELDS[key], attribute)
            elif key == TAGS:
                set_field(meta_graph.meta_info_def, "tags", attribute)
            elif key == META_INFO:
                set_fields(meta_graph.meta_info_def, attribute)
            elif key == COLLECTIONS:
                entries: Any = attribute
                for entry in entries.data:
                    _read_collection(entry.data, meta_graph.collection_def)
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise error_at(module, f"attribute '{key}' is malformed: {error}") from None
    return meta_graph


def _read_collection(entry: Mapping[str, Any], collections: Proto) -> None:
    name = python_value(entry["name"])
    collection = collections[name]
    for kind in entry.keys() - {"name"}:
        if kind != _DECODED:
            set_field(getattr(collection, kind), "value", entry[kind])
            continue
        for item in entry[kind].data:
            message = protos.message_class(HELD_MESSAGES[name])()
            set_fields(message, item)
            collection.bytes_list.value.append(message.SerializeToString(deterministic=True))
