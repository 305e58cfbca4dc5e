"""Write the shipped data from an installed TensorFlow. Run it with `python -m`."""

import importlib
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from tf_translate.dialect.ir.schema import ArgSchema, AttrSchema, OpSchema
from tf_translate.dialect.ir.schema.table import TABLE, encode_row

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
    )


def op_table() -> str:
    from tensorflow.python.client import pywrap_tf_session as c_api

    from tf_translate.translate import protos
    from tf_translate.translate.protos.op_defs import read_op_def

    op_list = protos.OpList.FromString(c_api.TF_GetBuffer(c_api.TF_GetAllOpList()))
    declarations = _mlir_classes()
    rows = []
    for schema in [*map(read_op_def, op_list.op), _LEGACY_CALL]:
        if schema.name in declarations:
            schema = _with_mlir_facts(schema, declarations[schema.name])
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
