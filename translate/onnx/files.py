"""Write a model as ONNX's binary or text form, with its weights beside it if they are large."""

import math
from pathlib import Path
from typing import IO

import onnx

MAX_INLINE_BYTES = 2**31 - 2**26
"""A protobuf message holds under 2 GiB, and the nodes need some of that."""


def needs_external_data(model: onnx.ModelProto) -> bool:
    return sum(map(_size_of, model.graph.initializer)) > MAX_INLINE_BYTES


def _size_of(tensor: onnx.TensorProto) -> int:
    """`ByteSize` would copy each weight in order to measure it."""
    if tensor.string_data:
        return int(tensor.ByteSize())
    return math.prod(tensor.dims) * onnx.helper.tensor_dtype_to_np_dtype(tensor.data_type).itemsize


def write_with_external_data(model: onnx.ModelProto, path: Path) -> None:
    onnx.save_model(
        model, path, "protobuf", save_as_external_data=True, location=f"{path.name}.data"
    )


def write_model(model: onnx.ModelProto, stream: IO[bytes], *, as_text: bool) -> None:
    stream.write(
        f"{onnx.printer.to_text(model)}\n".encode() if as_text else model.SerializeToString()
    )
