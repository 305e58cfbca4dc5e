"""Flat functions to ONNX models. It needs the `onnx` package, which the extra `[onnx]` installs."""
