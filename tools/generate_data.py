"""Write the shipped data from an installed TensorFlow. Run it with `python -m`."""

import importlib
import re
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from xdsl.dialects.builtin import IntegerType, UnrankedTensorType
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Attribute

from tf_translate.dialect.ir.attributes import item_kind, to_attribute
from tf_translate.dialect.ir.dtypes import FLOAT32, INT32, Kind
from tf_translate.dialect.ir.schema import REQUIRED, ArgSchema, AttrSchema, OpSchema
from tf_translate.dialect.ir.schema.table import TABLE, encode_row
from tf_translate.dialect.ir.tensors import tensor_type
from tf_translate.dialect.ir.tf import class_for, segment_sizes
from tf_translate.dialect.syntax.printer import module_text

_ROOT_PROTOS = (
    "protobuf.saved_model",
    "protobuf.tensor_bundle",
    "protobuf.trackable_object_graph",
    "protobuf.queue_runner",
    "protobuf.control_flow",
    "framework.graph_debug_info",
    "framework.variable",
)
_HEADERS = ("tf_all_ops.h.inc", "host_runtime/tfrt_ops.h.inc")
_WITHOUT_HEADERS = ("CalibrationStatisticsSaver", "CustomAggregator", "DumpTensor")
"""MLIR registers these too, in the usual way, but the wheel has no declaration of them."""
_LEGACY_CALL = OpSchema(
    "LegacyCall",
    (ArgSchema("args", type_list_attr="Tin"),),
    (ArgSchema("output", type_list_attr="Tout"),),
    (AttrSchema("Tin", "list(type)"), AttrSchema("Tout", "list(type)"), AttrSchema("f", "func")),
)
_ONE_SHAPE_TRAITS = (
    "SameOperandsAndResultTypeResolveRef",
    "SameOperandsAndResultShape",
    "OperandsSameAsResultsTypeOrRef",
)
_SOME_VALUES = {
    "int": 1,
    "float": 1.0,
    "bool": False,
    "string": "",
    "type": FLOAT32,
    "shape": None,
    "func": "f",
    "tensor": 1,
}
_STEMS = {
    "float": "float",
    "complex": "complex",
    "integer": "int",
    "signed integer": "int",
    "unsigned integer": "uint",
    "quantized integer": "qint",
    "quantized unsigned integer": "quint",
}
_KINDS = {
    "floating-point": "float",
    "integer": "int uint",
    "signed integer": "int",
    "number": "float int uint complex quantized",
    "tf.dtype": " ".join(get_args(Kind)),
}


def descriptors() -> bytes:
    files: dict[str, bytes] = {}

    def add(file: Any) -> None:
        for dependency in file.dependencies:
            add(dependency)
        files.setdefault(file.name, file.serialized_pb)

    for name in _ROOT_PROTOS:
        add(importlib.import_module(f"tensorflow.core.{name}_pb2").DESCRIPTOR)
    add(importlib.import_module("tensorflow.python.training.checkpoint_state_pb2").DESCRIPTOR)
    return b"".join(len(data).to_bytes(4, "little") + data for data in files.values())


def _mlir_classes() -> dict[str, str]:
    """The C++ declaration of each op that MLIR registers, with that of its properties."""
    import tensorflow as tf

    folder = Path(tf.sysconfig.get_include(), "tensorflow/compiler/mlir/tensorflow/ir")
    text = "".join((folder / header).read_text(encoding="utf-8") for header in _HEADERS)
    classes = dict(re.findall(r"^class (\w+)( (?::|\{).*?)^\};", text, re.M | re.S))
    return {
        found[1]: body + classes[f"{name}GenericAdaptorBase"]
        for name, body in classes.items()
        if body.startswith(" : public ::mlir::Op<")
        and (found := re.search(r'StringLiteral\("tf\.([^"]+)"\)', body))
    }


def _with_mlir_facts(schema: OpSchema, declaration: str) -> OpSchema:
    properties = re.findall(r"using (\w+)Ty = ", declaration)
    listed = re.search(r"attrNames\[\] = \{(.*)\}", declaration)
    derived = {*re.findall(r'"(\w+)"', listed[1] if listed else "")} - {*properties}
    result_names: list[str] = []
    if "void getAsmResultNames" in declaration:
        names = re.findall(r"odsIndex_(\w+) =", declaration.partition("using Properties")[0])
        result_names = names[-len(schema.outputs) :]
    attrs = schema.attrs
    if "is_stateless" in properties:
        attrs += (AttrSchema("is_stateless", "bool", False),)
    if schema is _LEGACY_CALL:
        derived |= schema.typing_attrs
    return replace(
        schema,
        attrs=attrs,
        in_mlir=True,
        properties=tuple(sorted(properties)),
        derived=tuple(sorted(derived)),
        result_names=("cst",) if schema.name == "Const" else tuple(result_names),
        broadcasts="ResultsBroadcastableShape" in declaration,
        keeps_shape=any(trait in declaration for trait in _ONE_SHAPE_TRAITS),
    )


