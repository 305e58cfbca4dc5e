"""Custom ops that are known for the rest of the process, as modules from tf-opgen make them."""

from tf_translate.dialect.ir.schema import builtin_names, register_schema
from tf_translate.translate import protos
from tf_translate.translate.graphdef.index import REGISTERED_OP_DEFS
from tf_translate.translate.protos.op_defs import read_op_def


def register_op_def(serialized: bytes) -> None:
    """Teach the importer, the parser and the builders an op. A built-in op stays as it is."""
    op_def = protos.message_class("OpDef").FromString(serialized)
    if op_def.name not in builtin_names() and REGISTERED_OP_DEFS.get(op_def.name) != op_def:
        register_schema(read_op_def(op_def))
        REGISTERED_OP_DEFS[op_def.name] = op_def
