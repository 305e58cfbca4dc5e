"""IR to MetaGraphDef: the graph, and those of its attachments whose nodes are still there."""

from collections.abc import Iterator, Mapping, Sequence

from xdsl.dialects.builtin import ModuleOp

from tf_translate.dialect.ir import functions
from tf_translate.dialect.ir.attributes import item_kind, to_attribute
from tf_translate.dialect.ir.schema import REQUIRED, OpSchema, find_schema
from tf_translate.dialect.ir.traits import Variable, ops_with
from tf_translate.dialect.support.diagnostics import warn
from tf_translate.dialect.support.names import TensorName
from tf_translate.translate import protos
from tf_translate.translate.exporter.graphs import export_graph_def
from tf_translate.translate.exporter.library import messages_in
from tf_translate.translate.exporter.options import ExportOptions
from tf_translate.translate.exporter.values import ValueWriter
from tf_translate.translate.graphdef.index import GraphIndex
from tf_translate.translate.graphdef.meta_graph import held_messages, read_attached
from tf_translate.translate.protos import Proto

# These fields end in `name` too, but do not name a node.
_OTHER_NAMES = {"context_name", "full_name", "method_name", "type_spec_class_name", "filename"}
_VARIABLE_OPS = {*ops_with(Variable), "AutoReloadVariable"}


def export_meta_graph(module: ModuleOp, options: ExportOptions | None = None) -> Proto:
    """A MetaGraphDef for `tf.compat.v1.train.import_meta_graph`. Warns of all that it drops."""
    options = options or ExportOptions()
    meta_graph = read_attached(module)
    graph_def = export_graph_def(module, options)
    _drop_dangling(meta_graph, {node.name: node.op for node in graph_def.node})
    meta_graph.meta_info_def.stripped_default_attrs = options.strip_defaults
    meta_graph.graph_def.CopyFrom(graph_def)
    list_used_ops(meta_graph, module)
    return meta_graph


def list_used_ops(meta_graph: Proto, module: ModuleOp) -> None:
    op_defs = meta_graph.meta_info_def.stripped_op_list.op
    custom = messages_in(module, functions.OP_DEFS, protos.OpDef)
    for name in sorted(_used_ops(meta_graph.graph_def)):
        if name in custom:
            op_defs.append(custom[name])
        elif schema := find_schema(name):
            _write_op_def(schema, op_defs.add())


def _used_ops(graph_def: Proto) -> set[str]:
    index = GraphIndex(graph_def)
    bodies = [index.main, *(index.functions[name] for name in index.reachable(graph_def.node))]
    return {node.op for body in bodies for node in body.node_defs} - index.functions.keys()


def _write_op_def(schema: OpSchema, op_def: Proto) -> None:
    op_def.name = schema.name
    op_def.is_stateful, op_def.is_commutative = schema.is_stateful, schema.is_commutative
    for args, arg_defs in ((schema.inputs, op_def.input_arg), (schema.outputs, op_def.output_arg)):
        for arg in args:
            fields = arg._asdict()
            dtype = fields.pop("dtype")
            arg_defs.add(**fields, type=dtype.number if dtype else 0)
    values = ValueWriter()
    for attr in schema.attrs:
        if attr.name == "is_stateless" and schema.name in ("If", "While", "Case"):
            continue
        attr_def = op_def.attr.add(name=attr.name, type=attr.kind)
        if attr.default is not REQUIRED:
            values.write(to_attribute(attr.default, attr.kind), attr_def.default_value)
        if attr.allowed:
            kind = f"list({item_kind(attr.kind) or attr.kind})"
            values.write(to_attribute(attr.allowed, kind), attr_def.allowed_values)
        if attr.minimum is not None:
            attr_def.has_minimum, attr_def.minimum = True, attr.minimum


def _drop_dangling(meta_graph: Proto, ops: Mapping[str, str]) -> None:
    for name in sorted(meta_graph.collection_def):
        collection = meta_graph.collection_def[name]
        kind = collection.WhichOneof("kind")
        if kind == "node_list":
            lost = [_lost_node(tensor, ops) for tensor in collection.node_list.value]
        else:
            lost = [_lost_in(message, ops) for message in _messages(name, collection)]
        if any(lost) and not _keep(f"collection '{name}'", getattr(collection, kind).value, lost):
            del meta_graph.collection_def[name]
    assets = meta_graph.asset_file_def
    _keep("the assets", assets, [_lost_in(asset, ops) for asset in assets])
    for name in sorted(meta_graph.signature_def):
        if node := _lost_in(meta_graph.signature_def[name], ops):
            warn(f"signature '{name}' is dropped, since {node}")
            del meta_graph.signature_def[name]
    if node := _lost_in(meta_graph.saver_def, ops):
        warn(f"the saver is dropped, since {node}")
        meta_graph.ClearField("saver_def")


def _messages(name: str, collection: Proto) -> Sequence[Proto]:
    packed = collection.any_list.value
    if packed and all(item.type_url.endswith("/tensorflow.AssetFileDef") for item in packed):
        collection, name = protos.CollectionDef(), "saved_model_assets"
        collection.bytes_list.value.extend(item.value for item in packed)
    return held_messages(name, collection) or ()


def _keep(subject: str, entries: Proto, lost: Sequence[str | None]) -> bool:
    """Remove the entries that have lost a node. Returns whether any are left."""
    causes = list(filter(None, lost))
    if causes:
        among = "" if len(causes) == 1 else ", among others"
        warn(f"{len(causes)} of {len(lost)} in {subject} dropped, since {causes[0]}{among}")
        kept = [entry for entry, cause in zip(entries, lost, strict=True) if not cause]
        del entries[:]
        entries.extend(kept)
    return len(causes) < len(lost)


def _lost_node(tensor: str, ops: Mapping[str, str]) -> str | None:
    node = TensorName.parse(tensor).node
    return None if node in ops else f"node '{node}' is not in the graph"


def _lost_in(message: Proto, ops: Mapping[str, str]) -> str | None:
    """Why a message no longer fits the graph, if it does not."""
    lost = next(filter(None, (_lost_node(name, ops) for name in _tensor_names(message))), None)
    if lost is None and message.DESCRIPTOR.name == "VariableDef" and message.variable_name:
        node = TensorName.parse(message.variable_name).node
        return None if ops[node] in _VARIABLE_OPS else f"node '{node}' is not a variable"
    return lost


def _tensor_names(root: Proto) -> Iterator[str]:
    pending = [root]
    while pending:
        message = pending.pop()
        for field, value in message.ListFields():
            is_map = hasattr(value, "keys")
            items = value.values() if is_map else value if hasattr(value, "extend") else [value]
            if message.DESCRIPTOR.name == "ValuesDef":
                yield from (*value, *items) if is_map else items
            elif field.message_type is not None and field.name not in ("type_spec", "defaults"):
                pending += (item for item in items if hasattr(item, "ListFields"))
            elif field.name.endswith(("name", "names")) and field.name not in _OTHER_NAMES:
                is_node = field.name != "name" or message.DESCRIPTOR.name == "TensorInfo"
                yield from filter(None, items) if is_node else ()
