"""Lookup tables and strings. ONNX's strings are UTF-8, and most of its string ops need opset 20."""

from collections.abc import Sequence
from functools import reduce

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.constants import TensorAttr
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.rules import Declined, decline_unless
from tf_translate.dialect.ir.tensors import TensorSpec
from tf_translate.dialect.ir.tf import TFOp
from tf_translate.dialect.ir.traits import LookupTable, ops_with
from tf_translate.dialect.kernels import PreparedKernel
from tf_translate.dialect.kernels.resources import Resources, unboxed
from tf_translate.dialect.kernels.tables import Table
from tf_translate.translate.onnx.arrays import concat, positions_among, unsqueeze
from tf_translate.translate.onnx.builder import Value, cast, constant, node
from tf_translate.translate.onnx.registry import onnx_rule


@onnx_rule(*ops_with(LookupTable))
def table(*operands: Value, op: TFOp, resources: Resources) -> Value:
    """The initializer has run, so the handle can stand for the table's contents."""
    kernel = PreparedKernel(op, resources=resources, op=op)
    (handle,) = kernel([operand.array("empty_key") for operand in operands])
    return Value(TensorSpec(dtypes.RESOURCE, ()), None, unboxed(handle, Table))


def _table_of(handle: Value) -> Table:
    held = handle.handle
    if not isinstance(held, Table):
        raise Declined("its table is not known before the model runs")
    decline_unless(held.is_filled or not held.is_static, "nothing initializes its table")
    return held


@onnx_rule("LookupTableFind", "LookupTableFindV2")
def find(handle: Value, keys: Value, default_value: Value) -> Value:
    held = _table_of(handle)
    decline_unless(not held.key_shape, "the keys of its table are vectors")
    decline_unless(default_value.rank == len(held.value_shape), "it has a default for each key")
    values = constant(TensorAttr.from_numpy(held.values(), held.value_dtype), source=held.name)
    rows = concat([values, unsqueeze(default_value, 0)])  # A missing key has the position -1.
    return node("Gather", rows, positions_among(keys, held.keys().tolist()))


@onnx_rule("LookupTableSize", "LookupTableSizeV2")
def table_size(handle: Value) -> Value:
    return constant(len(_table_of(handle).entries))


@onnx_rule("StringJoin")
def join(inputs: Sequence[Value], *, separator: str | bytes) -> Value:
    def joined(left: Value, right: Value) -> Value:
        return node(
            "StringConcat", node("StringConcat", left, separator) if separator else left, right
        )

    return reduce(joined, inputs)


@onnx_rule("StaticRegexFullMatch")
def full_match(x: Value, *, pattern: str) -> Value:
    return node("RegexFullMatch", x, pattern=pattern)  # Both use RE2.


@onnx_rule("AsString")
def as_string(x: Value, *, width: int, fill: str) -> Value:
    is_plain = x.dtype.is_integer and x.dtype.bits > 8 and width < 0 and not fill
    decline_unless(is_plain, "ONNX formats these numbers in another way")
    return cast(x, dtypes.STRING)


@onnx_rule("StringToNumber")
def to_number(x: Value, *, out_type: DType) -> Value:
    return cast(x, out_type)
