"""Each kernel and decomposition gives what TensorFlow's CPU kernel gives. See op_oracle.py."""

import pytest
from op_cases import CASES
from op_oracle import check


def family(name):
    return CASES[name][0].generate.__module__.removeprefix("op_cases.")


@pytest.mark.parametrize("name", sorted(CASES), ids=lambda name: f"{family(name)}-{name}")
def test_op(name):
    check(name)
