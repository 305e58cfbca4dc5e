"""In XLA, each op gives what the evaluator gives. See lowering_oracle.py."""

from functools import partial

import jax
import numpy as np
import pytest
from jax.extend.backend import get_backend, get_compile_options
from lowering_oracle import replay
from op_cases import CASES

from tf_translate.dialect import module_text, parse_module
from tf_translate.dialect.decompositions.registry import DECOMPOSITIONS
from tf_translate.dialect.stablehlo.registry import STABLEHLO_RULES
from tf_translate.translate import to_stablehlo

jax.config.update("jax_enable_x64", True)


def in_xla(module, feeds):
    text = module_text(to_stablehlo(module))
    assert module_text(parse_module(text)) == text
    client = get_backend("cpu")
    program = client.compile_and_load(text, client.local_devices()[:1], get_compile_options(1, 1))
    return program.execute([jax.device_put(x) for x in feeds])


def is_promised(name, inputs):
    """Avoids what docs/stablehlo.md says that a compiler may change."""
    if name in ("ReluGrad", "Relu6Grad"):
        return np.isfinite(inputs[0].astype(float)).all()
    if name.startswith("FakeQuant") and not name.endswith("Gradient"):
        inputs[0][...] += 1e-3  # Away from the values that lie between two steps.
    # XLA skips the rounding between two float16 ops, and a cell has many in a row.
    return not (name == "LSTMBlockCell" and inputs[0].dtype == np.float16)


@pytest.mark.parametrize(
    "name", sorted(CASES.keys() & {*STABLEHLO_RULES.rules, *DECOMPOSITIONS.rules})
)
def test_op(name):
    count = 6 if name in STABLEHLO_RULES.rules else 2
    replay(name, in_xla, count=count, keep=partial(is_promised, name))
