"""Op signatures as plain records."""

from tf_translate.dialect.ir.schema.records import REQUIRED, ArgSchema, AttrSchema, OpSchema
from tf_translate.dialect.ir.schema.table import builtin_names, find_schema, register_schema

__all__ = [
    "REQUIRED",
    "ArgSchema",
    "AttrSchema",
    "OpSchema",
    "builtin_names",
    "find_schema",
    "register_schema",
]
