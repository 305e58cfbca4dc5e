"""Respell a faithful export as `tf-mlir-translate` writes it. The graph computes the same."""

from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.schema import find_schema
from tf_translate.dialect.support.diagnostics import Place, TranslateError
from tf_translate.translate.exporter.options import ExportOptions
from tf_translate.translate.exporter.values import ValueWriter, demangled, write_listed
from tf_translate.translate.graphdef.index import Body, GraphIndex
from tf_translate.translate.graphdef.typing_attrs import default_attrs
from tf_translate.translate.protos import Proto
from tf_translate.translate.protos.attr_values import attr_of, read_attr
from tf_translate.translate.protos.tensor_protos import read_dtype, read_tensor, value_field

_MANGLED = b"tfdtype$", b"tfshape$"
_NEVER_PACKED = "half_val", "bool_val", "scomplex_val", "dcomplex_val", "float8_val"


def to_upstream_form(graph_def: Proto, options: ExportOptions) -> None:
    graph_def.library.SetInParent()
    index = GraphIndex(graph_def)
    for body, node in index.all_nodes():
        try:
            if not options.strip_defaults and node.op not in index.functions:
                _add_defaults(node)
            _respell_node(node, options)
        except ValueError as error:
            place = Place(node=node.name, op=node.op, function=body.name)
            raise TranslateError(str(error), place) from None
    for body in index.bodies:
        _replace_idle_casts(body)
    for name, body in index.functions.items():
        try:
            for owner in (body.function_def, *body.function_def.arg_attr.values()):
                _respell_attrs(owner.attr, options)
        except ValueError as error:
            raise TranslateError(str(error), Place(function=name)) from None


def _add_defaults(node: Proto) -> None:
    schema = find_schema(node.op)
    for name, default in default_attrs(schema).items() if schema else ():
        if name not in node.attr and name != "is_stateless":
            ValueWriter().write(default, node.attr[name])


def _respell_node(node: Proto, options: ExportOptions) -> None:
    controls = [edge for edge in node.input if edge.startswith("^")]
    if len(controls) > 1:
        node.input[-len(controls) :] = sorted(controls)
    if "name" in node.attr:
        del node.attr["name"]
    _respell_attrs(node.attr, options)


def _respell_attrs(attrs: Proto, options: ExportOptions) -> None:
    for value in attrs.values():
        if not options.full_constants:
            for tensor in [value.tensor] if value.HasField("tensor") else value.list.tensor:
                _respell_tensor(tensor)
        if any(text.startswith(_MANGLED) for text in (value.s, *value.list.s)):
            attribute = demangled(read_attr(value))
            value.Clear()
            ValueWriter().write(attribute, value)


def _respell_tensor(proto: Proto) -> None:
    """Zeros need no values, and some dtypes are always listed."""
    dtype = read_dtype(proto.dtype)
    field = value_field(dtype)
    is_listed = len(getattr(proto, field)) > 0
    if dtype.kind == "quantized" or not (is_listed or field in _NEVER_PACKED):
        return
    tensor = read_tensor(proto)
    if not isinstance(tensor, TensorAttr) or isinstance(content := tensor.data.content, tuple):
        return
    if is_listed and not any(content):
        proto.ClearField(field)
    elif not is_listed and write_listed(tensor, bytes(content), proto):
        proto.ClearField("tensor_content")


def _replace_idle_casts(body: Body) -> None:
    """A Cast that changes only the shape in the type becomes an Identity."""
    replaced = set()
    for node in body.node_defs:
        is_idle = node.op == "Cast" and attr_of(node, "SrcT") == attr_of(node, "DstT")
        if is_idle and "Truncate" in node.attr and not node.attr["Truncate"].b:
            node.op = "Identity"
            node.attr["T"].type = node.attr["SrcT"].type
            for name in ("SrcT", "DstT", "Truncate"):
                del node.attr[name]
            replaced.add(node.name)
    if not replaced or body.function_def is None:
        return
    renamed = {f"{name}:y:0": f"{name}:output:0" for name in replaced}
    for node in body.node_defs:
        node.input[:] = [renamed.get(edge, edge) for edge in node.input]
    returned = body.function_def.ret
    returned.update({name: renamed[edge] for name, edge in returned.items() if edge in renamed})
