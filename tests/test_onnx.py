import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest

from tf_translate.dialect import TranslateError, parse_module
from tf_translate.tools.tf_translate import main
from tf_translate.translate import run_model, to_onnx
from tf_translate.translate.onnx import files
from tf_translate.translate.onnx.options import OPSETS

SAVED_MODEL = Path(__file__).parents[1] / "examples" / "saved_model"


def identity_of(kind):
    return parse_module(f"func.func @main(%x: {kind}) -> {kind} {{ return %x : {kind} }}")


@pytest.mark.parametrize("opset", OPSETS)
def test_one_model_serves_every_batch_size_in_every_opset(opset):
    model = to_onnx(SAVED_MODEL, opset=opset)
    onnx.checker.check_model(model, full_check=True)
    session = onnxruntime.InferenceSession(model.SerializeToString())
    (given,) = session.get_inputs()
    for batch in 1, 5:
        x = np.random.default_rng(batch).normal(size=(batch, *given.shape[1:])).astype("float32")
        expected = run_model(SAVED_MODEL, {given.name: x})
        actual = session.run(list(expected), {given.name: x})
        np.testing.assert_allclose(actual, list(expected.values()), atol=1e-6)


def test_large_weights_go_beside_the_model(tmp_path, monkeypatch):
    weights, kind = np.arange(1000, dtype="float32"), "tensor<1000xf32>"
    (tmp_path / "big.mlir").write_text(
        f"func.func @main(%x: {kind}) -> {kind} {{\n"
        f'%w = "tf.Const"() <{{value = dense<"0x{weights.tobytes().hex()}"> : {kind}}}> : () -> {kind}\n'  # noqa: E501
        f'%y = "tf.Mul"(%x, %w) : ({kind}, {kind}) -> {kind}\n'
        f"return %y : {kind} }}"
    )
    monkeypatch.setattr(files, "MAX_INLINE_BYTES", 100)
    for _ in range(2):  # The second time replaces the data, and does not add to it.
        assert main(["-to-onnx", str(tmp_path / "big.mlir"), "-o", str(tmp_path / "m.onnx")]) == 0
    assert (tmp_path / "m.onnx.data").read_bytes() == weights.tobytes()
    session = onnxruntime.InferenceSession(tmp_path / "m.onnx")
    (result,) = session.run(None, {session.get_inputs()[0].name: weights})
    np.testing.assert_array_equal(result, weights**2)


@pytest.mark.parametrize(
    ("kind", "cause"),
    [("tensor<*xf32>", "the rank of the input"), ("tensor<2xcomplex<f32>>", "is complex64")],
)
def test_inputs_that_onnx_cannot_declare(kind, cause):
    with pytest.raises(TranslateError, match=cause):
        to_onnx(identity_of(kind))


def test_without_the_package_the_error_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnx", None)
    with pytest.raises(TranslateError, match=r'pip install "\.\[onnx\]"'):
        to_onnx(SAVED_MODEL)
