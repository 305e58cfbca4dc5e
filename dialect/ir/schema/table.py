"""The shipped table of signatures: a line per op, decoded when the op is first met."""

import json
from collections.abc import Collection
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any

from tf_translate.dialect.ir.constants import TensorData
from tf_translate.dialect.ir.dtypes import BY_NAME, DType
from tf_translate.dialect.ir.schema.records import ArgSchema, AttrSchema, OpSchema

TABLE = Path(__file__).with_name("ops.tsv")
_schemas: dict[str, OpSchema] = {}


@cache
def _rows() -> dict[str, str]:
    with TABLE.open(encoding="utf-8") as lines:
        return dict(line.split("\t") for line in lines)


def builtin_names() -> Collection[str]:
    """Every op that TensorFlow registers, and LegacyCall."""
    return _rows().keys()


def find_schema(name: str) -> OpSchema | None:
    """The signature of a built-in or registered op."""
    if name not in _schemas and name in _rows():
        _schemas[name] = decode_row(name, _rows()[name])
    return _schemas.get(name)


def register_schema(schema: OpSchema) -> None:
    """Make a custom op known for the rest of the process."""
    if schema.name in _rows():
        raise ValueError(f"{schema.name} is a built-in op, and cannot be registered again")
    _schemas[schema.name] = schema


def encode_row(schema: OpSchema) -> str:
    """The signature as one line of JSON, without its name and the fields at their defaults."""
    row = {f.name: value for f in fields(schema)[1:] if (value := getattr(schema, f.name))}
    return json.dumps(_encode(row), separators=(",", ":"))


def _encode(value: Any) -> Any:
    if isinstance(value, ArgSchema | AttrSchema):
        unset = value._field_defaults
        return _encode(
            {k: v for k, v in value._asdict().items() if k not in unset or v != unset[k]}
        )
    if isinstance(value, dict):
        return {key: _encode(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_encode(item) for item in value]
    if isinstance(value, bytes):
        return {"hex": value.hex()}
    return value.name if isinstance(value, DType) else value


def decode_row(name: str, text: str) -> OpSchema:
    row = {key: _decode(value) for key, value in json.loads(text).items()}
    for side in ("inputs", "outputs"):
        row[side] = tuple(
            ArgSchema(**arg | {"dtype": _decode(arg.get("dtype"), "type")})
            for arg in row.get(side, ())
        )
    row["attrs"] = tuple(
        AttrSchema(
            **attr
            | {"mlir_allowed": tuple(attr.get("mlir_allowed", ()))}
            | {k: _decode(attr[k], attr["kind"]) for k in attr.keys() & _VALUE_FIELDS}
        )
        for attr in row.get("attrs", ())
    )
    return OpSchema(name, **row)


_VALUE_FIELDS = {"default", "allowed"}


def _decode(value: Any, kind: str = "") -> Any:
    if isinstance(value, list):
        if "tensor" in kind and value and isinstance(value[0], str):
            return TensorData(BY_NAME[value[0]], _decode(value[1]), _decode(value[2]))
        return tuple(_decode(item, kind) for item in value)
    if isinstance(value, dict) and value.keys() == {"hex"}:
        return bytes.fromhex(value["hex"])
    return BY_NAME[value] if "type" in kind and value is not None else value
