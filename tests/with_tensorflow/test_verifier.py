"""Without `strict`, the verifier refuses an op only if TensorFlow's MLIR refuses it too."""

import pytest
from damaged_ops import damaged_op
from shape_cases import INPUTS
from tensorflow.python import pywrap_mlir

from tf_translate.dialect import TranslateError, module_text, verify_module
from tf_translate.dialect.ir.schema import find_schema
from tf_translate.dialect.shapes.mlir_checks import has_own_checks, is_checked

CHECKED = [schema for schema in map(find_schema, INPUTS) if is_checked(schema)]


def is_refused(module):
    try:
        verify_module(module, strict=False)
    except TranslateError:
        return True
    return False


def tensorflow_refuses(text):
    try:
        pywrap_mlir.experimental_run_pass_pipeline(text, "", False)
    except Exception:
        return True
    return False


@pytest.mark.parametrize("schema", CHECKED, ids=lambda schema: schema.name)
def test_tensorflow_refuses_what_we_refuse(schema):
    seeds = range(20 if has_own_checks(schema) else 4)
    for module in filter(is_refused, (damaged_op(schema.name, seed) for seed in seeds)):
        assert tensorflow_refuses(module_text(module)), module_text(module)