def _with_mlir_dtypes(schema: OpSchema) -> OpSchema:
    """The headers do not say which dtypes MLIR allows, but its error for any other one does."""
    from tensorflow.python import pywrap_mlir

    attrs = dict(schema.attr)
    for declared in (a for a in schema.attrs if a.allowed and a.name in schema.typing_attrs):
        try:
            pywrap_mlir.experimental_run_pass_pipeline(_probe(schema, declared), "", False)
        except Exception as error:
            if found := re.search(r"tensor of (.*?) values, but got 'tensor<\*xi3>'", str(error)):
                names = {name for phrase in found[1].split(" or ") for name in _dtypes_of(phrase)}
                attrs[declared.name] = declared._replace(mlir_allowed=tuple(sorted(names)))
    return replace(schema, attrs=tuple(attrs[a.name] for a in schema.attrs))


def _probe(schema: OpSchema, probed: AttrSchema) -> str:
    """The op with `i3` for one type attribute, and with values that MLIR takes for the others."""

    def tensor(arg: ArgSchema) -> Attribute:
        name = arg.type_attr or arg.type_list_attr
        if name == probed.name:
            return UnrankedTensorType(IntegerType(3))
        allowed = (arg.dtype,) if arg.dtype else schema.attr[name].allowed
        usual = [dtype for dtype in (FLOAT32, INT32) if dtype in allowed or not allowed]
        return tensor_type((*usual, *allowed)[0])

    function = FuncOp("probe", (list(map(tensor, schema.inputs)), ()))
    required = (a for a in schema.attrs if a.name in schema.properties and a.default is REQUIRED)
    attrs = {a.name: to_attribute(_some_value(a), a.kind) for a in required}
    op = class_for(schema).create(
        operands=function.args,
        result_types=list(map(tensor, schema.outputs)),
        properties=attrs | segment_sizes(schema, {}),
    )
    function.body.block.add_ops([op, ReturnOp()])
    return module_text(function)


def _some_value(declared: AttrSchema) -> Any:
    if item := item_kind(declared.kind):
        return [_SOME_VALUES[item]] * (declared.minimum or 0)
    return (
        declared.allowed[0] if declared.allowed else declared.minimum or _SOME_VALUES[declared.kind]
    )


def _dtypes_of(phrase: str) -> list[str]:
    """The names or kinds of the dtypes in a phrase such as `32/64-bit signed integer`."""
    if sized := re.fullmatch(r"([\d/]+)-bit (.*)", phrase):
        return [f"{_STEMS[sized[2]]}{bits}" for bits in sized[1].split("/")]
    return _KINDS.get(phrase, phrase).split()


def op_table() -> str:
    from tensorflow.python.client import pywrap_tf_session as c_api

    from tf_translate.translate import protos
    from tf_translate.translate.protos.op_defs import read_op_def

    op_list = protos.OpList.FromString(c_api.TF_GetBuffer(c_api.TF_GetAllOpList()))
    declarations = _mlir_classes()
    rows = []
    for schema in [*map(read_op_def, op_list.op), _LEGACY_CALL]:
        if schema.name in declarations:
            schema = _with_mlir_dtypes(_with_mlir_facts(schema, declarations[schema.name]))
        elif schema.name in _WITHOUT_HEADERS:
            derived, properties = schema.typing_attrs, schema.attr.keys() - schema.typing_attrs
            schema = replace(
                schema, in_mlir=True, properties=(*sorted(properties),), derived=(*sorted(derived),)
            )
        rows.append(f"{schema.name}\t{encode_row(schema)}\n")
    return "".join(sorted(rows))


def main() -> None:
    # Not imported from `protos`, which loads this very file.
    package = Path(__file__).parents[1]
    (package / "translate" / "protos" / "descriptors.binpb").write_bytes(descriptors())
    TABLE.write_text(op_table(), encoding="utf-8")


if __name__ == "__main__":
    main()
