"""Turn a faithful import into what `tf-mlir-translate` gives."""

import re
from functools import cache

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Attribute, Operation

from tf_translate.dialect.ir import functions
from tf_translate.dialect.ir.attributes import TRUE, python_value, string_attr, to_attribute
from tf_translate.dialect.ir.constants import TensorProtoAttr
from tf_translate.dialect.ir.dtypes import RESOURCE
from tf_translate.dialect.ir.functions import functions_of, nested_ops, original_name
from tf_translate.dialect.ir.locations import error_at
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.support.diagnostics import Place, TranslateError
from tf_translate.translate import protos
from tf_translate.translate.graphdef.index import GraphIndex
from tf_translate.translate.protos.attr_values import read_attr
from tf_translate.translate.protos.tensor_protos import (
    TENSOR_PROTO_PREFIX,
    packed_content,
    read_tensor,
    write_shape,
)
from tf_translate.translate.reading import read_message, read_source

_KEPT_FOR_FUNCTIONS = functions.INPUT_NAMES, functions.OUTPUT_NAMES, functions.CONTROL_OUTPUT_NAMES
_KEPT_FOR_NODES = (
    *(functions.FULL_TYPE, functions.PACKED_STRINGS, functions.ARGUMENT_CONTROLS),
    *(functions.ORIGINAL_OP, functions.OWN_DEVICE),
)
_DEVICE_PART = re.compile(
    r"/job:(?P<job>[A-Za-z]\w*|\*)"
    r"|/replica:(?P<replica>\d+|\*)"
    r"|/task:(?P<task>\d+|\*)"
    r"|/device:(?P<type>[A-Za-z]\w*|\*)(?::(?P<id>\d+|\*))?"
    r"|/(?P<old_type>cpu|CPU|gpu|GPU):(?P<old_id>\d+|\*)",
    re.ASCII,
)


def to_upstream_form(module: ModuleOp, index: GraphIndex, *, original_names: bool) -> None:
    """Drop what only export needs, and spell devices and constants as TensorFlow does."""
    module.attributes = {functions.VERSIONS: module.attributes[functions.VERSIONS]}
    for op in nested_ops(module):
        try:
            if op.attributes or op.properties:  # Two ops in three are bare islands and yields.
                _respell_node(op)
        except ValueError as error:
            raise error_at(op, str(error)) from None
    for function in functions_of(module).values():
        name = original_name(function)
        attrs = function.attributes
        if functions.ORIGINAL_NAME in attrs:
            if name in index.gradients and functions.GRADIENT not in attrs:
                cause = f"its gradient '{index.gradients[name]}' is not in the library"
                raise TranslateError(cause, Place(function=name))
            if not original_names:
                del attrs[functions.ORIGINAL_NAME]
                # The drop-in's export writes this attribute, and its import keeps what it finds.
                written = index.functions[name].function_def.attr.get("_original_func_name")
                if written is not None:
                    attrs[functions.ORIGINAL_NAME] = read_attr(written)
        for key in _KEPT_FOR_FUNCTIONS:
            attrs.pop(key, None)


def _respell_node(op: Operation) -> None:
    for key in op.attributes.keys() & _KEPT_FOR_NODES:
        del op.attributes[key]
    for attrs in (op.properties, op.attributes):
        if "device" in attrs:
            attrs["device"] = string_attr(canonical_device(python_value(attrs["device"])))
        for key, value in attrs.items():
            if isinstance(value, TensorProtoAttr) and value.spec.dtype is not RESOURCE:
                attrs[key] = _packed(value)
    # TensorFlow forgets to drop the derived attributes from StatelessIf and its like.
    if isinstance(op, TFOp) and op.properties.get("is_stateless") is TRUE:
        for name in op.schema.typing_attrs.intersection(op.schema.derived):
            if (value := op.attr(name, None)) is not None:
                op.attributes[name] = to_attribute(value, op.schema.attr[name].kind)


def _packed(constant: TensorProtoAttr) -> Attribute:
    """A quantized or variant constant, with its values in `tensor_content`."""
    text = constant.data[1].removeprefix(TENSOR_PROTO_PREFIX)
    written = read_message(read_source(text), protos.TensorProto)
    packed = protos.TensorProto(dtype=written.dtype, tensor_content=packed_content(written))
    write_shape(constant.spec.shape, packed.tensor_shape)
    return read_tensor(packed)


def drop_derived_attrs(module: ModuleOp) -> None:
    """The last step, since inference reads the shapes among them."""
    for op in nested_ops(module):
        if isinstance(op, TFOp) and op.properties.get("is_stateless") is not TRUE:
            for name in op.schema.derived:
                op.attributes.pop(name, None)


@cache
def canonical_device(name: str) -> str:
    """`/job:a/gpu:1` is `/job:a/device:GPU:1`, and a missing device is CPU 0."""
    if not name:
        return name
    parts: dict[str, str] = {}
    position = 1 if name == "/" else 0
    while position < len(name):
        found = _DEVICE_PART.match(name, position)
        if found is None:
            raise ValueError(f"'{name}' is not a device name")
        for key, text in found.groupdict().items():
            if text not in (None, "*"):
                value = text.upper() if key == "old_type" else text
                parts[key.removeprefix("old_")] = str(int(value)) if value.isdigit() else value
        position = found.end()
    host = "".join(f"/{key}:{parts[key]}" for key in ("job", "replica", "task") if key in parts)
    return f"{host}/device:{parts.get('type', 'CPU')}:{parts.get('id', '0')}"
