"""In ONNX Runtime, each op gives what the evaluator gives. See lowering_oracle.py."""

from functools import partial

import ml_dtypes
import numpy as np
import onnx
import pytest
from lowering_oracle import replay
from op_cases import CASES

from tf_translate.dialect.decompositions.registry import DECOMPOSITIONS
from tf_translate.dialect.decompositions.unsupported import UnsupportedError
from tf_translate.translate.onnx.conversion import convert
from tf_translate.translate.onnx.registry import ONNX_RULES
from tf_translate.translate.onnx.verification import run_in_runtime

NAN_IS_OPEN = "Unique", "ArgM", "TopK", "MaxPool"


def in_onnxruntime(module, feeds):
    model = convert(module, 18 + 2 * (sum(x.size for x in feeds) % 3))
    onnx.checker.check_model(model, full_check=True)
    ends = *model.graph.input, *model.graph.output
    if any(end.type.tensor_type.elem_type == onnx.TensorProto.BFLOAT16 for end in ends):
        raise UnsupportedError("the runtime's Python interface takes no bfloat16")
    return run_in_runtime(model, feeds)


def is_promised(name, inputs):
    """Leaves out what docs/onnx.md lists as differences."""
    arrays = [x for each in inputs for x in (each if isinstance(each, list) else [each])]
    numbers = [x for x in arrays if isinstance(x, np.ndarray) and x.dtype.kind in "iuf"]
    if name == "Prod" and inputs[0].dtype.kind in "iu":
        return np.abs(inputs[0].astype(float)).clip(1).prod() < 2**53
    if name == "SoftplusGrad" and inputs[0].dtype == np.float16:
        return np.isfinite(inputs[0]).all()
    if name.startswith(NAN_IS_OPEN) and any(np.isnan(x).any() for x in numbers):
        return False
    dtypes = {x.dtype for x in arrays if isinstance(x, np.ndarray)}
    strings = [
        s for x in arrays if isinstance(x, np.ndarray) and x.dtype.kind == "O" for s in x.flat
    ]
    is_text = all(s.isascii() and b"\0" not in s for s in strings)
    return is_text and np.dtype(ml_dtypes.bfloat16) not in dtypes


@pytest.mark.parametrize("name", sorted(CASES.keys() & {*ONNX_RULES.rules, *DECOMPOSITIONS.rules}))
def test_op(name):
    count = 8 if name in ONNX_RULES.rules else 3
    replay(name, in_onnxruntime, count=count, unknown_sizes=True, keep=partial(is_promised, name))
