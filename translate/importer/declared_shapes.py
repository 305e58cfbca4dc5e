"""The shapes that TensorFlow's importer gives when inference is off."""

from xdsl.ir import Attribute, Operation

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.attributes import has_kind, python_value
from tf_translate.dialect.ir.conventions import OUTPUT_SHAPES
from tf_translate.dialect.ir.tensors import TensorSpec, spec_of, tensor_type
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.xdsl_compat import set_type

_SHAPE_ATTRS = {
    "tf.While": "output_shapes",
    "tf.IteratorGetNext": "output_shapes",
    "tf.IteratorGetNextSync": "output_shapes",
    "tf.MultiDeviceIteratorGetNextFromShard": "output_shapes",
    "tf.InfeedDequeueTuple": "shapes",
}
_LIST_MAKERS = ("tf.TensorListReserve", "tf.EmptyTensorList")


def set_declared_shapes(op: Operation, producer: int) -> None:
    """Only ops without inputs, and the few that declare their results, get shapes."""
    if isinstance(op, TFOp):
        if op.name in _LIST_MAKERS:
            element = op.attr("element_dtype", None)
            if isinstance(element, dtypes.DType):
                set_type(op.results[0], tensor_type(dtypes.VARIANT, (), (TensorSpec(element),)))
        elif op.name in _SHAPE_ATTRS:
            _set_shapes(op, op.attributes.get(_SHAPE_ATTRS[op.name]))
        elif op.results and not op.operands:
            from tf_translate.dialect.shapes import infer_op

            hint = op.attributes.pop(OUTPUT_SHAPES, None)
            infer_op(op, producer)
            _set_shapes(op, hint)
    _set_shapes(op, op.attributes.pop(OUTPUT_SHAPES, None))


def _set_shapes(op: Operation, shapes: Attribute | None) -> None:
    if shapes is not None and has_kind(shapes, "list(shape)"):
        for result, shape in zip(op.results, python_value(shapes), strict=False):
            if result.type.name.endswith("tensor"):
                set_type(result, tensor_type(*spec_of(result.type)._replace(shape=shape)))
