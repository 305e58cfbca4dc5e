"""Which op a node becomes, and which attributes MLIR adds to it or leaves out."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from xdsl.dialects.builtin import ArrayAttr
from xdsl.ir import Attribute, Operation

from tf_translate.dialect.ir import tf
from tf_translate.dialect.ir.attributes import FALSE, TRUE, UNIT, string_attr
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.functions import ORIGINAL_OP
from tf_translate.dialect.ir.schema import OpSchema
from tf_translate.dialect.ir.signatures import SignatureError, typing_values
from tf_translate.dialect.ir.tf_executor import NODE_CLASSES
from tf_translate.translate.graphdef.typing_attrs import arg_length

MERGED_OPS = {
    f"{prefix}{name}": name for name in ("If", "While", "Case") for prefix in ("", "Stateless")
}


def choose_class(
    schema: OpSchema,
    attrs: dict[str, Attribute],
    typing: Mapping[str, Any],
    operands: Sequence[DType],
    results: Sequence[DType],
) -> type[Operation]:
    """Also turns `attrs` from the node's attributes into those of the op."""
    op = schema.name
    if op in NODE_CLASSES:
        if op.startswith(("Ref", "_Xla")):
            attrs[ORIGINAL_OP] = string_attr(op)
        return NODE_CLASSES[op]
    if op in MERGED_OPS:
        schema = tf.op_class(MERGED_OPS[op]).schema
        attrs["is_stateless"] = TRUE if op.startswith("Stateless") else FALSE
        if schema.name == "While" and attrs["output_shapes"] != ArrayAttr(()):
            attrs["shape_invariant"] = UNIT
    if schema.has_lists:
        sized = (arg for arg in (*schema.inputs, *schema.outputs) if arg.size_attr)
        attrs |= tf.segment_sizes(schema, {a.size_attr: arg_length(a, typing) for a in sized})
    # The other derived attributes stay for now: they tell the results' shapes.
    droppable = schema.typing_attrs.intersection(schema.derived)
    rest = {name: value for name, value in attrs.items() if name not in schema.derived}
    with suppress(SignatureError):
        implied = typing_values(schema, rest, operands, results) if droppable else {}
        for name in droppable.intersection(implied):
            if typing.get(name) == implied[name]:  # The types give it back just as it is.
                attrs.pop(name, None)
    return tf.class_for(schema)
