"""Which dtypes an ONNX op takes: those that both the standard and ONNX Runtime's CPU kernel do."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from onnx import TensorProto

from tf_translate.dialect.ir import dtypes
from tf_translate.dialect.ir.dtypes import DType
from tf_translate.dialect.ir.rules import Declined, decline_unless

RUNTIME_TABLE = Path(__file__).with_name("runtime_dtypes.tsv")
"""Generated, since loading the standard's own schemas takes 30 ms.

A row has an op, its first and last opset, the type variables of its inputs, those of its outputs,
and then each variable with its dtypes.
"""

ML_DOMAIN, ML_OPSET = "ai.onnx.ml", 3
_ML_OPS = ("LabelEncoder",)

ELEMENT_TYPES = {
    dtypes.BOOL: "bool",
    dtypes.STRING: "string",
    dtypes.FLOAT16: "float16",
    dtypes.BFLOAT16: "bfloat16",
    dtypes.FLOAT32: "float",
    dtypes.FLOAT64: "double",
    **{
        d: d.name
        for d in dtypes.BY_NUMBER.values()
        if d.is_integer and d.bits >= 8 and not d.is_ref
    },
}

# Each holds every value of the dtype, and wraps around to the same result when it is cast back.
_WIDER = {
    dtypes.BOOL: (dtypes.UINT8, dtypes.INT32),
    dtypes.INT8: (dtypes.INT32, dtypes.INT64),
    dtypes.INT16: (dtypes.INT32, dtypes.INT64),
    dtypes.UINT8: (dtypes.INT32, dtypes.INT64),
    dtypes.UINT16: (dtypes.INT32, dtypes.INT64),
    dtypes.INT32: (dtypes.INT64,),
    dtypes.UINT32: (dtypes.INT64,),
    dtypes.FLOAT16: (dtypes.FLOAT32,),  # TensorFlow computes with these two in float32 as well.
    dtypes.BFLOAT16: (dtypes.FLOAT32,),
}
_SELECTING = ("DepthToSpace", "SpaceToDepth", "MaxPool", "Unique")
"""These only pick among their input's values, so a float that holds them all will do."""
_SIGN_BLIND = ("Neg", "Where", "Trilu", "CumSum", "Einsum")
"""These give the same bits for int64 and uint64."""


class Signature(NamedTuple):
    op_type: str
    inputs: tuple[str, ...]
    """The type variable of each input. The last may stand for several."""
    outputs: tuple[str, ...]
    allowed: dict[str, frozenset[DType]]

    def working_dtype(self, variable: str, dtype: DType) -> DType:
        """The dtype itself, or one in which the op gives exactly the same values."""
        for candidate in (dtype, *self._stand_ins(dtype)):
            if candidate in self.allowed[variable]:
                return candidate
        raise Declined(f"ONNX Runtime has no {self.op_type} for {dtype}")

    def _stand_ins(self, dtype: DType) -> Iterator[DType]:
        yield from _WIDER.get(dtype, ())
        if self.op_type in _SELECTING and dtype.is_integer and dtype.bits <= 32:
            yield dtypes.FLOAT32 if dtype.bits <= 16 else dtypes.FLOAT64
        if self.op_type in _SIGN_BLIND and dtype is dtypes.UINT64:
            yield dtypes.INT64


def domain_of(op_type: str) -> str:
    return ML_DOMAIN if op_type in _ML_OPS else ""


def element_type(dtype: DType) -> int:
    """The number by which ONNX knows a dtype."""
    decline_unless(dtype in ELEMENT_TYPES, f"ONNX Runtime has no tensors of {dtype}")
    return int(TensorProto.DataType.Value(ELEMENT_TYPES[dtype].upper()))


@cache
def _runtime_rows() -> dict[str, list[list[str]]]:
    rows: dict[str, list[list[str]]] = {}
    for line in RUNTIME_TABLE.read_text(encoding="utf-8").splitlines():
        op_type, *row = line.split("\t")
        rows.setdefault(op_type, []).append(row)
    return rows


@cache
def signature_of(op_type: str, opset: int) -> Signature:
    for first, last, inputs, outputs, *variables in _runtime_rows().get(op_type, ()):
        if int(first) <= opset <= int(last):
            allowed = {
                variable: frozenset(map(dtypes.as_dtype, names))
                for variable, *names in map(str.split, variables)
            }
            return Signature(op_type, tuple(inputs.split()), tuple(outputs.split()), allowed)
    raise Declined(f"ONNX Runtime has no {op_type} in opset {opset}")
