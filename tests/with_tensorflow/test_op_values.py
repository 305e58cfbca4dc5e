"""Each kernel and decomposition gives what TensorFlow's CPU kernel gives. See op_oracle.py."""

import pkgutil
from importlib import import_module

import op_cases
import pytest
from op_oracle import CASES, check

for module in pkgutil.iter_modules(op_cases.__path__):
    import_module(f"op_cases.{module.name}")


def family(name):
    return CASES[name][0].generate.__module__.removeprefix("op_cases.")


@pytest.mark.parametrize("name", sorted(CASES), ids=lambda name: f"{family(name)}-{name}")
def test_op(name):
    check(name)
