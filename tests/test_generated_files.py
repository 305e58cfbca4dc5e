"""Files that a command writes are current. with_tensorflow/ checks those that need TensorFlow."""

import subprocess
import sys
from pathlib import Path

import onnxruntime
import pytest

from tf_translate.tools import generate_runtime_dtypes
from tf_translate.translate.onnx.signatures import RUNTIME_TABLE

ROOT = Path(__file__).parents[1]


def test_the_table_of_ops(tmp_path):
    """In a process of its own, since other tests register rules."""
    written = tmp_path / "docs" / "reference" / "ops.md"
    written.parent.mkdir(parents=True)
    command = sys.executable, "-m", "tf_translate.tools.generate_op_table"
    subprocess.run(command, cwd=tmp_path, check=True)
    assert written.read_bytes() == (ROOT / "docs" / "reference" / "ops.md").read_bytes()


@pytest.mark.skipif(
    not onnxruntime.__version__.startswith("1.32."), reason="the table is of ONNX Runtime 1.32"
)
def test_the_table_of_onnx_runtime():
    assert generate_runtime_dtypes.table() == RUNTIME_TABLE.read_text(encoding="utf-8")
